import type { ExactContext } from './context.ts';
import type { Lane } from './lanes.ts';
import type { MemoryBudget } from './memory-budget.ts';
import type { Task } from './meter.ts';
import { Account, OutOfMemory } from './store/account.ts';

/** About a millisecond: short enough for limits and signals, long enough to keep a search's data in cache. */
const TURN = 1000;

interface Runner {
  readonly lane: Lane;
  readonly account: Account;
  task: Task | undefined;
  /** Work done, divided by the lane's share. The runner that is furthest behind goes next. */
  progress: number;
}

/** Interleaves resumable searches on one thread. */
export class Scheduler {
  private runners: Runner[];
  /** The progress of the last runner to start a turn. One that was waiting rejoins here, with nothing to catch up. */
  private clock = 0;

  constructor(
    lanes: readonly Lane[],
    private readonly shared: Omit<ExactContext, 'account'>,
    budget: MemoryBudget,
  ) {
    this.runners = lanes.map(
      (lane: Lane): Runner => ({ lane, account: new Account(budget), task: undefined, progress: 0 }),
    );
  }

  get isIdle(): boolean {
    return this.next() === undefined;
  }

  runTurn(workLimit: number): void {
    const { meter } = this.shared;
    const runner = this.next();
    if (!runner) return;
    this.clock = runner.progress = Math.max(this.clock, runner.progress);
    const before = meter.work;
    meter.turnEnd = Math.min(workLimit, before + TURN);
    try {
      runner.task ??= runner.lane.start({ ...this.shared, account: runner.account });
      if (runner.task.next().done) this.retire(runner);
    } catch (error) {
      if (!(error instanceof OutOfMemory)) throw error;
      this.retire(runner);
    }
    runner.progress += (meter.work - before) / runner.lane.share;
  }

  close(): void {
    for (const runner of this.runners) this.retire(runner);
  }

  private next(): Runner | undefined {
    let next: Runner | undefined;
    for (const runner of this.runners) {
      const isBehind = next === undefined || runner.progress < next.progress;
      if (isBehind && (runner.lane.isReady?.(this.shared.findings) ?? true)) next = runner;
    }
    return next;
  }

  private retire(runner: Runner): void {
    runner.account.close();
    this.runners = this.runners.filter((other: Runner): boolean => other !== runner);
  }
}
