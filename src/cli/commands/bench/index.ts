import { type Command, InvalidArgumentError, Option } from 'commander';
import { counterpart, failuresOf, parseReport, withComparison } from '../../../bench/compare.ts';
import { benchInputOf, builtInSource } from '../../../bench/levels.ts';
import { parsePeer } from '../../../bench/peer.ts';
import { runBench } from '../../../bench/run.ts';
import { failureLines } from '../../../bench/sentences.ts';
import { benchTable } from '../../../bench/table.ts';
import type { BenchInput, BenchLevel, BenchReport, Contender, LevelRun } from '../../../bench/types.ts';
import { UsageError } from '../../../errors.ts';
import { expandPaths } from '../../../files/inputs.ts';
import type { LevelSource } from '../../../files/level-source.ts';
import { readInput } from '../../../files/read-file.ts';
import { safeJson } from '../../../safe-text.ts';
import { DEFAULT_LINT_WORK, DEFAULT_TIME_LIMIT } from '../../../solver/types.ts';
import { count } from '../../../wording.ts';
import { configOf, openInputs } from '../../config.ts';
import { EXIT } from '../../exit.ts';
import {
  addReadFlags,
  addSearchFlags,
  collect,
  examples,
  type ReadFlags,
  type SearchFlags,
  wholeNumber,
} from '../../flags.ts';
import { interruptible } from '../../interrupt.ts';
import { printError, writeOutput } from '../../output.ts';
import { StatusLine } from '../../status-line.ts';
import { parseEngine } from './engines.ts';

interface BenchFlags extends ReadFlags, SearchFlags {
  readonly engine?: readonly string[];
  readonly peer?: readonly string[];
  readonly each?: boolean;
  readonly compare?: string;
  readonly maxLosses?: number;
  readonly maxSlowdown?: number;
  readonly format: 'table' | 'text' | 'json' | 'html';
}

export function define(command: Command): void {
  command
    .description('Measure the solver: alone, under several settings, or beside other solvers. One thread by default.')
    .argument('[pack...]', 'files, folders or globs (default: the built-in pack, with its signature)')
    .option('-e, --engine <flags>', "search flags to measure, such as '--algorithm bfs'; repeatable", collect)
    .option('--peer <command>', "another solver, with {} for the level's file; repeatable", collect)
    .option('--each', 'start a process for each level and time the whole of it (implied by --peer)')
    .option('--compare <file>', 'show gains and losses against an earlier JSON report')
    .option('--max-losses <count>', 'with --compare, fail if more levels are lost (default: 0)', wholeNumber(0))
    .option('--max-slowdown <ratio>', 'with --compare, fail if the median time grows more, such as 1.2', parseRatio)
    .addOption(
      new Option('-f, --format <name>', 'the form of the report')
        .choices(['table', 'text', 'json', 'html'])
        .default('table'),
    );
  addReadFlags(command);
  addSearchFlags(command)
    .addHelpText(
      'after',
      examples({
        bench: 'run the built-in pack and print its signature',
        "bench pack.xsb -e '--algorithm bfs' -e '--algorithm astar'": 'compare two settings',
        "bench pack.xsb --minimize none --peer 'festival {} -time 30 -cores 1'": 'race another solver',
        'bench pack.xsb --compare old.json': 'fail if a level that an earlier --format json run had is lost',
      }),
    )
    .action(async (paths: string[], flags: BenchFlags): Promise<void> => {
      process.exitCode = await bench(paths, flags);
    });
}

function parseRatio(text: string): number {
  if (Number(text) > 0) return Number(text);
  throw new InvalidArgumentError('Give a ratio, such as 1.2.');
}

