import { BoardAnalysis } from '../../board/analysis.ts';
import { boardOf, type LevelBoard } from '../../board/board.ts';
import type { Level } from '../../game/level.ts';
import { winningPlay } from '../../game/replay.ts';
import { SolutionBounds } from '../bounds.ts';
import { startingBound } from '../heuristics/heuristic.ts';
import { startingWalk } from '../heuristics/walking.ts';
import { MemoryBudget } from '../memory-budget.ts';
import { pushesOf } from '../player-paths.ts';
import { CertifiedBound } from '../proofs/certified-bound.ts';
import { DEFAULT_TUNING } from '../resources.ts';
import { MemoryAccount, OutOfMemory } from '../state/memory-account.ts';
import { StateCodec } from '../state/state-codec.ts';
import { sharedTableBytes } from '../state/state-store.ts';
import type { Strategy } from '../strategy.ts';
import type { SolveOptions, SolveResult, StopReason } from '../types.ts';
import { DEFAULT_MEMORY_MIB, DEFAULT_TIME_LIMIT, hasBothCounts, unitOf } from '../types.ts';
import { type Task, WorkCounter } from '../work.ts';
import { Portfolio } from './portfolio.ts';
import type { SharedSearchState } from './shared-search.ts';
import { SEARCH_NAMES, STRATEGIES } from './strategies.ts';
import { ThreadAssignment } from './thread-assignment.ts';

const PROGRESS_MS = 200;
/** The exact search settles most small levels within this much work, so the other strategies are deferred so long. */
const DEFERRAL_WORK = 6000;
/** Where any solution will do, a level with more boxes than this is better left to FESS from the start. */
const MOST_BOXES_FOR_DEFERRAL = 8;
/** To prove a bound again with a certificate, a level may double its work, or take this much. */
const LEAST_CERTIFICATE_WORK = 300_000;
/** Once the moves are proved, proving the pushes by themselves may take this part of that work. */
const PUSH_BOUND_PART = 0.5;

type RunStage = Exclude<Strategy['stage'], 'deferred'>;

/** One thread's work on one level: it runs the portfolio, and sees to limits, cancellation and progress. */
export class LevelSolver {
  private readonly started = performance.now();
  private readonly counter = new WorkCounter();
  private readonly board: LevelBoard;
  private readonly analysis: BoardAnalysis;
  private readonly bounds: SolutionBounds;
  private budget: MemoryBudget | undefined = undefined;
  private readonly breaksTies: boolean;
  /** Where both counts are minimized, these take over once the first is proved. */
  private ties: SolutionBounds | undefined = undefined;
  /** The index in `SEARCH_NAMES` of this thread's strategy that found the first solution, or -1. */
  private finder = -1;
  /** Only the leader has it, and only if a certificate is wanted. */
  private readonly proofs: CertifiedBound | undefined;

  constructor(
    private readonly level: Level,
    private readonly options: SolveOptions,
    private readonly shared: SharedSearchState | undefined,
  ) {
    this.board = boardOf(level);
    this.analysis = new BoardAnalysis(this.board);
    const { minimize = 'pushes' } = options;
    this.bounds = new SolutionBounds(level, this.board, minimize === 'none' ? minimize : unitOf(minimize));
    this.breaksTies = hasBothCounts(minimize);
    const certifies = options.certifies && !shared?.threadIndex;
    this.proofs = certifies ? new CertifiedBound(level, this.board, this.analysis) : undefined;
  }

  /** Yields after each time slice. */
  *solve(): Task<SolveResult> {
    const { bounds, proofs } = this;
    const reason = yield* this.search();
    if (!proofs) return this.result(reason);
    const isWorthProving = bounds.minimize === 'pushes' || bounds.lowerBound === Infinity;
    if (!reason && isWorthProving && !this.isOver('certificate')) {
      const stop = yield* this.run('certificate', undefined);
      if (stop === 'time' || stop === 'interrupted') return { ...this.result(), noCertificate: 'interrupted' };
    }
    const certification = yield* proofs.certificateOf(bounds.lowerBound, this.options.signal);
    return { ...this.result(reason), ...certification };
  }

