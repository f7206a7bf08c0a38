// The ways in which we run FESS. Each is a pair: a planning search starts from one end of the level, and a guided
// search from the other end heads for the best that the planner has found, as in Yaron Shoham's Festival.
// Festival runs the two one after the other; here they alternate, in rounds that double.

import { withOwnAccount } from '../resources.ts';
import type { SatisficingContext, SolveRequest, Starter, StrategyRun } from '../strategy.ts';
import type { Task } from '../work.ts';
import { DispersalFeatures, type Spread } from './features/dispersal.ts';
import { PackingFeatures } from './features/packing.ts';
import { PackingOrderFeatures, type PackingOrderOptions } from './features/packing-order.ts';
import { TargetPositionFeatures, type TargetPositionOptions } from './features/target-position.ts';
import { Fess, type FessOptions } from './fess.ts';
import { planOf } from './packing-plan.ts';
import { boxesAfter } from './path-ends.ts';
import { fessTablesOf } from './tables.ts';

/** On a larger board, listing one position's macro moves would outlast a time slice by too much. */
const MOST_STANCES = 8000;
/** With more boxes, or a larger table of distances, setting up would also outlast a time slice by too much. */
const MOST_BOXES = 500;
const MOST_DISTANCE_ENTRIES = 2_000_000;
const FIRST_ROUND_WORK = 10_000;
const FIRST_RESTART_WORK = 80_000;
const RESTART_GROWTH = 1.5;
/** Each restart has a seed of its own, above those of the variants that run throughout. */
const FIRST_RESTART_SEED = 2;
const SEEDS_PER_COPY = 1000;
// A variant wins early or seldom, so it then leaves most of its weight to the searches that start afresh.
const EARLY_WORK = 120_000;
const FADED_FACTOR = 0.3;
const LATE_RESTARTS_FACTOR = 1.25;
/** With more boxes to place, restarts win late less often, and their weight falls in proportion. */
const MOST_LOOSE_BOXES_FOR_FULL_WEIGHT = 15;

type FessVariant = PlanVariant | HalfwayVariant;

/** Finds a packing order by emptying the goals, and follows it from the start. */
interface PlanVariant extends Pick<FessOptions, 'novelty'>, Omit<PackingOrderOptions, 'seed'> {
  readonly kind: 'plan';
  /** The plan includes the parking squares, on which boxes wait. */
  readonly parks: boolean;
  /** Boxes that can leave equally well leave in random order. */
  readonly shuffles: boolean;
}

/** Heads for the best position that the planner finds. */
interface HalfwayVariant extends Pick<FessOptions, 'novelty'>, Pick<TargetPositionOptions, 'first'> {
  readonly kind: 'halfway';
  /** The guided search pulls, and the planner pushes. */
  readonly pulls: boolean;
  /** The planner disperses the boxes. Without this it heads for the guided search's start. */
  readonly spread?: Spread;
}

export const PLAN: PlanVariant = {
  kind: 'plan',
  novelty: 'squares',
  anyExit: false,
  leastTravel: 6,
  parks: true,
  shuffles: false,
};
export const FREE_PLAN: PlanVariant = { ...PLAN, novelty: 'pairs', anyExit: true, leastTravel: 3, shuffles: true };
export const HALFWAY_BACK: HalfwayVariant = {
  kind: 'halfway',
  novelty: 'pairs',
  pulls: true,
  first: 'regions',
  spread: 'matched',
};

const RESTARTED: readonly FessVariant[] = [
  { ...PLAN, novelty: 'pairs' },
  { ...HALFWAY_BACK, pulls: false },
  { ...PLAN, parks: false },
  { ...HALFWAY_BACK, spread: 'mean', novelty: 'squares' },
  { ...FREE_PLAN, novelty: 'squares', leastTravel: 1 },
  { ...HALFWAY_BACK, pulls: false, first: 'misplaced', spread: undefined },
];

