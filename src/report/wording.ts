import type { LevelRecord } from '../check/record.ts';
import { escapeXml } from '../formats/write/escape-xml.ts';
import { describeSkips, isIncomplete, type Summary } from '../run/summary.ts';
import { safeText } from '../safe-text.ts';
import { hasBothCounts, type Minimize, unitOf } from '../solver/types.ts';
import { count } from '../wording.ts';
import type { ReportContext } from './reporter.ts';

type Known = Pick<LevelRecord, 'status' | 'reason' | 'pushes' | 'moves' | 'lowerBound' | 'optimal'>;

const STOPS: Record<NonNullable<LevelRecord['reason']>, string> = {
  time: 'out of time',
  work: 'out of work budget',
  memory: 'out of memory',
  exhausted: 'no search left',
  interrupted: 'interrupted',
  crashed: 'the search crashed',
};

const ENDINGS: Record<NonNullable<Summary['stoppedBy']>, string> = {
  interrupt: 'Interrupted: levels that had not started are left out.',
  'total-time': 'The run reached --total-time: later levels were not searched.',
  'fail-fast': 'Stopped at the first error, as --fail-fast asks.',
};

/** What is known of a level's length, such as `8 pushes (minimum), 33 moves`, and what ended its search. */
export function describeCounts(known: Known, minimize: Minimize): string {
  const { status, reason, pushes = 0, moves = 0, lowerBound = 0 } = known;
  const unit = unitOf(minimize) === 'moves' ? 'move' : 'push';
  const parts: string[] = [];
  if (status === 'solvable') {
    const remarks = remarksOnCounts(known, minimize);
    const [onPushes, onMoves] = unit === 'push' ? remarks : remarks.reverse();
    parts.push(`${count(pushes, 'push')}${onPushes}, ${count(moves, 'move')}${onMoves}`);
  }
  if (reason) parts.push(STOPS[reason]);
  if (status === 'unknown' && lowerBound > 0) parts.push(`needs at least ${count(lowerBound, unit)}`);
  return parts.join('; ');
}

/** What is proved of a solution's first count, and of its second. */
function remarksOnCounts(known: Known, minimize: Minimize): string[] {
  const { lowerBound = 0, optimal } = known;
  const unit = unitOf(minimize);
  const range = minimize === 'none' ? '' : ` (minimum is ${lowerBound} to ${known[unit]})`;
  if (!hasBothCounts(minimize)) return [optimal ? ' (minimum)' : range, ''];
  if (lowerBound !== known[unit]) return [range, ''];
  return [' (minimum)', optimal ? ` (minimum for these ${unit})` : ' (minimum not proved)'];
}

/** `level 3`, with its title where it has one of its own. */
export function describeLevel({ level, title }: Pick<LevelRecord, 'level' | 'title'>): string {
  if (level === null) return 'no level';
  return hasOwnTitle({ level, title }) ? `level ${level} "${title}"` : `level ${level}`;
}

export function hasOwnTitle({ level, title }: Pick<LevelRecord, 'level' | 'title'>): boolean {
  return title !== '' && title !== String(level);
}

export function describeSeconds(seconds: number): string {
  return `${seconds.toFixed(seconds < 10 ? 2 : 1)} s`;
}

/** The closing lines of a run. */
export function describeSummary(summary: Summary, { style, minimize }: ReportContext): string[] {
  const { levels, files, skippedFiles, failedFiles, solvable, optimal, errors, warnings, stoppedBy } = summary;
  const minima = hasBothCounts(minimize) ? 'both minima' : 'the minimum';
  const proved = minimize !== 'none' && solvable > 0 ? ` (${optimal} with ${minima} proved)` : '';
  const verdicts = [`${solvable} solvable${proved}`];
  for (const status of ['unsolvable', 'unknown', 'invalid'] as const) {
    if (summary[status] > 0) verdicts.push(`${summary[status]} ${status}`);
  }
  const sentences = [`${count(levels, 'level')} in ${count(files, 'file')}: ${verdicts.join(', ')}.`];
  if (errors + warnings > 0) sentences.push(`${count(errors, 'error')}, ${count(warnings, 'warning')}.`);
  else if (style === 'problems' && !isIncomplete(summary)) sentences.push('No problems.');
  if (skippedFiles > 0) sentences.push(safeText(describeSkips(summary)));
  if (failedFiles > 0) sentences.push(`${count(failedFiles, 'file')} could not be checked.`);
  sentences.push(describeSeconds(summary.seconds));
  return [sentences.join(' '), ...(stoppedBy ? [ENDINGS[stoppedBy]] : [])];
}

/** A user's text for HTML or XML, with its control characters written out as in every report. */
export function escapeMarkup(text: string): string {
  return escapeXml(safeText(text));
}

/** Characters that fill two cells of a terminal. string-width knows more, but takes longer to load than a level to solve. */
const WIDE = /[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\ufe30-\ufe6f\uff01-\uff60\uffe0-\uffe6]/g;

/** The width of a text as a terminal shows it. */
export function cellsOf(text: string): number {
  return safeText(text).replace(WIDE, '  ').replace(/\p{M}/gu, '').length;
}
