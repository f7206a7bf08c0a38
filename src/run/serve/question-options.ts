import type { CheckSettings } from '../../check/settings.ts';
import { OPTION_CHECKS } from '../../config/option-checks.ts';
import { expecting, type KeyChecks } from '../../config/value-checks.ts';
import { listOf, quote } from '../../wording.ts';

/** What a question may add to its level. */
interface QuestionOptions extends Partial<Pick<CheckSettings, 'minimize' | 'timeLimit' | 'workLimit'>> {
  readonly played?: string;
}

const CHECKS: KeyChecks = {
  played: expecting('string', 'a string of the letters l, u, r and d'),
  minimize: OPTION_CHECKS.minimize,
  timeLimit: OPTION_CHECKS.timeLimit,
  workLimit: OPTION_CHECKS.workLimit,
};
const NAMES = Object.keys(CHECKS);

/** Counts to minimize, or moves that are not a capitalized word. */
const OPTION_VALUE = /^(?:pushes(?:,moves)?|moves(?:,pushes)?|(?![LURD][lurd]+$)[lurdLURD]+)$/;
/** Keys of a level that may rightly hold such a value. */
const FREE_TEXT_KEY = /^(?:title|name|label|author)$|solution|direction|facing/i;
/** Other words for the options, and settings that only the whole process takes. */
const OPTION_WORD =
  /^(?:optimi[sz]e|objective|metric|play|actions?|history|timeout|(?:max)?(?:time|work|seconds)|limit|budget|options?|settings|config|algorithm|memory|threads|dialect|legend|rules|keys|suggest|edgeiswall)$/;

/**
 * Takes the options out of a question, where null stands for none. Any other key is a property of the level, as in a
 * pack, unless it seems meant as an option: ignoring that would answer another question.
 * @throws TypeError or RangeError, which names the key.
 */
export function optionsOf(question: Record<string, unknown>): QuestionOptions {
  const options: Record<string, unknown> = {};
  for (const [key, value] of Object.entries(question)) {
    if (value === null) continue;
    if (isOption(key)) {
      CHECKS[key](value, key);
      options[key] = value;
    } else if (key !== 'id' && key !== 'rows' && seemsAnOption(key, value)) {
      throw new TypeError(`A question has no option ${quote(key)}. Its options are ${listOf(NAMES)}.`);
    }
  }
  return options;
}

function isOption(key: string): boolean {
  return Object.hasOwn(CHECKS, key);
}

function seemsAnOption(key: string, value: unknown): boolean {
  if (typeof value === 'string' && OPTION_VALUE.test(value) && !FREE_TEXT_KEY.test(key)) return true;
  const word = key.toLowerCase().replace(/[\s_-]/g, '');
  // A count under one of these names is a par.
  if (/^(?:moves|steps)$/.test(word) && (Array.isArray(value) || /^[lurd]+$/i.test(String(value)))) return true;
  const resembles = (name: string): boolean => word.includes(name) || isWithinEdits(word, name, 2);
  // These are close to `played`, and parts of a level.
  if (/^p?layers?$/.test(word)) return false;
  return OPTION_WORD.test(word) || NAMES.some((name: string): boolean => resembles(name.toLowerCase()));
}

/** Whether the Levenshtein distance is at most `edits`. */
function isWithinEdits(first: string, second: string, edits: number): boolean {
  if (Math.abs(first.length - second.length) > edits) return false;
  if (first === '' || second === '') return true;
  const [firstRest, secondRest] = [first.slice(1), second.slice(1)];
  if (first[0] === second[0]) return isWithinEdits(firstRest, secondRest, edits);
  return (
    isWithinEdits(firstRest, secondRest, edits - 1) ||
    isWithinEdits(firstRest, second, edits - 1) ||
    isWithinEdits(first, secondRest, edits - 1)
  );
}
