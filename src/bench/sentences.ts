// What the table and the page say in words. All of it is plain text, which each of them escapes.
import { describeSkipped } from '../files/skipped.ts';
import { count, listOf } from '../wording.ts';
import { isSolved } from './series.ts';
import { engineSettings, GRACE_SECONDS } from './settings.ts';
import type { BenchReport, Comparison, LevelChange, LevelRun, OmittedLevels, Series, TimeRatio } from './types.ts';

/** Of a list of levels or files. The JSON report has them all. */
const MOST_NAMED = 10;

export function withCommas(value: number): string {
  return value.toLocaleString('en-US');
}

export function solverLabel({ name, kind }: Series): string {
  return kind === 'peer' ? `${name} (peer)` : name;
}

/** What a solver may spend on one level. `peerLimit` is the time limit of `bench` itself. */
export function limitsOf(series: Series, peerLimit: number): string {
  if (series.kind === 'peer')
    return peerLimit ? `time limit ${peerLimit} s, plus ${GRACE_SECONDS} s to start and answer` : 'no time limit';
  const { timeLimit, workLimit, memory } = engineSettings(series);
  return [
    timeLimit ? `time limit ${timeLimit} s` : 'no time limit',
    workLimit ? `work limit ${withCommas(workLimit)}` : 'no work limit',
    ...(memory ? [`memory limit ${withCommas(memory)} MiB`] : []),
  ].join(', ');
}

/** A solver's limits, what it searched for, and what became of the levels that it did not solve. */
export function solverLine(series: Series, peerLimit: number): string {
  const tally = new Map<string, number>();
  for (const run of series.levels) if (!isSolved(run)) tally.set(outcomeOf(run), (tally.get(outcomeOf(run)) ?? 0) + 1);
  const unsolved = Array.from(
    tally,
    ([outcome, levels]: [string, number]): string => `${withCommas(levels)} ${outcome}`,
  );
  return [
    `${solverLabel(series)}: ${limitsOf(series, peerLimit)}.`,
    ...(series.kind === 'engine' ? [searchOf(series)] : []),
    ...(unsolved.length > 0 ? [`Not solved: ${unsolved.join(', ')}.`] : []),
  ].join(' ');
}

export function goalOf(engine: Series): string {
  const { units } = engineSettings(engine);
  return units.length > 0 ? `minimizes ${units.join(', then ')}` : 'stops at its first solution';
}

function searchOf(engine: Series): string {
  const { threads, searchFlags } = engineSettings(engine);
  const flags = searchFlags.length > 0 ? `, with ${searchFlags.join(' ')}` : '';
  return `It ${goalOf(engine)}, on ${count(threads, 'thread')}${flags}.`;
}

function outcomeOf({ status, failure, reason }: LevelRun): string {
  if (failure) return 'failed';
  if (status !== 'unknown') return status;
  return reason ? `out of ${reason}` : 'given up';
}

export function ratioLine({ series, against, levels, median }: TimeRatio): string {
  if (median === undefined) return `${series} and ${against} solve no level in common.`;
  return `Time of ${series} divided by that of ${against}, level by level: the median of these ratios is ${median.toPrecision(3)}, on the ${count(levels, 'level')} that both solve.`;
}

/** What a reader must know before trusting the figures. */
export function caveatsOf(report: BenchReport): string[] {
  const { series, wrongAnswers, leftOut, skipped } = report;
  const files = skipped.slice(0, MOST_NAMED).map(describeSkipped);
  if (skipped.length > MOST_NAMED) files.push(`passed over ${count(skipped.length - MOST_NAMED, 'more file')}`);
  return [
    ...wrongAnswers.map((answer: string): string => `WRONG ${answer}`),
    ...(report.interrupted ? [interruptionOf(report)] : []),
    ...series.flatMap(failureLines),
    ...leftOut.flatMap(leftOutLines),
    ...files.map((line: string): string => `Left out: ${line}.`),
  ];
}

function interruptionOf({ series, levels }: BenchReport): string {
  const progress = series.map(({ name, total }: Series): string =>
    total.levels === 0
      ? `${name} finished no level`
      : `${name} finished ${withCommas(total.levels)} of ${count(levels, 'level')}`,
  );
  return `Interrupted: ${progress.join('; ')}.`;
}

