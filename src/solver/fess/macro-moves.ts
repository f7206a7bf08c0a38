import type { SearchProblem } from '../../board/analysis.ts';
import { bytes, int32s } from '../../board/arrays.ts';
import { type Bits, clear, copy, first, has, include, lowestBit } from '../../board/bits.ts';
import { stepCell, stepDirection } from '../../board/grid.ts';
import type { Position } from '../../board/position.ts';
import { ConnectivityDelta } from '../connectivity-delta.ts';
import type { DeadlockPatterns } from '../deadlocks/pattern-table.ts';
import { Pruning } from '../deadlocks/pruning.ts';
import type { WorkCounter } from '../work.ts';
import { COST } from '../work-costs.ts';

/** Keeps the listing within a time slice on a huge board. The boxes share it, so each keeps its nearest moves. */
const MOST_MOVES = 6000;

/**
 * The macro moves of a position: each takes one box anywhere that it can go while the others stand still.
 * They are listed box by box, nearest first, in parallel arrays.
 */
export class MacroMoves {
  count = 0;
  /** The regions of the position itself. */
  regionsBefore = 0;
  readonly from: Int32Array;
  readonly to: Int32Array;
  /** The side of the box on which the player ends. */
  readonly side: Uint8Array;
  /** The number of box steps. */
  readonly length: Int32Array;
  /** The number of regions afterward, and what it would be if the box were taken off the board instead. */
  readonly regions: Int32Array;
  readonly regionsWithout: Int32Array;
  /** The lowest cell of the player's region afterward. */
  readonly regionCell: Int32Array;
  /** 1 if it lets the player make a step of another box that he could not make before. */
  readonly exposes: Uint8Array;
  private readonly connectivity: ConnectivityDelta;
  private readonly pruning: Pruning;
  private readonly firstSteps: Int32Array;
  /** The player's region with the moving box lifted. */
  private readonly whole: Bits;
  /** Floor out of reach from which the player could move a box. */
  private readonly wanted: Bits;
  /** By `cell * 4 + side`: the last box for which the search got there. */
  private readonly visited: Int32Array;
  private boxNumber = 0;
  /** Each `(length * 65536 + cell) * 4 + side`. */
  private readonly queue: Int32Array;

  constructor(
    private readonly problem: SearchProblem,
    private readonly position: Position,
    private readonly patterns: DeadlockPatterns,
    private readonly counter: WorkCounter,
  ) {
    const { analysis } = problem;
    const capacity = Math.min(MOST_MOVES, analysis.stances.count * position.boxes.length * 16);
    this.from = int32s(capacity);
    this.to = int32s(capacity);
    this.side = bytes(capacity);
    this.length = int32s(capacity);
    this.regions = int32s(capacity);
    this.regionsWithout = int32s(capacity);
    this.regionCell = int32s(capacity);
    this.exposes = bytes(capacity);
    this.connectivity = new ConnectivityDelta(analysis.grid);
    this.pruning = new Pruning(problem, position, 'keepsPushes', patterns);
    this.firstSteps = int32s(position.boxes.length * 4);
    this.whole = analysis.grid.cellSet();
    this.wanted = analysis.grid.cellSet();
    this.visited = int32s(analysis.grid.cells * 4);
    this.queue = int32s(analysis.grid.cells * 8);
  }

  /** The stance in which a move leaves its box. */
  stanceOf(move: number): number {
    return this.problem.analysis.stances.bySide[this.to[move] * 4 + this.side[move]];
  }

  /** The player must be placed. */
  generate(): void {
    const { position, firstSteps, connectivity, patterns } = this;
    const stepCount = this.pruning.listSteps(firstSteps);
    this.count = 0;
    this.regionsBefore = 1 + position.countCorrals(this.whole);
    this.findWanted();
    for (let index = 0; index < stepCount; ) {
      const box = stepCell(firstSteps[index]);
      const firstIndex = index;
      let directions = 0;
      while (index < stepCount && stepCell(firstSteps[index]) === box)
        directions |= 1 << stepDirection(firstSteps[index++]);
      const allowance = ((this.from.length - this.count) * (index - firstIndex)) / (stepCount - firstIndex);
      this.moveAround(box, directions, this.count + Math.floor(allowance));
    }
    const { words } = position.grid;
    const floods = connectivity.operations.take() + stepCount;
    this.counter.work += COST.macroMoves(position.boxCount, this.count, words);
    this.counter.work += COST.macroMoveTests(floods, words, patterns.operations.take());
  }

