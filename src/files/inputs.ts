import { statSync } from 'node:fs';
import { join, resolve, sep } from 'node:path';
import type { IgnoreList } from '../config/ignore.ts';
import { withForwardSlashes } from '../config/slashes.ts';
import { UsageError } from '../errors.ts';
import type { Pack } from '../formats/types.ts';
import { isHidden, pathIn, targetOf, type WalkedEntry, walk } from './folders.ts';
import { reading, STANDARD_INPUT } from './read-file.ts';
import type { SkipReason } from './skipped.ts';

/** A file to read, or standard input. */
export interface Input {
  /** The path as it appears in reports: as the user gave it but with forward slashes, or `-`. */
  readonly file: string;
  /** It was found in a folder rather than asked for, so it may well hold no levels. */
  readonly walked: boolean;
  /** What the file holds, where that is in memory. Nothing is then read from disk. */
  readonly content?: string | Uint8Array;
  /** Why it is passed over without being read. */
  readonly skipped?: SkipReason;
  readonly isDeadLink?: boolean;
  /** It was walked to through a folder that is named for levels, or that the config declares. */
  readonly isAmongLevels?: boolean;
  /** An item of the config's `paths` matches it, so it must give a level. */
  readonly isDeclared?: boolean;
  /** It stands for the count of an item of `paths`, and `file` is the config. */
  readonly count?: LevelCount;
}

export interface LevelCount {
  readonly files: ReadonlySet<string>;
  /** Has the fault to report, if the files hold too few levels. */
  packIfShort(found: number): Pack | undefined;
}

interface PathOptions {
  readonly ignore?: IgnoreList;
  /** `ignore` also leaves out files and folders that are asked for, and not only what a walk finds in them. */
  readonly ignoresNamed?: boolean;
  /** Tells the files that this run keeps, such as its config, from the levels that they lie among. */
  readonly isOwnFile?: (input: Input) => boolean;
  /** These paths may match nothing. */
  readonly optional?: ReadonlySet<string>;
  /** Without this, a path that fails ends the search. */
  readonly onFailed?: (error: UsageError) => void;
}

const GLOB_SYNTAX = /[*?[{(\\]/;

/** Files, folders, globs and `-` as a list of inputs, each once, in an order that is the same on every machine. */
export async function expandPaths(paths: readonly string[], options: PathOptions = {}): Promise<Input[]> {
  const { isOwnFile, onFailed } = options;
  const inputs = new Map<string, Input>();
  const reportFailure = (error: unknown): Input[] => {
    if (!(error instanceof UsageError && onFailed)) throw error;
    onFailed(error);
    return [];
  };
  for (const path of paths) {
    for (const input of await expandPath(withForwardSlashes(path), options, options.optional?.has(path)).catch(
      reportFailure,
    )) {
      const isFile = input.file !== STANDARD_INPUT;
      const key = isFile ? resolve(input.file) : input.file;
      if (inputs.get(key)?.walked === false) continue;
      inputs.set(key, isFile && isOwnFile?.(input) ? { ...input, skipped: 'own-file' } : input);
    }
  }
  return [...inputs.values()];
}

async function expandPath(path: string, options: PathOptions, isOptional = false): Promise<Input[]> {
  if (path === STANDARD_INPUT) return [{ file: path, walked: false }];
  if (targetOf(path) || !GLOB_SYNTAX.test(path)) {
    if (isOptional && !targetOf(path)) return [];
    const inputs = inputsAt(path, options);
    if (!inputs[0]?.skipped) reading(path, (): unknown => statSync(path));
    return inputs;
  }
  const { expandGlob } = await import('./glob.ts');
  const matches = expandGlob(path, options.ignoresNamed ? options.ignore : undefined);
  if (matches.length === 0 && !isOptional) throw new UsageError(`no file matches ${path}`);
  return inNaturalOrder(matches, String).flatMap((match: string): Input[] => inputsAt(match, options));
}

/** A file that was asked for, or the files under such a folder. */
function inputsAt(path: string, { ignore, ignoresNamed, onFailed }: PathOptions): Input[] {
  if (!targetOf(path)?.isDirectory()) {
    return [{ file: path, walked: false, skipped: ignoresNamed && ignore?.has(path) ? 'ignored' : undefined }];
  }
  const list = ignoresNamed ? ignore : ignore?.within(path);
  const inputs = Array.from(walk(path, { ignore: list, onFailed }), (entry: WalkedEntry): Input => {
    const { name, path: file, kind, isAmongLevels } = entry;
    const skipped =
      file !== path && isHidden(name) ? 'hidden' : kind === 'folder' || list?.has(file) ? 'ignored' : undefined;
    const isDeadLink = kind === 'dead-link';
    return { file: kind === 'folder' ? pathIn(file, '/') : file, walked: true, skipped, isDeadLink, isAmongLevels };
  });
  return inNaturalOrder(inputs, ({ file }: Input): string => file);
}

/** `2.txt` comes before `10.txt`, whatever the locale. */
function inNaturalOrder<Item>(items: readonly Item[], pathOf: (item: Item) => string): Item[] {
  type Keyed = readonly [key: string, item: Item];
  const padded = (path: string): string => path.replace(/\d+/g, (digits: string): string => digits.padStart(20, '0'));
  return items
    .map((item: Item): Keyed => [`${padded(pathOf(item))}\0${pathOf(item)}`, item])
    .sort(([a]: Keyed, [b]: Keyed): number => Number(a > b) - Number(a < b))
    .map(([, item]: Keyed): Item => item);
}

/** Whether `paths` take in all that a config lists. Where it lists nothing, any folder is taken for the project's. */
export function coversProject(paths: readonly string[], listed: readonly string[]): boolean {
  if (listed.length === 0) return paths.some((path: string): boolean => targetOf(path)?.isDirectory() === true);
  const asFolder = (path: string): string => join(resolve(path), sep);
  return listed.every((own: string): boolean =>
    paths.some((path: string): boolean => asFolder(own).startsWith(asFolder(path))),
  );
}
