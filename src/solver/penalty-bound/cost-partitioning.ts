// Saturated cost partitioning over two relaxations: what it takes to empty the goals by pulling, plus what it takes to
// untangle the start by pushing. Either may come first. The second charges only for steps whose cost the first has not
// used, so no push is paid for twice and the sum is admissible. A step's cost is used whole or not at all.

import { withOwnAccount } from '../resources.ts';
import type { ProvingContext } from '../strategy.ts';
import type { Task } from '../work.ts';
import type { ExitRule } from './conflict-search.ts';
import { remainingCosts } from './cost-function.ts';
import { DualPrices } from './dual-prices.ts';
import { PriceHillClimbing } from './price-hill-climbing.ts';
import { usedStepsOf } from './proof-trace.ts';
import { type BoundReport, RelaxedBound, type RelaxedProof } from './relaxed-bound.ts';

/** Where one rise with early exits takes more expansions, `blocking` gives up: late exits would take far more. */
const MOST_EARLY_EXPANSIONS = 2000;
/** After finding the used steps, the relaxations get this many times that work before they are found again. */
const TRACE_SPACING = 8;

/** A relaxation that is being raised. `best` may be replaced between the slices of `task`. */
type RisingBound = Pick<PriceHillClimbing, 'best' | 'task'>;

/** Pulls first, with early exits. `prices` are those of the matching. */
export function proveByPullingFirst(context: ProvingContext, prices: DualPrices, report: BoundReport): Task {
  const pulling = new PriceHillClimbing(context, prices.mirrored(), 'early');
  // Where pulling gains nothing, pushing would only repeat what `waste` does.
  const matched = prices.base(prices.problem.startStances(context.analysis.board.player));
  return partition(context, pulling, matched, 'early', report);
}

/** Pushes first, with late exits. */
export function* proveByPushingFirst(context: ProvingContext, prices: DualPrices, report: BoundReport): Task {
  const best = new RelaxedBound(context, prices);
  yield* best.raiseFully(MOST_EARLY_EXPANSIONS);
  if (!best.isFinal) return;
  const task = best.raiseWith('late', Infinity);
  yield* partition(context, { best, task }, -Infinity, 'late', report);
}

/**
 * Gives the two relaxations a time slice each, until neither can prove more. The second begins once the first has
 * proved more than `least`, and again whenever that rises.
 */
function* partition(
  context: ProvingContext,
  first: RisingBound,
  least: number,
  exitRule: ExitRule,
  report: BoundReport,
): Task {
  const { ownWork } = context;
  let nextTrace = 0;
  let parts: { readonly proof: RelaxedProof; readonly second: PriceHillClimbing } | undefined;
  for (let isOpen = true, isUnsolvable = false; isOpen; ) {
    isOpen = !first.task.next().done;
    const { best } = first;
    report(best.bound, (): RelaxedProof[] => [best.snapshot()]);
    yield;
    if (isUnsolvable || best.bound === Infinity) return;
    if (best.bound > (parts?.proof.bound ?? least) && (!isOpen || ownWork.total >= nextTrace)) {
      const before = ownWork.total;
      parts?.second.resources.account.close();
      const proof = best.snapshot();
      const costs = remainingCosts(proof.prices, yield* usedStepsOf(proof, context));
      nextTrace = ownWork.total + TRACE_SPACING * (ownWork.total - before);
      const prices = new DualPrices(costs, new Array<number>(costs.problem.targets.length).fill(0));
      parts = { proof, second: new PriceHillClimbing(withOwnAccount(context), prices, exitRule) };
    }
    if (parts === undefined) continue;
    const { proof, second } = parts;
    if (!second.task.next().done) isOpen = true;
    isUnsolvable = second.best.bound === Infinity;
    report(proof.bound + second.best.bound, (): RelaxedProof[] => [proof, second.best.snapshot()]);
    yield;
  }
}
