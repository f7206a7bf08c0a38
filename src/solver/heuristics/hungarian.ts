// The Hungarian method (Kuhn, 1955) for minimum-cost perfect matching of boxes (rows) to targets (columns), by shortest
// augmenting paths as in Jonker and Volgenant (1987). It is exact.
// Ours is incremental: it keeps the dual values, and repairs one changed row with one shortest augmenting path.
// Rows without a box hold zeros, which makes the problem square.

import { int32s } from '../../board/arrays.ts';
import type { Position } from '../../board/position.ts';
import { INFINITE, type Stances } from '../../board/stances.ts';
import { OperationCount } from '../work.ts';
import { COST } from '../work-costs.ts';

const UNMATCHED = -1;
/** With more boxes, `roughTotalWith` gives only a lower bound. */
const MOST_FOR_EXACT_TRIALS = 48;

export class IncrementalHungarian {
  private total = 0;
  readonly operations = new OperationCount(COST.matchingEntry);
  /** The dual value of each target. In each row, the matched target has the least entry minus price. */
  readonly prices: Int32Array;
  /** By row: where its entries start in the table. */
  private readonly offsets: Int32Array;
  /** By row: its target. */
  readonly targetOf: Int32Array;
  private readonly rowOf: Int32Array;
  // The state of one shortest-path search over targets. `order` lists the settled ones first.
  private readonly reach: Int32Array;
  private readonly via: Int32Array;
  private readonly order: Int32Array;
  private settled = 0;

  /** The table has a row of `size` distances for each stance, and a last row of zeros. */
  constructor(
    private readonly table: Int32Array,
    private readonly size: number,
  ) {
    this.prices = int32s(size);
    this.offsets = int32s(size).fill(table.length - size);
    this.targetOf = int32s(size).fill(UNMATCHED);
    this.rowOf = int32s(size).fill(UNMATCHED);
    this.reach = int32s(size);
    this.via = int32s(size);
    this.order = int32s(size);
  }

  /** Call `repair` after setting rows. */
  setRow(row: number, stance: number): void {
    const offset = stance * this.size;
    if (this.offsets[row] === offset) return;
    this.offsets[row] = offset;
    if (this.targetOf[row] === UNMATCHED) return;
    this.rowOf[this.targetOf[row]] = UNMATCHED;
    this.targetOf[row] = UNMATCHED;
  }

  /** Sets a row for each box, by its slot. */
  setBoxes({ boxes, boxCount, player }: Position, stances: Stances): void {
    for (let slot = 0; slot < boxCount; slot++) this.setRow(slot, stances.at(boxes[slot], player));
  }

  /** Returns the cheapest total: `INFINITE` or more where some box is left without a target. */
  repair(): number {
    const { size, table, offsets, targetOf, prices } = this;
    for (let row = 0; row < size; row++) if (targetOf[row] === UNMATCHED) this.augment(row);
    let total = 0;
    for (let row = 0; row < size; row++) total += table[offsets[row] + targetOf[row]];
    // Prices only ever fall, and only their differences matter.
    const drift = prices[0];
    if (drift < -INFINITE) for (let target = 0; target < size; target++) prices[target] -= drift;
    this.total = total;
    return total;
  }

  /** The total that `repair` would give after moving one box, without changing anything. */
  totalWith(row: number, stance: number): number {
    const { size, table, prices } = this;
    const own = this.targetOf[row];
    const offset = stance * size;
    const rest = this.total - table[this.offsets[row] + own] + prices[own];
    const direct = table[offset + own] - prices[own];
    this.operations.count += size;
    let target = 0;
    while (target < size && table[offset + target] - prices[target] >= direct) target++;
    if (target === size) return rest + direct;
    this.rowOf[own] = UNMATCHED;
    this.nearestUnmatched(row, offset);
    this.rowOf[own] = row;
    return rest + this.reach[own];
  }

  /** Like `totalWith`, but with many boxes only its lower bound. */
  roughTotalWith(row: number, stance: number): number {
    return this.size <= MOST_FOR_EXACT_TRIALS ? this.totalWith(row, stance) : this.lowerBoundWith(row, stance);
  }

  /** A lower bound on `totalWith` by the prices, which takes linear time. */
  private lowerBoundWith(row: number, stance: number): number {
    const { size, table, prices } = this;
    const own = this.targetOf[row];
    let least = 0x3fffffff;
    for (let target = 0; target < size; target++)
      least = Math.min(least, table[stance * size + target] - prices[target]);
    this.operations.count += size;
    return this.total - table[this.offsets[row] + own] + prices[own] + least;
  }

  /** Matches one row that has no target. A caller that has set all rows can so do the work of `repair` in parts. */
  augment(row: number): void {
    const { reach, via, order, prices, rowOf, targetOf } = this;
    let target = this.nearestUnmatched(row, this.offsets[row]);
    for (let index = 0; index < this.settled; index++) prices[order[index]] += reach[order[index]] - reach[target];
    while (target !== UNMATCHED) {
      const taker = via[target];
      const given = targetOf[taker];
      rowOf[target] = taker;
      targetOf[taker] = target;
      target = given;
    }
  }

  /** Dijkstra's search over reduced costs, from a row with the entries at `offset` to a target that has no row. */
  private nearestUnmatched(row: number, offset: number): number {
    const { size, table, prices, reach, via, order, rowOf } = this;
    let nearest = 0;
    let least = 0x3fffffff;
    for (let target = 0; target < size; target++) {
      const distance = table[offset + target] - prices[target];
      reach[target] = distance;
      via[target] = row;
      order[target] = target;
      if (distance < least || (distance === least && rowOf[target] === UNMATCHED)) {
        least = distance;
        nearest = target;
      }
    }
    for (let settled = 0; ; ) {
      const target = order[nearest];
      const owner = rowOf[target];
      this.operations.count += size - settled;
      if (owner === UNMATCHED) {
        this.settled = settled;
        return target;
      }
      order[nearest] = order[settled];
      order[settled++] = target;
      const ownerOffset = this.offsets[owner];
      const base = least - table[ownerOffset + target] + prices[target];
      least = 0x3fffffff;
      for (let index = settled; index < size; index++) {
        const other = order[index];
        let distance = base + table[ownerOffset + other] - prices[other];
        if (distance < reach[other]) {
          reach[other] = distance;
          via[other] = owner;
        } else distance = reach[other];
        if (distance < least || (distance === least && rowOf[other] === UNMATCHED)) {
          least = distance;
          nearest = index;
        }
      }
    }
  }
}
