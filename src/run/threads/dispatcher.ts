import { checkLevelAsync, checkWithoutSearch, mainSearchOf } from '../../check/check-level.ts';
import { type LevelRecord, roundSeconds } from '../../check/record.ts';
import type { CheckSettings } from '../../check/settings.ts';
import { isYieldDue, yieldToEventLoop } from '../../event-loop.ts';
import type { SolveResult } from '../../solver/types.ts';
import { BatchSizer, type LevelToCheck, SlowLevelTimeout } from './batch.ts';
import { type Pool, type PoolTask, WORKER_START_MILLISECONDS } from './pool.ts';
import type { Job, LevelQueue, QueuedLevel } from './queue.ts';

const POOL_CHECK_MILLISECONDS = 10;

export interface DispatchOptions<Own extends Job> {
  /** Give no level helpers, so that its record does not depend on the threads. Default: if work is the only limit. */
  readonly repeatable?: boolean;
  /** Gets each record when the queue releases it. */
  readonly onRecord: (record: LevelRecord, job: Own) => void;
  /** While the reader of the records lags, a promise that it catches up. No level starts meanwhile. */
  readonly backlog?: () => Promise<void> | undefined;
  readonly onProgress?: (job: Own, known: SolveResult) => void;
  /** Told when a thread fails. The run goes on; a level that was lost is named, and its record says `crashed`. */
  readonly onFailure?: (error: unknown, job?: Own) => void;
}

/** The levels that one thread is checking, and the threads that help it. */
interface Assignment<Own extends Job> {
  readonly levels: readonly QueuedLevel<Own>[];
  readonly task: PoolTask;
  /** It runs under a `SlowLevelTimeout`, so its levels may return to the queue. */
  readonly mayHandBack: boolean;
  wantsHelp: boolean;
  threads: number;
  /** The batch that runs just before or after it on its worker, until either ends. */
  neighbour?: Assignment<Own>;
  hasHadNeighbour?: boolean;
}

/**
 * Decides which thread works on what. The main thread checks levels itself, one at a time, and whenever it yields it
 * feeds batches to the workers. Threads for which no level is left help those that have one.
 */
export class Dispatcher<Own extends Job> {
  private readonly threads: number;
  private readonly isRepeatable: boolean;
  private readonly batchSizer = new BatchSizer();
  private readonly assignments = new Set<Assignment<Own>>();
  /** Levels that wait for a second try, with all the memory. */
  private readonly deniedMemory: QueuedLevel<Own>[] = [];
  /** Serves every level of the main thread that takes no helpers, as a task for each would cost too much. */
  private readonly mainTask: PoolTask;
  private poolTimer: NodeJS.Timeout | undefined;
  private poolState: 'unstarted' | 'unusable' | 'ready' = 'unstarted';
  private busyWorkers = 0;
  /** Spent so far on levels that needed a search. */
  private searchSeconds = 0;
  /** When the main thread took the level that it is on. */
  private mainStartedAt: number | undefined;
  private isRetrying = false;
  private waitsForReader = false;
  private isStopped = false;
  private failure: { readonly error: unknown } | undefined;
  private wakeMain: (() => void) | undefined;

  constructor(
    private readonly queue: LevelQueue<Own>,
    private readonly pool: Pool,
    private readonly settings: CheckSettings,
    private readonly options: DispatchOptions<Own>,
  ) {
    this.threads = pool.resources.threads;
    this.isRepeatable = options.repeatable ?? (settings.workLimit > 0 && settings.timeLimit === 0);
    this.mainTask = pool.newTask();
  }

  /** Ends when every level has its record or, after `stop` or the signal, when every level that was started has. */
  async run(signal?: AbortSignal): Promise<void> {
    const stop = (): void => this.stop();
    if (signal?.aborted) stop();
    signal?.addEventListener('abort', stop);
    if (this.threads > 1 && this.poolState === 'unstarted')
      this.poolTimer = setInterval((): unknown => this.isPoolWorthIt() && this.startPool(), POOL_CHECK_MILLISECONDS);
    try {
      await this.runMainThread();
    } finally {
      signal?.removeEventListener('abort', stop);
      clearInterval(this.poolTimer);
      stop();
      await this.pool.close();
    }
    if (this.failure) throw this.failure.error;
    for (const level of this.deniedMemory) this.queue.finish(level, level.firstTry as LevelRecord);
    this.releaseRecords();
  }

