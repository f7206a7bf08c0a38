import type { CheckSettings } from '../../check/settings.ts';
import { OPTION_CHECKS } from '../../config/option-checks.ts';
import { aBoolean, type KeyChecks, mustBe, oneOf } from '../../config/value-checks.ts';
import type { ReadOptions } from '../../formats/types.ts';
import { BLOCKED_MOVES, type BlockedMoves } from '../../formats/verify.ts';
import { listOf, quote } from '../../wording.ts';

/** What a question may add to its level. */
export interface QuestionOptions
  extends Partial<Pick<CheckSettings, 'minimize' | 'timeLimit' | 'workLimit'>>,
    Pick<ReadOptions, 'dialect' | 'legend'> {
  readonly played?: string | readonly (string | number)[];
  readonly blockedMoves?: BlockedMoves;
  readonly next?: boolean;
}

function someMoves(value: unknown, name: string): void {
  const isMove = (item: unknown): boolean => typeof item === 'string' || typeof item === 'number';
  if (typeof value === 'string' || (Array.isArray(value) && value.every(isMove))) return;
  throw new TypeError(mustBe(name, 'a string of moves, or a list of them', value));
}

const CHECKS: KeyChecks = {
  played: someMoves,
  blockedMoves: oneOf(...BLOCKED_MOVES),
  next: aBoolean,
  dialect: OPTION_CHECKS.dialect,
  legend: OPTION_CHECKS.legend,
  minimize: OPTION_CHECKS.minimize,
  timeLimit: OPTION_CHECKS.timeLimit,
  workLimit: OPTION_CHECKS.workLimit,
};
const NAMES = Object.keys(CHECKS);
/** The options whose misspellings are refused. The others are too close to a level's properties, as `next` is to `text`. */
const DISTINCT_NAMES = ['played', 'blockedmoves', 'minimize', 'timelimit', 'worklimit'];

/** Counts to minimize, or moves that are not a capitalized word. */
const OPTION_VALUE = /^(?:pushes(?:,moves)?|moves(?:,pushes)?|(?![LURD][lurd]+$)[lurdLURD]+)$/;
/** Keys of a level that may rightly hold such a value. */
const FREE_TEXT_KEY = /^(?:title|name|label|author)$|solution|direction|facing/i;
/** Other words for the options, and settings that only the whole process takes. */
const OPTION_WORD =
  /^(?:optimi[sz]e|objective|metric|play|actions?|history|timeout|(?:max)?(?:time|work|seconds)|limit|budget|options?|settings|config|algorithm|memory|threads|dialect|legend|nextmoves?|blocked|rules|keys|suggest|edgeiswall)$/;

/**
 * Takes the options out of a question, where null stands for none. Any other key is a property of the level, as in a
 * pack, unless it seems meant as an option: ignoring that would answer another question.
 * @throws TypeError or RangeError, which names the key.
 */
export function optionsOf(question: Record<string, unknown>): QuestionOptions {
  const options: Record<string, unknown> = {};
  for (const [key, value] of Object.entries(question)) {
    if (value === null) continue;
    // In a game's pack, `next` may name the level that follows.
    if (key === 'next' && !/^(?:true|false|1)$/i.test(textOf(value))) continue;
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

/** Empty for a list or an object, on which `String` may fail. */
function textOf(value: unknown): string {
  return typeof value === 'object' ? '' : String(value);
}

function seemsAnOption(key: string, value: unknown): boolean {
  if (typeof value === 'string' && OPTION_VALUE.test(value) && !FREE_TEXT_KEY.test(key)) return true;
  const word = key.toLowerCase().replace(/[\s_-]/g, '');
  if (word === 'next' && value === true) return true;
  // A count under one of these names is a par.
  if (/^(?:moves|steps)$/.test(word) && (Array.isArray(value) || /^[lurd]+$/i.test(textOf(value)))) return true;
  const resembles = (name: string): boolean => word.includes(name) || isWithinEdits(word, name, 2);
  // These are close to `played`, and parts of a level.
  if (/^p?layers?$/.test(word)) return false;
  return OPTION_WORD.test(word) || DISTINCT_NAMES.some(resembles);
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
