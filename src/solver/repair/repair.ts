// The `repair` strategy: large neighbourhood search (Shaw, 1998) over a path of pushes from the start and one of pulls
// from the goals. It is satisficing: it proves nothing.
// A repair takes back a few moves near one place where the paths' ends differ, and lets nearby searches draw the ends
// together again. Simulated annealing keeps or drops the result.

import type { SearchProblem } from '../../board/analysis.ts';
import { int32s } from '../../board/arrays.ts';
import { type Bits, unite } from '../../board/bits.ts';
import { undoPulls } from '../player-paths.ts';
import { Random } from '../random.ts';
import type { SatisficingContext, SolveRequest, StrategyRun } from '../strategy.ts';
import type { Task } from '../work.ts';
import { compacted } from './compaction.ts';
import { GapWeights } from './gap-weights.ts';
import { NearbySearch } from './nearby-search.ts';
import { Ruin } from './ruin.ts';
import { differingCells, emptyPath, type StepPath } from './step-path.ts';
import { vicinityOf } from './vicinity.ts';

/** On a larger board a search's queue entry would have too little room for its node. */
const MOST_STANCES = 16_000;
const MOST_DISTANCE_ENTRIES = 16_000_000;

// With few boxes it wins early or seldom, so it then leaves part of its weight to the exact search.
const EARLY_WORK = 300_000;
const BOXES_FOR_FULL_WEIGHT = 24;

// A round ends when its repairs have gained nothing for this much work. Each round waits longer.
const ROUND_PATIENCE_PER_BOX = 7000;
const ROUND_GROWTH = 1.2;
/** The first of these rounds begins afresh, and each of the others with a large ruin of the last one's paths. */
const ROUNDS_PER_RESTART = 4;
/** By round, in turn: the least weight of a cell of the gap. Goal rooms want it high, and lattices low. */
const GAP_WEIGHTS = [5, 2];
/** The large ruin is around at most this many cells of the gap. */
const LARGE_RUIN_CELLS = 6;
const LARGE_RUIN_RADII = [4, 5, 6, 7, 8];
/** The patience of each round's first searches, which may step anywhere. */
const FIRST_PATIENCE = 1000;
/** After a compaction, the repairs get this many times its work, and a little more. */
const WORK_PER_COMPACTION = 6;
const LEAST_WORK_BETWEEN_COMPACTIONS = 3000;

// A repair may first hand moves over from one path to the other: all that it can, or at most a few.
const HANDOVER_CHANCE = 0.5;
const FULL_HANDOVER_CHANCE = 0.6;
const HANDOVERS = [1, 2, 4, 8, 16, 32, 64];
const HANDOVER_ALONE_CHANCE = 0.3;
const HANDOVER_RADIUS = 3;

// The ruin of each path.
const RUIN_CHANCE = 0.8;
const RUIN_RADII = [1, 2, 3, 4];
/** How often it takes the path's last moves, wherever they are, and how many. */
const SHORTENING_CHANCE = 0.4;
const SHORTENINGS = [2, 3, 5, 8, 14, 24];
/** Otherwise it takes the moves in an area: those from a random one on, and sometimes just that one. */
const LATER_MOVES_CHANCE = 0.6;
const ONE_MOVE_CHANCE = 0.2;
/** A ruin that moves more boxes is seldom mended, and is left out. The limit is drawn with a long tail from this one. */
const LEAST_RUIN_LIMIT = 11;
const LOST_MOVES_PER_BOX = 3;
/** The searches may make any step this near to a box that the ruin moved. */
const RUINED_MARGIN = 1;

const MOST_FAILED_TURNS = 2;
const PER_CORRAL = 24;
/** A repair that raises the value by this much is kept with a chance of 1/e. */
const TEMPERATURE = 10;

// A box pays for standing where others must pass, by the square root of their number.
const TRAFFIC_WEIGHT = 4;
const MOST_TRAFFIC_COST = 40;
const TRAFFIC_CHANCE = 0.8;
const REPAIRS_PER_TRAFFIC_COUNT = 4;

// The searches of each repair draw their options from these, since no one choice suits every part of a level.
const PATIENCES = [66, 110, 165, 275];
const MARGINS = [2, 3];
const CORRAL_WEIGHTS = [4, 8, 16];
const DOUBLING_WEIGHTS = [5, 10, 19];
const SEEDS = 1 << 20;

const PULLS = 0;
const PUSHES = 1;
/** The path of pulls, then that of pushes. */
type Paths = readonly StepPath[];

/** Two paths, and how their ends differ. */
interface Candidate {
  readonly paths: Paths;
  /** The cells with a box at one end alone. */
  readonly gap: readonly number[];
  readonly regionsAgree: boolean;
  /** The distance of a matching of the boxes at one end to those at the other, and a penalty for the corrals at both. */
  readonly cost: number;
}

