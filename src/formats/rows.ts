import type { SourcePosition } from './types.ts';

/** One row of a board, as any format finds it: symbols that have no meaning yet. Positioned at its first symbol. */
export interface Row extends SourcePosition {
  readonly symbols: string | readonly string[];
  /** Of each symbol, where they do not follow one another column by column. */
  readonly positions?: readonly SourcePosition[];
}

/** Rows of one character a square, or of one cell a square. */
export type SymbolRows = readonly Row['symbols'][];

/** How often each symbol occurs. */
export type Census = ReadonlyMap<string, number>;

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

export function symbolsOfRow({ symbols }: Row): Row['symbols'] {
  return symbols;
}

export function countSymbols(rows: SymbolRows): Census {
  const census = new Map<string, number>();
  for (const row of rows) for (const symbol of row) census.set(symbol, (census.get(symbol) ?? 0) + 1);
  return census;
}

/** The width of the white space that all rows but blank ones start with. */
export function indentOf(rows: readonly string[]): number {
  let least = Number.POSITIVE_INFINITY;
  for (const row of rows) {
    const first = row.search(/\S/);
    if (first >= 0) least = Math.min(least, first);
  }
  return Number.isFinite(least) ? least : 0;
}
