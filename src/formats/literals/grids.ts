// The shapes in which a literal may hold a grid of symbols.
import { MAX_SIDE, WALL } from '../../game/level.ts';
import type { Alphabet } from '../alphabet.ts';
import { likenessOf } from '../classifier/classify.ts';
import { Likeness, MIN_SIDE } from '../classifier/likeness.ts';
import type { Dialect } from '../dialects.ts';
import { flagsOfCellName } from '../piece-names.ts';
import type { PositionFinder } from '../positions.ts';
import { type Census, countSymbols, indentOf, type Row, rowOfText, type SymbolRows } from '../rows.ts';
import type { SourcePosition } from '../types.ts';
import { COMPUTED_PART, contentOf, isVariable, type Literal } from './literal.ts';

/** One more than fits, so that a board past the limit is seen to be. */
export const SIDE_READ = MAX_SIDE + 1;
export const AREA_READ = SIDE_READ * SIDE_READ;
/** A terrain may have many kinds of wall and floor. */
const MAX_SYMBOLS_IN_LAYER = 30;
const END_MARKER = /^(?:NULL|nullptr|0)$/;

/** A row that is a string, or a part of one that begins at index `start`. */
export interface StringRow {
  readonly literal: Literal;
  readonly text: string;
  readonly start: number;
}

/** A row that is a list, or a part of one. */
export interface CellRow {
  readonly literal: Literal;
  readonly cells: readonly Literal[];
}

export class LiteralGrid {
  /** The program computes some of its rows or cells. */
  readonly isComputed: boolean;
  /** Cut to a little over the largest board, and without what is computed. */
  readonly symbols: SymbolRows;

  constructor(
    readonly value: Literal,
    readonly written: readonly (StringRow | CellRow)[],
  ) {
    let isComputed = false;
    this.symbols = written.map((row: StringRow | CellRow): SymbolRows[0] => {
      if ('text' in row) {
        const text = row.text.slice(0, 2 * SIDE_READ);
        isComputed ||= text.includes(COMPUTED_PART);
        return isComputed ? text.replaceAll(COMPUTED_PART, '') : text;
      }
      const cells = row.cells.filter(({ kind }: Literal): boolean => kind !== 'code');
      isComputed ||= cells.length < row.cells.length;
      return cells.map(contentOf);
    });
    this.isComputed = isComputed;
  }

  get census(): Census {
    return countSymbols(this.symbols);
  }

  /** Commonest first, with their counts. */
  get symbolsByCount(): [string, number][] {
    return [...this.census].sort((a: [string, number], b: [string, number]): number => b[1] - a[1]);
  }

  /** It repeats a few symbols, unlike text, and is no list of points, whose rows have two cells or two numbers. */
  get mayBeLayer(): boolean {
    const { symbols } = this;
    const isWide = (row: SymbolRows[0]): boolean =>
      row.length > 2 && !(typeof row === 'string' && /^\(?\d+, ?\d+\)?$/.test(row));
    if (symbols.length < 2 || symbols.filter(isWide).length <= symbols.length / 4) return false;
    const area = symbols.reduce((sum: number, row: SymbolRows[0]): number => sum + row.length, 0);
    return this.census.size <= Math.min(MAX_SYMBOLS_IN_LAYER, area / 3);
  }

  /** Rows that are computed are taken for wall, as they mostly are: `'#'.repeat(9)`. */
  likeness(alphabet: Alphabet): Likeness {
    if (!this.isComputed) return likenessOf(this.symbols, alphabet);
    const isWritten = (row: SymbolRows[0]): boolean => row.length >= MIN_SIDE;
    const drawn = this.symbols
      .filter(isWritten)
      .map((row: SymbolRows[0]): string[] => [...row].filter((each: string): boolean => each.trim() !== ''));
    const wall: string | undefined = drawn[0]?.[0];
    if (wall === undefined || drawn.some((row: string[]): boolean => row[0] !== wall || row.at(-1) !== wall))
      return Likeness.none;
    // Walls that we drew ourselves say nothing of symbols that are unknown.
    const isRectangle = drawn.every((row: string[]): boolean => row.length === drawn[0].length);
    const isMostlyWritten = isRectangle && drawn.length >= Math.max(2, this.symbols.length / 2);
    if (alphabet.flagsOf(wall) !== WALL && !isMostlyWritten) return Likeness.none;
    const solid: string[] = Array((this.symbols.find(isWritten) as SymbolRows[0]).length).fill(wall);
    return likenessOf(
      this.symbols.map((row: SymbolRows[0]): SymbolRows[0] => (isWritten(row) ? row : solid)),
      alphabet,
    );
  }

