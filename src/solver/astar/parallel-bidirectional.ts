// Parallel bidirectional A*: all threads expand batches from one open list into one lock-free table, a layer at a time.
// It proves what bidirectional.ts proves. We share the table instead of distributing states by hash, as HDA* does,
// which would send most children to another thread. docs/internals/proving.md has the rules that keep it sound.

import type { HeuristicFactory } from '../heuristics/heuristic.ts';
import type { SharedSearchState } from '../portfolio/shared-search.ts';
import { ABSENT } from '../state/state-store.ts';
import type { ProvingContext } from '../strategy.ts';
import type { Task } from '../work.ts';
import { COST } from '../work-costs.ts';
import type { AStarSide } from './a-star.ts';
import { bothSides } from './bidirectional.ts';
import type { LocalSearchSpace } from './search-space.ts';
import { type OpenBatch, SharedOpenList } from './shared-open-list.ts';
import { SharedSearchSpace } from './shared-search-space.ts';

const ADOPTION_BATCH = 1000;

/** One thread's part in the search. */
export class ParallelBidirectionalAStar {
  private readonly openList: SharedOpenList;
  private readonly spaces: SharedSearchSpace[];
  private readonly batches: OpenBatch[];
  private readonly sides: AStarSide[];
  /** True on every second thread, which then seldom has to build or compile what only pushing needs. */
  private readonly prefersPulling: boolean;

  constructor(
    private readonly context: ProvingContext,
    { memory, threadIndex }: SharedSearchState,
    heuristicFor: HeuristicFactory,
  ) {
    // A view of a stated length is much faster than one that follows the buffer's.
    const words = new Int32Array(memory.proof, 0, memory.proof.byteLength / 4);
    this.prefersPulling = threadIndex % 2 === 1;
    this.openList = new SharedOpenList(words);
    this.spaces = [0, 1].map(
      (side: number): SharedSearchSpace => new SharedSearchSpace(words, side, context.tables.resources),
    );
    this.batches = this.spaces.map(({ batch }: SharedSearchSpace): OpenBatch => batch);
    this.sides = bothSides(context, this.spaces, heuristicFor);
  }

  get bound(): number {
    return this.openList.bound;
  }

  /** A thread has died, perhaps with states that no other has, so the search can prove no more. */
  get isAbandoned(): boolean {
    return this.openList.lock.isBroken;
  }

  /** Takes over a search that one thread has begun, and empties its open lists. No other thread may have joined yet. */
  *adopt(locals: readonly LocalSearchSpace[]): Task {
    const { openList } = this;
    const { codec, counter, bounds } = this.context;
    const key = codec.emptyKey();
    for (const space of this.spaces) {
      const { batch, entryWords } = space;
      const local = locals[batch.side];
      const firstEntry = space.reserve(local.count * entryWords);
      const entryOf = (id: number): number => (id === ABSENT ? ABSENT : firstEntry + id * entryWords);
      for (let id = 0; id < local.count; id++) {
        local.readKey(id, key);
        space.insertAt(entryOf(id), key, local.orientationOf(id), local.costOf(id), entryOf(local.parentOf(id)));
        counter.work += COST.shareState;
        if (counter.isSliceOver) yield;
      }
      openList.beginBatch(batch);
      while (local.open.size > 0) {
        const priority = local.open.lowest;
        local.openBatch(ADOPTION_BATCH);
        for (let id = local.nextInBatch(); id !== ABSENT; id = local.nextInBatch())
          batch.found.push(priority, entryOf(id));
        counter.work += batch.found.length * COST.shareOpenWord;
        openList.post(batch);
        if (counter.isSliceOver) yield;
      }
      openList.completeBatch(batch, bounds.upperBound);
    }
  }

  /** Expands one batch if there is one to be had. Returns false when the search is over. */
  *advance(): Task<boolean> {
    const { openList } = this;
    const { bounds, counter } = this.context;
    // This bound is absolute: the open list has capped it at the cheapest incumbent that any thread pruned by.
    bounds.raiseLowerBound(openList.bound, 'bidirectional A*');
    if (bounds.isSettled || openList.isExhausted || this.isAbandoned) return false;
    const batch = openList.takeBatch(this.batches, this.prefersPulling);
    if (batch === undefined) {
      counter.work += COST.idleSlice;
      yield;
      return true;
    }
    yield* this.sides[batch.side].expandBatch();
    if (!bounds.isSettled) openList.completeBatch(batch, bounds.upperBound);
    return true;
  }
}
