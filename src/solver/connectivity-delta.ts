import { type Bits, bitsFrom, copy, exclude, has } from '../board/bits.ts';
import type { Grid } from '../board/grid.ts';
import { OperationCount } from './work.ts';

/** By the eight cells around a cell, a bit if open, clockwise from the left: how many open runs touch its sides. */
const RUNS = new Uint8Array(256);

// The window is the five by five cells around a cell, in one word with this many bits to a row.
const WINDOW_STRIDE = 6;
const WINDOW_CENTRE = 1 << (2 * WINDOW_STRIDE + 2);
const WINDOW_SIDES =
  (WINDOW_CENTRE << 1) | (WINDOW_CENTRE >> 1) | (WINDOW_CENTRE << WINDOW_STRIDE) | (WINDOW_CENTRE >> WINDOW_STRIDE);

/** The change in connectivity, which is the number of regions, when a box is put down in the player's region. */
export class ConnectivityDelta {
  /** The player's part, as of the last `partsAround`. */
  readonly region: Bits;
  /** Counts flood fills, of the window or of the board. */
  readonly operations = new OperationCount();
  private readonly others: Bits;

  constructor(private readonly grid: Grid) {
    this.region = grid.cellSet();
    this.others = grid.cellSet();
    if (RUNS[1] === 0) for (let ring = 0; ring < RUNS.length; ring++) RUNS[ring] = countRuns(ring);
  }

  /** Returns the number of parts into which a box on `cell` cuts `whole`. `open` has that box in place. */
  partsAround(cell: number, player: number, whole: Bits, open: Bits): number {
    const { grid, region, others } = this;
    const mayCut = runsAround(open, cell, grid.stride) > 1;
    if (mayCut) this.operations.count++;
    if (!mayCut || sidesJoinNearby(grid, open, cell)) {
      copy(region, whole);
      exclude(region, cell);
      return 1;
    }
    grid.flood(region, open, player);
    let parts = 1;
    let unflooded = -1;
    for (let side = 0; side < 4; side++) {
      const next = cell + grid.offsets[side];
      if (!has(open, next) || has(region, next)) continue;
      // The last part never needs its flood.
      if (unflooded >= 0) {
        if (parts === 2) grid.flood(others, open, unflooded);
        else grid.spread(others, open, unflooded);
        this.operations.count++;
        unflooded = -1;
      }
      if (parts > 1 && has(others, next)) continue;
      parts++;
      unflooded = next;
    }
    return parts;
  }
}

function countRuns(ring: number): number {
  const isOpen = (place: number): boolean => ((ring >> (place & 7)) & 1) === 1;
  return [0, 2, 4, 6].filter((side: number): boolean => isOpen(side) && !(isOpen(side + 1) && isOpen(side + 2))).length;
}

/** With one run or none, a box on `cell` cannot cut the floor in two. */
function runsAround(open: Bits, cell: number, stride: number): number {
  const above = bitsFrom(open, cell - stride - 1, 3);
  const level = bitsFrom(open, cell - 1, 3);
  const below = bitsFrom(open, cell + stride - 1, 3);
  const bottom = ((below & 4) << 3) | ((below & 2) << 5) | ((below & 1) << 7);
  return RUNS[(level & 1) | (above << 1) | ((level & 4) << 2) | bottom];
}

/** Whether the open sides of a box on `cell` are joined within its window, which spares a flood of the board. */
function sidesJoinNearby({ stride, cells }: Grid, open: Bits, cell: number): boolean {
  let window = 0;
  for (let row = 0, start = cell - 2 * stride - 2; row < 5; row++, start += stride) {
    if (start >= 0 && start + 5 <= cells) window |= bitsFrom(open, start, 5) << (row * WINDOW_STRIDE);
  }
  const sides = window & WINDOW_SIDES;
  for (let filled = sides & -sides; (filled & sides) !== sides; ) {
    const grown =
      filled | (((filled << 1) | (filled >> 1) | (filled << WINDOW_STRIDE) | (filled >> WINDOW_STRIDE)) & window);
    if (grown === filled) return false;
    filled = grown;
  }
  return true;
}
