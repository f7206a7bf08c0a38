import { IncrementalSolver } from '../adviser/incremental-solver.ts';
import { NextMoveSearch } from '../adviser/next-moves.ts';
import type { Level } from '../game/level.ts';
import type { CheckSettings } from './settings.ts';

/** A thread checks one level at a time, and keeps this from one to the next. */
let solverOfThread: IncrementalSolver | undefined;

/** Nothing unless the settings ask about each next move. */
export function nextMoveSearchOf(level: Level, settings: CheckSettings): NextMoveSearch | undefined {
  const { next, minimize, timeLimit, workLimit } = settings;
  if (!next) return undefined;
  // Where work is the only limit, a record must not depend on the questions before it.
  if (workLimit > 0 && timeLimit === 0)
    return new NextMoveSearch(level, minimize, new IncrementalSolver(next.keptMemory));
  solverOfThread ??= new IncrementalSolver(next.keptMemory);
  return new NextMoveSearch(level, minimize, solverOfThread);
}
