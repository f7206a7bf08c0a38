// The one place where a line of text is cut into cells.
import { CELL_WIDTHS, type Dialect } from './dialects.ts';
import { fold } from './fold.ts';
import { positionInRow, type Row, type SymbolRows } from './rows.ts';
import type { SourcePosition } from './types.ts';

/** The symbol of a cell that holds nothing. */
export const EMPTY_CELL = ' ';

/** Those that are recognised without a legend's `separator`. Spaces are recognised, but need one. */
export const SEPARATORS = [',', ';', '\t', ' '];

/** A row whose symbols are still the characters of one text. */
export type TextRow = Row & { readonly symbols: string };

/** The cells of one line, and the index at which each starts. */
export interface LineCells {
  readonly cells: string[];
  readonly starts: number[];
}

export function isTextRow(row: Row): row is TextRow {
  return typeof row.symbols === 'string';
}

/**
 * Cuts a line at a separator into cells, without their quotation marks and the spaces around them. A run of spaces
 * separates once. A number in place of a separator is the width of each cell.
 */
export function splitLine(text: string, separator: string | number): LineCells {
  if (typeof separator === 'number') {
    const cells = fold(text, separator).map((cell: string): string => cell.padEnd(separator));
    return { cells, starts: cells.map((_: string, x: number): number => x * separator) };
  }
  const [cells, starts]: [string[], number[]] = [[], []];
  if (separator === ' ') {
    for (const { 0: cell, index } of text.matchAll(/\S+/g)) {
      cells.push(cell);
      starts.push(index);
    }
    return { cells, starts };
  }
  for (let start = 0; start <= text.length; ) {
    // A quoted cell may be the separator itself.
    const quotesSeparator = text.startsWith(`"${separator}"`, start);
    const found = text.indexOf(separator, quotesSeparator ? start + separator.length + 2 : start);
    const end = found < 0 ? text.length : found;
    const padded = text.slice(start, end);
    const cell = padded.trim();
    const isQuoted = cell.length >= 2 && /["']/.test(cell[0]) && cell.endsWith(cell[0]);
    cells.push((isQuoted ? cell.slice(1, -1).replaceAll('""', '"') : cell) || EMPTY_CELL);
    starts.push(start + padded.indexOf(cell) + (isQuoted ? 1 : 0));
    start = end + separator.length;
  }
  return { cells, starts };
}

/** Spreadsheets and NumPy save 1 as `1.0` or `1.000e+00`. */
function asWholeNumber(cell: string): string {
  return cell.length < 3 ? cell : (/^(-?\d{1,9})(?:\.0{1,30})?(?:e\+00)?$/i.exec(cell)?.[1] ?? cell);
}

/** The rows of a separated grid, with one symbol a cell. */
export function splitRows(rows: readonly TextRow[], separator: string | number): Row[] {
  const lines = rows.map((row: TextRow): LineCells => splitLine(row.symbols, separator));
  return (separator === ' ' ? withEmptyCells(lines) : lines).map(({ cells, starts }: LineCells, y: number): Row => {
    const positions = starts.map((start: number): SourcePosition => positionInRow(rows[y], start));
    return { symbols: cells.map(asWholeNumber), line: rows[y].line, column: rows[y].column, positions };
  });
}

/**
 * Between spaces, an empty cell shows only by the columns of the others. If they all stand on evenly spaced columns,
 * those that are skipped are empty cells. Cells of mixed width may be aligned at either end.
 */
function withEmptyCells(lines: readonly LineCells[]): readonly LineCells[] {
  const widest = lines.reduce(
    (most: number, { cells }: LineCells): number =>
      cells.reduce((width: number, cell: string): number => Math.max(width, cell.length), most),
    0,
  );
  for (const alignsRight of [false, true]) {
    const columns = lines.map(({ cells, starts }: LineCells): number[] =>
      starts.map((start: number, x: number): number => start + (alignsRight ? cells[x].length - 1 : 0)),
    );
    const all = columns.flat();
    const left = all.reduce((least: number, column: number): number => Math.min(least, column), Infinity);
    const pitch = all.reduce((step: number, column: number): number => commonDivisor(step, column - left), 0);
    if (pitch <= widest) continue;
    return lines.map((line: LineCells, y: number): LineCells => {
      const filled: LineCells = { cells: [], starts: [] };
      for (const [x, column] of columns[y].entries()) {
        for (let skipped = left + pitch * filled.cells.length; skipped < column; skipped += pitch) {
          filled.cells.push(EMPTY_CELL);
          filled.starts.push(skipped);
        }
        filled.cells.push(line.cells[x]);
        filled.starts.push(line.starts[x]);
      }
      return filled;
    });
  }
  return lines;
}

export function commonDivisor(a: number, b: number): number {
  return b === 0 ? a : commonDivisor(b, a % b);
}

/**
 * The characters that each square takes, if the rows show that they are several, as in `[][][]` or `##@ $ . ##`.
 * One cell must make the top row and both ends of the others.
 */
export function cellWidthOf(rows: readonly string[]): number | undefined {
  if (rows.length < 3 || !/^ {0,500}([^\s,;]{2,3})\1\1/.test(rows[0])) return undefined;
  return CELL_WIDTHS.find((width: number): boolean => {
    const wall = rows[0].trimStart().slice(0, width);
    const isWalled = (row: string): boolean =>
      row.startsWith(wall, row.search(/\S/)) && row.trimEnd().length % width === 0 && row.trimEnd().endsWith(wall);
    if (!rows.every(isWalled)) return false;
    const [top, ...below] = rows.map((row: string): string[] => splitLine(row.trimEnd(), width).cells);
    const isDrawn = (cell: string): boolean => cell.trim() !== '';
    const kinds = [...new Set(below.flat())].filter(isDrawn);
    if (kinds.length < 4 || top.some((cell: string): boolean => isDrawn(cell) && cell !== wall)) return false;
    // Walls such as `##` may just be thick, but then the top is too, or some character stands in two kinds of cell.
    const characters = kinds.flatMap((cell: string): string[] => [...new Set(cell.replaceAll(' ', ''))]);
    const hasThinTop = below[0].some((cell: string, x: number): boolean => top[x] === wall && cell !== wall);
    return new Set(wall).size > 1 || (hasThinTop && new Set(characters).size === characters.length);
  });
}

/** Rows of text as cells, if the legend or the rows themselves show that each square takes several characters. */
export function withWideCellsCut(rows: SymbolRows, chosen?: Dialect): SymbolRows {
  if (!rows.every((row: SymbolRows[0]): row is string => typeof row === 'string')) return rows;
  const width = chosen ? chosen.cellWidth : cellWidthOf(rows);
  return width ? rows.map((row: string): string[] => splitLine(row, width).cells) : rows;
}
