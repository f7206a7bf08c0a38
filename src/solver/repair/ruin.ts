// The ways in which `repair` changes a path before it searches on from its end.

import type { SearchProblem } from '../../board/analysis.ts';
import { type Bits, clear, has, include } from '../../board/bits.ts';
import { stepCell, stepDirection } from '../../board/grid.ts';
import { type DeadlockDetector, deadlockDetectorOf } from '../deadlocks/detector.ts';
import { Pruning } from '../deadlocks/pruning.ts';
import type { SatisficingContext } from '../strategy.ts';
import type { Task } from '../work.ts';
import { PathReplay, type StepPath } from './step-path.ts';

/** A replayed move takes the costly deadlock tests only if it ends within this many rows and columns of a dropped one. */
const TESTED_RADIUS = 2;

export class Ruin {
  readonly replay: PathReplay;
  private readonly deadlocks: DeadlockDetector;
  private readonly pruning: Pruning;
  private readonly tested: Bits;

  constructor(
    private readonly context: SatisficingContext,
    private readonly problem: SearchProblem,
  ) {
    this.replay = new PathReplay(context, problem);
    this.deadlocks = deadlockDetectorOf(context.tables, problem);
    this.pruning = new Pruning(problem, this.replay.position, 'keepsMoves', this.deadlocks.patterns);
    this.tested = context.analysis.grid.cellSet();
  }

  /** Drops the last `count` moves, or as many as there are. */
  shortened(path: StepPath, count: number): StepPath {
    const starts = this.replay.moveStarts(path.steps);
    const length = starts[Math.max(0, starts.length - 1 - count)];
    this.replay.rewind(path, length);
    return this.replay.pathOf(path.steps.subarray(0, length), path);
  }

  /**
   * `choose` gets the moves that begin or end in `area`, and returns those to drop. Later moves are lost too if they then
   * cannot be made, or make a deadlock. If more than `mostLost` are, it returns the path as it was.
   */
  *without(path: StepPath, area: Bits, choose: (moves: number[]) => number[], mostLost: number): Task<StepPath> {
    const { replay, deadlocks } = this;
    const { steps } = path;
    const starts = replay.moveStarts(steps);
    const inArea = this.movesIn(area, steps, starts);
    if (inArea.length === 0) return path;
    const dropped = choose(inArea);
    replay.rewind(path, starts[dropped[0]]);
    const kept = Array.from(steps.subarray(0, starts[dropped[0]]));
    const queue: number[] = [];
    clear(this.tested);
    for (let move = dropped[0], next = 0; move < starts.length - 1; move++) {
      if (move === dropped[next]) this.testAround(stepCell(steps[starts[dropped[next++]]]));
      else queue.push(move);
    }
    // A move that fails is tried once more at the end, when others may have made room for it.
    const firstTries = queue.length;
    for (let index = 0; index < queue.length; index++) {
      const move = queue[index];
      if (!this.replayMove(steps, starts[move], starts[move + 1], kept) && index < firstTries) {
        this.testAround(stepCell(steps[starts[move]]));
        if (queue.push(move) - firstTries > mostLost) return path;
      }
      if (deadlocks.needsRehash) yield* deadlocks.rehash();
      if (this.context.counter.isSliceOver) yield;
    }
    return replay.pathOf(kept, path);
  }

  /**
   * Extends a path by the last moves of the path from the other end, backward, until one fails. Once that path has
   * dropped the `count` of them, the gap is the same but lies in another position, where it may be easier to close.
   */
  *takeOver(path: StepPath, other: StepPath, most: number): Task<{ extended: StepPath; count: number }> {
    const { replay, deadlocks } = this;
    const { grid } = replay.position;
    const starts = replay.moveStarts(other.steps);
    replay.rewind(path, path.steps.length);
    const steps = Array.from(path.steps);
    let count = 0;
    for (let move = starts.length - 2; move >= 0 && count < most; move--, count++) {
      const back: number[] = [];
      for (let index = starts[move + 1] - 1; index >= starts[move]; index--)
        back.push(grid.reversed(other.steps[index]));
      const { player } = replay.position;
      const isMade =
        replay.tryMove(back) && this.keepsUnlessDead(stepCell(back[0]), back[back.length - 1], player, true);
      if (deadlocks.needsRehash) yield* deadlocks.rehash();
      if (!isMade) break;
      steps.push(...back);
      if (this.context.counter.isSliceOver) yield;
    }
    return { extended: replay.pathOf(steps, path), count };
  }

  private movesIn(area: Bits, steps: Int32Array, starts: readonly number[]): number[] {
    const { grid } = this.replay.position;
    const moves: number[] = [];
    for (let move = 0; move < starts.length - 1; move++) {
      const to = grid.destination(steps[starts[move + 1] - 1]);
      if (has(area, stepCell(steps[starts[move]])) || has(area, to)) moves.push(move);
    }
    return moves;
  }

  /** Makes a move by its own steps or, if it has several, by others, and adds them to `kept`. */
  private replayMove(steps: Int32Array, start: number, end: number, kept: number[]): boolean {
    const { replay } = this;
    const { player, grid } = replay.position;
    const from = stepCell(steps[start]);
    let rerouted: number[] | undefined;
    if (!replay.tryMove(steps, start, end)) {
      rerouted = end - start > 1 ? replay.tryReroute(from, steps[end - 1]) : undefined;
      if (!rerouted) return false;
    }
    const last = rerouted ? rerouted[rerouted.length - 1] : steps[end - 1];
    if (!this.keepsUnlessDead(from, last, player, has(this.tested, grid.destination(last)))) return false;
    if (rerouted) kept.push(...rerouted);
    else for (let index = start; index < end; index++) kept.push(steps[index]);
    return true;
  }

  /** Takes back the move that has just been made if it is a deadlock, and returns whether it stays. */
  private keepsUnlessDead(from: number, lastStep: number, playerBefore: number, testsFully: boolean): boolean {
    const { replay } = this;
    const to = replay.position.grid.destination(lastStep);
    let isDead = this.pruning.isDeadlock(to, this.problem.playerSide(stepDirection(lastStep)));
    if (!isDead && testsFully) {
      replay.placePlayer();
      isDead = this.deadlocks.provesDead(replay.position, to);
    }
    if (isDead) replay.takeBack(from, to, playerBefore);
    return !isDead;
  }

  private testAround(centre: number): void {
    const { stride, cells } = this.replay.position.grid;
    for (let row = -TESTED_RADIUS; row <= TESTED_RADIUS; row++) {
      const middle = centre + row * stride;
      const last = Math.min(middle + TESTED_RADIUS, cells - 1);
      for (let cell = Math.max(0, middle - TESTED_RADIUS); cell <= last; cell++) include(this.tested, cell);
    }
  }
}
