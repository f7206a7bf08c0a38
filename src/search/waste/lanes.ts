import { canMatch } from '../../analysis/bound.ts';
import { approachTariff, arrivalTariff, centralPrices, type Prices } from '../../analysis/prices.ts';
import type { Puzzle } from '../../analysis/puzzle.ts';
import { FAR } from '../../analysis/stances.ts';
import type { ExactContext } from '../context.ts';
import type { Lane } from '../lanes.ts';
import type { Task } from '../meter.ts';
import { Pace } from '../pace.ts';
import { Builder } from './builder.ts';
import { finishesOf, stancesOf } from './ends.ts';
import { LeastWaste, type Opening } from './least-waste.ts';
import { Packings } from './packing.ts';
import { plannedStages, type Stage, singleStage } from './stages.ts';

/** Choosing prices takes cubic time. */
const MOST_GOALS = 128;
/** One box's routes take a flood for each stance. On a larger board they would outlast a turn by too much. */
const MOST_FLOODED_WORDS = 80_000;
const RADII = [0, 1, 2, 3, 5, 8];
const PATIENCE = 100_000;
const LEAST_PART = 0.04;
const FIRST_EXPANSIONS = 2000;

/** Where no minimum is wanted, what is left to gain is a solution, or a proof that there is none. */
export function wasteLanes(puzzle: Puzzle, wantsMinimum = true): Lane[] {
  if (puzzle.hasSpareGoals || puzzle.board.goals.length > MOST_GOALS || !canMatch(puzzle)) return [];
  if (puzzle.stances.count * puzzle.grid.words > MOST_FLOODED_WORDS) return [];
  if (!wantsMinimum) return [new WasteLane('waste', 0.4, proveAndBuild)];
  return [new WasteLane('waste', 2, proveAndBuild), new WasteLane('zones', 1, proveByZones)];
}

/** Its share fades with the work that it has done since it last did better than any other lane. */
class WasteLane implements Lane {
  private readonly pace = new Pace();
  private workAtGain = 0;

  constructor(
    readonly name: string,
    private readonly fullShare: number,
    private readonly search: (context: ExactContext) => Task,
  ) {}

  get share(): number {
    const patience = PATIENCE + 2 * this.workAtGain;
    return this.fullShare * Math.max(LEAST_PART, patience / (patience + 3 * (this.pace.work - this.workAtGain)));
  }

  *start(context: ExactContext): Task {
    const { findings, meter } = context;
    const task = this.pace.measure(meter, this.search(context));
    for (;;) {
      const { lowerBound, upperBound } = findings;
      if (task.next().done) return;
      if (findings.lowerBound > lowerBound || findings.upperBound < upperBound) this.workAtGain = this.pace.work;
      yield;
    }
  }
}

/** Proves the least waste of the relaxed game, and then looks for a real solution that wastes no more. */
export function* proveAndBuild(context: ExactContext): Task {
  const { puzzle, account, meter, findings } = context;
  const prices = startingPrices(context);
  if (!prices) return;
  const least = new LeastWaste(prices, [{ player: puzzle.board.player, waste: 0 }], account, meter);
  while (!least.isFinal) {
    yield* least.raise(Infinity);
    yield* report(context, prices, least.waste);
  }
  const finishes = finishesOf(puzzle);
  const pulling = prices.mirrored(stancesOf(puzzle.forward, puzzle.board.player));
  const planned = yield* plannedStages(context, pulling, finishes);
  const builders = [...(planned.length > 1 ? [planned] : []), singleStage(context, finishes)].map(
    (stages: Stage[]): Builder =>
      new Builder(context, prices, least.refuter, new Packings(prices, pulling, stages, meter, account)),
  );
  while (!builders.every((builder: Builder): boolean => builder.isExhausted) && !findings.isSettled) {
    for (const builder of builders) yield* builder.round();
  }
}

/** Adds what boxes waste near the goals to what they waste on the way there, for several sizes of "near". */
export function* proveByZones(context: ExactContext): Task {
  const { puzzle, account, meter } = context;
  const prices = startingPrices(context);
  if (!prices) return;
  const start = [{ player: puzzle.board.player, waste: 0 }];
  const finishes = finishesOf(puzzle).map((player: number): Opening => {
    const stances = stancesOf(puzzle.backward, player);
    return {
      player,
      waste: stances.reduce((sum: number, stance: number): number => sum + prices.exitWaste[stance], 0),
    };
  });
  const zones = RADII.map((radius: number) => ({
    arrival: new LeastWaste(arrivalTariff(prices, radius), finishes, account, meter),
    approach: new LeastWaste(approachTariff(prices, radius), start, account, meter),
  }));
  for (let expansions = FIRST_EXPANSIONS, isOpen = true; isOpen; expansions *= 2) {
    let most = 0;
    isOpen = false;
    for (const { arrival, approach } of zones) {
      while (!arrival.isFinal && (yield* arrival.raise(expansions)));
      isOpen ||= !arrival.isFinal;
      // A larger zone leaves less to the approach, so it must gain on arrival.
      if (arrival.waste <= most) continue;
      most = arrival.waste;
      do yield* report(context, prices, arrival.waste + approach.waste);
      while (!approach.isFinal && (yield* approach.raise(expansions)));
      isOpen ||= !approach.isFinal;
    }
  }
}

function startingPrices({ puzzle, meter }: ExactContext): Prices | undefined {
  const goals = puzzle.board.goals.length;
  meter.work += goals * (goals * goals + puzzle.stances.count) * 0.004;
  return centralPrices(puzzle.forward, stancesOf(puzzle.forward, puzzle.board.player));
}

function* report({ puzzle, findings }: ExactContext, prices: Prices, waste: number): Task {
  const bound = waste >= FAR ? Infinity : prices.base(stancesOf(puzzle.forward, puzzle.board.player)) + waste;
  // This bound holds for every solution, so a shorter one means a fault, which must not pass for a proof.
  if (bound > findings.upperBound) throw new Error('a proved bound exceeds a solution');
  findings.prove(bound);
  if (findings.isSettled) yield;
}
