import type { NextMoves } from '../adviser/next-moves.ts';
import { findObstacles } from '../board/obstacles.ts';
import type { ParsedLevel, StoredMoves } from '../formats/types.ts';
import { toKeys } from '../game/lurd.ts';
import { type Replay, replay } from '../game/replay.ts';
import { type Par, parsOfLevel } from '../lint/pars.ts';
import { shortcut } from '../lint/rules/shortcut.ts';
import { unsolvable } from '../lint/rules/unsolvable.ts';
import { wrongPar } from '../lint/rules/wrong-par.ts';
import { type PlayedMoves, playStoredMoves } from '../lint/stored-moves.ts';
import type { Stop } from '../lint/subjects.ts';
import { LevelBudget, type SearchCoroutine, type SearchHooks } from '../solver/level-budget.ts';
import { hasBothCounts, unitOf } from '../solver/types.ts';
import { type DataCheck, runDataRules, type ValidLevelCheck } from './check-data.ts';
import { checkPars, checkParsUnsolved } from './check-pars.ts';
import { checkShortcut } from './check-shortcut.ts';
import { identify } from './duplicates.ts';
import { explainUnsolvable } from './explain.ts';
import { type KnownResult, KnownResults } from './known-results.ts';
import { nextMoveSearchOf } from './next-moves.ts';
import { inFileOrder } from './problem-list.ts';
import { withCertificate } from './proof.ts';
import { type LevelRecord, roundSeconds, type Suggestion } from './record.ts';
import { type CheckSettings, severityOf } from './settings.ts';

export interface CheckHooks extends SearchHooks {
  /** Moves from a solutions file or an earlier run. If they win on replay, the search starts from them. */
  readonly knownSolution?: string;
}

interface Verdict extends Partial<Omit<KnownResult, 'status' | 'reason'>> {
  readonly status: LevelRecord['status'];
  readonly reason?: Stop;
  readonly suggestions?: readonly Suggestion[];
  readonly next?: NextMoves;
}

/** The whole check of one level: its data, its stored moves, the search, and what follows from the verdict. */
export function* checkSteps(
  file: string,
  parsed: ParsedLevel,
  runSettings: CheckSettings,
  hooks: CheckHooks,
): SearchCoroutine<LevelRecord> {
  const startedAt = performance.now();
  const check = runDataRules(parsed, runSettings);
  const { settings } = check;
  const budget = new LevelBudget(settings, hooks, startedAt);
  if (!check.level) {
    checkParsUnsolved(check, parsToCheck(check), 0);
    return recordOf(file, check, { status: 'invalid' }, budget);
  }
  const valid = check as ValidLevelCheck;
  const played = checkStoredMoves(valid);
  const pars = parsToCheck(check, played);

  const { minimize, certifies } = settings;
  // Most levels have none of these, and their one search is the whole result.
  const hasClaims = pars.length + played.length > 0 || hooks.knownSolution !== undefined;
  const known = hasClaims ? knownBeforeSearch(valid, played, hooks) : undefined;
  const nextMoves = nextMoveSearchOf(valid.level, settings);
  let result = known?.in(minimize);
  if (result?.status !== 'solvable' || (minimize !== 'none' && !result.optimal) || certifies) {
    result = budget.charge(
      yield budget.mainRequest(valid.level, { startFrom: result?.solution, ...nextMoves?.ownGoal }),
    );
    known?.addSearch(result, minimize);
  }
  const searched = result;
  const finish = (verdict: Verdict): LevelRecord => {
    const record = recordOf(file, check, verdict, budget, searched.foundBy);
    return certifies ? withCertificate(record, unitOf(minimize), searched) : record;
  };
  if (known?.hasSolution && pars.length > 0) yield* checkPars(valid, pars, known, budget);
  if (result.status !== 'unsolvable' && seeksShortcut(settings)) yield* checkShortcut(valid, played, known, budget);
  if (known?.hasSolution) result = known.in(minimize);
  let verdict: Verdict = result.status === 'solvable' ? result : yield* judgeUnsolved(valid, result, budget);
  if (nextMoves) {
    const own = verdict.status === 'unsolvable' ? { ...result, status: verdict.status } : result;
    verdict = { ...verdict, next: yield* nextMoves.outlooks(own, budget) };
  }
  if (verdict.status === 'solvable') return finish(verdict);

  // An unsolvable level fails every par, which is reported only if `unsolvable` is not already an error.
  const failsEveryPar = verdict.status === 'unsolvable' && severityOf(unsolvable, settings) !== 'error';
  checkParsUnsolved(check, pars, failsEveryPar ? Infinity : (known?.in('pushes').lowerBound ?? 0));
  return finish(verdict);
}