/** The searches work from both ends of the level, so spare goals must first be chosen away. */
export function suitsRepair({ analysis: { hasSpareGoals, board, stances } }: SolveRequest): boolean {
  return !hasSpareGoals && stances.count <= MOST_STANCES && board.boxes.length * stances.count <= MOST_DISTANCE_ENTRIES;
}

export function pathRepair(context: SatisficingContext): StrategyRun {
  function* run(): Task {
    yield* new PathRepair(context).run();
  }
  const lateFactor = Math.min(1, context.analysis.board.boxes.length / BOXES_FOR_FULL_WEIGHT);
  return { task: run(), weightFactor: (): number => (context.ownWork.completed < EARLY_WORK ? 1 : lateFactor) };
}

class PathRepair {
  private readonly random: Random;
  private readonly weights: GapWeights;
  private readonly traffic: Int32Array;
  private readonly noTraffic: Int32Array;
  private readonly problems: readonly SearchProblem[];
  private readonly searches: readonly NearbySearch[];
  private readonly ruins: readonly Ruin[];

  constructor(private readonly context: SatisficingContext) {
    const { grid, backward, forward } = context.analysis;
    this.random = new Random(1 + context.seed);
    this.weights = new GapWeights(grid.cells, this.random);
    this.traffic = int32s(grid.cells);
    this.noTraffic = int32s(grid.cells);
    this.problems = [backward, forward];
    this.searches = this.problems.map(
      (each: SearchProblem): NearbySearch => new NearbySearch(context, each, this.weights),
    );
    this.ruins = this.problems.map((each: SearchProblem): Ruin => new Ruin(context, each));
  }

  *run(): Task {
    let last: Candidate | undefined;
    for (let round = 0; ; round++) {
      const first: Paths =
        last && round % ROUNDS_PER_RESTART !== 0 ? yield* this.largeRuin(last) : this.problems.map(emptyPath);
      last = yield* this.runRound(first, GAP_WEIGHTS[round % GAP_WEIGHTS.length], ROUND_GROWTH ** round);
    }
  }

  /** Returns the paths at which it gave up. */
  private *runRound(first: Paths, gapWeight: number, scale: number): Task<Candidate> {
    const { weights, random } = this;
    const { ownWork, analysis } = this.context;
    weights.reset(gapWeight);
    let kept = yield* this.closeGap(first, analysis.board.floor, Math.round(FIRST_PATIENCE * scale));
    let counted: Candidate | undefined;
    const patience = ROUND_PATIENCE_PER_BOX * analysis.board.boxes.length * scale;
    let [least, deadline, compactAt] = [Infinity, Infinity, 0];
    for (let repairs = 0; ownWork.total < deadline; repairs++) {
      if (ownWork.total >= compactAt) {
        const before = ownWork.total;
        kept = { ...kept, paths: yield* this.compact(kept.paths) };
        compactAt = ownWork.total + WORK_PER_COMPACTION * (ownWork.total - before) + LEAST_WORK_BETWEEN_COMPACTIONS;
      }
      if (repairs % REPAIRS_PER_TRAFFIC_COUNT === 0 && counted !== kept) {
        counted = kept;
        yield* this.countTraffic(kept.paths, PUSHES);
      }
      const centre = random.pick(centresOf(kept));
      const repaired = yield* this.repair(kept.paths, centre);
      if (this.valueOf(repaired) <= this.valueOf(kept) - TEMPERATURE * Math.log(random.next())) kept = repaired;
      weights.update(kept.gap, centre, kept.regionsAgree);
      // Progress is judged without the weights that have been added.
      const plain = kept.cost + gapWeight * kept.gap.length;
      if (plain < least) [least, deadline] = [plain, ownWork.total + patience];
    }
    return kept;
  }

  private valueOf({ cost, gap, regionsAgree }: Candidate): number {
    return cost + this.weights.sumOver(gap) + (regionsAgree ? 0 : this.weights.ofRegions);
  }

  private *compact(paths: Paths): Task<Paths> {
    const { counter } = this.context;
    const pulls = yield* compacted(paths[PULLS], this.ruins[PULLS].replay, counter);
    return [pulls, yield* compacted(paths[PUSHES], this.ruins[PUSHES].replay, counter)];
  }

  private *countTraffic(paths: Paths, end: number): Task {
    const { traffic } = this;
    yield* this.searches[end].countWays(paths[end], paths[1 - end], traffic, this.random.below(SEEDS));
    for (let cell = 0; cell < traffic.length; cell++) {
      if (traffic[cell] > 0) traffic[cell] = Math.min(MOST_TRAFFIC_COST, TRAFFIC_WEIGHT * Math.sqrt(traffic[cell]));
    }
  }

