// Conflict-driven search of the relaxation: proves that clearing the board must cost more than a budget. It is sound,
// and exact when it does not give up. It carries the nogood learning and backjumping of SAT solvers over to boxes.
// Taking boxes away never adds cost. So each refutation names the few boxes that it needs (its conflict set), tries
// only their actions, and is stored as a penalty for every position that contains them. docs/internals/proving.md has
// the steps.

import type { SearchProblem } from '../../board/analysis.ts';
import { int32s } from '../../board/arrays.ts';
import { type Bits, clear, has, lowestBit } from '../../board/bits.ts';
import { encodeStep, NO_STEP } from '../../board/grid.ts';
import { INFINITE } from '../../board/stances.ts';
import type { SearchResources } from '../resources.ts';
import type { Task, WorkCounter } from '../work.ts';
import { COST } from '../work-costs.ts';
import type { CostFunction } from './cost-function.ts';
import { PenaltySum } from './penalty-sum.ts';
import { type BoxMask, MOST_BOXES, RelaxedPosition } from './relaxed-position.ts';
import { SingleBoxSearch } from './single-box-search.ts';
import { type RelaxedPlan, SolvedCache } from './solved-cache.ts';

export const CLEARED = -1;
export const GAVE_UP = -2;

/**
 * When a box may leave the board: as soon as it is on a target, or only once all are. With late exits, boxes on targets
 * are still in the way, which proves more and takes far longer. A penalty of the early kind holds for the late too.
 */
export type ExitRule = 'early' | 'late';

/** An action is `slot * 8` plus a direction, for a step, or plus this, for leaving the board. */
const EXIT = 4;
const NO_ACTION = -1;
/** Keeps the recursion within the stack. */
const DEEPEST = 500;
/** In minimizing a conflict set, each of its boxes gets this part of the expansions that finding it took. */
const MINIMIZING_EFFORT = 0.3;

interface Frame {
  readonly reach: Bits;
  /** The player's reach with only the conflict set on the board. */
  readonly widerReach: Bits;
  /** By direction, and for `EXIT`: the boxes whose action has been refuted. */
  readonly done: Int32Array;
}

export class ConflictSearch {
  readonly relaxed: RelaxedPosition;
  /** After `CLEARED`: how the board can be cleared. */
  readonly plan: RelaxedPlan = { step: NO_STEP, length: 0 };
  /** After a refutation: the boxes that it needs. */
  conflictSet: BoxMask = 0;
  readonly penalties: PenaltySum;
  private readonly problem: SearchProblem;
  private readonly solved: SolvedCache;
  private readonly singleBox: SingleBoxSearch;
  private readonly frames: Frame[] = [];
  private readonly counter: WorkCounter;
  private readonly leastExpansionsToMinimize: number;
  /** By slot: the expansion after which its box was last in a new penalty. */
  private readonly lastBlamed = int32s(MOST_BOXES);
  private exitRule: ExitRule = 'early';
  private expansions = 0;
  private lastExpansion = 0;

  constructor(
    { account, counter, tuning }: SearchResources,
    private readonly costs: CostFunction,
  ) {
    this.counter = counter;
    this.leastExpansionsToMinimize = tuning.leastExpansionsToMinimize;
    this.problem = costs.problem;
    this.relaxed = new RelaxedPosition(costs.problem.analysis.board);
    this.penalties = new PenaltySum(this.relaxed, account, counter);
    this.solved = new SolvedCache(account);
    this.singleBox = new SingleBoxSearch(costs, this.relaxed.open, counter);
  }

  /**
   * Returns a cost above `budget` that the boxes of `relaxed` cannot avoid (`INFINITE` if they can never leave), or
   * `CLEARED`, or `GAVE_UP` after about `expansions` positions. What it has learned makes the next call quicker.
   */
  refute(player: number, budget: number, expansions: number, exitRule: ExitRule = 'early'): Task<number> {
    this.exitRule = exitRule;
    this.lastExpansion = this.expansions + expansions;
    return this.attempt(player, budget, 0, 0);
  }

  /** After `GAVE_UP`: whether more expansions would be of no use. */
  get wasTooDeep(): boolean {
    return this.expansions < this.lastExpansion;
  }

