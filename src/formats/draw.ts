import { BOX, GOAL, type Level, WALL } from '../game/level.ts';
import { type Dialect, dialectFromLegend, findDialect, PLAYER, symbolFor, XSB } from './dialects.ts';
import type { Legend } from './types.ts';

/**
 * A position as rows of full width, in a named dialect or a game's own legend.
 * XSB stands in for a name that is not built in, and for a symbol that the dialect lacks.
 */
export function drawRows(level: Level, dialect: string | Legend = XSB.name): string[] {
  const chosen = typeof dialect === 'string' ? (findDialect(dialect) ?? XSB) : dialectFromLegend(dialect);
  return drawSquares(level, [level.player], chosen).map((row: string[]): string => row.join(''));
}

export function drawSquares(
  { width, height, squares }: Omit<Level, 'player'>,
  players: readonly number[],
  dialect: Dialect,
): string[][] {
  const symbols = Array.from(
    { length: 2 * PLAYER },
    (_: unknown, flags: number): string => symbolFor(dialect, flags) ?? symbolFor(XSB, flags) ?? '?',
  );
  const drawn = Array.from(squares, (flags: number): string => symbols[flags & (WALL | GOAL | BOX)]);
  for (const player of players) drawn[player] = symbols[(squares[player] & GOAL) | PLAYER];
  return Array.from({ length: height }, (_: unknown, y: number): string[] => drawn.slice(y * width, (y + 1) * width));
}
