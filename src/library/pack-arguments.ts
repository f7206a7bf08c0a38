// Checks the arguments of the library's functions that take the content of a file.

import { OPTION_CHECKS, READ_CHECKS } from '../config/option-checks.ts';
import {
  aFunction,
  aName,
  aSignal,
  checkKeys,
  failingWith,
  isObject,
  type KeyChecks,
  mustBe,
  seconds,
  wholeNumber,
} from '../config/value-checks.ts';
import { LintError } from '../errors.ts';
import { FormatOptionError } from '../formats/dialects.ts';

/** By its tag, since a test runner's sandbox has a `Uint8Array` class of its own. */
function isContent(value: unknown): value is string | Uint8Array {
  return typeof value === 'string' || Object.prototype.toString.call(value) === '[object Uint8Array]';
}

function someContent(value: unknown, name: string): void {
  if (!isContent(value)) throw new TypeError(mustBe(name, 'the text of a file, or its bytes in a Uint8Array', value));
}

function anAbortSignal(value: unknown, name: string): void {
  if (!isObject(value) || typeof value.addEventListener !== 'function')
    throw new TypeError(mustBe(name, 'an AbortSignal', value));
}

const FILE_CHECKS: KeyChecks = { ...READ_CHECKS, fileName: aName, readBeside: aFunction };
const PARSE_CHECKS: KeyChecks = { ...FILE_CHECKS, level: wholeNumber(1), rules: OPTION_CHECKS.rules };
const RUN_CHECKS: KeyChecks = { ...FILE_CHECKS, ...OPTION_CHECKS };
const LINT_CHECKS: KeyChecks = { ...RUN_CHECKS, signal: aSignal, solutions: someContent };
const SOLVE_PACK_CHECKS: KeyChecks = {
  ...RUN_CHECKS,
  signal: anAbortSignal,
  threads: wholeNumber(1),
  totalTime: seconds,
  onRecord: aFunction,
  onProgress: aFunction,
};

export function checkReadArguments(input: unknown, options: unknown): void {
  someContent(input, 'input');
  failingWith(FormatOptionError, (): void => checkKeys(options, FILE_CHECKS));
}

export function checkParseArguments(input: unknown, options: unknown): void {
  someContent(input, 'input');
  failingWith(LintError, (): void => checkKeys(options, PARSE_CHECKS));
}

export function checkSolvePackArguments(input: unknown, options: unknown): void {
  someContent(input, 'input');
  failingWith(LintError, (): void => checkKeys(options, SOLVE_PACK_CHECKS));
}

/** Gives the files to lint. */
export function checkedLintSources<Source extends { file: string; content: string | Uint8Array }>(
  input: string | Uint8Array | Iterable<Source>,
  options: { readonly fileName?: string },
): Pick<Source, 'file' | 'content'>[] {
  failingWith(LintError, (): void => checkKeys(options, LINT_CHECKS));
  if (isContent(input)) return [{ file: options.fileName ?? '-', content: input }];
  if (!input?.[Symbol.iterator])
    throw new TypeError(mustBe('input', 'text, bytes or a list of { file, content }', input));
  return Array.from(input, (source: Source, index: number): Source => {
    const name = `input[${index}]`;
    if (!isObject(source)) throw new TypeError(mustBe(name, 'an object with file and content', source));
    aName(source.file, `${name}.file`);
    someContent(source.content, `${name}.content`);
    return source;
  });
}
