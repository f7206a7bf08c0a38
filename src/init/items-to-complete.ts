// The items of `paths` that a user completes where `init` is unsure. A `?` stands for what it does not know.
import type { WrittenDeclaration } from '../config/declarations.ts';
import type { Legend } from '../formats/types.ts';
import { inline } from './drawings.ts';
import { ignoreGlobOf } from './globs.ts';
import { type LegendDraft, legendOf } from './legend/family-legend.ts';
import type { PlannedReading } from './plan.ts';
import type { SurveyedFile } from './survey.ts';

const BLANK_LEGEND = '{ "wall": ?, "floor": ?, "goal": ?, "box": ?, "player": ? }';
const BLANK_LEGEND_WITHOUT_PLAYER = '{ "wall": ?, "floor": ?, "goal": ?, "box": ? }';
const STARTS_LISTED = 20;

export const SAMPLE_CONFIG = `{ "paths": [{ "files": "maps/*.txt", "legend": ${BLANK_LEGEND} }] }`;

/** Its lines. */
export function configToComplete(reading: PlannedReading): string[] {
  const ignore = reading.ignored.length > 0 ? `, "ignore": ${inline(reading.ignored.map(ignoreGlobOf))}` : '';
  return `{ "paths": [${itemsToComplete(reading).join(',\n  ')}]${ignore} }`.split('\n');
}

export function itemsToComplete({ files, items, doubt, draft, candidates = [] }: PlannedReading): string[] {
  const likeliest = draft ?? candidates[0];
  const blank = doubt === 'no-player' ? BLANK_LEGEND_WITHOUT_PLAYER : BLANK_LEGEND;
  const legend = likeliest ? inline(wholeLegendOf(likeliest)) : blank;
  const withLegend = (item: WrittenDeclaration, more = ''): string =>
    `${inline({ ...item, legend: undefined }).slice(0, -2)}, "legend": ${legend}${more} }`;
  if (doubt !== 'no-player') return items.map((item: WrittenDeclaration): string => withLegend(item));
  // A list of starts is for the levels of one file.
  const withLevels = files.filter(({ levels }: SurveyedFile): boolean => levels > 0);
  return withLevels.map(({ file, levels, read }: SurveyedFile): string => {
    const starts = [...Array(Math.min(levels, STARTS_LISTED)).fill('[?, ?]'), ...(levels > STARTS_LISTED ? ['…'] : [])];
    return withLegend({ files: file, levels, ...read }, `, "playerStarts": [${starts.join(', ')}]`);
  });
}

/** Each symbol in doubt has its likeliest meaning. One that may be a slip has none. */
export function wholeLegendOf(draft: LegendDraft): Legend {
  const meanings = new Map(draft.meanings);
  for (const [symbol, [flags]] of draft.doubts) if (flags !== undefined) meanings.set(symbol, flags);
  return legendOf({ ...draft, meanings });
}