async function bench(paths: readonly string[], flags: BenchFlags): Promise<number> {
  const isBuiltIn = paths.length === 0;
  // With work as the only limit, the signature is the same on every machine.
  const timeLimit = flags.timeLimit ?? (isBuiltIn && !flags.peer ? 0 : DEFAULT_TIME_LIMIT);
  const shared = { threads: 1, workLimit: isBuiltIn ? DEFAULT_LINT_WORK : undefined, ...flags, timeLimit };
  const contenders = contendersOf(flags, shared);
  const input = await readLevels(paths, flags);
  const levels = input.packs.flat();
  const wholeProcess = Boolean(flags.each || flags.peer);
  const old = await earlierReport(flags, contenders, levels, wholeProcess);

  const entry = [...process.execArgv, process.argv[1]];
  const plan = { ...input, contenders, entry, timeLimit, wholeProcess, withSignature: isBuiltIn && !flags.level };
  const runs = contenders.flatMap((): BenchLevel[] => levels);
  const status = StatusLine.open(runs.values(), 'none');
  const onLevel = (): void => status?.onDone();
  // The contenders run in sessions of their own, so a closed terminal would leave them searching.
  process.once('SIGHUP', (): unknown => process.emit('SIGTERM'));
  const measured = await interruptible(
    (signal: AbortSignal): Promise<BenchReport> => runBench({ ...plan, signal, onLevel }),
  ).finally((): void => status?.close());

  const report = old && flags.compare ? withComparison(measured, old, flags.compare) : measured;
  writeOutput(await rendered(report, flags.format));
  for (const line of report.series.flatMap(failureLines)) printError(line, 'warning');
  if (report.interrupted) return EXIT.interrupted;
  const failures = failuresOf(report, flags.maxLosses, flags.maxSlowdown);
  for (const failure of failures) printError(failure);
  return failures.length > 0 ? EXIT.errors : EXIT.ok;
}

function contendersOf({ engine = [''], peer = [] }: BenchFlags, shared: SearchFlags): Contender[] {
  const uses = new Map<string, number>();
  const all = [...engine.map((text: string): Contender => parseEngine(text, shared)), ...peer.map(parsePeer)];
  return all.map((contender: Contender): Contender => {
    const use = (uses.get(contender.name) ?? 0) + 1;
    uses.set(contender.name, use);
    return use === 1 ? contender : { ...contender, name: `${contender.name} (${use})` };
  });
}

async function readLevels(paths: readonly string[], flags: BenchFlags): Promise<BenchInput> {
  const source = paths.length === 0 ? builtInSource(flags.level) : await openSource(paths, flags);
  const input = benchInputOf(source, flags.level !== undefined);
  for (const { pack, invalid } of input.leftOut) {
    if (invalid.length > 0)
      printError(`${pack}: left out ${count(invalid.length, 'level')} with invalid data`, 'warning');
  }
  if (input.packs.length === 0) throw new UsageError('there is no valid level to measure');
  return input;
}

async function openSource(paths: readonly string[], flags: BenchFlags): Promise<LevelSource> {
  const config = await configOf({});
  const inputs = await expandPaths(paths, { ignore: config.ignore });
  return openInputs(inputs, flags, config);
}

/** A comparison with no level or engine in common is refused before any time is spent. */
async function earlierReport(
  { compare, maxLosses, maxSlowdown }: BenchFlags,
  contenders: readonly Contender[],
  levels: readonly BenchLevel[],
  wholeProcess: boolean,
): Promise<BenchReport | undefined> {
  if (compare === undefined) {
    if ((maxLosses ?? maxSlowdown) !== undefined)
      throw new UsageError('--max-losses and --max-slowdown need --compare');
    return undefined;
  }
  const old = parseReport(await readInput(compare), compare);
  const ids = new Set(levels.map((level: BenchLevel): string => level.id));
  const matches = (contender: Contender): boolean | undefined =>
    contender.kind === 'engine' &&
    counterpart(contender, contenders, old)?.levels.some((run: LevelRun): boolean => ids.has(run.id));
  if (!contenders.some(matches)) throw new UsageError(`${compare} has no run of these engines on these levels`);
  if (maxSlowdown !== undefined && old.wholeProcess !== wholeProcess) {
    throw new UsageError(`times cannot be compared: ${compare} was made ${wholeProcess ? 'without' : 'with'} --each`);
  }
  return old;
}

async function rendered(report: BenchReport, format: BenchFlags['format']): Promise<string> {
  if (format === 'json') return `${safeJson(report)}\n`;
  if (format !== 'html') return benchTable(report);
  return (await import('../../../bench/html-report.ts')).benchHtml(report);
}