  /** Returns the limit that ended it early, if any. */
  private *search(): Task<StopReason | undefined> {
    const { bounds, shared } = this;
    let reason: StopReason | undefined;
    try {
      this.setStartingBounds();
      if (!this.isAnswered()) reason = yield* this.run('first', shared);
    } finally {
      shared?.leave();
    }
    if (reason || !bounds.incumbent || this.options.target !== undefined || shared?.threadIndex) return reason;
    if (this.breaksTies) reason = yield* this.breakTies(bounds.incumbent.length);
    else if (bounds.minimize === 'pushes' && bounds.incumbent.length > 0) yield* this.run('last', undefined);
    return reason;
  }

  /** Proves the second count, on this thread alone. */
  private *breakTies(pushes: number): Task<StopReason | undefined> {
    const { bounds, analysis } = this;
    // The table that the threads shared cannot be given back.
    const sharedTable = this.newAccount();
    try {
      if (this.shared) sharedTable.charge(sharedTableBytes(this.shared.memory.proof));
      if (pushes === 0) this.ties = bounds.forTies(0);
      else if (bounds.minimize === 'moves') this.ties = bounds.forTies(yield* this.boundPushes(pushes));
      else this.ties = bounds.forTies(pushes + startingWalk(analysis));
      return this.ties.isSettled ? undefined : yield* this.run('ties', undefined);
    } catch (error) {
      if (error instanceof OutOfMemory) return 'memory';
      throw error;
    } finally {
      sharedTable.close();
    }
  }

  /** Returns a bound on all solutions' pushes. It is cheap, and often meets those of the one with the fewest moves. */
  private *boundPushes(pushes: number): Task<number> {
    const { counter, options } = this;
    const workLeft = (options.workLimit || Infinity) - counter.work;
    const { lowerBound, work, states } = yield* new LevelSolver(
      this.level,
      {
        ...options,
        minimize: 'pushes',
        startFrom: this.bounds.played?.played,
        target: pushes - 1,
        // Zero would lift either limit.
        timeLimit: Math.max((this.deadline - performance.now()) / 1000, 1e-6),
        workLimit: Math.max(Math.min(workLeft, counter.work * PUSH_BOUND_PART), 1),
        memory: this.budget,
        onProgress: undefined,
        certifies: false,
      },
      undefined,
    ).solve();
    counter.work += work;
    counter.states += states;
    return lowerBound as number;
  }

  private get deadline(): number {
    return this.started + ((this.options.timeLimit ?? DEFAULT_TIME_LIMIT) || Infinity) * 1000;
  }

  private newAccount(): MemoryAccount {
    const { memory = DEFAULT_MEMORY_MIB } = this.options;
    this.budget ??= typeof memory === 'number' ? new MemoryBudget(memory) : memory;
    return new MemoryAccount(this.budget);
  }

  private isAnswered(): boolean {
    const { isSettled, lowerBound, upperBound } = this.bounds;
    const { target } = this.options;
    return isSettled || (target !== undefined && (upperBound <= target || lowerBound > target));
  }

  private isOver(stage: RunStage): boolean {
    if (stage === 'certificate') return (this.proofs as CertifiedBound).bound >= this.bounds.lowerBound;
    return stage === 'first' ? this.isAnswered() : stage === 'ties' && this.ties?.isSettled === true;
  }

  private setStartingBounds(): void {
    const { bounds, board } = this;
    const { startFrom } = this.options;
    const isStuck = board.strandedBoxes.length > 0 || this.proofs?.bound === Infinity;
    const bound = isStuck ? Infinity : startingBound(this.analysis);
    if (bound === 0) bounds.offerSolution([]);
    if (startFrom !== undefined) bounds.offerSolution(pushesOf(board, winningPlay(this.level, startFrom).played));
    const walk = bounds.minimize === 'moves' && bound > 0 && bound < Infinity ? startingWalk(this.analysis) : 0;
    bounds.raiseLowerBound(bound + walk, 'heuristic');
  }

  private strategiesAt(stage: Strategy['stage']): Strategy[] {
    const { algorithm = 'auto', tidiesFully = false, without, certifies } = this.options;
    const request = { analysis: this.analysis, minimize: this.bounds.minimize, algorithm, tidiesFully };
    const applying = STRATEGIES.filter(
      (each: Strategy): boolean => each.stage === stage && !without?.includes(each.name) && each.appliesTo(request),
    );
    if (!certifies) return applying;
    return applying.map((each: Strategy): Strategy => (each.offersProofs ? { ...each, placement: 'leader' } : each));
  }

