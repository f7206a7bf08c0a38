import type { Command } from 'commander';
import { expandPaths } from '../../files/inputs.ts';
import { reporterFor } from '../../report/reporter-table.ts';
import type { CheckedLevel } from '../../run/checked-level.ts';
import { mergeShards } from '../../run/merge-shards.ts';
import { examples, formatOption, type ReportFlags, wholeNumber } from '../flags.ts';
import { outputBacklog } from '../output.ts';
import { REPORT_STYLES, ReportWriter } from '../run/report-writer.ts';

interface MergeFlags extends ReportFlags {
  readonly maxWarnings?: number;
}

export function define(command: Command): void {
  command
    .description('Join the JSON Lines of all shards of a run into the report and exit code of an unsharded run.')
    .argument('<path...>', 'files, folders or globs with what --shard i/n --format jsonl printed; - for standard input')
    .addOption(formatOption())
    .option('-s, --show-solutions', 'print the solutions in the text report of solve')
    .option(
      '--max-warnings <count>',
      "fail if there are more warnings than this (default: the shards')",
      wholeNumber(0),
    )
    .addHelpText(
      'after',
      examples({
        'lint levels/ --shard 1/2 --format jsonl > shard-1.jsonl': 'on one machine; 2/2 on another',
        'merge shard-*.jsonl --format sarif > levels.sarif': 'one report for both',
      }),
    )
    .action(merge);
}

async function merge(paths: readonly string[], flags: MergeFlags): Promise<void> {
  const { whole, levels, summary } = await mergeShards(await expandPaths(paths));
  const report = new ReportWriter(await reporterFor(flags.format), {
    style: REPORT_STYLES[whole.command],
    minimize: whole.minimize,
    isSelection: whole.isSelection,
    isSingle: levels.length === 1,
    showSolutions: flags.showSolutions ?? levels.some(({ record }: CheckedLevel): boolean => record.keys !== undefined),
  });
  for (const level of levels) {
    report.write(level);
    await outputBacklog();
  }
  process.exitCode = report.close(summary, flags.maxWarnings ?? whole.maxWarnings);
}
