// The tree of a nearby search. A node holds one step and the player's region, but not the boxes. The tree has one
// position and one matching, and brings them from node to node by undoing and making the steps between.

import type { SearchProblem } from '../../board/analysis.ts';
import { int32s } from '../../board/arrays.ts';
import { type Bits, copy, exclude, has, include } from '../../board/bits.ts';
import { stepCell, stepDirection } from '../../board/grid.ts';
import type { Position } from '../../board/position.ts';
import { ConnectivityDelta } from '../connectivity-delta.ts';
import { type DeadlockDetector, deadlockDetectorOf } from '../deadlocks/detector.ts';
import { Pruning } from '../deadlocks/pruning.ts';
import { scramble } from '../random.ts';
import type { SatisficingContext } from '../strategy.ts';
import type { Task } from '../work.ts';
import { COST } from '../work-costs.ts';
import type { GapMatching } from './gap-matching.ts';

export const NO_NODE = -1;

// A node's fields. The first four are the search's to set or read, and the player's region comes after them all.
export const VALUE = 0;
/** The part of the value that each step adds to. */
export const PENALTY = 1;
export const HISTORY_SLOT = 2;
export const CORRALS = 3;
const PARENT = 4;
const STEP = 5;
const PARTNER = 6;
const DEPTH = 7;
const VERDICT = 8;
const HASH = 9;
/** The next node with the same hash slot. */
const NEXT = 10;
const REACH = 11;

// The verdicts of the costly deadlock tests.
const UNTESTED = 0;
const PASSED = 1;
const DEAD = 2;

const FIRST_NODES = 1024;
const HASH_SLOTS = 2048;

export class StepTree {
  count = 0;
  private current = 0;
  private readonly width: number;
  private nodes: Int32Array;
  private readonly firstOfSlot = int32s(HASH_SLOTS);
  private readonly zobrist: Int32Array;
  private readonly deadlocks: DeadlockDetector;
  private readonly pruning: Pruning;
  private readonly connectivity: ConnectivityDelta;
  private readonly region: Bits;
  private readonly descent: number[] = [];

  constructor(
    private readonly context: SatisficingContext,
    private readonly problem: SearchProblem,
    private readonly position: Position,
    private readonly matching: GapMatching,
  ) {
    const { grid } = position;
    this.width = REACH + grid.words;
    this.nodes = context.account.allocate(FIRST_NODES * this.width);
    this.zobrist = int32s(grid.cells).map((_: number, cell: number): number => scramble(cell + 1));
    this.deadlocks = deadlockDetectorOf(context.tables, problem);
    this.pruning = new Pruning(problem, position, 'keepsMoves', this.deadlocks.patterns);
    this.connectivity = new ConnectivityDelta(grid);
    this.region = grid.cellSet();
  }

  get(node: number, field: number): number {
    return this.nodes[node * this.width + field];
  }

  set(node: number, field: number, value: number): void {
    this.nodes[node * this.width + field] = value;
  }

  reaches(node: number, cell: number): boolean {
    return (this.get(node, REACH + (cell >> 5)) & (1 << cell)) !== 0;
  }

  readReach(node: number, reach: Bits): void {
    const { nodes } = this;
    const start = node * this.width + REACH;
    for (let word = 0; word < reach.length; word++) reach[word] = nodes[start + word];
  }

  clear(): void {
    this.count = 0;
    this.firstOfSlot.fill(NO_NODE);
  }

  /** For the position as it is, with the player placed. All roots have the same boxes. */
  addRoot(): number {
    // A hash need only tell the nodes of one tree apart, so it is of the changes since the root.
    const root = this.addNode(
      0,
      NO_NODE,
      this.count > 0 ? this.get(0, CORRALS) : this.position.countCorrals(this.region),
    );
    this.set(root, DEPTH, 0);
    this.set(root, VERDICT, PASSED);
    return root;
  }

  /** Whether the tree has the position after this step. */
  hasChild(parent: number, step: number): boolean {
    const from = stepCell(step);
    const offset = this.position.grid.offsets[stepDirection(step)];
    const hash = this.get(parent, HASH) ^ this.zobrist[from] ^ this.zobrist[from + offset];
    const player = this.problem.playerAfter(from, offset);
    for (let node = this.firstOfSlot[hash & (HASH_SLOTS - 1)]; node !== NO_NODE; node = this.get(node, NEXT)) {
      if (this.get(node, HASH) === hash && this.reaches(node, player)) return true;
    }
    return false;
  }

  /** Makes a step from the loaded node, and sets the position's reach. It returns `NO_NODE` for a deadlock. */
  addChild(step: number): number {
    const { position, problem, matching, current: parent } = this;
    const from = stepCell(step);
    const direction = stepDirection(step);
    const to = position.grid.destination(step);
    position.moveBox(from, to);
    if (this.pruning.isDeadlock(to, problem.playerSide(direction))) {
      position.moveBox(to, from);
      return NO_NODE;
    }
    const corrals = this.get(parent, CORRALS) + this.updateReach(from, to);
    const slot = position.slotAt(to);
    const stance = problem.stanceAfter(to, direction);
    matching.totalWith(slot, stance, to);
    matching.move(slot, stance, matching.partner);
    const node = this.addNode(this.get(parent, HASH) ^ this.zobrist[from] ^ this.zobrist[to], parent, corrals);
    this.set(node, STEP, step);
    this.set(node, PARTNER, matching.partner);
    this.set(node, DEPTH, this.get(parent, DEPTH) + 1);
    this.set(node, VERDICT, UNTESTED);
    return node;
  }

