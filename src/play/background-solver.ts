import { copyOf, type Level } from '../game/level.ts';
import { fitResources } from '../run/threads/machine.ts';
import { Pool } from '../run/threads/pool.ts';
import { solve } from '../solver/solve.ts';
import type { SolveOptions, SolveResult } from '../solver/types.ts';

/** Resolves to nothing if `signal` aborts. */
export type BackgroundSearch = (
  position: Level,
  options: SolveOptions,
  signal: AbortSignal,
) => Promise<SolveResult | undefined>;

/** The main thread for the adviser, and another for the level's minimum. */
const THREADS = 2;
const MEBIBYTES = 1024;

/** Searches on another thread, which starts when it is first needed. */
export class BackgroundSolver {
  private readonly pool = new Pool(fitResources(THREADS, MEBIBYTES));
  /** MiB for each thread, so that the long search cannot starve the adviser. */
  readonly memory = this.pool.resources.memory / THREADS;

  readonly search: BackgroundSearch = async (
    position: Level,
    { onProgress, ...plainOptions }: SolveOptions,
    signal: AbortSignal,
  ): Promise<SolveResult | undefined> => {
    if (signal.aborted) return undefined;
    const level = copyOf(position);
    const options = { ...plainOptions, memory: this.memory };
    let previous: SolveResult | undefined;
    const reportChange = (known: SolveResult): void => {
      const hasChanged = known.lowerBound !== previous?.lowerBound || known.solution !== previous?.solution;
      if (hasChanged && !signal.aborted) onProgress?.(known);
      previous = known;
    };
    const task = this.pool.newTask(false, reportChange);
    signal.addEventListener('abort', (): void => task.control.stop());
    try {
      const result = await (this.pool.resources.threads === THREADS
        ? this.pool.search({ level, options }, task)
        : solve(level, { ...options, signal, onProgress: reportChange }));
      return signal.aborted ? undefined : result;
    } catch (error) {
      if (signal.aborted) return undefined;
      throw error;
    }
  };

  close(): Promise<void> {
    return this.pool.close();
  }
}
