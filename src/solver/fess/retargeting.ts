// Retargeting, after Politowski and Pohl's d-node retargeting (AAAI 1984). It is satisficing: it proves nothing.
// It keeps one path of pushes from the start and one of pulls from the goals. In turn, a short FESS extends each toward
// the end of the other. So every part of the board is solved from the end at which it is easier, and stays solved.
// When the gap between the ends stops closing, both paths take back their moves near it and try again: ruin and
// recreate, by Schrimpf and others (2000). That mends an early mistake in one room without redoing the others.

import type { SearchProblem } from '../../board/analysis.ts';
import { differingCells, endOf, type PathEnd } from '../paths/path-ends.ts';
import { PathRuin } from '../paths/path-ruin.ts';
import { vicinityOf } from '../paths/vicinity.ts';
import { Random } from '../random.ts';
import { withOwnAccount } from '../resources.ts';
import type { SatisficingContext, SolveRequest, StrategyRun } from '../strategy.ts';
import type { Task } from '../work.ts';
import { COST } from '../work-costs.ts';
import { TargetPositionFeatures } from './features/target-position.ts';
import { Fess } from './fess.ts';
import { NearbyBoxes } from './nearby-boxes.ts';
import { type FessTables, fessTablesOf } from './tables.ts';
import { suitsFess } from './variants.ts';
import { WalkDistances } from './walk-distances.ts';

/** With fewer boxes, or fewer off their goals, there is too little of a gap to measure progress by. */
const LEAST_BOXES = 8;
const LEAST_LOOSE_BOXES = 3;
/** The weight grows with the boxes that are off their goals, up to this many. */
const LOOSE_BOXES_FOR_FULL_WEIGHT = 24;

// A search's patience is the work that it may do without finding a better position.
const LEAST_PATIENCE = 1000;
const PATIENCE_PER_BOX_AND_STANCE = 0.33;
const PATIENCE_PER_FAILED_RUIN = 0.15;
const CHECKS_PER_PATIENCE = 8;
/** Each restart has this much more patience, and tries this many more ruins. */
const RESTART_GROWTH = 1.25;
const FIRST_FAILED_RUINS = 12;
const MOST_FAILED_TURNS = 2;

/** A search starts from these many moves before its path's end, so that it can take back the last few. */
const ROOT_DEPTHS = [0, 1, 4];

// Each search draws its options at random, since no one choice suits every part of a level.
const MISPLACED_FIRST_CHANCE = 0.3;
const UNREACHABLE_CHANCE = 0.6;
const UNREACHABLE_COST = 2;
const AREA_CHANCE = 0.6;
const LEAST_AREA_RADIUS = 2;
const AREA_RADII = 5;
const SEEDS = 1 << 20;

// A ruin's radius, and the boxes by which it may widen the gap, grow with each one that fails.
const FIRST_RUIN_RADII = 4;
const FIRST_RUIN_BOXES = 6;
const RUIN_BOXES_PER_FAILURE = 2;
const RUIN_TRIES = 4;
/** A gap of at most this many cells may be ruined whole. */
const SMALL_GAP_CELLS = 4;
/** How often a result is kept although its gap is one box wider. */
const SETBACK_CHANCE = 0.3;

const PULLS = 0;
const PUSHES = 1;
type End = typeof PULLS | typeof PUSHES;
/** The ends of the two paths. A path that has not begun has none. */
type PathPair = readonly [PathEnd | undefined, PathEnd | undefined];

export function suitsRetargeting(request: SolveRequest): boolean {
  const { analysis } = request;
  return (
    analysis.board.boxes.length >= LEAST_BOXES && analysis.countLooseBoxes() >= LEAST_LOOSE_BOXES && suitsFess(request)
  );
}

export function retargeting(context: SatisficingContext): StrategyRun {
  function* run(): Task {
    yield* new Retargeting(context).run();
  }
  const weightFactor = Math.min(1, context.analysis.countLooseBoxes() / LOOSE_BOXES_FOR_FULL_WEIGHT);
  return { task: run(), weightFactor: (): number => weightFactor };
}

