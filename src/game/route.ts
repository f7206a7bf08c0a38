import { BOX, DIRECTIONS, type Direction, type Level, neighbour, WALL } from './level.ts';
import { directionOf, letterOf } from './lurd.ts';

/** A solution from its first push on. Walking changes nothing else, so it holds wherever the player walks. */
export interface WinningLine {
  /** Where the player stands for the first push. */
  readonly from: number;
  readonly moves: string;
}

export function winningLineOf(position: Level, solution: string): WinningLine {
  const walk = Math.max(solution.search(/[LURD]/), 0);
  let from = position.player;
  for (const letter of solution.slice(0, walk)) from = neighbour(position, from, directionOf(letter) as Direction);
  return { from, moves: solution.slice(walk) };
}

/** The shortest walk to a square, in LURD, if the player can get there without a push. */
export function walkTo(position: Level, target: number): string | undefined {
  if (position.squares[target] & (WALL | BOX)) return undefined;
  const stepTowardsTarget = new Int8Array(position.squares.length).fill(-1);
  const queue = [target];
  for (const square of queue) {
    if (square === position.player) break;
    for (const direction of DIRECTIONS) {
      const next = neighbour(position, square, direction);
      if (next < 0 || stepTowardsTarget[next] >= 0 || position.squares[next] & (WALL | BOX)) continue;
      stepTowardsTarget[next] = direction ^ 2;
      queue.push(next);
    }
  }
  if (target !== position.player && stepTowardsTarget[position.player] < 0) return undefined;
  let walk = '';
  for (let square = position.player; square !== target; ) {
    const direction = stepTowardsTarget[square] as Direction;
    walk += letterOf(direction, false);
    square = neighbour(position, square, direction);
  }
  return walk;
}

/** The moves that win by this line from wherever the player now stands. */
export function routeOf(position: Level, { from, moves }: WinningLine): string {
  return moves && walkTo(position, from) + moves;
}

/** Moves as far as their first push. */
export function toFirstPush(moves: string): string {
  return moves.slice(0, moves.search(/[LURD]/) + 1);
}
