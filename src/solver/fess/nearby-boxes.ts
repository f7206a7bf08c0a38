// Relevance cuts, after Junghanns and Schaeffer's Rolling Stone: a search moves only the boxes that the last move is
// likely to matter to. It may lose solutions. In return, an expansion costs about the same however many boxes there
// are, and the positions of distant parts of the board add up instead of multiplying.

import type { SearchProblem } from '../../board/analysis.ts';
import { int32s } from '../../board/arrays.ts';
import { type Bits, copy, exclude, has, include } from '../../board/bits.ts';
import { stepCell, stepDirection } from '../../board/grid.ts';
import type { Position } from '../../board/position.ts';
import { scramble } from '../random.ts';
import type { WorkCounter } from '../work.ts';
import { COST } from '../work-costs.ts';
import type { WalkDistances } from './walk-distances.ts';

// A box's remoteness is its walking distance from the last move in these parts of a square, plus some noise.
const PARTS_PER_SQUARE = 4;
const NOISE_MASK = 7;
/** Divides the remoteness of a box that the player could not move that way before the last move. */
const EXPOSED_DIVISOR = 4;
/** A box on its target counts as twice as remote, and by this much more. */
const PLACED_REMOTENESS = 2 * PARTS_PER_SQUARE;
/** A placed box outside the area moves only if it is exposed, or no more remote than this. */
const MOST_REMOTE_OUTSIDE_AREA = 3 * PARTS_PER_SQUARE;
const CELL_BITS = 16;
const CELL_MASK = (1 << CELL_BITS) - 1;

/** Chooses the boxes whose macro moves are listed. */
export class NearbyBoxes {
  /** How many boxes to choose. */
  width = 0;
  /** The last choice left out boxes that a greater width would take. */
  hasMore = false;
  private from = 0;
  private to = 0;
  private noiseSeed = 0;
  private readonly openBefore: Bits;
  private readonly reachBefore: Bits;
  private readonly chosen: Bits;
  /** Each a remoteness above a cell. */
  private readonly candidates: Int32Array;

  constructor(
    private readonly problem: SearchProblem,
    private readonly walks: WalkDistances,
    private readonly counter: WorkCounter,
    private readonly targets: Bits,
    private readonly area: Bits,
  ) {
    const { grid } = problem.analysis;
    this.openBefore = grid.cellSet();
    this.reachBefore = grid.cellSet();
    this.chosen = grid.cellSet();
    this.candidates = int32s(problem.starts.length);
  }

  /** Prepares for a position whose last move took a box `from` a cell `to` another. Without one, give any cell twice. */
  centreOn({ grid, open }: Position, from: number, to: number, playerBefore: number, noiseSeed: number): void {
    this.from = from;
    this.to = to;
    this.noiseSeed = scramble(noiseSeed);
    copy(this.openBefore, open);
    if (from !== to) {
      include(this.openBefore, to);
      exclude(this.openBefore, from);
    }
    grid.flood(this.reachBefore, this.openBefore, playerBefore);
  }

  /** Keeps the steps of the `width` least remote boxes, and returns their count. */
  keepNearest(steps: Int32Array, count: number): number {
    const { candidates, chosen } = this;
    const boxes = this.rankBoxes(steps, count);
    this.hasMore = boxes > this.width;
    if (this.hasMore) candidates.subarray(0, boxes).sort();
    chosen.fill(0);
    for (let index = Math.min(boxes, this.width) - 1; index >= 0; index--)
      include(chosen, candidates[index] & CELL_MASK);
    let kept = 0;
    for (let index = 0; index < count; index++) if (has(chosen, stepCell(steps[index]))) steps[kept++] = steps[index];
    this.counter.work += COST.chooseBoxes(count, chosen.length);
    return kept;
  }

  /** Fills `candidates`, and returns their count. A box's steps lie together. */
  private rankBoxes(steps: Int32Array, count: number): number {
    const { stand, analysis } = this.problem;
    const fromOrigin = this.walks.from(this.from);
    const fromDestination = this.walks.from(this.to);
    let boxes = 0;
    for (let index = 0; index < count; ) {
      const box = stepCell(steps[index]);
      let isExposed = false;
      for (; index < count && stepCell(steps[index]) === box; index++) {
        isExposed ||= !has(this.reachBefore, box + stand * analysis.grid.offsets[stepDirection(steps[index])]);
      }
      const isPlaced = has(this.targets, box);
      let remoteness = Math.min(fromOrigin[box], fromDestination[box]) * PARTS_PER_SQUARE;
      remoteness += scramble(box + this.noiseSeed) & NOISE_MASK;
      if (isExposed) remoteness = Math.floor(remoteness / EXPOSED_DIVISOR);
      else if (isPlaced && remoteness > MOST_REMOTE_OUTSIDE_AREA && !has(this.area, box)) continue;
      if (isPlaced) remoteness = remoteness * 2 + PLACED_REMOTENESS;
      this.candidates[boxes++] = (remoteness << CELL_BITS) | box;
    }
    return boxes;
  }
}
