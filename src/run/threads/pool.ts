import { once } from 'node:events';
import { extname } from 'node:path';
import type { Worker } from 'node:worker_threads';
import type { Piscina } from 'piscina';
import { abandonParallelAStar } from '../../solver/astar/shared-open-list.ts';
import type { SearchRequest } from '../../solver/level-budget.ts';
import { createSharedSearchMemory } from '../../solver/portfolio/shared-search.ts';
import { solve } from '../../solver/solve.ts';
import type { SharedSearchMemory, SolveResult } from '../../solver/types.ts';
import type { BatchOutcome, LevelToCheck } from './batch.ts';
import type { PostedTask, ProgressMessage } from './level-worker.ts';
import { addressesForSharing, type Resources, WORKER_CODE_RANGE } from './machine.ts';
import { sharedWords, TaskControl, TrackedMemoryBudget } from './task-state.ts';

/** Less searching than this would not repay the start of a worker. */
export const WORKER_START_MILLISECONDS = 40;
/** The longest wait for workers to finish before they are terminated. */
const FINISH_MILLISECONDS = 1000;

/** The main thread's hold on the work of one thread and its helpers. */
export interface PoolTask {
  readonly control: TaskControl;
  readonly memory: TrackedMemoryBudget;
  /** Where helpers can join. */
  readonly sharedSearch?: SharedSearchMemory;
  readonly onProgress?: (known: SolveResult) => void;
}

type PoolWorker = Parameters<NonNullable<Piscina['options']['loadBalancer']>>[1][number];
type WorkerChoice = (workers: readonly PoolWorker[]) => PoolWorker | null;

/** They share one listener for the exit, since Node warns of more than ten. */
const openPools = new Set<Pool>();

/**
 * Worker threads, and the memory budget that they share with the main thread. A worker starts only when a task finds
 * the others busy. A task is rejected if its worker dies.
 */
export class Pool {
  private readonly memoryInUse = new SharedArrayBuffer(4);
  private readonly progressListeners = new Map<number, PoolTask['onProgress']>();
  /** Of the tasks under way; undefined until one has a worker. */
  private readonly workerIds = new Map<PoolTask, number | undefined>();
  /** The workers that have had a task, and so have a heap to collect. */
  private readonly usedWorkerIds = new Set<number>();
  private tasksPosted = 0;
  private piscina: Piscina | undefined;
  /** Piscina shows its load balancer only this property of a task. */
  private choiceKey: symbol = Symbol();
  private isClosed = false;

  constructor(
    readonly resources: Resources,
    /** Told of a failure that costs speed, but no answer. */
    private readonly onFailure: (error: unknown) => void = (): void => {},
  ) {}

  newTask(wantsHelpers: boolean = false, onProgress?: PoolTask['onProgress']): PoolTask {
    const memory = new TrackedMemoryBudget(this.resources.memory, this.memoryInUse);
    const sharedSearch = wantsHelpers ? this.reserveSharedSearch() : undefined;
    return { control: new TaskControl(), memory, sharedSearch, onProgress };
  }

  /** A task is waiting for a new worker, and any that is posted meanwhile starts another. */
  get isStartingWorker(): boolean {
    return [...this.workerIds.values()].includes(undefined);
  }

  /** Starts the first worker, and returns whether it came up. */
  start(): Promise<boolean> {
    return this.post('ping', undefined, this.newTask()).then(
      (): boolean => true,
      (error: unknown): boolean => this.report(error),
    );
  }

  /** With `after`, the levels wait on the worker that runs that task. */
  check(levels: readonly LevelToCheck[], task: PoolTask, after?: PoolTask): Promise<BatchOutcome> {
    return this.post('check', levels, task, after && this.workerIds.get(after));
  }

  /** The options must be plain data. */
  search(request: SearchRequest, task: PoolTask): Promise<SolveResult> {
    return this.post('search', request, task);
  }

  /** Adds a worker to a search that another thread runs with the same task. Ends with that search, and never fails. */
  async help(request: SearchRequest, task: PoolTask): Promise<void> {
    try {
      await this.post('help', request, { ...task, onProgress: undefined });
    } catch (error) {
      if (task.sharedSearch) abandonParallelAStar(task.sharedSearch.proof);
      this.report(error);
    }
  }

  /** Searches on this thread, and has all the others help unless it is soon over. */
  async searchOnAllThreads({
    level,
    options: { signal, onProgress, ...options },
  }: SearchRequest): Promise<SolveResult> {
    const task = this.newTask(this.resources.threads > 1);
    const { control, memory, sharedSearch } = task;
    const helpers: Promise<void>[] = [];
    const addHelpers = (): void => {
      while (helpers.length < this.resources.threads - 1) helpers.push(this.help({ level, options }, task));
    };
    const timer = sharedSearch && setTimeout(addHelpers, WORKER_START_MILLISECONDS);
    try {
      return await solve(level, { ...options, signal, onProgress, memory, sharedSearch });
    } finally {
      clearTimeout(timer);
      control.stop();
      await Promise.all(helpers);
      memory.giveAll();
    }
  }

