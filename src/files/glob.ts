import { parse } from 'node:path';
import { globTest } from '../config/globs.ts';
import type { IgnoreList } from '../config/ignore.ts';
import { entriesOf, type FolderEntry, pathIn, realPathOf, targetOf } from './folders.ts';

/** Braces whose choices span folders, as in `{a/b,c}`. */
const BRACES_WITH_SLASH = /^(.*?)\{(?=[^{}]*\/)([^{}]*,[^{}]*)\}(.*)$/s;

/**
 * The paths that a glob matches, as a shell would find them: dead links too, and no hidden entry unless it is asked for.
 * It goes one name at a time, so a name that exists is taken as it is, whatever brackets it has.
 */
export function expandGlob(glob: string, ignore?: IgnoreList): string[] {
  const [, before, choices, after] = BRACES_WITH_SLASH.exec(glob) ?? [];
  if (choices)
    return choices.split(',').flatMap((choice: string): string[] => expandGlob(before + choice + after, ignore));
  const { root } = parse(glob);
  let paths = [root || '.'];
  const names = glob.slice(root.length).split('/');
  for (const [index, name] of names.entries()) {
    const isLast = index === names.length - 1;
    const folders = paths.filter((path: string): boolean => targetOf(path)?.isDirectory() === true);
    if (name !== '**') paths = matchesIn(folders, name, ignore);
    else {
      const deeper = folders.flatMap((folder: string): string[] => [...foldersFrom(folder, ignore, [])]);
      paths = isLast ? matchesIn(deeper, '*', ignore) : deeper;
    }
  }
  return paths;
}

function matchesIn(folders: readonly string[], name: string, ignore?: IgnoreList): string[] {
  if (name === '') return [...folders];
  const matches = globTest(name, { dot: false });
  return folders.flatMap((folder: string): string[] => {
    if (targetOf(pathIn(folder, name))) return [pathIn(folder, name)];
    const entries = entriesOf(folder, ignore) ?? [];
    return entries.flatMap((entry: FolderEntry): string | never[] => (matches(entry.name) ? entry.path : []));
  });
}

function* foldersFrom(folder: string, ignore: IgnoreList | undefined, ancestors: readonly string[]): Generator<string> {
  const real = realPathOf(folder);
  if (ancestors.includes(real)) return;
  yield folder;
  for (const { name, path, kind } of entriesOf(folder, ignore) ?? []) {
    if (kind === 'folder' && !name.startsWith('.')) yield* foldersFrom(path, ignore, [...ancestors, real]);
  }
}
