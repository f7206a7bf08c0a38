import { MEASURE_KEYS, MEASURE_NAMES, type Measured, type MeasureKey } from './measures.ts';

/** A level as the picture across a pack needs it. */
export interface ChartedLevel extends Measured {
  /** Its file, as reports name it. */
  readonly fileLabel: string;
  readonly level: number | null;
}

export interface CurveBar {
  /** The level's place among the charted ones, from 0. */
  readonly index: number;
  /** From 0 to 1. */
  readonly height: number;
  readonly isCutShort: boolean;
}

/** One measure, level by level. */
export interface PackCurve {
  readonly key: MeasureKey;
  readonly name: string;
  readonly highest: string;
  /** The first level that has the highest value. */
  readonly highestAt: string;
  /** One for each column. A column whose levels all lack the measure has none. */
  readonly bars: readonly (CurveBar | undefined)[];
  /** In file order. They are found level by level, so they do not depend on the columns. */
  readonly spikes: readonly CurveBar[];
}

/** A spike is over this many times the median of the levels around it. Work varies far more than the counts do. */
const SPIKE_FACTOR = { counts: 2, work: 10 };
/** It also rises above that median by this much of the row's height. */
const SPIKE_RISE = 1 / 3;
/** How many levels on each side it is compared with. */
const SPIKE_NEIGHBOURS = 5;
/** Of a row's spikes, only so many of the highest count. */
const MOST_SPIKES = 20;
const MAX_FILE_LABEL = 18;

/** How many levels in a row share a column, where there is room for so many columns. */
export function levelsPerColumn(levels: number, columns: number): number {
  return Math.ceil(levels / Math.max(Math.floor(columns), 1));
}

export function describeColumn(perColumn: number): string {
  return perColumn === 1 ? 'one level' : `the highest of ${perColumn} levels`;
}

/** A curve for each measure that at least two levels have. */
export function packCurves(levels: readonly ChartedLevel[], perColumn: number): PackCurve[] {
  return MEASURE_KEYS.filter(
    (key: MeasureKey): boolean => levels.filter((level: ChartedLevel): boolean => level[key] !== undefined).length > 1,
  ).map((key: MeasureKey): PackCurve => curveOf(levels, key, perColumn));
}

export function spansFiles(levels: readonly Pick<ChartedLevel, 'fileLabel'>[]): boolean {
  return levels.some(({ fileLabel }: Pick<ChartedLevel, 'fileLabel'>): boolean => fileLabel !== levels[0].fileLabel);
}

/** A level's name in a few characters. Files that would look alike in so few go by their place in the run. */
export function chartLabel(levels: readonly ChartedLevel[], index: number): string {
  const { fileLabel, level } = levels[index];
  if (!spansFiles(levels)) return `level ${level}`;
  const files = [...new Set(levels.map((each: ChartedLevel): string => each.fileLabel))];
  const short = shortened(fileLabel);
  const isAmbiguous = files.some((other: string): boolean => other !== fileLabel && shortened(other) === short);
  if (isAmbiguous) return `file ${files.indexOf(fileLabel) + 1}${level === null ? '' : `, level ${level}`}`;
  return `${short} ${level ?? ''}`.trimEnd();
}

/** "Pushes: 230, level 99". */
export function describeSpike(levels: readonly ChartedLevel[], key: MeasureKey, { index }: CurveBar): string {
  return `${MEASURE_NAMES[key]}: ${levels[index][key]?.toLocaleString('en')}, ${chartLabel(levels, index)}`;
}

function shortened(fileLabel: string): string {
  const letters = [...fileLabel];
  const half = MAX_FILE_LABEL / 2;
  if (letters.length > MAX_FILE_LABEL) letters.splice(half, letters.length - 2 * half + 1, '…');
  return letters.join('');
}

function curveOf(levels: readonly ChartedLevel[], key: MeasureKey, perColumn: number): PackCurve {
  const indices = [...levels.keys()].filter((index: number): boolean => levels[index][key] !== undefined);
  const values = indices.map((index: number): number => levels[index][key] as number);
  const highest = values.reduce((a: number, b: number): number => Math.max(a, b));
  const lowest = values.reduce((a: number, b: number): number => Math.min(a, b));
  // The logarithmic scale starts at half the least work, so that every search has a bar.
  const scaled = (value: number): number => (key === 'work' ? Math.log((2 * value) / lowest) : value);
  const heightOf = (value: number): number => (highest === 0 ? 0 : scaled(value) / scaled(highest));

  const barOf = (rank: number): CurveBar => {
    const index = indices[rank];
    return { index, height: heightOf(values[rank]), isCutShort: levels[index].isCutShort === true };
  };
  const factor = SPIKE_FACTOR[key === 'work' ? 'work' : 'counts'];
  const bars = Array<CurveBar | undefined>(Math.ceil(levels.length / perColumn)).fill(undefined);
  const candidates: CurveBar[] = [];
  for (const [rank, value] of values.entries()) {
    const [bar, usual] = [barOf(rank), medianAround(values, rank)];
    const column = Math.floor(bar.index / perColumn);
    if (bar.height > (bars[column]?.height ?? -1)) bars[column] = bar;
    if (value > factor * Math.max(usual, 1) && bar.height - heightOf(usual) >= SPIKE_RISE) candidates.push(bar);
  }
  const spikes = candidates
    .sort((a: CurveBar, b: CurveBar): number => b.height - a.height)
    .slice(0, MOST_SPIKES)
    .sort((a: CurveBar, b: CurveBar): number => a.index - b.index);
  const highestAt = chartLabel(levels, indices[values.indexOf(highest)]);
  return { key, name: MEASURE_NAMES[key], highest: `max ${highest.toLocaleString('en')}`, highestAt, bars, spikes };
}

/** Of two middle values, the higher. A value with no neighbours is its own median. */
function medianAround(values: readonly number[], at: number): number {
  const before = values.slice(Math.max(at - SPIKE_NEIGHBOURS, 0), at);
  const around = [...before, ...values.slice(at + 1, at + 1 + SPIKE_NEIGHBOURS)];
  return around.sort((a: number, b: number): number => a - b)[around.length >> 1] ?? values[at];
}
