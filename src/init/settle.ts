// Works out how each family of files is read: its dialect or legend, and which of its grids are the boards.
import { findObstacles } from '../board/obstacles.ts';
import { isCode } from '../files/file-names.ts';
import { NAMED_ONLY_DIALECTS } from '../formats/dialects.ts';
import type { ReadOptions } from '../formats/types.ts';
import type { WrittenLayer } from '../formats/written-board.ts';
import { groupBy } from '../group-by.ts';
import { familiesOf } from './legend/families.ts';
import { addsNothing, type LegendDraft, legendOf, legendOfFamily } from './legend/family-legend.ts';
import type { SymbolNames } from './legend/hints.ts';
import { folderAndExtension } from './names.ts';
import type { Reading } from './reading.ts';
import { isScenery } from './scenery.ts';
import { isMostlyValid, type SurveyedFile, type SurveyedLevel, sampleOf, surveyAgain, totalOf } from './survey.ts';

export interface ReadingHints {
  readonly names: () => SymbolNames;
  /** Text files that show no board by themselves. */
  readonly others: readonly SurveyedFile[];
}

/** With more keys than this, each is taken for the name of a level. */
const MAX_KEYS_TRIED = 8;
const LEVELS_TRIED = 50;

/** The family with most levels comes first. */
export function readingsOf(files: readonly SurveyedFile[], hints: ReadingHints): Reading[] {
  const unread = files.filter(({ levels }: SurveyedFile): boolean => levels === 0);
  const families = familiesOf(files.filter(({ levels }: SurveyedFile): boolean => levels > 0));
  const readings = families.flatMap((family: SurveyedFile[]): Reading | Reading[] => {
    const settled = (group: SurveyedFile[]): Reading => withBestKeys(readingOf(group, hints), group, hints);
    const groupsOf = (all: readonly SurveyedFile[]): SurveyedFile[][] => [
      ...groupBy(all, ({ file }: SurveyedFile): string => folderAndExtension(file)).values(),
    ];
    const whole = settled(family);
    if (groupsOf(family).length === 1 || groupsOf(whole.files).every(isMostlyValid)) return whole;
    // Folders may share their symbols, and not what those mean.
    const parts = groupsOf(family).map(settled);
    const validIn = (all: readonly Reading[]): number =>
      totalOf(
        all.flatMap((reading: Reading): readonly SurveyedFile[] => reading.files),
        'valid',
      );
    return validIn(parts) > validIn([whole]) ? parts : whole;
  });
  return unread.length > 0 ? [...readings, { files: unread }] : readings;
}

/** The built-in dialects are tried first. */
function readingOf(family: readonly SurveyedFile[], hints: ReadingHints): Reading {
  if (totalOf(family, 'unexplained') === 0 && isMostlyValid(family)) return { files: family };
  if (!sampleOf(family).some(({ parsed }: SurveyedLevel): unknown => parsed.written)) return withPointOrder(family);
  for (const { name: dialect } of NAMED_ONLY_DIALECTS) {
    const fits = (files: SurveyedFile[]): boolean => totalOf(files, 'unexplained') === 0 && areMostlyPlayable(files);
    if (!fits(surveyAgain(family.slice(0, 1), { dialect }))) continue;
    const files = surveyAgain(family, { dialect });
    if (fits(files)) return { files };
  }
  const { drafts, doubt } = legendOfFamily(family, hints.names());
  if (!doubt)
    return addsNothing(drafts[0]) ? { files: family, draft: drafts[0] } : underLegend(family, drafts[0], hints);
  const mayHaveStarts = doubt === 'no-player' && family[0].format === 'text' && !family[0].read.playerStarts;
  for (const playerStarts of mayHaveStarts ? (['above', 'below'] as const) : []) {
    const withStarts = readingOf(surveyAgain(family, { playerStarts }), hints);
    if (withStarts.doubt ? withStarts.doubt === 'ambiguous' : isMostlyValid(withStarts.files)) return withStarts;
  }
  // Broken levels in a built-in dialect are for `lint` to report.
  const isBuiltIn = isMostlyValid(family) || (doubt === 'no-pairs' && totalOf(family, 'unexplained') === 0);
  return isBuiltIn ? { files: family } : { files: family, doubt, candidates: drafts };
}

