// What playing a board says of a reading: cheap proofs first, then a short search that counts work, not time.
import { findObstacles } from '../../board/obstacles.ts';
import type { ParsedBoard } from '../../formats/types.ts';
import { BOX, DIRECTIONS, GOAL, type Level, neighbour, squaresWith, WALL } from '../../game/level.ts';
import { factsOf } from '../../lint/board-facts.ts';
import { solveSync } from '../../solver/solve.ts';
import { FAULT } from './costs.ts';
import { boardUnder, type SymbolBoard, type SymbolMeanings } from './symbol-board.ts';

export interface PlayOutcome {
  readonly status: 'solvable' | 'unknown' | 'unsolvable' | 'invalid';
  /** Without that of a gap, or of wrong counts. */
  readonly cost: number;
  readonly reachesEdge: boolean;
  /** The squares that the player reaches. */
  readonly room: number;
}

const SEARCH = { minimize: 'none', timeLimit: 0, workLimit: 3000, memory: 64 } as const;
/** With this share of the views from its pieces free of walls, a board was not meant to be enclosed. */
const MIN_OPEN_VIEWS = 0.3;

/** Plays boards, each once. */
export class BoardPlayer {
  private readonly outcomes = new Map<string, PlayOutcome>();

  play(symbols: SymbolBoard, meanings: SymbolMeanings): PlayOutcome {
    const board = boardUnder(symbols, meanings);
    if (!board) return { status: 'invalid', cost: 2 * FAULT, reachesEdge: false, room: 0 };
    const key = `${board.width} ${board.players} ${board.squares.join('')}`;
    const outcome = this.outcomes.get(key) ?? outcomeOf(board);
    this.outcomes.set(key, outcome);
    return outcome;
  }
}

function outcomeOf(board: ParsedBoard): PlayOutcome {
  const { area, reachesEdge, strandedPieces, boxes, goals, boxesOffGoal } = factsOf(board);
  const room = area.reduce((sum: number, each: number): number => sum + each);
  const outcome = (status: PlayOutcome['status'], cost: number): PlayOutcome => ({ status, cost, reachesEdge, room });
  if (strandedPieces.length > 0) return outcome('invalid', costOfSlips(strandedPieces.length));
  // Wrong counts are charged elsewhere. Charge a little more, so that an unplayable board never beats a playable one.
  if (board.players.length !== 1 || boxes !== goals || boxesOffGoal === 0) return outcome('invalid', FAULT / 2);
  const level: Level = { ...board, player: board.players[0] };
  const { deadBoxes, frozenBoxes } = findObstacles(level);
  const stuck = new Set([...deadBoxes, ...frozenBoxes]).size;
  if (stuck > 0) return outcome('unsolvable', costOfSlips(stuck));
  const { status } = solveSync(level, SEARCH);
  return outcome(status, status === 'unsolvable' ? FAULT : 0);
}

/** An author who misplaces one piece seldom misplaces several. */
function costOfSlips(pieces: number): number {
  return (FAULT * (1 + Math.min(pieces, 3))) / 2;
}

/** Tells a board without an outer wall from one with a gap in it, by what its pieces see in the four directions. */
export function isOpenByDesign(board: ParsedBoard): boolean {
  let [views, open] = [0, 0];
  for (const start of [...squaresWith(board, BOX | GOAL), ...board.players]) {
    for (const direction of DIRECTIONS) {
      let square = start;
      while (square >= 0 && !(board.squares[square] & WALL)) square = neighbour(board, square, direction);
      views++;
      if (square < 0) open++;
    }
  }
  return open >= MIN_OPEN_VIEWS * views;
}