  /** The work after which the deferred strategies start, if they ever do. */
  private deferral(): number | undefined {
    const { algorithm = 'auto', minimize, tidiesFully } = this.options;
    if (algorithm !== 'auto') return undefined;
    // `optimize` is after the optimizer, so that starts at once.
    if (tidiesFully) return 0;
    return minimize === 'none' && this.board.boxes.length > MOST_BOXES_FOR_DEFERRAL ? 0 : DEFERRAL_WORK;
  }

  /** Runs a portfolio until its stage has its answer, or else returns why it stopped. */
  private *run(stage: RunStage, shared: SharedSearchState | undefined): Task<StopReason | undefined> {
    const { analysis, counter, options, proofs } = this;
    const bounds = (stage === 'ties' && this.ties) || this.bounds;
    const { signal, onProgress } = options;
    const { deadline } = this;
    const stageWork = stage === 'certificate' ? Math.max(counter.work, LEAST_CERTIFICATE_WORK) : Infinity;
    const workLimit = Math.min(options.workLimit || Infinity, counter.work + stageWork);
    const account = this.newAccount();
    const codec = new StateCodec(analysis);
    const tuning = DEFAULT_TUNING;
    const portfolio = new Portfolio({ analysis, codec, counter, account, tuning, bounds, shared, proofs });
    const assignment = new ThreadAssignment(portfolio, counter, shared);
    let deferral = stage === 'first' ? this.deferral() : undefined;
    assignment.add(this.strategiesAt(stage));
    try {
      for (let now = performance.now(), progressAt = now + PROGRESS_MS; ; yield) {
        if (signal?.aborted || shared?.isOver) return 'interrupted';
        if (counter.work >= workLimit) return 'work';
        if (now >= deadline) return 'time';

        const { hasNewThreads } = assignment;
        if (deferral !== undefined && (hasNewThreads || counter.work >= deferral || portfolio.isIdle)) {
          assignment.add(this.strategiesAt('deferred'));
          deferral = undefined;
        }
        if (hasNewThreads) assignment.reassign();
        assignment.reclaimFromSilentHelpers();

        const { lowerBound, upperBound } = bounds;
        const hasSearched = portfolio.runSlice(workLimit);
        if (hasSearched) shared?.heartbeat();
        if (upperBound === Infinity && bounds.incumbent) {
          this.finder = SEARCH_NAMES.indexOf((portfolio.lastRun as Strategy).name);
          shared?.offerFinder(this.finder);
        }
        const othersSearch = !hasSearched && shared?.waitForOthers();
        shared?.exchange(bounds, counter.work);
        if (this.isOver(stage)) return undefined;
        const hasNews = lowerBound < bounds.lowerBound || upperBound > bounds.upperBound;
        if (!hasSearched && !othersSearch && !hasNews && !shared?.threadIndex) {
          // Nothing but memory ends the exact search without an answer.
          return options.without?.includes('exact') && !portfolio.hasRunOutOfMemory ? 'exhausted' : 'memory';
        }
        now = performance.now();
        if (onProgress && (hasNews || now >= progressAt)) {
          progressAt = now + PROGRESS_MS;
          onProgress(this.result());
        }
      }
    } finally {
      account.close();
    }
  }

  private result(reason?: StopReason): SolveResult {
    const { lowerBound, upperBound } = this.bounds;
    const { played } = this.ties ?? this.bounds;
    const unsolvable = lowerBound === Infinity;
    const finder = this.shared?.finder ?? this.finder;
    return {
      status: played ? 'solvable' : unsolvable ? 'unsolvable' : 'unknown',
      solution: played?.played,
      pushes: played?.pushes,
      moves: played?.moves,
      lowerBound: unsolvable ? undefined : lowerBound,
      optimal: this.breaksTies ? this.ties?.isSettled === true : played !== undefined && lowerBound === upperBound,
      reason,
      foundBy: played && finder >= 0 ? SEARCH_NAMES[finder] : undefined,
      seconds: (performance.now() - this.started) / 1000,
      work: Math.ceil(this.counter.work),
      states: this.counter.states,
    };
  }
}
