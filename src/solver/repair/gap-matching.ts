// A matching of boxes to targets whose upkeep grows with the boxes off their targets, and not with all boxes.
// It begins as a minimum-cost matching. After a step, the box that moved may swap targets with one other box, which
// keeps the cost near the minimum. It only ranks.

import type { SearchProblem } from '../../board/analysis.ts';
import { int32s } from '../../board/arrays.ts';
import { type Bits, clear, has, include, lowestBit, members, toggle } from '../../board/bits.ts';
import type { Position } from '../../board/position.ts';
import { IncrementalHungarian } from '../heuristics/hungarian.ts';
import type { SearchResources } from '../resources.ts';
import { OperationCount, type Task } from '../work.ts';
import { COST } from '../work-costs.ts';
import { ANYWHERE } from './step-path.ts';

const NO_SWAP = -1;
const UNMATCHED = -1;
const NO_ROW = -1;
/** A target out of reach costs this, and a quarter of the stances. The other end of the gap may still come nearer. */
const LEAST_UNREACHABLE_COST = 100;
/** The rows of distances are dropped when they pass this many entries, and two rows for each box. */
const MOST_KEPT_COSTS = 4_000_000;

export class GapMatching {
  /** The steps of all boxes to their targets. */
  total = 0;
  looseCount = 0;
  /** The slot of the box with which the last estimate swapped targets, or `NO_SWAP`. */
  partner = NO_SWAP;
  readonly targetSet: Bits;
  readonly operations = new OperationCount(COST.trySwap);
  /** By slot: the cell of the box's target. */
  readonly targetOf: Int32Array;
  /** The slots of the boxes off their targets. */
  private readonly loose: Bits;
  // By slot: the box's stance, where its target's row starts in `costs`, and its entry there.
  private readonly stanceOf: Int32Array;
  private readonly rowOf: Int32Array;
  private readonly costOf: Int32Array;
  /** By a target's cell: the slot of its box. */
  private readonly ownerOf: Int32Array;
  /** By a target's cell: its price in the last matching. The next one is much the same, and starts from these. */
  private readonly priceOf: Int32Array;
  /** A row for each target met so far, with an entry for each stance. */
  private costs: Int32Array;
  private usedCosts = 0;
  private readonly mostKeptCosts: number;
  /** By a target's stance or, where any stance will do, by its cell after all the stances. */
  private readonly rowsOfTargets: Int32Array;
  private readonly unreachable: number;
  /** Room for the costs of the loose boxes. */
  private readonly table: Int32Array;

  constructor(
    private readonly resources: SearchResources,
    private readonly problem: SearchProblem,
  ) {
    const { grid, stances } = problem.analysis;
    const boxes = problem.starts.length;
    this.targetSet = grid.cellSet();
    this.targetOf = int32s(boxes);
    this.loose = int32s((boxes + 31) >> 5);
    this.stanceOf = int32s(boxes);
    this.rowOf = int32s(boxes);
    this.costOf = int32s(boxes);
    this.ownerOf = int32s(grid.cells);
    this.priceOf = int32s(grid.cells);
    this.costs = resources.account.allocate(boxes * stances.count);
    this.mostKeptCosts = Math.max(MOST_KEPT_COSTS, 2 * this.costs.length);
    this.rowsOfTargets = int32s(stances.count + grid.cells).fill(NO_ROW);
    this.unreachable = LEAST_UNREACHABLE_COST + (stances.count >> 2);
    this.table = resources.account.allocate((boxes + 1) * boxes);
  }

  /** Matches anew. Unless the `player` among the targets is `ANYWHERE`, a box must arrive with him on that side of it. */
  *reset(position: Position, targets: readonly number[], player: number): Task {
    if (this.usedCosts > this.mostKeptCosts) {
      this.usedCosts = 0;
      this.rowsOfTargets.fill(NO_ROW);
    }
    let unmatched = this.matchPlaced(position, targets, player);
    for (; !unmatched; unmatched = this.matchPlaced(position, targets, player)) yield;
    const { slots, cells } = unmatched;
    const { counter } = this.resources;
    const matching = this.looseMatching(slots, cells, player);
    for (let box = 0; box < slots.length; box++) {
      matching.augment(box);
      counter.work += matching.operations.take();
      if (counter.isSliceOver) yield;
    }
    const highest = Math.max(...matching.prices);
    for (const [box, slot] of slots.entries()) {
      this.priceOf[cells[box]] = matching.prices[box] - highest;
      const target = cells[matching.targetOf[box]];
      this.assign(slot, target, this.rowsOfTargets[this.keyOf(target, player)]);
    }
  }

  get looseSlots(): number[] {
    return members(this.loose);
  }

  /** Whether the boxes have the stances that they would have with the player on this cell. */
  holdsFor({ boxes }: Position, player: number): boolean {
    const { stances } = this.problem.analysis;
    return this.stanceOf.every((stance: number, slot: number): boolean => stance === stances.at(boxes[slot], player));
  }

  /** The total after a box steps to `cell` and `stance`, and swaps only for a target there. It sets `partner`. */
  quickTotalWith(slot: number, stance: number, cell: number): number {
    const { costs, rowOf, costOf } = this;
    let least = costs[rowOf[slot] + stance];
    this.partner = NO_SWAP;
    if (least !== 0 && has(this.targetSet, cell)) {
      const other = this.ownerOf[cell];
      const swapped = costs[rowOf[other] + stance] + costs[rowOf[slot] + this.stanceOf[other]] - costOf[other];
      if (other !== slot && swapped <= least) {
        least = swapped;
        this.partner = other;
      }
    }
    return this.total - costOf[slot] + least;
  }

