// Bidirectional A*, after Sadhukhan's BAE*. Side 0 pushes from the start, and side 1 pulls from the goals.
// A state's priority is g + h + (g - h'), where h' is the heuristic back to its own root. Along any solution the two
// sides' priorities add up to twice its length, so half the sum of their lowest priorities is a lower bound.
// Only the forward side prunes steps that are not dead (PI-corrals), so the two cannot miss each other.

import type { SearchProblem } from '../../board/analysis.ts';
import type { HeuristicFactory } from '../heuristics/heuristic.ts';
import { heuristicForCosts } from '../heuristics/walking.ts';
import type { ProvingContext } from '../strategy.ts';
import type { Task } from '../work.ts';
import { AStarSide } from './a-star.ts';
import { LocalSearchSpace, type SearchSpace } from './search-space.ts';

/** A state costs about three times as much to expand by pushes as by pulls, and pulling is exhausted more often. */
const PUSHING_WEIGHT = 6;
const PUSHING_WEIGHT_WITH_WALKS = 1.5;
/** A batch is a quarter of the states expanded so far in its layer, within these sizes. Each batch may change sides. */
const LEAST_BATCH = 30;
const MOST_BATCH = 500;

/** The side whose current layer looks like less work, by the states known to be in each. */
export function cheaperSide(pushing: number, pulling: number): number {
  return pushing * PUSHING_WEIGHT < pulling ? 0 : 1;
}

export function bothSides(context: ProvingContext, spaces: SearchSpace[], heuristicFor: HeuristicFactory): AStarSide[] {
  const heuristicOf = heuristicForCosts(heuristicFor, context.bounds.costs);
  const sideOf = (problem: SearchProblem, space: SearchSpace): AStarSide =>
    new AStarSide(context, problem, space, heuristicOf(problem), 1, heuristicOf(problem.opposite));
  const forward = sideOf(context.analysis.forward, spaces[0]);
  const backward = sideOf(context.analysis.backward, spaces[1]);
  forward.opposite = backward;
  backward.opposite = forward;
  return [forward, backward];
}

export class BidirectionalAStar {
  readonly spaces: LocalSearchSpace[];
  private readonly sides: AStarSide[];
  /** By side: about how many states of its current layer have been expanded. */
  private readonly taken = [0, 0];

  constructor(
    private readonly context: ProvingContext,
    heuristicFor: HeuristicFactory,
  ) {
    this.spaces = [new LocalSearchSpace(context), new LocalSearchSpace(context)];
    this.sides = bothSides(context, this.spaces, heuristicFor);
  }

  /** It holds for the solutions that are cheaper than the incumbent. */
  get bound(): number {
    return (this.spaces[0].open.lowest + this.spaces[1].open.lowest) / 2;
  }

  *addRoots(): Task {
    for (const side of this.sides) yield* side.addRoots();
    if (this.context.bounds.costs.walk === 0) return;
    // No step leads to a root, so a side can meet only the other's children. Expand the roots first, or one side could
    // pass the other's root unnoticed.
    for (const [side, space] of this.spaces.entries()) {
      space.openBatch(space.open.size);
      yield* this.sides[side].expandBatch();
    }
  }

  /** Expands one batch. Returns false when the search is over. */
  *advance(): Task<boolean> {
    const { spaces, taken } = this;
    const { bounds } = this.context;
    bounds.raiseLowerBoundUpToIncumbent(this.bound, 'bidirectional A*');
    if (bounds.isSettled) return false;
    const side = this.nextSide();
    const { open } = spaces[side];
    const layer = open.lowest;
    const size = Math.min(MOST_BATCH, LEAST_BATCH + (taken[side] >> 2));
    spaces[side].openBatch(size);
    yield* this.sides[side].expandBatch();
    taken[side] = open.lowest === layer ? taken[side] + size : 0;
    return !bounds.isSettled;
  }

  /** Where walking counts, layers are too thin to tell which side is cheaper, so the whole open lists decide. */
  private nextSide(): number {
    const { taken } = this;
    const [{ open: pushing }, { open: pulling }] = this.spaces;
    if (this.context.bounds.costs.walk > 0) return pushing.size * PUSHING_WEIGHT_WITH_WALKS < pulling.size ? 0 : 1;
    return cheaperSide(taken[0] + pushing.lowestCount, taken[1] + pulling.lowestCount);
  }
}
