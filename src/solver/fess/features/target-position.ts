// The features of a search toward given box cells, which are the problem's own targets or a position that the other
// direction has reached: connectivity, misplaced boxes, and the distance of a minimum-cost matching.

import type { SearchProblem } from '../../../board/analysis.ts';
import { type Bits, has } from '../../../board/bits.ts';
import type { Position } from '../../../board/position.ts';
import { INFINITE } from '../../../board/stances.ts';
import { type Heuristic, heuristicFor } from '../../heuristics/heuristic.ts';
import { IncrementalHungarian } from '../../heuristics/hungarian.ts';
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
}

export class TargetPositionFeatures implements FeatureSpace {
  private readonly heuristic: Heuristic;
  private readonly matching: IncrementalHungarian;
  private readonly targetSet: Bits;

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
  }

  featureCellOf(features: number): number {
    return features >> DISTANCE_BITS;
  }

  evaluate(position: Position, moves: MacroMoves, evaluations: MoveEvaluations): number {
    const { matching, heuristic, targetSet } = this;
    const misplaced = position.boxCount - position.countBoxesOn(targetSet);
    matching.setBoxes(position, this.problem.analysis.stances);
    const distance = matching.repair();
    if (distance >= INFINITE && heuristic.evaluate(position) === Infinity) return DEAD_END;
    const own = this.pack(moves.regionsBefore, misplaced, distance);
    let best = -1;
    for (let move = 0; move < moves.count; move++) {
      const from = moves.from[move];
      const misplacedAfter = misplaced + (has(targetSet, from) ? 1 : 0) - (has(targetSet, moves.to[move]) ? 1 : 0);
      const distanceAfter = matching.roughTotalWith(position.slotAt(from), moves.stanceOf(move));
      evaluations.features[move] = this.pack(moves.regions[move], misplacedAfter, distanceAfter);
      if (evaluations.features[move] < own && evaluations.beats(move, best) && evaluations.isNew(move)) best = move;
    }
    evaluations.advise(best);
    this.tables.counter.work += matching.operations.take() + heuristic.operations.take();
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
