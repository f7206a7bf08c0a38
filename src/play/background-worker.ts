import type { Level } from '../game/level.ts';
import { solveSync } from '../search/solve.ts';
import type { SolveOptions, SolveResult } from '../search/types.ts';

export interface SearchTask {
  readonly position: Level;
  readonly options: SolveOptions;
  /** Shared with the game, which sets it when it no longer wants the answer. */
  readonly dropped: Int32Array;
}

export default function search({ position, options, dropped }: SearchTask): SolveResult | undefined {
  const signal = {
    get aborted(): boolean {
      return Atomics.load(dropped, 0) !== 0;
    },
  };
  return signal.aborted ? undefined : solveSync(position, { ...options, signal });
}
