import type { BoardAnalysis } from '../../board/analysis.ts';
import { type Bits, include } from '../../board/bits.ts';
import { type Grid, stepCell } from '../../board/grid.ts';
import { canMatch } from '../heuristics/heuristic.ts';
import type { Random } from '../random.ts';
import type { IndexedSolution } from './indexed-solution.ts';

/** The part of a solution to solve again: what some boxes do during the pushes from `from` up to `to`. */
export interface Neighbourhood {
  readonly from: number;
  readonly to: number;
  readonly boxes: readonly number[];
}

/** On huge boards a window is cut short at this many cells, summed over the walks in it. */
const MOST_CELLS_WALKED = 500_000;
/** A far reach takes in all of any ordinary solution, so that a parked box is free until it is on its goal. */
const FAR_REACH = 2000;
/** Any other reach is `step` times two random factors, each up to this. */
const MOST_REACH_FACTOR = 4;
const WINDOWS_FOR_PUSHES = { step: 8, farChance: 0.5 };
const WINDOWS_FOR_MOVES = { step: 4, farChance: 0.15 };
const ANY_SEED_CHANCE = 0.2;
const MOST_SEED_TRIES = 200;
/** Boxes that move this many pushes away from the seed are all equally far in time. */
const MOST_DELAY = 300;
const NEARNESS = ['space', 'time', 'both'] as const;
/** Under `both`, this keeps a delay of 0 from cancelling the distance in space. */
const BASE_DELAY = 3;
/**
 * Each distance grows at random by up to this many times itself. A box that rests throughout the window counts as
 * `RESTING_FACTOR` times as far.
 */
const DISTANCE_NOISE = 2;
const RESTING_FACTOR = 2;

/** Chooses neighbourhoods at random, with a bias toward pushes that look needless. */
export class NeighbourhoodSelector {
  private readonly goalColumns: ReadonlyMap<number, number> | undefined;

  constructor(
    private readonly analysis: BoardAnalysis,
    private readonly random: Random,
    private readonly countsWalking: boolean,
  ) {
    const { goals } = analysis.board;
    this.goalColumns = canMatch(analysis)
      ? new Map(goals.map((goal: number, column: number): [number, number] => [goal, column]))
      : undefined;
  }

  /** The push to start from: mostly one that follows a walk, if moves count, or else one that makes a detour. */
  seed(solution: IndexedSolution): number {
    const { random } = this;
    const { pushes, movers } = solution;
    let index = random.below(pushes.length);
    if (random.next() < ANY_SEED_CHANCE) return index;
    for (let tries = 0; tries < MOST_SEED_TRIES; tries++) {
      if (this.countsWalking ? index === 0 || movers[index] !== movers[index - 1] : this.isDetour(solution, index))
        break;
      index = random.below(pushes.length);
    }
    return index;
  }

  /** A window around a push, and boxes in the order of their nearness to it: in space, in time, or in both. */
  around(solution: IndexedSolution, seed: number, count: number): Neighbourhood {
    const { random } = this;
    const { step, farChance } = this.countsWalking ? WINDOWS_FOR_MOVES : WINDOWS_FOR_PUSHES;
    const factor = (): number => 1 + random.below(MOST_REACH_FACTOR);
    const reach = (): number => (random.next() < farChance ? FAR_REACH : step * factor() * factor());
    const from = this.edgeOf(solution, seed, -1, reach());
    const to = this.edgeOf(solution, seed, 1, reach()) + 1;
    const cells = solution.cellsBefore(seed);
    const by = random.pick(NEARNESS);
    const distanceOf = (box: number): number => {
      if (box === solution.movers[seed]) return -1;
      const delay = solution.delayOf(box, seed, from, to);
      const inTime = Math.min(delay, MOST_DELAY);
      const inSpace = manhattanDistance(this.analysis.grid, cells[box], stepCell(solution.pushes[seed]));
      const distance =
        by === 'space' ? inSpace : by === 'time' ? inTime : (inSpace + 1) * Math.sqrt(inTime + BASE_DELAY);
      return distance * (1 + DISTANCE_NOISE * random.next()) * (delay === Infinity ? RESTING_FACTOR : 1);
    };
    return { from, to, boxes: lowest([...cells.keys()], distanceOf, count) };
  }

  /** The cells within `radius` steps of those where the selected boxes now rest. */
  restingCells(
    solution: IndexedSolution,
    { from, to, boxes }: Neighbourhood,
    ends: readonly number[],
    radius: number,
  ): Bits {
    const { grid, board } = this.analysis;
    const cells = grid.cellSet(ends);
    for (let index = from; index + 1 < to; index++) {
      const box = solution.movers[index];
      if (box !== solution.movers[index + 1] && boxes.includes(box)) include(cells, solution.arrival(index));
    }
    for (let step = 0; step < radius; step++) {
      const inner = cells.slice();
      for (let word = grid.firstWord; word < grid.endWord; word++)
        cells[word] |= grid.neighbours(inner, word) & board.floor[word];
    }
    return cells;
  }

  /** The push brings its box no nearer to the goal that it ends on. */
  private isDetour(solution: IndexedSolution, index: number): boolean {
    const { grid, stances, forward } = this.analysis;
    const from = stepCell(solution.pushes[index]);
    const to = solution.arrival(index);
    const end = solution.ends[solution.movers[index]];
    const column = this.goalColumns?.get(end);
    if (column === undefined) return manhattanDistance(grid, to, end) > manhattanDistance(grid, from, end);
    const distanceOf = (stance: number): number => forward.distances[stance * forward.targets.length + column];
    return distanceOf(stances.at(to, from)) >= distanceOf(stances.at(from, solution.stand(index)));
  }

  /** The last push of a window that reaches out from `seed` in one direction. */
  private edgeOf(solution: IndexedSolution, seed: number, direction: -1 | 1, reach: number): number {
    const limit = Math.max(0, Math.min(solution.pushes.length - 1, seed + direction * reach));
    let edge = seed;
    for (let walks = MOST_CELLS_WALKED / this.analysis.grid.cells; edge !== limit && walks > 0; edge += direction) {
      if (solution.stand(edge) !== solution.playerBefore(edge)) walks--;
    }
    return edge;
  }
}

export function manhattanDistance(grid: Grid, from: number, to: number): number {
  return Math.abs(grid.rowOf(from) - grid.rowOf(to)) + Math.abs(grid.columnOf(from) - grid.columnOf(to));
}

/** The few items with the lowest scores, lowest first. Each is scored once. */
export function lowest(items: readonly number[], scoreOf: (item: number) => number, count: number): number[] {
  const scores = items.map(scoreOf);
  const order = [...items.keys()].sort((a: number, b: number): number => scores[a] - scores[b]);
  return order.slice(0, count).map((index: number): number => items[index]);
}