  private *attempt(player: number, budget: number, moved: BoxMask, depth: number): Task<number> {
    const known = this.lookUp(player, budget, 0);
    return known > budget ? known : yield* this.deepen(player, budget, known, moved, depth);
  }

  private lookUp(player: number, budget: number, conflict: BoxMask): number {
    const cost = this.penalties.leastCost(player, budget, conflict);
    this.conflictSet = this.penalties.conflictSet;
    return cost;
  }

  /**
   * Iterative deepening: raises the position's `known` cost, which rests on `conflictSet`, past `budget` if it can.
   */
  private *deepen(player: number, budget: number, known: number, moved: BoxMask, depth: number): Task<number> {
    if (this.expansions >= this.lastExpansion || depth === DEEPEST) return GAVE_UP;
    const { relaxed, plan, solved } = this;
    const { reach } = this.frameAt(depth);
    const mayExit = this.mayExit(player);
    relaxed.flood(reach, relaxed.present, player);
    const gone = mayExit ? this.removeFreeBoxes(player, reach) : 0;
    const hash = SolvedCache.hash(relaxed.open, reach, mayExit);
    plan.step = NO_STEP;
    plan.length = 0;
    let cost = known;
    if (relaxed.present === 0 || solved.find(hash, budget, plan)) cost = CLEARED;
    else if ((gone & this.conflictSet) !== 0) cost = this.lookUp(player, budget, 0);

    while (cost >= 0 && cost <= budget) {
      const tried = cost;
      cost =
        this.conflictSet === this.penalties.conflictSet ? yield* this.setAside(player, tried, moved, depth) : CLEARED;
      if (cost === CLEARED) {
        const before = this.expansions;
        cost = yield* this.expand(player, tried, moved, depth);
        const spent = this.expansions - before;
        if (cost >= 0 && spent >= this.leastExpansionsToMinimize)
          cost = yield* this.minimize(player, tried, cost, spent, depth);
      }
      if (cost === CLEARED) solved.add(hash, tried, plan);
      if (cost < 0) break;
      const combined = cost > budget ? 0 : this.penalties.leastCost(player, budget, 0);
      if (combined >= cost) [cost, this.conflictSet] = [combined, this.penalties.conflictSet];
    }
    relaxed.put(gone);
    return cost;
  }

  /**
   * Where the known cost is a sum of penalties, tries to raise it without the boxes of one term. Independent conflicts
   * are thus solved one by one, and not in every combination.
   */
  private *setAside(player: number, known: number, moved: BoxMask, depth: number): Task<number> {
    const { conflictSet, relaxed } = this;
    const term = this.penalties.termWithout(moved);
    if (term === undefined) return CLEARED;
    relaxed.lift(term.group);
    const rest = yield* this.attempt(player, known - term.cost, moved, depth + 1);
    relaxed.put(term.group);
    this.conflictSet = rest < 0 ? conflictSet : this.conflictSet | term.group;
    return rest < 0 ? rest : Math.min(INFINITE, rest + term.cost);
  }

  /** Lifts and returns the boxes that can leave at no cost, one after another. Keeps `reach` current. */
  private removeFreeBoxes(player: number, reach: Bits): BoxMask {
    const { relaxed, singleBox } = this;
    const before = relaxed.present;
    for (let tried = 0; tried !== relaxed.present; ) {
      tried = relaxed.present;
      for (let rest = tried; rest !== 0; rest &= rest - 1) {
        this.counter.work += COST.freeBoxTest;
        if (!singleBox.canExit(relaxed.cells[lowestBit(rest)], player, reach, 0)) continue;
        relaxed.lift(rest & -rest);
        relaxed.flood(reach, relaxed.present, player);
      }
    }
    return before & ~relaxed.present;
  }

