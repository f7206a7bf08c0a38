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
import { JsonList } from './json.ts';
import type { Reporter } from './reporter.ts';
import { describeLevel } from './wording.ts';

const SCHEMA = 'https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json';

/** SARIF 2.1.0, which code scanning services and editors read. */
export function sarifReporter(): Reporter {
  const driver = { name: 'sokoban-solve', version: VERSION, rules: RULES.map(descriptorOf) };
  const run = `{"tool":${safeJson({ driver })},"columnKind":"utf16CodeUnits","results":[`;
  const results = new JsonList();
  return {
    head: `{"$schema":"${SCHEMA}","version":"2.1.0","runs":[${run}`,
    entry: ({ record }: CheckedLevel): string =>
      record.problems.map((problem: Problem): string => results.item(resultOf(problem, record))).join(''),
    foot: (summary: Summary): string => `\n],"invocations":[${safeJson(invocationOf(summary))}]}]}\n`,
  };
}

function invocationOf(summary: Summary): object {
  const notes = summary.skipped.map((skipped: SkippedFile): object => ({
    level: 'note',
    message: messageOf(describeSkipped(skipped)),
    locations: [{ physicalLocation: { artifactLocation: { uri: uriOf(skipped.file) } } }],
  }));
  const unnamed = describeUnnamedSkips(summary);
  if (unnamed) notes.push({ level: 'note', message: messageOf(unnamed) });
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
