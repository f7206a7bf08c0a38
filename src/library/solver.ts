// The solver as the library exports it. These check their arguments, so that the searches need not.

import {
  aBoolean,
  aFunction,
  aMinimize,
  anAlgorithm,
  aSignal,
  checkKeys,
  expecting,
  type KeyChecks,
  mustBe,
  oneOf,
  seconds,
} from '../config/value-checks.ts';
import type { Level } from '../game/level.ts';
import { withSafeExit, withSafeExitAsync } from '../safe-exit.ts';
import * as analysis from '../solver/analyse.ts';
import { SEARCH_NAMES } from '../solver/portfolio/strategies.ts';
import * as solver from '../solver/solve.ts';
import type { OptimizeOptions, OptimizeResult, SolveOptions, SolveResult } from '../solver/types.ts';
import { MINIMIZED_COUNTS } from '../solver/types.ts';
import { checkedLevel, someMoves } from './game.ts';

interface SearchLimits extends Pick<SolveOptions, 'timeLimit' | 'workLimit' | 'signal' | 'onProgress' | 'without'> {
  /** MiB. Default: 2048. */
  readonly memory?: number;
}

export interface PublicSolveOptions
  extends SearchLimits,
    Pick<SolveOptions, 'minimize' | 'algorithm' | 'startFrom' | 'certifies'> {}
export interface PublicOptimizeOptions extends SearchLimits, Pick<OptimizeOptions, 'minimize'> {}

export const LIMIT_CHECKS: KeyChecks = {
  timeLimit: seconds,
  workLimit: expecting('number', 'an amount of work, or 0 for no limit', (value: number): boolean => value >= 0),
  memory: expecting('number', 'a number of MiB above 0', (value: number): boolean => value > 0),
  signal: aSignal,
  onProgress: aFunction,
  without(value: unknown, name: string): void {
    if (!Array.isArray(value)) throw new TypeError(mustBe(name, 'a list of names of searches', value));
    for (const search of value) oneOf(...SEARCH_NAMES)(search, name);
  },
};
const SOLVE_CHECKS: KeyChecks = {
  ...LIMIT_CHECKS,
  minimize: aMinimize,
  algorithm: anAlgorithm,
  startFrom: someMoves,
  certifies: aBoolean,
};
const OPTIMIZE_CHECKS: KeyChecks = { ...LIMIT_CHECKS, minimize: oneOf(...MINIMIZED_COUNTS) };

function checkedOptions<Options>(options: Options, checks: KeyChecks): Options {
  checkKeys(options, checks);
  return options;
}

function checkedSolution(solution: string): string {
  someMoves(solution, 'solution');
  return solution;
}

/** Solves a level on this thread, and lets the event loop run every few milliseconds. */
export async function solve(level: Level, options: PublicSolveOptions = {}): Promise<SolveResult> {
  return withSafeExitAsync(
    (): Promise<SolveResult> => solver.solve(checkedLevel(level), checkedOptions(options, SOLVE_CHECKS)),
  );
}

/** Like `solve`, but keeps this thread until it is done. */
export function solveSync(level: Level, options: PublicSolveOptions = {}): SolveResult {
  return withSafeExit((): SolveResult => solver.solveSync(checkedLevel(level), checkedOptions(options, SOLVE_CHECKS)));
}

/**
 * Shortens a solution in LURD until it is proved minimal or a limit is met, and lets the event loop run meanwhile.
 * @throws RangeError if the solution does not win.
 */
export async function optimize(
  level: Level,
  solution: string,
  options: PublicOptimizeOptions = {},
): Promise<OptimizeResult> {
  return withSafeExitAsync(
    (): Promise<OptimizeResult> =>
      solver.optimize(checkedLevel(level), checkedSolution(solution), checkedOptions(options, OPTIMIZE_CHECKS)),
  );
}

/** Like `optimize`, but keeps this thread until it is done. */
export function optimizeSync(level: Level, solution: string, options: PublicOptimizeOptions = {}): OptimizeResult {
  return withSafeExit(
    (): OptimizeResult =>
      solver.optimizeSync(checkedLevel(level), checkedSolution(solution), checkedOptions(options, OPTIMIZE_CHECKS)),
  );
}

/** What is known of a level without a search. */
export function analyse(level: Level): analysis.Analysis {
  return withSafeExit((): analysis.Analysis => analysis.analyse(checkedLevel(level)));
}
