// The features and advisors of the FESS paper and of Festival, for following a packing plan forward: packing,
// connectivity, room connectivity, out-of-plan boxes and hotspots.

import type { SearchProblem } from '../../../board/analysis.ts';
import { int32s } from '../../../board/arrays.ts';
import type { Position } from '../../../board/position.ts';
import { INFINITE } from '../../../board/stances.ts';
import { type Heuristic, heuristicFor } from '../../heuristics/heuristic.ts';
import { COST } from '../../work-costs.ts';
import {
  DEAD_END,
  DETAILS,
  type FeatureSpace,
  field,
  type MoveEvaluations,
  meanTargetDistances,
} from '../feature-space.ts';
import type { MacroMoves } from '../macro-moves.ts';
import type { PlanStage } from '../packing-plan.ts';
import { PlanProgress } from '../plan-progress.ts';
import type { FessTables } from '../tables.ts';

// Masks of the features, the most important first.
const STAGES_LEFT = 1023 << 20;
const CONNECTIVITY = 31 << 15;
const ROOM_CONNECTIVITY = 15 << 11;
const OUT_OF_PLAN = 15 << 7;
const HOTSPOTS = 127;
/** To clear the way, move the nearest box. How far away it gets only breaks ties. */
const NEAREST_BOX_FIRST = 1024;

export class PackingFeatures implements FeatureSpace {
  private readonly progress: PlanProgress;
  private readonly heuristic: Heuristic;
  private readonly meanDistance: Int32Array;
  /** By cell: how many boxes form a hotspot pair with a box there. */
  private readonly conflicts: Int32Array;

  constructor(
    forward: SearchProblem,
    private readonly tables: FessTables,
    private readonly stages: readonly PlanStage[],
  ) {
    const { grid } = forward.analysis;
    this.progress = new PlanProgress(grid, stages);
    this.heuristic = heuristicFor(forward);
    this.meanDistance = meanTargetDistances(forward);
    this.conflicts = int32s(grid.cells);
  }

  featureCellOf(features: number): number {
    return features & (STAGES_LEFT | CONNECTIVITY | OUT_OF_PLAN);
  }

  evaluate(position: Position, moves: MacroMoves, evaluations: MoveEvaluations): number {
    const { conflicts, meanDistance, progress } = this;
    const { rooms, hotspots, counter } = this.tables;
    const isHopeless = this.heuristic.evaluate(position) === Infinity;
    counter.work += this.heuristic.operations.take() + COST.packingFeatures + this.stages.length * COST.packingStage;
    if (isHopeless) return DEAD_END;
    conflicts.fill(0);
    for (let slot = 0; slot < position.boxCount; slot++) hotspots.tally(conflicts, position.boxes[slot], 1);
    const hotspotCount = position.sumOverBoxes(conflicts) >> 1;
    const distanceSum = position.sumOverBoxes(meanDistance);
    const stage = progress.evaluate(position);
    const outOfPlan = progress.outOfPlanAt(stage, 0, 0);
    const own = this.pack(stage, moves.regionsBefore, rooms.countCut(position), outOfPlan, hotspotCount);

    for (let move = 0; move < moves.count; ) {
      const from = moves.from[move];
      const blocked = rooms.blockedWithout(position, from);
      progress.lift(from);
      hotspots.tally(conflicts, from, -1);
      for (; move < moves.count && moves.from[move] === from; move++) {
        const to = moves.to[move];
        const reached = progress.stageWith(to);
        const cutLinks = rooms.countWith(blocked, to);
        const outOfPlanAfter = progress.outOfPlanAt(reached, from, to);
        const hotspotsAfter = hotspotCount - conflicts[from] + conflicts[to];
        evaluations.features[move] = this.pack(reached, moves.regions[move], cutLinks, outOfPlanAfter, hotspotsAfter);
        // Other things being equal, boxes should wait far from the goals.
        evaluations.detail[move] = Math.max(0, DETAILS - 1 - (distanceSum - meanDistance[from] + meanDistance[to]));
      }
      hotspots.tally(conflicts, from, 1);
    }
    const canPack = this.adviseGains(moves, evaluations, own);
    this.adviseClearing(moves, evaluations, own, stage, !canPack && stage >= 0);
    return own;
  }

