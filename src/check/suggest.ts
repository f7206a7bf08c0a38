import { locate } from '../formats/positions.ts';
import { BOX, DIRECTIONS, type Direction, GOAL, type Level, neighbour, WALL } from '../game/level.ts';
import { factsOf } from '../lint/board-facts.ts';
import { neighboursOf } from '../lint/regions.ts';
import { MAX_FINDINGS } from '../lint/rule.ts';
import type { LevelBudget, SearchCoroutine } from '../solver/level-budget.ts';
import { DIRECTION_NAMES, placeOf } from '../wording.ts';
import type { ValidLevelCheck } from './check-data.ts';
import type { Suggestion } from './record.ts';

/** The work for each edit in the first round, and its growth: a hard candidate must not starve an easy one. */
const FIRST_WORK = 2_000;
const WORK_GROWTH = 8;
/** Bounds the work on all edits together, where the level itself has no limit. */
const MAX_WORK = 20_000_000;
const MAX_SUGGESTIONS = 3;
/** How many squares around the culprits are tried for an edit, and how many as a culprit's new place. */
const MAX_SITES = 2_500;
const MAX_FAR_TARGETS = 300;

interface Edit {
  readonly kind: Suggestion['edit'];
  readonly square: number;
  /** Where a box or a goal moves. */
  readonly to?: number;
  /** It moves further than the next square, so it is worth offering only where nothing else helps. */
  readonly isFar?: boolean;
}

const FLAG_OF = { 'remove-wall': WALL, 'move-box': BOX, 'move-goal': GOAL } as const;
const MOVES = ['move-box', 'move-goal'] as const;

/** Edits of one wall, box or goal that were each solved, nearest to the culprits first. */
export function* suggestEdits(
  check: ValidLevelCheck,
  culprits: readonly number[],
  budget: LevelBudget,
): SearchCoroutine<Suggestion[]> {
  const found: Suggestion[] = [];
  let allowance = MAX_WORK;
  let open = budget.stop ? [] : candidateEdits(check, [...new Set(culprits)]);
  for (let work = FIRST_WORK; open.length > 0 && found.length === 0; work *= WORK_GROWTH) {
    const unsettled: Edit[] = [];
    for (const edit of open) {
      if (found.length >= (edit.isFar ? 1 : MAX_SUGGESTIONS) || allowance <= 0 || budget.stop) return found;
      allowance -= check.level.squares.length;
      const level = applyEdit(check, edit);
      if (!level) continue;
      const result = yield* budget.search(level, { minimize: 'none', workLimit: Math.min(work, allowance) });
      allowance -= result.work;
      if (result.solution !== undefined) found.push(describe(check, edit, result.solution));
      else if (result.reason === 'work') unsettled.push(edit);
    }
    open = unsettled;
  }
  return found;
}

/** The three kinds take turns, so that the suggestions differ. Far moves of the culprits themselves come last. */
function candidateEdits({ level, facts: { area } }: ValidLevelCheck, culprits: readonly number[]): Edit[] {
  const canMove = (kind: Edit['kind'], square: number, to: number): boolean =>
    (level.squares[square] & ~level.squares[to] & FLAG_OF[kind]) !== 0 && (kind === 'move-goal' || to !== level.player);
  const nearestFirst = squaresAround(level, culprits.length > 0 ? culprits : [level.player], MAX_SITES);
  const byKind: Record<Edit['kind'], Edit[]> = { 'move-box': [], 'remove-wall': [], 'move-goal': [] };
  for (const square of nearestFirst) {
    if (level.squares[square] === 0) continue;
    const beside = neighboursOf(level, square).filter((next: number): boolean => area[next] === 1);
    if (level.squares[square] & WALL && beside.length > 0) byKind['remove-wall'].push({ kind: 'remove-wall', square });
    for (const kind of MOVES)
      for (const to of beside) if (canMove(kind, square, to)) byKind[kind].push({ kind, square, to });
  }
  const farMoves = culprits.slice(0, MAX_FINDINGS).map((square: number): Edit[] => {
    const kind = level.squares[square] & BOX ? 'move-box' : 'move-goal';
    return squaresAround(level, [square], MAX_FAR_TARGETS)
      .filter(
        (to: number): boolean =>
          area[to] === 1 && canMove(kind, square, to) && !neighboursOf(level, square).includes(to),
      )
      .map((to: number): Edit => ({ kind, square, to, isFar: true }));
  });
  return [...inTurns(Object.values(byKind)), ...inTurns(farMoves)];
}

/** About `limit` squares of the grid, walls or not, by distance from the starting ones. */
function squaresAround(level: Level, starts: readonly number[], limit: number): number[] {
  const found = new Set(starts.slice(0, limit));
  for (const square of found) {
    if (found.size >= limit) break;
    for (const next of neighboursOf(level, square)) found.add(next);
  }
  return [...found];
}

function inTurns(lists: readonly Edit[][]): Edit[] {
  const edits: Edit[] = [];
  for (let rank = 0; lists.some((list: Edit[]): boolean => rank < list.length); rank++) {
    for (const list of lists) if (rank < list.length) edits.push(list[rank]);
  }
  return edits;
}

/** The edited level, unless the edit opens the outer wall, upsets the counts or leaves nothing to do. */
function applyEdit({ level, facts: before }: ValidLevelCheck, { kind, square, to }: Edit): Level | undefined {
  const squares = level.squares.slice();
  squares[square] &= ~FLAG_OF[kind];
  if (to !== undefined) squares[to] |= FLAG_OF[kind];
  const after = factsOf({ ...before.board, squares });
  const opensWall = after.reachesEdge && !before.reachesEdge;
  const upsetsCounts = before.boxes === before.goals && after.boxes !== after.goals;
  return opensWall || upsetsCounts || after.boxesOffGoal === 0 ? undefined : { ...level, squares };
}

function describe({ parsed, level }: ValidLevelCheck, { kind, square, to }: Edit, solution: string): Suggestion {
  const { line, column } = locate(parsed, square);
  const place = placeOf({ line, column });
  if (to === undefined)
    return { edit: kind, message: `remove the wall at ${place}`, line, column, squares: [square], solution };
  const target = locate(parsed, to);
  const direction = DIRECTIONS.find((side: Direction): boolean => neighbour(level, square, side) === to);
  const where = direction === undefined ? `to ${placeOf(target)}` : `one square ${DIRECTION_NAMES[direction]}`;
  const message = `move the ${kind === 'move-box' ? 'box' : 'goal'} at ${place} ${where}`;
  return { edit: kind, message, line, column, to: target, squares: [square, to], solution };
}
