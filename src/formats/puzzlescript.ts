import { BOX, GOAL, MAX_SIDE, WALL } from '../game/level.ts';
import { type BoardPart, BoardReader, faultyBoard } from './board.ts';
import { type Dialect, PLAYER, PUZZLESCRIPT } from './dialects.ts';
import { assembleLevel, type LevelDetails } from './level-details.ts';
import { exceedsLevelLimit, tooManyLevels } from './limits.ts';
import { keyedNote } from './notes.ts';
import { endOfLine } from './positions.ts';
import type { DialectChoice } from './recognise.ts';
import { type Row, rowOfText } from './rows.ts';
import type { Note, PackContent, ParsedLevel, SourcePosition } from './types.ts';

/** The objects of the standard game. Any other has rules that we cannot know, so its glyph stays unknown. */
const OBJECTS = { background: 0, floor: 0, wall: WALL, player: PLAYER, crate: BOX, box: BOX, target: GOAL, goal: GOAL };
const SECTION = /^(?:objects|legend|sounds|collisionlayers|rules|winconditions|levels)$/i;
const MESSAGE = /^\s*(?:message|section)(?:\s|$)/i;
const PACK_KEYS: Record<string, string> = { title: 'Collection', author: 'Author', homepage: 'Homepage' };
/** A game defines its objects within this many characters of its start. */
const HEAD_LENGTH = 2 ** 20;

export function isPuzzleScript(text: string): boolean {
  const head = text.slice(0, HEAD_LENGTH);
  return (
    head.includes('=') &&
    /^[ \t]{0,9}legend[ \t]*$/im.test(head) &&
    /^[ \t]{0,9}(?:objects|\S+ = background)[ \t]*$/im.test(head) &&
    /^[ \t]{0,9}levels[ \t]*$/im.test(text)
  );
}

/** A line without its comments and outer spaces. */
interface Statement extends SourcePosition {
  readonly section: string;
  readonly text: string;
}

function* statementsOf(source: string): Generator<Statement> {
  let section = 'prelude';
  let depth = 0;
  for (let offset = 0, line = 1; offset < source.length; line++) {
    const written = source.slice(offset, endOfLine(source, offset));
    offset += written.length + 1;
    const isProse = depth === 0 && (section === 'prelude' ? /^\s*(?:title|author)\s/i : MESSAGE).test(written);
    const wasInComment = depth > 0;
    const code = isProse
      ? written
      : written.replace(/[()]|[^()]+/g, (part: string): string => {
          const isComment = depth > 0 || part === '(';
          if (isComment) depth += part === '(' ? 1 : part === ')' ? -1 : 0;
          return isComment ? ' '.repeat(part.length) : part;
        });
    const text = code.trim();
    if (SECTION.test(text)) section = text.toLowerCase();
    else if (!/^={3,}$/.test(text) && (text !== '' || (written.trim() === '' && !wasInComment))) {
      yield { section, text, line, column: code.length - code.trimStart().length + 1 };
    }
  }
}

/** Reads the levels of a PuzzleScript game through the game's own legend. */
export function readPuzzleScript(text: string, choice: DialectChoice): PackContent {
  if (exceedsLevelLimit(text, drawingsOf(text))) return { faults: [tooManyLevels()], notes: [], levels: [] };
  const head: Statement[] = [];
  for (const statement of statementsOf(text.slice(0, HEAD_LENGTH))) {
    if (statement.section === 'levels') break;
    head.push(statement);
  }
  const notes = head.flatMap((statement: Statement): Note | never[] => {
    const match = statement.section === 'prelude' && /^(title|author|homepage)\s+(.*)/i.exec(statement.text);
    return match ? keyedNote(PACK_KEYS[match[1].toLowerCase()], match[2], statement) : [];
  });
  const ownDialect = dialectOf(head);
  const forced = choice.forced === PUZZLESCRIPT ? undefined : choice.forced;
  // A configured legend explains the glyphs of objects that have other names.
  const meanings = new Map([...(choice.legend?.meanings ?? []), ...ownDialect.meanings]);
  const reader = new BoardReader({ forced: forced ?? { ...ownDialect, meanings } }, (): never[] => []);
  function* levels(): Generator<ParsedLevel> {
    let number = 0;
    for (const { rows, details } of drawingsOf(text)) yield assembleLevel(++number, boardOf(rows, reader), details);
  }
  return { faults: [], notes, levels: { [Symbol.iterator]: levels } };
}

function dialectOf(head: readonly Statement[]): Dialect {
  const isCaseSensitive = head.some(({ text }: Statement): boolean => /^case_sensitive\b/i.test(text));
  const known = new Map<string, number>(Object.entries(OBJECTS));
  const definitions: [string, string[]][] = [];
  for (const { section, text } of head) {
    const words = text.split(/\s+/);
    if (section === 'objects' && words.length === 2) definitions.push([words[1], [words[0].toLowerCase()]]);
    const match = section === 'legend' && /^(\S+?)\s*=\s*(\S.*)/.exec(text.slice(0, 999));
    if (!match) continue;
    const [name, value] = [match[1], match[2].toLowerCase()];
    const standard = known.get(name.toLowerCase());
    // `Wall = Brick or Stone` makes walls of both.
    if (standard !== undefined) for (const member of value.split(/\s+or\s+/)) known.set(member, standard);
    else definitions.push([name, value.split(/\s+and\s+/)]);
  }
  const meanings = new Map<string, number>();
  for (const [name, parts] of definitions) {
    if (!parts.every((part: string): boolean => known.has(part))) continue;
    const flags = parts.reduce((all: number, part: string): number => all | (known.get(part) ?? 0), 0);
    if ((flags & WALL && flags !== WALL) || (flags & PLAYER && flags & BOX)) continue;
    known.set(name.toLowerCase(), flags);
    const glyphs = isCaseSensitive ? [name] : [name, name.toLowerCase(), name.toUpperCase()];
    if ([...name].length === 1) for (const glyph of glyphs) meanings.set(glyph, flags);
  }
  return { ...PUZZLESCRIPT, meanings };
}

/** The last message before a level is its title; any others are notes. */
function* drawingsOf(text: string): Generator<{ rows: Row[]; details: LevelDetails }> {
  let rows: Row[] = [];
  let details: LevelDetails = { notes: [], storedMoves: [] };
  for (const statement of statementsOf(text)) {
    if (statement.section !== 'levels') continue;
    const { line, column } = statement;
    const isMessage = MESSAGE.test(statement.text);
    if (statement.text !== '' && !isMessage) {
      if (rows.length <= MAX_SIDE) rows.push(rowOfText(statement.text.slice(0, 4 * MAX_SIDE), line, column));
      continue;
    }
    if (rows.length > 0) {
      yield { rows, details };
      [rows, details] = [[], { notes: [], storedMoves: [] }];
    }
    if (!isMessage) continue;
    if (details.title?.text) details.notes.push(keyedNote('Message', details.title.text, details.title));
    details.title = { text: statement.text.replace(MESSAGE, '').trim(), line, column };
  }
  if (rows.length > 0) yield { rows, details };
}

function boardOf(rows: readonly Row[], reader: BoardReader): BoardPart {
  const part = reader.read(rows);
  const width = rows[0].symbols.length;
  const ragged = rows.find((row: Row): boolean => row.symbols.length !== width);
  if (!ragged || !part.board) return part;
  const { line, column, symbols } = ragged;
  const message = `This row has ${symbols.length} squares and the first has ${width}. PuzzleScript needs them equal.`;
  return faultyBoard(rows[0], { rule: 'syntax', message, line, column: column + Math.min(width, symbols.length) });
}
