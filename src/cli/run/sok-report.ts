// `solve --format sok`: the pack goes to standard output when the run ends, and its problems to standard error.
import { UsageError } from '../../errors.ts';
import type { LevelSource } from '../../files/level-source.ts';
import { type Conversion, convertPack } from '../../formats/convert.ts';
import type { Pack } from '../../formats/types.ts';
import type { ParNames } from '../../lint/pars.ts';
import type { ReportContext, Reporter } from '../../report/reporter.ts';
import { textReporter } from '../../report/text.ts';
import { describeSummary } from '../../report/wording.ts';
import type { CheckedLevel } from '../../run/checked-level.ts';
import { ConvertTarget } from '../../run/convert-target.ts';
import { SolvedPack } from '../../run/solved-pack.ts';
import type { Summary } from '../../run/summary.ts';
import { count } from '../../wording.ts';
import { explainConversion, say, textFor } from '../conversion-messages.ts';
import { EXIT } from '../exit.ts';
import { printError, showStatus } from '../output.ts';
import { type CommandRun, reportRun } from './report-run.ts';

interface PackFile {
  readonly file: string;
  readonly pack: Pack;
}

export async function reportAsSok(
  run: CommandRun,
  options: { readonly writesPars: boolean; readonly parNames: ParNames },
  signal: AbortSignal,
): Promise<number> {
  const { file, pack } = onlyPackOf(run.source);
  const target = new ConvertTarget(undefined);
  target.checkNotRedirectedToSource(file, pack);
  const solved = new SolvedPack(pack, { ...options, minimize: run.settings.minimize });
  // A pack that cannot be written is refused before any time is spent on searching.
  const trial = toSok(solved.pack);
  if (trial.text === undefined) {
    explain(file, trial);
    return EXIT.errors;
  }

  let isRefused = false;
  const finish = (summary: Summary, context: ReportContext): string => {
    const conversion = toSok(solved.pack);
    showStatus('');
    explain(file, conversion);
    const { text } = conversion;
    isRefused = text === undefined;
    if (text === undefined) return '';
    for (const { message, at } of solved.wrongPars) say(`${file}:${at?.line}:${at?.column}: warning: ${message}`);
    const pars = options.writesPars ? ` and ${count(solved.parsAdded, 'par')}` : '';
    const others =
      context.isSelection || summary.stoppedBy ? ' Levels that were not searched are printed as they were.' : '';
    say(describeSummary(summary, context)[0]);
    say(`Added ${count(solved.solutionsAdded, 'solution')}${pars}.${others}`);
    return textFor(target, file, text);
  };
  const reporter = (context: ReportContext): Reporter => {
    const problems = textReporter({ ...context, style: 'problems', colour: false });
    return {
      head: '',
      entry(checked: CheckedLevel): string {
        solved.add(checked.record);
        if (checked.record.problems.length > 0) {
          showStatus('');
          process.stderr.write(problems.entry(checked));
        }
        return '';
      },
      foot: (summary: Summary): string => finish(summary, context),
    };
  };
  const exitCode = await reportRun({ ...run, reporter, solutions: solved }, signal);
  return isRefused ? EXIT.errors : exitCode;
}

/** The whole of the run's one file, whatever `--level` picks. */
function onlyPackOf(source: LevelSource): PackFile {
  let only: PackFile | undefined;
  const onRead = (file: string, pack: Pack): void => {
    if (only)
      throw new UsageError(`--format sok prints one pack, but ${only.file} and ${file} are two. Name one file.`);
    only = { file, pack };
  };
  for (const _ of source.levels({ onRead }));
  if (!only) throw new UsageError('found no level. Name the file of a pack.');
  return only;
}

function toSok(pack: Pack): Conversion {
  return convertPack(pack, { format: 'sok' }, { keepsFaultyRows: true });
}

function explain(file: string, conversion: Conversion): void {
  explainConversion(file, conversion);
  if (conversion.text === undefined)
    printError('nothing was written. Mend the file, or pick its sound levels with convert --level.');
}
