import type { Board } from '../board/board.ts';
import type { Level } from '../game/level.ts';
import { winningPlay } from '../game/replay.ts';
import { SolutionBounds } from '../solver/bounds.ts';
import { pushesOf } from '../solver/player-paths.ts';
import { solving } from '../solver/solve.ts';
import { OutOfMemory } from '../solver/state/memory-account.ts';
import { DEFAULT_TIME_LIMIT, type SolveOptions, type SolveResult, type StopReason, unitOf } from '../solver/types.ts';
import type { Task } from '../solver/work.ts';
import type { LevelKnowledge } from './level-knowledge.ts';

/** The kept searches have this much work to themselves. It settles most positions of a small level. */
export const HEAD_START_WORK = 20_000;
/** After that, the portfolio gets this many time slices for each one of theirs. */
const PORTFOLIO_SLICES = 2;
/** The kept searches' part of what is then left of a work limit. */
const KEPT_PART = 0.2;

/** One question to the incremental solver. The kept searches begin, and the portfolio joins them on a hard position. */
export class PositionSearch {
  private readonly board: Board;
  private readonly bounds: SolutionBounds;
  private readonly kept: Task;
  private keptIsOver = false;
  private readonly workBefore: number;
  private readonly statesBefore: number;
  private readonly deadline: number;
  /** The portfolio's latest result. */
  private portfolio: SolveResult | undefined = undefined;

  constructor(
    private readonly knowledge: LevelKnowledge,
    private readonly position: Level,
    private readonly options: SolveOptions,
    private readonly startedAt: number,
  ) {
    const { minimize = 'pushes', timeLimit = DEFAULT_TIME_LIMIT } = options;
    this.board = knowledge.boardOf(position);
    this.bounds = new SolutionBounds(position, this.board, minimize === 'none' ? minimize : unitOf(minimize));
    this.kept = knowledge.search(this.board, this.bounds);
    this.workBefore = knowledge.counter.work;
    this.statesBefore = knowledge.counter.states;
    this.deadline = startedAt + (timeLimit || Infinity) * 1000;
  }

  *run(): Task<SolveResult> {
    const { bounds, options } = this;
    try {
      if (options.startFrom !== undefined) this.adopt(winningPlay(this.position, options.startFrom).played);
      // What is known already is given even if no time is left.
      this.advanceKept();
      while (!this.keptIsOver && !this.stop && this.keptWork < HEAD_START_WORK) {
        yield;
        this.advanceKept();
      }
      if (bounds.isSettled) return this.result();
      return this.result(this.stop ?? (yield* this.runWithPortfolio()));
    } finally {
      unlessOutOfMemory((): unknown => this.kept.return());
    }
  }

  private get keptWork(): number {
    return this.knowledge.counter.work - this.workBefore;
  }

  private get stop(): StopReason | undefined {
    const { signal, workLimit } = this.options;
    if (signal?.aborted) return 'interrupted';
    if (this.keptWork >= (workLimit || Infinity)) return 'work';
    return performance.now() >= this.deadline ? 'time' : undefined;
  }

  private advanceKept(): void {
    this.keptIsOver = unlessOutOfMemory((): unknown => this.kept.next().done) !== false;
  }

  /** Returns the limit that ended it early, if any. */
  private *runWithPortfolio(): Task<StopReason | undefined> {
    const { bounds, options } = this;
    const workLeft = (options.workLimit || Infinity) - this.keptWork;
    const keptLimit = this.keptWork + workLeft * KEPT_PART;
    const portfolio = solving(this.position, {
      ...options,
      // Zero would lift the limit.
      timeLimit: Math.max((this.deadline - performance.now()) / 1000, 1e-6),
      workLimit: workLeft * (1 - KEPT_PART),
      startFrom: bounds.played?.played,
      signal: {
        get aborted(): boolean {
          return bounds.isSettled || options.signal?.aborted === true;
        },
      },
      onProgress: (known: SolveResult): void => {
        this.takeFromPortfolio(known);
        options.onProgress?.(this.result());
      },
    });
    options.onProgress?.(this.result());
    for (let slices = 1; ; slices++) {
      const slice = portfolio.next();
      if (slice.done) {
        this.takeFromPortfolio(slice.value);
        return bounds.isSettled ? undefined : slice.value.reason;
      }
      if (slices % PORTFOLIO_SLICES === 0 && this.keptWork < keptLimit) this.advanceKept();
      yield;
    }
  }

  private takeFromPortfolio(known: SolveResult): void {
    const { solution, lowerBound = Infinity } = known;
    if (solution !== undefined && solution !== this.portfolio?.solution) this.adopt(solution);
    this.bounds.raiseLowerBound(lowerBound, 'heuristic');
    this.portfolio = known;
  }

  private adopt(solution: string): void {
    const pushes = pushesOf(this.board, solution);
    this.bounds.offerSolution(pushes);
    unlessOutOfMemory((): void => this.knowledge.paths.learn(this.board, pushes));
  }

  private result(reason?: StopReason): SolveResult {
    const { lowerBound, upperBound, played } = this.bounds;
    const unsolvable = lowerBound === Infinity;
    return {
      status: played ? 'solvable' : unsolvable ? 'unsolvable' : 'unknown',
      solution: played?.played,
      pushes: played?.pushes,
      moves: played?.moves,
      lowerBound: unsolvable ? undefined : lowerBound,
      optimal: played !== undefined && lowerBound === upperBound,
      reason,
      foundBy: this.portfolio?.foundBy,
      seconds: (performance.now() - this.startedAt) / 1000,
      work: Math.ceil(this.keptWork + (this.portfolio?.work ?? 0)),
      states: this.knowledge.counter.states - this.statesBefore + (this.portfolio?.states ?? 0),
    };
  }
}

/** All that has been kept stays true when there is no room for more. */
function unlessOutOfMemory<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch (error) {
    if (error instanceof OutOfMemory) return undefined;
    throw error;
  }
}
