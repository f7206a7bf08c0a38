// A string, or a list of them, may hold more than bare rows: several boards, titles, or cells with commas between them.
// That is a plain text file within the file, so the reader of plain text reads it.
import { locate, type PositionFinder } from '../positions.ts';
import type { SymbolRows } from '../rows.ts';
import { readText } from '../text/read-text.ts';
import type { Note, ParsedLevel, SourcePosition, StoredMoves } from '../types.ts';
import { type LiteralGrid, offsetInRow, type StringRow } from './grids.ts';
import type { LevelSearch } from './search.ts';

/** A blank line, a comment, a title or a note; or a row with run lengths. */
const NO_BARE_ROW = /^$|^\s*;|[A-Z][a-z]{2}|[a-z]{3}(?::| \d)|^[-_ ]?\d{1,3}[#-]/;
const ROW_OF_CELLS = /^\s*[^\s,;]{1,2}(?:(?:[,;] ?|\s{1,2}| \t )[^\s,;]{1,2}){2,250}[,;]?\s*$/;

export function isEmbeddedText({ symbols, isComputed }: LiteralGrid, { choice, options }: LevelSearch): boolean {
  const areLines = symbols.every((row: SymbolRows[0]): row is string => typeof row === 'string');
  if (symbols.length < 3 || isComputed || !areLines) return false;
  // In a game's own letters a row may look like a word, but a title is hardly as wide as all rows.
  if (symbols.every((line: string): boolean => line.length === symbols[0].length && !/[\s,;]/.test(line))) return false;
  const partsWalls = (line: string, y: number): boolean =>
    line.trim() === '' && /###/.test(symbols[y - 1] ?? '') && /###/.test(symbols[y + 1] ?? '');
  const isMoreThanRows =
    symbols.some((line: string, y: number): boolean => NO_BARE_ROW.test(line) || partsWalls(line, y)) ||
    symbols.every(ROW_OF_CELLS.test, ROW_OF_CELLS);
  if (!isMoreThanRows) return false;
  for (const { isDoubtful } of readText(`${symbols.join('\n')}\n`, choice, options).levels)
    if (!isDoubtful) return true;
  return false;
}

/** The text that these rows make, with a line end after each. */
export function textOfRows(rows: readonly StringRow[]): string {
  return rows.map((row: StringRow): string => `${row.text}\n`).join('');
}

/** A fault, a note or a level's start that was read from `textOfRows`, positioned in the file around the rows. */
export function placedInFile<Placed extends SourcePosition>(
  placed: Placed,
  rows: readonly StringRow[],
  finder: PositionFinder,
): Placed {
  const row = rows[Math.min(placed.line, rows.length) - 1];
  return { ...placed, ...finder.at(offsetInRow(row, Math.min(placed.column - 1, row.text.length))) };
}

/** The same for all that a level holds. */
export function levelInFile(level: ParsedLevel, rows: readonly StringRow[], finder: PositionFinder): ParsedLevel {
  const moved = <Placed extends SourcePosition>(placed: Placed): Placed => placedInFile(placed, rows, finder);
  const { board, titlePosition, notes, storedMoves, faults } = level;
  const positions = new Uint32Array(2 * (board?.squares.length ?? 0));
  for (let square = 0; 2 * square < positions.length; square++) {
    const { line, column } = moved(locate(level, square));
    positions.set([line, column], 2 * square);
  }
  return {
    ...moved(level),
    board: board && { ...board, positions },
    titlePosition: titlePosition && moved(titlePosition),
    notes: notes.map(moved),
    storedMoves: storedMoves.map(
      (each: StoredMoves): StoredMoves => ({
        ...moved(each),
        notes: each.notes.map((note: Note): Note => moved(note)),
      }),
    ),
    faults: faults.map(moved),
  };
}