class Retargeting {
  private readonly tables: FessTables;
  private readonly random: Random;
  private readonly walks: WalkDistances;
  private readonly problems: readonly SearchProblem[];
  private readonly ruins: readonly PathRuin[];

  constructor(private readonly context: SatisficingContext) {
    this.tables = context.tables.get(fessTablesOf);
    this.random = new Random(1 + context.seed);
    this.walks = new WalkDistances(context);
    this.problems = [context.analysis.backward, context.analysis.forward];
    this.ruins = this.problems.map(
      (problem: SearchProblem): PathRuin => new PathRuin(context, problem, this.tables.paths, this.random),
    );
  }

  /** Starts again from two empty paths whenever ruins have stopped helping. */
  *run(): Task {
    const { board, stances } = this.context.analysis;
    const firstPatience = LEAST_PATIENCE + PATIENCE_PER_BOX_AND_STANCE * board.boxes.length * stances.count;
    for (let restart = 0; ; restart++) {
      const scale = RESTART_GROWTH ** restart;
      const patience = firstPatience * scale;
      let kept = yield* this.closeGap([undefined, undefined], restart % 2 === 0 ? PULLS : PUSHES, patience, true);
      for (let failures = 0, narrowest = this.widthOf(kept); failures < FIRST_FAILED_RUINS * scale; ) {
        const ruined = yield* this.ruin(kept, failures);
        const first = this.happens(0.5) ? PULLS : PUSHES;
        const morePatience = patience * (1 + failures * PATIENCE_PER_FAILED_RUIN);
        const pair = yield* this.closeGap(ruined, first, morePatience, this.happens(0.5));
        const width = this.widthOf(pair);
        if (width <= this.widthOf(kept) + (this.happens(SETBACK_CHANCE) ? 1 : 0)) kept = pair;
        failures = width < narrowest ? 0 : failures + 1;
        narrowest = Math.min(narrowest, width);
      }
    }
  }

  /** Extends the paths in turn while the gap narrows. If it `opensUp`, each begins by making fewer regions. */
  private *closeGap(start: PathPair, first: End, patience: number, opensUp: boolean): Task<PathPair> {
    let pair = start;
    for (let turn = 0, failures = 0, narrowest = Infinity; failures < MOST_FAILED_TURNS; turn++) {
      const end = ((first + turn) % 2) as End;
      const regionsFirst = (opensUp && turn < 2) || !this.happens(MISPLACED_FIRST_CHANCE);
      pair = withEnd(pair, end, yield* this.extend(pair, end, patience, regionsFirst));
      const width = this.widthOf(pair);
      failures = width < narrowest ? 0 : failures + 1;
      narrowest = Math.min(narrowest, width);
    }
    return pair;
  }

  /** Searches from one path's end toward the other's, and returns the best position found. */
  private *extend(pair: PathPair, end: End, patience: number, regionsFirst: boolean): Task<PathEnd | undefined> {
    const { context, tables, random, walks } = this;
    const { ownWork, counter, analysis } = context;
    const problem = this.problems[end];
    const targets = this.boxesAt(pair, end === PULLS ? PUSHES : PULLS);
    const features = new TargetPositionFeatures(problem, tables, targets, {
      first: regionsFirst ? 'regions' : 'misplaced',
      unreachableCost: this.happens(UNREACHABLE_CHANCE) ? UNREACHABLE_COST : 0,
      boundsDistance: true,
    });
    const gap = this.gapOf(pair);
    const area =
      gap.length > 0 && this.happens(AREA_CHANCE)
        ? vicinityOf(context, gap, LEAST_AREA_RADIUS + random.below(AREA_RADII))
        : analysis.board.floor;
    const boxes = new NearbyBoxes(problem, walks, counter, analysis.grid.cellSet(targets), area);
    const own = withOwnAccount(context);
    const search = new Fess(own, problem, features, {
      novelty: 'pairs',
      seed: 1 + random.below(SEEDS),
      focus: { boxes, centre: this.cellOf(pair, gap), ...this.rootsOf(problem, pair[end]) },
    });
    counter.work += COST.startFess(analysis.grid.cells);
    for (let best = Infinity, deadline = ownWork.total + patience; ownWork.total < deadline && !search.isOver; ) {
      yield* search.run(patience / CHECKS_PER_PATIENCE);
      if (search.bestFeatures < best) deadline = ownWork.total + patience;
      best = search.bestFeatures;
    }
    own.account.close();
    if (counter.isSliceOver) yield;
    return search.bestFeatures === Infinity ? undefined : this.endAt(problem, search.bestEntry);
  }