  async close(): Promise<void> {
    this.isClosed = true;
    if (!this.piscina) return;
    await Promise.race([
      Promise.all(this.finishWorkers(sharedWords(1))),
      once(AbortSignal.timeout(FINISH_MILLISECONDS), 'abort'),
    ]);
    await this.piscina.destroy();
    openPools.delete(this);
    if (openPools.size === 0) process.off('exit', finishOpenPools);
  }

  /** For `process.exit`, which terminates the workers as soon as this returns. */
  finishNow(): void {
    const finished = sharedWords(1);
    const deadline = performance.now() + FINISH_MILLISECONDS;
    const workers = this.finishWorkers(finished).length;
    for (let count = 0; count < workers; count = Atomics.load(finished, 0))
      if (Atomics.wait(finished, 0, count, deadline - performance.now()) === 'timed-out') return;
  }

  /** Stops every task, and readies the workers to be terminated. Each adds 1 to `finished` when it is ready. */
  private finishWorkers(finished: Int32Array): Promise<unknown>[] {
    for (const { control } of this.workerIds.keys()) control.stop();
    return (this.piscina?.threads ?? [])
      .filter(({ threadId }: Worker): boolean => this.usedWorkerIds.has(threadId))
      .map(
        ({ threadId }: Worker): Promise<unknown> =>
          this.post('finish', finished, this.newTask(), threadId).catch((): void => {}),
      );
  }

  private async post<Result>(name: string, input: unknown, task: PoolTask, workerId?: number): Promise<Result> {
    const { control, memory, sharedSearch, onProgress } = task;
    const id = this.tasksPosted++;
    const progressId = onProgress && id;
    const posted: PostedTask<unknown> = {
      input,
      control: control.words,
      memory: memory.handle,
      sharedSearch,
      progressId,
    };
    const piscina = this.piscina ?? (await this.open());
    const choose: WorkerChoice = (workers: readonly PoolWorker[]): PoolWorker | null => {
      const worker = chooseWorker(workers, workerId);
      if (worker) this.workerIds.set(task, worker.id);
      if (worker && name !== 'ping') this.usedWorkerIds.add(worker.id);
      return worker;
    };
    this.progressListeners.set(id, onProgress);
    this.workerIds.set(task, undefined);
    try {
      return await piscina.run({ ...posted, [this.choiceKey]: choose }, { name });
    } finally {
      this.progressListeners.delete(id);
      this.workerIds.delete(task);
    }
  }

  private async open(): Promise<Piscina> {
    const { Piscina } = await import('piscina');
    this.choiceKey = Piscina.queueOptionsSymbol;
    if (this.isClosed) throw new Error('The pool is closed.');
    const { threads, addressLimit } = this.resources;
    if (this.piscina) return this.piscina;
    if (openPools.size === 0) process.on('exit', finishOpenPools);
    openPools.add(this);
    this.piscina = new Piscina({
      filename: new URL(`./level-worker${extname(import.meta.url)}`, import.meta.url).href,
      name: 'ping',
      minThreads: 1,
      maxThreads: threads,
      concurrentTasksPerWorker: 2,
      loadBalancer: (task: object, workers: PoolWorker[]): PoolWorker | null =>
        (Reflect.get(task, this.choiceKey) as WorkerChoice)(workers),
      idleTimeout: Infinity,
      recordTiming: false,
      resourceLimits: addressLimit < Infinity ? { codeRangeSizeMb: WORKER_CODE_RANGE } : {},
    })
      .on('message', ({ progressId, known }: ProgressMessage): void => this.progressListeners.get(progressId)?.(known))
      // A worker that dies without a task has cost nothing.
      .on('error', (): void => {});
    return this.piscina;
  }

  /** Short of addresses, the threads share no open list; shorter still, the level gets no helpers. */
  private reserveSharedSearch(): SharedSearchMemory | undefined {
    const { threads, memory } = this.resources;
    const room = addressesForSharing(this.resources, threads - (this.piscina?.threads.length ?? 0));
    return room < 0 ? undefined : createSharedSearchMemory(room < memory ? 0 : memory * 2 ** 20);
  }

  private report(error: unknown): false {
    if (!this.isClosed) this.onFailure(error);
    return false;
  }
}

function finishOpenPools(): void {
  for (const pool of openPools) pool.finishNow();
}

/** The worker that is wanted, or else an idle one. None means that piscina starts one. */
function chooseWorker(workers: readonly PoolWorker[], wantedId: number | undefined): PoolWorker | null {
  const wanted = workers.find(({ id }: PoolWorker): boolean => id === wantedId);
  return wanted ?? workers.find(({ currentUsage }: PoolWorker): boolean => currentUsage === 0) ?? null;
}
