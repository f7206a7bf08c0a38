import type { LevelRecord } from '../check/record.ts';
import { type CheckOptions, makeSettings } from '../check/settings.ts';
import { SolutionBook } from '../config/solutions/book.ts';
import type { Input } from '../files/inputs.ts';
import { LevelSource } from '../files/level-source.ts';
import { readPack } from '../formats/read.ts';
import type { ReadOptions } from '../formats/types.ts';
import type { CheckedLevel } from '../run/checked-level.ts';
import { Run } from '../run/run.ts';
import { withSafeExitAsync } from '../safe-exit.ts';
import { checkedLintSources } from './pack-arguments.ts';

export interface LintSource {
  /** The name that records carry. Its extension settles the format where the text leaves doubt. */
  readonly file: string;
  readonly content: string | Uint8Array;
}

export interface LintOptions extends Omit<CheckOptions, 'keys' | 'without'>, ReadOptions {
  /** The content of a solutions file, whose moves are replayed in place of a search. */
  readonly solutions?: string | Uint8Array;
  /** Ends the searches. The levels that are left get every other check, and are `unknown` if they need one. */
  readonly signal?: { readonly aborted: boolean };
}

const SIGNAL_POLL_MILLISECONDS = 5;

/**
 * Lints the content of one file, or several named files, on the calling thread. Gives a record for each level, as
 * `sokoban-solve lint --format jsonl` prints them. It reads no config and no file.
 * @throws LintError or FormatOptionError for a bad option, and TypeError for bad input. Faults in the levels are
 * problems in the records.
 */
export async function lint(
  input: string | Uint8Array | Iterable<LintSource>,
  options: LintOptions = {},
): Promise<LevelRecord[]> {
  const sources = checkedLintSources(input, options);
  const inputs = sources.map(({ file, content }: LintSource): Input => ({ file, content, walked: false }));
  // As with `solve`, a signal need only have `aborted`, so it is polled.
  const stopper = new AbortController();
  const passOnAbort = (): unknown => options.signal?.aborted && stopper.abort();
  passOnAbort();
  const run = await Run.open({
    source: new LevelSource(inputs, options),
    settings: makeSettings('lint', options),
    solutions: options.solutions === undefined ? undefined : new SolutionBook(readPack(options.solutions)),
    threads: 1,
    signal: stopper.signal,
    finishesWithoutSearch: true,
  });
  const records: LevelRecord[] = [];
  const poll = options.signal && setInterval(passOnAbort, SIGNAL_POLL_MILLISECONDS);
  await withSafeExitAsync(
    (): Promise<void> =>
      run.check({
        onLevel: ({ record }: CheckedLevel): unknown => records.push(record),
        // No thread can have died, so this is an internal error, whose cause a `crashed` record would hide.
        onFailure(error: unknown): never {
          throw error;
        },
      }),
  ).finally((): void => clearInterval(poll));
  return records;
}