  private findWanted(): void {
    const { position, problem, wanted } = this;
    clear(wanted);
    if (this.regionsBefore === 1) return;
    for (let slot = 0; slot < position.boxCount; slot++) {
      const box = position.boxes[slot];
      for (let rest = problem.liveDirections[box]; rest !== 0; rest &= rest - 1) {
        const offset = position.grid.offsets[lowestBit(rest)];
        const stand = box + problem.stand * offset;
        if (!position.isOpen(stand) || position.canReach(stand)) continue;
        if (position.isOpen(box + problem.ahead * offset)) include(wanted, stand);
      }
    }
  }

  /** Breadth-first search over the cell of one box and the player's side of it. */
  private moveAround(origin: number, firstDirections: number, countLimit: number): void {
    const { position, problem, connectivity, whole, visited, queue } = this;
    const { grid, open } = position;
    const boxNumber = ++this.boxNumber;
    include(open, origin);
    copy(whole, position.reach);
    grid.spread(whole, open, origin);
    position.moveBox(origin, origin);
    const without = this.regionsBefore + 1 - connectivity.partsAround(origin, position.player, whole, open);

    let at = origin;
    let end = this.branch(origin, 0, firstDirections, 0);
    for (let head = 0; head < end && this.count < countLimit; head++) {
      const side = queue[head] & 3;
      const cell = (queue[head] >> 2) & 0xffff;
      if (visited[cell * 4 + side] === boxNumber) continue;
      position.moveBox(at, cell);
      at = cell;
      if (this.pruning.isDeadlock(cell, side)) continue;
      const parts = connectivity.partsAround(cell, cell + grid.offsets[side], whole, open);
      const move = this.count++;
      this.from[move] = origin;
      this.to[move] = cell;
      this.side[move] = side;
      this.length[move] = queue[head] >>> 18;
      this.regions[move] = without + parts - 1;
      this.regionsWithout[move] = without;
      this.regionCell[move] = first(connectivity.region);
      this.exposes[move] = this.regionsBefore > 1 && this.exposesStep(origin) ? 1 : 0;
      end = this.branch(cell, this.length[move], problem.liveDirections[cell], end);
    }
    position.moveBox(at, origin);
  }

  /** Marks the sides that the player has at `cell` as visited, and queues the steps from them. */
  private branch(cell: number, length: number, directions: number, queueEnd: number): number {
    const { problem, position, visited, boxNumber } = this;
    const { region } = this.connectivity;
    let end = queueEnd;
    for (let side = 0; side < 4; side++) {
      if (!has(region, cell + position.grid.offsets[side])) continue;
      visited[cell * 4 + side] = boxNumber;
      const direction = problem.playerSide(side);
      const offset = position.grid.offsets[direction];
      if ((directions & (1 << direction)) === 0 || !position.isOpen(cell + problem.ahead * offset)) continue;
      if (visited[(cell + offset) * 4 + side] === boxNumber) continue;
      this.queue[end++] = ((length + 1) << 18) | ((cell + offset) << 2) | side;
    }
    return end;
  }

  private exposesStep(origin: number): boolean {
    const { wanted } = this;
    const { region } = this.connectivity;
    const { offsets } = this.position.grid;
    for (let word = 0; word < wanted.length; word++) {
      for (let rest = wanted[word] & region[word]; rest !== 0; rest &= rest - 1) {
        const stand = (word << 5) + lowestBit(rest);
        for (let direction = 0; direction < 4; direction++) {
          const box = stand - this.problem.stand * offsets[direction];
          if (box === origin || !this.position.hasBox(box) || !(this.problem.liveDirections[box] & (1 << direction)))
            continue;
          if (this.position.isOpen(box + this.problem.ahead * offsets[direction])) return true;
        }
      }
    }
    return false;
  }
}
