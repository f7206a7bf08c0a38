import { type Bound, boundFor } from '../../analysis/bound.ts';
import type { Course } from '../../analysis/puzzle.ts';
import type { ExactContext } from '../context.ts';
import type { Task } from '../meter.ts';
import { BucketQueue } from '../store/bucket-queue.ts';
import { ABSENT, StateStore } from '../store/state-store.ts';
import { undoPulls } from '../walker.ts';
import { Stepper } from './stepper.ts';

const PARENT = 0;
/** Twice the cost from the root, plus one once the state has been expanded at that cost. */
const COST = 1;

export interface Ordering {
  /** Steps cost their walk too. */
  readonly countsWalking: boolean;
  /** The weight of the bound on the way still to go: 1 for A*, 0 for uniform-cost search. */
  readonly guidance: 0 | 1;
  /** Also charge what a path has wasted, over the bound on the way back to the root. See `twoWayAStar`. */
  readonly chargesWaste: boolean;
}

/** One direction of a best-first search. Its priorities never fall along a path, so it works in layers. */
export class Frontier {
  readonly store: StateStore;
  readonly queue: BucketQueue;
  /** The frontier that comes the other way. */
  opposite: Frontier | undefined = undefined;
  private readonly stepper: Stepper;
  private readonly ahead: Bound;
  private readonly behind: Bound | undefined;
  // The state being expanded, and how many of its steps are left.
  private parent = 0;
  private parentCost = 0;
  private stepsLeft = 0;
  private boundsAreCurrent = false;

  constructor(
    private readonly context: ExactContext,
    private readonly course: Course,
    private readonly ordering: Ordering,
  ) {
    this.stepper = new Stepper(context, course, ordering.countsWalking);
    this.store = new StateStore(context.account, context.meter, 2, context.codec.words);
    this.queue = new BucketQueue(context.account);
    this.ahead = boundFor(course);
    this.behind = ordering.chargesWaste ? boundFor(course.opposite) : undefined;
  }

  *addRoots(): Task {
    const { stepper, store, context } = this;
    for (const key of stepper.roots()) {
      const id = store.add(key);
      store.set(id, PARENT, -1);
      stepper.show(key);
      const remaining = this.ahead.of(stepper.position);
      if (remaining < Infinity) this.queue.push(remaining * this.ordering.guidance, id);
      context.meter.work += this.ahead.takeWork();
      if (store.isCrowded) yield* store.makeRoom();
      if (context.meter.turnIsOver) yield;
    }
  }

  /** Expands every state of the lowest priority, unless the level is settled first. */
  *expandLayer(): Task {
    const { store, context } = this;
    const layer = this.queue.lowest;
    while (!this.advance(layer) && !context.findings.isSettled) {
      if (store.isCrowded) yield* store.makeRoom();
      if (context.meter.turnIsOver) yield;
    }
  }

  /** Returns true when the layer is done, and false when something else needs attention. */
  private advance(layer: number): boolean {
    const { store, queue, stepper } = this;
    const { meter } = this.context;
    while (!meter.turnIsOver && !store.isCrowded) {
      if (this.stepsLeft > 0) {
        if (this.follow(stepper.steps[--this.stepsLeft])) return false;
        continue;
      }
      if (queue.lowest > layer) return true;
      const id = queue.pop();
      const cost = store.get(id, COST);
      if (cost & 1) continue;
      store.set(id, COST, cost | 1);
      this.parent = id;
      this.parentCost = cost >> 1;
      this.stepsLeft = stepper.load(store, id);
      this.boundsAreCurrent = false;
    }
    return false;
  }

  /** Files the state that `step` leads to. Returns true if it completes a better solution. */
  private follow(step: number): boolean {
    const { store, stepper, ahead, behind } = this;
    const { findings, meter } = this.context;
    if (!stepper.take(step)) return false;
    const cost = this.parentCost + stepper.costOf(step);
    const known = store.count;
    const id = store.add(stepper.child);
    if (id < known && store.get(id, COST) >> 1 <= cost) return false;
    store.set(id, PARENT, this.parent);
    store.set(id, COST, cost * 2);

    if (!this.boundsAreCurrent) {
      ahead.of(stepper.position);
      behind?.of(stepper.position);
      this.boundsAreCurrent = true;
    }
    const slot = stepper.position.slotAt(step >> 2);
    const stance = stepper.arrivalOf(step);
    const remaining = ahead.after(slot, stance);
    meter.work += ahead.takeWork();
    if (cost + remaining >= findings.upperBound) return false;
    let priority = cost + remaining * this.ordering.guidance;
    if (behind) {
      priority += cost - behind.after(slot, stance);
      meter.work += behind.takeWork();
    }
    this.queue.push(priority, id);
    return this.completes(id, cost, remaining);
  }

  private completes(id: number, cost: number, remaining: number): boolean {
    const { opposite, course } = this;
    const { findings, puzzle } = this.context;
    if (!opposite) {
      if (remaining === 0) findings.offer(this.pathTo(id));
      return remaining === 0;
    }
    const met = opposite.store.find(this.stepper.child);
    if (met === ABSENT || cost + (opposite.store.get(met, COST) >> 1) >= findings.upperBound) return false;
    const [own, other] = [this.pathTo(id), opposite.pathTo(met)];
    const [pushes, pulls] = course.pulls ? [other, own] : [own, other];
    findings.offer(pushes.concat(undoPulls(puzzle.board, pulls)));
    return true;
  }

  private pathTo(id: number): number[] {
    return this.stepper.pathTo(this.store, PARENT, id);
  }
}
