// Works out a project's config, and tries it out as `lint` will use it.
import { posix } from 'node:path';
import type { WrittenDeclaration } from '../config/declarations.ts';
import { withForwardSlashes } from '../config/slashes.ts';
import type { ReadOptions } from '../formats/types.ts';
import { groupBy } from '../group-by.ts';
import type { ParNames } from '../lint/pars.ts';
import { coversOf, ignoreGlobOf } from './globs.ts';
import { type LeftOut, withoutTestsAndCopies } from './left-out.ts';
import type { LegendDraft } from './legend/family-legend.ts';
import type { SymbolNames } from './legend/hints.ts';
import { namesInCode } from './legend/names-in-code.ts';
import { type ParProposal, proposePars } from './pars.ts';
import { filesIn, type ProjectFiles, textsOfCode } from './project-files.ts';
import { offersChoice, type Reading } from './reading.ts';
import { withoutScenery } from './scenery.ts';
import { isCutShort, type OnProgress, type SearchResult, search, type UnreadFile } from './search.ts';
import { type ReadingHints, readingsOf, underLegend } from './settle.ts';
import { pathOf, type SurveyedFile, sampleOf, survey, totalOf } from './survey.ts';

export interface PlannedConfig extends Pick<ReadOptions, 'encoding' | 'dialect' | 'legend'> {
  readonly paths: readonly WrittenDeclaration[];
  readonly ignore?: readonly string[];
  readonly pars?: ParNames;
}

/** Files that are read alike, and the items of `paths` that declare them. */
export interface PlannedReading extends Reading {
  readonly items: readonly WrittenDeclaration[];
  /** What else the items match, which holds no level. */
  readonly ignored: readonly string[];
}

export interface InitPlan {
  /** Absent unless some levels are understood. */
  readonly config?: PlannedConfig;
  readonly readings: readonly PlannedReading[];
  /** Files that may hold levels, and that the config does not list. */
  readonly suspects: readonly UnreadFile[];
  readonly leftOut: readonly LeftOut[];
  readonly pars: readonly ParProposal[];
}

export interface PlanRequest {
  /** Without any, the working folder is searched. */
  readonly paths: readonly string[];
  readonly encoding?: string;
  /** One of the candidates of the first reading in an earlier plan that had any. */
  readonly chosen?: LegendDraft;
  readonly onProgress?: OnProgress;
}

const TOO_MUCH_TEXT = 'not searched in full, since the project is large. Name a file to have it read';

export async function planConfig({ paths, encoding, chosen, onProgress }: PlanRequest): Promise<InitPlan> {
  const given = paths.map((path: string): string => posix.normalize(withForwardSlashes(path)).replace(/(?<=.)\/$/, ''));
  const { project, result } = await searchProject(given.length > 0 ? given : ['.'], { encoding }, onProgress);
  let known: SymbolNames | undefined;
  const names = (): SymbolNames => {
    known ??= namesInCode(textsOfCode(project.inputs));
    return known;
  };
  const hints = { names, others: result.others };

  onProgress?.('Working out what the symbols mean');
  const byName = withoutTestsAndCopies(result.found, given);
  const byContent = withoutScenery(withChoice(readingsOf(byName.kept, hints), hints, chosen), given);
  const leftOut = [...project.unsearched, ...byName.leftOut, ...byContent.leftOut];
  const readings = await declare(byContent.kept, result);
  const ignored = readings.flatMap((reading: PlannedReading): readonly string[] => reading.ignored);

  const files = readings.flatMap((reading: Reading): readonly SurveyedFile[] => reading.files);
  const listed = new Set([...files.map(pathOf), ...ignored]);
  const isLeftOut = (file: string): boolean => leftOut.some(({ path }: LeftOut): boolean => isWithin(file, path));
  const isOpen = (file: string): boolean => !listed.has(file) && !isLeftOut(file);
  const suspects = result.suspects.filter(({ file }: UnreadFile): boolean => isOpen(file));
  for (const path of ignored) if (!isLeftOut(path)) leftOut.push({ path, reason: 'no board was found in it' });
  for (const path of result.found.map(pathOf).filter(isOpen))
    leftOut.push({ path, reason: "its grids have other keys or symbols than the levels'" });
  for (const path of result.unsearched.filter(isOpen)) leftOut.push({ path, reason: TOO_MUCH_TEXT });

  // Broken levels in a built-in dialect are for `lint` to report.
  const isUnderstood = ({ files: own, draft }: Reading): boolean =>
    draft !== undefined || 2 * totalOf(own, 'unexplained') < totalOf(own, 'levels');
  if (!readings.some(isUnderstood)) return { readings, suspects, leftOut, pars: [] };
  const pars = proposePars(sampleOf(files));
  return { config: configOf(readings, ignored, pars), readings, suspects, leftOut, pars };
}

