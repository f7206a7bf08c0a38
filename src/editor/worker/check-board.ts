import { BoardAnalysis } from '../../board/analysis.ts';
import { boardOf } from '../../board/board.ts';
import { findObstacles } from '../../board/obstacles.ts';
import { runDataRules, type ValidLevelCheck } from '../../check/check-data.ts';
import { explainUnsolvable } from '../../check/explain.ts';
import { inFileOrder } from '../../check/problem-list.ts';
import type { Problem } from '../../check/record.ts';
import { makeSettings } from '../../check/settings.ts';
import { suggestEdits } from '../../check/suggest.ts';
import type { ParsedBoard } from '../../formats/types.ts';
import { factsOf } from '../../lint/board-facts.ts';
import { deadSquaresOn } from '../../solver/analyse.ts';
import { LevelBudget, type SearchCoroutine, type SearchHooks } from '../../solver/level-budget.ts';
import type { SolveResult } from '../../solver/types.ts';
import { parsedBoardOf } from '../draft.ts';
import { type Findings, SEARCH_MEBIBYTES, type WorkerJobs } from '../messages.ts';

/** The steps of `lint --suggest`, each reported as soon as it is done: the data, the search, the blame, the edits. */
export function* checkBoard(
  { board: packed, rules, timeLimit, startFrom }: WorkerJobs['check'][0],
  signal: SearchHooks['signal'],
  report: (findings: Findings) => void,
): SearchCoroutine<Findings> {
  const board = parsedBoardOf(packed);
  // From line 1 and column 1, so that a place in a message is a row and a column of the board.
  const parsed = {
    number: 1,
    title: '',
    line: 1,
    column: 1,
    dialect: 'xsb',
    board,
    notes: [],
    storedMoves: [],
    faults: [],
  };
  const settings = makeSettings('lint', {
    rules,
    minimize: 'pushes',
    timeLimit,
    workLimit: 0,
    memory: SEARCH_MEBIBYTES,
  });
  const check = runDataRules(parsed, settings);
  const deadSquares = deadSquaresOf(board);
  const findings = (known: Omit<Findings, 'problems' | 'deadSquares'>): Findings => ({
    ...known,
    problems: inFileOrder(check.list.problems),
    deadSquares,
  });
  const { level } = check;
  if (!level) return findings({ status: 'invalid' });

  if (startFrom === undefined) report(findings({ status: 'unknown' }));
  const budget = new LevelBudget(settings, {
    signal,
    onProgress: (known: SolveResult): void => report(findings(known)),
  });
  const result = budget.charge(yield budget.mainRequest(level, { startFrom }));
  if (result.status !== 'unsolvable') return findings(result);

  report(findings(result));
  const earlier = check.list.problems.length;
  yield* explainUnsolvable(check as ValidLevelCheck, { ...findObstacles(level), level }, budget);
  report(findings(result));
  const culprits = check.list.problems
    .slice(earlier)
    .flatMap(({ squares = [] }: Problem): readonly number[] => squares);
  return findings({ ...result, suggestions: yield* suggestEdits(check as ValidLevelCheck, culprits, budget) });
}

/** They mean something as soon as the player is walled in with a goal, whatever else is wrong. */
function deadSquaresOf(parsed: ParsedBoard): number[] {
  const { reachesEdge, goals } = factsOf(parsed);
  if (parsed.players.length !== 1 || reachesEdge || goals === 0) return [];
  const board = boardOf({ ...parsed, player: parsed.players[0] });
  return deadSquaresOn(board, new BoardAnalysis(board));
}