  /** Left to itself, `run` does this once there has been enough searching. */
  startPool(): void {
    clearInterval(this.poolTimer);
    this.poolState = 'unusable';
    const onStarted = (isUp: boolean): void => {
      if (isUp) this.poolState = 'ready';
    };
    if (this.threads > 1) this.inBackground(this.pool.start().then(onStarted));
  }

  /** To be called when the queue has got new jobs, or has been closed. */
  notify(): void {
    if (this.mainStartedAt !== undefined) this.feedWorkers();
    this.releaseRecords();
    this.wakeMain?.();
  }

  /** Ends the running searches with what they know, and starts no others. */
  stop(): void {
    this.isStopped = true;
    for (const { task } of this.assignments) task.control.stop();
    this.wakeMain?.();
  }

  unsearchedRecord(job: Own, reason: 'interrupted' | 'crashed'): LevelRecord {
    const { file, parsed, settings, knownSolution } = this.toCheck(job);
    return checkWithoutSearch(file, parsed, settings, reason, { knownSolution });
  }

  private toCheck({ file, parsed, settings = this.settings, knownSolution }: Own): LevelToCheck {
    return { file, parsed: parsed as LevelToCheck['parsed'], settings, knownSolution };
  }

  private async runMainThread(): Promise<void> {
    for (;;) {
      const level = this.mainCanStart() ? (this.deniedMemory.shift() ?? this.queue.take(1)[0]) : undefined;
      if (level) await this.checkOnMain(level);
      this.releaseRecords();
      if (this.queue.isFinished || (this.isStopped && this.assignments.size === 0)) return;
      if (!this.mainCanStart()) {
        this.feedWorkers();
        await new Promise((resolve: (value?: unknown) => void): void => {
          this.wakeMain = resolve;
        });
      } else if (isYieldDue()) await yieldToEventLoop();
    }
  }

  private mainCanStart(): boolean {
    if (this.isStopped || this.readerLags()) return false;
    if (this.deniedMemory.length > 0) return this.busyWorkers === 0;
    return this.busyWorkers < this.threads && this.queue.hasWork;
  }

  private readerLags(): boolean {
    const backlog = this.waitsForReader ? undefined : this.options.backlog?.();
    const onCaughtUp = (): void => {
      this.waitsForReader = false;
    };
    if (backlog) {
      this.waitsForReader = true;
      this.inBackground(backlog.then(onCaughtUp));
    }
    return this.waitsForReader;
  }

  private async checkOnMain(level: QueuedLevel<Own>): Promise<void> {
    this.isRetrying = level.firstTry !== undefined;
    const mayGetHelp = this.usesHelpers && !this.isRetrying;
    // Memory for helpers costs too much to give every quick level, so a level that seems quick starts without.
    const seemsQuick = !level.isSlow && this.batchSize() > 1;
    const task = mayGetHelp && !seemsQuick ? this.pool.newTask(true) : this.mainTask;
    const timeout = mayGetHelp && seemsQuick ? new SlowLevelTimeout(task.control) : undefined;
    const assignment = this.begin([level], task, timeout !== undefined);
    const { file, parsed, settings, knownSolution } = this.toCheck(level.job);
    const { control, memory, sharedSearch } = task;
    const onProgress = this.progressListener(level);
    const hooks = { signal: timeout ?? control, memory, sharedSearch, knownSolution, onProgress };
    this.mainStartedAt = performance.now();
    this.feedWorkers();
    try {
      const record = await checkLevelAsync(file, parsed, settings, hooks);
      const wasDenied = memory.takeDenial();
      if (timeout?.hasFired) this.handBack([level], true);
      else this.settle(level, record, wasDenied);
    } catch (error) {
      this.recordCrash(level, error);
    }
    this.mainStartedAt = undefined;
    this.isRetrying = false;
    this.end(assignment);
  }

