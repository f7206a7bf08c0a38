// Finds boards in text whose syntax is unknown, or was not understood, so that they are refused and not passed over.
import { MAX_SIDE } from '../game/level.ts';
import type { Alphabet } from './alphabet.ts';
import { SEPARATORS, splitLine } from './cells.ts';
import { likenessOf } from './classifier/classify.ts';
import { Likeness, MIN_SIDE } from './classifier/likeness.ts';
import { fold, framingWidths } from './fold.ts';
import type { Row, SymbolRows } from './rows.ts';

/** A stretch of a text, by its offsets. */
export interface TextSpan {
  readonly start: number;
  readonly end: number;
}

interface RowSpan extends TextSpan {
  readonly symbols: Row['symbols'];
}

/** One way to write a row. */
interface RowSyntax {
  /** Three of one symbol side by side, as in a board's top row. Only there is a board looked for. */
  readonly wall: RegExp;
  /** What ends a row. */
  readonly delimiter: RegExp;
  readonly symbolsOf: (row: string) => Row['symbols'];
}

const SYNTAXES: readonly RowSyntax[] = [
  {
    wall: /([^\s"'`<>()[\]{}|\\])\1\1/g,
    delimiter: /\\n|[\n"'`<>()[\]{}|\\]/g,
    symbolsOf: (row: string): string => (row.length > MAX_SIDE || /,.*,|\b0x/.test(row) ? '' : row),
  },
  {
    wall: /(?<![^\s,;[({])([^\s,;<>()[\]{}]{1,16})([,;\t ] {0,3})\1\2\1/g,
    delimiter: /[\n<>()[\]{}]/g,
    symbolsOf: cellsOf,
  },
];
/** A list's dash, an assembler's word for data, or a key. */
const ROW_PREFIX = /^[ \t]{0,99}(?:- |\.?(?:db|dw|byte|word|data)[ \t]{1,9}|\w{1,20} ?[=:] ?)/;
const LONGEST_LIST = 4 * MAX_SIDE * MAX_SIDE;
const MAX_KINDS_IN_ROW = 8;
/** The wall, the outside and one slip. */
const MAX_KINDS_IN_TOP_ROW = 3;
/** Between two rows of one board stand only punctuation, a key or a few tags. */
const MAX_GAP = 200;

/** A board is rows that are wrapped alike, with the same text between each and the next. One may come twice. */
export function* strayBoardsIn(text: string, alphabet: Alphabet): Generator<TextSpan> {
  const isBoard = (grid: SymbolRows): boolean =>
    grid.length >= MIN_SIDE && likenessOf(grid, alphabet) === Likeness.plain;
  for (const syntax of SYNTAXES) {
    for (let from = 0; ; ) {
      syntax.wall.lastIndex = from;
      const wall = syntax.wall.exec(text);
      if (!wall) break;
      const run = runFrom(text, rowAround(text, from, wall.index, syntax), syntax);
      const [top, last] = [run[0], run[run.length - 1]];
      // The row that ends one run may be the first of the next.
      from = run.length > 1 ? last.start : top.end;
      const rows = run.map(({ symbols }: RowSpan): Row['symbols'] => symbols);
      const grids = run.length === 1 ? foldsOf(top.symbols) : [rows, withoutOddEnd(rows)];
      if (grids.some(isBoard) && !isInsideTable(text, top, last)) yield { start: top.start, end: last.end };
    }
  }
}

/** The first that touches none of the `known` spans. */
export function firstStrayBoard(
  text: string,
  alphabet: Alphabet,
  known: readonly TextSpan[] = [],
): TextSpan | undefined {
  let isKnown: Uint8Array | undefined;
  for (const stray of strayBoardsIn(text, alphabet)) {
    if (!isKnown) {
      isKnown = new Uint8Array(text.length);
      for (const { start, end } of known) isKnown.fill(1, start, end);
    }
    if (!isKnown.subarray(stray.start, stray.end).includes(1)) return stray;
  }
  return undefined;
}

/** The row that has the character at `offset`, and starts no earlier than `from`. */
function rowAround(text: string, from: number, offset: number, syntax: RowSyntax): RowSpan {
  const windowStart = Math.max(from, offset - MAX_SIDE);
  const before = text.slice(windowStart, offset).split(syntax.delimiter).at(-1) as string;
  return rowAt(text, offset - before.length, syntax);
}

/** From `start` to the next delimiter. It has no symbols if it can be no row. */
function rowAt(text: string, start: number, { delimiter, symbolsOf }: RowSyntax): RowSpan {
  delimiter.lastIndex = start;
  const end = delimiter.exec(text)?.index ?? text.length;
  const written = end - start > LONGEST_LIST ? '' : text.slice(start, end).replace(ROW_PREFIX, '');
  const symbols = symbolsOf(written);
  return { start: end - written.length, end, symbols: mayBeRow(symbols) ? symbols : '' };
}

function runFrom(text: string, top: RowSpan, syntax: RowSyntax): RowSpan[] {
  const run = [top];
  if (top.symbols.length === 0 || new Set(top.symbols).size > MAX_KINDS_IN_TOP_ROW) return run;
  let gapOfRun: string | undefined;
  for (let [above, at] = [top, top.end]; at < text.length && run.length <= MAX_SIDE; ) {
    const row = rowAt(text, at + (text.startsWith('\\n', at) ? 2 : 1), syntax);
    at = Math.max(row.end, at + 1);
    if (row.start - above.end > MAX_GAP) break;
    const isWrappedAlike =
      text[row.start - 1] === text[top.start - 1] || /^(?:.|\\n)$/s.test(text.slice(above.end, row.start));
    if (row.symbols.length === 0 || !isWrappedAlike) continue;
    // Digits count the rows in `row1=`, `row2=`.
    const gap = text.slice(above.end, row.start).replace(/[\d \t]/g, '');
    gapOfRun ??= gap;
    if (gap !== gapOfRun) break;
    run.push(row);
    above = row;
  }
  return run;
}

/** The lines above and below are laid out just as these are, as in a long table of bytes. */
function isInsideTable(text: string, top: RowSpan, last: RowSpan): boolean {
  const step = top.end - top.start + 1;
  const layoutAt = (start: number): string => text.slice(Math.max(0, start), start + step).replace(/\w/g, '0');
  const layout = layoutAt(top.start);
  return typeof top.symbols !== 'string' && layoutAt(top.start - step) === layout && layoutAt(last.end + 1) === layout;
}

/** A title or a note may be wrapped as the rows above it are. */
function withoutOddEnd(rows: SymbolRows): SymbolRows {
  return rows.at(-1)?.length === rows.at(-2)?.length ? [] : rows.slice(0, -1);
}

function cellsOf(row: string): string[] {
  const line = row.trim().replace(/[,;]$/, '');
  const separator = SEPARATORS.find((each: string): boolean => line.includes(each));
  return separator === undefined ? [] : splitLine(line, separator).cells;
}

/** A row has few kinds of symbol, and repeats one. */
function mayBeRow(symbols: Row['symbols']): boolean {
  const kinds = new Set<string>();
  for (const symbol of symbols) if (kinds.add(symbol).size > MAX_KINDS_IN_ROW) return false;
  const isPunctuation = [...kinds].every((kind: string): boolean => /^[\s,]$/.test(kind));
  return symbols.length >= MIN_SIDE && kinds.size < symbols.length && !isPunctuation;
}

/** Characters are not folded, since a heading in a rule of dashes would pass for a board. */
function foldsOf(row: Row['symbols']): SymbolRows[] {
  if (typeof row === 'string') return [];
  return Array.from(framingWidths(row), (width: number): SymbolRows => fold(row, width));
}
