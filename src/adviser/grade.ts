import type { Level } from '../game/level.ts';
import type { CountUnit, Replay } from '../game/replay.ts';
import { isPush, Timeline } from '../game/timeline.ts';
import type { LevelBudget, SearchCoroutine } from '../solver/level-budget.ts';
import type { SolveResult } from '../solver/types.ts';
import type { IncrementalSolver } from './incremental-solver.ts';

/** How good some moves are. All of it is proved: what a limit left open is absent. */
export interface Grade {
  /** Null where the level has no solution. */
  readonly minimum?: number | null;
  /** For moves that win: how much longer they are than the minimum. */
  readonly excess?: number;
  /** For other moves that do not lose: the distance from their end to a win. It is 0 if an illegal move follows a win. */
  readonly remaining?: number;
  /** The first move, from 1, after which no solution is left; 0 if there was none before. Null if one is left. */
  readonly lostAt?: number | null;
}

/** Grades an answer's legal moves, whose capitals must be exactly their pushes. */
export function* gradeMoves(
  level: Level,
  play: Pick<Replay, 'played' | 'pushes' | 'moves' | 'won'>,
  unit: CountUnit,
  solver: IncrementalSolver,
  budget: LevelBudget,
): SearchCoroutine<Grade> {
  const timeline = new Timeline(level, play.played);
  timeline.seek(Infinity);
  const wins = play.won;
  const startFrom = timeline.game.won ? play.played : undefined;
  const start = yield* budget.search(level, { minimize: unit, solver, startFrom, part: wins ? 1 : 1 / 3 });
  if (start.status === 'unsolvable') return { minimum: null, lostAt: 0 };
  const minimum = start.optimal ? start[unit] : undefined;
  if (wins) return { minimum, excess: minimum === undefined ? undefined : play[unit] - minimum, lostAt: null };

  const end = yield* budget.search(timeline.game, { minimize: unit, solver, part: 1 / 2 });
  if (end.status === 'solvable') return { minimum, remaining: end.optimal ? end[unit] : undefined, lostAt: null };
  const searchAfter = (moves: number): SearchCoroutine<SolveResult> => {
    timeline.seek(moves);
    return budget.search(timeline.game, { minimize: 'none', solver, part: 1 / 2 });
  };
  return { minimum, lostAt: yield* findLosingMove(play.played, start, end, searchAfter) };
}

/** Binary search among the pushes: a walk loses nothing, and what is lost stays lost. */
function* findLosingMove(
  played: string,
  start: SolveResult,
  end: SolveResult,
  searchAfter: (moves: number) => SearchCoroutine<SolveResult>,
): SearchCoroutine<number | undefined> {
  if (end.status !== 'unsolvable') return undefined;
  // By the number of pushes: the moves made with the last of them.
  const moveCounts = [0];
  for (let index = 0; index < played.length; index++) if (isPush(played[index])) moveCounts.push(index + 1);
  // So many pushes are proved to leave a solution, and so many to leave none.
  let [safe, lost] = [start.status === 'solvable' ? 0 : -1, moveCounts.length - 1];
  while (lost - safe > 1) {
    const pushes = (safe + lost) >> 1;
    const { status } = yield* searchAfter(moveCounts[pushes]);
    if (status === 'unknown') return undefined;
    if (status === 'solvable') safe = pushes;
    else lost = pushes;
  }
  return moveCounts[lost];
}