  /** Near its beginning, a path may also be replaced whole. */
  private rootsOf(problem: SearchProblem, end: PathEnd | undefined): { roots: PathEnd[]; fromStart: boolean } {
    const roots: PathEnd[] = [];
    let entry = end?.entry;
    for (let depth = 0; entry !== undefined && roots.length < ROOT_DEPTHS.length; depth++) {
      if (ROOT_DEPTHS.includes(depth)) roots.push(this.endAt(problem, entry));
      entry = this.tables.paths.parentOf(entry);
    }
    return { roots, fromStart: roots.length < ROOT_DEPTHS.length };
  }

  /** Takes back the moves near the gap, of one path or both. It tries again if that undoes nothing, or too much. */
  private *ruin(pair: PathPair, failures: number): Task<PathPair> {
    const { random } = this;
    const gap = this.gapOf(pair);
    let ruined = pair;
    for (let tries = 0; tries < RUIN_TRIES; tries++) {
      const isWhole = gap.length > 0 && gap.length <= SMALL_GAP_CELLS && this.happens(0.5);
      const radius = 1 + random.below(FIRST_RUIN_RADII + failures);
      const area = vicinityOf(this.context, isWhole ? gap : [this.cellOf(pair, gap)], radius);
      const spared = [PULLS, PUSHES, undefined][random.below(3)];
      ruined = pair;
      for (const end of [PULLS, PUSHES] as const) {
        const pathEnd = pair[end];
        if (pathEnd && end !== spared) ruined = withEnd(ruined, end, yield* this.ruins[end].without(pathEnd, area));
      }
      const widening = this.widthOf(ruined) - gap.length / 2;
      if (widening > 0 && widening <= FIRST_RUIN_BOXES + failures * RUIN_BOXES_PER_FAILURE) break;
    }
    return ruined;
  }

  /** The cells that hold a box at one end and not at the other. */
  private gapOf(pair: PathPair): number[] {
    return differingCells(this.context, this.boxesAt(pair, PULLS), this.boxesAt(pair, PUSHES));
  }

  /** The gap in boxes. */
  private widthOf(pair: PathPair): number {
    return this.gapOf(pair).length / 2;
  }

  /** A random cell of the gap. Where only the player's regions differ, that of any box. */
  private cellOf(pair: PathPair, gap: readonly number[]): number {
    const cells = gap.length > 0 ? gap : this.boxesAt(pair, PUSHES);
    return this.random.pick(cells);
  }

  private boxesAt(pair: PathPair, end: End): readonly number[] {
    return pair[end]?.boxes ?? this.problems[end].starts;
  }

  private endAt(problem: SearchProblem, entry: number): PathEnd {
    const path = this.tables.paths.pathTo(entry);
    this.context.counter.work += COST.readPath(problem.starts.length, path.moves.length);
    return endOf(problem, path, entry);
  }

  private happens(chance: number): boolean {
    return this.random.next() < chance;
  }
}

function withEnd(pair: PathPair, end: End, pathEnd: PathEnd | undefined): PathPair {
  return end === PULLS ? [pathEnd, pair[PUSHES]] : [pair[PULLS], pathEnd];
}
