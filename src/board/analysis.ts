import { bytes } from './arrays.ts';
import { type Bits, has, include, lowestBit } from './bits.ts';
import type { Board } from './board.ts';
import { encodeStep, type Grid, opposite, stepCell, stepDirection } from './grid.ts';
import type { Position } from './position.ts';
import { INFINITE, Stances } from './stances.ts';

/** What the walls decide about single boxes: distances and dead squares. Every search of a level shares one. */
export class BoardAnalysis {
  readonly grid: Grid;
  readonly stances: Stances;
  /** The cells that a box can reach from a start square and leave toward a goal. The others are dead squares. */
  readonly live: Bits;
  /** With spare goals there is no single final position, so there is no backward search, and no parity. */
  readonly hasSpareGoals: boolean;
  readonly forward: SearchProblem;
  readonly backward: SearchProblem;

  /** With `startsAnywhere`, it holds wherever the boxes start: a cell is dead only if it leads to no goal. */
  constructor(
    readonly board: Board,
    startsAnywhere = false,
  ) {
    const { grid, floor, boxes, goals, player } = board;
    this.grid = grid;
    this.hasSpareGoals = goals.length > boxes.length;
    const stances = new Stances(grid, floor, player);
    this.stances = stances;
    const onGoals: number[][] = [];
    const onStarts: number[][] = [];
    for (const goal of goals) onGoals.push(stances.on(goal));
    if (startsAnywhere) for (let stance = 0; stance < stances.count; stance++) onStarts.push([stance]);
    else for (const box of boxes) onStarts.push([stances.at(box, player)]);
    this.forward = new SearchProblem(this, false, boxes, goals, onGoals);
    this.backward = new SearchProblem(this, true, goals, boxes, onStarts);
    this.live = grid.cellSet();
    const { forward, backward } = this;
    for (let stance = 0; stance < stances.count; stance++) {
      if (forward.distanceToTarget[stance] === INFINITE || backward.distanceToTarget[stance] === INFINITE) continue;
      const cell = stances.cellOf[stance];
      include(this.live, cell);
      for (let side = 0; side < 4; side++) {
        if (stances.bySide[cell * 4 + side] !== stance) continue;
        const offset = grid.offsets[side];
        const across = opposite(side);
        if (stances.bySide[(cell + offset) * 4 + side] >= 0) forward.liveDirections[cell + offset] |= 1 << across;
        if (stances.bySide[cell * 4 + across] >= 0) backward.liveDirections[cell - offset] |= 1 << side;
      }
    }
  }

  /** The boxes that start off the goals. */
  countLooseBoxes(): number {
    return this.board.boxes.filter((box: number): boolean => !has(this.forward.targetSet, box)).length;
  }

  /** Boxes that could reach no goal even alone. */
  deadBoxes(): number[] {
    const { boxes, player } = this.board;
    const { distanceToTarget } = this.forward;
    return boxes.filter((box: number): boolean => distanceToTarget[this.stances.at(box, player)] === INFINITE);
  }

  /** Goals that no box could reach even alone. */
  unreachableGoals(): number[] {
    return this.board.goals.filter((goal: number): boolean => !has(this.live, goal));
  }
}

/**
 * The forward problem, pushing boxes from their start squares to the goals, or the backward one, pulling them back. A
 * problem's targets are where its boxes must end.
 */
export class SearchProblem {
  readonly targetSet: Bits;
  /** By stance: the fewest steps to any target. */
  readonly distanceToTarget: Int32Array;
  /** By cell: a bit for each direction in which the walls let a box step to a live stance. */
  readonly liveDirections: Uint8Array;
  // Multiples of a step's offset from the box: where the player must stand, and which cell must be free.
  readonly stand: number;
  readonly ahead: number;
  private table: Int32Array | undefined;

  constructor(
    readonly analysis: BoardAnalysis,
    readonly pulls: boolean,
    readonly starts: readonly number[],
    readonly targets: readonly number[],
    private readonly targetStances: readonly (readonly number[])[],
  ) {
    this.stand = pulls ? 1 : -1;
    this.ahead = pulls ? 2 : 1;
    this.targetSet = analysis.grid.cellSet(targets);
    this.liveDirections = bytes(analysis.grid.cells);
    const allTargets: number[] = [];
    for (const stances of targetStances) allTargets.push(...stances);
    this.distanceToTarget = analysis.stances.distances(this.reverseEdges, allTargets);
    this.table = undefined;
  }

  get opposite(): SearchProblem {
    return this.pulls ? this.analysis.forward : this.analysis.backward;
  }

  /** Where the player ends when the box on `cell` steps by `offset`. */
  playerAfter(cell: number, offset: number): number {
    return this.pulls ? cell + 2 * offset : cell;
  }

  /** The side of its box on which the player is, both before and after a step in `direction`. */
  playerSide(direction: number): number {
    return this.pulls ? direction : opposite(direction);
  }

  /** The stances of the boxes at the start, with the player on this cell. */
  startStances(player: number): number[] {
    return this.starts.map((box: number): number => this.analysis.stances.at(box, player));
  }

  /** The stance of a box that has just stepped onto `cell`. */
  stanceAfter(cell: number, direction: number): number {
    return this.analysis.stances.bySide[cell * 4 + this.playerSide(direction)];
  }

  /** For a step whose box is there. The player must be placed. */
  canStep(position: Position, step: number): boolean {
    const box = stepCell(step);
    const offset = position.grid.offsets[stepDirection(step)];
    return position.canReach(box + this.stand * offset) && position.isOpen(box + this.ahead * offset);
  }

  /** Writes the steps to live stances that the player can make now, and returns their count. */
  listSteps(position: Position, out: Int32Array): number {
    let count = 0;
    for (let slot = 0; slot < position.boxCount; slot++) {
      const box = position.boxes[slot];
      for (let rest = this.liveDirections[box]; rest !== 0; rest &= rest - 1) {
        const step = encodeStep(box, lowestBit(rest));
        if (this.canStep(position, step)) out[count++] = step;
      }
    }
    return count;
  }

  /** The `distanceTable` to the targets. */
  get distances(): Int32Array {
    this.table ??= this.analysis.stances.distanceTable(this.reverseEdges, this.targetStances);
    return this.table;
  }

  /** The edges that lead from the targets outward. */
  get reverseEdges(): Int32Array {
    return this.pulls ? this.analysis.stances.pushed : this.analysis.stances.pulled;
  }
}
