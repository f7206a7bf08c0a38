import type { Tariff } from '../../analysis/prices.ts';
import { FAR } from '../../analysis/stances.ts';
import type { Meter, Task } from '../meter.ts';
import type { Account } from '../store/account.ts';
import { CLEARED, GAVE_UP, Refuter } from './refuter.ts';

/** A place where the player may begin, and the waste that beginning there implies. */
export interface Opening {
  readonly player: number;
  readonly waste: number;
}

/** An opening with the waste proved for it so far, of which it `owed` some from the start. */
interface Progress {
  readonly player: number;
  readonly owed: number;
  waste: number;
}

/** The least waste of a whole course under one tariff, as far as it has been proved. */
export class LeastWaste {
  readonly refuter: Refuter;
  /** No more can be proved under this tariff. */
  isFinal = false;
  private readonly openings: Progress[];

  constructor(
    private readonly tariff: Tariff,
    openings: readonly Opening[],
    account: Account,
    meter: Meter,
  ) {
    this.refuter = new Refuter(tariff, account, meter);
    this.openings = openings.map(({ player, waste }: Opening) => ({ player, owed: waste, waste }));
  }

  /** `FAR` if the level has no solution. */
  get waste(): number {
    return this.openings.reduce((least: number, { waste }: Opening): number => Math.min(least, waste), FAR);
  }

  /** The opening with the least waste so far, unless none can lead to a solution. */
  get cheapest(): Progress | undefined {
    const least = this.waste;
    return least < FAR ? this.openings.find(({ waste }: Opening): boolean => waste === least) : undefined;
  }

  /** Tries to prove more, and returns false if `expansions` were too few to tell. */
  *raise(expansions: number): Task<boolean> {
    const { cheapest: opening, refuter } = this;
    if (opening === undefined) {
      this.isFinal = true;
      return true;
    }
    refuter.yard.setBoxes(hardestFirst(this.tariff, this.tariff.course.starts, opening.player));
    const waste = yield* refuter.refute(opening.player, opening.waste - opening.owed, expansions);
    if (waste >= 0) opening.waste = Math.min(FAR, opening.owed + waste);
    else if (waste === CLEARED || refuter.wasTooDeep) this.isFinal = true;
    return waste !== GAVE_UP;
  }
}

/** Those with the longest way to go first, as a yard drops the last of too many. */
export function hardestFirst({ course }: Tariff, boxes: readonly number[], player: number): number[] {
  const distance = (box: number): number => course.nearest[course.puzzle.stances.at(box, player)];
  return boxes.toSorted((a: number, b: number): number => distance(b) - distance(a));
}
