import { type Command, Option } from 'commander';
import { checkData } from '../../check/check-data.ts';
import type { VerifyRecord } from '../../check/verify-level.ts';
import { UsageError } from '../../errors.ts';
import { describeCounts, describeLevel } from '../../report/wording.ts';
import { type OptimizeRecord, optimizeLevel, type Win } from '../../run/optimize/optimize-level.ts';
import { PackCopy } from '../../run/optimize/pack-copy.ts';
import { fitResources } from '../../run/threads/machine.ts';
import { Pool } from '../../run/threads/pool.ts';
import { safeJson, safePath, safeText } from '../../safe-text.ts';
import { MINIMIZED_COUNTS, type MinimizedCounts, type SolveResult } from '../../solver/types.ts';
import { count } from '../../wording.ts';
import { openPack, solveSettingsOf } from '../config.ts';
import { EXIT } from '../exit.ts';
import { examples, parseSeconds, type SearchFlags, threadsOption, wholeNumber } from '../flags.ts';
import { interruptible } from '../interrupt.ts';
import { printError, warnOfFailure, warnOfLoweredMemory, writeOutput } from '../output.ts';
import { StatusLine } from '../status-line.ts';
import { addMovesArguments, givenMoves, type MovesFlags } from './verify/arguments.ts';
import { recordsOf, textOf } from './verify/index.ts';

interface OptimizeFlags extends MovesFlags, Pick<SearchFlags, 'timeLimit' | 'workLimit' | 'threads' | 'memory'> {
  readonly minimize: MinimizedCounts;
  readonly output?: string;
}

export function define(command: Command): void {
  addMovesArguments(command)
    .description('Shorten a solution. With no moves given, shorten the best one stored with each level of the file.')
    .addOption(
      new Option('-m, --minimize <unit>', 'what to have fewer of; a second count breaks ties')
        .choices(MINIMIZED_COUNTS)
        .default('pushes'),
    )
    .option('-t, --time-limit <seconds>', 'wall time for each level; 0 is no limit (default: 10)', parseSeconds)
    .option('--work-limit <units>', 'work for each level, the same on every machine (default: none)', wholeNumber(0))
    .addOption(threadsOption())
    .option('--memory <MiB>', 'search memory (default: fitted to the machine)', wholeNumber(1))
    .option('-o, --output <file>', 'also write the pack to a new file, with the shorter solutions added')
    .addHelpText(
      'after',
      examples({
        'optimize level.txt ddllUdlUrrdLL': 'shorten a solution',
        'optimize pack.sok --minimize moves': 'look for fewer moves on every level that has a solution',
        'optimize pack.sok -o shorter.sok': 'keep the results in a copy of the pack',
      }),
    )
    .action(async (file: string, moves: string[], flags: OptimizeFlags): Promise<void> => {
      process.exitCode = await run(file, moves, flags);
    });
}

async function run(file: string, words: readonly string[], flags: OptimizeFlags): Promise<number> {
  const { minimize, format, output } = flags;
  if (output === '-') throw new UsageError('--output needs the name of a new file');
  const given = await givenMoves(file, words, flags);
  const { pack: whole, config } = await openPack(file, { ...flags, level: undefined });
  const pack = flags.level?.pick(whole, file) ?? whole;
  const settings = solveSettingsOf(flags, config);
  const played = [...recordsOf(file, pack, settings, { given })];
  const copy = output === undefined ? undefined : new PackCopy(output, whole);

  const records: (OptimizeRecord | VerifyRecord)[] = [];
  const report = (record: OptimizeRecord | VerifyRecord, text: string): void => {
    records.push(record);
    if (format !== 'json') writeOutput(`${format === 'text' ? text : safeJson(record)}\n`);
  };
  const wins = new Map<number | null, Win[]>();
  for (const record of played) {
    if (!record.ok) report(record, textOf(record));
    else if (record.status === 'won') wins.set(record.level, [...(wins.get(record.level) ?? []), record as Win]);
  }
  const hasFailed = records.length > 0;
  if (!hasFailed && wins.size === 0)
    throw new UsageError(`${file} stores no moves that win. Give them after its name.`);

  return interruptible(async (signal: AbortSignal): Promise<number> => {
    const { timeLimit, workLimit, memory } = settings;
    warnOfLoweredMemory(memory);
    // Under a work limit one thread does it all, so that the result repeats.
    const pool = new Pool(fitResources(workLimit > 0 ? 1 : flags.threads, memory), warnOfFailure);
    const status = StatusLine.open(wins.size > 1 ? wins.keys() : undefined, minimize);
    try {
      for (const parsed of pack.levels) {
        const own = wins.get(parsed.number);
        const level = own && checkData(parsed, settings).level;
        if (!own || !level || signal.aborted) continue;
        const place = { parsed, position: parsed.number };
        const onProgress = (known: SolveResult): void => status?.onProgress(place, known);
        const options = { minimize, timeLimit, workLimit, signal, onProgress };
        const record = await optimizeLevel(pool, level, own, options, flags.keys);
        status?.onDone(place);
        report(record, describeRecord(record, minimize));
        if (record.improved || given) copy?.add(record);
      }
    } finally {
      status?.close();
      await pool.close();
    }
    if (format === 'json') writeOutput(`${safeJson(records)}\n`);
    if (signal.aborted) printError('levels that had not started are left as they were.', 'interrupted');
    for (const loss of copy?.save() ?? []) printError(`${output}: ${loss}.`, 'warning');
    return signal.aborted ? EXIT.interrupted : hasFailed ? EXIT.errors : EXIT.ok;
  });
}

function describeRecord(record: OptimizeRecord, minimize: MinimizedCounts): string {
  const { file, before, improved, keys, solution } = record;
  const change = improved ? `from ${count(before.pushes, 'push')}, ${count(before.moves, 'move')} to` : 'unchanged at';
  return `${safeText(`${safePath(file)}: ${describeLevel(record)}: ${change} ${describeCounts(record, minimize)}`)}\n${keys ?? solution}`;
}
