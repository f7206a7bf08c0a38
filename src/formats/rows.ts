import type { SourcePosition } from './types.ts';

/** One row of a board, as any format finds it: symbols that have no meaning yet. Positioned at its first symbol. */
export interface Row extends SourcePosition {
  readonly symbols: string | readonly string[];
  /** Of each symbol, where they do not follow one another column by column. */
  readonly positions?: readonly SourcePosition[];
}

const SURROGATE = /[\ud800-\udbff]/;

/** A row of one symbol a character. `positions` are those of its UTF-16 units. */
export function rowOfText(text: string, line: number, column: number, positions?: readonly SourcePosition[]): Row {
  const units: Row = { symbols: text, line, column, positions };
  if (!SURROGATE.test(text)) return units;
  const symbols = [...text];
  let unit = 0;
  const starts = symbols.map((symbol: string): SourcePosition => {
    unit += symbol.length;
    return positionInRow(units, unit - symbol.length);
  });
  return { symbols, line, column, positions: starts };
}

/** Past the row's end, this is where a symbol would have to be added. */
export function positionInRow({ line, column, positions }: Row, index: number): SourcePosition {
  if (!positions?.length) return { line, column: column + index };
  if (index < positions.length) return positions[index];
  const last = positions[positions.length - 1];
  return { line: last.line, column: last.column + 1 };
}

/** How many symbols are left without the white space at the row's end. */
export function trimmedLength({ symbols }: Row): number {
  if (typeof symbols === 'string') return symbols.trimEnd().length;
  return symbols.findLastIndex((symbol: string): boolean => symbol === '' || symbol.trim() !== '') + 1;
}