const NONE: readonly never[] = [];

function checkStoredMoves({ parsed, list, level }: ValidLevelCheck): readonly PlayedMoves[] {
  if (parsed.storedMoves.length + parsed.notes.length === 0) return NONE;
  const played = playStoredMoves(parsed, level);
  const unplayed = parsed.storedMoves.filter(({ unsupported }: StoredMoves): boolean => unsupported === true);
  list.run('moves', { level, played, unplayed });
  return played;
}

function parsToCheck({ parsed, settings }: DataCheck, played?: readonly PlayedMoves[]): readonly Par[] {
  return severityOf(wrongPar, settings) === 'off' ? NONE : parsOfLevel(parsed, settings.pars, played);
}

function seeksShortcut(settings: CheckSettings): boolean {
  return severityOf(shortcut, settings) !== 'off';
}

function knownBeforeSearch(
  { settings, level, facts }: ValidLevelCheck,
  stored: readonly PlayedMoves[],
  { knownSolution }: CheckHooks,
): KnownResults {
  const known = new KnownResults(facts.boxesOffGoal);
  const learn = ({ won, played, pushes, moves }: Replay): void => {
    if (won) known.addSolution({ solution: played, pushes, moves });
  };
  if (settings.trustsStoredSolutions || seeksShortcut(settings)) for (const { outcome } of stored) learn(outcome);
  if (knownSolution !== undefined) learn(replay(level, knownSolution));
  return known;
}

function* judgeUnsolved(check: ValidLevelCheck, result: KnownResult, budget: LevelBudget): SearchCoroutine<Verdict> {
  const { level, list, settings, facts } = check;
  const obstacles = { ...findObstacles(level), level };
  const { deadBoxes, frozenBoxes, deadGoals, noFirstPush } = obstacles;
  // These are proofs too, and hold however little the search was allowed to do.
  const hasObstacle =
    noFirstPush || deadBoxes.length + frozenBoxes.length + deadGoals.length > 0 || facts.boxes > facts.goals;
  if (result.status === 'unsolvable' || hasObstacle) {
    return { status: 'unsolvable', suggestions: yield* explainUnsolvable(check, obstacles, budget) };
  }
  const alternative = settings.trustsStoredSolutions ? 'store a solution with the level' : undefined;
  list.run('stop', [{ question: 'the level can be solved', stop: result.reason ?? 'work', alternative }]);
  return result;
}

type RecordFields = { -readonly [Key in keyof LevelRecord]?: LevelRecord[Key] };

/** Built field by field: absent fields stay absent, and spreading would cost more than the rest of the check. */
function recordOf(
  file: string,
  check: DataCheck,
  verdict: Verdict,
  budget: LevelBudget,
  foundBy?: string,
): LevelRecord {
  const { parsed, settings, list } = check;
  const { status, solution } = verdict;
  const record: RecordFields = { file, level: parsed.number, title: parsed.title, status };
  if (verdict.reason) record.reason = verdict.reason;
  if (solution !== undefined) {
    record.solution = solution;
    if (settings.keys !== 'lurd') record.keys = toKeys(solution, settings.keys);
    record.pushes = verdict.pushes;
    record.moves = verdict.moves;
  }
  if (status === 'solvable' || status === 'unknown') {
    record.lowerBound = verdict.lowerBound ?? 0;
    record.optimal = verdict.optimal;
    if (hasBothCounts(settings.minimize)) record.minimize = settings.minimize;
  }
  if (foundBy) record.foundBy = foundBy;
  if (verdict.next) record.next = verdict.next;
  const identity = identify(check);
  record.seconds = roundSeconds(budget.seconds);
  if (status !== 'invalid') {
    record.work = budget.work;
    record.states = budget.states;
  }
  record.problems = inFileOrder(list.problems);
  if (verdict.suggestions) record.suggestions = verdict.suggestions;
  if (identity) record.identity = identity;
  return record as LevelRecord;
}
