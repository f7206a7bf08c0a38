import { copyOf, type Level } from '../game/level.ts';
import { toFirstPush } from '../game/route.ts';
import { LevelBudget, type SearchCoroutine, type SearchGoal, withSearches } from '../solver/level-budget.ts';
import { runInTurns } from '../solver/solve.ts';
import {
  DEFAULT_TIME_LIMIT,
  type MinimizedUnit,
  type SolveOptions,
  type SolveResult,
  unitOf,
} from '../solver/types.ts';
import { IncrementalSolver, levelKeyOf } from './incremental-solver.ts';
import { NextMoveSearch, type NextMoves } from './next-moves.ts';
import { HEAD_START_WORK } from './position-search.ts';
import { type Culprits, findStuckBoxes } from './stuck-boxes.ts';

export interface AdviserOptions {
  /** The unit of distances, or `none` for any solution. Default: `pushes`. */
  readonly minimize?: MinimizedUnit;
  /** Wall seconds for each question; 0 is no limit. Default: 10. */
  readonly timeLimit?: number;
  /** Units of work for each question; 0 is no limit. Default: none. */
  readonly workLimit?: number;
  /** MiB in all. Half is for what it keeps between questions. Default: 512. */
  readonly memory?: number;
}

/** A signal ends the question with what is known. */
export type QuestionHooks = Pick<SolveOptions, 'signal' | 'onProgress'>;

export interface Hint extends SolveResult {
  /** The moves of `solution` as far as its first push. */
  readonly hint?: string;
}

/** `boxes` is empty unless the position is `unsolvable`. */
export interface Blame extends Culprits {
  readonly status: SolveResult['status'];
}

const DEFAULT_MEBIBYTES = 512;
/** About a second. A hint looks so long for the shortest way to win, and then takes any. */
const WORK_FOR_SHORTEST = 1_000_000;

/**
 * Answers questions about positions, and keeps what it learns about their levels. It searches on the calling thread,
 * lets the event loop run meanwhile, and takes its questions in turn.
 */
export class Adviser {
  private readonly settings: Required<AdviserOptions>;
  private readonly solver: IncrementalSolver;
  private lastQuestion: Promise<unknown> = Promise.resolve();
  /** The level of the last solution that it gave as a hint or was taught, and that solution's length. */
  private advised?: { readonly level?: string; readonly length: number };
  /** The work of the last proof of a loss, which sets the allowance of `blame`. A proof that is recalled takes none. */
  private lossWork = 0;

  constructor(options: AdviserOptions = {}) {
    const { minimize = 'pushes', timeLimit = DEFAULT_TIME_LIMIT, workLimit = 0, memory = DEFAULT_MEBIBYTES } = options;
    this.settings = { minimize, timeLimit, workLimit, memory: memory / 2 };
    this.solver = new IncrementalSolver(memory / 2);
  }

  /** The position's distance from a win, proved if the limits allow. */
  solve(position: Level, hooks: QuestionHooks = {}): Promise<SolveResult> {
    return this.ask(position, hooks, this.solveSteps);
  }

  /** A way to win, soon. A player who follows the hints wins, and waits for no long search on the way. */
  hint(position: Level, hooks: QuestionHooks = {}): Promise<Hint> {
    return this.ask(position, hooks, this.hintSteps);
  }

  /** What each of the four moves leaves. */
  next(position: Level, hooks: QuestionHooks = {}): Promise<NextMoves> {
    return this.ask(position, hooks, this.nextSteps);
  }

  /** For a lost position, the fewest boxes that it can find which are stuck even without the others. */
  blame(position: Level, hooks: QuestionHooks = {}): Promise<Blame> {
    return this.ask(position, hooks, this.blameSteps);
  }

  /** Takes a solution that is known already, for hints to follow. It must win. */
  async learn(position: Level, solution: string): Promise<void> {
    await this.ask(position, {}, (copy: Level): SearchCoroutine<SolveResult> => this.learnSteps(copy, solution));
  }

  private ask<Answer>(
    position: Level,
    hooks: QuestionHooks,
    stepsOf: (position: Level, budget: LevelBudget) => SearchCoroutine<Answer>,
  ): Promise<Answer> {
    const copy = copyOf(position);
    const answer = this.lastQuestion.then(
      (): Promise<Answer> => runInTurns(withSearches(stepsOf.call(this, copy, new LevelBudget(this.settings, hooks)))),
    );
    this.lastQuestion = answer.catch((): void => {});
    return answer;
  }

  private *solveSteps(position: Level, budget: LevelBudget, goal: SearchGoal = {}): SearchCoroutine<SolveResult> {
    const result = budget.charge(yield budget.mainRequest(position, { solver: this.solver, ...goal }));
    if (result.status === 'unsolvable' && result.work > 0) this.lossWork = result.work;
    return result;
  }

  private *hintSteps(position: Level, budget: LevelBudget): SearchCoroutine<Hint> {
    let result = yield* this.solveSteps(position, budget, { workLimit: HEAD_START_WORK, part: 0.5 });
    const isOnTheWay =
      this.advised?.level === levelKeyOf(position) && this.lengthOf(result) <= (this.advised?.length ?? 0);
    if (result.reason && !isOnTheWay) {
      const goal = { startFrom: result.solution, workLimit: WORK_FOR_SHORTEST, part: 0.5 };
      result = yield* this.solveSteps(position, budget, goal);
    }
    if (result.status === 'unknown') {
      // This search reports no progress, since its bound counts pushes even where the adviser counts moves.
      const any = yield* this.solveSteps(position, budget, { minimize: 'none', onProgress: undefined });
      if (any.solution !== undefined) result = yield* this.learnSteps(position, any.solution);
      else result = any.status === 'unsolvable' ? any : { ...result, reason: any.reason };
    }
    const { solution } = result;
    if (solution !== undefined) this.advised = { level: levelKeyOf(position), length: this.lengthOf(result) };
    return { ...result, hint: solution && toFirstPush(solution), seconds: budget.seconds, work: budget.work };
  }

  private *nextSteps(position: Level, budget: LevelBudget): SearchCoroutine<NextMoves> {
    const search = new NextMoveSearch(position, this.settings.minimize, this.solver);
    return yield* search.outlooks(yield* this.solveSteps(position, budget, search.ownGoal), budget);
  }

  private *blameSteps(position: Level, budget: LevelBudget): SearchCoroutine<Blame> {
    const { status } = yield* this.solveSteps(position, budget, { minimize: 'none' });
    if (status !== 'unsolvable') return { status, boxes: [], smallest: false };
    return { status, ...(yield* findStuckBoxes(position, budget, this.lossWork)) };
  }

  private *learnSteps(position: Level, startFrom: string): SearchCoroutine<SolveResult> {
    const { minimize, memory } = this.settings;
    const result = yield {
      level: position,
      options: { minimize, memory, startFrom, workLimit: 1 },
      solver: this.solver,
    };
    this.advised = { level: levelKeyOf(position), length: this.lengthOf(result) };
    return result;
  }

  private lengthOf(result: SolveResult): number {
    return result[unitOf(this.settings.minimize)] ?? Infinity;
  }
}
