// The features of a search toward given box cells, which are the problem's own targets or a position that the other
// direction has reached: connectivity, misplaced boxes, and the distance of a minimum-cost matching.

import type { SearchProblem } from '../../../board/analysis.ts';
import { int32s } from '../../../board/arrays.ts';
import { type Bits, clear, has, include } from '../../../board/bits.ts';
import type { Position } from '../../../board/position.ts';
import { INFINITE } from '../../../board/stances.ts';
import { type Heuristic, heuristicFor } from '../../heuristics/heuristic.ts';
import { IncrementalHungarian } from '../../heuristics/hungarian.ts';
import { OperationCount } from '../../work.ts';
import { COST } from '../../work-costs.ts';
import { DEAD_END, type FeatureSpace, type MoveEvaluations, WORST_FEATURES } from '../feature-space.ts';
import type { MacroMoves } from '../macro-moves.ts';
import type { FessTables } from '../tables.ts';

const DISTANCE_BITS = 14;
const REGION_BITS = 7;
const MISPLACED_BITS = 9;

export interface TargetPositionOptions {
  /** Which feature matters most. The matching distance matters least. */
  readonly first: 'regions' | 'misplaced';
  /** Each box or target that the placed boxes cut off counts as this many misplaced boxes. Default: none. */
  readonly unreachableCost?: number;
  /** A move's matching distance is only a lower bound, which is quicker to find, even with few boxes. */
  readonly boundsDistance?: boolean;
}

export class TargetPositionFeatures implements FeatureSpace {
  private readonly heuristic: Heuristic;
  private readonly matching: IncrementalHungarian;
  private readonly targetSet: Bits;
  private readonly unreachable: UnreachableTargetEstimate;

  constructor(
    private readonly problem: SearchProblem,
    private readonly tables: FessTables,
    cells: readonly number[],
    private readonly options: TargetPositionOptions,
  ) {
    const { stances, grid } = problem.analysis;
    const sources = cells.map((cell: number): number[] => stances.on(cell));
    const table = stances.distanceTable(problem.reverseEdges, sources);
    tables.counter.work += table.length * COST.distanceEntry;
    this.matching = new IncrementalHungarian(table, cells.length);
    this.heuristic = heuristicFor(problem);
    this.targetSet = grid.cellSet(cells);
    this.unreachable = new UnreachableTargetEstimate(problem, cells, this.targetSet);
  }

  featureCellOf(features: number): number {
    return features >> DISTANCE_BITS;
  }

  evaluate(position: Position, moves: MacroMoves, evaluations: MoveEvaluations): number {
    const { matching, heuristic, targetSet, unreachable, options } = this;
    let misplaced = position.boxCount - position.countBoxesOn(targetSet);
    matching.setBoxes(position, this.problem.analysis.stances);
    const distance = matching.repair();
    if (distance >= INFINITE && heuristic.evaluate(position) === Infinity) return DEAD_END;
    // The estimate is too costly to make for each move, so the moves inherit their parent's.
    if (options.unreachableCost) misplaced += options.unreachableCost * unreachable.estimate(position);
    const own = this.pack(moves.regionsBefore, misplaced, distance);
    let best = -1;
    for (let move = 0; move < moves.count; move++) {
      const from = moves.from[move];
      const misplacedAfter = misplaced + (has(targetSet, from) ? 1 : 0) - (has(targetSet, moves.to[move]) ? 1 : 0);
      const distanceAfter = options.boundsDistance
        ? matching.lowerBoundWith(position.slotAt(from), moves.stanceOf(move))
        : matching.roughTotalWith(position.slotAt(from), moves.stanceOf(move));
      evaluations.features[move] = this.pack(moves.regions[move], misplacedAfter, distanceAfter);
      if (evaluations.features[move] < own && evaluations.beats(move, best) && evaluations.isNew(move)) best = move;
    }
    evaluations.advise(best);
    this.tables.counter.work +=
      matching.operations.take() + unreachable.operations.take() + heuristic.operations.take();
    return own;
  }

  private pack(regions: number, misplaced: number, distance: number): number {
    if (distance >= INFINITE) return WORST_FEATURES;
    const counts =
      this.options.first === 'regions'
        ? (fit(regions, REGION_BITS) << MISPLACED_BITS) | fit(misplaced, MISPLACED_BITS)
        : (fit(misplaced, MISPLACED_BITS) << REGION_BITS) | fit(regions, REGION_BITS);
    return (counts << DISTANCE_BITS) | fit(distance, DISTANCE_BITS);
  }
}

/** Caps a count one below the largest value of its bits, since all ones would mean `WORST_FEATURES`. */
function fit(count: number, bits: number): number {
  return Math.min(count, (1 << bits) - 2);
}

/** Estimates what the placed boxes would cut off if they stayed, like soksolv's supply penalty. It proves nothing. */
class UnreachableTargetEstimate {
  readonly operations = new OperationCount(COST.reachabilityCell);
  private readonly unwalled: Bits;
  private readonly floor: Bits;
  private readonly seen: Bits;
  private readonly queue: Int32Array;

  constructor(
    private readonly problem: SearchProblem,
    private readonly targets: readonly number[],
    private readonly targetSet: Bits,
  ) {
    const { grid } = problem.analysis;
    this.unwalled = grid.cellSet();
    this.floor = grid.cellSet();
    this.seen = grid.cellSet();
    this.queue = int32s(grid.cells + targets.length);
  }

  /**
   * The misplaced boxes that could reach no empty target, or the empty targets that no box could, whichever are more.
   */
  estimate(position: Position): number {
    const { unwalled, targetSet, problem } = this;
    for (let word = 0; word < unwalled.length; word++)
      unwalled[word] = position.floor[word] & (position.open[word] | ~targetSet[word]);
    position.grid.flood(this.floor, unwalled, position.player);
    const loose: number[] = [];
    const empty: number[] = [];
    for (let slot = 0; slot < position.boxCount; slot++) {
      if (!has(targetSet, position.boxes[slot])) loose.push(position.boxes[slot]);
      if (!position.hasBox(this.targets[slot])) empty.push(this.targets[slot]);
    }
    return Math.max(this.unreached(problem, loose, empty), this.unreached(problem.opposite, empty, loose));
  }

  private unreached(
    { stand, ahead, liveDirections, analysis }: SearchProblem,
    sources: number[],
    wanted: number[],
  ): number {
    const { floor, seen, queue } = this;
    const { offsets } = analysis.grid;
    let end = 0;
    clear(seen);
    for (const source of sources) {
      if (!has(floor, source)) continue;
      include(seen, source);
      queue[end++] = source;
    }
    for (let head = 0; head < end; head++) {
      const cell = queue[head];
      for (let direction = 0; direction < 4; direction++) {
        const offset = offsets[direction];
        if ((liveDirections[cell] & (1 << direction)) === 0 || has(seen, cell + offset)) continue;
        if (!has(floor, cell + stand * offset) || !has(floor, cell + ahead * offset)) continue;
        include(seen, cell + offset);
        queue[end++] = cell + offset;
      }
    }
    this.operations.count += end + sources.length;
    let count = 0;
    for (const cell of wanted) if (!has(seen, cell)) count++;
    return count;
  }
}