  /** The advisors of the features, and the explorer, which exposes a push. Returns whether a move packs a box. */
  private adviseGains(moves: MacroMoves, evaluations: MoveEvaluations, own: number): boolean {
    let [packing, connectivity, rooms, hotspots, explorer] = [-1, -1, -1, -1, -1];
    for (let move = 0; move < moves.count; move++) {
      const features = evaluations.features[move];
      if (isBetter(own, features, STAGES_LEFT)) continue;
      if (isBetter(features, own, STAGES_LEFT) && evaluations.beats(move, packing)) packing = move;
      if (isBetter(features, own, CONNECTIVITY) && evaluations.beats(move, connectivity)) connectivity = move;
      if (isBetter(features, own, ROOM_CONNECTIVITY) && evaluations.beats(move, rooms)) rooms = move;
      if (isBetter(features, own, HOTSPOTS) && evaluations.beats(move, hotspots)) hotspots = move;
      if (moves.exposes[move] && evaluations.beats(move, explorer) && this.isReversible(moves, move)) explorer = move;
    }
    for (const move of [packing, connectivity, rooms, hotspots, explorer]) evaluations.advise(move);
    return packing >= 0;
  }

  /**
   * The opener and the out-of-plan advisor. Each takes the box nearest the next cell to fill, or the out-of-plan cells,
   * far from there, by a move that harms neither packing nor connectivity.
   */
  private adviseClearing(
    moves: MacroMoves,
    evaluations: MoveEvaluations,
    own: number,
    stage: number,
    isBlocked: boolean,
  ): void {
    const { fromNext, fromOutOfPlan } = this.stages[Math.max(0, stage)];
    let [opener, outOfPlan] = [-1, -1];
    let [openerMerit, outOfPlanMerit] = [Infinity, Infinity];
    for (let move = 0; move < moves.count; move++) {
      const features = evaluations.features[move];
      if (isBetter(own, features, STAGES_LEFT) || isBetter(own, features, CONNECTIVITY)) continue;
      if (isBetter(own, features, ROOM_CONNECTIVITY)) continue;
      const from = moves.from[move];
      const to = moves.to[move];
      const clearance = fromNext[from] * NEAREST_BOX_FIRST - fromNext[to];
      if (isBlocked && fromNext[to] >= fromNext[from] && clearance < openerMerit) {
        opener = move;
        openerMerit = clearance;
      }
      if ((own & OUT_OF_PLAN) === 0 || isBetter(own, features, OUT_OF_PLAN)) continue;
      if (fromOutOfPlan[to] === INFINITE || fromOutOfPlan[to] <= fromOutOfPlan[from]) continue;
      const rescue = fromOutOfPlan[from] * NEAREST_BOX_FIRST - fromOutOfPlan[to];
      if (rescue < outOfPlanMerit && this.isReversible(moves, move)) {
        outOfPlan = move;
        outOfPlanMerit = rescue;
      }
    }
    evaluations.advise(opener);
    evaluations.advise(outOfPlan);
  }

  private isReversible({ from, to }: MacroMoves, move: number): boolean {
    return this.tables.components[from[move]] === this.tables.components[to[move]];
  }

  private pack(stage: number, regions: number, cutLinks: number, outOfPlan: number, hotspotCount: number): number {
    return (
      field(STAGES_LEFT, this.stages.length - stage) |
      field(CONNECTIVITY, regions) |
      field(ROOM_CONNECTIVITY, cutLinks) |
      field(OUT_OF_PLAN, outOfPlan) |
      field(HOTSPOTS, hotspotCount)
    );
  }
}

function isBetter(features: number, other: number, mask: number): boolean {
  return (features & mask) < (other & mask);
}
