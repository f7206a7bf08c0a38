import { runToEnd } from '../solver/solve.ts';
import type { Key } from '../solver/state/state-codec.ts';
import { ABSENT, StateStore } from '../solver/state/state-store.ts';
import type { KeptResources } from './kept-resources.ts';
import type { RetrogradeSearch } from './retrograde-search.ts';

// The fields of a state. A new one has zeros, which say nothing.
/** A proved lower bound, or `LOST`. */
const LOWER = 0;
/** The cost of a known solution, plus one. */
const UPPER = 1;
const LOST = -1;

/**
 * Bounds on the distance from a state to a win: what earlier searches have shown, and the retrograde search.
 * A state with an upper bound is won, or has a push to a state whose upper bound is lower by that push's cost or more.
 */
export class KnownDistances {
  // The answer of the last look-up.
  lower = 0;
  upper = Infinity;
  private readonly learned: StateStore;

  constructor(
    { account, counter, codec }: KeptResources,
    private readonly retrograde: RetrogradeSearch | undefined,
  ) {
    this.learned = new StateStore(account, counter, 2, codec.words);
  }

  /** For any state. */
  lookUp(key: Key): void {
    const { learned } = this;
    const id = learned.find(key);
    const lower = id === ABSENT ? 0 : learned.get(id, LOWER);
    const upper = id === ABSENT ? 0 : learned.get(id, UPPER);
    this.lower = lower === LOST ? Infinity : lower;
    this.upper = upper === 0 ? Infinity : upper - 1;
  }

  /** For a state that a push has led to, of which the retrograde search knows too. */
  lookUpAfterPush(key: Key): void {
    const { retrograde } = this;
    this.lookUp(key);
    if (!retrograde) return;
    const distance = retrograde.distanceOf(key);
    this.lower = Math.max(this.lower, Math.min(distance, retrograde.radius));
    this.upper = Math.min(this.upper, distance);
  }

  learnLowerBound(key: Key, bound: number): void {
    const id = this.entryOf(key);
    const known = this.learned.get(id, LOWER);
    if (known !== LOST && bound > known) this.learned.set(id, LOWER, bound === Infinity ? LOST : bound);
  }

  /** A path must be learned from its end backward, so that running out of memory leaves no gap in it. */
  learnUpperBound(key: Key, bound: number): void {
    const id = this.entryOf(key);
    const known = this.learned.get(id, UPPER);
    if (known === 0 || bound + 1 < known) this.learned.set(id, UPPER, bound + 1);
  }

  private entryOf(key: Key): number {
    if (this.learned.needsRehash) runToEnd(this.learned.rehash());
    return this.learned.add(key);
  }
}
