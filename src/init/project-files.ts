// The files that `init` looks at, and the `paths` and `ignore` that lead `lint` to the levels among them.
import { existsSync } from 'node:fs';
import { posix } from 'node:path';
import { IgnoreList } from '../config/ignore.ts';
import { extensionKeyOf, isCode, isMarkup, levelFolderOf } from '../files/file-names.ts';
import { expandPaths, type Input } from '../files/inputs.ts';
import { readHead } from '../files/read-file.ts';
import { decodeText } from '../formats/decode.ts';
import type { LeftOut } from './left-out.ts';

const { basename, dirname } = posix;
const GITIGNORE = '.gitignore';
const MAX_BYTES_SEARCHED = 256 * 1024;
const MAX_FILES_SEARCHED = 2000;

export interface ProjectFiles {
  readonly inputs: readonly Input[];
  readonly unsearched: readonly LeftOut[];
}

/** The folders in `.gitignore` hold what a build or an engine makes, which is often most of a project's files. */
export async function filesIn(paths: readonly string[], skipsGitIgnored: boolean): Promise<ProjectFiles> {
  const found = await expandPaths(paths, { ignore: skipsGitIgnored ? gitIgnored() : undefined });
  const isFolder = ({ file }: Input): boolean => file.endsWith('/');
  return {
    inputs: found.flatMap((input: Input): Input | never[] => (isFolder(input) ? [] : { ...input, skipped: undefined })),
    unsearched: found
      .filter(isFolder)
      .map(({ file }: Input): LeftOut => ({ path: file, reason: `listed in ${GITIGNORE}, and not searched` })),
  };
}

/** Without the patterns that may cover levels: those named for them, and those that have exceptions. */
function gitIgnored(): IgnoreList | undefined {
  if (!existsSync(GITIGNORE)) return undefined;
  const lines = textOf(GITIGNORE).split(/\s*\n\s*/);
  const exceptions = lines.filter((line: string): boolean => line.startsWith('!'));
  const isSafe = (line: string): boolean =>
    /^[^#!]/.test(line) &&
    !/(?:^|\/)\*+\/?$|level|stage|puzzle|maps/i.test(line) &&
    !exceptions.some((exception: string): boolean => exception.includes(line.replace(/^\//, '')));
  return IgnoreList.of(lines.filter(isSafe), (path: string): string => posix.normalize(path));
}

function textOf(file: string): string {
  return decodeText(readHead(file, MAX_BYTES_SEARCHED));
}

/** The files in which a game may say what its symbols mean. */
export function* textsOfCode(inputs: readonly Input[]): Generator<string> {
  const mayNameSymbols = ({ file, isDeadLink }: Input): boolean =>
    !isDeadLink && (isCode(file) || isMarkup(file) || extensionKeyOf(file) === '.json');
  for (const { file } of inputs.filter(mayNameSymbols).slice(0, MAX_FILES_SEARCHED)) yield textOf(file);
}

export function isWithin(file: string, folder: string): boolean {
  return folder === '.' ? !/^(?:\.\.)?\/|^[A-Z]:/i.test(file) : file === folder || file.startsWith(`${folder}/`);
}

/** Folders rather than files, and wide enough that a new level or a new world beside the others is checked too. */
export function foldersAround(files: readonly string[]): string[] {
  const homes = new Set(files.map(homeOf));
  const parents = [...homes].map(dirname);
  const hasSibling = (home: string): boolean =>
    dirname(home) !== '.' && parents.indexOf(dirname(home)) !== parents.lastIndexOf(dirname(home));
  const folders = [...new Set([...homes].map((home: string): string => (hasSibling(home) ? dirname(home) : home)))];
  return folders.filter((folder: string): boolean =>
    folders.every((other: string): boolean => other === folder || !isWithin(folder, other)),
  );
}

function homeOf(file: string): string {
  let folder = levelFolderOf(file) ?? dirname(file);
  while (/\d$/.test(basename(folder))) folder = dirname(folder);
  return folder;
}

/** A glob for this path alone. One without a slash would match at any depth. */
export function globFor(path: string): string {
  const literal = path.replace(/\/$/, '').replace(/[*?]/g, '[$&]');
  return /^[^!].*\//.test(literal) ? literal : `./${literal}`;
}
