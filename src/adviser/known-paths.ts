import { copy } from '../board/bits.ts';
import type { Board } from '../board/board.ts';
import { NO_STEP, stepCell } from '../board/grid.ts';
import { SuccessorGenerator } from '../solver/astar/successors.ts';
import { PlayerPathFinder, type Pushes } from '../solver/player-paths.ts';
import type { Key } from '../solver/state/state-codec.ts';
import type { KeptResources } from './kept-resources.ts';
import type { KnownDistances } from './known-distances.ts';

/** Turns solutions into upper bounds, and upper bounds back into solutions. */
export class KnownPaths {
  private readonly successors: SuccessorGenerator;
  private readonly walks: PlayerPathFinder;
  private readonly child: Key;

  constructor(
    private readonly resources: KeptResources,
    private readonly distances: KnownDistances,
  ) {
    this.successors = new SuccessorGenerator(resources, resources.analysis.forward);
    this.walks = new PlayerPathFinder(resources.analysis.grid);
    this.child = resources.codec.emptyKey();
  }

  /** The pushes must win. */
  learn({ boxes, player }: Board, pushes: Pushes): void {
    const { codec } = this.resources;
    const keys = [codec.keyOf(boxes, player)];
    const costs: number[] = [];
    for (const [index, push] of pushes.entries()) {
      this.place(keys[index], index === 0 ? player : stepCell(pushes[index - 1]));
      costs.push(this.costOf(push));
      keys.push(codec.emptyKey());
      this.successors.successor(push, keys[index + 1]);
    }
    for (let index = pushes.length, rest = 0; index > 0; rest += costs[--index])
      this.distances.learnUpperBound(keys[index], rest);
  }

  /**
   * The best solution that the upper bounds give, if there is one. Of pushes that are equally good it takes the
   * nearest, so a player who walks toward the first push is not sent to another.
   */
  bestFrom({ boxes, player: start }: Board): Pushes | undefined {
    const { successors, distances, child } = this;
    const { steps, problem, position } = successors;
    const key = this.resources.codec.keyOf(boxes, start);
    const pushes: number[] = [];
    for (let player = start, rest = Infinity; rest > 0; player = stepCell(pushes[pushes.length - 1])) {
      this.place(key, player);
      let [best, leastCost] = [NO_STEP, Infinity];
      for (let index = problem.listSteps(position, steps) - 1; index >= 0; index--) {
        const step = steps[index];
        if (!successors.successor(step, child)) continue;
        distances.lookUpAfterPush(child);
        const cost = this.costOf(step) + distances.upper;
        if (cost === Infinity || cost > leastCost) continue;
        if (cost === leastCost && this.walkTo(step) >= this.walkTo(best)) continue;
        [best, leastCost, rest] = [step, cost, distances.upper];
        copy(key, child);
      }
      if (best === NO_STEP) return undefined;
      pushes.push(best);
    }
    return pushes;
  }

  private place(key: Key, player: number): void {
    const { state, position } = this.successors;
    state.unpackBoxes(key);
    position.placePlayer(player);
    this.walks.measureFrom(position.open, player);
  }

  private walkTo(push: number): number {
    return this.walks.distanceTo(this.successors.standOf(push));
  }

  private costOf(push: number): number {
    const { costs } = this.resources.bounds;
    return costs.push + costs.walk * this.walkTo(push);
  }
}
