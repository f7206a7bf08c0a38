import { Prices } from '../../analysis/prices.ts';
import { forEachStepTo } from '../../analysis/tariff.ts';
import type { Workspace } from '../context.ts';
import type { Task } from '../meter.ts';
import type { Account } from '../store/account.ts';
import { LeastWaste } from './least-waste.ts';

const FIRST_EXPANSIONS = 100;
/** Prices change by two, which keeps every waste even. */
const CHANGES = [2, -2];

/** A relaxed game, and the memory that it holds. */
interface Game {
  readonly least: LeastWaste;
  readonly account: Account;
}

/**
 * Looks for the prices under which a relaxed game proves most. The game lets any number of boxes leave at one target,
 * so where too many of them need the same way out, charging more for all the targets behind it raises the bound.
 */
export class PriceClimb {
  private best: Game;
  /** Prices that are known to prove no more than the best. */
  private readonly beaten = new Set<string>();
  private hasOpenTrials = false;

  /** `players` are the places where the player may begin. */
  constructor(
    private readonly workspace: Workspace,
    prices: Prices,
    private readonly players: readonly number[],
  ) {
    this.best = this.gameAt(prices);
  }

  /** The game that has proved most so far. */
  get least(): LeastWaste {
    return this.best.least;
  }

  /** Ends when no change of prices that it knows of could prove more. */
  *run(): Task {
    for (let expansions = FIRST_EXPANSIONS; ; ) {
      const { least } = this.best;
      const groups = yield* this.targetGroups(least.prices);
      // The best game gets as much effort as all of its rivals together.
      while (!least.isFinal && (yield* least.raise(expansions * (1 + groups.length * CHANGES.length))));
      this.hasOpenTrials = !least.isFinal;
      for (const group of groups) {
        for (const change of CHANGES) while (yield* this.tryChange(group, change, expansions));
      }
      if (this.best.least !== least) continue;
      if (!this.hasOpenTrials) return;
      expansions *= 4;
    }
  }

  /** Returns whether the change proves more, and is kept. */
  private *tryChange(group: readonly number[], change: number, expansions: number): Task<boolean> {
    const { costs, ofTarget } = this.least.prices;
    const changed = [...ofTarget];
    for (const target of group) changed[target] += change;
    const name = changed.map((price: number): number => price - changed[0]).join();
    if (this.beaten.has(name)) return false;
    const trial = this.gameAt(new Prices(costs, changed));
    if (this.workspace.meter.turnIsOver) yield;
    while (!trial.least.isFinal && (yield* trial.least.raise(expansions)));
    if (trial.least.isFinal) {
      this.workspace.account.charge(name.length + 50);
      this.beaten.add(name);
    } else this.hasOpenTrials = true;
    const isBetter = trial.least.bound > this.least.bound;
    (isBetter ? this.best : trial).account.close();
    if (isBetter) this.best = trial;
    return isBetter;
  }

  /** For each stance, the targets to which a box can go from there without waste. None is listed twice. */
  private *targetGroups(prices: Prices): Task<number[][]> {
    const { meter, puzzle } = this.workspace;
    const { targets } = prices.course;
    const byStance = Array.from({ length: puzzle.stances.count }, (): number[] => []);
    for (const [target, cell] of targets.entries()) {
      const reached = new Set(puzzle.stances.on(cell).filter((exit: number): boolean => prices.exitWaste[exit] === 0));
      for (const stance of reached) {
        byStance[stance].push(target);
        forEachStepTo(prices, stance, (step: number, from: number): void => {
          if (prices.stepWaste[step] === 0) reached.add(from);
        });
      }
      meter.work += 1 + reached.size * 0.3;
      if (meter.turnIsOver) yield;
    }
    const groups = new Map(byStance.map((group: number[]): [string, number[]] => [group.join(), group]));
    return [...groups.values()].filter(({ length }: number[]): boolean => length > 0 && length < targets.length);
  }

  private gameAt(prices: Prices): Game {
    const { meter, puzzle } = this.workspace;
    const account = this.workspace.account.fork();
    meter.work += 20 + puzzle.stances.count * 0.5;
    return { least: new LeastWaste(prices, this.players, account, meter), account };
  }
}