  /** Brings the boxes and the matching to a node, unless it lies below a deadlock. It does not place the player. */
  load(node: number): boolean {
    const { descent } = this;
    let count = 0;
    let depth = this.get(node, DEPTH);
    let ownDepth = this.get(this.current, DEPTH);
    const depths = depth + ownDepth;
    for (let at = node; at !== this.current && depth + ownDepth > 0; ) {
      if (ownDepth > depth) {
        this.undo();
        ownDepth--;
      } else if (this.get(at, VERDICT) === DEAD) {
        this.set(node, VERDICT, DEAD);
        return false;
      } else {
        descent[count++] = at;
        at = this.get(at, PARENT);
        depth--;
      }
    }
    this.context.counter.work += (depths - depth - ownDepth) * COST.walkTree;
    while (count > 0) {
      const step = this.get(descent[--count], STEP);
      this.moveBox(descent[count], stepCell(step), this.position.grid.destination(step));
    }
    this.current = node;
    return true;
  }

  /** The nodes from a root down to this one. */
  wayTo(node: number): number[] {
    const way: number[] = [];
    for (let at = node; at !== NO_NODE; at = this.get(at, PARENT)) way.push(at);
    return way.reverse();
  }

  stepOf(node: number): number {
    return this.get(node, STEP);
  }

  /**
   * Runs the costly deadlock tests on the way to a node, wherever a box comes to rest. Returns `best`, unless a node
   * that passes is at least as good.
   */
  *testWayTo(node: number, best: number): Task<number> {
    const { position, deadlocks } = this;
    const untested: number[] = [];
    for (let at = node; this.get(at, VERDICT) !== PASSED; at = this.get(at, PARENT)) untested.push(at);
    let least = best;
    for (let index = untested.length - 1; index >= 0; index--) {
      const next = untested[index];
      const to = position.grid.destination(this.stepOf(next));
      if (index === 0 || stepCell(this.stepOf(untested[index - 1])) !== to) {
        if (this.isDead(next, to)) break;
        if (this.get(next, VALUE) <= this.get(least, VALUE)) least = next;
        if (deadlocks.needsRehash) yield* deadlocks.rehash();
        if (this.context.counter.isSliceOver) yield;
      }
      this.set(next, VERDICT, PASSED);
    }
    if (deadlocks.needsRehash) yield* deadlocks.rehash();
    return least;
  }

  private isDead(node: number, to: number): boolean {
    const { position } = this;
    const from = stepCell(this.stepOf(node));
    if (!this.load(node)) return true;
    this.readReach(node, position.reach);
    position.player = this.problem.playerAfter(from, to - from);
    if (!this.deadlocks.provesDead(position, to)) return false;
    this.set(node, VERDICT, DEAD);
    this.undo();
    return true;
  }

  /** After a box has moved from the loaded node's position, mostly without a flood. Returns the change in corrals. */
  private updateReach(from: number, to: number): number {
    const { region, connectivity, position } = this;
    const { grid, open } = position;
    let opened = 0;
    // First the region as it would be with the box lifted.
    this.readReach(this.current, region);
    include(open, to);
    exclude(open, from);
    for (let side = 0; side < 4; side++) {
      const next = from + grid.offsets[side];
      if (!has(open, next) || has(region, next)) continue;
      grid.spread(region, open, next);
      opened++;
    }
    include(open, from);
    include(region, from);
    exclude(open, to);
    const parts = connectivity.partsAround(to, this.problem.playerAfter(from, to - from), region, open);
    copy(position.reach, connectivity.region);
    this.context.counter.work += COST.nearbyNode(opened, connectivity.operations.take(), grid.words);
    return parts - 1 - opened;
  }

  private addNode(hash: number, parent: number, corrals: number): number {
    const node = this.count++;
    const start = node * this.width;
    if (start === this.nodes.length) this.nodes = this.context.account.enlarge(this.nodes, start * 2);
    const { nodes, firstOfSlot } = this;
    const { reach } = this.position;
    nodes[start + HASH] = hash;
    nodes[start + PARENT] = parent;
    nodes[start + CORRALS] = corrals;
    nodes[start + NEXT] = firstOfSlot[hash & (HASH_SLOTS - 1)];
    firstOfSlot[hash & (HASH_SLOTS - 1)] = node;
    for (let word = 0; word < reach.length; word++) nodes[start + REACH + word] = reach[word];
    this.current = node;
    return node;
  }

  private undo(): void {
    const step = this.stepOf(this.current);
    this.moveBox(this.current, this.position.grid.destination(step), stepCell(step));
    this.current = this.get(this.current, PARENT);
  }

  /** Makes a node's step, or takes it back. */
  private moveBox(node: number, from: number, to: number): void {
    const { position } = this;
    position.moveBox(from, to);
    const stance = this.problem.stanceAfter(to, stepDirection(this.stepOf(node)));
    this.matching.move(position.slotAt(to), stance, this.get(node, PARTNER));
  }
}
