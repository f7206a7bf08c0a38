import { findNodeAtLocation, parseTree } from 'jsonc-parser';
import { checkData } from '../../check/check-data.ts';
import { emptyFileRecord, withFileFaults } from '../../check/check-file.ts';
import { isLintNote } from '../../check/lint-note.ts';
import type { LevelRecord, Problem, Suggestion } from '../../check/record.ts';
import type { CheckSettings } from '../../check/settings.ts';
import { isObject } from '../../config/value-checks.ts';
import { JsonValue } from '../../formats/json/json-value.ts';
import { decodeTypedMoves } from '../../formats/moves.ts';
import { readPack } from '../../formats/read.ts';
import type { ParsedLevel, ReadFault, ReadOptions } from '../../formats/types.ts';
import { verifyMoves } from '../../formats/verify.ts';
import { safeJson } from '../../safe-text.ts';
import { quote } from '../../wording.ts';
import type { Job } from '../threads/queue.ts';
import { type InputLine, MAX_LINE_BYTES } from './lines.ts';
import { optionsOf, type QuestionOptions } from './question-options.ts';

const FILE = '-';

/** A line of input, as a job. One that is at fault brings its record. */
export interface Question extends Job {
  /** As JSON text. */
  readonly id: string;
  readonly line: number;
  /** Faults of the line as a whole that leave its level readable. */
  readonly faults?: readonly ReadFault[];
}

const SKIP_ADVICE = 'To let such a move do nothing, add "blockedMoves": "skip".';
const BAD_MOVES = {
  'not-a-move': 'is not one of l, u, r and d.',
  wall: `goes into a wall. ${SKIP_ADVICE}`,
  'blocked-box': `goes into a box that it cannot push. ${SKIP_ADVICE}`,
};

/** `keptMemory` is the MiB that a thread may keep between questions about next moves. */
export function readQuestion(
  input: InputLine,
  read: ReadOptions,
  runSettings: CheckSettings,
  keptMemory: number,
): Question {
  const { text, number: line } = input;
  let id: string | undefined;
  const invalid = (faults: readonly ReadFault[]): Question => {
    return { file: FILE, id: id ?? idAsWritten(text), line, record: emptyFileRecord(FILE, faults, runSettings) };
  };
  const refuse = (message: string, rule: ReadFault['rule'] = 'syntax'): Question =>
    invalid([{ rule, message, line: 1, column: 1 }]);
  if (input.isTooLong)
    return refuse(`The line is longer than the limit of ${MAX_LINE_BYTES / 2 ** 20} MiB.`, 'too-large');

  try {
    const properties = propertiesOf(text);
    // A number may have more digits than survive parsing, and a list may nest too deep to be written.
    const isPlainId = typeof properties.id === 'string' || Number.isSafeInteger(properties.id);
    id = properties.id === undefined ? 'null' : isPlainId ? safeJson(properties.id) : idAsWritten(text);
    const { played, blockedMoves, next, dialect, legend, ...limits } = optionsOf(properties);
    const own = next ? { ...limits, next: { keptMemory } } : limits;
    const symbols = dialect || legend ? { dialect, legend } : undefined;
    const levelText = legend || Array.isArray(played) ? withoutValues(text, ['legend', 'played']) : text;
    const { levels, faults } = readPack(levelText, { ...read, ...symbols, fileName: 'question.json' });
    const [first, second] = levels;
    if (!first) return invalid(faults);
    if (second) return refuse('This line holds several levels. Ask about each on a line of its own.');
    const settings = Object.keys(own).length > 0 ? { ...runSettings, ...own } : runSettings;
    const parsed = { ...first, number: line, title: first.titlePosition ? first.title : `${line}` };
    const question = { file: FILE, id, line, parsed, settings, faults };
    return played ? { ...question, ...afterMoves(parsed, { played, blockedMoves }, settings) } : question;
  } catch (error) {
    return refuse((error as Error).message);
  }
}

/** The record as a line of output. Its level was read as line 1 of a text of its own. */
export function answerOf(found: LevelRecord, { id, line, faults = [] }: Question, settings: CheckSettings): string {
  const { identity: _, ...record } = withFileFaults(found, faults, settings);
  const problems = record.problems.map((problem: Problem): Problem => ({ ...problem, line }));
  const suggestions = record.suggestions?.map(
    (suggestion: Suggestion): Suggestion => ({ ...suggestion, line, to: suggestion.to && { ...suggestion.to, line } }),
  );
  return `{"id":${id},${safeJson({ ...record, problems, suggestions }).slice(1)}\n`;
}

/** A bare list of rows has none. */
function propertiesOf(text: string): Record<string, unknown> {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw new SyntaxError(
      `This line is not JSON: ${(error as Error).message}. Write each question on one line, in UTF-8.`,
    );
  }
  if (isObject(value)) return value;
  if (Array.isArray(value)) return {};
  throw new TypeError('A question is an object, such as {"id": 1, "rows": ["#####", "#@$.#", "#####"]}.');
}

/** The line with these options' values blanked, so that a list among them is not taken for a part of the board. */
function withoutValues(text: string, keys: readonly string[]): string {
  let blanked = '';
  for (const { key = '', offset, source, isScalar } of JsonValue.at(text, 0).children())
    if (!isScalar && keys.includes(key)) blanked += text.slice(blanked.length, offset) + '""'.padEnd(source.length);
  return blanked + text.slice(blanked.length);
}

/** Finds the `id` even in a line that is broken further on. */
function idAsWritten(text: string): string {
  try {
    const root = parseTree(text);
    const node = root && findNodeAtLocation(root, ['id']);
    // One that reaches the end of the line may have been cut short.
    if (!node || node.offset + node.length >= text.trimEnd().length) return 'null';
    const written = text.slice(node.offset, node.offset + node.length);
    const value = JSON.parse(written);
    return typeof value === 'number' ? written : safeJson(value);
  } catch {
    // The id is itself broken, or the line nests too deep to parse.
    return 'null';
  }
}

/** The position that the moves lead to, without the pars and solutions of the start. An invalid level stays as it is. */
function afterMoves(
  parsed: ParsedLevel,
  { played = '', blockedMoves }: QuestionOptions,
  settings: CheckSettings,
): Pick<Job, 'parsed' | 'settings'> {
  const { level } = checkData(parsed, settings);
  if (!level || !parsed.board) return {};
  const moves = decodeTypedMoves(typeof played === 'string' ? played : `[${played.join(', ')}]`);
  const { status, position, badMove, fault } = verifyMoves(level, moves, 'lurd', blockedMoves);
  if (badMove)
    throw new RangeError(`Move ${badMove.move} of "played", ${quote(badMove.letter)}, ${BAD_MOVES[badMove.reason]}`);
  if (status === 'unreadable') throw new RangeError(`"played" cannot be read. ${fault}`);
  if (status === 'unsupported') throw new RangeError('"played" is for reverse play or for several players.');
  const board = { ...parsed.board, squares: position.squares.slice(), players: [position.player] };
  return {
    parsed: { ...parsed, board, notes: parsed.notes.filter(isLintNote), storedMoves: [] },
    settings: { ...settings, rules: { ...settings.rules, 'solved-at-start': 'off' } },
  };
}
