import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve } from 'node:path';
import { printParseErrorCode, visit } from 'jsonc-parser';
import type { CheckOptions } from '../check/settings.ts';
import { fileError, LintError } from '../errors.ts';
import { decodeText } from '../formats/decode.ts';
import { PositionFinder } from '../formats/positions.ts';
import { readPack } from '../formats/read.ts';
import type { ReadOptions } from '../formats/types.ts';
import { placeOf } from '../wording.ts';
import { checkPaths, type Declaration, pathsOf, type WrittenDeclaration } from './declarations.ts';
import type { IgnoreList } from './ignore.ts';
import { OPTION_CHECKS } from './option-checks.ts';
import { withForwardSlashes } from './slashes.ts';
import {
  checkKeys,
  expecting,
  failingWith,
  isObject,
  isText,
  type KeyChecks,
  mustBe,
  wholeNumber,
} from './value-checks.ts';

export const CONFIG_FILE = 'sokoban-solve.config.json';
const PACKAGE_FILE = 'package.json';
const PACKAGE_KEY = 'sokoban-solve';

/** A project's settings. Its paths are ready for use from the working folder. */
export interface Config {
  /** Absent where no config was found. */
  readonly file?: string;
  /** What to lint when no path is given. */
  readonly paths: readonly (string | Declaration)[];
  readonly options: CheckOptions;
  readonly read: Omit<ReadOptions, 'fileName'>;
  readonly solutions?: string;
  readonly maxWarnings?: number;
  readonly ignore?: IgnoreList;
}

interface WrittenConfig extends CheckOptions, Omit<ReadOptions, 'fileName'> {
  readonly paths?: readonly (string | WrittenDeclaration)[];
  readonly ignore?: readonly string[];
  readonly solutions?: string;
  readonly maxWarnings?: number;
}

function pathList(value: unknown, name: string): void {
  if (!Array.isArray(value) || !value.every(isText))
    throw new TypeError(mustBe(name, 'a list of paths or globs', value));
}

const CONFIG_CHECKS: KeyChecks = {
  ...OPTION_CHECKS,
  paths: checkPaths,
  ignore: pathList,
  solutions: expecting('string', 'the path of a file', isText),
  maxWarnings: wholeNumber(0),
};

/** Reads the named config, or else the nearest one from the working folder up to the root of its repository. */
export async function loadConfig(path?: string, cwd: string = process.cwd()): Promise<Config> {
  const found = path === undefined ? findConfig(cwd) : namedConfig(path, cwd);
  const {
    paths = [],
    ignore = [],
    solutions,
    maxWarnings,
    dialect,
    encoding,
    legend,
    ...options
  } = found?.config ?? {};
  const folder = dirname(resolve(cwd, found?.file ?? CONFIG_FILE));
  const fromCwd = (entry: string): string => (isAbsolute(entry) ? entry : relative(cwd, join(folder, entry)) || '.');
  const fromFolder = (file: string): string => relative(folder, resolve(cwd, file));
  return {
    file: found?.file,
    paths: found
      ? pathsOf(paths, fromCwd, { file: withForwardSlashes(found.file), text: found.text }, [...found.at, 'paths'])
      : [],
    options,
    read: { dialect, encoding, legend, pars: options.pars },
    solutions: solutions && fromCwd(solutions),
    maxWarnings,
    ignore: ignore.length > 0 ? (await import('./ignore.ts')).IgnoreList.of(ignore, fromFolder) : undefined,
  };
}

interface Found {
  readonly file: string;
  readonly text: string;
  /** The keys that lead to the settings within the file. */
  readonly at: readonly string[];
  readonly config: WrittenConfig;
}

function namedConfig(file: string, cwd: string): Found {
  const found = readConfig(file, cwd);
  if (!found) throw new LintError(`${file} has no "${PACKAGE_KEY}" key. Put the settings under one.`);
  return found;
}

function findConfig(cwd: string): Found | undefined {
  for (let folder = resolve(cwd); ; folder = dirname(folder)) {
    const [own, inPackage] = [CONFIG_FILE, PACKAGE_FILE].map((name: string): Found | undefined =>
      existsSync(join(folder, name)) ? readConfig(relative(cwd, join(folder, name)), cwd) : undefined,
    );
    if (own && inPackage) throw new LintError(`Both ${own.file} and ${inPackage.file} hold settings. Keep one.`);
    if (own || inPackage || existsSync(join(folder, '.git')) || folder === dirname(folder)) return own ?? inPackage;
  }
}

function readConfig(file: string, cwd: string): Found | undefined {
  let text: string;
  try {
    text = decodeText(readFileSync(resolve(cwd, file)));
  } catch (error) {
    throw fileError('read', file, error);
  }
  const isPackage = basename(file) === PACKAGE_FILE;
  // A package.json that says nothing of us is not ours to find fault with.
  if (isPackage && !text.includes(`"${PACKAGE_KEY}"`)) return undefined;
  const json = parseJson(text, file);
  const config = isPackage && isObject(json) ? json[PACKAGE_KEY] : json;
  if (config === undefined) return undefined;
  if (!isObject(config)) throw new LintError(`${file}: The settings must be an object, such as {"paths": ["levels"]}.`);
  const check = (): void => {
    checkKeys(config, CONFIG_CHECKS);
    // The reader knows its own dialects, encodings and legends.
    readPack('', config);
  };
  failingWith(LintError, check, `${file}: `);
  return { file, text, at: isPackage ? [PACKAGE_KEY] : [], config };
}

function parseJson(text: string, file: string): unknown {
  const onError = (code: number, offset: number): never => {
    const place = placeOf(new PositionFinder(text).at(offset));
    const cause = printParseErrorCode(code)
      .replace(/\B[A-Z]/g, ' $&')
      .toLowerCase();
    throw new LintError(`${file}:${place}: ${cause}. Write plain JSON, without comments or trailing commas.`);
  };
  visit(text, { onError }, { disallowComments: true });
  return JSON.parse(text);
}