  /** A name among written cells, whose value is not known and which is no symbol itself. */
  unknownName({ chosen }: Alphabet): Literal | undefined {
    const cells = this.written.flatMap((row: StringRow | CellRow): readonly Literal[] =>
      'cells' in row ? row.cells : [],
    );
    const isUnknown = (cell: Literal): boolean => isVariable(cell) && !isSymbolName(cell.content, chosen);
    return cells.every(isVariable) ? undefined : cells.find(isUnknown);
  }

  /** The offset of the first row or cell that is computed. */
  get computedOffset(): number {
    for (const row of this.written) {
      const index = 'text' in row ? row.text.indexOf(COMPUTED_PART) : -1;
      if ('text' in row && index >= 0) return offsetInRow(row, index);
      const cell = 'cells' in row && row.cells.find(({ kind }: Literal): boolean => kind === 'code');
      if (cell) return cell.offset;
    }
    return this.value.offset;
  }

  rows(finder: PositionFinder, chosen?: Dialect): Row[] {
    const rows = this.written.map((row: StringRow | CellRow): Row => {
      if ('text' in row) return locateText(row, finder);
      const start = finder.at((row.cells[0] ?? row.literal).offset);
      const positions = row.cells.map((cell: Literal): SourcePosition => finder.at(offsetOfCell(cell)));
      return { symbols: row.cells.map(contentOf), ...start, positions };
    });
    return this.isFilledWithZeros(chosen) ? this.withZeros(rows) : rows;
  }

  /** A zero that the legend lacks is in no square that the game uses. */
  private isFilledWithZeros(chosen?: Dialect): boolean {
    if (this.value.filledLength === undefined || this.written[0].literal === this.value) return false;
    const isWord = (cell: Literal): boolean => cell.kind === 'word';
    const hasWords = (row: StringRow | CellRow): boolean => 'cells' in row && row.cells.every(isWord);
    const hasZero = chosen ? chosen.meanings.has('0') : /^[-\d,]*$/.test(this.symbols.join());
    return hasZero && this.written.every(hasWords);
  }

  private withZeros(rows: readonly Row[]): Row[] {
    const widest = Math.max(...rows.map(({ symbols }: Row): number => symbols.length));
    const width = Math.min(Math.max(widest, this.written[0].literal.filledLength ?? 0), SIDE_READ);
    const height = Math.min(Math.max(rows.length, this.value.filledLength ?? 0), SIDE_READ);
    return Array.from({ length: height }, (_: unknown, y: number): Row => {
      const row = rows[y] ?? { ...rows[rows.length - 1], symbols: [] };
      return { ...row, symbols: [...row.symbols, ...Array(width - row.symbols.length).fill('0')] };
    });
  }
}

/** The legend has the name, or it is one such as `WALL`. The built-in dialects' letters do not count. */
export function isSymbolName(name: string, chosen?: Dialect): boolean {
  return chosen ? chosen.meanings.has(name) : flagsOfCellName(name) !== undefined;
}

export function offsetInRow({ literal, start }: StringRow, index: number): number {
  return literal.kind === 'string' ? literal.offsetAt(Math.min(start + index, literal.content.length)) : literal.offset;
}

function offsetOfCell(cell: Literal): number {
  return cell.kind === 'string' ? cell.offsetAt(0) : cell.offset;
}

function locateText(row: StringRow, finder: PositionFinder): Row {
  const { text } = row;
  const first = offsetInRow(row, 0);
  const { line, column } = finder.at(first);
  if (text.length > 2 * SIDE_READ) return { symbols: text, line, column };
  if (text === '' || offsetInRow(row, text.length - 1) === first + text.length - 1)
    return rowOfText(text, line, column);
  const positions = Array.from(
    { length: text.length },
    (_: unknown, index: number): SourcePosition => finder.at(offsetInRow(row, index)),
  );
  return rowOfText(text, line, column, positions);
}

/** The grid of a value that marks its own rows: a list of rows, or a string of lines. */
export function gridOfRows(value: Literal, alphabet: Alphabet): LiteralGrid | undefined {
  const rows = textRowsOf(value, alphabet, SIDE_READ) ?? rowsOfList(value);
  return rows?.length ? new LiteralGrid(value, rows) : undefined;
}

/** The first `limit` lines of a string, or strings of a list that holds nothing else. */
export function textRowsOf(value: Literal, alphabet: Alphabet, limit: number): StringRow[] | undefined {
  if (value.kind === 'string') return withoutMargin(linesOf(value, limit), alphabet);
  if (value.kind !== 'array') return undefined;
  const rows: StringRow[] = [];
  let hasEnded = false;
  for (const child of value.children()) {
    const row = rowOfString(child);
    if (hasEnded || !(row || isEndMarker(child))) return undefined;
    if (!row) hasEnded = true;
    else if (rows.push(row) === limit) break;
  }
  return rows;
}

