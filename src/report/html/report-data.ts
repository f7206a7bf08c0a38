import type { Excerpt } from '../../check/excerpts.ts';
import type { LevelRecord, Problem, Suggestion } from '../../check/record.ts';
import { squaresWith } from '../../game/level.ts';
import type { Measured } from '../analysis/measures.ts';
import type { Picture } from '../svg/board.ts';

/** A `Picture` in JSON. */
export interface BoardData extends Pick<Picture, 'width' | 'height' | 'players'> {
  /** One hexadecimal digit a square: its flags, and `DEAD`. */
  readonly squares: string;
}

const DEAD = 8;

export function packBoard(
  { width, height, squares, players }: Picture,
  deadSquares: readonly number[] = [],
): BoardData {
  const flags = squares.slice();
  for (const square of deadSquares) flags[square] |= DEAD;
  let digits = '';
  for (const each of flags) digits += '0123456789abcdef'[each];
  return { width, height, players, squares: digits };
}

export function unpackBoard(board: BoardData): Picture {
  const flags = Uint8Array.from(board.squares, (digit: string): number => Number.parseInt(digit, 16));
  const squares = flags.map((each: number): number => each & ~DEAD);
  return { ...board, squares, deadSquares: squaresWith({ squares: flags }, DEAD) };
}

export type EditData = Pick<Suggestion, 'message' | 'squares'>;

export interface ProblemData extends Problem {
  /** The lines at fault, where the board cannot show it. */
  readonly excerpt?: Excerpt;
}

/** What the page is told about one level: a line of JSON in its `#levels` element. */
export interface LevelData
  extends Measured,
    Pick<LevelRecord, 'file' | 'level' | 'status' | 'solution' | 'keys' | 'lowerBound' | 'optimal' | 'seconds'> {
  /** Absent where the level has none of its own. */
  readonly title?: string;
  /** Its counts and what ended its search, in words. */
  readonly result: string;
  readonly problems: readonly ProblemData[];
  readonly edits?: readonly EditData[];
  readonly board?: BoardData;
}