  /**
   * Refutes every action that the conflict set would have if it were alone. Each refutation, and each action that only
   * other boxes block, may add boxes to the set. When no action is left, the set alone costs more than `budget`.
   */
  private *expand(player: number, budget: number, moved: BoxMask, depth: number): Task<number> {
    const { relaxed, problem, costs, counter } = this;
    const frame = this.frames[depth];
    this.expansions++;
    counter.work += COST.conflictExpansion + relaxed.operations.take() * relaxed.grid.words * COST.floodWord;
    clear(frame.done);
    const mayExit = this.mayExit(player);
    let conflict = this.conflictSet || this.firstToBlame(moved & relaxed.present, player, frame.reach, mayExit);
    let least = INFINITE;
    for (let flooded = 0; ; ) {
      if (counter.isSliceOver) yield;
      if (flooded !== conflict) relaxed.flood(frame.widerReach, conflict, player);
      flooded = conflict;
      const action = this.nextAction(frame, conflict, moved, player, budget, mayExit);
      if (action === NO_ACTION) {
        if (mayExit || this.offTargets(conflict, player) !== 0) break;
        // These boxes could all stay where they are, so it takes one more to refute them.
        conflict |= this.lastBlamedOf(this.offTargets(relaxed.present, player));
        continue;
      }
      const [slot, direction] = [action >> 3, action & 7];
      const [box, cell] = [1 << slot, relaxed.cells[slot]];
      frame.done[direction] |= box;

      const step = encodeStep(cell, direction);
      const own = direction === EXIT ? this.exitCostOf(cell, player) : costs.stepCost[step];
      let later = 0;
      if (direction === EXIT || (costs.stepExits[step] !== 0 && this.isLegal(cell, direction, frame.reach))) {
        if (own <= budget) {
          relaxed.lift(box);
          later = yield* this.attempt(player, budget - own, moved, depth + 1);
          relaxed.put(box);
        }
      } else if (own > budget || !this.isLegal(cell, direction, frame.reach)) {
        if (own > budget && own >= least) continue;
        later = this.lookUpAlone(conflict, slot, direction, own > budget ? INFINITE : budget);
        if (own + later > budget) least = Math.min(least, own + later);
        else conflict |= this.blockers(conflict, cell, direction, frame.reach);
        continue;
      } else {
        const offset = relaxed.grid.offsets[direction];
        const after = problem.playerAfter(cell, offset);
        relaxed.move(slot, cell + offset);
        later = this.lookUp(after, budget - own, conflict);
        if (own + later <= budget) later = yield* this.deepen(after, budget - own, later, box, depth + 1);
        relaxed.move(slot, cell);
      }

      if (later < 0) {
        if (direction !== EXIT) this.plan.step = step;
        this.plan.length++;
        return later;
      }
      // Backjump: a conflict set without this box held before the box acted.
      if (later > budget && (this.conflictSet & box) === 0) return later;
      if (later > 0) conflict |= this.conflictSet;
      least = Math.min(least, own + later);
    }
    this.penalties.store.add(conflict, player, least);
    for (let rest = conflict; rest !== 0; rest &= rest - 1) this.lastBlamed[lowestBit(rest)] = this.expansions;
    this.conflictSet = conflict;
    return least;
  }

  /** The box that moved last, unless it has gone or, with late exits, is on a target with no free step to make. */
  private firstToBlame(moved: BoxMask, player: number, reach: Bits, mayExit: boolean): BoxMask {
    const { present, cells } = this.relaxed;
    if (mayExit) return moved || present & -present;
    const offTargets = this.offTargets(present, player);
    if ((moved & offTargets) !== 0) return moved;
    for (let direction = 0; direction < 4 && moved !== 0; direction++) {
      const cell = cells[lowestBit(moved)];
      if (this.costs.stepCost[encodeStep(cell, direction)] === 0 && this.isLegal(cell, direction, reach)) return moved;
    }
    return this.lastBlamedOf(offTargets);
  }

  /** A box that was in a recent conflict is likely to be in the next. */
  private lastBlamedOf(group: BoxMask): BoxMask {
    let latest = lowestBit(group);
    for (let rest = group; rest !== 0; rest &= rest - 1) {
      if (this.lastBlamed[lowestBit(rest)] > this.lastBlamed[latest]) latest = lowestBit(rest);
    }
    return 1 << latest;
  }

  private mayExit(player: number): boolean {
    return this.exitRule === 'early' || this.offTargets(this.relaxed.present, player) === 0;
  }

  private offTargets(group: BoxMask, player: number): BoxMask {
    let found = 0;
    for (let rest = group; rest !== 0; rest &= rest - 1) {
      if (this.exitCostOf(this.relaxed.cells[lowestBit(rest)], player) === INFINITE) found |= rest & -rest;
    }
    return found;
  }

