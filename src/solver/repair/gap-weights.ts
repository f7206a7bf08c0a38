// Guided local search (Voudouris and Tsang, 1999). A part of the gap that stays open weighs more and more, until the
// searches close it at the price of opening another. The added weight wears off, oldest first.

import { int32s } from '../../board/arrays.ts';
import type { Random } from '../random.ts';

const ADDED_PER_REPAIR = 2;
/** The added weight is at most this much for each cell of the gap. A very small gap counts as a larger one. */
const MOST_ADDED_PER_CELL = 10;
const FEWEST_CELLS = 4;

export class GapWeights {
  /** What it costs that one end has a box on a cell and the other has none. */
  readonly byCell: Int32Array;
  /** What it costs that the ends have the player in different regions. */
  ofRegions = 0;
  /** The cell of each unit that has been added, oldest first. */
  private added: number[] = [];

  constructor(
    cells: number,
    private readonly random: Random,
  ) {
    this.byCell = int32s(cells);
  }

  reset(weight: number): void {
    this.byCell.fill(weight);
    this.ofRegions = 0;
    this.added = [];
  }

  sumOver(gap: readonly number[]): number {
    let sum = 0;
    for (const cell of gap) sum += this.byCell[cell];
    return sum;
  }

  /** For the gap that is left after a repair around `centre`. */
  update(gap: readonly number[], centre: number, regionsAgree: boolean): void {
    const { byCell, added, random } = this;
    for (let units = gap.includes(centre) ? ADDED_PER_REPAIR : 0; units > 0; units--) {
      const cell = random.pick(gap);
      byCell[cell]++;
      added.push(cell);
    }
    const excess = added.length - MOST_ADDED_PER_CELL * Math.max(FEWEST_CELLS, gap.length);
    for (const cell of added.splice(0, excess)) byCell[cell]--;
    // Regions that differ gain weight as fast as one more cell would.
    if (regionsAgree) this.ofRegions = Math.max(0, this.ofRegions - 1);
    else if (random.below(gap.length + 1) === 0) this.ofRegions += ADDED_PER_REPAIR;
  }
}
