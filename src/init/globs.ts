// The globs that lead `lint` to some level files, and to those that are added beside them later.
import { posix } from 'node:path';
import { isCode } from '../files/file-names.ts';
import { expandPaths, type Input } from '../files/inputs.ts';
import { groupBy } from '../group-by.ts';
import { extensionPatternOf, levelFolderOf, seriesOf } from './names.ts';
import { pathOf } from './survey.ts';

export interface Cover {
  readonly glob: string;
  /** All that it matches and that must give a level. */
  readonly files: readonly string[];
  /** What else it matches, for `ignore`. */
  readonly others: readonly string[];
}

/** Widest first. A file for which one gives nothing goes on to the next. */
const PATTERNS: readonly ((file: string) => string | undefined)[] = [
  (file: string): string | undefined => {
    const home = levelFolderOf(file);
    const folders = home ? `${literal(home)}/**` : numbered(posix.dirname(file));
    return isCode(file) && !home ? undefined : posix.join(folders, `*${extensionPatternOf(file)}`);
  },
  (file: string): string | undefined =>
    isCode(file) ? undefined : posix.join(literal(posix.dirname(file)), `*${extensionPatternOf(file)}`),
  (file: string): string => literal(file).replace(/\d+(?=[^/]*$)/g, '[0-9]*'),
];

/**
 * A glob may also match a few files that hold no level, but none that `isTaken`. One of the same numbered series as a
 * level file stays among the files, so that `lint` fails on it. So does one of `mayBeLevels` among levels.
 */
export async function coversOf(
  files: readonly string[],
  isTaken: (file: string) => boolean,
  mayBeLevels: ReadonlySet<string>,
  [patternOf, ...narrower] = PATTERNS,
): Promise<Cover[]> {
  if (!patternOf) return files.map((file: string): Cover => ({ glob: literal(file), files: [file], others: [] }));
  const covers: Cover[] = [];
  for (const [glob, group] of groupBy(files, patternOf)) {
    const isLonePack = group.length === 1 && !levelFolderOf(group[0]) && !/\d/.test(group[0]);
    const cover = glob === undefined || isLonePack ? undefined : await coverBy(glob, group, isTaken, mayBeLevels);
    covers.push(...(cover ? [cover] : await coversOf(group, isTaken, mayBeLevels, narrower)));
  }
  return covers;
}

async function coverBy(
  glob: string,
  group: readonly string[],
  isTaken: (file: string) => boolean,
  mayBeLevels: ReadonlySet<string>,
): Promise<Cover | undefined> {
  const inputs = await expandPaths([glob], { onFailed(): void {} });
  const matches = inputs.filter(({ skipped }: Input): boolean => !skipped).map(pathOf);
  const [own, series] = [new Set(group), new Set(group.map(seriesOf))];
  const extra = matches.filter((file: string): boolean => !own.has(file));
  if (matches.length - extra.length < group.length || extra.some(isTaken)) return undefined;
  const isInSeries = (file: string): boolean =>
    !isCode(file) && (series.has(seriesOf(file)) || (mayBeLevels.has(file) && levelFolderOf(file) !== undefined));
  const others = extra.filter((file: string): boolean => !isInSeries(file));
  if (others.length > group.length / 2) return undefined;
  return { glob, files: matches.filter((file: string): boolean => own.has(file) || isInSeries(file)), others };
}

/** `world*` for `world1`. */
function numbered(folder: string): string {
  return literal(folder).replace(/(?<=(?:world|level|chapter|episode|pack|set)[ _-]?)\d+$/i, '*');
}

function literal(path: string): string {
  return path.replace(/[*?]/g, '[$&]');
}

/** For `ignore`, where a glob without a slash would match at any depth. */
export function ignoreGlobOf(path: string): string {
  const glob = literal(path.replace(/\/$/, ''));
  return /^[^!].*\//.test(glob) ? glob : `./${glob}`;
}
