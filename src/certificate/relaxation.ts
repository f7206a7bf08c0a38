// Checks one relaxation of a certificate. docs/internals/certificates.md says why that proves its bound.

import { type BoxGraph, type BoxStep, groupSteps, stancesOn } from './box-graph.ts';
import type { Lemma, LemmaSum, Relaxation } from './format.ts';
import { demand, LARGEST_NUMBER, LETTERS, numberOf } from './validate.ts';

interface ProvedLemma {
  readonly boxes: readonly number[];
  readonly region: Uint8Array;
  readonly waste: number;
}

export class RelaxationCheck {
  private readonly pulls: boolean;
  private readonly leaving: (BoxStep[] | undefined)[];
  /** By stance: the price of a target where a box may end, and `-Infinity` elsewhere. */
  private readonly price: Float64Array;
  /** By stance: the least, over the targets, of the cost to get there less the target's price. */
  private readonly potential: Float64Array;
  /** By push: the waste that the lemmas may count. */
  private readonly charged: Float64Array;
  /** By push: the waste that they may not, which is its cost in the next relaxation. */
  readonly leftOver: Float64Array;
  private readonly proved: ProvedLemma[] = [];

  /** `costs` are by push. */
  constructor(
    private readonly graph: BoxGraph,
    private readonly relaxation: Relaxation,
    costs: Float64Array,
    private readonly name: string,
  ) {
    const { floor } = graph;
    const { direction, prices, charges } = relaxation;
    this.pulls = direction === 'pull';
    const [steps, targets] = this.pulls ? [graph.pulls, floor.boxes] : [graph.pushes, floor.goals];
    demand(
      !this.pulls || floor.goals.length === floor.boxes.length,
      `${name} pulls, but goals and boxes differ in number`,
    );
    demand(prices.length === targets.length, `${name} lacks one price for each target, so it may be another level's`);
    this.leaving = groupSteps(steps, 'from');
    this.price = new Float64Array(floor.size * 4).fill(-Infinity);
    for (const [place, target] of targets.entries()) {
      const ends = this.pulls ? [graph.stance(target, floor.player)] : stancesOn(target);
      for (const stance of ends) this.price[stance] = prices[place];
    }
    this.potential = potentials(this.price, steps, costs);
    const isExact = (value: number): boolean => value <= LARGEST_NUMBER || value === Infinity;
    demand(this.potential.every(isExact), `${name} has a potential above ${LARGEST_NUMBER}`);

    const listed = charges && new Set(charges.map(([box, letter]: readonly [number, string]): string => box + letter));
    this.charged = new Float64Array(costs.length);
    this.leftOver = new Float64Array(costs.length);
    for (const { push, box, direction, from, to } of steps) {
      const share = !listed || listed.has(box + LETTERS[direction]) ? this.charged : this.leftOver;
      share[push] = costs[push] + this.potential[to] - this.potential[from];
    }
  }

  /** Checks the lemmas, and returns what every solution costs beside what is left over. */
  bound(): number {
    const { graph, relaxation, name } = this;
    const { floor } = graph;
    for (const [place, lemma] of relaxation.lemmas.entries()) this.prove(lemma, `lemma ${place} of ${name}`);

    // With spare goals, the boxes may end on those of the lowest prices.
    const prices = relaxation.prices.toSorted((a: number, b: number): number => a - b).slice(0, floor.boxes.length);
    const boxes = this.pulls ? floor.goals : floor.boxes;
    const sums = new Map(relaxation.starts);
    const isDone = new Uint8Array(floor.size);
    for (const box of boxes) isDone[box] = 1;
    let least = Infinity;
    for (const player of this.pulls ? isDone.keys() : [floor.player]) {
      if (isDone[player]) continue;
      const region = floor.region(player, boxes);
      let sum: LemmaSum | undefined;
      for (let square = 0; square < floor.size; square++) {
        if (!region[square]) continue;
        isDone[square] = 1;
        sum ??= sums.get(square);
      }
      let cost = this.total(sum, new Set(boxes), player, `the start of ${name}`);
      for (const stance of graph.stances(boxes, player)) cost += this.potential[stance];
      for (const price of prices) cost += price;
      least = Math.min(least, cost);
    }
    return least;
  }

  /** Whatever one of its boxes does first, that and the lemmas which then apply must waste enough. */
  private prove({ boxes, player, waste: claimed, cases }: Lemma, name: string): void {
    const waste = numberOf(claimed);
    const region = this.graph.floor.region(player, boxes);
    const sums = new Map(
      cases.map(([box, action, sum]: Lemma['cases'][number]): [string, LemmaSum] => [box + action, sum]),
    );
    const check = (box: number, action: string, own: number, boxAfter: number[], playerAfter: number): void => {
      if (own >= waste) return;
      const after = new Set([...boxes.filter((other: number): boolean => other !== box), ...boxAfter]);
      const later = this.total(sums.get(box + action), after, playerAfter, name);
      demand(own + later >= waste, `${name} does not follow for the action "${action}" of the box on ${box}`);
    };
    // Boxes exit only when the solution is over.
    const mayEnd = this.graph.stances(boxes, player).every((stance: number): boolean => this.price[stance] > -Infinity);
    for (const box of boxes) {
      const stance = this.graph.stance(box, player);
      if (mayEnd) check(box, 'exit', -this.price[stance] - this.potential[stance], [], player);
      for (const step of this.leaving[stance] ?? []) {
        if (!region[step.player] || boxes.includes(this.pulls ? step.playerAfter : step.boxAfter)) continue;
        check(box, LETTERS[step.direction], this.charged[step.push], [step.boxAfter], step.playerAfter);
      }
    }
    this.proved.push({ boxes, region, waste });
  }

  /** The waste of lemmas that must apply to a position. It takes their boxes out of `free`, so that none counts twice. */
  private total(sum: LemmaSum = [], free: Set<number>, player: number, user: string): number {
    let total = 0;
    for (const place of sum) {
      const lemma = this.proved.at(place);
      const applies = lemma?.region[player] === 1 && lemma.boxes.every((box: number): boolean => free.delete(box));
      demand(applies, `${user} cites lemma ${place}, which does not apply`);
      total += lemma.waste;
    }
    return total;
  }
}

/** Shortest paths to the targets, by the method of Bellman and Ford. */
function potentials(price: Float64Array, steps: readonly BoxStep[], costs: Float64Array): Float64Array {
  const arriving = groupSteps(steps, 'to');
  const potential = price.map((each: number): number => -each);
  const changed = new Set(potential.keys());
  for (const to of changed) {
    changed.delete(to);
    for (const { push, from } of arriving[to] ?? []) {
      if (costs[push] + potential[to] >= potential[from]) continue;
      potential[from] = costs[push] + potential[to];
      changed.add(from);
    }
  }
  return potential;
}
