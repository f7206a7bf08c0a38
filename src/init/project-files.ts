// The files that `init` looks at.
import { existsSync } from 'node:fs';
import { posix } from 'node:path';
import { IgnoreList } from '../config/ignore.ts';
import type { UsageError } from '../errors.ts';
import { isCode, isDocument } from '../files/file-names.ts';
import { expandPaths, type Input } from '../files/inputs.ts';
import { readHead } from '../files/read-file.ts';
import { decodeText } from '../formats/decode.ts';
import type { LeftOut } from './left-out.ts';

const GITIGNORE = '.gitignore';
const MAX_BYTES_SEARCHED = 256 * 1024;
const MAX_TEXT_SEARCHED = 32 * 2 ** 20;

export interface ProjectFiles {
  readonly inputs: readonly Input[];
  readonly unsearched: readonly LeftOut[];
}

/** The folders in `.gitignore` hold what a build or an engine makes, which is often most of a project's files. */
export async function filesIn(paths: readonly string[], skipsGitIgnored: boolean): Promise<ProjectFiles> {
  const failures: LeftOut[] = [];
  const onFailed = (error: UsageError): void => {
    const path = /^cannot read (.*): /s.exec(error.message)?.[1];
    if (path === undefined || paths.includes(path)) throw error;
    failures.push({ path: `${path}/`, reason: 'it cannot be read' });
  };
  const found = await expandPaths(paths, { ignore: skipsGitIgnored ? gitIgnored() : undefined, onFailed });
  const isIgnored = ({ skipped }: Input): boolean => skipped === 'ignored';
  const folders = found.filter((input: Input): boolean => isIgnored(input) && input.file.endsWith('/'));
  return {
    // A file that Git ignores may be a level that a build made.
    inputs: found.map(
      (input: Input): Input =>
        isIgnored(input) && !input.file.endsWith('/') ? { ...input, skipped: undefined } : input,
    ),
    unsearched: [
      ...folders.map(
        ({ file }: Input): LeftOut => ({ path: file, reason: `listed in ${GITIGNORE}, and not searched` }),
      ),
      ...failures,
    ],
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

/** One that cannot be read is named elsewhere. */
function textOf(file: string): string {
  try {
    return decodeText(readHead(file, MAX_BYTES_SEARCHED));
  } catch {
    return '';
  }
}

/** The files in which a game may say what its symbols mean. */
export function* textsOfCode(inputs: readonly Input[]): Generator<string> {
  const mayNameSymbols = ({ file, skipped }: Input): boolean =>
    !skipped && (isCode(file) || isDocument(file) || file.endsWith('.json'));
  let left = MAX_TEXT_SEARCHED;
  for (const { file } of inputs.filter(mayNameSymbols)) {
    const text = textOf(file);
    left -= text.length;
    if (left < 0) return;
    yield text;
  }
}
