import type { Puzzle } from '../analysis/puzzle.ts';
import type { ExactContext } from './context.ts';
import { forwardAStar, twoWayAStar } from './exact/a-star.ts';
import { breadthFirst } from './exact/breadth-first.ts';
import type { Solutions } from './findings.ts';
import type { Task } from './meter.ts';
import { ShorteningLane } from './shorten/lane.ts';
import type { Algorithm, Minimize } from './types.ts';

/** One search as the scheduler sees it. */
export interface Lane {
  readonly name: string;
  /** Its part of the work, relative to the other lanes. */
  readonly share: number;
  /** The lane takes turns only while this holds. */
  isReady?(findings: Solutions): boolean;
  start(context: ExactContext): Task;
}

export function lanesFor(puzzle: Puzzle, algorithm: Algorithm, minimize: Minimize): Lane[] {
  const countsWalking = minimize === 'moves';
  const start = (context: ExactContext): Task => {
    if (algorithm === 'bfs') {
      return countsWalking ? forwardAStar(context, { countsWalking, guidance: 0 }) : breadthFirst(context);
    }
    const oneWay = countsWalking || puzzle.hasSpareGoals;
    return oneWay ? forwardAStar(context, { countsWalking, guidance: 1 }) : twoWayAStar(context);
  };
  const shortening = algorithm === 'auto' && minimize !== 'none' ? [new ShorteningLane(minimize)] : [];
  return [{ name: 'exact', share: 1, start }, ...shortening];
}
