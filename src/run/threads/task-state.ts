// What the threads on one task keep in shared memory. There the main thread can reach it while they are busy, and can
// still read it when one of them has died.
import { MemoryBudget } from '../../solver/memory-budget.ts';

const STOPPED = 0;
const LEVELS_BEGUN = 1;

/** Stops a task, and tells which level it is on. It is the abort signal of the task's searches. */
export class TaskControl {
  constructor(readonly words: Int32Array = sharedWords(2)) {}

  get aborted(): boolean {
    return Atomics.load(this.words, STOPPED) === 1;
  }

  stop(): void {
    Atomics.store(this.words, STOPPED, 1);
  }

  /** The place in its batch of the level being checked, or -1 before the first and after the last. */
  get place(): number {
    return Atomics.load(this.words, LEVELS_BEGUN) - 1;
  }

  beginLevel(): void {
    Atomics.add(this.words, LEVELS_BEGUN, 1);
  }

  endBatch(): void {
    Atomics.store(this.words, LEVELS_BEGUN, 0);
  }
}

const KIBIBYTES_HELD = 0;
const WAS_DENIED = 1;

/** One task's view of the run's memory budget. It counts what the task holds. */
export class TrackedMemoryBudget extends MemoryBudget {
  constructor(
    mebibytes: number,
    private readonly runCounter: SharedArrayBuffer = new SharedArrayBuffer(4),
    private readonly words: Int32Array = sharedWords(2),
  ) {
    super(mebibytes, runCounter);
  }

  /** The arguments that make the same view on another thread. */
  get handle(): [number, SharedArrayBuffer, Int32Array] {
    return [this.mebibytes, this.runCounter, this.words];
  }

  /** Whether, since the last call, the task was refused memory that it would have had alone. */
  takeDenial(): boolean {
    return Atomics.exchange(this.words, WAS_DENIED, 0) === 1;
  }

  override take(bytes: number): boolean {
    const kibibytes = Math.ceil(bytes / 1024);
    if (super.take(bytes)) {
      Atomics.add(this.words, KIBIBYTES_HELD, kibibytes);
      return true;
    }
    const fitsAlone = Atomics.load(this.words, KIBIBYTES_HELD) + kibibytes <= this.mebibytes * 1024;
    if (fitsAlone) Atomics.store(this.words, WAS_DENIED, 1);
    return false;
  }

  override give(bytes: number): void {
    super.give(bytes);
    Atomics.sub(this.words, KIBIBYTES_HELD, Math.ceil(bytes / 1024));
  }

  /** Returns to the budget what a crashed search never gave back. No thread may still be on the task. */
  giveAll(): void {
    super.give(Atomics.exchange(this.words, KIBIBYTES_HELD, 0) * 1024);
  }
}

export function sharedWords(count: number): Int32Array {
  return new Int32Array(new SharedArrayBuffer(4 * count));
}
