import { PROVERS, type SolutionBounds } from '../bounds.ts';
import { SpinLock } from '../spin-lock.ts';
import type { SharedSearchMemory } from '../types.ts';

const HELPERS = 0;
const IS_OVER = 1;
const IS_LATE = 2;
const HEARTBEAT = 3;
/** The bound, shifted past the index of its prover. */
const LOWER_BOUND = 4;
const LOCK = 5;
const BEST_VERSION = 6;
const BEST_COST = 7;
const BEST_LENGTH = 8;
const PROOF_STATE = 9;
/** The number of the strategy that found the first solution, plus one. */
const FINDER = 10;
const BEST_PUSHES = 16;

const MOST_PUSHES = 1 << 18;
const MOST_PROOF_BYTES = 2 ** 32;
const PROOF_STATES = ['unopened', 'open', 'closed'] as const;
type ProofState = (typeof PROOF_STATES)[number];
const PROVER_BITS = 3;
const UNSOLVABLE = 2 ** (31 - PROVER_BITS) - 1;
const CONTROL_BYTES = (BEST_PUSHES + MOST_PUSHES) * 4;

/** Helpers that join after the leader has done this much work take none of its searches over. */
const LATE_WORK = 400_000;
/** A helper that has run no time slice for this long is taken to have ended. */
const SILENCE_MS = 300;

/** Pages that no search touches cost nothing. `proofBytes` limits the memory of parallel A*. */
export function createSharedSearchMemory(proofBytes: number = MOST_PROOF_BYTES): SharedSearchMemory {
  return { buffer: new SharedArrayBuffer(CONTROL_BYTES), proof: reserveProofMemory(proofBytes) };
}

/** Only addresses are reserved. Where even those are refused, A* keeps to one thread. */
function reserveProofMemory(bytes: number): SharedArrayBuffer {
  try {
    return new SharedArrayBuffer(0, { maxByteLength: Math.min(bytes, MOST_PROOF_BYTES) });
  } catch {
    return new SharedArrayBuffer(0);
  }
}

/** One thread's view of what the threads on a level share. The leader owns the level, and the others are helpers. */
export class SharedSearchState {
  /** 0 for the leader, whose result counts. */
  readonly threadIndex: number;
  private readonly words: Int32Array;
  private readonly solutionLock: SpinLock;
  private seenVersion = 0;
  private seenHeartbeat = 0;
  private heardAt = -Infinity;
  private ownBeats = 0;

  constructor(
    readonly memory: SharedSearchMemory,
    leads: boolean,
  ) {
    this.words = new Int32Array(memory.buffer);
    this.solutionLock = new SpinLock(this.words, LOCK);
    this.threadIndex = leads ? 0 : Atomics.add(this.words, HELPERS, 1) + 1;
  }

  /** The threads that have joined so far, the leader included. */
  get threadCount(): number {
    return Atomics.load(this.words, HELPERS) + 1;
  }

  get isOver(): boolean {
    return Atomics.load(this.words, IS_OVER) === 1;
  }

  /** The searches have grown too big to be handed to another thread. */
  get isTooLateToReassign(): boolean {
    return Atomics.load(this.words, IS_LATE) === 1;
  }

  /** Whether A* has moved into `memory.proof`, where every thread can work on it. */
  get proofState(): ProofState {
    return PROOF_STATES[Atomics.load(this.words, PROOF_STATE)];
  }

  set proofState(state: ProofState) {
    Atomics.store(this.words, PROOF_STATE, PROOF_STATES.indexOf(state));
  }

  /** The number of the strategy that found the first solution on any thread, or -1. */
  get finder(): number {
    return Atomics.load(this.words, FINDER) - 1;
  }

  /** Only the first call on any thread counts. */
  offerFinder(finder: number): void {
    Atomics.compareExchange(this.words, FINDER, 0, finder + 1);
  }

  /** Gives `memory.proof` its size, and returns whether it could. */
  growProof(bytes: number): boolean {
    try {
      this.memory.proof.grow(Math.min(MOST_PROOF_BYTES, bytes - (bytes % 4)));
      return true;
    } catch {
      return false;
    }
  }

  /** Publishes this thread's incumbent and lower bound, and takes in the others'. */
  exchange(bounds: SolutionBounds, work: number): void {
    const { words } = this;
    if (this.threadIndex === 0 && work > LATE_WORK) Atomics.store(words, IS_LATE, 1);
    const version = Atomics.load(words, BEST_VERSION);
    const sharedCost = version === 0 ? Infinity : Atomics.load(words, BEST_COST);
    if (version !== this.seenVersion || bounds.upperBound < sharedCost) this.exchangeSolutions(bounds);
    const own = (Math.min(bounds.lowerBound, UNSOLVABLE) << PROVER_BITS) | PROVERS.indexOf(bounds.prover);
    let highest = Atomics.load(words, LOWER_BOUND);
    for (; highest < own; highest = Atomics.load(words, LOWER_BOUND))
      Atomics.compareExchange(words, LOWER_BOUND, highest, own);
    const bound = highest >> PROVER_BITS;
    bounds.raiseLowerBound(bound === UNSOLVABLE ? Infinity : bound, PROVERS[highest & ((1 << PROVER_BITS) - 1)]);
  }

  /** Tells the others that this thread is still searching. */
  heartbeat(): void {
    Atomics.add(this.words, HEARTBEAT, 1);
    this.ownBeats++;
  }

  /** How many time slices the other threads have run. */
  get othersSlices(): number {
    return (Atomics.load(this.words, HEARTBEAT) - this.ownBeats) | 0;
  }

  /** For a thread with nothing to do: sleeps a moment, and returns whether any other is still searching. */
  waitForOthers(): boolean {
    Atomics.wait(this.words, IS_OVER, 0, 1);
    const heartbeat = Atomics.load(this.words, HEARTBEAT);
    if (heartbeat !== this.seenHeartbeat) this.heardAt = performance.now();
    this.seenHeartbeat = heartbeat;
    return this.threadCount > 1 && performance.now() < this.heardAt + SILENCE_MS;
  }

  /** When the leader leaves, the search ends for all. */
  leave(): void {
    if (this.threadIndex === 0) Atomics.store(this.words, IS_OVER, 1);
  }

  private exchangeSolutions(bounds: SolutionBounds): void {
    const { words } = this;
    const { incumbent, upperBound } = bounds;
    if (!this.solutionLock.acquire()) return;
    const sharedCost = words[BEST_VERSION] === 0 ? Infinity : words[BEST_COST];
    const better = sharedCost < upperBound ? words.slice(BEST_PUSHES, BEST_PUSHES + words[BEST_LENGTH]) : undefined;
    if (incumbent && upperBound < sharedCost && incumbent.length <= MOST_PUSHES) {
      words.set(incumbent, BEST_PUSHES);
      words[BEST_LENGTH] = incumbent.length;
      Atomics.store(words, BEST_COST, upperBound);
      Atomics.add(words, BEST_VERSION, 1);
    }
    this.seenVersion = words[BEST_VERSION];
    this.solutionLock.release();
    if (better) bounds.offerSolution(Array.from(better));
  }
}
