import { Game, type Outcome } from '../game/game.ts';
import { BOX, type Level, neighbour } from '../game/level.ts';
import { directionOf, KEY_LAYOUTS, type KeyLayout } from '../game/lurd.ts';
import type { BadMove } from '../game/replay.ts';
import { type DecodedMoves, decodeMoves, hasTag, isNumberList } from './moves.ts';
import { hasKey } from './notes.ts';
import type { Note, ParsedLevel, StoredMoves } from './types.ts';

/** What a move into a wall or a blocked box does: it ends the play, or nothing, as in training environments. */
export const BLOCKED_MOVES = ['fail', 'skip'] as const;
export type BlockedMoves = (typeof BLOCKED_MOVES)[number];

/** By gym-sokoban's number: 0 does nothing, 1 to 4 push or walk, and 5 to 8 only walk. */
const ACTION_LETTERS = '-udlrudlr';
const NO_MOVE = ACTION_LETTERS[0];
const FIRST_WALKING_ACTION = '5';

/** What came of playing some moves. */
export interface Verification {
  readonly status: 'won' | 'unfinished' | 'illegal' | 'unreadable' | 'unsupported';
  /** Counts of the legal moves, and those moves as LURD with capitals for pushes. */
  readonly pushes: number;
  readonly moves: number;
  readonly played: string;
  readonly boxesOffGoal: number;
  /** The numbers, from 1, of the moves that did nothing. They are in no count. */
  readonly skippedMoves: readonly number[];
  /** `move` counts from 1, after run lengths are expanded; `letter` is as it was typed. */
  readonly badMove?: { readonly move: number; readonly letter: string; readonly reason: BadMove['reason'] };
  readonly fault?: string;
  /** After the legal moves. */
  readonly position: Level;
}

/** The level with the solutions that the readers keep as notes among its stored moves: empty ones, numbers and tags. */
export function withSolutionsOfNotes(level: ParsedLevel): ParsedLevel {
  // A lone number is likelier a count.
  const isSolution = (text: string): boolean => text === '' || hasTag(text) || (isNumberList(text) && /\D/.test(text));
  const added = [level, ...level.storedMoves]
    .flatMap(({ notes }: Pick<StoredMoves, 'notes'>): readonly Note[] => notes)
    .filter((note: Note): boolean => hasKey(note, 'solution') && note.value !== undefined && isSolution(note.value))
    .map(
      ({ value = '', line, column }: Note): StoredMoves => ({
        kind: 'solution',
        ...decodeMoves(value),
        notes: [],
        line,
        column,
      }),
    );
  const inFileOrder = (a: StoredMoves, b: StoredMoves): number => a.line - b.line || a.column - b.column;
  return added.length > 0 ? { ...level, storedMoves: [...level.storedMoves, ...added].sort(inFileOrder) } : level;
}

/** The LURD letter for a key of a layout, or for one of gym-sokoban's actions. */
export function letterOfKey(key: string, layout: KeyLayout | 'actions'): string {
  return (
    (layout === 'actions' ? ACTION_LETTERS[Number(key)] : 'lurd'[KEY_LAYOUTS[layout].indexOf(key.toLowerCase())]) ?? '?'
  );
}

/** Plays moves from `decodeMoves`, typed in the letters of `layout`, up to the first bad one. */
export function verifyMoves(
  level: Level,
  { moves, actions, fault, unsupported }: DecodedMoves,
  layout: KeyLayout = 'lurd',
  blockedMoves: BlockedMoves = 'fail',
): Verification {
  const keys = unsupported ? '' : (actions ?? moves);
  const game = new Game(level);
  const letters: string[] = [];
  const skippedMoves: number[] = [];
  let pushes = 0;
  let badMove: Verification['badMove'];
  for (let index = 0; index < keys.length && !badMove; index++) {
    const letter = letterOfKey(keys[index], actions ? 'actions' : layout);
    const outcome = play(game, letter, actions === undefined || keys[index] < FIRST_WALKING_ACTION);
    if (outcome === 'walk' || outcome === 'push') {
      if (outcome === 'push') pushes++;
      letters.push(outcome === 'push' ? letter.toUpperCase() : letter);
    } else if (letter === NO_MOVE || (outcome !== 'not-a-move' && blockedMoves === 'skip'))
      skippedMoves.push(index + 1);
    else badMove = { move: index + 1, letter: [...keys.slice(index, index + 2)][0], reason: outcome };
  }
  const counts = { pushes, moves: letters.length, played: letters.join(''), boxesOffGoal: game.boxesOffGoal };
  const facts = { ...counts, skippedMoves, position: game };
  if (unsupported) return { status: 'unsupported', ...facts };
  if (fault !== undefined && actions === undefined) return { status: 'unreadable', fault, ...facts };
  return badMove ? { status: 'illegal', badMove, ...facts } : { status: game.won ? 'won' : 'unfinished', ...facts };
}

function play(game: Game, letter: string, mayPush: boolean): Outcome | 'not-a-move' {
  const direction = directionOf(letter);
  if (direction === undefined) return 'not-a-move';
  const meetsBox = game.squares[neighbour(game, game.player, direction)] & BOX;
  return meetsBox && !mayPush ? 'blocked-box' : game.move(direction);
}
