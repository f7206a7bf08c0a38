import { BOX, type Level, squaresWith } from '../game/level.ts';
import { KEY_LAYOUTS, type KeyLayout } from '../game/lurd.ts';
import { type BadMove, replay } from '../game/replay.ts';
import { hasKey } from './notes.ts';
import type { Note, ParsedLevel, StoredMoves } from './types.ts';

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

/** The level with its empty solutions, which the readers keep as notes, among its stored moves. */
export function withEmptySolutions(level: ParsedLevel): ParsedLevel {
  const empty = [level, ...level.storedMoves]
    .flatMap(({ notes }: Pick<StoredMoves, 'notes'>): readonly Note[] => notes)
    .filter((note: Note): boolean => hasKey(note, 'solution') && note.value === '')
    .map(({ line, column }: Note): StoredMoves => ({ kind: 'solution', moves: '', notes: [], line, column }));
  const inFileOrder = (a: StoredMoves, b: StoredMoves): number => a.line - b.line || a.column - b.column;
  return empty.length > 0 ? { ...level, storedMoves: [...level.storedMoves, ...empty].sort(inFileOrder) } : level;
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
