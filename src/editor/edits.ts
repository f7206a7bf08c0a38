// What can be done to a board. Each edit gives a new one.

import type { Suggestion } from '../check/record.ts';
import { PLAYER } from '../formats/dialects.ts';
import { BOX, GOAL, MAX_SIDE, squaresWith, WALL } from '../game/level.ts';
import type { Picture } from '../report/svg/board.ts';

/** A square's flags, with `PLAYER` where one stands. */
export function flagsAt({ squares, players }: Picture, square: number): number {
  return squares[square] | (players.includes(square) ? PLAYER : 0);
}

/** For two boards of one size. */
export function looksTheSame(first: Picture, second: Picture): boolean {
  const isSame = (flags: number, square: number): boolean => flags === second.squares[square];
  return String(first.players) === String(second.players) && first.squares.every(isSame);
}

/** Putting the player down takes him from wherever he was. */
export function withSquare(board: Picture, square: number, flags: number): Picture {
  const squares = board.squares.with(square, flags & ~PLAYER);
  const players = flags & PLAYER ? [square] : board.players.filter((player: number): boolean => player !== square);
  return { width: board.width, height: board.height, squares, players };
}

/** A wall clears its square. A goal shares it with a box or the player, and those two replace each other. */
export function withAdded(board: Picture, square: number, flag: number): Picture {
  const kept = flag === WALL ? 0 : flag === GOAL ? BOX | PLAYER : GOAL;
  return withSquare(board, square, (flagsAt(board, square) & kept) | flag);
}

export function withRemoved(board: Picture, square: number, flags: number): Picture {
  return withSquare(board, square, flagsAt(board, square) & ~flags);
}

/** What a drag from this square takes along: the uppermost thing on it, or 0. */
export function topOf(board: Picture, square: number): number {
  const flags = flagsAt(board, square);
  return flags & (PLAYER | BOX) || flags;
}

/** The board stays as it is where the thing would replace another. */
export function withMoved(board: Picture, from: number, to: number, flag = topOf(board, from)): Picture {
  const inTheWay = flagsAt(board, to) & (flag === WALL ? ~0 : flag === GOAL ? WALL | GOAL : ~GOAL);
  return flag === 0 || inTheWay ? board : withAdded(withRemoved(board, from, flag), to, flag);
}

export function withSuggestion(board: Picture, { edit, squares = [] }: Pick<Suggestion, 'edit' | 'squares'>): Picture {
  if (edit === 'remove-wall') return withRemoved(board, squares[0], WALL);
  return withMoved(board, squares[0], squares[1], edit === 'move-box' ? BOX : GOAL);
}

/** The rectangle of this size whose top left corner is at `left` and `top`, which may lie outside the board. */
export function reframed(board: Picture, width: number, height: number, left = 0, top = 0): Picture {
  if (Math.max(width, height) > MAX_SIDE) return board;
  const flags = Uint8Array.from({ length: width * height }, (_: unknown, square: number): number => {
    const [x, y] = [left + (square % width), top + Math.floor(square / width)];
    return x < 0 || y < 0 || x >= board.width || y >= board.height ? 0 : flagsAt(board, y * board.width + x);
  });
  const squares = flags.map((each: number): number => each & ~PLAYER);
  return { width, height, squares, players: squaresWith({ squares: flags }, PLAYER) };
}

export function withMargin(board: Picture): Picture {
  return reframed(board, board.width + 2, board.height + 2, -1, -1);
}

/** Without the empty rows and columns around the drawing. */
export function trimmed(board: Picture): Picture {
  const drawn = [...squaresWith(board, WALL | GOAL | BOX), ...board.players];
  if (drawn.length === 0) return board;
  const columns = Int32Array.from(drawn, (square: number): number => square % board.width).sort();
  const rows = Int32Array.from(drawn, (square: number): number => Math.floor(square / board.width)).sort();
  const last = drawn.length - 1;
  return reframed(board, columns[last] - columns[0] + 1, rows[last] - rows[0] + 1, columns[0], rows[0]);
}

export function emptyRoom(width: number, height: number): Picture {
  const squares = new Uint8Array(width * height).fill(WALL);
  for (let row = 1; row < height - 1; row++) squares.fill(0, row * width + 1, (row + 1) * width - 1);
  return { width, height, squares, players: [] };
}

/** The squares of a straight line, without its first. Each shares a side with the last, so that a wall has no gap. */
export function lineBetween(width: number, from: number, to: number): number[] {
  const [across, down] = [(to % width) - (from % width), Math.floor(to / width) - Math.floor(from / width)];
  const line: number[] = [];
  for (let x = 0, y = 0, square = from; square !== to; line.push(square)) {
    const goesAcross = (2 * x + 1) * Math.abs(down) < (2 * y + 1) * Math.abs(across);
    square += goesAcross ? Math.sign(across) : Math.sign(down) * width;
    if (goesAcross) x++;
    else y++;
  }
  return line;
}