/** What Git ignores is searched only if there is no level elsewhere. */
async function searchProject(
  paths: readonly string[],
  read: ReadOptions,
  onProgress?: OnProgress,
  skipsGitIgnored = true,
): Promise<{ project: ProjectFiles; result: SearchResult }> {
  const project = await filesIn(paths, skipsGitIgnored);
  const result = search(project.inputs, read, onProgress);
  const triesAgain = skipsGitIgnored && totalOf(result.found, 'levels') === 0 && project.unsearched.length > 0;
  return triesAgain ? searchProject(paths, read, onProgress, false) : { project, result };
}

function withChoice(readings: readonly Reading[], hints: ReadingHints, chosen?: LegendDraft): readonly Reading[] {
  const index = readings.findIndex(offersChoice);
  return chosen ? readings.with(index, underLegend(readings[index].files, chosen, { ...hints, others: [] })) : readings;
}

/** Gives each reading its items, and the files that those match. */
async function declare(readings: readonly Reading[], { unsearched, others }: SearchResult): Promise<PlannedReading[]> {
  const all = new Map(
    readings.flatMap(({ files }: Reading) =>
      files.map((each: SurveyedFile): [string, SurveyedFile] => [each.file, each]),
    ),
  );
  const mayBeLevels = new Set([...unsearched, ...others.filter(isCutShort).map(pathOf)]);
  const planned: PlannedReading[] = [];
  for (const reading of readings) {
    const [items, files, ignored]: [WrittenDeclaration[], SurveyedFile[], string[]] = [[], [], []];
    for (const group of groupBy(reading.files, ({ read }: SurveyedFile): string => JSON.stringify(read)).values()) {
      const { read } = group[0];
      for (const cover of await coversOf(group.map(pathOf), all.has.bind(all), mayBeLevels)) {
        const matched = cover.files.map((file: string): SurveyedFile => all.get(file) ?? survey(file, read));
        items.push({ files: cover.glob, levels: totalOf(matched, 'levels') || undefined, ...read });
        files.push(...matched);
        ignored.push(...cover.others);
      }
    }
    planned.push({ ...reading, files, items, ignored });
  }
  return planned;
}

/** What all the items have in common stands once, where it also serves files that are named on the command line. */
function configOf(
  readings: readonly PlannedReading[],
  ignored: readonly string[],
  pars: readonly ParProposal[],
): PlannedConfig {
  const items = readings.flatMap((reading: PlannedReading): readonly WrittenDeclaration[] => reading.items);
  const isShared = (key: keyof WrittenDeclaration): boolean =>
    items.every((item: WrittenDeclaration): boolean => JSON.stringify(item[key]) === JSON.stringify(items[0][key]));
  const shared = (['encoding', 'dialect', 'legend'] as const).filter(isShared);
  const sharedAs = (item?: WrittenDeclaration): object =>
    Object.fromEntries(shared.map((key: (typeof shared)[0]): [string, unknown] => [key, item?.[key]]));
  const sure = pars.filter(({ isSure }: ParProposal): boolean => isSure);
  return {
    paths: items.map((item: WrittenDeclaration): WrittenDeclaration => ({ ...item, ...sharedAs() })),
    ignore: ignored.length > 0 ? ignored.map(ignoreGlobOf) : undefined,
    ...sharedAs(items[0]),
    pars: sure.length > 0 ? Object.fromEntries(sure.map(({ name, kind }: ParProposal) => [name, kind])) : undefined,
  };
}

/** `path` is a file, or a folder with a slash at its end. */
function isWithin(file: string, path: string): boolean {
  return path.endsWith('/') ? file.startsWith(path) : file === path;
}
