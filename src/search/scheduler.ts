import type { ExactContext } from './context.ts';
import type { Lane } from './lanes.ts';
import type { Task } from './meter.ts';
import { seatsFor } from './seating.ts';
import { type Account, OutOfMemory } from './store/account.ts';

/** About a millisecond: short enough for limits and signals, long enough to keep a search's data in cache. */
const TURN = 1000;

interface Runner {
  readonly lane: Lane;
  readonly account: Account;
  readonly seed: number;
  task: Task | undefined;
  /** Work done, divided by the lane's share. The runner that is furthest behind goes next. */
  progress: number;
}

/** Interleaves resumable searches on one thread: all the lanes, or this thread's part of them in a team. */
export class Scheduler {
  private runners: Runner[] = [];
  /** The progress of the last runner to start a turn. One that was waiting rejoins here, with nothing to catch up. */
  private clock = 0;
  private teamSize = 0;

  /** Each lane gets a fork of the context's account. */
  constructor(
    private readonly lanes: readonly Lane[],
    private readonly context: ExactContext,
  ) {}

  /** Gives a turn to the lane that is furthest behind. Returns false if none can take one. */
  runTurn(workLimit: number): boolean {
    const { meter, team, findings } = this.context;
    if (this.teamSize !== (team?.size ?? 1)) this.takeSeat();
    if (findings.best) this.retire((runner: Runner): boolean => runner.lane.phase === 'finding');
    const runner = this.next();
    if (!runner) return false;
    runner.progress = Math.max(this.clock, runner.progress);
    this.clock = runner.progress;
    const before = meter.work;
    meter.turnEnd = Math.min(workLimit, before + TURN);
    if (!this.advance(runner)) this.retire((other: Runner): boolean => other === runner);
    runner.progress += (meter.work - before) / runner.lane.share;
    return true;
  }

  /** Returns whether the runner can go on. */
  private advance(runner: Runner): boolean {
    try {
      runner.task ??= runner.lane.start({ ...this.context, account: runner.account }, runner.seed);
      return !runner.task.next().done;
    } catch (error) {
      if (error instanceof OutOfMemory) return false;
      throw error;
    }
  }

  private next(): Runner | undefined {
    const { findings, meter } = this.context;
    let next: Runner | undefined;
    let early: Runner | undefined;
    for (const runner of this.runners) {
      if (runner.lane.isReady?.(findings) === false) continue;
      if (meter.work < (runner.lane.delay ?? 0)) early ??= runner;
      else if (next === undefined || runner.progress < next.progress) next = runner;
    }
    return next ?? early;
  }

  /** Takes up this thread's lanes, at first and whenever the team has grown. */
  private takeSeat(): void {
    const { team, account } = this.context;
    const isFirstTime = this.teamSize === 0;
    this.teamSize = team?.size ?? 1;
    if (team?.isLate && !isFirstTime) return;
    const seat = team?.seat ?? 0;
    const seats = seatsFor(this.lanes, this.teamSize);
    let own = this.lanes.filter((_: Lane, index: number): boolean => seats[index].includes(seat));
    const isSpare = team?.isLate || own.every((lane: Lane): boolean => lane.onEverySeat === true);
    if (isSpare && seat > 0)
      own = this.lanes.filter((lane: Lane): boolean => lane.phase !== undefined || lane.onEverySeat === true);
    this.retire((runner: Runner): boolean => !own.includes(runner.lane));
    for (const lane of own) {
      if (this.runners.some((runner: Runner): boolean => runner.lane === lane)) continue;
      this.runners.push({ lane, account: account.fork(), seed: isSpare ? seat : 0, task: undefined, progress: 0 });
    }
  }

  private retire(isDone: (runner: Runner) => boolean): void {
    if (!this.runners.some(isDone)) return;
    for (const runner of this.runners.filter(isDone)) runner.account.close();
    this.runners = this.runners.filter((runner: Runner): boolean => !isDone(runner));
  }
}
