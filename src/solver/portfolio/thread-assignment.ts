import type { Strategy } from '../strategy.ts';
import type { WorkCounter } from '../work.ts';
import type { Portfolio } from './portfolio.ts';
import type { SharedSearchState } from './shared-search.ts';

/** The leader takes its strategies back when it has done this much work and no helper has run a time slice. */
const SILENT_WORK = 300_000;
/** About the weight that the leader's proving strategies keep on a level that is slow to solve. */
const PROVERS_LOAD = 0.3;
/** Originals have the seed 0, and a helper's copies have its index. */
const LEADER_COPY_SEED = -1;

/** Keeps a thread's portfolio to that thread's part of the strategies, as helpers come and go. */
export class ThreadAssignment {
  private readonly all: Strategy[] = [];
  /** By strategy: what this thread runs of it while another thread has the original. */
  private readonly copies = new Map<Strategy, Strategy>();
  private threadCount = 1;
  /** The leader's strategies that have gone to helpers, and its work when it last saw them run. */
  private delegated: Strategy[] = [];
  private lastHeard = { slices: 0, atWork: 0 };

  constructor(
    private readonly portfolio: Portfolio,
    private readonly counter: WorkCounter,
    private readonly shared: SharedSearchState | undefined,
  ) {}

  get hasNewThreads(): boolean {
    return this.shared !== undefined && this.shared.threadCount > this.threadCount;
  }

  /** The leader starts them at once. A helper starts its part in `reassign`. */
  add(strategies: readonly Strategy[]): void {
    this.all.push(...strategies);
    for (const each of strategies) {
      if (each.copyPart) this.copies.set(each, { ...each, weight: each.weight * each.copyPart });
    }
    if (!this.shared?.threadIndex) for (const strategy of strategies) this.portfolio.start(strategy);
  }

  /**
   * Starts and stops strategies for the new number of threads. A helper that comes late, or for which nothing is left,
   * runs its own copies, with another seed, of the strategies that find or shorten solutions.
   */
  reassign(): void {
    const { threadIndex, threadCount, isTooLateToReassign } = this.shared as SharedSearchState;
    const isJoining = threadIndex > 0 && this.threadCount === 1;
    this.threadCount = threadCount;
    if (isTooLateToReassign && !isJoining) return;
    const weightOf = (strategy: Strategy): number => this.portfolio.firstWeightOf(strategy);
    const part = strategiesForThread(threadIndex, threadCount, this.all, weightOf);
    const isSpare = threadIndex > 0 && (isTooLateToReassign || part.every(runsEverywhere));
    const own = isSpare ? this.all.filter((each: Strategy): boolean => !!each.phase || runsEverywhere(each)) : part;
    const copies = this.all.flatMap((each: Strategy): Strategy | [] =>
      own.includes(each) ? [] : (this.copies.get(each) ?? []),
    );
    for (const strategy of this.portfolio.strategies) {
      if (own.includes(strategy) || copies.includes(strategy)) continue;
      this.portfolio.stop(strategy);
      if (threadIndex === 0 && this.all.includes(strategy)) this.delegated.push(strategy);
    }
    this.lastHeard.atWork = this.counter.work;
    for (const strategy of own) this.portfolio.start(strategy, isSpare ? threadIndex : 0);
    for (const copy of copies) this.portfolio.start(copy, threadIndex || LEADER_COPY_SEED);
  }

  reclaimFromSilentHelpers(): void {
    if (!this.shared || this.delegated.length === 0) return;
    const [{ othersSlices: slices }, { work }] = [this.shared, this.counter];
    if (slices !== this.lastHeard.slices) this.lastHeard = { slices, atWork: work };
    if (work < this.lastHeard.atWork + SILENT_WORK) return;
    for (const strategy of this.delegated) this.portfolio.start(strategy);
    this.delegated = [];
  }
}

function runsEverywhere({ placement }: Strategy): boolean {
  return placement === 'everyThread';
}

/**
 * One thread's part of the strategies. Those whose weights change too much to balance are dealt `roundRobin`, to all
 * threads but the last.
 */
export function strategiesForThread(
  thread: number,
  threadCount: number,
  all: readonly Strategy[],
  weightOf: (strategy: Strategy) => number,
): Strategy[] {
  const threadOfGroup = balanceGroups(threadCount, all, weightOf);
  let dealt = 0;
  return all.filter(({ placement, group }: Strategy): boolean => {
    if (placement === 'everyThread') return true;
    if (placement === 'leader') return thread === 0;
    if (placement === 'lastThread') return thread === threadCount - 1;
    if (placement === 'roundRobin') return thread === dealt++ % Math.max(1, threadCount - 1);
    return thread === threadOfGroup.get(group);
  });
}

/** Gives each group in turn to the least loaded thread: first those that start at once, then the heaviest. */
function balanceGroups(
  threadCount: number,
  all: readonly Strategy[],
  weightOf: (strategy: Strategy) => number,
): Map<Strategy['group'], number> {
  const placed = all.filter(({ placement }: Strategy): boolean => placement === 'leastLoaded');
  const loadOf = new Map<Strategy['group'], number>();
  for (const each of placed) loadOf.set(each.group, (loadOf.get(each.group) ?? 0) + weightOf(each));
  const weight = ({ group }: Strategy): number => loadOf.get(group) as number;
  placed.sort((a: Strategy, b: Strategy): number => Number(!!a.delay) - Number(!!b.delay) || weight(b) - weight(a));
  const loads = Array.from({ length: threadCount }, (_: unknown, thread: number): number =>
    thread ? 0 : PROVERS_LOAD,
  );
  const threadOfGroup = new Map<Strategy['group'], number>();
  for (const first of placed) {
    if (threadOfGroup.has(first.group)) continue;
    // A strategy with a head start is under way on the leader before any helper comes.
    const isUnderWay = placed.some(({ group, headStart }: Strategy): boolean => group === first.group && !!headStart);
    const thread = isUnderWay ? 0 : loads.lastIndexOf(Math.min(...loads));
    threadOfGroup.set(first.group, thread);
    loads[thread] += weight(first);
  }
  return threadOfGroup;
}