/** One line if it failed on any level. A peer that was called wrongly would otherwise pass for a weak one. */
export function failureLines({ name, levels }: Series): string[] {
  const failed = levels.filter((run: LevelRun): unknown => run.failure);
  if (failed.length === 0) return [];
  const [{ pack, level, failure }] = failed;
  return [`${name} failed on ${count(failed.length, 'level')}; on ${pack} level ${level} with ${failure}`];
}

function leftOutLines({ pack, invalid, selected = [], unselected }: OmittedLevels): string[] {
  return [
    ...(unselected > 0
      ? [`Left out: ${count(unselected, 'level')} of ${pack}, since --level chose only ${rangesOf(selected)}.`]
      : []),
    ...(invalid.length > 0
      ? [`Left out: ${count(invalid.length, 'level')} of ${pack} with invalid data (${rangesOf(invalid)}).`]
      : []),
  ];
}

/** "3 and 5-9". */
function rangesOf(numbers: readonly number[]): string {
  const has = new Set(numbers);
  const firsts = [...has].filter((each: number): boolean => !has.has(each - 1));
  const ranges = firsts.slice(0, MOST_NAMED).map((first: number): string => {
    let last = first;
    while (has.has(last + 1)) last++;
    return last > first ? `${first}-${last}` : `${first}`;
  });
  return listOf(firsts.length > MOST_NAMED ? [...ranges, 'others'] : ranges);
}

/** The lines on `--compare`: how the two runs differ, and then each engine's gains and losses. */
export function comparisonLines({
  series,
  comparisons = [],
  earlierRun,
  machine,
  wholeProcess,
}: BenchReport): string[] {
  const lines: string[] = [];
  if (earlierRun?.wholeProcess !== wholeProcess)
    lines.push('Times are not compared, since only one of the runs had a process for each level.');
  else if (earlierRun.cpu !== undefined && earlierRun.cpu !== machine.cpu)
    lines.push(`The earlier run was on another processor, ${earlierRun.cpu}, so its times may differ for that alone.`);
  const linesOf = (engine: Series): string[] => {
    const comparison = comparisons.find((each: Comparison): boolean => each.series === engine.name);
    if (engine.levels.length === 0) return [`${engine.name} is not compared: it finished no level.`];
    if (!comparison) return [`${engine.name} is not compared: the earlier run has no engine of that name.`];
    if (comparison.levels === 0) return [`${engine.name} is not compared: the two runs have no level in common.`];
    return changeLines(engine, comparison);
  };
  return [...lines, ...series.filter(({ kind }: Series): boolean => kind === 'engine').flatMap(linesOf)];
}

function changeLines({ name, words, signature, total }: Series, comparison: Comparison): string[] {
  const { levels, gains, losses, medianTimeRatio, timedLevels, oldLevels, oldSignature, oldWords } = comparison;
  const time =
    medianTimeRatio === undefined
      ? ''
      : `; new time divided by old, level by level, has a median of ${medianTimeRatio.toPrecision(3)} on the ${count(timedLevels, 'level')} that both runs solve`;
  const [flags, oldFlags] = [words.join(' '), oldWords?.join(' ')];
  const listed = (mark: string, changes: readonly LevelChange[]): string[] =>
    changes.map(
      ({ pack, level, was, now }: LevelChange): string => `  ${mark} ${pack} level ${level}: ${was}, now ${now}`,
    );
  return [
    `${name} against the earlier run, on ${count(levels, 'level')}: ${gains.length} gained, ${losses.length} lost${time}.`,
    ...(levels < total.levels ? [`  The earlier run lacks ${count(total.levels - levels, 'level')} of this one.`] : []),
    ...(levels < oldLevels ? [`  This run lacks ${count(oldLevels - levels, 'level')} of the earlier one.`] : []),
    ...(oldFlags !== undefined && oldFlags !== flags ? [`  Its flags were ${oldFlags}, and are now ${flags}.`] : []),
    ...(signature && oldSignature && signature !== oldSignature ? [`  The signature was ${oldSignature}.`] : []),
    ...listed('+', gains),
    ...listed('-', losses),
  ];
}
