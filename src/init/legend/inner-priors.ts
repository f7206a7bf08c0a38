// How unusual each meaning of a symbol inside the room would be, before any level is played.
import { PLAYER } from '../../formats/dialects.ts';
import { BOX, DIRECTIONS, type Direction, GOAL, neighbour, WALL } from '../../game/level.ts';
import type { BoardFacts } from '../../lint/board-facts.ts';
import { FAULT, RARE, UNCOMMON } from './costs.ts';
import { boardsWith, factsUnder, NO_SYMBOL, occurrences, type SymbolBoard } from './symbol-board.ts';
import type { Terrain } from './terrain.ts';

/** Some levels have boxes on goals outside, for show, but not so many. */
const MAX_SHARE_OUTSIDE = 0.3;

export function priorsOf(
  symbol: number,
  terrain: Terrain,
  boards: readonly SymbolBoard[],
  areTyped: boolean,
): Record<'onGoal' | 'wall' | 'floor', number> {
  const { meanings } = terrain;
  const having = boardsWith(symbol, boards);
  const isWidespread = 2 * having.length > boards.length;
  // One or two levels are too few to show what is usual in a game.
  const isUsual = isWidespread && having.length > 2;
  const mayBeOnGoal =
    sharesLayerWithBoxes(symbol, meanings.indexOf(BOX), having, areTyped) &&
    shareOutside(symbol, terrain, having) <= MAX_SHARE_OUTSIDE;
  if (isWidespread && isOnlyWall(symbol, terrain, boards)) return { onGoal: RARE, wall: 0, floor: 2 * RARE };
  if (!mayBeOnGoal) return { onGoal: 2 * FAULT, wall: isUsual ? 0 : UNCOMMON, floor: RARE };

  const againstWall = [
    !isUsual,
    // The outer wall's symbol serves inside too, so no other is needed.
    areTyped && boards.some((board: SymbolBoard): boolean => hasInnerWall(factsUnder(board, meanings))),
    // Levels that start the player on a goal nearly always start a box on one too.
    meanings.includes(PLAYER | GOAL),
  ];
  const wall = UNCOMMON * againstWall.filter(Boolean).length;
  // Boxes on goals seldom outnumber the others in level after level, as a second floor does.
  const mayBeFloor = isWidespread && occurrences(symbol, having) > 2 * occurrences(meanings.indexOf(BOX), having);
  return { onGoal: 0, wall, floor: mayBeFloor ? FAULT : Math.max(RARE, wall + UNCOMMON) };
}

/** A map may name its box and leave the tile of a box on a goal unnamed, but a list of points has all boxes. */
function sharesLayerWithBoxes(symbol: number, box: number, boards: readonly SymbolBoard[], areTyped: boolean): boolean {
  if (box === NO_SYMBOL) return !areTyped;
  const depthOf = (wanted: number): number =>
    boardsWith(wanted, boards)[0]?.layers.findIndex((layer: Int32Array): boolean => layer.includes(wanted));
  return !areTyped || (depthOf(box) ?? 0) === depthOf(symbol);
}

/** In a game with no other wall, a symbol is the wall if it is in nearly all levels, or far outnumbers the boxes. */
function isOnlyWall(symbol: number, { meanings, unplaced }: Terrain, boards: readonly SymbolBoard[]): boolean {
  if (meanings.includes(WALL) || boards.some(({ known }: SymbolBoard): boolean => known.includes(WALL))) return false;
  const outnumbers = (other: number): boolean => occurrences(symbol, boards) >= 2 * occurrences(other, boards);
  const isInNearlyAll = boardsWith(symbol, boards).length >= Math.max(5, 0.8 * boards.length);
  return (
    (isInNearlyAll || outnumbers(meanings.indexOf(BOX))) &&
    unplaced.every((other: number): boolean => other === symbol || outnumbers(other))
  );
}

function shareOutside(symbol: number, { meanings, isEnclosed }: Terrain, boards: readonly SymbolBoard[]): number {
  let outside = 0;
  for (const board of isEnclosed ? boards : []) {
    const area = factsUnder(board, meanings)?.area;
    for (const layer of board.layers) {
      for (const [square, each] of layer.entries()) if (each === symbol && area?.[square] === 0) outside++;
    }
  }
  return outside / Math.max(1, occurrences(symbol, boards));
}

/** A wall with the room on three sides. */
function hasInnerWall(facts: BoardFacts | undefined): boolean {
  if (!facts || facts.reachesEdge) return false;
  const { board, area } = facts;
  return board.squares.some(
    (flags: number, square: number): boolean =>
      flags === WALL && DIRECTIONS.filter((to: Direction): number => area[neighbour(board, square, to)]).length >= 3,
  );
}
