import type { UsageError } from '../../errors.ts';
import type { Input } from '../../files/inputs.ts';
import { ReportedLevels, watchFiles } from '../../run/watch.ts';
import type { Project } from '../config.ts';
import { EXIT, isUsersFault } from '../exit.ts';
import { printError } from '../output.ts';
import { type CommandRun, reportRun } from './report-run.ts';

export interface FoundFiles {
  readonly config: Project;
  readonly inputs: readonly Input[];
}

/** Runs now and after each save, each time on the levels that have changed, until `stop` aborts. */
export async function runOnEverySave(
  find: (onFailed: (error: UsageError) => void) => Promise<FoundFiles>,
  open: (found: FoundFiles) => Promise<CommandRun>,
  stop: AbortSignal,
): Promise<number> {
  const reported = new ReportedLevels();
  let referredFiles: Iterable<string> = [];
  const listFiles = async (): Promise<string[]> => {
    const { config, inputs } = await find((): void => {});
    const levelFiles = inputs.flatMap(({ file, skipped }: Input): string | never[] => (skipped ? [] : file));
    return config.file === undefined ? levelFiles : [config.file, ...levelFiles];
  };
  const round = async (outdated: AbortSignal): Promise<void> => {
    try {
      // A path that has gone may come back, and does not hold up the others.
      const found = await find(({ message }: UsageError): void => printError(message));
      const run = await open(found);
      referredFiles = run.source.referredFiles;
      reported.nextRound(run.settings);
      if (found.inputs.length > 0) await reportRun({ ...run, reported }, outdated);
    } catch (error) {
      if (!isUsersFault(error)) throw error;
      printError(error.message);
    }
    if (!outdated.aborted) process.stderr.write('Waiting for a save. Ctrl-C ends.\n\n');
  };
  await watchFiles(listFiles, stop, round, (): Iterable<string> => referredFiles);
  return EXIT.interrupted;
}
