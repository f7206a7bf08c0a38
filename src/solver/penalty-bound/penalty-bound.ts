// The penalty bound: a lower bound on the pushes that adds to the matching what groups of boxes must pay for being in
// each other's way. Under dual prices of the goals (dual-prices.ts), a solution's length is the matching bound plus the
// reduced costs of its pushes. In the relaxation, a box leaves the board when it reaches a goal; conflict-search.ts
// proves its least reduced cost, which no real solution can undercut.
// Rolling Stone's pattern searches (Junghanns, 1999) learned penalties too, but added them to a matching that may
// already pay for the same detour. Measuring them against fixed prices makes the sum admissible. Goal prices come from
// the tkwa/sokoban-optimization project. docs/internals/proving.md gives the whole argument.

import type { Relaxation } from '../../certificate/format.ts';
import type { Prover } from '../bounds.ts';
import { canMatch } from '../heuristics/heuristic.ts';
import type { ProvingContext, SolveRequest, StrategyRun } from '../strategy.ts';
import type { Task } from '../work.ts';
import { COST } from '../work-costs.ts';
import { proveByPullingFirst, proveByPushingFirst } from './cost-partitioning.ts';
import { centralPrices, type DualPrices } from './dual-prices.ts';
import { type GuidedSolutionSearch, guidedSearches } from './guided-search.ts';
import { writeRelaxations } from './lemma-writer.ts';
import { type BoundReport, RelaxedBound, type RelaxedProof } from './relaxed-bound.ts';

/** Choosing prices takes cubic time. */
const MOST_GOALS = 128;
/** One box's paths take a flood for each stance. On a larger board they would outlast a time slice by too much. */
const MOST_FLOODED_WORDS = 80_000;

// The weight fades with the work since the last gain. It fades more slowly the more work that gain took.
const GRACE_WORK = 100_000;
const FADING = 1.5;
/** The weight is halved when another strategy's bound is this many pushes ahead. */
const HALVING_LAG = 16;
const LEAST_FACTOR = 0.04;
/** `blocking` gains a little on most levels, which must not hold up the search for a first solution. */
const UNSOLVED_FACTOR = 0.1;

type BoundMethod = (context: ProvingContext, prices: DualPrices, report: BoundReport) => Task<unknown>;

export function suitsPenalties({ analysis }: SolveRequest): boolean {
  const { hasSpareGoals, board, stances, grid } = analysis;
  const isSmallEnough = board.goals.length <= MOST_GOALS && stances.count * grid.words <= MOST_FLOODED_WORDS;
  return !hasSpareGoals && isSmallEnough && canMatch(analysis);
}

/** `waste`: one relaxation of the whole board, then a search for a solution that meets its bound. */
export function wasteBound(context: ProvingContext): StrategyRun {
  return runFading(context, 'penalty bound', proveAndMeet);
}

/** `waste` without the search for a solution. */
export function wasteBoundAlone(context: ProvingContext): StrategyRun {
  return runFading(context, 'penalty bound', prove);
}

/** `zones`: two relaxations share the cost of each push, and the one that pulls boxes is proved first. */
export function zonesBound(context: ProvingContext): StrategyRun {
  return runFading(context, 'cost partitioning', proveByPullingFirst);
}

/** `blocking`: as `zones`, but the relaxation that pushes comes first, and sees boxes on goals that are in the way. */
export function blockingBound(context: ProvingContext): StrategyRun {
  const { task, weightFactor } = runFading(context, 'cost partitioning', proveByPushingFirst);
  return { task, weightFactor: (): number => weightFactor() * (context.bounds.incumbent ? 1 : UNSOLVED_FACTOR) };
}

/** The main loop. Proves the least cost of the relaxation, or as much of it as meets the incumbent. */
function* prove(context: ProvingContext, prices: DualPrices, report: BoundReport): Task<RelaxedBound> {
  const relaxation = new RelaxedBound(context, prices);
  do {
    // Takes the reduced cost proved so far as a budget, and either refutes it or clears the board within it.
    yield* relaxation.raise(Infinity);
    report(relaxation.bound, (): RelaxedProof[] => [relaxation.snapshot()]);
  } while (!relaxation.isFinal && relaxation.bound < context.bounds.upperBound);
  return relaxation;
}

/** After `prove`, looks for a real solution that costs no more. */
function* proveAndMeet(context: ProvingContext, prices: DualPrices, report: BoundReport): Task {
  const { bounds } = context;
  const relaxation = yield* prove(context, prices, report);
  if (bounds.isSettled) return;
  // The rest proves nothing.
  const searches = yield* guidedSearches(context, relaxation);
  while (!searches.every((search: GuidedSolutionSearch): boolean => search.isExhausted) && !bounds.isSettled) {
    for (const search of searches) yield* search.round();
  }
}

/** Runs a method in a portfolio, with a weight that fades while it gains nothing. */
function runFading(
  context: ProvingContext,
  prover: Prover,
  method: BoundMethod,
): Required<Omit<StrategyRun, 'isReady'>> {
  const { analysis, bounds, counter, ownWork, proofs } = context;
  let workAtGain = 0;
  let lag = 0;

  function* run(): Task {
    counter.work += COST.centralPrices(analysis.board.goals.length, analysis.stances.count);
    const prices = centralPrices(analysis);
    if (!prices) return;
    let bound = prices.base(analysis.forward.startStances(analysis.board.player));
    const task = method(context, prices, (proved: number, snapshots: () => RelaxedProof[]): void => {
      const isGain = proved > bound;
      if (isGain) bound = proved;
      bounds.raiseLowerBound(bound, prover);
      if (!isGain || !proofs) return;
      const parts = snapshots();
      proofs.offer(proved, (): Task<Relaxation[]> => writeRelaxations(parts));
    });
    for (let lastBound = 0; ; yield) {
      const { upperBound } = bounds;
      if (task.next().done) return;
      if (bound > lastBound || bounds.upperBound < upperBound) workAtGain = ownWork.total;
      lastBound = bound;
      lag = Math.max(0, bounds.lowerBound - bound);
    }
  }

  function weightFactor(): number {
    const grace = GRACE_WORK + 2 * workAtGain;
    const fading = grace / (grace + FADING * (ownWork.total - workAtGain));
    return Math.max(LEAST_FACTOR, fading / (1 + lag / HALVING_LAG));
  }
  return { task: run(), weightFactor };
}
