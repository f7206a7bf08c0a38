import { int32s } from './arrays.ts';
import { type Bits, has, members, subtract } from './bits.ts';
import type { Board } from './board.ts';

const FLIPS_ROWS = 1;
const FLIPS_COLUMNS = 2;
const TRANSPOSES = 4;
const OFF_GRID = 0;

/**
 * The reflections and rotations, other than the identity, that leave the floor, the goals, the boxes and the player's
 * region as they are. Each is a table of the image of every floor cell.
 */
export function symmetriesOf(board: Board): Int32Array[] {
  const { grid, boxes, goals, floor } = board;
  const boxSet = grid.cellSet(boxes);
  const imageOf = imagesAboutBoxes(board);
  const found: Int32Array[] = [];
  for (let kind = 1; kind < 8; kind++) {
    const keeps = (cells: readonly number[], set: Bits): boolean =>
      cells.every((cell: number): boolean => has(set, imageOf(cell, kind)));
    if (!keeps(boxes, boxSet) || !keeps(goals, grid.cellSet(goals))) continue;
    const [open, region] = [grid.cellSet(), grid.cellSet()];
    subtract(open, floor, boxSet);
    grid.flood(region, open, board.player);
    if (!keeps(members(floor), floor) || !keeps([board.player], region)) continue;
    const images = int32s(grid.cells);
    for (const cell of members(floor)) images[cell] = imageOf(cell, kind);
    found.push(images);
  }
  return found;
}

/** A symmetry keeps the centre of the rectangle around the boxes. Coordinates are doubled, which makes it whole. */
function imagesAboutBoxes({ grid, boxes }: Board): (cell: number, kind: number) => number {
  let [top, left, bottom, right] = [grid.cells, grid.cells, 0, 0];
  for (const box of boxes) {
    top = Math.min(top, grid.rowOf(box));
    bottom = Math.max(bottom, grid.rowOf(box));
    left = Math.min(left, grid.columnOf(box));
    right = Math.max(right, grid.columnOf(box));
  }
  return (cell: number, kind: number): number => {
    const down = kind & FLIPS_ROWS ? top + bottom - 2 * grid.rowOf(cell) : 2 * grid.rowOf(cell) - top - bottom;
    const across =
      kind & FLIPS_COLUMNS ? left + right - 2 * grid.columnOf(cell) : 2 * grid.columnOf(cell) - left - right;
    const row = top + bottom + (kind & TRANSPOSES ? across : down);
    const column = left + right + (kind & TRANSPOSES ? down : across);
    const image = grid.origin + (row >> 1) * grid.stride + (column >> 1);
    const isOnGrid = row >= 0 && column >= 0 && column < 2 * grid.stride && image < grid.cells;
    return isOnGrid && ((row | column) & 1) === 0 ? image : OFF_GRID;
  };
}
