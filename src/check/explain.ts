import { findStuckBoxes } from '../adviser/stuck-boxes.ts';
import { locate } from '../formats/positions.ts';
import { deadBox } from '../lint/rules/dead-box.ts';
import { unsolvable } from '../lint/rules/unsolvable.ts';
import type { BlockedLevel } from '../lint/subjects.ts';
import type { LevelBudget, SearchCoroutine } from '../solver/level-budget.ts';
import { listOf, placeOf } from '../wording.ts';
import type { ValidLevelCheck } from './check-data.ts';
import type { Problem, Suggestion } from './record.ts';
import { severityOf } from './settings.ts';
import { suggestEdits } from './suggest.ts';

/** Reports why a level has no solution, and on request returns edits that give it one. */
export function* explainUnsolvable(
  check: ValidLevelCheck,
  obstacles: BlockedLevel,
  budget: LevelBudget,
): SearchCoroutine<Suggestion[] | undefined> {
  const { parsed, settings, list, level, facts } = check;
  const { problems } = list;
  const first = problems.length;
  // A box that is both dead and frozen is shown as dead, unless dead boxes are not shown.
  const shown = severityOf(deadBox, settings) === 'off' ? { ...obstacles, deadBoxes: [] } : obstacles;
  list.run('obstacles', shown);
  const severity = severityOf(unsolvable, settings);
  // An obstacle explains the verdict, unless its rule was lowered, which must not let the level pass.
  if (severity !== 'off' && !problems.slice(first).some((problem: Problem): boolean => problem.severity === severity)) {
    const nameOf = (square: number): string => placeOf(locate(parsed, square));
    const stuck = facts.boxes > facts.goals ? undefined : yield* findStuckBoxes(level, budget);
    list.run('proof', { facts, stuck, nameOf });
  }
  if (!settings.suggest || problems.length === first) return undefined;

  const culprits = problems.slice(first).flatMap((problem: Problem): readonly number[] => problem.squares ?? []);
  const suggestions = yield* suggestEdits(check, culprits, budget);
  const edits = suggestions.map((suggestion: Suggestion): string => suggestion.message);
  const advice =
    edits.length > 0
      ? `It becomes solvable if you ${listOf(edits, 'or')}.`
      : 'No one-square edit was found that makes it solvable.';
  // In the message, the advice reaches every reporter.
  problems[first] = { ...problems[first], message: `${problems[first].message} ${advice}` };
  return suggestions;
}
