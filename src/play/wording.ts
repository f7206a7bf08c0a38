// What the terminal and the page both say about a game.

import { directionOf } from '../game/lurd.ts';
import { toFirstPush } from '../game/route.ts';
import { isPush } from '../game/timeline.ts';
import type { SolveResult } from '../solver/types.ts';
import { count, DIRECTION_NAMES } from '../wording.ts';

/** A route as far as its first push, such as `down 2, left, push up`. */
export function describeHint(route: string): string {
  const runs = toFirstPush(route).match(/(.)\1*/g) ?? [];
  const steps = runs.map((run: string): string => {
    const name = DIRECTION_NAMES[directionOf(run[0]) ?? 0];
    return isPush(run) ? `push ${name}` : `${name}${run.length > 1 ? ` ${run.length}` : ''}`;
  });
  return `Hint: ${steps.join(', ')}. That wins in ${count([...route].filter(isPush).length, 'push')}.`;
}

/** A win in so many pushes, beside what is known of the fewest. */
export function describeWin(pushes: number, fewest?: Pick<SolveResult, 'pushes' | 'lowerBound'>): string {
  if (pushes === 0) return 'Every box starts on a goal.';
  const spare = pushes - (fewest?.pushes ?? Infinity);
  if (spare > 0) return `Solved! It can be done in ${count(spare, 'push')} fewer.`;
  return pushes === fewest?.lowerBound ? 'Solved in the fewest pushes possible!' : 'Solved!';
}

export function describeLoss(pushes: number): string {
  return pushes === 0 ? 'This level has no solution.' : 'Lost: this position cannot be solved. Undo or restart.';
}
