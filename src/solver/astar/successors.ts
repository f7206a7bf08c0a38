import type { SearchProblem } from '../../board/analysis.ts';
import { int32s } from '../../board/arrays.ts';
import { type Bits, copy, first, lowestBit } from '../../board/bits.ts';
import { encodeStep, stepCell, stepDirection } from '../../board/grid.ts';
import type { Position } from '../../board/position.ts';
import type { MoveCosts } from '../bounds.ts';
import type { DeadlockDetector } from '../deadlocks/detector.ts';
import { Pruning } from '../deadlocks/pruning.ts';
import { PlayerPathFinder } from '../player-paths.ts';
import type { SearchResources } from '../resources.ts';
import { type Key, type StateCodec, UnpackedState } from '../state/state-codec.ts';
import { ABSENT } from '../state/state-store.ts';
import { IDENTITY, type SymmetryReduction } from '../state/symmetry-reduction.ts';
import type { WorkCounter } from '../work.ts';
import { COST } from '../work-costs.ts';
import type { ParentLinks } from './search-space.ts';

/**
 * The successors of a stored state, one step each, less those that sound pruning excludes. A state holds the lowest
 * cell of the player's region or, where moves are counted, the player's own cell.
 */
export class SuccessorGenerator {
  readonly state: UnpackedState;
  readonly position: Position;
  readonly pruning: Pruning;
  /** The steps of the loaded state. */
  readonly steps: Int32Array;
  /** Once this is set, each state is also searched for deadlocks before it is expanded. */
  deadlocks: DeadlockDetector | undefined = undefined;
  /** The orientation of the last key from `successor` or `beforeStep`. */
  orientation = IDENTITY;
  private readonly read: Key;
  private readonly region: Bits;
  private readonly walks: PlayerPathFinder | undefined;
  private readonly costs: MoveCosts;
  private readonly codec: StateCodec;
  private readonly counter: WorkCounter;
  private readonly successorWork: number;

  constructor(
    { analysis, codec, counter, bounds }: SearchResources & { readonly bounds: { readonly costs: MoveCosts } },
    readonly problem: SearchProblem,
    readonly symmetry?: SymmetryReduction,
  ) {
    this.codec = codec;
    this.counter = counter;
    this.state = new UnpackedState(codec, analysis.board);
    this.position = this.state.position;
    this.costs = bounds.costs;
    this.walks = bounds.costs.walk > 0 ? new PlayerPathFinder(analysis.grid) : undefined;
    this.pruning = new Pruning(problem, this.position, this.walks ? 'keepsMoves' : 'keepsPushes');
    this.steps = int32s(this.position.boxes.length * 4);
    this.read = codec.emptyKey();
    this.region = analysis.grid.cellSet();
    this.successorWork = COST.successor(analysis.grid.words);
  }

  /** The initial states. Pulling has one for each region (for moves, each cell) in which the player might end. */
  *roots(): Generator<Key> {
    const { codec, problem } = this;
    const { player } = problem.analysis.board;
    const key = codec.keyOf(problem.starts, player);
    this.state.unpack(key);
    for (const cell of this.rootCells()) {
      codec.setPlayer(key, cell);
      this.counter.work += this.successorWork;
      yield key;
    }
  }

  /** Unpacks a stored state, fills `steps`, and returns their count. */
  load(states: ParentLinks, id: number): number {
    const { position, pruning, counter, walks, successorWork } = this;
    this.readState(states, id, this.read);
    this.state.unpack(this.read);
    const multiple = walks ? COST.successorsPerExpansion.moves : COST.successorsPerExpansion.pushes;
    counter.work += successorWork * multiple + position.boxCount * COST.unpackBox;
    const count = pruning.listSteps(this.steps);
    if (pruning.corrals) counter.work += pruning.corrals.operations.take() * successorWork * COST.successorsPerCorral;
    if ((count === 0 && pruning.foundCorral) || this.isProvedDead(states, id)) return 0;
    walks?.measureFrom(position.open, position.player);
    return walks && this.problem.pulls && states.parentOf(id) === ABSENT ? this.keepStepsWithoutWalk(count) : count;
  }

