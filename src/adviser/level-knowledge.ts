import { BoardAnalysis } from '../board/analysis.ts';
import { has, members } from '../board/bits.ts';
import { type Board, boardOf } from '../board/board.ts';
import { BOX, type Level } from '../game/level.ts';
import type { CountUnit } from '../game/replay.ts';
import type { SolutionBounds } from '../solver/bounds.ts';
import { DEFAULT_TUNING } from '../solver/resources.ts';
import type { MemoryAccount } from '../solver/state/memory-account.ts';
import { StateCodec } from '../solver/state/state-codec.ts';
import { type Task, WorkCounter } from '../solver/work.ts';
import { AdaptiveAStar } from './adaptive-a-star.ts';
import { KnownDistances } from './known-distances.ts';
import { KnownPaths } from './known-paths.ts';
import { RetrogradeSearch } from './retrograde-search.ts';

/** The work that each of the two searches does before the other's turn. */
const SLICE_WORK = 200;
/** The retrograde search stops growing when its level holds this part of all the kept memory. */
const MOST_PART_FOR_PULLING = 0.25;

/** All that is kept about one level, in one unit. It holds for every placement of the boxes and the player. */
export class LevelKnowledge {
  readonly counter = new WorkCounter();
  readonly paths: KnownPaths;
  private readonly bare: Board;
  /** Each floor cell, and its square in the level. */
  private readonly floor: readonly (readonly [cell: number, square: number])[];
  private readonly analysis: BoardAnalysis;
  private readonly retrograde: RetrogradeSearch | undefined;
  private readonly aStar: AdaptiveAStar;

  /** Takes only the walls, the goals and the number of boxes from `position`. */
  constructor(
    position: Level,
    unit: CountUnit,
    readonly account: MemoryAccount,
  ) {
    // Boxes that are frozen now must not become walls: they can move in other positions.
    const bare = boardOf({ ...position, squares: position.squares.map((flags: number): number => flags & ~BOX) });
    this.bare = bare;
    this.floor = members(bare.floor).map((cell: number): [number, number] => [cell, bare.squareOf(cell)]);
    const analysis = new BoardAnalysis(this.boardOf(position), true);
    this.analysis = analysis;
    const resources = {
      analysis,
      codec: new StateCodec(analysis),
      counter: this.counter,
      account,
      tuning: DEFAULT_TUNING,
      bounds: { costs: { push: 1, walk: unit === 'moves' ? 1 : 0 } },
    };
    this.retrograde = analysis.hasSpareGoals ? undefined : new RetrogradeSearch(resources);
    const distances = new KnownDistances(resources, this.retrograde);
    this.paths = new KnownPaths(resources, distances);
    this.aStar = new AdaptiveAStar(resources, distances, this.paths);
  }

  boardOf(position: Level): Board {
    const { grid, floor, goals } = this.bare;
    const boxes: number[] = [];
    let player = 0;
    for (const [cell, square] of this.floor) {
      if (position.squares[square] & BOX) boxes.push(cell);
      if (square === position.player) player = cell;
    }
    return { grid, floor, goals, boxes, player };
  }

  /** Pushes from the position and pulls from the goals by turns, until `bounds` are settled. */
  *search(board: Board, bounds: SolutionBounds): Task {
    const { counter, retrograde, account } = this;
    if (!board.boxes.every((box: number): boolean => has(this.analysis.live, box))) {
      bounds.raiseLowerBound(Infinity, 'heuristic');
      return;
    }
    const pushing = this.aStar.search(board, bounds);
    try {
      for (;;) {
        counter.sliceEnd = counter.work + SLICE_WORK;
        if (pushing.next().done) return;
        counter.sliceEnd = counter.work + SLICE_WORK;
        if (account.used < account.budget.mebibytes * 2 ** 20 * MOST_PART_FOR_PULLING) retrograde?.task.next();
        yield;
      }
    } finally {
      pushing.return();
    }
  }
}
