import type { LevelRecord } from '../check/record.ts';
import { type CheckOptions, makeSettings } from '../check/settings.ts';
import { LevelSource, type SourceLevel } from '../files/level-source.ts';
import type { ReadOptions } from '../formats/types.ts';
import type { CheckedLevel } from '../run/checked-level.ts';
import { Run } from '../run/run.ts';
import { withSafeExitAsync } from '../safe-exit.ts';
import type { SolveResult } from '../solver/types.ts';
import { checkSolvePackArguments } from './pack-arguments.ts';

export interface SolvePackOptions extends Omit<CheckOptions, 'keys' | 'without'>, ReadOptions {
  /** Searching threads in all, the calling one included. Default: the cores available. */
  readonly threads?: number;
  /** Wall seconds for all searches together. Levels that it leaves no time for are `unknown`. */
  readonly totalTime?: number;
  /** Ends the run. Levels that were started get a record of what is known; the others get none. */
  readonly signal?: AbortSignal;
  /** Gets each record as soon as those before it are ready. */
  readonly onRecord?: (record: LevelRecord) => void;
  /** Gets what is known so far of levels that take a while, with their numbers. */
  readonly onProgress?: (level: number, known: SolveResult) => void;
}

/**
 * Solves every level of a text on all cores. Gives the records that `sokoban-solve --format jsonl` prints, in order.
 * @throws LintError or FormatOptionError for a bad option, and TypeError for bad input. Faults in the levels are
 * problems in the records.
 */
export async function solvePack(input: string | Uint8Array, options: SolvePackOptions = {}): Promise<LevelRecord[]> {
  checkSolvePackArguments(input, options);
  const { fileName: file = '-', threads, totalTime, signal, onRecord, onProgress } = options;
  const source = new LevelSource([{ file, content: input, walked: false }], options);
  const failed = new AbortController();
  const run = await Run.open({
    source,
    settings: makeSettings('solve', options),
    threads,
    totalTime,
    signal: signal ? AbortSignal.any([signal, failed.signal]) : failed.signal,
  });
  // Thrown into a search, the caller's error would pass for a crash of that search.
  const tellProgress = ({ parsed }: SourceLevel, known: SolveResult): void => {
    try {
      if (parsed) onProgress?.(parsed.number, known);
    } catch (error) {
      failed.abort(error);
    }
  };
  const records: LevelRecord[] = [];
  await withSafeExitAsync(
    (): Promise<void> =>
      run.check({
        onLevel({ record }: CheckedLevel): void {
          records.push(record);
          onRecord?.(record);
        },
        onProgress: onProgress && tellProgress,
      }),
  );
  failed.signal.throwIfAborted();
  return records;
}
