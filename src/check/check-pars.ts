import type { CountUnit } from '../game/replay.ts';
import { isCount, type Par } from '../lint/pars.ts';
import { judgePar, nameOfPar, wrongPar } from '../lint/rules/wrong-par.ts';
import type { BoundedPar, OpenQuestion } from '../lint/subjects.ts';
import type { LevelBudget, SearchCoroutine } from '../solver/level-budget.ts';
import type { DataCheck, ValidLevelCheck } from './check-data.ts';
import type { KnownResults } from './known-results.ts';
import { severityOf } from './settings.ts';

const UNITS = ['pushes', 'moves'] as const;

/** Holds a solvable level's pars against its minima, searching for as much of those as it takes. */
export function* checkPars(
  { settings, list, level }: ValidLevelCheck,
  pars: readonly Par[],
  known: KnownResults,
  budget: LevelBudget,
): SearchCoroutine<void> {
  const bounded = (par: Par): BoundedPar => boundedBy(par, known);
  const stopped = new Set<CountUnit>();
  function* search(unit: CountUnit, target?: number): SearchCoroutine<void> {
    const { optimal, solution } = known.in(unit);
    if (optimal || stopped.has(unit)) return;
    const result = yield* budget.search(level, { minimize: unit, startFrom: solution, target });
    known.addSearch(result, unit);
    if (result.reason) stopped.add(unit);
  }

  // Limits come first: they need no minimum, whose proof may take the whole budget.
  const limits = pars.filter((par: Par): boolean => par.isLimit);
  for (const limit of limits) if (judgePar(bounded(limit)) === 'open') yield* search(limit.unit, limit.amount);
  for (const par of pars) if (!par.isLimit && isCount(par)) yield* search(par.unit);

  // A game holds one play to both limits, so one solution must meet both.
  const met = limits.filter((limit: Par): boolean => judgePar(bounded(limit)) === 'right');
  met.sort((a: Par, b: Par): number => a.amount - b.amount);
  const [pushLimit, moveLimit] = UNITS.map((unit: CountUnit): Par | undefined =>
    met.find((limit: Par): boolean => limit.unit === unit),
  );
  const meetsBoth = (): boolean =>
    !pushLimit || !moveLimit || known.hasSolutionWithin(pushLimit.amount, moveLimit.amount);
  for (const unit of UNITS) if (!meetsBoth()) yield* search(unit);

  const judged = pars.map(bounded);
  list.run('pars', judged);
  const stop = known.in('pushes').reason;
  const open = judged
    .filter((each: BoundedPar): boolean => judgePar(each) === 'open')
    .map(
      ({ par, lowerBound, upperBound }: BoundedPar): OpenQuestion => ({
        question: `the ${nameOfPar(par)} ${par.isLimit ? 'can be met: the minimum' : 'is the minimum, which'} lies between ${lowerBound} and ${upperBound}`,
        stop: stop ?? 'work',
        alternative: par.isLimit ? 'store a solution that meets it' : 'add the note "Lint: --rule wrong-par=off"',
        at: par.at,
      }),
    );
  if (pushLimit && moveLimit && !meetsBoth()) {
    const question = `one solution meets both the ${nameOfPar(pushLimit)} and the ${nameOfPar(moveLimit)}`;
    open.push({ question, stop, alternative: 'store a solution that does', at: moveLimit.at });
  }
  // An undecided par gets at most the severity of a wrong one.
  list.run('stop', open, severityOf(wrongPar, settings));
}

/** Of a level with no known solution, reports the pars that are no counts or lie below `lowerBound`. */
export function checkParsUnsolved({ list }: DataCheck, pars: readonly Par[], lowerBound: number): void {
  list.run(
    'pars',
    pars.map((par: Par): BoundedPar => ({ par, lowerBound, upperBound: Infinity })),
  );
}

function boundedBy(par: Par, known: KnownResults): BoundedPar {
  const result = known.in(par.unit);
  return {
    par,
    lowerBound: result.lowerBound ?? 0,
    upperBound: result[par.unit] ?? Infinity,
    solution: result.solution,
  };
}
