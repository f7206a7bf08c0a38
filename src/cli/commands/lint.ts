import { resolve } from 'node:path';
import type { Command } from 'commander';
import { makeSettings } from '../../check/settings.ts';
import type { Config } from '../../config/config.ts';
import type { Declaration } from '../../config/declarations.ts';
import { SolutionsFile } from '../../config/solutions-file.ts';
import { UsageError } from '../../errors.ts';
import { coversProject, expandPaths, type Input } from '../../files/inputs.ts';
import { count } from '../../wording.ts';
import { checkOptionsOf, configOf, openInputs } from '../config.ts';
import {
  addReadFlags,
  addRunFlags,
  addSearchFlags,
  examples,
  fileToKeep,
  type RunFlags,
  wholeNumber,
} from '../flags.ts';
import { interruptible } from '../interrupt.ts';
import { printError } from '../output.ts';
import { reportRun } from '../run/report-run.ts';

interface LintFlags extends RunFlags {
  readonly maxWarnings?: number;
  readonly solutions?: string;
  readonly updateSolutions?: boolean;
  readonly duplicatesAcrossFiles?: boolean;
}

export function define(command: Command): void {
  command
    .description('Check that the data of every level is right and that it can be solved.')
    .argument('[path...]', "files, folders or globs; - for standard input (default: the config's paths)")
    .option('--max-warnings <count>', 'fail if there are more warnings than this', wholeNumber(0))
    .option('--solutions <file>', 'replay the solutions in this SOK file instead of searching', fileToKeep)
    .option('--update-solutions', 'add the solutions that were found to that file')
    .option('--duplicates-across-files', 'also report a level that repeats one in another file');
  addReadFlags(command.optionsGroup('Reading:'));
  addSearchFlags(command.optionsGroup('Search:'), {
    minimize: 'none',
    timeLimit: '0',
    workLimit: 'about 30 s of one core',
  });
  addRunFlags(command)
    .addHelpText(
      'after',
      examples({
        'lint levels/': 'check every level in a folder',
        'lint levels/ --format github --max-warnings 0': 'annotate a pull request, and let no warning pass',
        'lint levels/ --solutions solutions.sok --update-solutions':
          'store solutions, so that later runs only replay them',
        'lint broken.txt --suggest': 'find edits that make a level solvable',
      }),
    )
    .action(lint);
}

async function lint(given: readonly string[], flags: LintFlags): Promise<void> {
  const config = await configOf(flags);
  const { duplicatesAcrossFiles, maxWarnings = config.maxWarnings } = flags;
  const settings = makeSettings('lint', config.options, { ...checkOptionsOf(flags), duplicatesAcrossFiles });
  const listed = config.paths.flatMap(globsOf);
  const paths = given.length > 0 ? given : listed;
  if (paths.length === 0)
    throw new UsageError(
      'name the files or folders to lint, or list them under "paths" in a config, which "sokoban-solve init" writes',
    );
  const solutions = openSolutions(flags, config);
  const isOwnFile = ({ file, walked }: Input): boolean =>
    (config.file !== undefined && resolve(file) === resolve(config.file)) ||
    ((walked || flags.updateSolutions === true) && solutions?.isAt(file) === true);
  // Where a count guards the files, those that are gone are missing levels.
  const optional = new Set(given.length > 0 ? [] : config.paths.filter(hasCount).flatMap(globsOf));
  const inputs = await expandPaths(paths, { ignore: config.ignore, ignoresNamed: true, isOwnFile, optional });
  const covers = (globs: readonly string[]): boolean => flags.level === undefined && coversProject(paths, globs);
  const declared = config.declared.apply(inputs, ({ files }: Declaration): boolean => covers(files));
  const source = await openInputs(declared, flags, config);
  const isWholeProject = covers(listed);
  const run = { command: 'lint', source, settings, flags, maxWarnings, solutions, isWholeProject } as const;
  process.exitCode = await interruptible(async (signal: AbortSignal): Promise<number> => {
    const exitCode = await reportRun(run, signal);
    const saved = solutions?.save();
    if (saved) printError(`stored ${count(saved, 'solution')} in ${solutions?.path}`, 'note');
    return exitCode;
  });
}

function globsOf(item: string | Declaration): string | readonly string[] {
  return typeof item === 'string' ? item : item.files;
}

function hasCount(item: string | Declaration): boolean {
  return typeof item !== 'string' && item.levels !== undefined;
}

function openSolutions({ solutions, updateSolutions }: LintFlags, config: Config): SolutionsFile | undefined {
  const path = solutions ?? config.solutions;
  if (path !== undefined) return SolutionsFile.open(path, { update: updateSolutions });
  if (updateSolutions) throw new UsageError('--update-solutions needs --solutions FILE, or "solutions" in a config');
  return undefined;
}
