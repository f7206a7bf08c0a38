import type { BoardAnalysis } from '../board/analysis.ts';
import type { BoundSink, SolutionSink } from './bounds.ts';
import type { Pushes } from './player-paths.ts';
import type { SharedSearchState } from './portfolio/shared-search.ts';
import type { LevelTables, SearchResources } from './resources.ts';
import type { MinimizedUnit, SolveOptions } from './types.ts';
import type { Task, TaskWork } from './work.ts';

/** What a satisficing strategy is given. Nothing in it can raise a bound, or add to what a proof prunes by. */
export interface SatisficingContext extends SearchResources {
  readonly bounds: SolutionSink;
  readonly tables: LevelTables;
  readonly ownWork: TaskWork;
  /** Not 0 in a copy of a strategy that runs elsewhere too or has run before, and so should make other choices. */
  readonly seed: number;
}

export interface ProvingContext extends SatisficingContext {
  readonly bounds: BoundSink;
  readonly shared?: SharedSearchState;
}

export type Starter<Context> = (context: Context) => StrategyRun;

/** Each call gives other pushes with which a solution might begin, or undefined if there are no more. */
export type OpeningSource = () => Task<Pushes | undefined>;

/** A strategy under way. */
export interface StrategyRun {
  readonly task: Task;
  /** Scales the strategy's weight by how well the search is doing. Default: 1. */
  weightFactor?(): number;
  /** The search gets time slices only while this holds. */
  isReady?(): boolean;
}

/** What decides whether a strategy applies. */
export interface SolveRequest extends Required<Pick<SolveOptions, 'algorithm' | 'tidiesFully'>> {
  readonly minimize: MinimizedUnit;
  readonly analysis: BoardAnalysis;
}

interface StrategyOf<Kind, Context> {
  /** For `--without`. */
  readonly name: string;
  readonly kind: Kind;
  readonly appliesTo: (request: SolveRequest) => boolean;
  /**
   * `deferred` strategies join the `first` once a level has turned out not to be easy. The proof is followed by `last`
   * or, where both counts are minimized, by `ties`, whose bounds weigh both. `certificate` comes after all these, and
   * proves again what was proved without one.
   */
  readonly stage: 'first' | 'deferred' | 'last' | 'ties' | 'certificate';
  /** Default: throughout its stage. */
  readonly phase?: 'untilFirstSolution' | 'afterFirstSolution';
  /** Its part of a thread's work, relative to the other strategies. */
  readonly weight: number;
  /** Work that it may do before any other gets a time slice. */
  readonly headStart?: number;
  /** It waits until the others on its thread have done this much work for each unit of their weights. */
  readonly delay?: number;
  /** It shares tables with the strategies of this group alone, and runs on their thread. See portfolio.ts. */
  readonly group?: string;
  /** It offers its bounds to `proofs`. If a certificate is wanted the leader runs it, as no helper writes one. */
  readonly offersProofs?: boolean;
  /** Which of a level's threads runs it. */
  readonly placement: 'everyThread' | 'roundRobin' | 'leastLoaded' | 'lastThread' | 'leader';
  /** Each thread that does not run it runs a differently seeded copy, with this part of its weight. */
  readonly copyPart?: number;
  /** Must be cheap and take no memory: the work belongs in the task. */
  readonly start: Starter<Context>;
}

/** A satisficing strategy finds solutions by any means. A proving one prunes soundly, and so may report bounds. */
export type Strategy = StrategyOf<'satisficing', SatisficingContext> | StrategyOf<'proving', ProvingContext>;
