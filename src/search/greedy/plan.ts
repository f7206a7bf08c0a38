import { int32s } from '../../analysis/arrays.ts';
import { type Bits, exclude, has, members } from '../../analysis/bits.ts';
import type { Puzzle } from '../../analysis/puzzle.ts';
import { FAR, Stances } from '../../analysis/stances.ts';
import type { Meter, Task } from '../meter.ts';
import type { Route } from './trail.ts';

/** One stage of packing. */
export interface Stage {
  /** The cells that must hold boxes. */
  readonly boxes: readonly number[];
  /** The cell that the next stage fills. */
  readonly next: number;
  /** Cells from which no box could serve the plan once the next goal that cuts any off is filled. */
  readonly doomed: Bits;
  /** By cell: the pushes from the doomed cells. */
  readonly escape: Int32Array;
  /** By cell: the steps from `next`. */
  readonly away: Int32Array;
}

/** An order for filling the goals, with the stops where boxes park on the way: an unpacking route in reverse. */
export function* planOf(puzzle: Puzzle, meter: Meter, route: Route): Task<Stage[]> {
  const { grid, board } = puzzle;
  const boards = [board.goals];
  const players = [route.player];
  let lastTo = -1;
  for (const { from, to, side, vanishes } of route.moves) {
    const boxes = boards[boards.length - 1].filter((box: number): boolean => box !== from);
    // Two moves of one box are one stage.
    if (from === lastTo) {
      boards.pop();
      players.pop();
    }
    boards.push(vanishes ? boxes : [...boxes, to]);
    players.push(to + grid.steps[side]);
    lastTo = vanishes ? -1 : to;
  }
  boards.reverse();
  players.reverse();

  const stages: Stage[] = [];
  let settled = board.goals;
  const later = new Set<number>();
  let doomed = grid.cellSet();
  let zoneAfter: Bits | undefined;
  for (let index = boards.length - 1; index >= 0; index--) {
    const boxes = boards[index];
    const next = boards[index + 1]?.find((box: number): boolean => !boxes.includes(box)) ?? boxes[0] ?? board.player;
    settled = settled.filter((box: number): boolean => boxes.includes(box));
    for (const box of boards[index + 1] ?? []) later.add(box);
    const floor = board.floor.slice();
    for (const box of settled) exclude(floor, box);
    const stances = new Stances(grid, floor, players[index]);
    const supply = stances.distances(
      stances.pulled,
      [...later].flatMap((cell: number): number[] => stances.on(cell)),
    );
    const isCutOff = (cell: number): boolean =>
      has(floor, cell) && stances.on(cell).every((stance: number): boolean => supply[stance] === FAR);
    const zone = grid.cellSet(members(puzzle.live).filter(isCutOff));
    // The last box needs no way out.
    if (
      zoneAfter &&
      index < boards.length - 2 &&
      zoneAfter.some((word: number, at: number): boolean => (word & ~zone[at]) !== 0)
    ) {
      doomed = zoneAfter;
    }
    zoneAfter = zone;
    const fromDoomed = stances.distances(
      stances.pushed,
      members(doomed).flatMap((cell: number): number[] => stances.on(cell)),
    );
    const way = int32s(grid.cells).fill(FAR);
    for (let stance = 0; stance < stances.count; stance++) {
      way[stances.cellOf[stance]] = Math.min(way[stances.cellOf[stance]], fromDoomed[stance]);
    }
    stages.push({ boxes, next, doomed, escape: way, away: stepsFrom(puzzle, next) });
    meter.work += stances.count * 0.6;
    if (meter.turnIsOver) yield;
  }
  return stages.reverse();
}

function stepsFrom({ grid, board }: Puzzle, start: number): Int32Array {
  const distances = int32s(grid.cells).fill(FAR);
  const queue = [start];
  distances[start] = 0;
  for (const cell of queue) {
    for (let direction = 0; direction < 4; direction++) {
      const next = cell + grid.steps[direction];
      if (!has(board.floor, next) || distances[next] !== FAR) continue;
      distances[next] = distances[cell] + 1;
      queue.push(next);
    }
  }
  return distances;
}
