// Multi-start local search: finds other first solutions, and shortens each by itself. A local search changes a few
// boxes at a time, and the shortest solution often differs from the first in most of them. It proves nothing.

import { BoardAnalysis } from '../../board/analysis.ts';
import { stepCell } from '../../board/grid.ts';
import { startingPosition } from '../../board/position.ts';
import type { BoundSink } from '../bounds.ts';
import type { Pushes } from '../player-paths.ts';
import { Portfolio } from '../portfolio/portfolio.ts';
import type { SearchResources } from '../resources.ts';
import { StateCodec } from '../state/state-codec.ts';
import type { OpeningSource, SatisficingContext, Starter, Strategy, StrategyRun } from '../strategy.ts';
import type { Task } from '../work.ts';
import { COST } from '../work-costs.ts';

/** Until the level has taken this much work, shortening the first solution gains more. */
const DELAY = 1_000_000;
/** A start is given up after this much work without a solution, or without a shorter one. */
const MOST_FINDING_WORK = 2_000_000;
const MOST_STALLED_WORK = 300_000;
/** A start from an opening gets less work: many openings are dead ends, and a good one leaves little to shorten. */
const MOST_COMPLETING_WORK = 200_000;
const MOST_STALLED_WORK_AFTER_OPENING = 100_000;
const MOST_FRUITLESS_STARTS = 40;
const SEEDS_PER_THREAD = 1000;
/** With openings, the weight has halved after this much work. */
const HALVING_WORK = 3_000_000;
/** While A* has the highest bound, the level suits A*, so the weight of `openings` is cut to this part. */
const BEHIND_A_STAR = 0.1;

/** Each start is a portfolio of `strategies`. With `openingsFor`, its first solution begins with an opening. */
export function multiStart(
  strategies: readonly Strategy[],
  openingsFor?: (context: SatisficingContext) => OpeningSource,
): Starter<SatisficingContext> {
  return (context: SatisficingContext): StrategyRun => {
    const { bounds, counter, shared, ownWork } = context;
    let lastRise = { bound: 0, atWork: 0 };
    // A leader with helpers keeps to proving for as long as the bound rises with each doubling of its work.
    const isReady = (): boolean => {
      if (bounds.lowerBound > lastRise.bound) lastRise = { bound: bounds.lowerBound, atWork: counter.work };
      if (shared?.threadIndex === 0 && shared.threadCount > 1 && counter.work < 2 * lastRise.atWork) return false;
      return bounds.incumbent !== undefined && counter.work >= DELAY;
    };
    if (!openingsFor) return { task: runStarts(context, strategies), isReady };
    const weightFactor = (): number =>
      ((bounds.prover === 'bidirectional A*' ? BEHIND_A_STAR : 1) * HALVING_WORK) / (HALVING_WORK + ownWork.total);
    return { task: runStarts(context, strategies, openingsFor(context)), isReady, weightFactor };
  };
}

/** Ends when many starts have gained nothing, one without an opening has found nothing, or no opening is left. */
function* runStarts(context: SatisficingContext, strategies: readonly Strategy[], nextOpening?: OpeningSource): Task {
  const { counter, bounds, ownWork, shared } = context;
  const stall = nextOpening ? MOST_STALLED_WORK_AFTER_OPENING : MOST_STALLED_WORK;
  for (let run = 1, fruitless = 0; fruitless < MOST_FRUITLESS_STARTS; run++) {
    const seed = (shared?.threadIndex ?? 0) * SEEDS_PER_THREAD + run;
    const before = bounds.upperBound;
    const own = bounds.emptyCopy();
    fruitless++;
    if (nextOpening) {
      const opening = yield* nextOpening();
      if (!opening) return;
      const solution = yield* complete(context, opening, strategies, seed);
      if (!solution) continue;
      own.offerSolution(solution);
    }
    const account = context.account.fork();
    const portfolio = portfolioOf({ ...context, account }, own, strategies, seed);
    for (let end = ownWork.total + (own.incumbent ? stall : MOST_FINDING_WORK); ownWork.total < end; yield) {
      const { upperBound } = own;
      const hasSearched = portfolio.runSlice(counter.sliceEnd);
      if (own.upperBound < upperBound) end = ownWork.total + stall;
      if (own.incumbent && own.upperBound < bounds.upperBound) bounds.offerSolution(own.incumbent);
      if (!hasSearched) break;
    }
    account.close();
    if (!own.incumbent) return;
    if (bounds.upperBound < before) fruitless = 0;
  }
}

/** A solution that begins with `opening`, if one is found soon. */
function* complete(
  context: SatisficingContext,
  opening: Pushes,
  strategies: readonly Strategy[],
  seed: number,
): Task<Pushes | undefined> {
  const { counter, ownWork } = context;
  const { board, grid } = context.analysis;
  const position = startingPosition(board);
  for (const push of opening) position.moveBox(stepCell(push), grid.destination(push));
  const player = opening.length === 0 ? board.player : stepCell(opening[opening.length - 1]);
  const analysis = new BoardAnalysis({ ...board, boxes: position.boxCells(), player });
  counter.work += COST.walledLevel(analysis.stances.count, board.goals.length);
  const [account, rest] = [context.account.fork(), context.bounds.emptyCopy(opening)];
  const portfolio = portfolioOf(
    { ...context, analysis, codec: new StateCodec(analysis), account },
    rest,
    strategies,
    seed,
  );
  const end = ownWork.total + MOST_COMPLETING_WORK;
  do yield;
  while (ownWork.total < end && portfolio.runSlice(counter.sliceEnd) && !rest.incumbent);
  account.close();
  return rest.incumbent && opening.concat(rest.incumbent);
}

/** It shares no tables with earlier starts, which would lead it the same way. */
function portfolioOf(
  { analysis, codec, counter, account, tuning }: SearchResources,
  bounds: BoundSink,
  strategies: readonly Strategy[],
  seed: number,
): Portfolio {
  const request = { analysis, minimize: bounds.minimize, algorithm: 'auto', tidiesFully: false } as const;
  const portfolio = new Portfolio({ analysis, codec, counter, account, tuning, bounds, shared: undefined });
  for (const each of strategies) {
    if (each.appliesTo(request)) portfolio.start(each, each.phase === 'untilFirstSolution' ? seed : 0);
  }
  return portfolio;
}
