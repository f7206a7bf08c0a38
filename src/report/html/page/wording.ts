import type { CountUnit } from '../../../game/replay.ts';
import { count } from '../../../wording.ts';
import { describeMeasure } from '../../analysis/measures.ts';
import type { LevelData } from '../report-data.ts';
import { byId, element } from './dom.ts';
import { errorsOf, isFailing, type ReportLevel } from './levels.ts';
import { sign, VERDICTS } from './verdicts.ts';

const { minimize = '' } = byId('levels').dataset;
/** The count that the run minimized first. */
export const FIRST_UNIT: CountUnit = minimize.startsWith('moves') ? 'moves' : 'pushes';
/** What `optimal` means in this run. */
export const OPTIMAL_WORDS = minimize.includes(',') ? 'proved in both counts' : 'proved minimal';

export function failingSign(): HTMLElement {
  return sign('error', '!');
}

/** The verdict alone would make it look as if it passed. */
export function failsThoughSolvable(level: LevelData): boolean {
  return level.status === 'solvable' && isFailing(level);
}

export function signOf(level: LevelData): HTMLElement {
  return failsThoughSolvable(level) ? failingSign() : sign(level.status, VERDICTS[level.status].sign);
}

export function verdictBadge(level: LevelData): HTMLElement {
  if (failsThoughSolvable(level)) return element('span', 'badge error', signOf(level), 'Failing, though solvable');
  return element('span', `badge ${level.status}`, signOf(level), VERDICTS[level.status].name);
}

/** A title that is only a number could be taken for the level's place in its file, so both are given. */
export function nameOf({ title, level, fileLabel }: ReportLevel): string {
  if (level === null) return fileLabel;
  if (title === undefined) return `Level ${level}`;
  return /^\d+$/.test(title) ? `Level ${level} “${title}”` : title;
}

/** No solution has fewer of the first unit, even where the second count of two is still open. */
export function hasMinimum(level: LevelData): boolean {
  return level.status === 'solvable' && level.lowerBound === level[FIRST_UNIT];
}

/** A solved level's pushes or moves, with `≤` unless no solution has fewer. */
export function describeLength(level: LevelData, unit: CountUnit): string {
  const length = describeMeasure(unit, level[unit] ?? 0);
  return unit === FIRST_UNIT && hasMinimum(level) ? length : `≤\u00a0${length}`;
}

/** A few words for a card. */
export function shortResult(level: LevelData): string {
  if (failsThoughSolvable(level)) return 'Failing';
  return level.status === 'solvable' ? describeLength(level, FIRST_UNIT) : VERDICTS[level.status].name;
}

/** Nothing for a level without problems. */
export function problemFlag(level: LevelData): HTMLElement | string {
  const { length } = level.problems;
  if (length === 0) return '';
  const errors = errorsOf(level);
  const noun = errors === 0 ? 'warning' : errors === length ? 'error' : 'problem';
  return element('span', `flag ${errors === 0 ? 'warning' : 'error'}`, count(length, noun));
}

export function duration(seconds: number): string {
  if (seconds >= 1) return `${seconds.toFixed(1)}\u00a0s`;
  return `${(seconds * 1000).toFixed(seconds < 0.01 ? 1 : 0)}\u00a0ms`;
}
