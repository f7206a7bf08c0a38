// Every strategy of the solver: what it may claim, when it applies, its weight, and which thread runs it.
// Rows with one name are the forms that a strategy takes for different requests. Ties go to the earlier row.
// bench/portfolio/fit.ts fits the weights and delays for `none`.

import { forwardAStar } from '../astar/a-star.ts';
import { bidirectionalAStar } from '../astar/bidirectional-strategy.ts';
import { breadthFirst } from '../astar/breadth-first.ts';
import { FREE_PLAN, fess, fessRestarts, HALFWAY_BACK, PLAN, suitsFess } from '../fess/variants.ts';
import { heuristicFor } from '../heuristics/heuristic.ts';
import { multiStart } from '../optimizer/multi-start.ts';
import { shortening, tidying } from '../optimizer/optimizer.ts';
import { guidedOpenings } from '../penalty-bound/guided-openings.ts';
import {
  blockingBound,
  suitsPenalties,
  wasteBound,
  wasteBoundAlone,
  zonesBound,
} from '../penalty-bound/penalty-bound.ts';
import { pathRepair, suitsRepair } from '../repair/repair.ts';
import type { SatisficingContext, SolveRequest, Starter, Strategy } from '../strategy.ts';
import type { MinimizedUnit } from '../types.ts';
import { goalChoice, suitsGoalChoice } from './goal-choice.ts';

const EXACT = { name: 'exact', kind: 'proving', stage: 'first', weight: 1, placement: 'roundRobin' } as const;
const PENALTY_BOUND = { kind: 'proving', stage: 'deferred', offersProofs: true, placement: 'roundRobin' } as const;
const CERTIFY = { ...PENALTY_BOUND, stage: 'certificate', appliesTo: suitsPenalties, weight: 1 } as const;
const FESS = {
  kind: 'satisficing',
  appliesTo: suitsFess,
  stage: 'deferred',
  phase: 'untilFirstSolution',
  group: 'fess',
  placement: 'leastLoaded',
} as const;
const REPAIR = { ...FESS, name: 'repair', group: 'repair', copyPart: 0.5, start: pathRepair } as const;
const SHORTEN = { name: 'shorten', kind: 'satisficing', stage: 'deferred', phase: 'afterFirstSolution' } as const;
const HARD_PROOF = { appliesTo: when(['pushes'], suitsPenalties), delay: 150_000 } as const;
const TIDY = { name: 'tidy', kind: 'satisficing', stage: 'last', weight: 1, placement: 'roundRobin' } as const;

const FESS_VARIANTS: readonly Strategy[] = [
  ...fessVariant({ name: 'restarts', weight: 0.55, start: fessRestarts }, { delay: 100_000 }),
  // Most levels with a goal room fall to the first plan within its head start, before anything else is even compiled.
  ...fessVariant({ name: 'plan', weight: 0.3, start: fess(PLAN) }, { headStart: 30_000 }),
  ...fessVariant({ name: 'free-plan', weight: 0.25, start: fess(FREE_PLAN) }, { delay: 100_000 }),
  ...fessVariant({ name: 'halfway-back', weight: 0.25, start: fess(HALFWAY_BACK) }, { delay: 100_000 }),
];

/** What makes a good solution from nothing. Multi-start runs a portfolio of these. */
const FIND_AND_SHORTEN: readonly Strategy[] = [
  ...FESS_VARIANTS,
  { ...SHORTEN, appliesTo: when(['pushes', 'moves']), weight: 1, placement: 'lastThread', start: shortening },
];

/** It finds more solutions than FESS does, but longer ones. Beside the provers of a minimum it weighs more. */
const PATH_REPAIR: readonly Strategy[] = [
  { ...REPAIR, appliesTo: when(['none'], suitsRepair), weight: 4.9 },
  { ...REPAIR, appliesTo: when(['moves'], suitsRepair), weight: 4.9, delay: 50_000 },
  { ...REPAIR, appliesTo: when(['pushes'], suitsRepair), weight: 7, delay: 120_000 },
];

/** These are for what the quicker bounds and searches leave open. */
const FOR_HARD_PROOFS: readonly Strategy[] = [
  { ...PENALTY_BOUND, ...HARD_PROOF, name: 'blocking', weight: 2, start: blockingBound },
  {
    ...SHORTEN,
    ...HARD_PROOF,
    name: 'openings',
    weight: 2,
    placement: 'everyThread',
    start: multiStart(FIND_AND_SHORTEN, guidedOpenings),
  },
];

