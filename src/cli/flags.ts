import { type Command, InvalidArgumentError, Option } from 'commander';
import { LevelSelection } from '../files/level-selection.ts';
import { KEY_LAYOUTS, type KeyLayout } from '../game/lurd.ts';
import { REPORT_FORMATS, type ReportFormat } from '../report/reporter-table.ts';
import type { Shard } from '../run/shard.ts';
import { SEARCH_NAMES } from '../solver/portfolio/strategies.ts';
import { type Algorithm, MINIMIZED_COUNTS, type Minimize } from '../solver/types.ts';
import { printError } from './output.ts';

export interface ReadFlags {
  readonly level?: LevelSelection;
  readonly dialect?: string;
  readonly encoding?: string;
}

/** A flag that was not given is absent, so that a command or a config file can supply its default. */
export interface SearchFlags {
  readonly minimize?: Minimize;
  readonly algorithm?: Algorithm;
  readonly timeLimit?: number;
  readonly workLimit?: number;
  readonly threads?: number;
  readonly memory?: number;
  readonly without?: readonly string[];
  readonly only?: readonly string[];
}

export interface ReportFlags {
  readonly format: ReportFormat;
  readonly showSolutions?: boolean;
}

/** The flags that `solve` and `lint` share. */
export interface RunFlags extends ReadFlags, SearchFlags, ReportFlags {
  readonly rule?: readonly string[];
  readonly keys?: KeyLayout;
  readonly suggest?: boolean;
  readonly totalTime?: number;
  readonly listSkipped?: boolean;
  readonly failFast?: boolean;
  readonly shard?: Shard;
  readonly resume?: string;
  /** False for `--no-config`. */
  readonly config?: string | false;
}

export function parseSeconds(text: string): number {
  if (/^(\d+\.?\d*|\.\d+)$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a number of seconds, such as 10 or 0.5.');
}

/** A parser of whole numbers within a range. They may be written as `2000000` or `2e6`. */
export function wholeNumber(least: number, most = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text: string): number => {
    const value = /^\d+(\.\d+)?(e\d+)?$/i.test(text) ? Number(text) : Number.NaN;
    if (Number.isInteger(value) && value >= least && value <= most) return value;
    const range = most === Number.MAX_SAFE_INTEGER ? `of ${least} or more` : `from ${least} to ${most}`;
    throw new InvalidArgumentError(`Give a whole number ${range}.`);
  };
}

/** The parser of a file that is read and then written, which standard input cannot be. */
export function fileToKeep(path: string): string {
  if (path !== '-' && path !== '') return path;
  throw new InvalidArgumentError('Give the name of a file.');
}

/** The parser of a flag that may be repeated. */
export function collect(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}

function parseLevels(text: string): LevelSelection {
  try {
    return LevelSelection.parse(text);
  } catch (error) {
    throw new InvalidArgumentError((error as Error).message);
  }
}

function collectSearch(name: string, earlier?: readonly string[]): string[] {
  if (SEARCH_NAMES.includes(name)) return collect(name, earlier);
  throw new InvalidArgumentError(`The searches are ${SEARCH_NAMES.join(', ')}.`);
}

/** What `--without` names, and all that `--only` does not. */
export function searchesLeftOut({ without, only }: SearchFlags): readonly string[] | undefined {
  if (!only) return without;
  return SEARCH_NAMES.filter((name: string): boolean => !only.includes(name) || without?.includes(name) === true);
}

export function keysOption(description: string): Option {
  return new Option('--keys <layout>', description).choices(Object.keys(KEY_LAYOUTS));
}

export function ruleOption(): Option {
  return new Option('--rule <name=severity>', 'set a rule to error, warning or off; repeatable').argParser(collect);
}

export function addConfigFlags(command: Command): Command {
  return command
    .option('--config <file>', 'read settings from this file (default: the nearest config)')
    .option('--no-config', 'read no config');
}

