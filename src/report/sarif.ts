import { isAbsolute, relative, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { LevelRecord, Problem } from '../check/record.ts';
import { describeSkipped, type SkippedFile } from '../files/skipped.ts';
import type { Rule } from '../lint/rule.ts';
import { RULES } from '../lint/rule-table.ts';
import type { CheckedLevel } from '../run/checked-level.ts';
import { describeUnnamedSkips, isIncomplete, type Summary } from '../run/summary.ts';
import { safeJson } from '../safe-text.ts';
import { VERSION } from '../version.ts';
import { count, listOf } from '../wording.ts';
import { JsonList } from './json.ts';
import type { Reporter } from './reporter.ts';
import { describeLevel } from './wording.ts';

const SCHEMA = 'https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json';
/** GitHub refuses a run with more. */
const MOST_RESULTS = 25_000;

/** SARIF 2.1.0, which code scanning services and editors read. Errors come first, so that a limit drops warnings. */
export function sarifReporter(): Reporter {
  const driver = { name: 'sokoban-solve', version: VERSION, rules: RULES.map(descriptorOf) };
  const run = `{"tool":${safeJson({ driver })},"columnKind":"utf16CodeUnits","results":[`;
  const results = new JsonList();
  const counts = { error: 0, warning: 0 };
  const warnings: object[] = [];
  const take = (problem: Problem, record: LevelRecord): string => {
    if (++counts[problem.severity] > MOST_RESULTS) return '';
    if (problem.severity === 'error') return results.item(resultOf(problem, record));
    warnings.push(resultOf(problem, record));
    return '';
  };
  return {
    head: `{"$schema":"${SCHEMA}","version":"2.1.0","runs":[${run}`,
    entry: ({ record }: CheckedLevel): string =>
      record.problems.map((problem: Problem): string => take(problem, record)).join(''),
    foot(summary: Summary): string {
      const shown = warnings.slice(0, Math.max(MOST_RESULTS - counts.error, 0));
      const omission = describeOmission(counts.error - MOST_RESULTS, counts.warning - shown.length);
      const items = shown.map((warning: object): string => results.item(warning)).join('');
      return `${items}\n],"invocations":[${safeJson(invocationOf(summary, omission))}]}]}\n`;
    },
  };
}

function describeOmission(errors: number, warnings: number): string | undefined {
  const more = [
    errors > 0 ? count(errors, 'more error') : [],
    warnings > 0 ? count(warnings, 'more warning') : [],
  ].flat();
  if (more.length === 0) return undefined;
  return `Left out: ${listOf(more)}, since GitHub takes at most ${count(MOST_RESULTS, 'result')}. --format jsonl has them all.`;
}

function invocationOf(summary: Summary, omission?: string): object {
  const notes = summary.skipped.map((skipped: SkippedFile): object => ({
    level: 'note',
    message: messageOf(describeSkipped(skipped)),
    locations: [{ physicalLocation: { artifactLocation: { uri: uriOf(skipped.file) } } }],
  }));
  const unnamed = describeUnnamedSkips(summary);
  if (unnamed) notes.push({ level: 'note', message: messageOf(unnamed) });
  if (omission) notes.push({ level: 'warning', message: messageOf(omission) });
  return {
    executionSuccessful: !isIncomplete(summary),
    toolExecutionNotifications: notes.length > 0 ? notes : undefined,
  };
}

function descriptorOf({ name, description, severity, dataFault }: Rule): object {
  const effect = dataFault ? ' As an error it makes the level invalid, and nothing is searched.' : '';
  const setting =
    dataFault === 'fatal'
      ? 'The rule cannot be lowered.'
      : `Set its severity with --rule ${name}=error, warning or off.`;
  const help = `Each result names the fault and its remedy. ${setting} The package's docs/rules.md has an example under "${name}".`;
  return {
    id: name,
    shortDescription: messageOf(description),
    fullDescription: messageOf(description + effect),
    help: messageOf(help),
    defaultConfiguration: severity === 'off' ? { enabled: false } : { level: severity },
  };
}

function resultOf({ rule, severity, message, line, column }: Problem, record: LevelRecord): object {
  const physicalLocation = {
    artifactLocation: { uri: uriOf(record.file) },
    region: { startLine: line, startColumn: column, endColumn: column + 1 },
  };
  const logicalLocations = record.level === null ? [] : [{ name: describeLevel(record) }];
  return {
    ruleId: rule,
    level: severity,
    message: messageOf(message),
    locations: [{ physicalLocation, logicalLocations }],
  };
}

/** In a SARIF message, braces mark placeholders and `[text](target)` a link. */
function messageOf(text: string): object {
  const plain = text.replace(/[{}]/g, '$&$&');
  return { text: plain.includes('](') ? plain.replace(/[\\[\]]/g, '\\$&') : plain };
}

/** Services match a result to a repository's file by its relative path. */
function uriOf(file: string): string {
  const path = relative('.', file);
  if (isAbsolute(file) && (isAbsolute(path) || path.startsWith(`..${sep}`))) return pathToFileURL(file).href;
  return path.split(sep).map(encodeURIComponent).join('/');
}