/** With a legend the readers find boards that they could not tell from other text, and those may have more symbols. */
export function underLegend(family: readonly SurveyedFile[], draft: LegendDraft, hints: ReadingHints): Reading {
  const kinds = groupBy(family, ({ file }: SurveyedFile): string => folderAndExtension(file));
  const beside = hints.others.flatMap(({ file }: SurveyedFile): Pick<SurveyedFile, 'file' | 'read'>[] =>
    (kinds.get(folderAndExtension(file)) ?? []).slice(0, 1).map(({ read }: SurveyedFile) => ({ file, read })),
  );
  const legend = legendOf(draft);
  const files = [
    ...surveyAgain(family, { legend }).filter(({ file, showsBoard }: SurveyedFile) => showsBoard || !isCode(file)),
    ...surveyAgain(beside, { legend }).filter(
      (each: SurveyedFile): boolean => each.showsBoard || each.sample.some(hasPlayer),
    ),
  ];
  if (totalOf(files, 'levels') <= totalOf(family, 'levels')) return { files, draft };
  const { drafts, doubt } = legendOfFamily(files, hints.names());
  if (doubt) return { files: surveyAgain(files, { legend: undefined }), doubt, candidates: drafts };
  return { files: surveyAgain(files, { legend: legendOf(drafts[0]) }), draft: drafts[0] };
}

function hasPlayer({ parsed: { board } }: SurveyedLevel): boolean {
  return board !== undefined && board.players.length > 0;
}

/** Other meanings of the same symbols may give the right counts too, but leave boxes stuck. */
function areMostlyPlayable(files: readonly SurveyedFile[]): boolean {
  const tried = sampleOf(files).slice(0, LEVELS_TRIED);
  const playable = tried.filter(({ level }: SurveyedLevel): boolean => {
    const obstacles = level && findObstacles(level);
    return obstacles !== undefined && obstacles.deadBoxes.length + obstacles.frozenBoxes.length === 0;
  });
  return playable.length > 0 && 3 * playable.length >= 2 * tried.length;
}

/** A level of points alone is only mirrored by the other order, so either will do. */
function withPointOrder(files: readonly SurveyedFile[]): Reading {
  return { files: totalOf(files, 'unexplained') > 0 ? surveyAgain(files, { legend: { pointOrder: 'x,y' } }) : files };
}

/** Where some keys hold levels, and the others pictures or a second grid of each level, only the first are read. */
function withBestKeys(whole: Reading, family: readonly SurveyedFile[], hints: ReadingHints): Reading {
  const keys = [...new Set(sampleOf(family).flatMap(keysOf))];
  const isSettled = !whole.doubt && totalOf(whole.files, 'valid') === totalOf(whole.files, 'levels');
  if (isSettled || keys.length < 2 || keys.length > MAX_KEYS_TRIED) return whole;
  const readingUnder = (key: ReadOptions['key']): Reading => readingOf(withLevels(surveyAgain(family, { key })), hints);
  const holdsLevels = (key: string): boolean => {
    const { files, doubt } = readingUnder(key);
    return doubt === 'ambiguous' || (!doubt && isMostlyValid(files));
  };
  const levelKeys = keys.filter(holdsLevels);
  if (levelKeys.length === 0 || levelKeys.length === keys.length) return whole;

  const { files } = readingUnder(levelKeys);
  const isNoLevel = (key: string): boolean => {
    const grids = sampleOf(surveyAgain(family, { ...files[0].read, key }));
    const levels = sampleOf(files).length;
    const areOneALevel = grids.length > 1 && grids.length <= levels + 1 && 3 * grids.length >= levels;
    return areOneALevel || grids.every((grid: SurveyedLevel): boolean => isScenery(grid, files[0].read));
  };
  const otherKeys = keys.filter((key: string): boolean => !levelKeys.includes(key) && isNoLevel(key));
  if (otherKeys.length === 0) return whole;
  const kept = keys.filter((key: string): boolean => !otherKeys.includes(key));
  const keyed = readingUnder(kept.length === 1 ? kept[0] : kept);
  const isBetter = whole.doubt !== undefined || totalOf(keyed.files, 'valid') >= totalOf(whole.files, 'valid');
  return isBetter ? { ...keyed, otherKeys } : whole;
}

/** `level1` and `level2` are under the one key `level*`. A layer without a name has a number for one. */
function keysOf({ parsed: { written } }: SurveyedLevel): string[] {
  const names = [written?.key, ...(written?.layers ?? []).map(({ name }: WrittenLayer): string | undefined => name)];
  return names.flatMap((name = ''): string | never[] =>
    /^\d*$/.test(name) ? [] : name.replace(/\[.*/s, '').replace(/\d+/g, '*'),
  );
}

function withLevels(files: readonly SurveyedFile[]): SurveyedFile[] {
  return files.filter(({ showsBoard }: SurveyedFile): boolean => showsBoard);
}
