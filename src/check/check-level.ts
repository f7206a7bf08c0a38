import { isYieldDue, yieldToEventLoop } from '../event-loop.ts';
import type { ParsedLevel } from '../formats/types.ts';
import type { Stop } from '../lint/subjects.ts';
import { type SearchRequest, unsearched, withSearches } from '../solver/level-budget.ts';
import { runInTurns, runToEnd } from '../solver/solve.ts';
import type { SolveResult } from '../solver/types.ts';
import { type CheckHooks, checkSteps } from './check-steps.ts';
import type { LevelRecord } from './record.ts';
import type { CheckSettings } from './settings.ts';

/** Checks one level's data, solves it and explains a bad verdict. It blocks until it is done. */
export function checkLevel(
  file: string,
  parsed: ParsedLevel,
  settings: CheckSettings,
  hooks: CheckHooks = {},
): LevelRecord {
  return runToEnd(withSearches(checkSteps(file, parsed, settings, hooks)));
}

/** As `checkLevel`, but lets the event loop run meanwhile. */
export async function checkLevelAsync(
  file: string,
  parsed: ParsedLevel,
  settings: CheckSettings,
  hooks: CheckHooks = {},
): Promise<LevelRecord> {
  if (isYieldDue()) await yieldToEventLoop();
  return runInTurns(withSearches(checkSteps(file, parsed, settings, hooks)));
}

/** The search that gives a level its verdict, as plain data for threads that help with it. Some levels need none. */
export function mainSearchOf(
  parsed: ParsedLevel,
  settings: CheckSettings,
  knownSolution?: string,
): SearchRequest | undefined {
  // Only the main search reports progress, which tells it from a search for a par.
  const step = checkSteps('', parsed, settings, { knownSolution, onProgress: (): void => {} }).next();
  if (step.done || !step.value.options.onProgress) return undefined;
  return { level: step.value.level, options: { ...step.value.options, onProgress: undefined } };
}

/** The record of a level that gets no search, because its worker died or the run is over. All else is checked. */
export function checkWithoutSearch(
  file: string,
  parsed: ParsedLevel,
  settings: CheckSettings,
  reason: Stop,
  hooks: CheckHooks = {},
): LevelRecord {
  const steps = checkSteps(file, parsed, { ...settings, suggest: false }, hooks);
  // No search gives `crashed`, but the cast is safe: the check only copies the reason.
  const result = unsearched(reason as SolveResult['reason']);
  let step = steps.next();
  while (!step.done) step = steps.next(result);
  return step.value;
}
