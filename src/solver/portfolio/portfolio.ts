// An algorithm portfolio: several strategies take time slices on one thread, in proportion to their weights.
// The order of the slices depends on counted work alone, so it is the same on every run.
// A group of strategies has tables and a work counter of its own, so its searches take the same course whatever runs
// beside it, on any thread. One learned pattern more or less would send a greedy search another way, which is as likely
// to take longer.

import { LevelTables, type SearchResources } from '../resources.ts';
import { OutOfMemory } from '../state/memory-account.ts';
import type { ProvingContext, Strategy, StrategyRun } from '../strategy.ts';
import { TaskWork, WorkCounter } from '../work.ts';

/** About a millisecond: short enough for limits and signals, long enough to keep a search's data in cache. */
const SLICE_WORK = 1000;

/** A strategy of a group starts again when memory runs out, unless so many of its runs in a row were short. */
const MOST_SHORT_RUNS = 4;
/** During a short run, the portfolio does less work than this. The next run then waits for about as much. */
const SHORT_RUN_WORK = 300_000;
/** Each rerun adds this to its seed. It exceeds any thread's index, which is the seed of that thread's copies. */
const SEEDS_PER_RERUN = 256;

interface RunningStrategy {
  readonly strategy: Strategy;
  readonly context: ProvingContext;
  readonly search: StrategyRun;
  /** Work done, divided by the weight at the time. The strategy with the least goes next. */
  virtualTime: number;
  headStartLeft: number;
  hasBegun: boolean;
  /** The portfolio's work when it was added. */
  readonly addedAt: number;
  readonly shortRuns: number;
}

export class Portfolio {
  private readonly running = new Map<Strategy, RunningStrategy>();
  private readonly tablesByGroup = new Map<Strategy['group'], LevelTables>();
  /**
   * The virtual time at which the last slice began. A strategy that was waiting rejoins here, and does not catch up.
   */
  private now = 0;
  /** The strategy that had the last time slice. */
  lastRun: Strategy | undefined = undefined;
  hasRunOutOfMemory = false;

  constructor(private readonly level: SearchResources & Pick<ProvingContext, 'bounds' | 'shared'>) {}

  get strategies(): Strategy[] {
    return [...this.running.keys()];
  }

  get isIdle(): boolean {
    return this.next() === undefined;
  }

  /** The weight with which a strategy would begin on this level, which is the same on every thread. */
  firstWeightOf(strategy: Strategy): number {
    return strategy.weight * (strategy.start(this.contextFor(strategy, 0)).weightFactor?.() ?? 1);
  }

  /** Does nothing if the strategy is running. */
  start(strategy: Strategy, seed = 0): void {
    if (!this.running.has(strategy)) this.add(strategy, seed, strategy.delay ?? 0, 0);
  }

  /** A group's tables are freed when none of its strategies is under way. */
  stop(strategy: Strategy): void {
    const { group } = strategy;
    this.running.get(strategy)?.context.account.close();
    this.running.delete(strategy);
    const usesTables = (each: RunningStrategy): boolean => each.hasBegun && each.strategy.group === group;
    if (group && ![...this.running.values()].some(usesTables)) this.tablesByGroup.get(group)?.clear();
  }

  /** Gives a time slice to the strategy that is furthest behind. Returns false if none can take one. */
  runSlice(workLimit: number): boolean {
    const next = this.next();
    if (!next) return false;
    this.now = next.virtualTime = Math.max(this.now, next.virtualTime);
    next.hasBegun = true;
    this.lastRun = next.strategy;
    const total = this.level.counter;
    const { counter } = next.context;
    const { work, states } = counter;
    counter.sliceEnd = work + Math.min(SLICE_WORK, workLimit - total.work);
    const outcome = advance(next);
    const spent = counter.work - work;
    if (counter !== total) {
      total.work += spent;
      total.states += counter.states - states;
    }
    this.hasRunOutOfMemory ||= outcome === 'outOfMemory';
    if (outcome === 'outOfMemory' && next.strategy.group) this.rerunAfterMemory(next);
    else if (outcome !== 'goesOn') this.stop(next.strategy);
    else if (next.headStartLeft > 0) next.headStartLeft -= spent;
    else next.virtualTime += spent / (next.strategy.weight * (next.search.weightFactor?.() ?? 1));
    return true;
  }

  private next(): RunningStrategy | undefined {
    let next: RunningStrategy | undefined;
    for (const each of this.running.values()) {
      if (this.level.bounds.incumbent && each.strategy.phase === 'untilFirstSolution') this.stop(each.strategy);
      else if (each.headStartLeft > 0) return each;
      else if (each.search.isReady?.() !== false && (!next || each.virtualTime < next.virtualTime)) next = each;
    }
    return next;
  }

  /** The group that holds the most memory starts again too, or its trees and tables would leave the others none. */
  private rerunAfterMemory(failed: RunningStrategy): void {
    const grouped = [...this.running.values()].filter((each: RunningStrategy): boolean => !!each.strategy.group);
    const held = ({ context }: RunningStrategy): number => context.tables.resources.account.held;
    const most = Math.max(...grouped.map(held));
    const ended = new Set([failed, ...grouped.filter((each: RunningStrategy): boolean => held(each) === most)]);
    for (const { strategy } of ended) this.stop(strategy);
    for (const { strategy, context, addedAt, shortRuns: earlier } of ended) {
      const shortRuns = this.level.counter.work - addedAt < SHORT_RUN_WORK ? earlier + 1 : 0;
      if (shortRuns === MOST_SHORT_RUNS) continue;
      const virtualTime = this.now + shortRuns * SHORT_RUN_WORK;
      this.add(strategy, context.seed + SEEDS_PER_RERUN, virtualTime, shortRuns).headStartLeft = 0;
    }
  }

  private add(strategy: Strategy, seed: number, virtualTime: number, shortRuns: number): RunningStrategy {
    const context = this.contextFor(strategy, seed);
    const search = strategy.start(context);
    const addedAt = this.level.counter.work;
    const headStartLeft = strategy.headStart ?? 0;
    const added = { strategy, context, search, virtualTime, headStartLeft, hasBegun: false, addedAt, shortRuns };
    this.running.set(strategy, added);
    return added;
  }

  private contextFor(strategy: Strategy, seed: number): ProvingContext {
    const { analysis, codec, tuning, bounds, shared, proofs } = this.level;
    const tables = this.tablesOf(strategy.group);
    const { counter, account } = tables.resources;
    // Spelled out, since a spread that adds properties gives the searches' inner loops a slower object.
    return {
      analysis,
      codec,
      counter,
      account: account.fork(),
      tuning,
      bounds,
      shared,
      proofs,
      tables,
      ownWork: new TaskWork(counter),
      seed,
    };
  }

  private tablesOf(group: Strategy['group']): LevelTables {
    const { level, tablesByGroup } = this;
    let tables = tablesByGroup.get(group);
    if (!tables) {
      tables = new LevelTables(group ? { ...level, counter: new WorkCounter(), account: level.account.fork() } : level);
      tablesByGroup.set(group, tables);
    }
    return tables;
  }
}

function advance({ context, search }: RunningStrategy): 'goesOn' | 'done' | 'outOfMemory' {
  try {
    return context.ownWork.runSlice(search.task).done ? 'done' : 'goesOn';
  } catch (error) {
    if (error instanceof OutOfMemory) return 'outOfMemory';
    throw error;
  }
}
