import type { Pushes } from '../player-paths.ts';
import { Random } from '../random.ts';
import type { SatisficingContext, Starter, StrategyRun } from '../strategy.ts';
import type { Task } from '../work.ts';
import { COST } from '../work-costs.ts';
import { LocalSearch, type Objective } from './local-search.ts';
import { PushReordering } from './push-reordering.ts';

/** Work without a gain, after which a local search gives way to one with another objective. */
const STALL_WORK = 30_000;
const STALL_GROWTH = 1.3;
// A local search ends after `stall` work without a gain, or `most` work in all. Both count in units of `STALL_WORK`.
const FOR_PUSHES = { pushes: { stall: 3, most: 30 }, walking: { stall: Infinity, most: 0.5 } };
const FOR_MOVES = {
  moves: { stall: 1, most: 1 },
  pushes: { stall: 1, most: 6 },
  movesAfterPushes: { stall: 2, most: Infinity },
};
/** The fruitless work after which the optimizer rests grows by this much for each box and each pair of pushes. */
const REST_FACTOR = 15;
/** Each offer is replayed, so offers are spaced by this many times their cost. */
const OFFER_SPACING = 10;

const FULL_WEIGHT = 3;
const LEAST_WEIGHT = 0.2;
/** The weight is halved after this much work without a gain. */
const HALF_LIFE = 300_000;
/** Easy levels are proved sooner than shortened, so the weight grows with the level's work, up to this. */
const RAMP_UP_WORK = 300_000;

/** Brief tidying takes this part of the work of the proof, up to a limit. With too little, it only reorders pushes. */
const TIDYING_PART = 0.1;
const MOST_TIDYING = 200_000;
const LEAST_LOCAL_SEARCH = 1000;
/** Full tidying goes on this many times as long without a gain. */
const FULL_TIDYING_FACTOR = 20;

/** Shortens the incumbent. It rests when it gains no more, until another strategy finds a better one. */
export function shortening(context: SatisficingContext): StrategyRun {
  const optimizer = new Optimizer(context);
  return {
    task: context.bounds.minimize === 'moves' ? optimizer.shortenMoves() : optimizer.shortenPushes(),
    isReady: (): boolean => context.bounds.incumbent !== undefined && !optimizer.isResting,
    weightFactor(): number {
      const rampUp = Math.min(1, context.counter.work / RAMP_UP_WORK);
      return Math.max(LEAST_WEIGHT, (FULL_WEIGHT * rampUp * HALF_LIFE) / (HALF_LIFE + optimizer.workSinceGain));
    },
  };
}

/** Shortens the walks of a solution whose pushes are settled. */
export function tidying(extent: 'briefly' | 'fully'): Starter<SatisficingContext> {
  return (context: SatisficingContext): StrategyRun => {
    const allowance = extent === 'fully' ? Infinity : Math.min(MOST_TIDYING, context.counter.work * TIDYING_PART);
    return { task: new Optimizer(context).tidy(allowance) };
  };
}

/** Alternates local searches with different objectives, and offers what they gain. */
class Optimizer {
  private readonly random: Random;
  /** The cost of the incumbent when this last looked. */
  private knownCost: number;
  private workAtGain = 0;
  private workAtOffer = -Infinity;

  constructor(private readonly context: SatisficingContext) {
    this.random = new Random(context.seed);
    this.knownCost = context.bounds.upperBound;
  }

  get workSinceGain(): number {
    return this.isOutdated ? 0 : this.context.ownWork.total - this.workAtGain;
  }

  /** It has gone without a gain for as long as the incumbent's size allows, and no subproblem is under way. */
  get isResting(): boolean {
    const { analysis, account } = this.context;
    const allowed = STALL_WORK + REST_FACTOR * this.best.length ** 2 * analysis.board.boxes.length;
    return account.used === 0 && this.workSinceGain > allowed;
  }

  *shortenPushes(): Task {
    for (let pushes = this.best; ; ) {
      if (this.isOutdated) pushes = this.catchUp();
      pushes = yield* this.descend('pushes', pushes, FOR_PUSHES.pushes, STALL_WORK);
      pushes = yield* this.descend('walking', pushes, FOR_PUSHES.walking, STALL_WORK);
    }
  }

  /** The fewest moves mostly come with few pushes, and those are far cheaper to search for. */
  *shortenMoves(): Task {
    for (let stall = STALL_WORK; ; stall *= STALL_GROWTH) {
      yield* this.descend('moves', this.catchUp(), FOR_MOVES.moves, stall);
      const fewerPushes = yield* this.descend('pushes', this.best, FOR_MOVES.pushes, stall);
      yield* this.descend('moves', fewerPushes, FOR_MOVES.movesAfterPushes, stall);
    }
  }

  *tidy(allowance: number): Task {
    // With a limited allowance, the user is waiting for an answer that is already proved.
    const stall = (allowance === Infinity ? FULL_TIDYING_FACTOR : 1) * this.best.length ** 2;
    if (allowance < LEAST_LOCAL_SEARCH) yield* this.reorder(this.best);
    else yield* this.descend('walking', this.best, { stall, most: allowance }, 1);
  }

  private get best(): Pushes {
    return this.context.bounds.incumbent as Pushes;
  }

  /** Another strategy has found a cheaper solution. */
  private get isOutdated(): boolean {
    return this.context.bounds.upperBound < this.knownCost;
  }

  private catchUp(): Pushes {
    if (this.isOutdated) this.workAtGain = this.context.ownWork.total;
    this.knownCost = this.context.bounds.upperBound;
    return this.best;
  }

  /** Runs a local search until it meets one of the `limits`, which count in `unit`s, or its solution is outdated. */
  private *descend(
    objective: Objective,
    start: Pushes,
    limits: Record<'stall' | 'most', number>,
    unit: number,
  ): Task<Pushes> {
    const { context } = this;
    const { ownWork } = context;
    if (this.isOutdated) return start;
    const stall = limits.stall * unit;
    const end = ownWork.total + limits.most * unit;
    const first = objective === 'pushes' ? start : yield* this.reorder(start);
    const localSearch = new LocalSearch(context, objective, this.random, first);
    let hasGained = false;
    for (let givesUpAt = ownWork.total + stall; ownWork.total < Math.min(end, givesUpAt) && !this.isOutdated; ) {
      if (yield* localSearch.round(hasGained ? 0 : this.workSinceGain)) {
        hasGained = true;
        givesUpAt = ownWork.total + stall;
      }
      if (hasGained && ownWork.total >= this.workAtOffer + OFFER_SPACING * COST.replayPush * first.length) {
        this.offer(localSearch.pushes);
        hasGained = false;
      }
      if (context.counter.isSliceOver || this.isResting) yield;
    }
    if (hasGained) this.offer(localSearch.pushes);
    return localSearch.pushes;
  }

  private *reorder(pushes: Pushes): Task<Pushes> {
    const reordered = yield* new PushReordering(this.context, pushes).run();
    if (reordered) this.offer(reordered);
    return reordered ?? pushes;
  }

  private offer(pushes: Pushes): void {
    const { bounds, counter } = this.context;
    bounds.offerSolution(pushes);
    if (bounds.incumbent === pushes) this.catchUp();
    counter.work += COST.replayPush * pushes.length;
    this.workAtOffer = this.context.ownWork.total;
  }
}
