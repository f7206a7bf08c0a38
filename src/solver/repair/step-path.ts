// The paths that `repair` edits, and a position on which to replay them. A move is a run of steps by one box.

import type { SearchProblem } from '../../board/analysis.ts';
import { int32s } from '../../board/arrays.ts';
import { has } from '../../board/bits.ts';
import { NO_STEP, stepCell, stepDirection } from '../../board/grid.ts';
import { Position } from '../../board/position.ts';
import type { SearchResources } from '../resources.ts';
import { SingleBoxPaths } from '../single-box-paths.ts';
import { COST } from '../work-costs.ts';

/** The player of a path of pulls that has not begun. */
export const ANYWHERE = -1;

/** Pushes from the start, or pulls from the goals, with the position at their end. */
export interface StepPath {
  readonly steps: Int32Array;
  /** Before the first step. */
  readonly firstPlayer: number;
  readonly player: number;
  readonly boxes: readonly number[];
}

export function emptyPath({ pulls, starts, analysis }: SearchProblem): StepPath {
  const player = pulls ? ANYWHERE : analysis.board.player;
  return { steps: int32s(0), firstPlayer: player, player, boxes: starts };
}

export function playerAfterStep(problem: SearchProblem, step: number): number {
  return problem.playerAfter(stepCell(step), problem.analysis.grid.offsets[stepDirection(step)]);
}

/** The cells that hold a box at the end of one path and not of the other. */
export function differingCells({ analysis, counter }: SearchResources, one: StepPath, other: StepPath): number[] {
  const lackedBy = (path: StepPath, { boxes }: StepPath): number[] => {
    const cells = analysis.grid.cellSet(path.boxes);
    return boxes.filter((cell: number): boolean => !has(cells, cell));
  };
  counter.work += COST.compareBoxes(one.boxes.length);
  return [...lackedBy(other, one), ...lackedBy(one, other)];
}

/** Plays moves, and floods the player's region only when he has to walk. */
export class PathReplay {
  readonly position: Position;
  private readonly singleBox: SingleBoxPaths;

  constructor(
    private readonly resources: SearchResources,
    readonly problem: SearchProblem,
  ) {
    this.position = new Position(resources.analysis.board);
    this.singleBox = new SingleBoxPaths(problem, this.position, resources.counter);
  }

  /** The index of each move's first step, and then the number of steps. */
  moveStarts(steps: Int32Array): number[] {
    const { grid } = this.position;
    const starts: number[] = [];
    for (let index = 0; index < steps.length; index++) {
      if (index === 0 || stepCell(steps[index]) !== grid.destination(steps[index - 1])) starts.push(index);
    }
    starts.push(steps.length);
    this.resources.counter.work += steps.length * COST.scanStep;
    return starts;
  }

  /** Sets the position to that after the first `length` steps of a path. */
  rewind({ steps, boxes, firstPlayer }: StepPath, length: number): void {
    const { position } = this;
    position.setBoxes(boxes);
    for (let index = steps.length - 1; index >= length; index--) {
      position.moveBox(position.grid.destination(steps[index]), stepCell(steps[index]));
    }
    position.player = length > 0 ? playerAfterStep(this.problem, steps[length - 1]) : firstPlayer;
    this.resources.counter.work += COST.rewind(boxes.length, steps.length - length);
  }

  /** The path of these steps, which began where `original` did and led to the position. */
  pathOf(steps: ArrayLike<number>, { firstPlayer }: StepPath): StepPath {
    if (steps.length === 0) return emptyPath(this.problem);
    const copied = int32s(steps.length);
    copied.set(steps);
    return { steps: copied, firstPlayer, player: this.position.player, boxes: this.position.boxCells() };
  }

  canWalkTo(cell: number): boolean {
    const { position } = this;
    if (position.player === cell) return true;
    if (!position.isOpen(cell)) return false;
    this.placePlayer();
    return position.canReach(cell);
  }

  placePlayer(): void {
    this.position.placePlayer(this.position.player);
    this.resources.counter.work += COST.placePlayer(this.position.grid.words);
  }

  /** Makes all the steps of one move, from `start` up to `end`, or none. */
  tryMove(steps: ArrayLike<number>, start = 0, end = steps.length): boolean {
    const { position, problem } = this;
    const { player, grid } = position;
    const origin = stepCell(steps[start]);
    if (!position.hasBox(origin)) return false;
    for (let index = start; index < end; index++) {
      const from = stepCell(steps[index]);
      const offset = grid.offsets[stepDirection(steps[index])];
      if (!position.isOpen(from + problem.ahead * offset) || !this.canWalkTo(from + problem.stand * offset)) {
        this.takeBack(origin, from, player);
        return false;
      }
      position.moveBox(from, from + offset);
      position.player = problem.playerAfter(from, offset);
    }
    this.resources.counter.work += (end - start) * COST.replayStep;
    return true;
  }

  /** Moves the box on `from` by any way to where `lastStep` would leave it and the player, and returns the steps. */
  tryReroute(from: number, lastStep: number): number[] | undefined {
    const { position, problem } = this;
    const to = position.grid.destination(lastStep);
    if (!position.hasBox(from) || (to !== from && position.hasBox(to))) return undefined;
    this.placePlayer();
    const last = this.singleBox.explore(from, to, problem.playerSide(stepDirection(lastStep)));
    if (last === NO_STEP) return undefined;
    position.moveBox(from, to);
    position.player = playerAfterStep(problem, last);
    return this.singleBox.endingWith(last);
  }

  /** Undoes a move, before which the player was on `player`. */
  takeBack(from: number, to: number, player: number): void {
    this.position.moveBox(to, from);
    this.position.player = player;
  }
}
