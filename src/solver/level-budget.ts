import type { Level } from '../game/level.ts';
import { solving } from './solve.ts';
import type { SolveOptions, SolveResult } from './types.ts';
import type { Task } from './work.ts';

/** The limits are for all of a level's searches together; 0 is no limit. */
interface BudgetSettings extends Pick<SolveOptions, 'minimize' | 'algorithm' | 'without' | 'certifies' | 'memory'> {
  readonly timeLimit: number;
  readonly workLimit: number;
}

/** What cannot be plain settings. Only the main search reports progress and is shared between threads. */
export type SearchHooks = Pick<SolveOptions, 'signal' | 'onProgress' | 'memory' | 'sharedSearch'>;

export interface SearchRequest {
  readonly level: Level;
  readonly options: SolveOptions;
  /** Runs the search in place of the portfolio. */
  readonly solver?: { solving: typeof solving };
}

export interface SearchGoal
  extends Pick<SolveOptions, 'minimize' | 'startFrom' | 'target' | 'workLimit' | 'certifies' | 'onProgress'>,
    Pick<SearchRequest, 'solver'> {
  /** The part that it may take of the time and work that are left. Default: all. */
  readonly part?: number;
}

/** Asks its caller for each search, so that one piece of code serves blocking and async callers. */
export type SearchCoroutine<Result> = Generator<SearchRequest, Result, SolveResult>;

/** Runs the searches that a coroutine asks for. */
export function* withSearches<Result>(steps: SearchCoroutine<Result>): Task<Result> {
  for (let step = steps.next(); ; yield) {
    if (step.done) return step.value;
    const { level, options, solver } = step.value;
    step = steps.next(yield* solver ? solver.solving(level, options) : solving(level, options));
  }
}

/** The time and work of one level, on which all its searches draw. */
export class LevelBudget {
  work = 0;
  /** The most positions that one search stored. */
  states = 0;

  constructor(
    private readonly settings: BudgetSettings,
    private readonly hooks: SearchHooks,
    private readonly startedAt: number = performance.now(),
  ) {}

  get seconds(): number {
    return (performance.now() - this.startedAt) / 1000;
  }

  /** The limit that has been reached, if any. */
  get stop(): SolveResult['reason'] {
    const { timeLimit, workLimit } = this.settings;
    if (this.hooks.signal?.aborted) return 'interrupted';
    if (workLimit > 0 && this.work >= workLimit) return 'work';
    return timeLimit > 0 && this.seconds >= timeLimit ? 'time' : undefined;
  }

  /** The search that gives a level its verdict. */
  mainRequest(level: Level, goal: SearchGoal): SearchRequest {
    const { minimize, certifies } = this.settings;
    const { onProgress, sharedSearch } = this.hooks;
    return this.request(level, { minimize, certifies, onProgress, ...goal }, sharedSearch);
  }

  /** A further search, within what is left and within its own `workLimit`. */
  *search(level: Level, goal: SearchGoal): SearchCoroutine<SolveResult> {
    const reason = this.stop;
    if (reason) return unsearched(reason);
    return this.charge(yield this.request(level, goal));
  }

  charge(result: SolveResult): SolveResult {
    this.work += result.work;
    this.states = Math.max(this.states, result.states);
    return result;
  }

  private request(level: Level, goal: SearchGoal, sharedSearch?: SearchHooks['sharedSearch']): SearchRequest {
    const { minimize, startFrom, target, certifies, onProgress, solver, part = 1 } = goal;
    const { timeLimit, workLimit, algorithm, without, memory } = this.settings;
    const work = Math.min(goal.workLimit ?? Infinity, workLimit > 0 ? (workLimit - this.work) * part : Infinity);
    const options = {
      minimize,
      algorithm,
      // Zero would lift the limit.
      timeLimit: timeLimit > 0 ? Math.max((timeLimit - this.seconds) * part, 1e-6) : 0,
      workLimit: Number.isFinite(work) ? Math.max(work, 1) : 0,
      memory: this.hooks.memory ?? memory,
      signal: this.hooks.signal,
      without,
      startFrom,
      target,
      certifies,
      onProgress,
      sharedSearch,
    };
    return { level, options, solver };
  }
}

/** The result of a search that never ran. */
export function unsearched(reason: SolveResult['reason']): SolveResult {
  return { status: 'unknown', reason, lowerBound: 0, optimal: false, seconds: 0, work: 0, states: 0 };
}
