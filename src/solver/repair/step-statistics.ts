// Two ways in which a nearby search ranks a step by what it has seen of it. They only rank, so hash collisions do no harm.

import { scramble } from '../random.ts';
import type { MemoryAccount } from '../state/memory-account.ts';

/** Logarithms are in these parts of a doubling. */
export const PARTS_PER_DOUBLING = 4;

const FEWEST_COUNT_BITS = 12;
const MOST_COUNT_BITS = 16;
const COUNTS_PER_STEP = 16;

/**
 * Count-based novelty: a step is the more novel, the less often this search has listed it in the same surroundings.
 * Changes elsewhere on the board leave the count running, so the arrangements of distant parts add up instead of
 * multiplying.
 */
export class NearbyCounts {
  private readonly counts: Int32Array;
  private mask = 0;

  constructor(account: MemoryAccount) {
    this.counts = account.allocate(1 << MOST_COUNT_BITS);
  }

  /** Begins afresh, for a search that will make about this many steps. */
  reset(steps: number): void {
    const bits = Math.ceil(Math.log2(steps * COUNTS_PER_STEP));
    this.mask = (1 << Math.min(MOST_COUNT_BITS, Math.max(FEWEST_COUNT_BITS, bits))) - 1;
    this.counts.fill(0, 0, this.mask + 1);
  }

  /** Counts a key, and returns the logarithm of its count. */
  add(key: number): number {
    return logarithm(++this.counts[scramble(key) & this.mask]);
  }
}

const HISTORY_SLOTS = 1 << 16;
/** An unknown step is taken to be useful once in this many tries. */
const PRIOR_TRIES = 16;

/** The history heuristic (Schaeffer, 1989): over all searches, how seldom a step in the same surroundings led to a gain. */
export class StepHistory {
  private readonly tries: Int32Array;
  private readonly uses: Int32Array;
  /** The logarithm of tries for each use, against the prior. It is kept apart and small, since it is read most. */
  readonly futility = new Int8Array(HISTORY_SLOTS);

  constructor(account: MemoryAccount) {
    this.tries = account.allocate(HISTORY_SLOTS);
    this.uses = account.allocate(HISTORY_SLOTS);
    account.charge(this.futility.byteLength);
  }

  addTry(slot: number): void {
    this.tries[slot]++;
    this.update(slot);
  }

  addUse(slot: number): void {
    this.uses[slot]++;
    this.update(slot);
  }

  private update(slot: number): void {
    this.futility[slot] = logarithm(this.tries[slot] + PRIOR_TRIES) - logarithm((this.uses[slot] + 1) * PRIOR_TRIES);
  }
}

/** Of a step, with the rings of open cells where its box is and where it lands. */
export function historySlot(step: number, ringFrom: number, ringTo: number): number {
  return scramble(step ^ (ringTo << 14) ^ (ringFrom << 23)) & (HISTORY_SLOTS - 1);
}

/** To base 2, in quarters: the place of the highest bit, and the two bits after it. */
function logarithm(count: number): number {
  const zeros = Math.clz32(count);
  return (31 - zeros) * PARTS_PER_DOUBLING + (((count << zeros) >>> 29) & 3);
}
