import { type Dirent, readdirSync, realpathSync, type Stats, statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import type { IgnoreList } from '../config/ignore.ts';
import { withForwardSlashes } from '../config/slashes.ts';
import { UsageError } from '../errors.ts';
import { reading } from './read-file.ts';

/** What a folder holds under one name, with links followed. */
export interface FolderEntry {
  readonly name: string;
  readonly path: string;
  readonly kind: 'file' | 'folder' | 'dead-link' | 'device';
}

interface WalkOptions {
  readonly ignore?: IgnoreList;
  /** Without this, a folder that cannot be read ends the walk. */
  readonly onFailed?: (error: UsageError) => void;
}

export interface WalkedEntry extends FolderEntry {
  /** A folder of levels by its name is around it, from the walk's first folder down. */
  readonly isAmongLevels: boolean;
}

/** Hidden entries, installed packages, and the backups that editors leave. */
const HIDDEN = /^\.|^node_modules$|~$|^#.*#$/;
const FOLDER_OF_LEVELS = /^(?:level|stage|puzzle|map)s$/i;

export function isHidden(name: string): boolean {
  return HIDDEN.test(name);
}

export function hasNameOfLevelFolder(folder: string): boolean {
  return FOLDER_OF_LEVELS.test(basename(resolve(folder)));
}

/**
 * The files and dead links under a folder. A hidden or ignored folder is not entered, and stands for all that is in it.
 * A glob library would drop a dead link, or a folder that it cannot read, without a word.
 */
export function* walk(
  folder: string,
  { ignore, onFailed }: WalkOptions,
  ancestors: readonly string[] = [],
  isAmongLevels = hasNameOfLevelFolder(folder),
): Generator<WalkedEntry> {
  let entries: FolderEntry[] | undefined;
  try {
    entries = entriesOf(folder, ignore);
  } catch (error) {
    if (!(error instanceof UsageError && onFailed)) throw error;
    onFailed(error);
    return;
  }
  if (!entries) {
    yield { name: basename(folder), path: folder, kind: 'folder', isAmongLevels };
    return;
  }
  const real = realPathOf(folder);
  if (ancestors.includes(real)) return;
  for (const entry of entries) {
    const { name, path, kind } = entry;
    if (name === '.git' || kind === 'device') continue;
    if (kind !== 'folder' || isHidden(name)) yield { ...entry, isAmongLevels };
    else yield* walk(path, { ignore, onFailed }, [...ancestors, real], isAmongLevels || hasNameOfLevelFolder(path));
  }
}

/** Nothing for an ignored folder that need not be read, or cannot be. */
export function entriesOf(folder: string, ignore?: IgnoreList): FolderEntry[] | undefined {
  if (ignore?.hasAllIn(folder)) return undefined;
  try {
    return reading(folder, (): Dirent[] => readdirSync(folder, { withFileTypes: true })).map(
      (entry: Dirent): FolderEntry => {
        const path = pathIn(folder, entry.name);
        return { name: entry.name, path, kind: kindOf(entry.isSymbolicLink() ? targetOf(path) : entry) };
      },
    );
  } catch (error) {
    if (ignore?.has(folder)) return undefined;
    throw error;
  }
}

export function pathIn(folder: string, name: string): string {
  return withForwardSlashes(join(folder, name));
}

export function realPathOf(folder: string): string {
  return reading(folder, (): string => realpathSync(folder));
}

/** What a path leads to, if anything. */
export function targetOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

function kindOf(target: Stats | Dirent | undefined): FolderEntry['kind'] {
  if (!target) return 'dead-link';
  if (target.isDirectory()) return 'folder';
  return target.isFile() ? 'file' : 'device';
}