  /** Blocked actions come first, so that later refutations can prefer the blockers; those over the budget come last. */
  private nextAction(
    { reach, widerReach, done }: Frame,
    conflict: BoxMask,
    moved: BoxMask,
    player: number,
    budget: number,
    mayExit: boolean,
  ): number {
    const { relaxed, problem } = this;
    let best = NO_ACTION;
    let bestRank = 4 * INFINITE;
    for (let rest = conflict; rest !== 0; rest &= rest - 1) {
      const [slot, box] = [lowestBit(rest), rest & -rest];
      const cell = relaxed.cells[slot];
      this.counter.work += COST.conflictBox;
      for (let directions = problem.liveDirections[cell]; directions !== 0; directions &= directions - 1) {
        const direction = lowestBit(directions);
        const offset = relaxed.grid.offsets[direction];
        if ((done[direction] & box) !== 0 || !has(widerReach, cell + problem.stand * offset)) continue;
        if ((relaxed.boxAt[cell + problem.ahead * offset] & conflict) !== 0) continue;
        const cost = this.costs.stepCost[encodeStep(cell, direction)];
        const kind = cost > budget ? 2 : this.isLegal(cell, direction, reach) ? 1 : 0;
        const rank = kind * INFINITE + cost + (box === moved ? 0 : 1);
        if (rank >= bestRank) continue;
        bestRank = rank;
        best = slot * 8 + direction;
      }
      if (mayExit && bestRank >= INFINITE && (done[EXIT] & box) === 0 && this.exitCostOf(cell, player) < INFINITE)
        return slot * 8 + EXIT;
    }
    return best;
  }

  private exitCostOf(cell: number, player: number): number {
    return this.costs.exitCost[this.problem.analysis.stances.at(cell, player)];
  }

  private isLegal(cell: number, direction: number, reach: Bits): boolean {
    const { relaxed, problem } = this;
    const offset = relaxed.grid.offsets[direction];
    return relaxed.boxAt[cell + problem.ahead * offset] === 0 && has(reach, cell + problem.stand * offset);
  }

  private blockers(conflict: BoxMask, cell: number, direction: number, reach: Bits): BoxMask {
    const { relaxed, problem } = this;
    const offset = relaxed.grid.offsets[direction];
    return (
      relaxed.boxAt[cell + problem.ahead * offset] || relaxed.separators(conflict, reach, cell + problem.stand * offset)
    );
  }

  /** The known cost after a step, with only `group` on the board. */
  private lookUpAlone(group: BoxMask, slot: number, direction: number, budget: number): number {
    const { relaxed } = this;
    const others = relaxed.present & ~group;
    const cell = relaxed.cells[slot];
    const offset = relaxed.grid.offsets[direction];
    relaxed.lift(others);
    relaxed.move(slot, cell + offset);
    const cost = this.penalties.leastCost(this.problem.playerAfter(cell, offset), budget, group);
    relaxed.move(slot, cell);
    relaxed.put(others);
    return cost;
  }

  /** Tries the refutation again without each box of its conflict set. Returns the cost of the set that is left. */
  private *minimize(player: number, budget: number, cost: number, spent: number, depth: number): Task<number> {
    const { relaxed, lastExpansion } = this;
    let needed = this.conflictSet;
    let proved = cost;
    for (let rest = needed; rest !== 0; rest &= (rest - 1) & needed) {
      const others = (relaxed.present & ~needed) | (rest & -rest);
      this.lastExpansion = Math.min(lastExpansion, this.expansions + Math.ceil(spent * MINIMIZING_EFFORT));
      relaxed.lift(others);
      const found = yield* this.attempt(player, budget, 0, depth + 1);
      relaxed.put(others);
      if (found < 0) continue;
      needed = this.conflictSet;
      proved = found;
    }
    this.lastExpansion = lastExpansion;
    this.conflictSet = needed;
    return proved;
  }

  private frameAt(depth: number): Frame {
    const { grid } = this.relaxed;
    this.frames[depth] ??= { reach: grid.cellSet(), widerReach: grid.cellSet(), done: int32s(EXIT + 1) };
    return this.frames[depth];
  }
}
