/** Flags of a square. A square with none is plain floor. */
export const WALL = 1;
export const GOAL = 2;
export const BOX = 4;

/** The longest side of a board. With a rim around it, a square's index still fits 16 bits. */
export const MAX_SIDE = 250;

/**
 * A board and a position on it. The grid's edge blocks like a wall, and the level is won when every box is on a goal.
 * Plain data, so it crosses threads as it is.
 */
export interface Level {
  readonly width: number;
  readonly height: number;
  /** Flags row by row: square `row * width + column`. */
  readonly squares: Uint8Array;
  readonly player: number;
}

/** Left, up, right, down: the order of the letters in LURD. */
export type Direction = 0 | 1 | 2 | 3;
export const DIRECTIONS: readonly Direction[] = [0, 1, 2, 3];

/** The square one step away, or -1 past the grid's edge. */
export function neighbour(
  { width, height }: Pick<Level, 'width' | 'height'>,
  square: number,
  direction: Direction,
): number {
  switch (direction) {
    case 0:
      return square % width === 0 ? -1 : square - 1;
    case 1:
      return square < width ? -1 : square - width;
    case 2:
      return (square + 1) % width === 0 ? -1 : square + 1;
    case 3:
      return square + width >= width * height ? -1 : square + width;
  }
}

/** The squares that carry a flag, in reading order. */
export function squaresWith({ squares }: Pick<Level, 'squares'>, flag: number): number[] {
  const found: number[] = [];
  for (let square = 0; square < squares.length; square++) if (squares[square] & flag) found.push(square);
  return found;
}

/** 1 on each square that the player could walk to if there were no boxes. */
export function playerArea(level: Level): Uint8Array {
  const area = new Uint8Array(level.squares.length);
  const pending = [level.player];
  area[level.player] = 1;
  for (let square = pending.pop(); square !== undefined; square = pending.pop()) {
    for (let direction = 0; direction < 4; direction++) {
      const next = neighbour(level, square, direction as Direction);
      if (next < 0 || area[next] || level.squares[next] & WALL) continue;
      area[next] = 1;
      pending.push(next);
    }
  }
  return area;
}

/** Plain data that later moves of a game leave as it is. */
export function copyOf({ width, height, squares, player }: Level): Level {
  return { width, height, squares: squares.slice(), player };
}