  /** Levels that only replay a stored solution start no workers: sending one costs more than checking it. */
  private isPoolWorthIt(): boolean {
    const running = this.mainStartedAt === undefined ? 0 : performance.now() - this.mainStartedAt;
    const hasFarToGo = this.queue.remaining === Infinity;
    return 1000 * this.searchSeconds + running >= WORKER_START_MILLISECONDS / (hasFarToGo ? 4 : 1);
  }

  private feedWorkers(): void {
    if (this.poolState !== 'ready' || this.isStopped || this.isRetrying || this.deniedMemory.length > 0) return;
    while (this.busyWorkers < this.threads - 1 && this.queue.hasWork && !this.readerLags()) {
      const levels = this.queue.take(this.batchSize());
      if (levels.length > 0) this.inBackground(this.checkOnWorker(levels));
      else if (this.queue.hasWork) {
        // Every job read so far came with its record. Reading on without a pause could block the main thread.
        this.inBackground(yieldToEventLoop());
        return;
      }
    }
    for (const each of this.assignments) {
      const levels = this.wantsNextBatch(each) ? this.queue.take(this.batchSize()) : undefined;
      if (levels?.length) this.inBackground(this.checkOnWorker(levels, each));
    }
    // An idle main thread must stay free for signals and output, so a worker helps in its place.
    while (this.busyWorkers < this.threads - Number(this.mainStartedAt !== undefined)) {
      const assignment = this.nextToHelp();
      if (!assignment) return;
      this.inBackground(this.help(assignment));
    }
  }

  /**
   * A worker gets its next batch early, so that it need not wait for it. Near the end of the input it does not, since
   * another thread may be free sooner.
   */
  private wantsNextBatch({ mayHandBack, neighbour, task }: Assignment<Own>): boolean {
    if (!mayHandBack || neighbour || task.control.place < 0 || this.pool.isStartingWorker) return false;
    return this.queue.remaining === Infinity && this.queue.hasWork && !this.readerLags();
  }

  /** A helper stays until its level ends. So none is sent while another level could still come to need its thread. */
  private nextToHelp(): Assignment<Own> | undefined {
    if (this.queue.hasWork) return undefined;
    let leastHelped: Assignment<Own> | undefined;
    for (const each of this.assignments) {
      if (each.mayHandBack) return undefined;
      const canBeHelped = each.wantsHelp && this.queue.admitsNoneBefore(each.levels[0]);
      if (canBeHelped && each.threads < (leastHelped?.threads ?? Infinity)) leastHelped = each;
    }
    return leastHelped;
  }

  private async checkOnWorker(levels: readonly QueuedLevel<Own>[], after?: Assignment<Own>): Promise<void> {
    const isAlone = levels.length === 1;
    const task = isAlone ? this.pool.newTask(this.usesHelpers, this.progressListener(levels[0])) : this.pool.newTask();
    const assignment = this.begin(levels, task, !isAlone);
    const batch = levels.map(({ job }: QueuedLevel<Own>): LevelToCheck => this.toCheck(job));
    if (after) {
      [assignment.neighbour, after.neighbour] = [after, assignment];
      assignment.hasHadNeighbour = after.hasHadNeighbour = true;
    } else this.busyWorkers++;
    try {
      const { records, deniedMemory, metSlowLevel } = await this.pool.check(batch, task, after?.task);
      for (const [place, record] of records.entries()) this.settle(levels[place], record, deniedMemory.includes(place));
      this.handBack(levels.slice(records.length), metSlowLevel);
    } catch (error) {
      this.recover(assignment, error);
    }
    if (assignment.neighbour) assignment.neighbour.neighbour = undefined;
    else this.busyWorkers--;
    this.end(assignment);
  }

