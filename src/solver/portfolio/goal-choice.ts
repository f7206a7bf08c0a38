// Goal choice, for levels with spare goals. It is satisficing: it proves nothing.
// A search from both ends needs one final position. So this chooses a goal for each box by a minimum-cost matching, and
// runs such searches on the level that has only those goals. A choice that does not work out gives way to another.

import { BoardAnalysis } from '../../board/analysis.ts';
import { startingPosition } from '../../board/position.ts';
import { INFINITE } from '../../board/stances.ts';
import { canMatch } from '../heuristics/heuristic.ts';
import { IncrementalHungarian } from '../heuristics/hungarian.ts';
import { Random } from '../random.ts';
import { StateCodec } from '../state/state-codec.ts';
import type { SatisficingContext, SolveRequest, Starter, Strategy, StrategyRun } from '../strategy.ts';
import type { Task } from '../work.ts';
import { COST } from '../work-costs.ts';
import { Portfolio } from './portfolio.ts';

const FIRST_CHOICE_WORK = 200_000;
const CHOICE_GROWTH = 1.5;
/** Each choice after the first adds a random number of pushes to each goal, up to this many more than the last did. */
const NOISE_PER_CHOICE = 8;

export function suitsGoalChoice({ analysis }: SolveRequest): boolean {
  return analysis.hasSpareGoals && canMatch(analysis);
}

/** Each choice is searched by a portfolio of `strategies`. */
export function goalChoice(strategies: readonly Strategy[]): Starter<SatisficingContext> {
  return (context: SatisficingContext): StrategyRun => ({ task: runChoices(context, strategies) });
}

function* runChoices(context: SatisficingContext, strategies: readonly Strategy[]): Task {
  const { counter, tuning, bounds, ownWork, seed } = context;
  const random = new Random(seed + 1);
  for (let choice = 0; ; choice++) {
    const goals = chooseGoals(context, random, (choice + seed) * NOISE_PER_CHOICE);
    const analysis = new BoardAnalysis({ ...context.analysis.board, goals });
    counter.work += COST.walledLevel(analysis.stances.count, goals.length);
    const request = { analysis, minimize: 'none', algorithm: 'auto', tidiesFully: false } as const;
    const suitable = strategies.filter((each: Strategy): boolean => each.appliesTo(request));
    if (suitable.length === 0) return;
    // A deadlock among the chosen goals need not be one in the real level, so this search shares no tables.
    const account = context.account.fork();
    const own = bounds.emptyCopy();
    const codec = new StateCodec(analysis);
    const portfolio = new Portfolio({ analysis, codec, counter, account, tuning, bounds: own, shared: undefined });
    for (const each of suitable) portfolio.start(each, seed);
    const end = ownWork.total + FIRST_CHOICE_WORK * CHOICE_GROWTH ** choice;
    do yield;
    while (ownWork.total < end && portfolio.runSlice(counter.sliceEnd) && !own.incumbent);
    account.close();
    if (own.incumbent) return bounds.offerSolution(own.incumbent);
  }
}

function chooseGoals({ analysis, counter }: SatisficingContext, random: Random, noise: number): number[] {
  const { board, forward, stances } = analysis;
  const { goals, boxes } = board;
  const extra = goals.map((): number => random.below(noise));
  const entries = stances.count * goals.length;
  const table = forward.distances.map((distance: number, entry: number): number =>
    entry < entries && distance < INFINITE ? distance + extra[entry % goals.length] : distance,
  );
  const matching = new IncrementalHungarian(table, goals.length);
  matching.setBoxes(startingPosition(board), stances);
  matching.repair();
  counter.work += entries * COST.distanceEntry + matching.operations.take();
  return boxes.map((_: number, slot: number): number => goals[matching.targetOf[slot]]);
}
