import { UsageError } from '../../errors.ts';
import type { SourceLevel } from '../../files/level-source.ts';
import { describeSkipped, type SkippedFile } from '../../files/skipped.ts';
import type { MakeReporter } from '../../report/reporter.ts';
import { reporterFor } from '../../report/reporter-table.ts';
import type { CheckedLevel } from '../../run/checked-level.ts';
import { Run, type RunRequest } from '../../run/run.ts';
import type { ShardRequest } from '../../run/shard.ts';
import type { ReportedLevels } from '../../run/watch.ts';
import type { SolveResult } from '../../solver/types.ts';
import { count } from '../../wording.ts';
import { EXIT } from '../exit.ts';
import type { RunFlags } from '../flags.ts';
import { outputBacklog, printError, warnOfFailure, warnOfLoweredMemory } from '../output.ts';
import { StatusLine } from '../status-line.ts';
import { REPORT_STYLES, ReportWriter } from './report-writer.ts';

export interface CommandRun
  extends Pick<RunRequest, 'source' | 'settings' | 'solutions' | 'isWholeProject' | 'proofs'>,
    Pick<ShardRequest, 'command' | 'maxWarnings'> {
  readonly flags: RunFlags;
  /** A command's own report, in place of `flags.format`. */
  readonly reporter?: MakeReporter;
  /** For `--watch`: the levels to leave out. Those that this run reports are added. */
  readonly reported?: ReportedLevels;
}

/** Runs as the flags say, prints the report as it goes, and gives the exit code. */
export async function reportRun(given: CommandRun, signal: AbortSignal): Promise<number> {
  const { command, settings, flags, maxWarnings, reported } = given;
  const run = await Run.open(requestOf(given, signal), {
    onSkipped: (skipped: SkippedFile): unknown => flags.listSkipped && printError(describeSkipped(skipped), 'note'),
    onFailed: ({ message }: UsageError): void => printError(message),
  });
  const { summary, isSingle } = run;
  if (summary.files === 0) {
    const { failedFiles, skippedFiles } = summary;
    if (failedFiles > 0) return EXIT.usage;
    const skips = skippedFiles > 0 ? `; passed over ${count(skippedFiles, 'file')}` : '';
    throw new UsageError(`found no level${skips}. "sokoban-solve init" searches the project and works out a legend`);
  }
  if (reported && run.isEmpty) return EXIT.ok;

  const { minimize, memory } = settings;
  warnOfLoweredMemory(memory);
  const showSolutions = flags.showSolutions === true || flags.keys !== undefined;
  const makeReporter = given.reporter ?? (await reporterFor(flags.format));
  const context = { style: REPORT_STYLES[command], minimize, isSingle, showSolutions };
  const report = new ReportWriter(makeReporter, { ...context, shard: flags.shard, isSelection: Boolean(flags.level) });
  const status = StatusLine.open(isSingle ? undefined : run.levels({ onFailed: (): void => {} }), minimize);
  // Under `--watch` the signal tells of a save, which outdates what is still to come.
  const isOutdated = (): boolean => reported !== undefined && signal.aborted;
  try {
    await run.check({
      onLevel(checked: CheckedLevel, level: SourceLevel): void {
        if (isOutdated()) return;
        report.write(checked);
        status?.onDone(level);
        reported?.add(level);
      },
      onProgress: status && ((level: SourceLevel, known: SolveResult): void => status.onProgress(level, known)),
      onFailure: warnOfFailure,
      backlog: outputBacklog,
    });
  } finally {
    status?.close();
    report.flush();
  }
  return isOutdated() ? EXIT.interrupted : report.close(summary, maxWarnings);
}

function requestOf(given: CommandRun, signal: AbortSignal): RunRequest {
  const { command, maxWarnings, flags, reported, reporter: _, ...own } = given;
  const { threads, totalTime, failFast, resume } = flags;
  const shard = flags.shard && { ...flags.shard, command, maxWarnings, isSelection: flags.level && true };
  // The time limit that `solve` has by default is only a backstop to a work limit that was asked for.
  const repeatable = flags.workLimit && flags.timeLimit === undefined ? true : undefined;
  const filter = reported && ((level: SourceLevel): boolean => !reported.has(level));
  return { ...own, signal, threads, totalTime, failFast, resume, shard, repeatable, filter };
}
