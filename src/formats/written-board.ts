// Boards before their symbols have a meaning. `init` works out a legend from them.
import { isTextRow, splitRows, type TextRow, withWideCellsCut } from './cells.ts';
import type { Dialect } from './dialects.ts';
import { type Row, type SymbolRows, symbolsOfRow } from './rows.ts';
import { hasSpacedCells } from './spaced-cells.ts';
import type { ParsedLevel, ReadOptions } from './types.ts';

export interface WrittenLayer {
  readonly rows: SymbolRows;
  readonly name?: string;
  /** The symbol for "nothing in this layer". */
  readonly blank?: string;
}

/** A wall, goal, box, player or floor that needs no legend, as a point or a named tile does not. */
export interface KnownPiece {
  readonly x: number;
  readonly y: number;
  readonly flags: number;
}

export interface WrittenBoard {
  /** From the bottom up. Each symbol is written as a legend would list it. */
  readonly layers: readonly WrittenLayer[];
  readonly pieces: readonly KnownPiece[];
  /** Spaces stand between its cells, which only a legend can say. */
  readonly isSpaced: boolean;
  /** The nearest property or variable around it, in JSON or code. */
  readonly key?: string;
}

export interface WrittenLevel extends ParsedLevel {
  /** Absent where no legend could change the board: there is none, or the file explains its own symbols. */
  readonly written?: WrittenBoard;
}

export interface WrittenReadOptions extends ReadOptions {
  /** Makes each level a `WrittenLevel`. */
  readonly keepsWritten?: boolean;
}

export function writtenBoard(
  layers: readonly (Omit<WrittenLayer, 'rows'> & { readonly rows: readonly Row[] })[],
  pieces: readonly KnownPiece[],
  chosen?: Dialect,
): WrittenBoard {
  let isSpaced = false;
  const written = layers.map(({ rows, name, blank }: (typeof layers)[0]): WrittenLayer => {
    const isCut =
      rows.length > 0 &&
      rows.every(isTextRow) &&
      (chosen?.separator === ' ' ? rows[0].symbols.includes(' ') : hasSpacedCells(rows) || standApart(rows));
    isSpaced ||= isCut;
    const symbols = isCut ? splitRows(rows, ' ').map(symbolsOfRow) : withWideCellsCut(rows.map(symbolsOfRow), chosen);
    return { rows: symbols, name, blank };
  });
  return { layers: written, pieces, isSpaced };
}

/** Every second character is a space, whether or not the others look like a board. */
function standApart(rows: readonly TextRow[]): boolean {
  return rows.length > 2 && rows.every(({ symbols }: TextRow): boolean => /^\S(?: \S){2,250}$/.test(symbols.trim()));
}
