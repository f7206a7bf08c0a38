import { emptyFileRecord, faultsOfFile, faultsOfParNames, withFileFaults } from '../check/check-file.ts';
import { checkLevelAsync, checkWithoutSearch } from '../check/check-level.ts';
import { DuplicateFinder } from '../check/duplicates.ts';
import type { Fault } from '../check/problem-list.ts';
import type { LevelRecord } from '../check/record.ts';
import { type CheckOptions, makeSettings } from '../check/settings.ts';
import { SolutionBook } from '../config/solutions/book.ts';
import { readPack } from '../formats/read.ts';
import type { ParsedLevel, ReadOptions } from '../formats/types.ts';
import type { ParNames } from '../lint/pars.ts';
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

/** A level, or a file that has none. The first of a file has the faults of that file as a whole. */
interface LevelOfFile {
  readonly file: string;
  readonly parsed?: ParsedLevel;
  readonly faults: readonly Fault[];
  readonly parNames?: ParNames;
}

/**
 * Lints the content of one file, or several named files, on the calling thread. Gives a record for each level, as
 * `sokoban-solve lint --format jsonl` prints them. It reads no config and no file.
 * @throws LintError or FormatOptionError for a bad option, and TypeError for bad input. Faults in the levels are
 * problems in the records.
 */
export function lint(
  input: string | Uint8Array | Iterable<LintSource>,
  options: LintOptions = {},
): Promise<LevelRecord[]> {
  return lintWithin(input, options, (wanted?: number): number | undefined => wanted);
}

/** `lint`, with the search memory chosen by `fitMemory`. It does not use `run/`, whose files and threads need Node. */
export function lintWithin(
  input: string | Uint8Array | Iterable<LintSource>,
  options: LintOptions,
  fitMemory: (wanted?: number) => number | undefined,
): Promise<LevelRecord[]> {
  return withSafeExitAsync(async (): Promise<LevelRecord[]> => {
    const sources = checkedLintSources(input, options);
    const settings = makeSettings('lint', options, { memory: fitMemory(options.memory) });
    const { signal, solutions } = options;
    const book = solutions === undefined ? undefined : new SolutionBook(readPack(solutions));
    const duplicates = new DuplicateFinder();
    const runFaults = faultsOfParNames(Object.keys(settings.pars), levelsOf(sources, options), settings, false);
    const records: LevelRecord[] = [];
    for (const { file, parsed, faults: fileFaults } of levelsOf(sources, options)) {
      const faults = records.length === 0 ? [...fileFaults, ...runFaults] : fileFaults;
      if (!parsed) {
        records.push(emptyFileRecord(file, faults, settings));
        continue;
      }
      const hooks = { signal, knownSolution: book?.find(parsed) };
      const record = signal?.aborted
        ? checkWithoutSearch(file, parsed, settings, 'interrupted', hooks)
        : await checkLevelAsync(file, parsed, settings, hooks);
      records.push(duplicates.mark(withFileFaults(record, faults, settings)));
    }
    return records;
  });
}

function* levelsOf(sources: readonly LintSource[], options: ReadOptions): Generator<LevelOfFile> {
  for (const { file, content } of sources) {
    const pack = readPack(content, { ...options, fileName: file });
    let unreported: readonly Fault[] | undefined = faultsOfFile(pack, options.pars);
    for (const parsed of pack.levels) {
      yield { file, parsed, faults: unreported ?? [], parNames: options.pars };
      unreported = undefined;
    }
    if (unreported) yield { file, faults: unreported };
  }
}