/** Every variant searches from both ends, so it needs one final position. `goal-choice` handles spare goals. */
export function suitsFess({ analysis }: SolveRequest): boolean {
  const { hasSpareGoals, board, stances } = analysis;
  const boxes = board.boxes.length;
  const isSmallEnough = boxes <= MOST_BOXES && stances.count <= MOST_STANCES;
  return !hasSpareGoals && isSmallEnough && boxes * stances.count <= MOST_DISTANCE_ENTRIES;
}

export function fess(variant: FessVariant): Starter<SatisficingContext> {
  return (context: SatisficingContext): StrategyRun =>
    weighted(context, runVariant(context, variant, context.seed), FADED_FACTOR);
}

/** One short run after another, since a run that starts badly seldom recovers. They lengthen until memory ends them. */
export function fessRestarts(context: SatisficingContext): StrategyRun {
  function* restart({ ownWork, seed }: SatisficingContext): Task {
    for (let run = 0; ; run++) {
      const own = withOwnAccount(context);
      const task = runVariant(own, RESTARTED[run % RESTARTED.length], seed * SEEDS_PER_COPY + FIRST_RESTART_SEED + run);
      const end = ownWork.total + FIRST_RESTART_WORK * RESTART_GROWTH ** Math.floor(run / RESTARTED.length);
      for (; ownWork.total < end; yield) if (task.next().done) return;
      own.account.close();
    }
  }
  const part = Math.min(1, MOST_LOOSE_BOXES_FOR_FULL_WEIGHT / context.analysis.countLooseBoxes());
  return weighted(context, restart(context), LATE_RESTARTS_FACTOR * part);
}

function weighted({ ownWork }: SatisficingContext, task: Task, lateFactor: number): StrategyRun {
  return { task, weightFactor: (): number => (ownWork.completed < EARLY_WORK ? 1 : lateFactor) };
}

/** The guided search starts afresh only when the planner has a better path for it. */
function* runVariant(context: SatisficingContext, variant: FessVariant, seed: number): Task {
  const tables = context.tables.get(fessTablesOf);
  yield* tables.rooms.building;
  if (variant.kind === 'plan') yield* tables.hotspots.building;
  const planner = plannerFor(context, variant, seed);
  let guided: Fess | undefined;
  let own = withOwnAccount(context);
  for (let work = FIRST_ROUND_WORK, followed = Infinity; ; work *= 2) {
    yield* planner.run(work);
    if (planner.bestFeatures < followed) {
      followed = planner.bestFeatures;
      own.account.close();
      own = withOwnAccount(context);
      const problem = planner.problem.opposite;
      const path = tables.paths.pathTo(planner.bestEntry);
      const features =
        variant.kind === 'plan'
          ? new PackingFeatures(problem, tables, yield* planOf(own, path, variant.parks))
          : new TargetPositionFeatures(problem, tables, boxesAfter(planner.problem, path), variant);
      if (variant.kind === 'halfway' && context.counter.isSliceOver) yield;
      guided = new Fess(own, problem, features, { novelty: variant.novelty, seed });
    }
    if (!guided || guided.isOver) return;
    yield* guided.run(work * 2);
  }
}

function plannerFor(context: SatisficingContext, variant: FessVariant, seed: number): Fess {
  const { analysis } = context;
  const tables = context.tables.get(fessTablesOf);
  if (variant.kind === 'plan') {
    const features = new PackingOrderFeatures(analysis, tables, {
      ...variant,
      seed: variant.shuffles ? seed + 1 : seed,
    });
    return new Fess(context, analysis.backward, features, { novelty: 'none', seed });
  }
  const problem = variant.pulls ? analysis.forward : analysis.backward;
  const features = variant.spread
    ? new DispersalFeatures(problem, tables, variant.spread)
    : new TargetPositionFeatures(problem, tables, problem.targets, variant);
  return new Fess(context, problem, features, { novelty: variant.novelty, seed });
}
