// Reads a project's files as `lint` would, and keeps what `init` needs to know of each.
import { posix } from 'node:path';
import { checkData } from '../check/check-data.ts';
import { makeSettings } from '../check/settings.ts';
import { extensionKeyOf } from '../files/file-names.ts';
import type { Input } from '../files/inputs.ts';
import { LevelSource } from '../files/level-source.ts';
import type { Pack, PackFormat, ReadFault, ReadOptions } from '../formats/types.ts';
import type { WrittenLevel, WrittenReadOptions } from '../formats/written-board.ts';
import type { Level } from '../game/level.ts';
import { symbolsOf } from './legend/symbol-board.ts';

export interface SurveyedLevel {
  readonly file: string;
  readonly parsed: WrittenLevel;
  /** Absent where its data is invalid. */
  readonly level?: Level;
}

/** A file that `lint` would check, or would report as unread. */
export interface SurveyedFile {
  readonly file: string;
  readonly format: PackFormat;
  levels: number;
  valid: number;
  /** Levels whose symbols or points need a legend, or one that says more. */
  unexplained: number;
  /** The first levels, and later ones that show a new symbol. */
  readonly sample: SurveyedLevel[];
  /** Why it has no level, or a board that is not read. */
  readonly fault?: string;
}

const LEVELS_KEPT = 500;
const LEVELS_KEPT_A_SYMBOL = 10;
const MAX_LEVELS_KEPT = 2000;

export async function survey(inputs: readonly Input[], read: ReadOptions): Promise<SurveyedFile[]> {
  return surveySource(await LevelSource.open(inputs, keepingWritten(read)));
}

function keepingWritten(read: ReadOptions): WrittenReadOptions {
  return { ...read, keepsWritten: true };
}

function surveySource(source: LevelSource): SurveyedFile[] {
  const settings = makeSettings('lint');
  const files: SurveyedFile[] = [];
  const timesSeen = new Map<string, number>();
  const watcher = {
    onRead(file: string, { format, faults }: Pack): void {
      const fault = faults.find(({ rule }: ReadFault): boolean => rule !== 'encoding' && rule !== 'size-attribute');
      files.push({ file, format, levels: 0, valid: 0, unexplained: 0, sample: [], fault: fault?.message });
      timesSeen.clear();
    },
  };
  for (const { file, parsed } of source.levels(watcher)) {
    if (!parsed) continue;
    const { written, faults }: WrittenLevel = parsed;
    const { level } = checkData(parsed, settings);
    const surveyed = files[files.length - 1];
    surveyed.levels++;
    if (level) surveyed.valid++;
    if (faults.some(isForLegend) || (written?.isSpaced && !parsed.board)) surveyed.unexplained++;
    let isKept = surveyed.sample.length < LEVELS_KEPT;
    for (const symbol of written && !level ? symbolsOf(written) : []) {
      const times = timesSeen.get(symbol) ?? 0;
      timesSeen.set(symbol, times + 1);
      isKept ||= times < LEVELS_KEPT_A_SYMBOL && surveyed.sample.length < MAX_LEVELS_KEPT;
    }
    if (isKept) surveyed.sample.push({ file, parsed, level });
  }
  return files;
}

export function isForLegend({ rule }: ReadFault): boolean {
  return rule === 'unknown-symbol' || rule === 'ambiguous-dialect';
}

/** Also reads what a walk passes over for want of a grid, if it is one of a numbered series of level files. */
export async function surveyWithSeries(inputs: readonly Input[], read: ReadOptions): Promise<SurveyedFile[]> {
  const files = await survey(inputs, read);
  const seriesOf = (file: string): string => file.replace(/\d+(?=[^/]*$)/g, '0');
  const found = new Set(files.map(({ file }: SurveyedFile): string => file));
  const series = new Set(
    files.flatMap(({ file, levels }: SurveyedFile): string[] => (levels > 0 ? [seriesOf(file)] : [])),
  );
  const missed = inputs.filter(({ file }: Input): boolean => !found.has(file) && series.has(seriesOf(file)));
  return [...files, ...surveyNamed(missed, read)];
}

/** Reads files as if they had been named, so that none is passed over. */
export function surveyNamed(files: readonly Pick<Input, 'file'>[], read: ReadOptions): SurveyedFile[] {
  const inputs = files.map(({ file }: Pick<Input, 'file'>): Input => ({ file, walked: false }));
  return surveySource(new LevelSource(inputs, keepingWritten(read)));
}

export function totalOf(files: readonly SurveyedFile[], key: 'levels' | 'valid' | 'unexplained'): number {
  return files.reduce((sum: number, file: SurveyedFile): number => sum + file[key], 0);
}

export function sampleOf(files: readonly SurveyedFile[]): SurveyedLevel[] {
  return files.flatMap(({ sample }: SurveyedFile): SurveyedLevel[] => sample);
}

/** Files that have it in common are most likely loaded by the same code. */
export function folderAndExtension(file: string): string {
  return `${posix.dirname(file)}/*${extensionKeyOf(file)}`;
}
