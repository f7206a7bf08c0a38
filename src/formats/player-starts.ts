// Some games keep the player's start apart from the board: in their code, or on a line above or below it.
import { BOX, WALL } from '../game/level.ts';
import { PLAYER } from './dialects.ts';
import type { Legend, PackContent, ParsedLevel, ReadOptions } from './types.ts';
import type { WrittenLevel } from './written-board.ts';

type NumberPair = readonly [number, number];

const LAST_PAIR = /(?<!\d)(\d{1,3})[ ,;\t]{1,9}(\d{1,3})\D{0,9}$/;
/** Blank lines may stand between the pair and the board. */
const MAX_LINES_AWAY = 3;

/** Gives each level the player that `playerStarts` declares. A level that it has no pair for stays without one. */
export function withPlayerStarts(
  content: PackContent,
  text: string,
  { playerStarts, legend = {} }: ReadOptions,
): PackContent {
  if (playerStarts === undefined) return content;
  const lines = typeof playerStarts === 'string' ? text.split('\n') : [];
  function* levels(): Generator<ParsedLevel> {
    for (const level of content.levels) {
      const pair =
        typeof playerStarts === 'string' ? pairBeside(lines, level, playerStarts) : playerStarts?.[level.number - 1];
      yield pair ? withPlayer(level, pair, legend) : level;
    }
  }
  return { ...content, levels: { [Symbol.iterator]: levels } };
}

function pairBeside(lines: readonly string[], level: WrittenLevel, side: 'above' | 'below'): NumberPair | undefined {
  const { board, written, line } = level;
  const rows = written?.layers[0].rows;
  const [width, height = 0] = rows ? [rows[0].length, rows.length] : [board?.width, board?.height];
  const nearestFirst =
    side === 'above'
      ? lines.slice(Math.max(0, line - 1 - MAX_LINES_AWAY), line - 1).reverse()
      : lines.slice(line - 1 + height, line - 1 + height + MAX_LINES_AWAY);
  const match = LAST_PAIR.exec(nearestFirst.find((each: string): boolean => each.trim() !== '')?.slice(-99) ?? '');
  if (!match) return undefined;
  const [first, second] = [Number(match[1]), Number(match[2])];
  // Counted from 1, the board's size would be a start in its last corner.
  const isSize = (first === width && second === height) || (first === height && second === width);
  return isSize ? undefined : [first, second];
}

function withPlayer(
  level: WrittenLevel,
  pair: NumberPair,
  { pointOrder, pointsFrom = 0, yAxis }: Legend,
): WrittenLevel {
  const { board, written, line, column } = level;
  const [x, row] = (pointOrder === 'row,column' ? pair.toReversed() : pair).map(
    (each: number): number => each - pointsFrom,
  );
  const y = yAxis === 'up' ? (board?.height ?? written?.layers[0].rows.length ?? 0) - 1 - row : row;
  const placed = written
    ? { ...level, written: { ...written, pieces: [...written.pieces, { x, y, flags: PLAYER }] } }
    : level;
  if (!board) return placed;
  const square = y * board.width + x;
  const isFree = x >= 0 && x < board.width && y >= 0 && y < board.height && !(board.squares[square] & (WALL | BOX));
  if (isFree) return { ...placed, board: { ...board, players: [...new Set([...board.players, square])] } };
  const message = `The player's start, ${pair.join(', ')}, is off the grid, or on a wall or a box. Mend it, or set "pointOrder" and "pointsFrom" in the legend.`;
  return { ...placed, board: undefined, faults: [{ rule: 'syntax', message, line, column }] };
}