/** Nothing for a string of several rows, which is a board of its own. */
function rowOfString(literal: Literal): StringRow | undefined {
  if (literal.kind !== 'string') return undefined;
  const text = literal.content.endsWith('\n') ? literal.content.replace(/\r?\n$/, '') : literal.content;
  const start = literal.margin ?? 0;
  return text.includes('\n') || rowSeparatorOf(text) ? undefined : { literal, text: text.slice(start), start };
}

/** What ends the first two rows of a board that is written on one line: `#####|#@$.#|…` or `1,1,1;1,4,3;…`. */
function rowSeparatorOf(line: string): string | undefined {
  const start = line.slice(0, 2 * SIDE_READ);
  const match =
    /^[ _-]*(?:([^\s|;,/])\1\1|\d+#)[^|;,/]*([|;,/]).+\2/.exec(start) ?? /^(\d),\1,\1[\d,]*([|;]).+\2/.exec(start);
  return match?.[2];
}

function linesOf(literal: Literal, limit: number): StringRow[] {
  const { content } = literal;
  const separator = content.trim().includes('\n')
    ? '\n'
    : (rowSeparatorOf(content) ?? (content.includes('|') ? '|' : '\n'));
  const rows: StringRow[] = [];
  for (let start = 0; start < content.length && rows.length <= limit; ) {
    const found = content.indexOf(separator, start);
    const end = found < 0 ? content.length : found;
    const text = content.slice(start, content[end - 1] === '\r' ? end - 1 : end);
    if (text !== '' || rows.length > 0) rows.push({ literal, text, start });
    start = end + 1;
  }
  // The line of a closing quote is as blank as that of an opening one, but for its indent.
  const isBlock = rows.length > 1 && /^[ \t]*\n/.test(content) && literal.source.includes('\n');
  const isPadding = ({ text }: StringRow): boolean => text === '' || (isBlock && text.trim() === '');
  while (rows.length > 1 && isPadding(rows[rows.length - 1])) rows.pop();
  return isBlock && isPadding(rows[0]) ? rows.slice(1) : rows;
}

/** An indent that the language keeps is floor, unless it is of tabs or the legend has no space. */
function withoutMargin(rows: readonly StringRow[], { chosen }: Alphabet): StringRow[] {
  if (rows.length === 0) return [];
  const isFloor = rows[0].text[0] !== '\t' && (chosen?.meanings.has(' ') ?? true);
  const indent = isFloor ? 0 : indentOf(rows.map(({ text }: StringRow): string => text));
  const margin = Math.max(indent, rows[0].literal.margin ?? 0);
  return rows.map(
    ({ literal, text, start }: StringRow): StringRow => ({
      literal,
      text: text.slice(margin),
      start: start + Math.min(margin, text.length),
    }),
  );
}

/** Rows of cells, or of strings among which some are computed. */
function rowsOfList(list: Literal): (StringRow | CellRow)[] | undefined {
  if (list.kind !== 'array') return undefined;
  const rows: (StringRow | CellRow)[] = [];
  for (const literal of list.children()) {
    if (literal.kind === 'object' || (literal.kind === 'word' && rows.length === 0 && !isVariable(literal))) {
      return undefined;
    }
    const row = literal.kind === 'string' ? rowOfString(literal) : rowOfCells(literal);
    if (!row) return undefined;
    if (rows.push(row) === SIDE_READ) break;
  }
  if (isEndMarker(rows.at(-1)?.literal)) rows.pop();
  const hasText = rows.some((row: StringRow | CellRow): boolean => 'text' in row);
  return rows.map((row: StringRow | CellRow): StringRow | CellRow => {
    const { literal } = row;
    const isCall = literal.callee !== undefined && 'cells' in row && (hasText || row.cells.length < 3);
    return isCall || isVariable(literal) ? { literal, text: COMPUTED_PART, start: 0 } : row;
  });
}

function isEndMarker(literal?: Literal): boolean {
  return literal?.kind === 'word' && END_MARKER.test(literal.content);
}

function rowOfCells(literal: Literal): CellRow | undefined {
  const cells = literal.kind === 'array' ? cellsOf(literal, SIDE_READ) : [literal];
  return cells && { literal, cells };
}

/** A cell may be wrapped, as in `Tile(1)` and `['W']`. */
export function cellsOf(list: Literal, limit: number): Literal[] | undefined {
  const cells: Literal[] = [];
  for (const child of list.children()) {
    const [cell, second] = child.kind === 'array' ? child.firstChildren(2) : [child];
    if (!cell || second || cell.kind === 'array' || cell.kind === 'object') return undefined;
    if (cell.content.includes('\n')) return undefined;
    if (cells.push(cell) === limit) break;
  }
  return cells;
}
