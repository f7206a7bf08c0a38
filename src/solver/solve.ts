import { isYieldDue, yieldToEventLoop } from '../event-loop.ts';
import type { Level } from '../game/level.ts';
import { LevelSolver } from './portfolio/level-solver.ts';
import { SharedSearchState } from './portfolio/shared-search.ts';
import type { OptimizeOptions, OptimizeResult, SolveOptions, SolveResult } from './types.ts';
import type { Task } from './work.ts';

/** Solves a level on this thread, and returns when it is settled or a limit is met. */
export function solveSync(level: Level, options: SolveOptions = {}): SolveResult {
  return runToEnd(solving(level, options));
}

/** Like `solveSync`, but lets the event loop run every few milliseconds. */
export function solve(level: Level, options: SolveOptions = {}): Promise<SolveResult> {
  return runInTurns(solving(level, options));
}

/**
 * Shortens a solution in LURD until it is proved minimal or a limit is met, and lets the event loop run meanwhile.
 * @throws RangeError if the solution does not win.
 */
export function optimize(level: Level, solution: string, options: OptimizeOptions = {}): Promise<OptimizeResult> {
  return solve(level, { ...options, startFrom: solution, tidiesFully: true }) as Promise<OptimizeResult>;
}

/** Like `optimize`, but keeps this thread until it is done. */
export function optimizeSync(level: Level, solution: string, options: OptimizeOptions = {}): OptimizeResult {
  return solveSync(level, { ...options, startFrom: solution, tidiesFully: true }) as OptimizeResult;
}

/** Helps the thread that is solving this level with the same `sharedSearch`, until that search ends. */
export function assist(level: Level, options: SolveOptions): void {
  const shared = options.sharedSearch && new SharedSearchState(options.sharedSearch, false);
  if (shared && !shared.isOver) runToEnd(new LevelSolver(level, { ...options, onProgress: undefined }, shared).solve());
}

/** The search itself, which yields after each time slice. */
export function* solving(level: Level, options: SolveOptions): Task<SolveResult> {
  const shared = options.sharedSearch && new SharedSearchState(options.sharedSearch, true);
  return yield* new LevelSolver(level, options, shared).solve();
}

export function runToEnd<Result>(task: Task<Result>): Result {
  for (;;) {
    const slice = task.next();
    if (slice.done) return slice.value;
  }
}

/** Lets the event loop run every few milliseconds. */
export async function runInTurns<Result>(task: Task<Result>): Promise<Result> {
  for (;;) {
    const slice = task.next();
    if (slice.done) return slice.value;
    if (isYieldDue()) await yieldToEventLoop();
  }
}
