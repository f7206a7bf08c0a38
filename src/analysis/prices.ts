import { int32s } from './arrays.ts';
import { lowestBit } from './bits.ts';
import { Matching } from './matching.ts';
import type { Course } from './puzzle.ts';
import { FAR } from './stances.ts';

/** What each act of a box wastes. No waste is negative, and a box that wastes nothing never returns to a stance. */
export interface Tariff {
  readonly course: Course;
  /** By `cell * 4 + direction`: the waste of that step, or `FAR` where no solution makes it. */
  readonly stepWaste: Int32Array;
  /** By stance: the waste of leaving the board there, or `FAR` where a box may not. */
  readonly exitWaste: Int32Array;
}

/**
 * A price for each target, which turns the matching bound into a sum over boxes. A box's potential is the least of its
 * distances to the targets, each less that target's price, and a step wastes what it fails to take off the potential.
 * Whatever the prices, a solution's length is the starting potentials, plus all the prices, plus all its waste.
 */
export class Prices implements Tariff {
  /** By stance. */
  readonly potential: Int32Array;
  readonly stepWaste: Int32Array;
  readonly exitWaste: Int32Array;

  constructor(
    readonly course: Course,
    readonly ofTarget: readonly number[],
  ) {
    const { stances, grid } = course.puzzle;
    const { distances, targets } = course;
    this.potential = int32s(stances.count).fill(FAR);
    this.exitWaste = int32s(stances.count).fill(FAR);
    for (let stance = 0; stance < stances.count; stance++) {
      let own = -1;
      for (let target = 0; target < targets.length; target++) {
        const distance = distances[stance * targets.length + target];
        if (distance < FAR) this.potential[stance] = Math.min(this.potential[stance], distance - ofTarget[target]);
        if (distance === 0) own = target;
      }
      if (own >= 0) this.exitWaste[stance] = -ofTarget[own] - this.potential[stance];
    }
    this.stepWaste = int32s(grid.cells * 4).fill(FAR);
    forEachStep(course, (step: number, from: number, to: number): void => {
      this.stepWaste[step] = 1 + this.potential[to] - this.potential[from];
    });
  }

  /** Prices for the opposite course, under which a stance's two potentials add up to the least waste of passing it. */
  mirrored(starts: readonly number[]): Prices {
    return new Prices(
      this.course.opposite,
      starts.map((stance: number): number => this.potential[stance]),
    );
  }

  /** The length of a solution that wastes nothing, from boxes in these stances. */
  base(stances: readonly number[]): number {
    let total = 0;
    for (const stance of stances) total += this.potential[stance];
    for (const price of this.ofTarget) total += price;
    return total;
  }
}

/** Calls `visit` for each useful step with the stances that it leaves and reaches. */
function forEachStep(course: Course, visit: (step: number, from: number, to: number) => void): void {
  const { grid, stances } = course.puzzle;
  for (let cell = 0; cell < grid.cells; cell++) {
    for (let rest = course.useful[cell]; rest !== 0; rest &= rest - 1) {
      const direction = lowestBit(rest);
      const from = stances.bySide[cell * 4 + (course.pulls ? direction : direction ^ 2)];
      visit(cell * 4 + direction, from, course.arrival(cell + grid.steps[direction], direction));
    }
  }
}

/**
 * Prices under which `base(stances)` is the matching bound, or undefined if there is no matching. Of all such prices
 * these lie near the middle, so that a box wastes nothing only on the way to targets that it may really get.
 */
export function centralPrices(course: Course, stances: readonly number[]): Prices | undefined {
  const { distances, targets } = course;
  const size = targets.length;
  const matching = new Matching(distances, size);
  for (let row = 0; row < size; row++) matching.setRow(row, stances[row]);
  if (matching.repair() >= FAR) return undefined;

  // By `target * size + other`: how far the other's price may exceed the target's before some box would change over.
  const slack = int32s(size * size);
  const limit = course.puzzle.stances.count;
  for (let row = 0; row < size; row++) {
    const own = matching.targetOf[row];
    for (let other = 0; other < size; other++) {
      const extra = distances[stances[row] * size + other] - distances[stances[row] * size + own];
      slack[own * size + other] = Math.min(extra, matching.prices[other] - matching.prices[own] + limit);
    }
  }
  closeUnderSums(slack, size);

  const { grid } = course.puzzle;
  const prices = targets.map((cell: number, target: number): number => {
    let sum = 0;
    for (let other = 0; other < size; other++) sum += slack[other * size + target] - slack[target * size + other];
    // Prices that follow the chessboard's colours keep every waste even.
    const colour = (grid.rowOf(cell) + grid.columnOf(cell)) & 1;
    return 2 * Math.floor((sum / (2 * size) - colour) / 2 + 0.25) + colour;
  });
  return new Prices(course, prices);
}

/** Floyd and Warshall's shortest paths. */
function closeUnderSums(lengths: Int32Array, size: number): void {
  for (let via = 0; via < size; via++) {
    for (let from = 0; from < size; from++) {
      for (let to = 0; to < size; to++) {
        const sum = lengths[from * size + via] + lengths[via * size + to];
        if (sum < lengths[from * size + to]) lengths[from * size + to] = sum;
      }
    }
  }
}

// A zone is the stances within `radius` pushes of a goal. The next two tariffs charge for different pushes of a
// solution, so the least wastes under them add up.

/** Charges a box until it first enters the zone. */
export function approachTariff({ course, stepWaste }: Prices, radius: number): Tariff {
  return { course, stepWaste, exitWaste: course.nearest.map((pushes: number): number => (pushes <= radius ? 0 : FAR)) };
}

/** Charges a box from its last entry into the zone on. It is played by pulling, from the solved position. */
export function arrivalTariff({ course, potential }: Prices, radius: number): Tariff {
  const { backward, grid } = course.puzzle;
  const exitWaste = course.nearest.map((pushes: number, stance: number): number =>
    pushes > radius || backward.nearest[stance] === 0 ? 0 : FAR,
  );
  const stepWaste = int32s(grid.cells * 4).fill(FAR);
  forEachStep(backward, (step: number, from: number, to: number): void => {
    if (course.nearest[from] === FAR) return;
    stepWaste[step] = course.nearest[to] > radius ? 0 : 1 + potential[from] - potential[to];
  });
  return { course: backward, stepWaste, exitWaste };
}
