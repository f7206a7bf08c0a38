// A short greedy best-first search from the end of one path toward the end of another. It is satisficing.
// A position costs it little however many boxes there are: it lists only the steps near the last one and those that the
// last one exposed, and makes a step only when that leaves the queue. Listing a position's other steps, which we call
// widening, is queued like a step.

import type { SearchProblem } from '../../board/analysis.ts';
import { int32s } from '../../board/arrays.ts';
import { type Bits, has, lowestBit, unite } from '../../board/bits.ts';
import { encodeStep, opposite, stepCell, stepDirection } from '../../board/grid.ts';
import { Position } from '../../board/position.ts';
import { scramble } from '../random.ts';
import { BucketQueue } from '../state/bucket-queue.ts';
import type { SatisficingContext } from '../strategy.ts';
import type { Task } from '../work.ts';
import { COST } from '../work-costs.ts';
import { GapMatching } from './gap-matching.ts';
import type { GapWeights } from './gap-weights.ts';
import { EULER_CHANGE, ringAround, SIDE_BITS } from './rings.ts';
import { ANYWHERE, playerAfterStep, type StepPath } from './step-path.ts';
import { historySlot, NearbyCounts, PARTS_PER_DOUBLING, StepHistory } from './step-statistics.ts';
import { CORRALS, HISTORY_SLOT, NO_NODE, PENALTY, StepTree, VALUE } from './step-tree.ts';
import { vicinityOf } from './vicinity.ts';

/** A step is near the last one if the player makes it from within this walk of where that box came to rest. */
const NEAR_RADIUS = 2;
/** The best position is tested for deadlocks only this often, since in a descent each step makes a new one. */
const STEPS_PER_TEST = 4;
const NO_BOX = -1;

// Values and priorities are in steps of the matching.
/** Boxes that stand free keep the ways around them open. */
const PER_EULER_CHANGE = 2;
const PER_DOUBLED_FUTILITY = 5;
const WIDENING_COST = 20;
const SAME_BOX_BONUS = 2;
/** The queue takes no priority below 0, so values start this high. The rare one that still falls below counts as 0. */
const ROOT_PENALTY = 300;
const ROOT_PENALTY_PER_BOX = 60;

export interface NearbyOptions {
  /** Widening lists the steps from here, and from within `margin` of the loose boxes and targets here. */
  readonly area: Bits;
  readonly margin: number;
  /** The steps that it may try without finding a better position. */
  readonly patience: number;
  readonly perCorral: number;
  /** What each doubling of a step's count adds to its priority. */
  readonly perDoubling: number;
  /** By cell: what it costs to leave a box there, in the way of others. */
  readonly traffic: Int32Array;
  readonly seed: number;
}

/** Of the best position found. */
export interface NearbyResult {
  readonly path: StepPath;
  /** The total of its matching. */
  readonly distance: number;
  readonly corrals: number;
  /** Its player can walk to where the other path leaves him. With no distance, the paths then join. */
  readonly regionsAgree: boolean;
}

export class NearbySearch {
  private readonly position: Position;
  private readonly matching: GapMatching;
  private readonly tree: StepTree;
  private readonly queue: BucketQueue;
  private readonly counts: NearbyCounts;
  private readonly history: StepHistory;
  /**
   * A queue entry has a node in its upper bits, and an action in this many lower ones. That is a step, with its cell
   * numbered among the live cells, or all ones for widening.
   */
  private readonly actionBits: number;
  /** The cells from which steps are about to be listed. */
  private readonly stands: Bits;
  /** By cell, once it is needed: what lies within `NEAR_RADIUS`. */
  private readonly vicinities: (Bits | undefined)[];
  // Of the search under way.
  private options!: NearbyOptions;
  private area: Bits;
  private targetPlayer = ANYWHERE;
  /** The node of least value, tested for deadlocks or not. */
  private leader = NO_NODE;
  private hasArrived = false;