  /** The same with the best swap of all. */
  totalWith(slot: number, stance: number, cell: number): number {
    const { costs, rowOf, costOf, stanceOf, loose } = this;
    const quick = this.quickTotalWith(slot, stance, cell);
    if (quick < this.total || this.partner !== NO_SWAP) return quick;
    const ownRow = rowOf[slot];
    let least = costs[ownRow + stance];
    for (let word = 0; word < loose.length; word++) {
      for (let rest = loose[word]; rest !== 0; rest &= rest - 1) {
        const other = (word << 5) + lowestBit(rest);
        const swapped = costs[rowOf[other] + stance] + costs[ownRow + stanceOf[other]] - costOf[other];
        if (swapped >= least || other === slot) continue;
        least = swapped;
        this.partner = other;
      }
    }
    this.operations.count += this.looseCount;
    return this.total - costOf[slot] + least;
  }

  /** Moves a box, and swaps its target with the partner's. The same call with the earlier stance undoes both. */
  move(slot: number, stance: number, partner: number): void {
    this.stanceOf[slot] = stance;
    if (partner === NO_SWAP) {
      this.updateCost(slot);
      return;
    }
    const target = this.targetOf[slot];
    const row = this.rowOf[slot];
    this.assign(slot, this.targetOf[partner], this.rowOf[partner]);
    this.assign(partner, target, row);
  }

  /** Counts, by cell, the loose boxes whose shortest ways cross it. `seed` chooses among ways of one length. */
  countWays(byCell: Int32Array, seed: number): void {
    const { costs, problem } = this;
    const { stances } = problem.analysis;
    const edges = problem.pulls ? stances.pulled : stances.pushed;
    byCell.fill(0);
    for (const slot of this.looseSlots) {
      if (this.costOf[slot] === this.unreachable) continue;
      const row = this.rowOf[slot];
      let direction = (seed + slot) & 3;
      for (let stance = this.stanceOf[slot]; costs[row + stance] > 1; ) {
        const next = edges[stance * 4 + direction];
        if (next < 0 || costs[row + next] >= costs[row + stance]) direction = (direction + 1) & 3;
        else {
          stance = next;
          byCell[stances.cellOf[stance]]++;
        }
      }
    }
    this.resources.counter.work += COST.countWays(this.total, byCell.length);
  }

  /**
   * Matches each box that is on a target to it, and returns the other boxes and targets. It returns nothing if the time
   * slice ends while it works out the distances to new targets.
   */
  private matchPlaced(
    position: Position,
    targets: readonly number[],
    player: number,
  ): { slots: number[]; cells: number[] } | undefined {
    const { stanceOf, rowOf, rowsOfTargets } = this;
    const { analysis, counter } = this.resources;
    clear(this.targetSet);
    for (let slot = 0; slot < position.boxCount; slot++) {
      stanceOf[slot] = analysis.stances.at(position.boxes[slot], position.player);
      rowOf[slot] = UNMATCHED;
    }
    const cells: number[] = [];
    for (const target of targets) {
      include(this.targetSet, target);
      const key = this.keyOf(target, player);
      if (rowsOfTargets[key] === NO_ROW) {
        this.addRow(key, player === ANYWHERE ? analysis.stances.on(target) : [key]);
        if (counter.isSliceOver) return undefined;
      }
      const slot = position.slotAt(target);
      if (slot >= 0 && this.costs[rowsOfTargets[key] + stanceOf[slot]] === 0)
        this.assign(slot, target, rowsOfTargets[key]);
      else cells.push(target);
    }
    const slots: number[] = [];
    for (let slot = 0; slot < position.boxCount; slot++) if (rowOf[slot] === UNMATCHED) slots.push(slot);
    counter.work += COST.matchGap(position.boxCount, slots.length);
    return { slots, cells };
  }

  private looseMatching(slots: readonly number[], cells: readonly number[], player: number): IncrementalHungarian {
    const { costs, stanceOf } = this;
    const size = slots.length;
    const table = this.table.subarray(0, (size + 1) * size);
    const matching = new IncrementalHungarian(table, size);
    for (let target = 0; target < size; target++) {
      const row = this.rowsOfTargets[this.keyOf(cells[target], player)];
      matching.prices[target] = this.priceOf[cells[target]];
      for (let box = 0; box < size; box++) table[box * size + target] = costs[row + stanceOf[slots[box]]];
    }
    for (let box = 0; box < size; box++) matching.setRow(box, box);
    return matching;
  }

  private keyOf(target: number, player: number): number {
    const { stances } = this.problem.analysis;
    return player === ANYWHERE ? stances.count + target : stances.at(target, player);
  }

  private addRow(key: number, targetStances: number[]): void {
    const { stances } = this.problem.analysis;
    const { account, counter } = this.resources;
    const row = this.usedCosts;
    if (row === this.costs.length) this.costs = account.enlarge(this.costs, row * 2);
    this.usedCosts += stances.count;
    this.rowsOfTargets[key] = row;
    const distances = stances.distances(this.problem.reverseEdges, targetStances);
    for (let stance = 0; stance < stances.count; stance++) {
      this.costs[row + stance] = Math.min(distances[stance], this.unreachable);
    }
    counter.work += stances.count * COST.distanceEntry;
  }

  private assign(slot: number, target: number, row: number): void {
    this.targetOf[slot] = target;
    this.ownerOf[target] = slot;
    this.rowOf[slot] = row;
    this.updateCost(slot);
  }

  private updateCost(slot: number): void {
    const cost = this.costs[this.rowOf[slot] + this.stanceOf[slot]];
    const before = this.costOf[slot];
    this.total += cost - before;
    this.costOf[slot] = cost;
    if ((cost === 0) === (before === 0)) return;
    this.looseCount += cost === 0 ? -1 : 1;
    toggle(this.loose, slot);
  }
}
