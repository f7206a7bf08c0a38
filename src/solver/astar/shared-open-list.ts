import { SpinLock } from '../spin-lock.ts';
import { WORDS_IN_USE } from '../state/state-store.ts';
import { cheaperSide } from './bidirectional.ts';

/** Higher priorities share the last layer, which is slower but as sound. */
const LAYERS = 1 << 16;
const EXHAUSTED = LAYERS;
const END = 0;
const BATCH_SIZE = 48;
/**
 * A thread that prefers pulling counts the pushing layer as this many states larger. One thread finishes a smaller
 * layer before another has compiled the code to help.
 */
const HELPING_MARGIN = 2000;

// The list lies at the start of the shared memory.
const LOCK = WORDS_IN_USE + 1;
/** One more than the cost of the best solution that any thread has relied on, or 0. */
const UPPER_BOUND = LOCK + 1;
const SIDES = LOCK + 2;
// Each side has these words.
const LAYER = 0;
/** How many states of the current layer have been taken. */
const TAKEN = 1;
const BATCHES_OUT = 2;
/** By priority: the first entry of a list, and the list's length. */
const LISTS = 3;
const SIDE_WORDS = LISTS + 2 * LAYERS;

export const OPEN_LIST_WORDS = SIDES + 2 * SIDE_WORDS;

function sideAt(side: number): number {
  return SIDES + side * SIDE_WORDS;
}

/** Makes all threads give up the search in this memory, if there is one: they would wait for a dead thread's batch. */
export function abandonParallelAStar(memory: SharedArrayBuffer): void {
  if (memory.byteLength > 0) new SharedOpenList(new Int32Array(memory)).lock.break();
}

/** States that one thread has taken to expand. */
export interface OpenBatch {
  readonly side: number;
  readonly entries: number[];
  /** Pairs of a priority and an entry, which are to join the open list. */
  readonly found: number[];
  /** The priority of its states. */
  layer: number;
  /** How many states of that layer it has found and kept for itself. */
  kept: number;
}

/**
 * The open lists of both sides of parallel A*, behind one lock. A side stays in its f-layer until that is empty and
 * every batch of it is completed, so a thread that stops halfway can hold the bound back, but never let it run ahead.
 * Once the lock is broken, nothing is read or written here, and the bound stays where it was.
 */
export class SharedOpenList {
  /** What the search had proved, of all solutions, when this thread last completed a batch. */
  bound = 0;
  /** One side has no states left. */
  isExhausted = false;
  readonly lock: SpinLock;

  /** It links entries through their first words. */
  constructor(private readonly words: Int32Array) {
    this.lock = new SpinLock(words, LOCK);
  }

  /** Fills one of a pair of batches and returns it. Returns undefined while the work is out with others. */
  takeBatch(batches: readonly OpenBatch[], prefersPulling: boolean): OpenBatch | undefined {
    const { words } = this;
    if (!this.lock.acquire()) return undefined;
    const side = this.nextSide(prefersPulling);
    const list = this.currentList(side);
    const batch = batches[side];
    const { entries } = batch;
    batch.layer = words[sideAt(side) + LAYER];
    batch.kept = 0;
    while (words[list] !== END && entries.length < BATCH_SIZE) {
      entries.push(words[list]);
      words[list] = words[words[list]];
    }
    words[list + 1] -= entries.length;
    words[sideAt(side) + TAKEN] += entries.length;
    if (entries.length > 0) words[sideAt(side) + BATCHES_OUT]++;
    this.lock.release();
    return entries.length > 0 ? batch : undefined;
  }

  /** Queues what a batch has found so far. */
  post({ side, found }: OpenBatch): void {
    const { words } = this;
    const at = sideAt(side);
    if (!this.lock.acquire()) return;
    for (let index = 0; index < found.length; index += 2) {
      const list = at + LISTS + 2 * Math.min(Math.max(found[index], words[at + LAYER]), LAYERS - 1);
      words[found[index + 1]] = words[list];
      words[list] = found[index + 1];
      words[list + 1]++;
    }
    this.lock.release();
    found.length = 0;
  }

  /** Ends a batch that is fully expanded, and that may have pruned whatever costs `upperBound` or more. */
  completeBatch(batch: OpenBatch, upperBound: number): void {
    const { words } = this;
    const at = sideAt(batch.side);
    this.post(batch);
    if (!this.lock.acquire()) return;
    const best = Math.min(upperBound, (words[UPPER_BOUND] || Infinity) - 1);
    if (best < Infinity) words[UPPER_BOUND] = best + 1;
    words[at + TAKEN] += batch.kept;
    if (--words[at + BATCHES_OUT] === 0) {
      for (; words[at + LAYER] < EXHAUSTED && words[this.currentList(batch.side)] === END; words[at + LAYER]++) {
        words[at + TAKEN] = 0;
      }
    }
    const [pushing, pulling] = [words[sideAt(0) + LAYER], words[sideAt(1) + LAYER]];
    this.lock.release();
    this.isExhausted = pushing === EXHAUSTED || pulling === EXHAUSTED;
    this.bound = this.isExhausted ? best : Math.min(best, (pushing + pulling) / 2);
  }

  /** Counts the states with which the search begins as a batch that is out. No other thread may have joined yet. */
  beginBatch({ side }: OpenBatch): void {
    this.words[sideAt(side) + BATCHES_OUT]++;
  }

  private nextSide(prefersPulling: boolean): number {
    const [pushing, pulling] = [this.layerSize(0), this.layerSize(1)];
    if (prefersPulling && cheaperSide(pushing + HELPING_MARGIN, pulling) === 1) return 1;
    const cheaper = cheaperSide(pushing, pulling);
    return this.words[this.currentList(cheaper)] === END ? 1 - cheaper : cheaper;
  }

  private currentList(side: number): number {
    const at = sideAt(side);
    return at + LISTS + 2 * Math.min(this.words[at + LAYER], LAYERS - 1);
  }

  private layerSize(side: number): number {
    return this.words[sideAt(side) + TAKEN] + this.words[this.currentList(side) + 1];
  }
}