  constructor(
    private readonly context: SatisficingContext,
    private readonly problem: SearchProblem,
    private readonly weights: GapWeights,
  ) {
    const { board, grid } = context.analysis;
    this.position = new Position(board);
    this.matching = new GapMatching(context, problem);
    this.tree = new StepTree(context, problem, this.position, this.matching);
    this.queue = new BucketQueue(context.account);
    this.counts = new NearbyCounts(context.account);
    this.history = new StepHistory(context.account);
    this.actionBits = 32 - Math.clz32(context.codec.liveCells.length * 4);
    this.stands = grid.cellSet();
    this.vicinities = new Array<Bits | undefined>(grid.cells).fill(undefined);
    this.area = board.floor;
  }

  *run(from: StepPath, to: StepPath, options: NearbyOptions): Task<NearbyResult> {
    const { position, matching, tree, queue } = this;
    const players = yield* this.match(from, to, options.seed);
    // The roots share one matching. A region in which some box would have another stance is left to a later search.
    const roots = players.filter(
      (player: number): boolean => players.length === 1 || matching.holdsFor(position, player),
    );
    this.begin(roots, to.player, options);
    // A queue entry has room for no more.
    const mostNodes = 2 ** (31 - this.actionBits) - STEPS_PER_TEST;
    const rootValue = tree.get(this.leader, VALUE);
    // Of equally good nodes it takes the last, so that a search without a gain still changes the position.
    let best = this.leader;
    for (let left = options.patience; left > 0 && queue.size > 0 && tree.count < mostNodes; left -= STEPS_PER_TEST) {
      this.takeSome();
      if (this.hasArrived) break;
      if (this.leader !== best) {
        this.leader = yield* tree.testWayTo(this.leader, best);
        if (tree.get(this.leader, VALUE) < tree.get(best, VALUE)) left = options.patience + STEPS_PER_TEST;
        best = this.leader;
      }
      if (this.context.counter.isSliceOver) yield;
    }
    return this.resultAt(this.leader, from, roots, tree.get(best, VALUE) < rootValue);
  }

  /** Counts, by cell, the boxes that would cross it on their shortest ways from one end to the other. */
  *countWays(from: StepPath, to: StepPath, byCell: Int32Array, seed: number): Task {
    yield* this.match(from, to, seed);
    this.matching.countWays(byCell, seed);
  }

  /** Loads the end of `from`. Returns a cell of each region in which the player may be there. */
  private *match(from: StepPath, to: StepPath, seed: number): Task<number[]> {
    const { position } = this;
    position.setBoxes(from.boxes);
    const anywhere = from.steps.length === 0 && this.problem.pulls;
    const players = anywhere ? position.regions() : [from.player];
    position.player = players[seed % players.length];
    yield* this.matching.reset(position, to.boxes, to.player);
    return players;
  }

  private begin(roots: readonly number[], targetPlayer: number, options: NearbyOptions): void {
    const { position, tree } = this;
    this.options = options;
    this.targetPlayer = targetPlayer;
    this.leader = NO_NODE;
    this.hasArrived = false;
    this.area = this.widenedArea();
    tree.clear();
    this.queue.clear();
    this.counts.reset(options.patience);
    for (const player of roots) {
      position.placePlayer(player);
      const root = tree.addRoot();
      this.evaluate(root, ROOT_PENALTY + ROOT_PENALTY_PER_BOX * position.boxCount);
      this.widen(root);
    }
    this.context.counter.work += COST.nearbySearch(position.boxCount, roots.length, position.grid.words);
  }

  private widenedArea(): Bits {
    const { area, margin } = this.options;
    const centres: number[] = [];
    for (const slot of this.matching.looseSlots) {
      const [box, target] = [this.position.boxes[slot], this.matching.targetOf[slot]];
      if (has(area, box) || has(area, target)) centres.push(box, target);
    }
    const widened = vicinityOf(this.context, centres, margin);
    unite(widened, area);
    return widened;
  }

