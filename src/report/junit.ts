import type { LevelRecord, Problem } from '../check/record.ts';
import { describeSkipped, type SkippedFile } from '../files/skipped.ts';
import type { CheckedLevel } from '../run/checked-level.ts';
import { describeUnnamedSkips, isIncomplete, type Summary } from '../run/summary.ts';
import type { ReportContext, Reporter } from './reporter.ts';
import { describeLevel, describeSummary, escapeMarkup as xml } from './wording.ts';

/** The test cases of one file. */
interface Suite {
  readonly name: string;
  readonly cases: string[];
  failures: number;
  seconds: number;
  readonly skipped?: number;
}

/** JUnit XML: a suite for each file, and a case for each level, which fails if the level has an error. */
export function junitReporter(context: ReportContext): Reporter {
  let suite: Suite | undefined;
  return {
    head: '<?xml version="1.0" encoding="UTF-8"?>\n<testsuites name="sokoban-solve">\n',
    entry({ record }: CheckedLevel): string {
      const finished = suite && suite.name !== record.file ? suiteElement(suite) : '';
      if (!suite || finished) suite = { name: record.file, cases: [], failures: 0, seconds: 0 };
      suite.cases.push(caseElement(record));
      suite.seconds += record.seconds;
      if (record.problems.some(isError)) suite.failures++;
      return finished;
    },
    foot(summary: Summary): string {
      const ending = isIncomplete(summary) ? incompleteRun(describeSummary(summary, context).join(' ')) : '';
      return `${suite ? suiteElement(suite) : ''}${skippedSuite(summary)}${ending}</testsuites>\n`;
    },
  };
}

function isError({ severity }: Problem): boolean {
  return severity === 'error';
}

function suiteElement({ name, cases, failures, seconds, skipped = 0 }: Suite): string {
  const counts = `tests="${cases.length}" failures="${failures}" errors="0" skipped="${skipped}" time="${seconds.toFixed(3)}"`;
  return `  <testsuite name="${xml(name)}" ${counts}>\n${cases.join('')}  </testsuite>\n`;
}

function caseElement(record: LevelRecord): string {
  const { file, problems, seconds } = record;
  const listed = (shown: readonly Problem[]): string =>
    shown
      .map(({ line, column, severity, message, rule }: Problem): string =>
        xml(`${file}:${line}:${column}: ${severity}: ${message} [${rule}]`),
      )
      .join('\n');
  const errors = problems.filter(isError);
  const warnings = problems.filter((problem: Problem): boolean => !isError(problem));
  let body = '';
  if (errors.length > 0) {
    body += `<failure type="${xml(errors[0].rule)}" message="${xml(errors[0].message)}">${listed(errors)}</failure>`;
  }
  if (warnings.length > 0) body += `<system-out>${listed(warnings)}</system-out>`;
  const names = `classname="${xml(file)}" name="${xml(describeLevel(record))}" file="${xml(file)}"`;
  return `    <testcase ${names} time="${seconds.toFixed(3)}"${body ? `>${body}</testcase>` : '/>'}\n`;
}

/** A skipped case for each file that was passed over. */
function skippedSuite(summary: Summary): string {
  const caseOf = (name: string, message: string): string =>
    `    <testcase classname="passed over" name="${xml(name)}"><skipped message="${xml(message)}"/></testcase>\n`;
  const cases = summary.skipped.map((skipped: SkippedFile): string => caseOf(skipped.file, describeSkipped(skipped)));
  const unnamed = describeUnnamedSkips(summary);
  if (unnamed) cases.push(caseOf('other files', unnamed));
  if (cases.length === 0) return '';
  return suiteElement({ name: 'passed over', cases, failures: 0, seconds: 0, skipped: cases.length });
}

/** A failing case, so that a report which lacks levels cannot look clean. */
function incompleteRun(message: string): string {
  const failure = `<failure type="incomplete" message="${xml(message)}"/>`;
  const cases = [`    <testcase classname="sokoban-solve" name="every level was checked">${failure}</testcase>\n`];
  return suiteElement({ name: 'sokoban-solve', cases, failures: 1, seconds: 0 });
}
