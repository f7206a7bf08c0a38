// Adaptive A* (Koenig and Likhachev, 2005), by pushes from one position. If no solution costs less than L, a state
// that was reached at cost g is at least L - g from a win. Later searches take that for their heuristic.
// Departures: it also ends on any state whose distance is known, as in perimeter search (Dillenburg and Nelson, 1994);
// and bounds from several sources are not consistent, so a state that is reached more cheaply is expanded again.

import { first } from '../board/bits.ts';
import type { Board } from '../board/board.ts';
import { stepCell, stepDirection } from '../board/grid.ts';
import { LocalSearchSpace } from '../solver/astar/search-space.ts';
import { SuccessorGenerator } from '../solver/astar/successors.ts';
import type { SolutionBounds } from '../solver/bounds.ts';
import { DeadlockDetector } from '../solver/deadlocks/detector.ts';
import { type Heuristic, heuristicFor } from '../solver/heuristics/heuristic.ts';
import { heuristicForCosts } from '../solver/heuristics/walking.ts';
import { withOwnAccount } from '../solver/resources.ts';
import type { Key } from '../solver/state/state-codec.ts';
import { ABSENT } from '../solver/state/state-store.ts';
import { IDENTITY } from '../solver/state/symmetry-reduction.ts';
import type { Task } from '../solver/work.ts';
import type { KeptResources } from './kept-resources.ts';
import type { KnownDistances } from './known-distances.ts';
import type { KnownPaths } from './known-paths.ts';

/** Learning cannot be paused, so it is limited to the states that were expanded first. Those are met again soonest. */
const MOST_STATES_LEARNED = 20_000;

export class AdaptiveAStar {
  private readonly successors: SuccessorGenerator;
  private readonly heuristic: Heuristic;
  private readonly key: Key;

  constructor(
    private readonly resources: KeptResources,
    private readonly distances: KnownDistances,
    private readonly paths: KnownPaths,
  ) {
    const { analysis, bounds, codec } = resources;
    this.successors = new SuccessorGenerator(resources, analysis.forward);
    this.heuristic = heuristicForCosts(heuristicFor, bounds.costs)(analysis.forward);
    this.key = codec.emptyKey();
  }

  /**
   * Searches until `bounds` are settled, by this search or another. The position is not won, and its boxes are on live
   * cells. One that is stopped early must be closed with `return`, since it learns as it ends.
   */
  *search(board: Board, bounds: SolutionBounds): Task {
    const { distances, key } = this;
    const root = this.rootOf(board);
    distances.lookUp(root);
    bounds.raiseLowerBound(Math.max(distances.lower, this.heuristic.evaluate(this.successors.position)), 'heuristic');
    this.offerKnownSolution(board, bounds);
    if (bounds.isSettled) return;

    const own = withOwnAccount(this.resources);
    const space = new LocalSearchSpace(own);
    const expanded: number[] = [];
    try {
      space.enqueue(0, space.insertOrImprove(root, IDENTITY, 0, ABSENT));
      while (!bounds.isSettled) {
        space.openBatch(1);
        const id = space.nextInBatch();
        if (id !== ABSENT) {
          if (expanded.length < MOST_STATES_LEARNED) expanded.push(id);
          yield* this.expand(space, id, board, bounds);
        }
        bounds.raiseLowerBoundUpToIncumbent(space.open.lowest, 'A*');
        if (own.counter.isSliceOver) yield;
      }
    } finally {
      own.account.close();
      for (const id of expanded) {
        space.readKey(id, key);
        distances.learnLowerBound(key, bounds.lowerBound - space.costOf(id));
      }
    }
  }

  private rootOf({ boxes, player }: Board): Key {
    const { codec, bounds } = this.resources;
    const root = codec.keyOf(boxes, player);
    this.successors.state.unpack(root);
    if (bounds.costs.walk === 0) codec.setPlayer(root, first(this.successors.position.reach));
    return root;
  }

  private *expand(space: LocalSearchSpace, parent: number, board: Board, bounds: SolutionBounds): Task {
    const { successors, heuristic, distances, key } = this;
    const { position, problem, steps } = successors;
    yield* this.prepareDeadlockTests();
    const count = successors.load(space, parent);
    let isEvaluated = false;
    for (let index = count - 1; index >= 0; index--) {
      const step = steps[index];
      const cost = space.costOf(parent) + successors.costOf(step);
      if (cost >= bounds.upperBound || !successors.successor(step, key)) continue;
      if (space.needsRehash) yield* space.rehash();
      const id = space.insertOrImprove(key, IDENTITY, cost, parent);
      if (id === ABSENT) continue;
      distances.lookUpAfterPush(key);
      const { lower, upper } = distances;
      if (cost + lower >= bounds.upperBound) continue;
      if (!isEvaluated) heuristic.evaluate(position);
      isEvaluated = true;
      const stance = problem.stanceAfter(position.grid.destination(step), stepDirection(step));
      const estimate = heuristic.evaluateAfterStep(position.slotAt(stepCell(step)), stance, successors.standOf(step));
      const rest = estimate === 0 ? 0 : upper;
      if (cost + rest < bounds.upperBound) {
        this.learnPath(space, id, cost + rest);
        this.offerKnownSolution(board, bounds);
      }
      const priority = cost + Math.max(lower, estimate);
      if (priority < bounds.upperBound) space.enqueue(priority, id);
    }
    this.resources.counter.work += heuristic.operations.take();
  }

  /** They are costly, so small levels do without. The patterns that they learn hold for every position. */
  private *prepareDeadlockTests(): Task {
    const { successors, resources } = this;
    if (!successors.deadlocks && resources.counter.work >= resources.tuning.deadlockSearchDelay) {
      successors.deadlocks = new DeadlockDetector(resources, resources.analysis.forward);
      successors.pruning.patterns = successors.deadlocks.patterns;
    }
    if (successors.deadlocks?.needsRehash) yield* successors.deadlocks.rehash();
  }

  /** The path to `end` is the beginning of a solution that costs `total`. */
  private learnPath(space: LocalSearchSpace, end: number, total: number): void {
    for (let id = end; id !== ABSENT; id = space.parentOf(id)) {
      space.readKey(id, this.key);
      this.distances.learnUpperBound(this.key, total - space.costOf(id));
    }
  }

  private offerKnownSolution(board: Board, bounds: SolutionBounds): void {
    const pushes = this.paths.bestFrom(board);
    if (pushes) bounds.offerSolution(pushes);
  }
}
