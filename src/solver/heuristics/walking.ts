// The walking bound. A push moves the player and one box alike, so only walking changes his place relative to the sum
// of the boxes' places. That sum is known for the end, and so he must walk back about as far as the boxes travel.
// It counts no push, so it adds to a bound on pushes, and the sum is consistent. See docs/internals/proving.md.

import type { BoardAnalysis, SearchProblem } from '../../board/analysis.ts';
import { has } from '../../board/bits.ts';
import { type Position, startingPosition } from '../../board/position.ts';
import { symmetriesOf } from '../../board/symmetries.ts';
import type { MoveCosts } from '../bounds.ts';
import type { OperationCount } from '../work.ts';
import type { Heuristic, HeuristicFactory } from './heuristic.ts';

/** Turns a heuristic for pushes into one for `costs`. */
export function heuristicForCosts(heuristicFor: HeuristicFactory, costs: MoveCosts): HeuristicFactory {
  if (costs.walk === 0) return heuristicFor;
  return (problem: SearchProblem): Heuristic => new WalkingHeuristic(problem, heuristicFor(problem), costs);
}

/** A lower bound on the moves that push nothing, in any solution of a level that is not solved at the start. */
export function startingWalk({ board, forward }: BoardAnalysis): number {
  const bound = new WalkingBound(forward);
  bound.setBoxes(startingPosition(board));
  return bound.from(board.player);
}

class WalkingHeuristic implements Heuristic {
  readonly operations: OperationCount;
  private readonly walking: WalkingBound;

  constructor(
    problem: SearchProblem,
    private readonly pushes: Heuristic,
    private readonly costs: MoveCosts,
  ) {
    this.operations = pushes.operations;
    this.walking = new WalkingBound(problem);
  }

  evaluate(position: Position): number {
    const { costs, walking } = this;
    walking.setBoxes(position);
    return costs.push * this.pushes.evaluate(position) + costs.walk * walking.from(position.player);
  }

  /** The step itself leaves the walking bound as it is. */
  evaluateAfterStep(slot: number, stance: number, stand: number): number {
    const { costs } = this;
    return costs.push * this.pushes.evaluateAfterStep(slot, stance, stand) + costs.walk * this.walking.from(stand);
  }
}

class WalkingBound {
  /** For rows and for columns. There are none with spare goals, where the boxes' last places are not known. */
  private readonly axes: WalkingAxis[] = [];

  constructor(problem: SearchProblem) {
    const { grid, hasSpareGoals } = problem.analysis;
    if (hasSpareGoals) return;
    const ends = playerEnds(problem);
    const cells = new Int32Array(grid.cells).map((_: number, cell: number): number => cell);
    const rows = cells.map((cell: number): number => grid.rowOf(cell));
    const columns = cells.map((cell: number): number => grid.columnOf(cell));
    this.axes.push(new WalkingAxis(rows, problem.targets, ends), new WalkingAxis(columns, problem.targets, ends));
  }

  setBoxes(position: Position): void {
    for (const axis of this.axes) axis.setBoxes(position);
  }

  from(player: number): number {
    let walk = 0;
    for (const axis of this.axes) walk += axis.from(player);
    return walk;
  }
}

/** The walking along one axis. */
class WalkingAxis {
  private readonly targetSum: number = 0;
  // The range in which the player ends.
  private readonly least: number;
  private readonly most: number;
  /** How far the remaining steps of all boxes carry the player. */
  private carried = 0;

  constructor(
    private readonly coordinates: Int32Array,
    targets: readonly number[],
    ends: readonly number[],
  ) {
    for (const target of targets) this.targetSum += coordinates[target];
    const sorted = Int32Array.from(ends, (cell: number): number => coordinates[cell]).sort();
    this.least = sorted[0];
    this.most = sorted[sorted.length - 1];
  }

  setBoxes(position: Position): void {
    this.carried = this.targetSum - position.sumOverBoxes(this.coordinates);
  }

  from(player: number): number {
    const end = this.coordinates[player] + this.carried;
    return Math.max(0, this.least - end, end - this.most);
  }
}

/** Pushing ends beside a goal. Pulling ends on the player's start or, since images share a state, on an image of it. */
function playerEnds({ analysis: { board }, pulls, targets, targetSet }: SearchProblem): number[] {
  const { grid, floor, player } = board;
  if (pulls) return [player, ...symmetriesOf(board).map((images: Int32Array): number => images[player])];
  return targets
    .flatMap((goal: number): number[] => Array.from(grid.offsets, (offset: number): number => goal + offset))
    .filter((cell: number): boolean => has(floor, cell) && !has(targetSet, cell));
}