  private resultAt(node: number, from: StepPath, roots: readonly number[], hasGained: boolean): NearbyResult {
    const { tree, position, targetPlayer } = this;
    const way = tree.wayTo(node);
    const steps = int32s(from.steps.length + way.length - 1);
    steps.set(from.steps);
    for (let depth = 1; depth < way.length; depth++) {
      steps[from.steps.length + depth - 1] = tree.stepOf(way[depth]);
      if (hasGained) this.history.addUse(tree.get(way[depth], HISTORY_SLOT));
    }
    tree.load(node);
    const firstPlayer = from.steps.length > 0 ? from.firstPlayer : roots[way[0]];
    const player = steps.length > 0 ? playerAfterStep(this.problem, steps[steps.length - 1]) : firstPlayer;
    return {
      path: { steps, firstPlayer, player, boxes: position.boxCells() },
      distance: this.matching.total,
      corrals: tree.get(node, CORRALS),
      regionsAgree: targetPlayer === ANYWHERE || tree.reaches(node, targetPlayer),
    };
  }

  private takeSome(): void {
    const { tree, queue, actionBits } = this;
    const { counter, codec } = this.context;
    const widening = (1 << actionBits) - 1;
    for (let left = STEPS_PER_TEST; left > 0 && queue.size > 0 && !this.hasArrived; left--) {
      const entry = queue.pop();
      const node = entry >>> actionBits;
      counter.work += COST.nearbyEntry;
      if ((entry & widening) !== widening) {
        const step = encodeStep(codec.liveCells[stepCell(entry & widening)], stepDirection(entry));
        if (!tree.hasChild(node, step) && tree.load(node)) this.makeStep(node, step);
      } else if (tree.load(node)) {
        tree.readReach(node, this.position.reach);
        this.widen(node);
      }
    }
  }

  private makeStep(parent: number, step: number): void {
    const { tree, stands, options } = this;
    const { grid, open, reach } = this.position;
    const from = stepCell(step);
    const to = grid.destination(step);
    const ringFrom = ringAround(open, from, grid.stride);
    const ringTo = ringAround(open, to, grid.stride) | SIDE_BITS[opposite(stepDirection(step))];
    const slot = historySlot(step, ringFrom, ringTo);
    this.history.addTry(slot);
    const node = tree.addChild(step);
    if (node === NO_NODE) return;
    tree.set(node, HISTORY_SLOT, slot);
    const shape = PER_EULER_CHANGE * (EULER_CHANGE[ringTo] - EULER_CHANGE[ringFrom]);
    const cells = this.gapWeight(to) - this.gapWeight(from) + options.traffic[to] - options.traffic[from];
    this.evaluate(node, tree.get(parent, PENALTY) + shape + cells);
    const near = this.vicinities[to] ?? this.addVicinity(to);
    tree.readReach(parent, stands);
    for (let word = 0; word < stands.length; word++) stands[word] = reach[word] & (near[word] | ~stands[word]);
    this.enqueueSteps(node, to);
    const priority = tree.get(node, VALUE) + this.count(this.matching.looseCount) + WIDENING_COST;
    this.queue.push(Math.max(0, priority), ((node + 1) << this.actionBits) - 1);
  }

  /** What a box on this cell adds to the weights of the gap. */
  private gapWeight(cell: number): number {
    return has(this.matching.targetSet, cell) ? -this.weights.byCell[cell] : this.weights.byCell[cell];
  }

  private evaluate(node: number, penalty: number): void {
    const { matching, tree, targetPlayer } = this;
    const regionsAgree = targetPlayer === ANYWHERE || this.position.canReach(targetPlayer);
    const regions = this.options.perCorral * tree.get(node, CORRALS) + (regionsAgree ? 0 : this.weights.ofRegions);
    const value = matching.total + penalty + regions;
    tree.set(node, PENALTY, penalty);
    tree.set(node, VALUE, value);
    if (this.hasArrived) return;
    this.hasArrived = matching.total === 0 && regionsAgree;
    if (this.hasArrived || this.leader === NO_NODE || value <= tree.get(this.leader, VALUE)) this.leader = node;
  }

