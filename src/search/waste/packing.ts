import { type Bits, copy, exclude, has, include } from '../../analysis/bits.ts';
import type { Prices } from '../../analysis/prices.ts';
import type { Meter, Task } from '../meter.ts';
import { Courier } from './courier.ts';

/** Wastes to allow, in turn, when no box can be pulled away for less. */
const BUDGETS = [0, 2, 4, 6, 8, 12, 16, 24, 40];

/** A set of goals whose boxes will not move again. */
export interface Packing {
  readonly id: number;
  readonly filled: Bits;
  readonly size: number;
  /** The empty goals, in an order in which they can be filled. Absent until `survey`. */
  order?: readonly number[];
  /** What filling them in that order wastes, or `Infinity` if no order was found. */
  waste: number;
}

/** Estimates what it costs to fill the remaining goals, by pulling their boxes away one at a time, cheapest first. */
export class Packings {
  readonly all: Packing[] = [];
  private readonly byGoals = new Map<string, Packing>();
  private readonly open: Bits;
  private readonly reach: Bits;
  private readonly courier: Courier;

  /** `prices` are for pulling, and `finishes` has a cell of each region in which the player may end. */
  constructor(
    private readonly prices: Prices,
    private readonly finishes: readonly number[],
    private readonly meter: Meter,
  ) {
    const { grid } = prices.course.puzzle;
    this.open = grid.cellSet();
    this.reach = grid.cellSet();
    this.courier = new Courier(prices, this.open, meter);
    this.of(grid.cellSet(), 0);
  }

  with({ filled, size }: Packing, goal: number): Packing {
    const more = filled.slice();
    include(more, goal);
    this.meter.work += 3;
    return this.of(more, size + 1);
  }

  /** Sets the packing's `order` and `waste`, given the order of one with a goal less. */
  *survey(packing: Packing, hint: readonly number[]): Task {
    const empty = hint.filter((goal: number): boolean => !has(packing.filled, goal));
    packing.order = empty;
    packing.waste = Infinity;
    for (const player of this.finishes) {
      const order: number[] = [];
      const waste = yield* this.unpack(empty.toReversed(), player, order);
      if (waste >= packing.waste) continue;
      packing.waste = waste;
      packing.order = order.reverse();
      if (waste === 0) return;
    }
  }

  private of(filled: Bits, size: number): Packing {
    const name = filled.join();
    let packing = this.byGoals.get(name);
    if (packing === undefined) {
      packing = { id: this.all.length, filled, size, order: undefined, waste: 0 };
      this.byGoals.set(name, packing);
      this.all.push(packing);
    }
    return packing;
  }

  private *unpack(boxes: number[], player: number, order: number[]): Task<number> {
    const { open, reach, courier, meter } = this;
    const { grid, board } = this.prices.course.puzzle;
    copy(open, board.floor);
    for (const goal of board.goals) exclude(open, goal);
    let waste = 0;
    for (let level = 0; boxes.length > 0; ) {
      if (level === BUDGETS.length) return Infinity;
      grid.flood(reach, open, player);
      const free = boxes.findIndex((box: number): boolean => courier.canDeliver(box, player, reach, BUDGETS[level]));
      meter.work += 0.5 + boxes.length * 0.03;
      if (meter.turnIsOver) yield;
      if (free < 0) level++;
      else {
        include(open, boxes[free]);
        order.push(...boxes.splice(free, 1));
        waste += BUDGETS[level];
        level = 0;
      }
    }
    return waste;
  }
}
