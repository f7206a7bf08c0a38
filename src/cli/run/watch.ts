import { SettledLevels, watchFiles } from '../../play/watch.ts';
import { EXIT, UsageError } from '../exit.ts';
import type { Input } from '../inputs.ts';
import { complain } from '../output.ts';
import type { SourceLevel } from './level-source.ts';
import { Run, type RunPlan } from './run.ts';

/** Runs now and after each save, each time on the levels that have changed, until `stop` aborts. */
export async function runOnEverySave(inputs: readonly Input[], plan: RunPlan, stop: AbortSignal): Promise<number> {
  const files = inputs.map(({ file }: Input): string => file);
  const settled = new SettledLevels();
  const watch = {
    wants: ({ file, parsed }: SourceLevel): boolean => !parsed || !settled.has(file, parsed),
    onReported: ({ file, parsed }: SourceLevel): void => parsed && settled.add(file, parsed),
  };
  await watchFiles(files, stop, async (outdated: AbortSignal): Promise<void> => {
    settled.nextRound();
    try {
      await new Run({ ...plan, watch }, outdated).exitCode();
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      complain(error.message);
    }
    if (!outdated.aborted) process.stderr.write('Waiting for a save. Ctrl-C ends.\n\n');
  });
  return EXIT.interrupted;
}