  costOf(step: number): number {
    return this.walks ? this.costs.push + this.walkCostOf(step) : 1;
  }

  /** The cost of the walk to a step of the loaded state. */
  walkCostOf(step: number): number {
    return this.walks ? this.costs.walk * this.walks.distanceTo(this.standOf(step)) : 0;
  }

  /** Where the player stands to make a step. */
  standOf(step: number): number {
    return stepCell(step) + this.problem.stand * this.position.grid.offsets[stepDirection(step)];
  }

  /** Sets `key` to the loaded state with the player about to make a step. */
  beforeStep(step: number, key: Key): void {
    copy(key, this.state.key);
    this.codec.setPlayer(key, this.standOf(step));
    if (this.symmetry) this.orientation = this.symmetry.canonicalize(key, this.position, undefined);
  }

  /** Sets `child` and returns true, unless the step leads to a deadlock. The position stays as it was. */
  successor(step: number, child: Key): boolean {
    const { position, pruning, problem, walks } = this;
    const from = stepCell(step);
    const to = position.grid.destination(step);
    position.moveBox(from, to);
    this.state.packMoved(child, from, to);
    const isDead = pruning.isDeadlock(to, problem.playerSide(stepDirection(step)), child);
    if (!isDead) {
      const player = problem.playerAfter(from, to - from);
      if (!walks) position.grid.flood(this.region, position.open, player);
      this.codec.setPlayer(child, walks ? player : first(this.region));
      if (this.symmetry)
        this.orientation = this.symmetry.canonicalize(child, position, walks ? undefined : this.region);
    }
    position.moveBox(to, from);
    this.counter.work += this.successorWork + (pruning.freeze?.boxesExamined ?? 0) * COST.freezeBox;
    return !isDead;
  }

  /** The steps from a root to a stored state. */
  pathTo(states: ParentLinks, id: number): number[] {
    const { codec } = this;
    const path: number[] = [];
    const [key, parentKey] = [codec.emptyKey(), codec.emptyKey()];
    for (let state = id; states.parentOf(state) !== ABSENT; state = states.parentOf(state)) {
      this.readState(states, state, key);
      this.readState(states, states.parentOf(state), parentKey);
      path.push(this.position.grid.stepBetween(codec.boxOnlyIn(parentKey, key), codec.boxOnlyIn(key, parentKey)));
    }
    return path.reverse();
  }

  private rootCells(): Iterable<number> {
    const { position, problem, walks } = this;
    if (!problem.pulls) return [walks ? position.player : first(position.reach)];
    if (!walks) return position.regions();
    const stands = new Set<number>();
    for (const box of problem.starts) {
      for (let rest = problem.liveDirections[box]; rest !== 0; rest &= rest - 1) {
        const stand = this.standOf(encodeStep(box, lowestBit(rest)));
        if (position.isOpen(stand)) stands.add(stand);
      }
    }
    return stands;
  }

  /** For a root of the pulling side: each other step has a root of its own, from which it takes no walk. */
  private keepStepsWithoutWalk(count: number): number {
    const kept = this.steps.subarray(0, count).filter((step: number): boolean => this.walkCostOf(step) === 0);
    this.steps.set(kept);
    return kept.length;
  }

  private readState(states: ParentLinks, id: number, key: Key): void {
    states.readKey(id, key);
    this.symmetry?.restore(key, states.orientationOf(id));
  }

  private isProvedDead(states: ParentLinks, id: number): boolean {
    if (this.deadlocks === undefined || states.parentOf(id) === ABSENT) return false;
    this.readState(states, states.parentOf(id), this.read);
    return this.deadlocks.provesDead(this.position, this.codec.boxOnlyIn(this.state.key, this.read));
  }
}