/** Where both counts are minimized, these follow the proof of the first. */
const FOR_TIES: readonly Strategy[] = [
  { ...EXACT, stage: 'ties', appliesTo: exactIs('bidirectional'), start: bidirectionalAStar(heuristicFor) },
  { ...EXACT, stage: 'ties', appliesTo: exactIs('forward'), start: forwardAStar(heuristicFor, 1) },
  { ...EXACT, stage: 'ties', appliesTo: exactIs('uniformCost', 'breadthFirst'), start: forwardAStar(heuristicFor, 0) },
  { ...TIDY, stage: 'ties', appliesTo: when(['pushes']), delay: 5000, start: tidying('fully') },
];

export const STRATEGIES: readonly Strategy[] = [
  { ...EXACT, appliesTo: exactIs('bidirectional'), placement: 'everyThread', start: bidirectionalAStar(heuristicFor) },
  { ...EXACT, appliesTo: exactIs('forward'), start: forwardAStar(heuristicFor, 1) },
  { ...EXACT, appliesTo: exactIs('uniformCost'), start: forwardAStar(heuristicFor, 0) },
  { ...EXACT, appliesTo: exactIs('breadthFirst'), start: breadthFirst },
  // Where no minimum is wanted, all that it can give is a solution, or a proof that there is none.
  // It leaves the leader, whose FESS takes the most time for its work.
  {
    ...PENALTY_BOUND,
    name: 'waste',
    appliesTo: when(['none'], suitsPenalties),
    weight: 0.4,
    placement: 'lastThread',
    start: wasteBound,
  },
  { ...PENALTY_BOUND, name: 'waste', appliesTo: when(['pushes'], suitsPenalties), weight: 2, start: wasteBound },
  { ...PENALTY_BOUND, name: 'zones', appliesTo: when(['pushes'], suitsPenalties), weight: 2, start: zonesBound },
  ...FIND_AND_SHORTEN,
  ...PATH_REPAIR,
  {
    ...FESS,
    name: 'goal-choice',
    appliesTo: suitsGoalChoice,
    weight: 1,
    start: goalChoice([...FESS_VARIANTS, ...PATH_REPAIR]),
  },
  {
    ...SHORTEN,
    appliesTo: when(['pushes']),
    weight: 0.7,
    placement: 'everyThread',
    start: multiStart(FIND_AND_SHORTEN),
  },
  ...FOR_HARD_PROOFS,
  { ...TIDY, appliesTo: ({ tidiesFully }: SolveRequest): boolean => !tidiesFully, start: tidying('briefly') },
  { ...TIDY, appliesTo: ({ tidiesFully }: SolveRequest): boolean => tidiesFully, start: tidying('fully') },
  ...FOR_TIES,
  { ...CERTIFY, name: 'waste', start: wasteBoundAlone },
  { ...CERTIFY, name: 'zones', start: zonesBound },
  { ...CERTIFY, name: 'blocking', start: blockingBound },
];

/** What `SolveOptions.without` can name. */
export const SEARCH_NAMES: readonly string[] = [...new Set(STRATEGIES.map(({ name }: Strategy): string => name))];

function when(modes: readonly MinimizedUnit[], ...conditions: Strategy['appliesTo'][]): Strategy['appliesTo'] {
  return (request: SolveRequest): boolean =>
    modes.includes(request.minimize) && conditions.every((suits: Strategy['appliesTo']): boolean => suits(request));
}

/** Where any solution will do, a variant starts at another time than where a minimum is sought. */
function fessVariant(
  variant: Pick<Strategy, 'name' | 'weight'> & { start: Starter<SatisficingContext> },
  forAnySolution: Pick<Strategy, 'delay' | 'headStart'>,
): Strategy[] {
  return [
    { ...FESS, ...variant, ...forAnySolution, appliesTo: when(['none'], suitsFess) },
    { ...FESS, ...variant, appliesTo: when(['pushes', 'moves'], suitsFess) },
  ];
}

/** A backward search needs one final position. */
function exactIs(...forms: ('bidirectional' | 'forward' | 'uniformCost' | 'breadthFirst')[]): Strategy['appliesTo'] {
  return ({ algorithm, minimize, analysis }: SolveRequest): boolean => {
    if (algorithm === 'bfs') return forms.includes(minimize === 'moves' ? 'uniformCost' : 'breadthFirst');
    return forms.includes(analysis.hasSpareGoals ? 'forward' : 'bidirectional');
  };
}
