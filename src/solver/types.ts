import type { Certificate } from '../certificate/format.ts';
import type { CountUnit } from '../game/replay.ts';
import type { MemoryBudget } from './memory-budget.ts';

export const DEFAULT_TIME_LIMIT = 10;
export const DEFAULT_MEMORY_MIB = 2048;
/** What one core does in about 30 seconds. */
export const DEFAULT_LINT_WORK = 30_000_000;

/** Of two counts, the second breaks ties in the first. */
export const MINIMIZED_COUNTS = ['pushes', 'moves', 'pushes,moves', 'moves,pushes'] as const;
export type MinimizedCounts = (typeof MINIMIZED_COUNTS)[number];
export type Minimize = MinimizedCounts | 'none';
/** What one portfolio minimizes first. */
export type MinimizedUnit = CountUnit | 'none';

/** The unit of `lowerBound`. */
export function unitOf(minimize: Minimize): CountUnit {
  return minimize === 'moves' || minimize === 'moves,pushes' ? 'moves' : 'pushes';
}

export function hasBothCounts(minimize: Minimize): boolean {
  return minimize === 'pushes,moves' || minimize === 'moves,pushes';
}

export type Algorithm = 'auto' | 'bfs' | 'astar';
/** `exhausted`: the exact search was left out, and the others have nothing more to try. */
export type StopReason = 'time' | 'work' | 'memory' | 'exhausted' | 'interrupted';

/** Memory that the threads on one level share. It can be posted to a worker. */
export interface SharedSearchMemory {
  readonly buffer: SharedArrayBuffer;
  /** For parallel A*. Empty until that begins. */
  readonly proof: SharedArrayBuffer;
}

export interface SolveOptions {
  /** What to prove minimal. A second count breaks ties; `none` stops at the first solution. Default: `pushes`. */
  readonly minimize?: Minimize;
  /** Default: `auto`. */
  readonly algorithm?: Algorithm;
  /** Wall seconds, analysis included; 0 is no limit. Default: 10. */
  readonly timeLimit?: number;
  /** Units of about one expanded position; 0 is no limit. Default: none. */
  readonly workLimit?: number;
  /** MiB for this search alone, or a budget that it shares with others. Default: 2048. */
  readonly memory?: number | MemoryBudget;
  /** Ends the search with what is known so far. Any object with `aborted` will do, such as a view of a shared flag. */
  readonly signal?: { readonly aborted: boolean };
  /** Called when the solution or the bound improves, and several times a second otherwise. */
  readonly onProgress?: (known: SolveResult) => void;
  /** A solution in LURD to improve on. The result is never longer. */
  readonly startFrom?: string;
  /** Starts the optimizer at once and, when the pushes are proved, tidies without a limit. `optimize` sets this. */
  readonly tidiesFully?: boolean;
  /** Ends the search, with no `reason`, once a solution costs at most this or the bound exceeds it. */
  readonly target?: number;
  /** Also gives a `certificate` where it can. That may take more work within the limits, and a moment after them. */
  readonly certifies?: boolean;
  /** Names of strategies to leave out, to measure what they contribute. */
  readonly without?: readonly string[];
  /** Lets other threads work on this level: pass them the same memory and have them call `assist`. */
  readonly sharedSearch?: SharedSearchMemory;
}

/** What is known about a level: `lowerBound ≤ minimum ≤ solution`. */
export interface SolveResult {
  readonly status: 'solvable' | 'unsolvable' | 'unknown';
  /** LURD, replayed to a win, with capitals for pushes. */
  readonly solution?: string;
  readonly pushes?: number;
  readonly moves?: number;
  /** Proved. Counts moves when moves are minimized first, otherwise pushes. Absent when unsolvable. */
  readonly lowerBound?: number;
  /** The bound meets the solution and, where both counts are minimized, the second is proved too. */
  readonly optimal: boolean;
  /** The limit that ended the search before it had its answer. */
  readonly reason?: StopReason;
  /** The strategy that found the first solution. Absent if that was given, or needs no push. */
  readonly foundBy?: string;
  readonly seconds: number;
  /** Units of work spent. */
  readonly work: number;
  /** Positions stored. */
  readonly states: number;
  /** With `certifies`: a proof of `lowerBound` or of `unsolvable`, for `checkCertificate`. */
  readonly certificate?: Certificate;
  /** Why not: the bound's method writes none, it would be too large, or `signal` or the clock cut it off. */
  readonly noCertificate?: 'method' | 'size' | 'interrupted';
}

export interface OptimizeOptions extends Omit<SolveOptions, 'minimize' | 'algorithm' | 'startFrom' | 'tidiesFully'> {
  /** What to have fewer of. The other count breaks ties, and is proved only if it is named. Default: `pushes`. */
  readonly minimize?: MinimizedCounts;
}

/** There is always a solution: at worst one as long as the one given. */
export type OptimizeResult = SolveResult & Required<Pick<SolveResult, 'solution' | 'pushes' | 'moves' | 'lowerBound'>>;
