import { type Dirent, readdirSync, realpathSync, type Stats, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { IgnoreList } from '../config/ignore.ts';
import { withForwardSlashes } from '../config/slashes.ts';
import { reading } from './read-file.ts';

/** What a folder holds under one name, with links followed. */
export interface FolderEntry {
  readonly name: string;
  readonly path: string;
  readonly kind: 'file' | 'folder' | 'dead-link' | 'device';
}

/** Hidden entries, installed packages, and the backups that editors leave. */
const NEVER_WALKED = /^\.|^node_modules$|~$|^#.*#$/;

/**
 * The files and dead links under a folder. An ignored folder that is not entered stands for all that is in it.
 * A glob library would drop a dead link, or a folder that it cannot read, without a word.
 */
export function* walk(folder: string, ignore?: IgnoreList, ancestors: readonly string[] = []): Generator<FolderEntry> {
  const entries = entriesOf(folder, ignore);
  if (!entries) {
    yield { name: basename(folder), path: folder, kind: 'folder' };
    return;
  }
  const real = realPathOf(folder);
  if (ancestors.includes(real)) return;
  for (const entry of entries) {
    if (NEVER_WALKED.test(entry.name) || entry.kind === 'device') continue;
    if (entry.kind === 'folder') yield* walk(entry.path, ignore, [...ancestors, real]);
    else yield entry;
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
