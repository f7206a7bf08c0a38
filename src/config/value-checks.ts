// Validates what a config file or a caller of the library gives us. The browser entry uses it, so it needs no Node.

import { MINIMIZED_COUNTS } from '../solver/types.ts';
import { listOf, quote } from '../wording.ts';

/** Throws unless the value suits its name: a `TypeError` for the wrong type, and otherwise a `RangeError`. */
export type ValueCheck = (value: unknown, name: string) => void;
export type KeyChecks = Readonly<Record<string, ValueCheck>>;

interface ValueTypes {
  string: string;
  number: number;
  boolean: boolean;
  object: Record<string, unknown>;
  function: unknown;
}

export function mustBe(name: string, expected: string, value: unknown): string {
  return `"${name}" must be ${expected}, not ${quote(value)}.`;
}

export function expecting<Type extends keyof ValueTypes>(
  type: Type,
  expected: string,
  test?: (value: ValueTypes[Type]) => boolean,
): ValueCheck {
  return (value: unknown, name: string): void => {
    if (type === 'object' ? !isObject(value) : typeof value !== type)
      throw new TypeError(mustBe(name, expected, value));
    if (test?.(value as ValueTypes[Type]) === false) throw new RangeError(mustBe(name, expected, value));
  };
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function isText(value: unknown): value is string {
  return typeof value === 'string' && value !== '';
}

export function wholeNumber(least: number, most: number = Number.POSITIVE_INFINITY): ValueCheck {
  const range = Number.isFinite(most) ? `from ${least} to ${most}` : `of ${least} or more`;
  const test = (value: number): boolean => Number.isInteger(value) && value >= least && value <= most;
  return expecting('number', `a whole number ${range}`, test);
}

export function oneOf(...choices: readonly string[]): ValueCheck {
  return expecting('string', listOf(choices.map(quote), 'or'), (value: string): boolean => choices.includes(value));
}

export const anObject = expecting('object', 'an object');
export const aBoolean = expecting('boolean', 'true or false');
export const aFunction = expecting('function', 'a function');
export const aName = expecting('string', 'a name', isText);
export const seconds = expecting(
  'number',
  'a number of seconds, or 0 for no limit',
  (value: number): boolean => value >= 0,
);
export const aMinimize = oneOf(...MINIMIZED_COUNTS, 'none');
export const anAlgorithm = oneOf('auto', 'bfs', 'astar');

/** A search only reads `aborted`. As in `fetch`, null is no signal. */
export function aSignal(value: unknown, name: string): void {
  if (value === null || (isObject(value) && typeof value.aborted === 'boolean')) return;
  throw new TypeError(mustBe(name, 'an AbortSignal', value));
}

/** Checks each key of an object. A key that is not in `checks` is an error that lists those that are. */
export function checkKeys(object: unknown, checks: KeyChecks, prefix = ''): void {
  // A Map or a signal has no keys of its own, and would pass for empty options.
  if (!isObject(object) || Symbol.toStringTag in object)
    throw new TypeError(mustBe(prefix.slice(0, -1) || 'options', 'a plain object', object));
  for (const [key, value] of Object.entries(object)) {
    if (!Object.hasOwn(checks, key)) {
      throw new TypeError(
        `There is no key ${quote(prefix + key)}. The keys are ${listOf(Object.keys(checks).sort())}.`,
      );
    }
    if (value !== undefined) checks[key](value, prefix + key);
  }
}

/** Runs checks for a function that is documented to throw an error class of its own. */
export function failingWith(Failure: new (message: string) => Error, check: () => void, prefix = ''): void {
  try {
    check();
  } catch (error) {
    throw new Failure(prefix + (error as Error).message);
  }
}
