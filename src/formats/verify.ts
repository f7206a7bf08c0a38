import { BOX, type Level, squaresWith } from '../game/level.ts';
import { KEY_LAYOUTS, type KeyLayout } from '../game/lurd.ts';
import { type BadMove, replay } from '../game/replay.ts';
import type { StoredMoves } from './types.ts';

/** What came of playing some moves. */
export interface Verification {
  readonly status: 'won' | 'unfinished' | 'illegal' | 'unreadable' | 'unsupported';
  /** Counts of the legal moves, and those moves as LURD with capitals for pushes. */
  readonly pushes: number;
  readonly moves: number;
  readonly played: string;
  readonly boxesOffGoal: number;
  /** `move` counts from 1, after run lengths are expanded; `letter` is as it was typed. */
  readonly badMove?: { readonly move: number; readonly letter: string; readonly reason: BadMove['reason'] };
  readonly fault?: string;
  /** After the legal moves. */
  readonly position: Level;
}

/** Plays moves from `decodeMoves`, typed in the letters of `layout`, up to the first bad one. */
export function verifyMoves(
  level: Level,
  { moves: typed, fault, unsupported }: Pick<StoredMoves, 'moves' | 'fault' | 'unsupported'>,
  layout: KeyLayout = 'lurd',
): Verification {
  const asLurd = (key: string): string => 'lurd'[KEY_LAYOUTS[layout].indexOf(key.toLowerCase())] ?? '?';
  const letters = layout === 'lurd' ? typed : typed.replace(/[a-z]/gi, asLurd);
  const { won, pushes, moves, played, position, badMove } = replay(level, unsupported ? '' : letters);
  const boxesOffGoal = squaresWith(position, BOX).filter(
    (box: number): boolean => position.squares[box] === BOX,
  ).length;
  const counts = { pushes, moves, played, boxesOffGoal, position };
  if (unsupported) return { status: 'unsupported', ...counts };
  if (fault !== undefined) return { status: 'unreadable', fault, ...counts };
  if (!badMove) return { status: won ? 'won' : 'unfinished', ...counts };
  const [letter] = typed.slice(badMove.index, badMove.index + 2);
  return { status: 'illegal', badMove: { move: badMove.index + 1, letter, reason: badMove.reason }, ...counts };
}
