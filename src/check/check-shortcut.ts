import type { StoredMoves } from '../formats/types.ts';
import type { CountUnit } from '../game/replay.ts';
import { shortcut } from '../lint/rules/shortcut.ts';
import { type PlayedMoves, shortestWin } from '../lint/stored-moves.ts';
import type { BeatenSolution, OpenQuestion } from '../lint/subjects.ts';
import type { LevelBudget, SearchCoroutine } from '../solver/level-budget.ts';
import { hasBothCounts, unitOf } from '../solver/types.ts';
import type { ValidLevelCheck } from './check-data.ts';
import { beats, type KnownResults } from './known-results.ts';
import { severityOf } from './settings.ts';

/** Looks for a solution that beats a level's best stored one, in what the run minimizes or else in pushes. */
export function* checkShortcut(
  { parsed, settings, list, level }: ValidLevelCheck,
  played: readonly PlayedMoves[],
  known: KnownResults | undefined,
  budget: LevelBudget,
): SearchCoroutine<void> {
  const minimize = settings.minimize === 'none' ? 'pushes' : settings.minimize;
  const unit = unitOf(minimize);
  // An undecided shortcut gets at most the severity of one that is found.
  const leaveOpen = (open: OpenQuestion): void => list.run('stop', [open], severityOf(shortcut, settings));
  const best = shortestWin(played, unit);
  if (!best || !known) {
    const at = parsed.storedMoves.find(
      ({ kind, unsupported }: StoredMoves): unknown => kind === 'solution' && unsupported,
    );
    const instead = {
      cause: 'Only forward moves are compared, so the check ended',
      remedy: 'Store a forward solution',
    };
    if (at) leaveOpen({ question: 'the stored solution can be beaten', instead, at });
    return;
  }

  const { outcome } = best;
  const shortest = (): BeatenSolution['shorter'] => known.in(minimize) as BeatenSolution['shorter'];
  const isOpen = (): boolean => !known.in(minimize).optimal && !beats(shortest(), outcome, minimize);
  // A run that minimizes has had this search already.
  if (isOpen() && settings.minimize === 'none') {
    const goal = { minimize, startFrom: outcome.played, target: outcome[unit] - 1 };
    known.addSearch(yield* budget.search(level, goal), minimize);
  }
  if (isOpen()) {
    const counts = hasBothCounts(minimize) ? minimize.replace(',', ', or else in ') : unit;
    const question = `the stored solution can be beaten in ${counts}`;
    const alternative = 'add the note "Lint: --rule shortcut=off"';
    leaveOpen({ question, stop: known.in(minimize).reason ?? 'work', alternative, at: best.stored });
  } else if (beats(shortest(), outcome, minimize)) {
    const shorter = shortest();
    const other: CountUnit = unit === 'pushes' ? 'moves' : 'pushes';
    list.run('shortcut', { best, shorter, unit: shorter[unit] < outcome[unit] ? unit : other });
  }
}