  private async help(assignment: Assignment<Own>): Promise<void> {
    const { parsed, settings, knownSolution } = this.toCheck(assignment.levels[0].job);
    const request = mainSearchOf(parsed, settings, knownSolution);
    this.busyWorkers++;
    assignment.threads++;
    if (request) await this.pool.help(request, assignment.task);
    assignment.wantsHelp = false;
    this.busyWorkers--;
    this.leave(assignment);
  }

  /** A dead worker costs the level that it was on. If it never reached one, workers are at fault, and no more are used. */
  private recover({ levels, task, hasHadNeighbour }: Assignment<Own>, error: unknown): void {
    const culprit = levels[task.control.place];
    this.queue.putBack(levels.filter((level: QueuedLevel<Own>): boolean => level !== culprit));
    if (culprit) this.recordCrash(culprit, error);
    else if (!hasHadNeighbour) {
      this.poolState = 'unusable';
      this.options.onFailure?.(error);
    }
  }

  private recordCrash(level: QueuedLevel<Own>, error: unknown): void {
    this.options.onFailure?.(error, level.job);
    this.settle(level, this.unsearchedRecord(level.job, 'crashed'), false);
  }

  private settle(level: QueuedLevel<Own>, record: LevelRecord, wasDeniedMemory: boolean): void {
    this.batchSizer.note(record.seconds);
    if (record.work) this.searchSeconds += record.seconds;
    if (level.firstTry) this.queue.finish(level, betterTry(level.firstTry, record));
    else if (wasDeniedMemory && (this.isRepeatable || record.reason !== undefined)) {
      level.firstTry = record;
      this.deniedMemory.push(level);
    } else this.queue.finish(level, record);
  }

  private handBack(levels: readonly QueuedLevel<Own>[], firstIsSlow: boolean): void {
    if (firstIsSlow) levels[0].isSlow = true;
    this.queue.putBack(levels);
  }

  private releaseRecords(): void {
    for (let level = this.queue.release(); level; level = this.queue.release())
      this.options.onRecord(level.record as LevelRecord, level.job);
  }

  private begin(levels: readonly QueuedLevel<Own>[], task: PoolTask, mayHandBack: boolean): Assignment<Own> {
    const assignment = { levels, task, mayHandBack, wantsHelp: task.sharedSearch !== undefined, threads: 1 };
    this.assignments.add(assignment);
    return assignment;
  }

  private end(assignment: Assignment<Own>): void {
    this.assignments.delete(assignment);
    // Helpers may be waiting for a search that is over, or that never began.
    if (assignment.task !== this.mainTask) assignment.task.control.stop();
    this.leave(assignment);
  }

  private leave(assignment: Assignment<Own>): void {
    if (--assignment.threads === 0) assignment.task.memory.giveAll();
  }

  /** When work off the main loop ends, its thread gets the next task first, and then its records are passed on. */
  private inBackground(work: Promise<void>): void {
    work
      .then((): void => {
        this.feedWorkers();
        this.releaseRecords();
        // That may have made room in the queue.
        this.feedWorkers();
      })
      .catch((error: unknown): void => {
        this.failure ??= { error };
        this.stop();
      })
      .finally((): void => this.wakeMain?.());
  }

  private progressListener({ job }: QueuedLevel<Own>): PoolTask['onProgress'] {
    const { onProgress } = this.options;
    return onProgress && ((known: SolveResult): void => onProgress(job, known));
  }

  private batchSize(): number {
    return this.batchSizer.size(this.queue.remaining, this.threads);
  }

  private get usesHelpers(): boolean {
    return this.threads > 1 && !this.isRepeatable;
  }
}

/** Of two tries at a level, the second, unless it was cut off knowing less. Its seconds count both. */
function betterTry(first: LevelRecord, second: LevelRecord): LevelRecord {
  const lostGround = second.status === 'unknown' && first.status !== 'unknown';
  const wasCutOff = second.reason === 'interrupted' || second.reason === 'crashed';
  const seconds = roundSeconds(first.seconds + second.seconds);
  return { ...(lostGround || (wasCutOff && first.status === second.status) ? first : second), seconds };
}