  private *largeRuin(last: Candidate): Task<Paths> {
    const centres = centresOf(last).slice(0, LARGE_RUIN_CELLS);
    const area = vicinityOf(this.context, centres, this.random.pick(LARGE_RUIN_RADII));
    const ruined: StepPath[] = [];
    for (const [end, path] of last.paths.entries()) {
      ruined.push(yield* this.ruins[end].without(path, area, (moves: number[]): number[] => moves, Infinity));
    }
    return ruined;
  }

  private *repair(kept: Paths, centre: number): Task<Candidate> {
    const { context, random } = this;
    const paths = random.next() < HANDOVER_CHANCE ? yield* this.handOver(kept) : kept;
    const patience = random.pick(PATIENCES);
    if (paths !== kept && random.next() < HANDOVER_ALONE_CHANCE) {
      return yield* this.closeGap(paths, vicinityOf(context, [centre], HANDOVER_RADIUS), patience);
    }
    const area = vicinityOf(context, [centre], random.pick(RUIN_RADII));
    const ruined = [...paths];
    const changed = [centre];
    for (const [end, path] of paths.entries()) {
      if (random.next() >= RUIN_CHANCE) continue;
      const mostBoxes = LEAST_RUIN_LIMIT / Math.sqrt(random.next());
      const left =
        random.next() < SHORTENING_CHANCE
          ? this.ruins[end].shortened(path, random.pick(SHORTENINGS))
          : yield* this.ruins[end].without(path, area, this.chooseMoves, LOST_MOVES_PER_BOX * mostBoxes);
      const cells = differingCells(context, left, path);
      if (cells.length > 2 * mostBoxes) continue;
      changed.push(...cells);
      ruined[end] = left;
    }
    unite(area, vicinityOf(context, changed, RUINED_MARGIN));
    return yield* this.closeGap(ruined, area, patience);
  }

  private readonly chooseMoves = (moves: number[]): number[] => {
    const { random } = this;
    const first = random.next() < LATER_MOVES_CHANCE ? random.below(moves.length) : 0;
    return moves.slice(first, random.next() < ONE_MOVE_CHANCE ? first + 1 : undefined);
  };

  /** Returns the same pair if no move can be handed over. */
  private *handOver(paths: Paths): Task<Paths> {
    const { random, ruins } = this;
    const taker = random.below(2);
    const giver = 1 - taker;
    const most = random.next() < FULL_HANDOVER_CHANCE ? Infinity : random.pick(HANDOVERS);
    const { extended, count } = yield* ruins[taker].takeOver(paths[taker], paths[giver], most);
    if (count === 0) return paths;
    return paths.with(taker, extended).with(giver, ruins[giver].shortened(paths[giver], count));
  }

  /** Extends each path in turn toward the other while that gains, and returns the best pair on the way. */
  private *closeGap(start: Paths, area: Bits, patience: number): Task<Candidate> {
    const { random, context } = this;
    const options = {
      area,
      patience,
      margin: random.pick(MARGINS),
      perCorral: random.pick(CORRAL_WEIGHTS),
      perDoubling: random.pick(DOUBLING_WEIGHTS),
      traffic: random.next() < TRAFFIC_CHANCE ? this.traffic : this.noTraffic,
      seed: 0,
    };
    // Searches of the whole board change the traffic too much for one count to serve them all.
    const countsTraffic = area === context.analysis.board.floor && options.traffic === this.traffic;
    let paths = start;
    let best: Candidate | undefined;
    let otherCorrals: number | undefined;
    for (let end = random.below(2), failures = 0; ; end = 1 - end) {
      if (countsTraffic) yield* this.countTraffic(paths, end);
      options.seed = random.below(SEEDS);
      const before = paths[end];
      const { path, distance, corrals, regionsAgree } = yield* this.searches[end].run(before, paths[1 - end], options);
      paths = paths.with(end, path);
      if (distance === 0 && regionsAgree) this.offer(paths);
      if (context.counter.isSliceOver) yield;
      if (otherCorrals !== undefined) {
        const gap = differingCells(context, paths[PULLS], paths[PUSHES]);
        const candidate = { paths, gap, regionsAgree, cost: distance + PER_CORRAL * (corrals + otherCorrals) };
        if (!best || this.valueOf(candidate) < this.valueOf(best)) [best, failures] = [candidate, 0];
        else failures++;
        if (failures === MOST_FAILED_TURNS || path.steps.length === before.steps.length) return best;
      }
      otherCorrals = corrals;
    }
  }

  private offer([pulls, pushes]: Paths): void {
    const { bounds, analysis, counter } = this.context;
    bounds.offerSolution([...pushes.steps, ...undoPulls(analysis.board, [...pulls.steps])]);
    // Ends the time slice, so that the portfolio sees the solution at once.
    counter.sliceEnd = 0;
  }
}

/** Where to repair. If only the player's regions differ, that is at his cells. */
function centresOf({ gap, paths }: Candidate): readonly number[] {
  return gap.length > 0 ? gap : [paths[PULLS].player, paths[PUSHES].player];
}
