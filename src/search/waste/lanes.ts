import { canMatch } from '../../analysis/bound.ts';
import { centralPrices, type Prices } from '../../analysis/prices.ts';
import type { Puzzle } from '../../analysis/puzzle.ts';
import type { ExactContext } from '../context.ts';
import type { Lane } from '../lanes.ts';
import type { Task } from '../meter.ts';
import { Pace } from '../pace.ts';
import { Builder } from './builder.ts';
import { finishesOf, stancesOf } from './ends.ts';
import { LeastWaste } from './least-waste.ts';
import { Packings } from './packing.ts';
import { plannedStages, type Stage, singleStage } from './stages.ts';
import { Zones } from './zones.ts';

/** Choosing prices takes cubic time. */
const MOST_GOALS = 128;
/** One box's routes take a flood for each stance. On a larger board they would outlast a turn by too much. */
const MOST_FLOODED_WORDS = 80_000;
const PATIENCE = 100_000;
const LEAST_PART = 0.04;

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
  const least = new LeastWaste(prices, [puzzle.board.player], account, meter);
  while (!least.isFinal) {
    yield* least.raise(Infinity);
    report(context, least.bound);
    if (findings.isSettled) return;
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

export function* proveByZones(context: ExactContext): Task {
  const prices = startingPrices(context);
  if (!prices) return;
  const zones = new Zones(context, prices);
  for (const _turn of zones.run()) {
    report(context, zones.bound);
    yield;
  }
}

function startingPrices({ puzzle, meter }: ExactContext): Prices | undefined {
  const goals = puzzle.board.goals.length;
  meter.work += goals * (goals * goals + puzzle.stances.count) * 0.004;
  return centralPrices(puzzle.forward, stancesOf(puzzle.forward, puzzle.board.player));
}

function report({ findings }: ExactContext, bound: number): void {
  // This bound holds for every solution, so a shorter one means a fault, which must not pass for a proof.
  if (bound > findings.upperBound) throw new Error('a proved bound exceeds a solution');
  findings.prove(bound);
}
