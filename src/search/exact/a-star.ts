import type { ExactContext } from '../context.ts';
import type { Task } from '../meter.ts';
import { Frontier, type Ordering } from './frontier.ts';

/** Forward A*, or uniform-cost search where it has no guidance. */
export function* forwardAStar(context: ExactContext, ordering: Omit<Ordering, 'chargesWaste'>): Task {
  const { findings, puzzle } = context;
  const frontier = new Frontier(context, puzzle.forward, { ...ordering, chargesWaste: false });
  yield* frontier.addRoots();
  while (!findings.isSettled) {
    findings.prove(frontier.queue.lowest);
    if (!findings.isSettled) yield* frontier.expandLayer();
  }
}

const TWO_WAY: Ordering = { countsWalking: false, guidance: 1, chargesWaste: true };

/**
 * A* from both ends, after Sadhukhan's BAE*. Each side orders its states by cost + bound ahead + (cost - bound behind).
 * Along any solution the two sides' priorities add up to twice its length, so each side has only part of the way to
 * go, and each layer is given to the side where it is smaller. Only the forward side leaves out pushes that are not
 * dead, so the two cannot miss each other.
 */
export function* twoWayAStar(context: ExactContext): Task {
  const { findings, puzzle } = context;
  const forward = new Frontier(context, puzzle.forward, TWO_WAY);
  const backward = new Frontier(context, puzzle.backward, TWO_WAY);
  forward.opposite = backward;
  backward.opposite = forward;
  yield* forward.addRoots();
  yield* backward.addRoots();
  while (!findings.isSettled) {
    findings.prove((forward.queue.lowest + backward.queue.lowest) / 2);
    if (findings.isSettled) return;
    yield* (forward.queue.lowestCount < backward.queue.lowestCount ? forward : backward).expandLayer();
  }
}
