import { findNodeAtLocation, parseTree } from 'jsonc-parser';
import { checkData } from '../../check/check-data.ts';
import { emptyFileRecord, withFileFaults } from '../../check/check-file.ts';
import { isLintNote } from '../../check/lint-note.ts';
import type { LevelRecord, Problem, Suggestion } from '../../check/record.ts';
import type { CheckSettings } from '../../check/settings.ts';
import { isObject } from '../../config/value-checks.ts';
import { readPack } from '../../formats/read.ts';
import type { ParsedLevel, ReadFault, ReadOptions } from '../../formats/types.ts';
import { replay } from '../../game/replay.ts';
import { safeJson } from '../../safe-text.ts';
import { quote } from '../../wording.ts';
import type { Job } from '../threads/queue.ts';
import { type InputLine, MAX_LINE_BYTES } from './lines.ts';
import { optionsOf } from './question-options.ts';

const FILE = '-';

/** A line of input, as a job. One that is at fault brings its record. */
export interface Question extends Job {
  /** As JSON text. */
  readonly id: string;
  readonly line: number;
  /** Faults of the line as a whole that leave its level readable. */
  readonly faults?: readonly ReadFault[];
}

const BAD_MOVES = {
  'not-a-move': 'is not one of l, u, r and d',
  wall: 'goes into a wall',
  'blocked-box': 'pushes a box that is blocked',
};

export function readQuestion(input: InputLine, read: ReadOptions, runSettings: CheckSettings): Question {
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
    const { played, ...own } = optionsOf(properties);
    const { levels, faults } = readPack(text, { ...read, fileName: 'question.json' });
    const [first, second] = levels;
    if (!first) return invalid(faults);
    if (second) return refuse('This line holds several levels. Ask about each on a line of its own.');
    const settings = Object.keys(own).length > 0 ? { ...runSettings, ...own } : runSettings;
    const parsed = { ...first, number: line, title: first.titlePosition ? first.title : `${line}` };
    const question = { file: FILE, id, line, parsed, settings, faults };
    return played ? { ...question, ...afterMoves(parsed, played, settings) } : question;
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
function afterMoves(parsed: ParsedLevel, played: string, settings: CheckSettings): Pick<Job, 'parsed' | 'settings'> {
  const { level } = checkData(parsed, settings);
  if (!level || !parsed.board) return {};
  const { position, badMove } = replay(level, played);
  if (badMove) {
    const { index, reason } = badMove;
    throw new RangeError(`Move ${index + 1} of "played", ${quote(played[index])}, ${BAD_MOVES[reason]}.`);
  }
  const board = { ...parsed.board, squares: position.squares.slice(), players: [position.player] };
  return {
    parsed: { ...parsed, board, notes: parsed.notes.filter(isLintNote), storedMoves: [] },
    settings: { ...settings, rules: { ...settings.rules, 'solved-at-start': 'off' } },
  };
}