/** Says where `--level` is not followed to the letter. */
function noteSelection(level: LevelSelection | undefined, keepsOrder: boolean): void {
  if (level?.repeated) printError(`--level names level ${level.repeated} more than once. It is taken once.`, 'note');
  if (level?.isOutOfOrder && !keepsOrder)
    printError('levels are taken in the order of their file. Only convert keeps the order of --level.', 'note');
}

export function addReadFlags(command: Command, { keepsOrder = false } = {}): Command {
  return command
    .hook('preAction', (): void => noteSelection(command.opts<ReadFlags>().level, keepsOrder))
    .option('-l, --level <list>', 'levels by position in their file, such as 3,5-9', parseLevels)
    .option('--dialect <name>', "the board's symbols (default: recognised from the text)")
    .option('--encoding <name>', 'the text encoding, such as gbk (default: UTF-8, or what the file declares)');
}

const MAX_THREADS = 1024;

export function threadsOption(): Option {
  const description = 'searching threads in all (default: the cores available)';
  return new Option('-j, --threads <count>', description).argParser(wholeNumber(1, MAX_THREADS));
}

/** `shown` holds the defaults as the help should word them. */
export function addSearchFlags(
  command: Command,
  shown = { minimize: 'pushes', timeLimit: '10', workLimit: 'none' },
): Command {
  const minimize = `what to prove minimal; a second count breaks ties, and none stops at the first solution (default: ${shown.minimize})`;
  return command
    .addOption(new Option('-m, --minimize <unit>', minimize).choices([...MINIMIZED_COUNTS, 'none']))
    .addOption(
      new Option('--algorithm <name>', 'auto, the default, uses every search').choices(['auto', 'bfs', 'astar']),
    )
    .option(
      '-t, --time-limit <seconds>',
      `wall time for each level; 0 is no limit (default: ${shown.timeLimit})`,
      parseSeconds,
    )
    .option(
      '--work-limit <units>',
      `positions to expand for each level, the same on every machine; 0 is no limit (default: ${shown.workLimit})`,
      wholeNumber(0),
    )
    .addOption(threadsOption())
    .option('--memory <MiB>', 'search memory for all threads together (default: fitted to the machine)', wholeNumber(1))
    .option('--without <search>', 'leave a search out of auto, to measure what it adds; repeatable', collectSearch)
    .option('--only <search>', 'run just this search; repeatable', collectSearch);
}

export function formatOption(formats: readonly string[] = REPORT_FORMATS): Option {
  return new Option('-f, --format <name>', 'the report on standard output').choices(formats).default('text');
}

function parseShard(text: string): Shard {
  const [index, count] = /^\d{1,9}\/\d{1,9}$/.test(text) ? text.split('/').map(Number) : [];
  if (index >= 1 && index <= count) return { index, count };
  throw new InvalidArgumentError('Give i/n with i from 1 to n, such as 2/4.');
}

/** The flags that shape what a record holds. */
export function addRecordFlags(command: Command): Command {
  return command
    .addOption(keysOption('also give solutions as key presses'))
    .addOption(ruleOption())
    .option('--suggest', 'offer one-square edits that make an unsolvable level solvable');
}

export function addRunFlags(command: Command, formats?: readonly string[]): Command {
  addRecordFlags(command.optionsGroup('Report:').addOption(formatOption(formats)))
    .option('--list-skipped', 'name the files that were passed over')
    .optionsGroup('The whole run:')
    .option('--total-time <seconds>', 'wall time for all searches together', parseSeconds)
    .option('--fail-fast', 'stop at the first level that has an error')
    .option('--shard <i/n>', 'take every n-th level, starting with the i-th; see merge', parseShard)
    .option('--resume <file>', 'keep the records of this JSON Lines file, and add the missing ones to it', fileToKeep);
  return addConfigFlags(command);
}

/** The end of a command's help, from argument lines and what each does. Pass it to `addHelpText('after', …)`. */
export function examples(purposes: Record<string, string>): string {
  const lines = Object.entries(purposes).map(
    ([args, purpose]: [string, string]): string => `  # ${purpose}\n  sokoban-solve ${args}`,
  );
  return `\nExamples:\n${lines.join('\n\n')}`;
}
