// Reads a file as `lint` would, and keeps what `init` needs to know of it.
import { checkData } from '../check/check-data.ts';
import { makeSettings } from '../check/settings.ts';
import { packOfFile, readPlainFile } from '../files/read-file.ts';
import { showsBoard } from '../formats/shows-board.ts';
import type { PackFormat, ReadFault, ReadOptions } from '../formats/types.ts';
import type { WrittenLevel, WrittenReadOptions } from '../formats/written-board.ts';
import type { Level } from '../game/level.ts';
import { symbolsOf } from './legend/symbol-board.ts';

export interface SurveyedLevel {
  readonly file: string;
  readonly parsed: WrittenLevel;
  /** Absent where its data is invalid. */
  readonly level?: Level;
}

export interface SurveyedFile {
  readonly file: string;
  /** How it was read. */
  readonly read: ReadOptions;
  readonly format: PackFormat;
  readonly showsBoard: boolean;
  readonly levels: number;
  readonly valid: number;
  /** Levels whose symbols or points need a legend, or one that says more. */
  readonly unexplained: number;
  /** The first levels, and later ones that show a new symbol. */
  readonly sample: readonly SurveyedLevel[];
  /** Why it has no level, or a board that is not read. */
  readonly fault?: string;
}

const LEVELS_KEPT = 500;
const LEVELS_KEPT_A_SYMBOL = 10;
const MAX_LEVELS_KEPT = 2000;
const SETTINGS = makeSettings('lint');

/** A file that cannot be opened, or that a reader fails on, has that for its fault. */
export function survey(file: string, read: ReadOptions): SurveyedFile {
  try {
    return surveyReadable(file, read);
  } catch (error) {
    const fault = `${(error as Error).message}.`;
    return { file, read, format: 'text', showsBoard: false, levels: 0, valid: 0, unexplained: 0, sample: [], fault };
  }
}

function surveyReadable(file: string, read: ReadOptions): SurveyedFile {
  const options: WrittenReadOptions = { ...read, keepsWritten: true };
  const pack = packOfFile(file, readPlainFile(file), options);
  const counts = { levels: 0, valid: 0, unexplained: 0 };
  const sample: SurveyedLevel[] = [];
  const timesSeen = new Map<string, number>();
  let fault = pack.faults.find(({ rule }: ReadFault): boolean => rule !== 'encoding')?.message;
  for (const parsed of pack.levels) {
    const { written, faults, board }: WrittenLevel = parsed;
    const { level } = checkData(parsed, SETTINGS);
    counts.levels++;
    if (level) counts.valid++;
    if (needsLegend(parsed)) counts.unexplained++;
    else if (!board && faults[0].rule === 'unread-file') fault ??= faults[0].message;
    let isKept = sample.length < LEVELS_KEPT;
    for (const symbol of written && !level ? symbolsOf(written) : []) {
      const times = timesSeen.get(symbol) ?? 0;
      timesSeen.set(symbol, times + 1);
      isKept ||= times < LEVELS_KEPT_A_SYMBOL && sample.length < MAX_LEVELS_KEPT;
    }
    if (isKept) sample.push({ file, parsed, level });
  }
  return { file, read, format: pack.format, showsBoard: showsBoard(pack, read), ...counts, sample, fault };
}

/** A legend could give the level the board that it lacks. */
export function needsLegend({ board, written, faults: [fault] }: WrittenLevel): boolean {
  if (board) return false;
  const isOfSymbols = fault.rule === 'unknown-symbol' || fault.rule === 'ambiguous-dialect';
  return isOfSymbols || (written !== undefined && (written.isSpaced || fault.rule === 'unread-file'));
}

/** Each file again, with these options over its own. */
export function surveyAgain(files: readonly Pick<SurveyedFile, 'file' | 'read'>[], read: ReadOptions): SurveyedFile[] {
  return files.map((each: (typeof files)[0]): SurveyedFile => survey(each.file, { ...each.read, ...read }));
}

export function totalOf(files: readonly SurveyedFile[], key: 'levels' | 'valid' | 'unexplained'): number {
  return files.reduce((sum: number, file: SurveyedFile): number => sum + file[key], 0);
}

export function sampleOf(files: readonly SurveyedFile[]): SurveyedLevel[] {
  return files.flatMap(({ sample }: SurveyedFile): readonly SurveyedLevel[] => sample);
}

export function pathOf({ file }: { readonly file: string }): string {
  return file;
}

/** At least half of its levels are valid as they were read. */
export function isMostlyValid(files: readonly SurveyedFile[]): boolean {
  return 2 * totalOf(files, 'valid') >= Math.max(1, totalOf(files, 'levels'));
}
