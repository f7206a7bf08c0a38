import { EXPORT_ADVICE } from '../advice.ts';
import type { ReadFault } from '../types.ts';
import type { BoardParts } from './board-parts.ts';
import type { LiteralGrid, StringRow } from './grids.ts';
import type { Literal, UnknownCode } from './literal.ts';

/** Where a level's board is written, or why it cannot be read. */
export type BoardSource =
  | { readonly kind: 'grid'; readonly grid: LiteralGrid }
  | { readonly kind: 'parts'; readonly parts: BoardParts }
  | { readonly kind: 'text'; readonly value: Literal; readonly rows: readonly StringRow[] }
  | { readonly kind: 'fault'; readonly rule: ReadFault['rule']; readonly message: string; readonly offset: number };

/** A place in a file where a level stands, or should. */
export interface LevelEntry {
  /** The object that describes the level, or else its board. Its key may name the level. */
  readonly value: Literal;
  readonly board: BoardSource;
  /** The key of the board within the object. */
  readonly boardKey?: string;
  /** The nearest key around its board. */
  readonly nearestKey?: string;
  /** The object's other properties: title, notes and solutions. */
  readonly properties: readonly Literal[];
  /** A string beside the board in a tuple or a constructor's arguments. */
  readonly title?: Literal;
  /** It is taken for a level only because of its place, so by itself it does not make the file a pack. */
  readonly isPresumed?: boolean;
}

export function unreadBoard(offset: number, message: string): BoardSource {
  return { kind: 'fault', rule: 'unread-file', message, offset };
}

export function refusedFor({ offset, cause }: UnknownCode): BoardSource {
  return unreadBoard(offset, `${cause}, or ${EXPORT_ADVICE}.`);
}

/** The literals that the board is made of. */
export function literalsOf(board: BoardSource): Literal[] {
  if (board.kind === 'fault') return [];
  return board.kind === 'parts' ? [...board.parts.used] : [board.kind === 'grid' ? board.grid.value : board.value];
}
