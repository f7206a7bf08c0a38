import { type Command, InvalidArgumentError, Option } from 'commander';
import { UsageError } from '../../errors.ts';
import { expandPaths, type Input } from '../../files/inputs.ts';
import { isStream } from '../../files/read-file.ts';
import { REPORT_FORMATS, type ReportFormat } from '../../report/reporter-table.ts';
import { configOf, openInputs, solveSettingsOf } from '../config.ts';
import { addReadFlags, addRunFlags, addSearchFlags, examples, type RunFlags } from '../flags.ts';
import { interruptible } from '../interrupt.ts';
import { type CommandRun, reportRun } from '../run/report-run.ts';
import type { FoundFiles } from '../run/watch.ts';

interface SolveFlags extends Omit<RunFlags, 'format'> {
  readonly format: ReportFormat | 'sok';
  readonly writePars?: boolean;
  readonly watch?: boolean;
  readonly proofs?: string;
}

export function define(command: Command): void {
  command
    .description('Find whether each level can be solved, in how few pushes, and what is wrong with its data.')
    .argument('<path...>', 'files, folders or globs; - for standard input')
    .option('-s, --show-solutions', "print the solutions of a pack's levels too")
    .option('--proofs <folder>', 'write a certificate of each bound that has one, for verify --proof', folderName)
    .option('--write-pars', 'with --format sok, also store each proved minimum as a par')
    .addOption(
      new Option('-w, --watch', 'solve again whatever changes when a file is saved').conflicts(['shard', 'resume']),
    );
  addReadFlags(command.optionsGroup('Reading:'));
  addSearchFlags(command.optionsGroup('Search:'));
  addRunFlags(command, [...REPORT_FORMATS, 'sok'])
    .addHelpText(
      'after',
      examples({
        'level.txt': 'the fewest pushes, proved, with a solution',
        'level.txt --minimize moves --keys wasd': 'the fewest moves, as key presses for a game',
        'level.txt --watch': 'a new answer each time the level is saved',
        'pack.slc --level 3,5-9 --time-limit 60': 'some levels of a pack, with a minute for each',
        'pack.xsb --format sok > solved.sok': 'the pack, with each solution stored under its level',
        'level.txt --minimize pushes,moves': 'the fewest pushes and, for those, the fewest moves',
        'packs/ --minimize none --format jsonl': 'any solution to every level in a folder, for a script',
      }),
    )
    .action(solve);
}

async function solve(paths: readonly string[], given: SolveFlags): Promise<void> {
  const { format, writePars = false } = given;
  if (writePars && format !== 'sok') throw new UsageError('--write-pars needs --format sok');
  if (given.shard && format === 'sok')
    throw new UsageError(
      '--format sok prints a whole pack. Run the shards with --format jsonl, join them with cat, and give that file to --resume.',
    );
  const flags = { ...given, format: format === 'sok' ? 'text' : format };
  const find = async (onFailed?: (error: UsageError) => void): Promise<FoundFiles> => {
    const config = await configOf(flags);
    return { config, inputs: await expandPaths(paths, { ignore: config.ignore, onFailed }) };
  };
  const open = async ({ config, inputs }: FoundFiles): Promise<CommandRun> => ({
    command: 'solve',
    flags,
    proofs: flags.proofs,
    settings: solveSettingsOf(flags, config),
    source: await openInputs(inputs, flags, config),
  });
  const found = await find();
  if (flags.watch) checkWatchable(found.inputs, given);
  const run = await open(found);
  process.exitCode = await interruptible(async (signal: AbortSignal): Promise<number> => {
    if (format === 'sok') {
      const { reportAsSok } = await import('../run/sok-report.ts');
      const parNames = run.source.optionsOf(found.inputs[0]?.file ?? '').pars ?? {};
      return reportAsSok(run, { writesPars: writePars, parNames }, signal);
    }
    if (!flags.watch) return reportRun(run, signal);
    const { runOnEverySave } = await import('../run/watch.ts');
    return runOnEverySave(find, open, signal);
  });
}

function folderName(path: string): string {
  if (path !== '-' && path !== '') return path;
  throw new InvalidArgumentError('Give the name of a folder.');
}

function checkWatchable(inputs: readonly Input[], { format }: SolveFlags): void {
  if (inputs.some(({ file, walked }: Input): boolean => !walked && isStream(file)))
    throw new UsageError('--watch needs files, not standard input or a pipe');
  if (format !== 'text' && format !== 'jsonl')
    throw new UsageError(`--watch never ends, so it cannot write --format ${format}. Use text or jsonl.`);
}
