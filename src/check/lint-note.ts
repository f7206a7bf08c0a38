/// <reference path="./yargs-parser-browser.d.ts" />
import yargsParser from 'yargs-parser/browser';
import { LintError } from '../errors.ts';
import { hasKey } from '../formats/notes.ts';
import type { Note } from '../formats/types.ts';
import { badLintNote } from '../lint/rules/read-faults.ts';
import { quote } from '../wording.ts';
import type { Fault } from './problem-list.ts';
import { parseRuleFlags } from './rule-settings.ts';
import type { CheckSettings } from './settings.ts';

const FLAGS = ['rule', 'time-limit', 'work-limit'];

export function isLintNote(note: Note): boolean {
  return hasKey(note, 'lint');
}

/** The settings for one level, after its `Lint:` notes. A note with a fault is left out whole, and added to `bad`. */
export function applyLintNotes(notes: readonly Note[], settings: CheckSettings, bad: Fault[]): CheckSettings {
  let { rules } = settings;
  let timeLimit: number | undefined;
  let workLimit: number | undefined;
  for (const note of notes) {
    if (!isLintNote(note)) continue;
    try {
      const flags = parseFlags(note.value ?? '');
      const noted = parseRuleFlags(flags.rule ?? []);
      [timeLimit, workLimit] = [limitIn(flags, 'time-limit') ?? timeLimit, limitIn(flags, 'work-limit') ?? workLimit];
      rules = { ...rules, ...noted };
    } catch (error) {
      if (!(error instanceof LintError)) throw error;
      bad.push({ rule: badLintNote.name, message: error.message, line: note.line, column: note.column });
    }
  }
  if (rules === settings.rules) return settings;
  // A noted budget replaces the run's whole budget, or the other limit would still cut the level short.
  const hasBudget = settings.takesLimitsFromNotes && (timeLimit ?? workLimit) !== undefined;
  return { ...settings, rules, ...(hasBudget && { timeLimit: timeLimit ?? 0, workLimit: workLimit ?? 0 }) };
}

type Flags = Partial<Record<string, string[]>>;

function parseFlags(text: string): Flags {
  const { _: words, ...flags } = yargsParser(text, {
    string: FLAGS,
    configuration: {
      'camel-case-expansion': false,
      'dot-notation': false,
      'boolean-negation': false,
      'unknown-options-as-args': true,
    },
  });
  const [stray] = [...Object.keys(flags).filter((flag: string): boolean => !FLAGS.includes(flag)), ...words];
  if (stray !== undefined) {
    throw new LintError(`A Lint note cannot hold ${quote(stray)}. It takes --rule, --time-limit and --work-limit.`);
  }
  return Object.fromEntries(
    FLAGS.map((flag: string): [string, string[]] => [flag, [flags[flag] ?? []].flat().map(String)]),
  );
}

function limitIn(flags: Flags, flag: 'time-limit' | 'work-limit'): number | undefined {
  const text = flags[flag]?.at(-1);
  if (text === undefined) return undefined;
  const limit = text.trim() === '' ? Number.NaN : Number(text);
  if (limit >= 0 && (flag === 'time-limit' ? Number.isFinite(limit) : Number.isInteger(limit))) return limit;
  const kind = flag === 'time-limit' ? 'a number of seconds' : 'a whole number';
  throw new LintError(`--${flag} takes ${kind}, or 0 for no limit, not ${quote(text)}.`);
}
