import { WALL } from '../../game/level.ts';
import type { Alphabet } from '../alphabet.ts';
import { isSolidWall, type Line, sharedDialects, total } from './lines.ts';

/** Whether two runs of rows, with a blank line or a comment between them, are halves of one board. */
export function areHalves(upper: readonly Line[], lower: readonly Line[], alphabet: Alphabet): boolean {
  const both = [...upper, ...lower];
  if (total(both, 'players') > 1) return false;
  // A stage that needs no walls plays the same without its outer one, which may as well be a rule between stages.
  const needsWalls = !(sharedDialects(both) & alphabet.openDialects);
  const isHalf = (rows: readonly Line[]): boolean =>
    rows.length === 1 && isSolidWall(rows[0]) ? needsWalls : isCutOpen(rows, alphabet);
  return isHalf(lower) && isHalf(upper.toReversed());
}

/** The first row has an opening between walls that leads to a piece. A notch in a whole board's outline leads to none. */
function isCutOpen(rows: readonly Line[], alphabet: Alphabet): boolean {
  const isWall = (symbol: string): boolean => alphabet.flagsOf(symbol) === WALL;
  const grid = rows.map((row: Line): string[] => row.text.trimEnd().split(''));
  const pending: [number, number][] = [];
  const lastWall = grid[0].findLastIndex(isWall);
  for (let x = grid[0].findIndex(isWall); x < lastWall; x++) if (!isWall(grid[0][x])) pending.push([x, 0]);
  if (total(rows, 'pieces') === 0) return pending.length > 0;
  for (const [x, y] of pending) {
    const symbol = grid[y]?.[x];
    if (!symbol || isWall(symbol)) continue;
    if (alphabet.isPiece(symbol)) return true;
    grid[y][x] = '';
    pending.push([x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]);
  }
  return false;
}
