// The items of `paths` that say where the levels are, how many there are, and how they are read.
import { findNodeAtLocation, type JSONPath, parseTree } from 'jsonc-parser';
import { PositionFinder } from '../formats/positions.ts';
import { readPack } from '../formats/read.ts';
import type { ReadOptions, SourcePosition } from '../formats/types.ts';
import { MAX_SIDE } from '../game/level.ts';
import { READ_CHECKS } from './option-checks.ts';
import { aName, checkKeys, isObject, isText, type KeyChecks, mustBe, wholeNumber } from './value-checks.ts';

/** An item as it stands in the config. */
export interface WrittenDeclaration extends Omit<ReadOptions, 'fileName' | 'readBeside'> {
  readonly files: string | readonly string[];
  readonly levels?: number;
}

export interface Declaration {
  /** Globs that are ready for use from the working folder. */
  readonly files: readonly string[];
  readonly written: readonly string[];
  /** The fewest levels that the files hold. */
  readonly levels?: number;
  /** Only what the item itself gives. */
  readonly read: ReadOptions;
  /** The config, and the place of the item's count in it. */
  readonly config: ConfigText & SourcePosition;
}

interface ConfigText {
  readonly file: string;
  readonly text: string;
}

function oneOrMoreNames(value: unknown, name: string): void {
  const names = [value].flat();
  if (names.length === 0 || !names.every(isText)) throw new TypeError(mustBe(name, 'a text, or a list of them', value));
}

function playerStarts(value: unknown, name: string): void {
  const isPair = (pair: unknown): boolean => Array.isArray(pair) && pair.length === 2 && pair.every(Number.isInteger);
  if (value === 'above' || value === 'below' || (Array.isArray(value) && value.every(isPair))) return;
  throw new TypeError(mustBe(name, '"above", "below", or a list of points such as [[2, 1], [4, 3]]', value));
}

const DECLARATION_CHECKS: KeyChecks = {
  ...READ_CHECKS,
  files: oneOrMoreNames,
  levels: wholeNumber(1),
  format: aName,
  key: oneOrMoreNames,
  playerStarts,
  width: wholeNumber(1, MAX_SIDE),
};

export function checkPaths(value: unknown, name: string): void {
  if (!Array.isArray(value) || !value.every((item: unknown): boolean => isText(item) || isObject(item)))
    throw new TypeError(mustBe(name, 'a list of paths, globs or objects such as {"files": "maps/*.txt"}', value));
  for (const [index, item] of value.entries()) {
    if (isText(item)) continue;
    checkKeys(item, DECLARATION_CHECKS, `${name}[${index}].`);
    oneOrMoreNames(item.files, `${name}[${index}].files`);
    // The reader knows its own formats, dialects, encodings and legends.
    readPack('', item);
  }
}

/** `at` leads to the list within the config's JSON. */
export function pathsOf(
  items: readonly (string | WrittenDeclaration)[],
  fromCwd: (path: string) => string,
  config: ConfigText,
  at: JSONPath,
): (string | Declaration)[] {
  const root = items.every(isText) ? undefined : parseTree(config.text);
  const finder = new PositionFinder(config.text);
  return items.map((item: string | WrittenDeclaration, index: number): string | Declaration => {
    if (typeof item === 'string') return fromCwd(item);
    const { files, levels, ...read } = item;
    const written = [files].flat();
    const offset = (root && findNodeAtLocation(root, [...at, index, 'levels']))?.offset ?? 0;
    return { files: written.map(fromCwd), written, levels, read, config: { ...config, ...finder.at(offset) } };
  });
}

/** The top-level options with an item's own in their place. Its `dialect` also replaces a `legend`. */
export function withDeclared(top: ReadOptions, own?: ReadOptions): ReadOptions {
  return own ? { ...top, ...(own.dialect !== undefined && { legend: undefined }), ...own } : top;
}