  private widen(node: number): void {
    const { stands, position, area } = this;
    for (let word = 0; word < stands.length; word++) stands[word] = position.reach[word] & area[word];
    this.enqueueSteps(node, NO_BOX);
  }

  /** Queues the steps that the player can make from `stands`. The node's own step left a box on `lastBox`. */
  private enqueueSteps(node: number, lastBox: number): void {
    const { stands, position } = this;
    const { grid, open } = position;
    const { liveDirections, stand, ahead } = this.problem;
    let count = 0;
    for (let word = grid.firstWord; word < grid.endWord; word++) {
      for (let rest = stands[word]; rest !== 0; rest &= rest - 1) {
        const cell = (word << 5) + lowestBit(rest);
        for (let direction = 0; direction < 4; direction++) {
          const offset = grid.offsets[direction];
          const box = cell - stand * offset;
          if (!position.hasBox(box) || (liveDirections[box] & (1 << direction)) === 0) continue;
          if (!has(open, box + ahead * offset)) continue;
          this.enqueue(node, box, direction, box === lastBox);
          count++;
        }
      }
    }
    this.context.counter.work += COST.listNearby(count, grid.words) + this.matching.operations.take();
  }

  /** The priority estimates the value after the step. It keeps the node's corrals, which cost too much to count. */
  private enqueue(node: number, box: number, direction: number, isSameBox: boolean): void {
    const { matching, options } = this;
    const { grid, open, reach } = this.position;
    const step = encodeStep(box, direction);
    const to = box + grid.offsets[direction];
    const slot = this.position.slotAt(box);
    const stance = this.problem.stanceAfter(to, direction);
    const total = isSameBox ? matching.totalWith(slot, stance, to) : matching.quickTotalWith(slot, stance, to);
    const change = total - matching.total + this.gapWeight(to) - this.gapWeight(box);
    const ringFrom = ringAround(open, box, grid.stride);
    const ringTo = ringAround(open, to, grid.stride) | SIDE_BITS[opposite(direction)];
    // The box may well move on, so it pays for no traffic where it lands.
    let priority = this.tree.get(node, VALUE) + change - options.traffic[box];
    priority += PER_EULER_CHANGE * (EULER_CHANGE[ringTo] - EULER_CHANGE[ringFrom]);
    priority += (scramble(step ^ options.seed) & 1) - (isSameBox ? SAME_BOX_BONUS : 0);
    // Each number of loose boxes counts apart, so progress makes every step new again.
    const loose = matching.looseCount + Number(has(matching.targetSet, box)) - Number(has(matching.targetSet, to));
    const surroundings = (ringAround(reach, to, grid.stride) << 9) | ringTo;
    const byCount = this.count(Math.imul((loose << 18) ^ step, 0x9e3779b1) ^ surroundings);
    // A step that gains pays nothing for its count if it moves the same box on, or starts from the best position.
    // Otherwise no box would get far over floor that has been searched before.
    const followsThrough = isSameBox ? change < 0 : node === this.leader && change < options.traffic[box];
    if (!followsThrough) {
      const futility = this.history.futility[historySlot(step, ringFrom, ringTo)];
      priority += byCount + (((PER_DOUBLED_FUTILITY * futility) / PARTS_PER_DOUBLING) | 0);
    }
    const action = encodeStep(this.context.codec.bitOf[box], direction);
    this.queue.push(Math.max(0, priority), (node << this.actionBits) | action);
  }

  /** Counts a key, and returns what its count adds to a priority. */
  private count(key: number): number {
    return ((this.options.perDoubling * this.counts.add(key)) / PARTS_PER_DOUBLING) | 0;
  }

  private addVicinity(cell: number): Bits {
    // A copy of its own, so that it does not keep a whole slab alive.
    const vicinity = vicinityOf(this.context, [cell], NEAR_RADIUS).slice();
    this.context.account.charge(2 * vicinity.byteLength);
    this.vicinities[cell] = vicinity;
    return vicinity;
  }
}
