import { type CountUnit, compareLengths } from '../game/replay.ts';
import { hasOwnTitle } from '../report/wording.ts';
import { safeText } from '../safe-text.ts';
import type { SolveResult } from '../solver/types.ts';
import { count, listOf } from '../wording.ts';
import type { PlayedLevel, Progress, Session } from './session.ts';
import { describeHint, describeLoss, describeWin } from './wording.ts';

const MOST_BOXES_NAMED = 4;

interface Status {
  readonly text: string;
  readonly tone: 'good' | 'bad' | 'hint' | 'plain';
}

export function headingOf({ parsed: { number, title } }: PlayedLevel): string {
  return `Level ${number}${hasOwnTitle({ level: number, title }) ? `: ${safeText(title)}` : ''}`;
}

function minimumOf(result: SolveResult | undefined, unit: CountUnit): string {
  if (result?.optimal) return ` (minimum ${result[unit]})`;
  if (result?.[unit] !== undefined) return ` (minimum ${result.lowerBound} to ${result[unit]})`;
  return result?.lowerBound ? ` (minimum ${result.lowerBound} or more)` : '';
}

export function countsOf({ timeline, minima }: PlayedLevel): string[] {
  const pushes = `Pushes ${timeline.pushes}${minimumOf(minima.fewest.pushes, 'pushes')}`;
  return [pushes, `Moves ${timeline.moves}${minimumOf(minima.fewest.moves, 'moves')}`];
}

/** Rows and columns count from 1, at the board's top left corner. */
function blameOf({ timeline: { game }, outlooks: { stuckBoxes } }: PlayedLevel): string {
  if (stuckBoxes.length === 0) return '';
  if (stuckBoxes.length > MOST_BOXES_NAMED) return ` ${count(stuckBoxes.length, 'box')} are stuck together.`;
  const places = stuckBoxes.map(
    (box: number): string => `row ${Math.floor(box / game.width) + 1} column ${(box % game.width) + 1}`,
  );
  return places.length === 1
    ? ` The box at ${places} is stuck.`
    : ` The boxes at ${listOf(places)} are stuck together.`;
}

/** The line under the board: the most pressing thing that there is to say. */
export function statusOf({ current, notice, hinting, playingOut }: Session): Status {
  const { timeline, outlooks, minima } = current;
  const outlook = outlooks.present;
  if (notice) return { text: notice, tone: 'plain' };
  if (timeline.game.won) return { text: describeWin(timeline.pushes, minima.fewest.pushes), tone: 'good' };
  if (outlook?.status === 'lost') return { text: describeLoss(timeline.pushes) + blameOf(current), tone: 'bad' };
  if (!hinting && !playingOut) return { text: '', tone: 'plain' };
  if (!outlook) return { text: 'The solver is thinking…', tone: 'plain' };
  if (outlook.status === 'unknown')
    return { text: 'The solver found no way in its time; --time-limit gives it more.', tone: 'plain' };
  return {
    text: playingOut ? 'The solver is playing. Press f to take over.' : describeHint(outlooks.route ?? ''),
    tone: 'hint',
  };
}

/** A level's result and its moves in LURD, which `verify` and other programs read. */
export function recordOf(current: PlayedLevel): string {
  const { timeline, best } = current;
  const { won } = timeline.game;
  const earlier = best && (!won || compareLengths(best, timeline) < 0) ? movesOf('Solved earlier', best) : '';
  return `${headingOf(current)}\n${movesOf(won ? 'Solved' : 'Not solved', timeline)}${earlier}`;
}

function movesOf(result: string, { pushes, moves, played }: Progress): string {
  return `${result}: ${count(pushes, 'push')}, ${count(moves, 'move')}\n${played && `${played}\n`}`;
}
