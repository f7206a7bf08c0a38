import { sha256 } from '@noble/hashes/sha2.js';
import { bytes } from '../board/arrays.ts';
import { BOX, type Level } from '../game/level.ts';
import type { BoardFacts } from '../lint/board-facts.ts';
import { INSIDE, type PlayingArea } from './unused-squares/playing-area.ts';
import { wallOffUnused } from './unused-squares/wall-off.ts';

/** A mark on the cells of a `PlayingArea`. */
const PLAYER = 8;

/** One of the eight ways to read a grid: where to start, and the steps along a row and to the next row. */
interface Traversal {
  readonly start: number;
  readonly across: number;
  readonly down: number;
}

/** Equal for boards on which the same moves do the same: indentation, dialect and decoration do not count. */
export function boardKey(level: Level, area: Uint8Array): string {
  const { width, cells, player } = crop(level, area);
  cells[player] |= PLAYER;
  return digest(width, cells);
}

/**
 * Equal for boards that are the same puzzle: also after turning, mirroring, letting the player walk, and walling off
 * what no solution uses. Their moves may differ, so solutions are filed under `boardKey` and never under this.
 */
export function puzzleKey(level: Level, { area, strandedPieces }: BoardFacts): string {
  let cropped = crop(level, area);
  if (wallOffUnused(cropped)) cropped = crop({ ...cropped, squares: cropped.cells }, cropped.cells);
  markWalk(cropped);
  const { width, height, cells } = cropped;
  const columns = Math.max(width, height);
  const best = bytes(cells.length).fill(255);
  const trial = bytes(cells.length);
  for (const traversal of wideTraversals(cropped)) {
    if (readIfLess(cells, traversal, columns, best, trial)) best.set(trial);
  }
  // A box outside the area makes the level unsolvable, so it is noted on the rim, after the width.
  if (strandedPieces.some((square: number): boolean => level.squares[square] === BOX)) best[2] = BOX;
  return digest(columns, best);
}

export function crop({ width, height, squares, player }: Level, area: Uint8Array): PlayingArea {
  let left = width;
  let right = 0;
  let top = height;
  let bottom = 0;
  for (let row = 0; row < height; row++) {
    for (let column = 0; column < width; column++) {
      if (!area[row * width + column]) continue;
      left = Math.min(left, column);
      right = Math.max(right, column);
      top = Math.min(top, row);
      bottom = row;
    }
  }
  const size = { width: right - left + 3, height: bottom - top + 3 };
  const cells = bytes(size.width * size.height);
  const shift = (1 - top) * size.width + 1 - left;
  for (let row = top; row <= bottom; row++) {
    for (let column = left; column <= right; column++) {
      const square = row * width + column;
      if (area[square]) cells[row * size.width + column + shift] = squares[square] | INSIDE;
    }
  }
  return {
    width: size.width,
    height: size.height,
    cells,
    player: Math.floor(player / width) * size.width + (player % width) + shift,
  };
}

/** Puts the player on every square that it can walk to. */
function markWalk({ width, cells, player }: PlayingArea): void {
  const pending = [player];
  for (let cell = pending.pop(); cell !== undefined; cell = pending.pop()) {
    if ((cells[cell] & (INSIDE | BOX | PLAYER)) !== INSIDE) continue;
    cells[cell] |= PLAYER;
    pending.push(cell - 1, cell + 1, cell - width, cell + width);
  }
}

/** The traversals whose rows run along the longer side: four, or all eight of a square. */
function wideTraversals({ width, height }: PlayingArea): Traversal[] {
  const traversals: Traversal[] = [];
  for (let corner = 0; corner < 4; corner++) {
    const sideways = corner & 1 ? -1 : 1;
    const upright = corner & 2 ? -width : width;
    const start = (corner & 1 ? width - 1 : 0) + (corner & 2 ? (height - 1) * width : 0);
    if (width >= height) traversals.push({ start, across: sideways, down: upright });
    if (height >= width) traversals.push({ start, across: upright, down: sideways });
  }
  return traversals;
}

/** Copies a traversal into `target`, giving up as soon as it sorts after `best`. */
function readIfLess(
  cells: Uint8Array,
  { start, across, down }: Traversal,
  columns: number,
  best: Uint8Array,
  target: Uint8Array,
): boolean {
  let isLess = false;
  for (let index = 0, rowStart = start; index < cells.length; rowStart += down) {
    for (let column = 0; column < columns; column++, index++) {
      const cell = cells[rowStart + column * across];
      if (!isLess && cell > best[index]) return false;
      isLess ||= cell < best[index];
      target[index] = cell;
    }
  }
  return isLess;
}

/** 132 bits of SHA-256: short enough for a record, and no two boards will ever share them. */
function digest(width: number, cells: Uint8Array): string {
  // The rim is blank, so it has room for the width.
  cells[0] = width & 255;
  cells[1] = width >> 8;
  const base64 = btoa(String.fromCharCode(...sha256(cells).subarray(0, 18)));
  return base64.slice(0, 22).replaceAll('+', '-').replaceAll('/', '_');
}
