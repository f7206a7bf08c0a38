// Works out a project's config, and tries it out as `lint` will use it.
import { posix } from 'node:path';
import { IgnoreList } from '../config/ignore.ts';
import { withForwardSlashes } from '../config/slashes.ts';
import { expandPaths } from '../files/inputs.ts';
import type { Legend, ReadOptions } from '../formats/types.ts';
import type { ParNames } from '../lint/pars.ts';
import { type LeftOut, sortOut, withoutBoards } from './left-out.ts';
import { type LegendDraft, legendOf } from './legend/family-legend.ts';
import type { SymbolNames } from './legend/hints.ts';
import { namesInCode } from './legend/names-in-code.ts';
import { legendOfProject, type ProjectLegend, type UnsureFamily } from './legend/project-legend.ts';
import { type ParProposal, proposePars } from './pars.ts';
import { filesIn, foldersAround, globFor, isWithin, type ProjectFiles, textsOfCode } from './project-files.ts';
import { type SurveyedFile, sampleOf, survey, surveyWithSeries, totalOf } from './survey.ts';

export interface PlannedConfig {
  readonly paths: readonly string[];
  readonly ignore?: readonly string[];
  readonly encoding?: string;
  readonly legend?: Legend;
  readonly pars?: ParNames;
}

export interface ConfigPlan extends Pick<ProjectLegend, 'draft' | 'unsure'> {
  readonly kind: 'config';
  readonly config: PlannedConfig;
  /** As `lint` will read them. */
  readonly files: readonly SurveyedFile[];
  readonly leftOut: readonly LeftOut[];
  readonly pars: readonly ParProposal[];
}

type InitPlan =
  | ConfigPlan
  | { readonly kind: 'unsure'; readonly family: UnsureFamily; readonly paths: readonly string[] }
  /** The files are those that look as if they hold levels. */
  | { readonly kind: 'no-level'; readonly files: readonly SurveyedFile[] };

export interface PlanRequest {
  /** Without any, the working folder is searched. */
  readonly paths: readonly string[];
  readonly encoding?: string;
  /** One of the candidates of an earlier plan that was unsure. */
  readonly chosen?: LegendDraft;
}

export async function planConfig({ paths, encoding, chosen }: PlanRequest): Promise<InitPlan> {
  const given = paths.map((path: string): string => posix.normalize(withForwardSlashes(path)).replace(/(?<=.)\/$/, ''));
  const { project, found } = await findLevels(given.length > 0 ? given : ['.'], { encoding });
  if (totalOf(found, 'levels') === 0) return { kind: 'no-level', files: found };
  let known: SymbolNames | undefined;
  const names = (): SymbolNames => {
    known ??= namesInCode(textsOfCode(project.inputs));
    return known;
  };
  const pathsFor = (files: readonly SurveyedFile[]): string[] =>
    given.length > 0 ? given : foldersAround(files.map(pathOf));

  let sorted = sortOut(found, given);
  let result = legendOfProject(sorted.kept, { read: { encoding }, names, chosen });
  if (result.isUndecided) return { kind: 'unsure', family: result.unsure[0], paths: pathsFor(sorted.kept) };
  if (result.draft) {
    // With a legend the readers find boards that they could not tell from other text, and those may have more symbols.
    const read = { encoding, legend: legendOf(result.draft) };
    const before = sorted.kept;
    sorted = sortOut(withLostFiles(await surveyWithSeries(project.inputs, read), before), given);
    if (totalOf(sorted.kept, 'levels') > totalOf(before, 'levels')) {
      const revised = legendOfProject(sorted.kept, { read, names, chosen });
      if (revised.isUndecided) return { kind: 'unsure', family: revised.unsure[0], paths: pathsFor(sorted.kept) };
      if (revised.draft) result = revised;
    }
  }

  const { draft, unsure } = result;
  const read = { encoding, legend: draft && legendOf(draft) };
  const leftOut = [...sorted.leftOut, ...project.unsearched];
  const { files, ...selection } = await selectFiles(pathsFor(sorted.kept), sorted.kept, leftOut, read);
  const pars = proposePars(sampleOf(files));
  const written = pars.flatMap(({ name, kind, isSure }: ParProposal): [string, string][] =>
    isSure ? [[name, kind]] : [],
  );
  const config = {
    ...selection,
    ...read,
    pars: written.length > 0 ? (Object.fromEntries(written) as ParNames) : undefined,
  };
  return {
    kind: 'config',
    config,
    files,
    leftOut: [...leftOut, ...withoutBoards(project.inputs, [...files, ...found])],
    pars,
    draft,
    unsure,
  };
}

function pathOf({ file }: SurveyedFile): string {
  return file;
}

/** What Git ignores is searched only if there is no level elsewhere. */
async function findLevels(
  paths: readonly string[],
  read: ReadOptions,
  skipsGitIgnored = true,
): Promise<{ project: ProjectFiles; found: SurveyedFile[] }> {
  const project = await filesIn(paths, skipsGitIgnored);
  const found = await surveyWithSeries(project.inputs, read);
  return totalOf(found, 'levels') === 0 && project.unsearched.length > 0
    ? findLevels(paths, read, false)
    : { project, found };
}

function missingFrom(files: readonly SurveyedFile[], wanted: readonly SurveyedFile[]): SurveyedFile[] {
  const present = new Set(files.map(pathOf));
  return wanted.filter(({ file }: SurveyedFile): boolean => !present.has(file));
}

/** A file whose boards are no longer found under the legend must not drop out unnoticed. */
function withLostFiles(after: readonly SurveyedFile[], before: readonly SurveyedFile[]): SurveyedFile[] {
  return [...after, ...missingFrom(after, before).filter(({ levels }: SurveyedFile): boolean => levels > 0)];
}

/** `paths` and `ignore`, and the files that they give. A level file that they would miss is listed by its name. */
async function selectFiles(
  folders: readonly string[],
  kept: readonly SurveyedFile[],
  leftOut: readonly LeftOut[],
  read: ReadOptions,
): Promise<Pick<PlannedConfig, 'paths' | 'ignore'> & { files: SurveyedFile[] }> {
  const mayBeMet = ({ path }: LeftOut): boolean =>
    folders.some((folder: string): boolean => isWithin(path, folder) || /[*?[{]/.test(folder));
  const globs = [...new Set(leftOut.filter(mayBeMet).map(({ path, glob }: LeftOut): string => glob ?? globFor(path)))];
  const listOf = (ignore: readonly string[]): IgnoreList => IgnoreList.of(ignore, posix.normalize);
  const filesOf = async (paths: readonly string[], ignore: readonly string[]): Promise<SurveyedFile[]> =>
    survey(await expandPaths(paths, { ignore: listOf(ignore), ignoresNamed: true }), read);
  const files = await filesOf(folders, globs);
  const missed = missingFrom(files, kept).map(pathOf);
  const paths = [...folders, ...missed];
  const exceptions = missed.filter(listOf(globs).has, listOf(globs)).map((file: string): string => `!${globFor(file)}`);
  const ignore = [...globs, ...exceptions];
  return {
    paths,
    ignore: ignore.length > 0 ? ignore : undefined,
    files: missed.length > 0 ? await filesOf(paths, ignore) : files,
  };
}
