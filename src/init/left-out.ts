// Tells a game's levels from the other boards in its project. When in doubt a file is kept, for `lint` to judge.
import { posix } from 'node:path';
import { isCode } from '../files/file-names.ts';
import { wordsOf } from '../formats/piece-names.ts';
import { levelFolderOf } from './names.ts';
import { type SurveyedFile, type SurveyedLevel, totalOf } from './survey.ts';

/** A file or a folder, whose path ends in a slash, that the config leaves out. */
export interface LeftOut {
  readonly path: string;
  readonly reason: string;
}

const TEST_FOLDER =
  /^(?:.*?\/)??(?:[^/]*[._-])?(?:tests?|specs?|fixtures?|testdata|e2e|mocks?)(?:[_-]{0,2}(?:levels|maps|data)?)\//i;
const TEST_CODE = /(?:[._](?:test|spec)|(?<=[a-z\d])Tests?|^tests?|^test[_A-Z].*)\.\w+$/;
const SAVE_FOLDER = /^(?:.*?\/)??(?:save[^/]*|[^/]*save[ds]|slots?|replays?|logs?)\//i;
const SAVE_WORD = /^(?:(?:auto|quick)?sav(?:e|ed|egame)?|progress)$/;
const BUILD_FOLDER =
  /^(?:.*?\/)??(?:dist|build|out|target|bin|obj|debug|release|coverage|cmake-build-[^/]*|[^/]*\.app)\//i;
const INSTALLED_FOLDER = /^(?:.*?\/)??(?:vendor|third[_-]?party|venv|site-packages|bower_components|Pods)\//;
const BACKUP = /(?:^|[\W_])(?:copy|backups?|bak|orig)(?:[\W_]|$)/i;

/** `given` has the paths that the user named. Nothing in their own names leaves a file out. */
export function withoutTestsAndCopies(
  files: readonly SurveyedFile[],
  given: readonly string[],
): { kept: SurveyedFile[]; leftOut: LeftOut[] } {
  const leftOut = new Map<string, LeftOut>();
  let kept = [...files];
  for (const ruleFor of [testsAndLibraries, copies]) {
    const rule = ruleFor(kept, given);
    const verdicts = kept.map((each: SurveyedFile): LeftOut | undefined =>
      given.includes(each.file) ? undefined : rule(each),
    );
    const rest = kept.filter((_: SurveyedFile, index: number): boolean => !verdicts[index]);
    // Where they are all that there is, they are the levels.
    if (totalOf(rest, 'levels') === 0) continue;
    kept = rest;
    for (const verdict of verdicts) if (verdict) leftOut.set(verdict.path, verdict);
  }
  return { kept, leftOut: [...leftOut.values()] };
}

type LeavingRule = (file: SurveyedFile) => LeftOut | undefined;

/** The outermost folder around the file that has such a name, below any path that the user gave. */
function folderLike(pattern: RegExp, file: string, given: readonly string[]): string | undefined {
  const start = given.reduce(
    (longest: number, path: string): number =>
      file.startsWith(`${path}/`) ? Math.max(longest, path.length + 1) : longest,
    0,
  );
  const folder = pattern.exec(file.slice(start))?.[0];
  const path = folder && file.slice(0, start) + folder;
  // `levels/test/` may be a world of the game.
  return path && (pattern === SAVE_FOLDER || !levelFolderOf(path.slice(0, -1))) ? path : undefined;
}

function testsAndLibraries(_: readonly SurveyedFile[], given: readonly string[]): LeavingRule {
  return ({ file }: SurveyedFile): LeftOut | undefined => {
    const installed = folderLike(INSTALLED_FOLDER, file, given);
    if (installed) return { path: installed, reason: "other projects' files" };
    const tests = folderLike(TEST_FOLDER, file, given);
    if (tests) return { path: tests, reason: 'tests and their fixtures' };
    const saves = folderLike(SAVE_FOLDER, file, given);
    if (saves) return { path: saves, reason: 'saved games' };
    const name = posix.basename(file);
    if (isCode(file)) return TEST_CODE.test(name) ? { path: file, reason: 'a test' } : undefined;
    const isSave = !levelFolderOf(file) && wordsOf(name).some(SAVE_WORD.test, SAVE_WORD);
    return isSave ? { path: file, reason: 'saved games' } : undefined;
  };
}

/** A copy elsewhere is checked, since it may be the one that the game loads. So are levels that only `bin/` has. */
function copies(files: readonly SurveyedFile[], given: readonly string[]): LeavingRule {
  const buildFolder = ({ file }: SurveyedFile): string | undefined => folderLike(BUILD_FOLDER, file, given);
  const originals = new Map<string, string>();
  for (const surveyed of files) {
    if (buildFolder(surveyed) || BACKUP.test(surveyed.file)) continue;
    for (const level of surveyed.sample) originals.set(contentOf(level), surveyed.file);
  }
  const originalOf = ({ sample, levels }: SurveyedFile): string | undefined =>
    sample.length === levels && sample.every((level: SurveyedLevel): boolean => originals.has(contentOf(level)))
      ? sample[0] && originals.get(contentOf(sample[0]))
      : undefined;
  const isBuilt = (each: SurveyedFile): unknown => (each.levels === 0 ? isCode(each.file) : originalOf(each));
  const withOwnLevels = new Set(files.filter((each: SurveyedFile): boolean => !isBuilt(each)).map(buildFolder));
  return (surveyed: SurveyedFile): LeftOut | undefined => {
    const folder = buildFolder(surveyed);
    if (folder && !withOwnLevels.has(folder)) return { path: folder, reason: 'build output' };
    const original = (folder || BACKUP.test(surveyed.file)) && originalOf(surveyed);
    return original ? { path: surveyed.file, reason: `a copy of levels in ${original}` } : undefined;
  };
}

function contentOf({ file, parsed }: SurveyedLevel): string {
  const { written, board, line } = parsed;
  const rows = written?.layers.map((layer: { rows: unknown }): unknown => layer.rows);
  return JSON.stringify(
    written ? [rows, written.pieces] : board ? [board.squares.join(''), board.players] : [file, line],
  );
}
