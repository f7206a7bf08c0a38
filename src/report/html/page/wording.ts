import type { LevelRecord } from '../../../lint/record.ts';
import { count } from '../../../lint/wording.ts';
import { levelName } from '../../level-name.ts';
import { byId, element } from './dom.ts';

export const VERDICTS = {
  invalid: { name: 'Invalid', sign: '!' },
  unsolvable: { name: 'Unsolvable', sign: '✕' },
  unknown: { name: 'Unknown', sign: '?' },
  solvable: { name: 'Solvable', sign: '✓' },
} as const;

const STOPS = {
  time: 'Ran out of time',
  work: 'Reached the work limit',
  memory: 'Ran out of memory',
  interrupted: 'Interrupted',
  crashed: 'The search crashed',
} as const;

/** A verdict's sign, which carries its meaning where colour cannot. */
export function sign(kind: string, text: string): HTMLElement {
  const made = element('span', `sign ${kind}`, text);
  made.ariaHidden = 'true';
  return made;
}

export function verdictBadge({ status }: LevelRecord): HTMLElement {
  return element('span', `badge ${status}`, sign(status, VERDICTS[status].sign), VERDICTS[status].name);
}

export function baseName(file: string): string {
  return file === '-' ? 'Standard input' : file.replace(/^.*[\\/]/, '');
}

/** A title that is only a number could be taken for the level's place in its file, so both are given. */
export function nameOf({ title, level, file }: LevelRecord): string {
  if (level === null) return baseName(file);
  return /^\d*$/.test(title) ? levelName(level, title) : title;
}

/** The counts of a solution, the one that was minimized first. */
function countsOf({ pushes = 0, moves = 0 }: LevelRecord): string[] {
  const counts = [count(pushes, 'push'), count(moves, 'move')];
  return minimizesMoves() ? counts.reverse() : counts;
}

function minimizesMoves(): boolean {
  return byId('levels').dataset.minimize === 'moves';
}

/** A few words for a card. */
export function shortResult(record: LevelRecord): string {
  if (record.status !== 'solvable') return VERDICTS[record.status].name;
  return `${record.optimal ? '' : '≤ '}${countsOf(record)[0]}`;
}

/** All that the search established, to follow the verdict. */
export function fullResult(record: LevelRecord): string {
  const { status, optimal, lowerBound, reason } = record;
  if (status === 'invalid') return 'The data is wrong, so nothing was searched';
  if (status === 'unsolvable') return 'Proved to have no solution';
  if (status === 'solvable') {
    const [first, second] = countsOf(record);
    const proof = optimal ? ' (minimum)' : lowerBound ? ` (at least ${lowerBound} needed)` : '';
    return `${first}${proof} · ${second}`;
  }
  const bound = minimizesMoves() ? count(lowerBound ?? 0, 'move') : count(lowerBound ?? 0, 'push');
  return `${STOPS[reason ?? 'interrupted']}${lowerBound ? ` · needs at least ${bound}` : ''}`;
}
