import { int32s } from '../../analysis/arrays.ts';
import type { MemoryBudget } from '../memory-budget.ts';

export class OutOfMemory extends Error {}

/** Drawing in steps keeps small levels away from the counter that all threads share. */
const DRAW = 1 << 18;

/** The memory of one search, drawn from the budget as the search grows and returned when it ends. */
export class Account {
  used = 0;
  private drawn = 0;

  constructor(private readonly budget: MemoryBudget) {}

  /** Throws `OutOfMemory` when the budget is spent. */
  allocate(length: number): Int32Array {
    const missing = this.used + length * 4 - this.drawn;
    if (missing > 0) {
      const draw = Math.ceil(missing / DRAW) * DRAW;
      if (!this.budget.take(draw)) throw new OutOfMemory();
      this.drawn += draw;
    }
    this.used += length * 4;
    try {
      return int32s(length);
    } catch {
      throw new OutOfMemory();
    }
  }

  free(array: Int32Array): void {
    this.used -= array.byteLength;
  }

  /** A longer copy of `array`, which it replaces. */
  enlarge(array: Int32Array, length: number): Int32Array {
    const larger = this.allocate(length);
    larger.set(array);
    this.free(array);
    return larger;
  }

  close(): void {
    this.budget.give(this.drawn);
    this.drawn = 0;
    this.used = 0;
  }
}
