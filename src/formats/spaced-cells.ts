import { WALL } from '../game/level.ts';
import { Alphabet } from './alphabet.ts';
import { commonDivisor, type LineCells, splitLine, splitRows, type TextRow } from './cells.ts';
import { likenessOf } from './classifier/classify.ts';
import { Likeness } from './classifier/likeness.ts';
import { type Dialect, XSB } from './dialects.ts';
import { symbolsOfRow } from './rows.ts';

/** Whether the spaces in these rows stand between cells. Read as floor, they would make another board of it. */
export function hasSpacedCells(rows: readonly TextRow[], chosen?: Dialect): boolean {
  const hasNoNeighbours = (row: TextRow): boolean => !/\S\S/.test(row.symbols);
  if (rows[0].symbols.trim().split(/\s+/, 3).length < 3 && !rows.every(hasNoNeighbours)) return false;
  const lines = rows.map((row: TextRow): LineCells => splitLine(row.symbols, ' '));
  const cells = lines.flatMap((line: LineCells): string[] => line.cells);
  const isRectangle = lines.every((line: LineCells): boolean => line.cells.length === lines[0].cells.length);
  const [left, ...others] = lines[0].starts;
  const topPitch = others.reduce((step: number, start: number): number => commonDivisor(step, start - left), 0);
  const pitch = topPitch > 2 && topPitch % 2 === 1 ? topPitch : 2;
  const onPitch = lines.filter(({ starts }: LineCells): boolean =>
    starts.every((start: number): boolean => (start - left) % pitch === 0),
  );
  // One row may have lost or gained a space.
  const isAligned = onPitch.length >= (rows.length < 3 ? rows.length : rows.length - 1);
  const standApart = cells.filter((cell: string): boolean => [...cell].length > 1).length <= (rows.length < 3 ? 0 : 1);
  if (!isRectangle && !(isAligned && standApart)) return false;
  const likeness = likenessOf(splitRows(rows, ' ').map(symbolsOfRow), Alphabet.of(chosen));
  if (likeness >= (isRectangle ? Likeness.likely : Likeness.plain) && rows.length > 2) return true;
  // A stage such as `p o .` has floor between its pieces. Walls in a row, or another symbol for floor, settle it.
  const isA = (flags: number, cell: string): boolean => (chosen ?? XSB).meanings.get(cell) === flags;
  const hasWallsInRow = lines.some(({ cells: row }: LineCells): boolean =>
    row.some((_: string, x: number): boolean => [0, 1, 2].every((n: number): boolean => isA(WALL, row[x + n]))),
  );
  return standApart && ((hasWallsInRow && rows.length > 1) || cells.some((cell: string): boolean => isA(0, cell)));
}
