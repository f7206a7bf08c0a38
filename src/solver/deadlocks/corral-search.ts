// Corral deadlock search, as in Festival: searches the boxes that fence a corral, alone on the board. Taking boxes away
// only makes a level easier, so if they can neither open the corral nor reach targets, any position with them is dead.
// It is sound; a search that runs out of expansions proves nothing.
// We drop a box as soon as it fences nothing, and cache the verdict of every state, not only of the root.

import type { SearchProblem } from '../../board/analysis.ts';
import { int32s } from '../../board/arrays.ts';
import { type Bits, bitCount, clear, lowestBit, subtract } from '../../board/bits.ts';
import { stepCell, stepDirection } from '../../board/grid.ts';
import type { Position } from '../../board/position.ts';
import type { SearchResources } from '../resources.ts';
import { type Key, type StateCodec, UnpackedState } from '../state/state-codec.ts';
import { StateStore } from '../state/state-store.ts';
import type { WorkCounter } from '../work.ts';
import { COST } from '../work-costs.ts';
import type { DeadlockPatterns } from './pattern-table.ts';
import { Pruning } from './pruning.ts';

/** `DEAD`, `OPENS`, or the number of the last search that visited the state without settling it. */
const MARK = 0;
const PARENT = 1;
/** How often the state has been asked about. */
const ASKED = 2;
const DEAD = -1;
const OPENS = -2;

const MOST_EXPANSIONS = 2000;

export class CorralDeadlockSearch {
  readonly store: StateStore;
  private readonly state: UnpackedState;
  private readonly position: Position;
  private readonly pruning: Pruning;
  private readonly codec: StateCodec;
  private readonly counter: WorkCounter;
  private readonly parentKey: Key;
  private readonly kept: Bits;
  private readonly boxes: Bits;
  private readonly steps: Int32Array;
  private readonly stepWork: number;
  /** States to expand, by their number of boxes: those with the fewest are nearest to opening. */
  private readonly pending: number[][] = [];
  private readonly visited: number[] = [];
  private searchNumber = 0;

  constructor(
    { analysis, codec, counter, account }: SearchResources,
    private readonly problem: SearchProblem,
    patterns: DeadlockPatterns,
  ) {
    this.codec = codec;
    this.counter = counter;
    this.state = new UnpackedState(codec, analysis.board);
    this.position = this.state.position;
    this.store = new StateStore(account, counter, 3, codec.words);
    this.pruning = new Pruning(problem, this.position, 'keepsSubsetAlive', patterns);
    this.parentKey = codec.emptyKey();
    this.kept = analysis.grid.cellSet();
    this.boxes = analysis.grid.cellSet();
    this.steps = int32s(this.position.boxes.length * 4);
    this.stepWork = COST.corralSuccessor(analysis.grid.words);
  }

  /** Returns the position with only these boxes. It lasts until the next call. */
  place(boxes: readonly number[], player: number): Position {
    const { parentKey } = this;
    clear(parentKey);
    for (const box of boxes) this.codec.toggleBox(parentKey, box);
    this.state.unpackBoxes(parentKey);
    this.position.placePlayer(player);
    this.counter.work += this.stepWork;
    return this.position;
  }

  /**
   * True only with proof. A position that stays unsettled is searched again when it is asked about for the 2nd, 4th,
   * 8th... time, with that multiple of `expansions`.
   */
  isDead(boxes: readonly number[], player: number, expansions: number): boolean {
    const { store, visited, pending } = this;
    this.place(boxes, player);
    if (store.needsRehash || !this.dropLooseBoxes()) return false;
    const root = store.add(this.state.normalizedKey());
    if (store.get(root, MARK) < 0) return store.get(root, MARK) === DEAD;
    const asked = store.get(root, ASKED) + 1;
    store.set(root, ASKED, asked);
    if (bitCount(asked) !== 1 || (asked > 1 && asked * expansions > MOST_EXPANSIONS)) return false;

    this.searchNumber++;
    visited.length = 0;
    for (const states of pending) states.length = 0;
    this.enqueue(root, -1);
    for (let left = asked * expansions; ; left--) {
      const id = pending.find((states: number[]): boolean => states.length > 0)?.pop();
      if (id === undefined) break;
      if (left === 0 || !this.expand(id)) return false;
    }
    for (const id of visited) store.set(id, MARK, DEAD);
    return true;
  }

  /** Returns false where the search must end without a proof. */
  private expand(id: number): boolean {
    const { state, position, problem, pruning, store, steps, parentKey } = this;
    store.readKey(id, parentKey);
    state.unpack(parentKey);
    const count = pruning.listSteps(steps);
    this.counter.work += this.stepWork * COST.successorsPerCorralExpansion;
    for (let index = 0; index < count; index++) {
      const from = stepCell(steps[index]);
      const to = position.grid.destination(steps[index]);
      state.unpackBoxes(parentKey);
      position.moveBox(from, to);
      state.packMoved(state.key, from, to);
      this.counter.work += this.stepWork;
      if (pruning.isDeadlock(to, problem.playerSide(stepDirection(steps[index])))) continue;
      position.placePlayer(problem.playerAfter(from, to - from));
      if (store.needsRehash) return false;
      const child = this.dropLooseBoxes() ? store.add(state.normalizedKey()) : -1;
      const mark = child < 0 ? OPENS : store.get(child, MARK);
      if (mark === OPENS) {
        for (let node = id; node >= 0; node = store.get(node, PARENT)) store.set(node, MARK, OPENS);
        return false;
      }
      if (mark !== DEAD && mark !== this.searchNumber) this.enqueue(child, id);
    }
    return true;
  }

  private enqueue(id: number, parent: number): void {
    this.store.set(id, MARK, this.searchNumber);
    this.store.set(id, PARENT, parent);
    this.visited.push(id);
    while (this.pending.length <= this.position.boxCount) this.pending.push([]);
    this.pending[this.position.boxCount].push(id);
  }

  /** Keeps only the boxes next to a corral, and those that touch them. Returns whether any is off target. */
  private dropLooseBoxes(): boolean {
    const { position, kept, boxes } = this;
    const { grid, open, reach, floor } = position;
    subtract(kept, open, reach);
    subtract(boxes, floor, open);
    for (let grew = true; grew; ) {
      grew = false;
      for (let word = grid.firstWord; word < grid.endWord; word++) {
        const touching = boxes[word] === 0 ? 0 : grid.neighbours(kept, word) & boxes[word];
        kept[word] |= touching;
        boxes[word] &= ~touching;
        grew ||= touching !== 0;
      }
    }
    let dropped = false;
    for (let word = grid.firstWord; word < grid.endWord; word++) {
      for (let rest = boxes[word]; rest !== 0; rest &= rest - 1) {
        const box = (word << 5) + lowestBit(rest);
        position.removeBox(box);
        this.codec.toggleBox(this.state.key, box);
        dropped = true;
      }
    }
    if (position.allBoxesOn(this.problem.targetSet)) return false;
    if (dropped) position.placePlayer(position.player);
    return true;
  }
}
