// Large-neighbourhood search (Shaw, CP 1998) on one solution: frees a few boxes during a window of it, and solves that
// subproblem again by A*. The result is never worse, and nothing is proved.
// It also accepts plateau moves, since after such changes another neighbourhood often has a gain.

import { floorWithout } from '../../board/board.ts';
import { NO_STEP } from '../../board/grid.ts';
import type { Pushes } from '../player-paths.ts';
import type { Random } from '../random.ts';
import { OutOfMemory } from '../state/memory-account.ts';
import type { SatisficingContext } from '../strategy.ts';
import type { Task } from '../work.ts';
import { COST } from '../work-costs.ts';
import { IndexedSolution } from './indexed-solution.ts';
import { type Metric, MoveMetric, PushMetric } from './metric.ts';
import { type Neighbourhood, NeighbourhoodSelector } from './neighbourhood.ts';
import { costToGoOf, subproblemOf } from './subproblem.ts';
import { MOST_FREE_BOXES, SubproblemAStar, type SubproblemConstraints } from './subproblem-astar.ts';

/** `walking` is fewer moves with no more pushes. */
export type Objective = 'pushes' | 'moves' | 'walking';

// The work that one subproblem may take.
const LEAST_ALLOWANCE = 700;
const LEAST_ALLOWANCE_PER_CELL = 2;
const MOST_ALLOWANCE = 2_000_000;
const ALLOWANCE_GROWTH = 0.01;
/**
 * The next subproblem frees one more box, plus this share of those already free. It is tried only if the last one took
 * at most `CHEAP_PART` of its allowance.
 */
const FREE_BOX_GROWTH = 1 / 4;
const CHEAP_PART = 1 / 3;
const TIE_BREAK_SEEDS = 1024;
/** After this much work with no gain, some rounds forbid the push that they start from, to force a change. */
const BANS_AFTER = 30_000;
const BAN_CHANCE = 0.3;
/** Most rounds let boxes rest only near where they rest now, which leaves far fewer states. */
const FEW_RESTS_CHANCE = 0.8;
const MOST_REST_RADIUS = 2;

export class LocalSearch {
  private solution: IndexedSolution;
  private readonly selector: NeighbourhoodSelector;
  private readonly metric: Metric;

  constructor(
    private readonly context: SatisficingContext,
    private readonly objective: Objective,
    private readonly random: Random,
    pushes: Pushes,
  ) {
    this.solution = new IndexedSolution(context.analysis.board, pushes);
    this.selector = new NeighbourhoodSelector(context.analysis, random, objective !== 'pushes');
    this.metric = objective === 'pushes' ? new PushMetric(context) : new MoveMetric(context);
  }

  get pushes(): Pushes {
    return this.solution.pushes;
  }

  /**
   * Frees more and more boxes around one push, until that gains or gets too costly, and returns whether it gained. The
   * longer there has been no gain, the more it may cost.
   */
  *round(workSinceGain: number): Task<boolean> {
    const { selector, random, solution } = this;
    const { counter, analysis, ownWork } = this.context;
    const seed = selector.seed(solution);
    const { from, to, boxes } = selector.around(solution, seed, MOST_FREE_BOXES);
    counter.work += COST.neighbourhood(solution.ends.length);
    const least = Math.max(LEAST_ALLOWANCE, analysis.grid.cells * LEAST_ALLOWANCE_PER_CELL);
    const allowance = Math.min(MOST_ALLOWANCE, least + workSinceGain * ALLOWANCE_GROWTH);
    const bannedPush = workSinceGain > BANS_AFTER && random.next() < BAN_CHANCE ? solution.pushes[seed] : NO_STEP;
    const radius = random.next() < FEW_RESTS_CHANCE ? random.below(MOST_REST_RADIUS + 1) : Infinity;
    for (let count = 1; ; count = Math.min(boxes.length, count + 1 + Math.floor(count * FREE_BOX_GROWTH))) {
      const before = ownWork.total;
      const end = to + this.pushes.length - solution.pushes.length;
      const neighbourhood = { from, to: end, boxes: boxes.slice(0, count) };
      if ((yield* this.attempt(neighbourhood, allowance, radius, bannedPush)) > 0) return true;
      const hasChanged = bannedPush !== NO_STEP && this.solution !== solution;
      if (hasChanged || count === boxes.length || ownWork.total - before > allowance * CHEAP_PART) return false;
    }
  }

  /** Solves one subproblem, and returns the gain. */
  private *attempt(neighbourhood: Neighbourhood, allowance: number, radius: number, bannedPush: number): Task<number> {
    const { context, solution, metric, objective } = this;
    const { from, to } = neighbourhood;
    try {
      const subproblem = yield* subproblemOf(context, solution, neighbourhood);
      const costToGo = objective === 'pushes' ? undefined : yield* costToGoOf(context, subproblem, metric);
      const ends = subproblem.starts.concat(subproblem.targets);
      const constraints: SubproblemConstraints = {
        mostCost: objective === 'pushes' ? to - from : yield* this.movesOf(neighbourhood),
        mostPushes: objective === 'moves' ? Infinity : to - from,
        bannedPush,
        restingCells: radius < Infinity ? this.selector.restingCells(solution, neighbourhood, ends, radius) : undefined,
        tieBreakSeed: this.random.below(TIE_BREAK_SEEDS),
      };
      const found = yield* new SubproblemAStar(context, subproblem, metric, costToGo, constraints).search(allowance);
      if (!found) return 0;
      this.solution = solution.replace(from, to, found.pushes);
      context.counter.work += COST.indexSolution(solution.pushes.length, solution.ends.length);
      return constraints.mostCost - found.cost;
    } catch (error) {
      if (error instanceof OutOfMemory) return 0;
      throw error;
    } finally {
      context.account.close();
    }
  }

  /** The moves in a window now, with the walk to the push after it. */
  private *movesOf({ from, to }: Neighbourhood): Task<number> {
    const { solution, metric } = this;
    const { analysis, counter } = this.context;
    const open = floorWithout(analysis.board, solution.cellsBefore(from));
    let moves = 0;
    for (let index = from; index < to; index++) {
      moves += metric.applyPush(open, solution.playerBefore(index), solution.pushes[index]);
      if (counter.isSliceOver) yield;
    }
    if (to < solution.pushes.length) moves += metric.walk(open, solution.playerBefore(to), solution.stand(to));
    return moves;
  }
}
