import type { Minimize, SolveResult } from '../search/types.ts';
import { unsearched } from './budget.ts';

export type Unit = 'pushes' | 'moves';

export function unitOf(minimize: Minimize): Unit {
  return minimize === 'moves' ? 'moves' : 'pushes';
}

/** A replayed solution. */
export interface Solution {
  readonly solution: string;
  readonly pushes: number;
  readonly moves: number;
}

/** The best solutions and bounds that a level's stored moves and searches have given, in both units. */
export class Knowledge {
  private readonly solutions: Solution[] = [];
  private readonly bounds: Record<Unit, number>;
  private reason: SolveResult['reason'];

  constructor(boxesOffGoal: number) {
    this.bounds = { pushes: boxesOffGoal, moves: boxesOffGoal };
  }

  get hasSolution(): boolean {
    return this.solutions.length > 0;
  }

  addSolution(solution: Solution): void {
    this.solutions.push(solution);
  }

  addSearch({ solution, pushes = 0, moves = 0, lowerBound = 0, reason }: SolveResult, unit: Unit): void {
    if (solution !== undefined) this.addSolution({ solution, pushes, moves });
    this.bounds[unit] = Math.max(this.bounds[unit], lowerBound);
    // Every push is a move.
    this.bounds.moves = Math.max(this.bounds.moves, this.bounds.pushes);
    this.reason = reason ?? this.reason;
  }

  /** All of it as one result, seen in one unit. */
  in(unit: Unit): SolveResult {
    const other = unit === 'pushes' ? 'moves' : 'pushes';
    const lowerBound = this.bounds[unit];
    const [best] = this.solutions.toSorted(
      (a: Solution, b: Solution): number => a[unit] - b[unit] || a[other] - b[other],
    );
    const result = { ...unsearched(this.reason), lowerBound };
    return best ? { ...result, ...best, status: 'solvable', optimal: best[unit] === lowerBound } : result;
  }
}
