// Some games keep the player's start apart from the board: in their code, or on a line above it.
import { BOX, WALL } from '../game/level.ts';
import { PLAYER } from './dialects.ts';
import type { Legend, PackContent, ParsedLevel, ReadOptions } from './types.ts';
import type { WrittenLevel } from './written-board.ts';

type NumberPair = readonly [number, number];

const LAST_PAIR = /(?<!\d)(\d{1,3})[ ,;\t]{1,9}(\d{1,3})\D{0,9}$/;
/** Blank lines may stand between the pair and the board. */
const MAX_LINES_ABOVE = 3;

/** Gives each level the player that `playerStarts` declares. A level that it has no pair for stays without one. */
export function withPlayerStarts(
  content: PackContent,
  text: string,
  { playerStarts, legend = {} }: ReadOptions,
): PackContent {
  if (playerStarts === undefined) return content;
  const lines = playerStarts === 'above' ? text.split('\n') : [];
  function* levels(): Generator<ParsedLevel> {
    for (const level of content.levels) {
      const pair = playerStarts === 'above' ? pairAbove(lines, level.line) : playerStarts?.[level.number - 1];
      yield pair && !(playerStarts === 'above' && isSize(pair, level)) ? withPlayer(level, pair, legend) : level;
    }
  }
  return { ...content, levels: { [Symbol.iterator]: levels } };
}

function pairAbove(lines: readonly string[], line: number): NumberPair | undefined {
  const above = lines.slice(Math.max(0, line - 1 - MAX_LINES_ABOVE), line - 1);
  const match = LAST_PAIR.exec(above.findLast((each: string): boolean => each.trim() !== '')?.slice(-99) ?? '');
  return match ? [Number(match[1]), Number(match[2])] : undefined;
}

/** Counted from 1, a board's size would be a start in its last corner. */
function isSize(pair: NumberPair, { board, written }: WrittenLevel): boolean {
  const rows = written?.layers[0].rows;
  const size = rows ? [rows[0].length, rows.length] : [board?.width, board?.height];
  return [`${pair}`, `${pair.toReversed()}`].includes(`${size}`);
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
