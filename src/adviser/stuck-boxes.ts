import { BOX, type Level, squaresWith } from '../game/level.ts';
import type { LevelBudget, SearchCoroutine } from '../solver/level-budget.ts';
import type { SolveResult } from '../solver/types.ts';

/** The work that an explanation may take, besides a multiple of what the proof took. */
const BASE_WORK = 300_000;
const WORK_PER_PROOF_WORK = 4;
/** A trial first gets little more work than the proof took, and this many times more in each later round. */
const FIRST_EXTRA_WORK = 200;
const WORK_GROWTH = 8;

/** Boxes that are proved unable to all reach goals, even with the others removed. */
export interface Culprits {
  readonly boxes: readonly number[];
  /** Every smaller set of the level's boxes is proved able to. */
  readonly smallest: boolean;
}

/**
 * Shrinks an unsolvable level to its culprits. Removing a box never spoils a solution, so a set that is stuck stays
 * stuck with more boxes, and every part of a set that can be finished can be finished too.
 */
export function* findStuckBoxes(level: Level, budget: LevelBudget, proofWork = budget.work): SearchCoroutine<Culprits> {
  const all = squaresWith(level, BOX);
  const trials = new Trials(level, budget, proofWork);
  let stuck = yield* shrinkStuckSet(all, trials);
  // No box could be dropped from that set, but a smaller one may lie elsewhere on the board, or need more work.
  for (;;) {
    const smaller = yield* findStuckSet(all, stuck.length - 1, trials);
    if (smaller === 'none' || (smaller === 'unsure' && trials.isSpent))
      return { boxes: stuck, smallest: smaller === 'none' };
    if (smaller === 'unsure') trials.workPerTrial *= WORK_GROWTH;
    stuck = yield* shrinkStuckSet(smaller === 'unsure' ? stuck : smaller, trials);
  }
}

/** Drops boxes in ever shorter runs, so that a few culprits among thousands take few trials. */
function* shrinkStuckSet(boxes: readonly number[], trials: Trials): SearchCoroutine<readonly number[]> {
  let stuck = boxes;
  for (let run = Math.ceil(stuck.length / 2); ; run = Math.ceil(run / 2)) {
    for (let start = 0; start < stuck.length; ) {
      if (trials.isSpent) return stuck;
      const rest = stuck.toSpliced(start, run);
      if ((yield* trials.verdictOn(rest)) === 'unsolvable') stuck = rest;
      else start += run;
    }
    if (run === 1) return stuck;
  }
}

function* findStuckSet(
  all: readonly number[],
  size: number,
  trials: Trials,
): SearchCoroutine<number[] | 'none' | 'unsure'> {
  for (const boxes of subsets(all, size)) {
    if (trials.isSpent) return 'unsure';
    const verdict = yield* trials.verdictOn(boxes);
    if (verdict === 'unsolvable') return boxes;
    if (verdict === 'unknown') return 'unsure';
  }
  return 'none';
}

function* subsets(items: readonly number[], size: number): Generator<number[]> {
  const chosen = Array.from({ length: size }, (_: unknown, index: number): number => index);
  for (;;) {
    yield chosen.map((index: number): number => items[index]);
    let place = size - 1;
    while (place >= 0 && chosen[place] === items.length - size + place) place--;
    if (place < 0) return;
    for (let next = chosen[place] + 1; place < size; place++) chosen[place] = next++;
  }
}

/** Solves the level with some of its boxes, within an allowance of work. */
class Trials {
  workPerTrial: number;
  private readonly finishable: Set<number>[] = [];
  private readonly bare: Uint8Array;
  private allowance: number;

  constructor(
    private readonly level: Level,
    private readonly budget: LevelBudget,
    proofWork: number,
  ) {
    this.bare = level.squares.map((flags: number): number => flags & ~BOX);
    this.allowance = BASE_WORK + WORK_PER_PROOF_WORK * proofWork;
    this.workPerTrial = proofWork + FIRST_EXTRA_WORK;
  }

  get isSpent(): boolean {
    return this.allowance <= 0 || this.budget.stop !== undefined;
  }

  *verdictOn(boxes: readonly number[]): SearchCoroutine<SolveResult['status']> {
    if (boxes.length === 0) return 'solvable';
    this.allowance -= 1 + this.finishable.length / 16;
    const covers = (known: Set<number>): boolean => boxes.every((box: number): boolean => known.has(box));
    if (this.finishable.some(covers)) return 'solvable';
    const squares = this.bare.slice();
    for (const box of boxes) squares[box] |= BOX;
    const { status, work } = yield* this.budget.search(
      { ...this.level, squares },
      { minimize: 'none', workLimit: Math.min(this.workPerTrial, Math.ceil(this.allowance)) },
    );
    // Setting a search up costs about as much as expanding a position for each square.
    this.allowance -= work + squares.length;
    if (status === 'solvable') this.finishable.push(new Set(boxes));
    return status;
  }
}
