import type { HeuristicFactory } from '../heuristics/heuristic.ts';
import { type SearchResources, withOwnAccount } from '../resources.ts';
import type { ProvingContext, Starter, StrategyRun } from '../strategy.ts';
import type { Task } from '../work.ts';
import { BidirectionalAStar } from './bidirectional.ts';
import { ParallelBidirectionalAStar } from './parallel-bidirectional.ts';

/** The shared table gets only this part of the memory, since it can never give any back to the other strategies. */
const TABLE_PART = 0.75;
const LEAST_TABLE_BYTES = 1 << 23;

const LEAST_WEIGHT = 0.15;
/** The cap on the weight, before `EXCESS_FACTOR` is applied. */
const MOST_WEIGHT = 24;
/** Added to the weight once there is an incumbent to prune by. */
const INCUMBENT_WEIGHT = 2;
/** The weight also grows by the square of what the bound gains with each doubling of the work, divided by this. */
const RISE_DIVISOR = 3;
/** The bound is noted at this much work, and at each doubling of it. */
const FIRST_MARK = 5000;
/** The weight from the incumbent and the rise shrinks once another strategy's bound is more than `FREE_LAG` ahead. */
const FREE_LAG = 2;
const HALVING_LAG = 4;
/**
 * A level is small if the number of ways to arrange its boxes has fewer digits than this. Each digit less adds
 * `WEIGHT_PER_DIGIT`.
 */
const LARGE_LEVEL_DIGITS = 13.5;
const WEIGHT_PER_DIGIT = 3;
/**
 * When its weight gets this high, A* is nearly always the strategy that finishes first. So each unit of weight above
 * that earns `EXCESS_FACTOR` more.
 */
const HIGH_WEIGHT_UNSOLVED = 12;
const HIGH_WEIGHT_SOLVED = 6;
const EXCESS_FACTOR = 2;
/**
 * Where walking counts, A* has full weight if its bound would meet the incumbent within this many doublings of the
 * work. Each further doubling halves the weight.
 */
const FREE_DOUBLINGS = 4;

export function bidirectionalAStar(heuristicFor: HeuristicFactory): Starter<ProvingContext> {
  return (context: ProvingContext): StrategyRun => new BidirectionalStrategy(context, heuristicFor);
}

/** Runs bidirectional A* in a portfolio. The leader begins alone, and shares the search once that pays. */
class BidirectionalStrategy implements StrategyRun {
  readonly task: Task;
  private bound = 0;
  /** The bound at each doubling of the work. */
  private readonly marks: number[] = [];

  constructor(
    private readonly context: ProvingContext,
    private readonly heuristicFor: HeuristicFactory,
  ) {
    this.task = this.run();
  }

  /** Until there is a solution, a shared A* divides its weight among the threads, as the other searches are divided. */
  weightFactor(): number {
    const { shared, bounds } = this.context;
    return this.wholeWeight() / (shared?.proofState === 'open' && !bounds.incumbent ? shared.threadCount : 1);
  }

  isReady(): boolean {
    const { shared } = this.context;
    return !shared?.threadIndex || shared.proofState !== 'unopened';
  }

  /** The faster its bound rises and the smaller the level, the likelier it is to finish. */
  private wholeWeight(): number {
    const { marks } = this;
    if (marks.length < 3) return 1;
    const { lowerBound, upperBound, incumbent, costs } = this.context.bounds;
    const rise = (marks[marks.length - 1] - marks[marks.length - 3]) / 2;
    if (costs.walk > 0) {
      // A bound on moves rises quickly on any level, so ask how long it would take to meet the incumbent.
      const doublings = (upperBound - this.bound) / Math.max(rise, 1);
      return Math.min(MOST_WEIGHT, Math.max(1, MOST_WEIGHT / 2 ** (doublings - FREE_DOUBLINGS)));
    }
    const promise = (incumbent ? INCUMBENT_WEIGHT : 0) + (rise * rise) / RISE_DIVISOR;
    const lag = Math.max(0, lowerBound - this.bound - FREE_LAG);
    const smallness = WEIGHT_PER_DIGIT * Math.max(0, LARGE_LEVEL_DIGITS - digitsOfArrangements(this.context));
    const weight = Math.min(MOST_WEIGHT, Math.max(LEAST_WEIGHT, promise / (1 + lag / HALVING_LAG) + smallness));
    return weight + EXCESS_FACTOR * Math.max(0, weight - (incumbent ? HIGH_WEIGHT_SOLVED : HIGH_WEIGHT_UNSOLVED));
  }

  private *run(): Task {
    for (const _slice of this.search(this.context)) {
      if (this.context.ownWork.total >= FIRST_MARK * 2 ** this.marks.length) this.marks.push(this.bound);
      yield;
    }
  }

  private *search(context: ProvingContext): Task {
    const { shared } = context;
    const begun = shared?.threadIndex ? undefined : yield* this.searchAlone(context);
    if (!shared || (shared.threadIndex === 0 && !begun)) return;
    while (shared.proofState === 'unopened') yield;
    const search = begun ?? new ParallelBidirectionalAStar(context, shared, this.heuristicFor);
    try {
      while (shared.proofState === 'open' && (yield* search.advance())) this.bound = search.bound;
    } finally {
      // A thread that is out of memory has lost its batch, without which the others can prove no more.
      shared.proofState = 'closed';
    }
    if (begun?.isAbandoned) yield* this.searchAlone({ ...context, shared: undefined });
  }

  /** Returns the search as all threads are to continue it, or undefined if it is over. */
  private *searchAlone(context: ProvingContext): Task<ParallelBidirectionalAStar | undefined> {
    const { shared, tuning, ownWork } = context;
    const alone = withOwnAccount(context);
    const { account } = alone;
    const search = new BidirectionalAStar(alone, this.heuristicFor);
    yield* search.addRoots();
    const budgetBytes = account.budget.mebibytes * 2 ** 20;
    for (let canShare = budgetBytes * TABLE_PART >= LEAST_TABLE_BYTES; yield* search.advance(); ) {
      this.bound = search.bound;
      if (!canShare || !shared || shared.threadCount === 1 || ownWork.completed < tuning.sharingDelay) continue;
      if (!context.bounds.incumbent && this.weightFactor() < tuning.leastSharingWeight) continue;
      // For a while, both copies of the states are held.
      canShare =
        account.used * 2 < budgetBytes - account.budget.bytesInUse && shared.growProof(budgetBytes * TABLE_PART);
      if (!canShare) continue;
      const parallel = new ParallelBidirectionalAStar(context, shared, this.heuristicFor);
      yield* parallel.adopt(search.spaces);
      account.close();
      shared.proofState = 'open';
      return parallel;
    }
    return undefined;
  }
}

function digitsOfArrangements({ codec, analysis }: SearchResources): number {
  let digits = 0;
  for (let box = 0; box < analysis.board.boxes.length; box++)
    digits += Math.log10((codec.liveCells.length - box) / (box + 1));
  return digits;
}
