import { locate } from '../formats/positions.ts';
import { BOX, DIRECTIONS, type Direction, GOAL, type Level, neighbour, WALL } from '../game/level.ts';
import type { Budget, Steps } from './budget.ts';
import type { Playable } from './check-data.ts';
import type { Suggestion } from './record.ts';
import { surveyBoard } from './survey.ts';
import { DIRECTION_NAMES, placeOf } from './wording.ts';

/** The work for each edit in the first round, and its growth: a hard candidate must not starve an easy one. */
const FIRST_WORK = 2_000;
const WORK_GROWTH = 8;
/** Bounds the whole hunt where the level itself has no limit. */
const MAX_WORK = 20_000_000;
const MAX_SUGGESTIONS = 3;

interface Edit {
  readonly kind: Suggestion['edit'];
  readonly square: number;
  /** Where a box or a goal moves. */
  readonly direction?: Direction;
}

/** One-square edits that were each solved, nearest to the culprits first, and of different kinds where possible. */
export function* suggestEdits(playable: Playable, culprits: readonly number[], budget: Budget): Steps<Suggestion[]> {
  const found: Suggestion[] = [];
  let allowance = MAX_WORK;
  let open = candidateEdits(playable, culprits);
  for (let work = FIRST_WORK; open.length > 0 && found.length === 0; work *= WORK_GROWTH) {
    const unsettled: Edit[] = [];
    for (const edit of open) {
      if (found.length >= MAX_SUGGESTIONS || allowance <= 0 || budget.stop) return found;
      allowance -= playable.level.squares.length;
      const level = applyEdit(playable, edit);
      if (!level) continue;
      const result = yield* budget.search(level, 'none', Math.min(work, allowance));
      allowance -= result.work;
      if (result.solution !== undefined) found.push(describe(playable, edit, result.solution));
      else if (result.reason === 'work') unsettled.push(edit);
    }
    open = unsettled;
  }
  return found;
}

/** The kinds take turns, each in order of distance from the culprits. */
function candidateEdits({ level, survey }: Playable, culprits: readonly number[]): Edit[] {
  const byKind: Record<Edit['kind'], Edit[]> = { 'move-box': [], 'remove-wall': [], 'move-goal': [] };
  const seen = new Uint8Array(level.squares.length);
  const queue = [...new Set(culprits.length > 0 ? culprits : [level.player])];
  for (const square of queue) seen[square] = 1;
  for (const square of queue) {
    const flags = level.squares[square];
    let touchesArea = false;
    for (const direction of DIRECTIONS) {
      const next = neighbour(level, square, direction);
      if (next < 0) continue;
      if (!seen[next]) queue.push(next);
      seen[next] = 1;
      if (!survey.area[next]) continue;
      touchesArea = true;
      const movable = flags & ~level.squares[next];
      if (movable & BOX && next !== level.player) byKind['move-box'].push({ kind: 'move-box', square, direction });
      if (movable & GOAL) byKind['move-goal'].push({ kind: 'move-goal', square, direction });
    }
    if (flags & WALL && touchesArea) byKind['remove-wall'].push({ kind: 'remove-wall', square });
  }
  const lists = Object.values(byKind);
  const edits: Edit[] = [];
  for (let rank = 0; lists.some((list: Edit[]): boolean => rank < list.length); rank++) {
    for (const list of lists) if (rank < list.length) edits.push(list[rank]);
  }
  return edits;
}

/** The edited level, unless the edit opens the outer wall, upsets the counts or leaves nothing to do. */
function applyEdit({ level, survey: before }: Playable, { kind, square, direction }: Edit): Level | undefined {
  const squares = level.squares.slice();
  const flag = kind === 'remove-wall' ? WALL : kind === 'move-box' ? BOX : GOAL;
  squares[square] &= ~flag;
  if (direction !== undefined) squares[neighbour(level, square, direction)] |= flag;
  const after = surveyBoard({ ...before.board, squares });
  const opensWall = after.reachesEdge && !before.reachesEdge;
  const upsetsCounts = before.boxes === before.goals && after.boxes !== after.goals;
  return opensWall || upsetsCounts || after.boxesOffGoal === 0 ? undefined : { ...level, squares };
}

function describe({ parsed, level }: Playable, { kind, square, direction }: Edit, solution: string): Suggestion {
  const { line, column } = locate(parsed, square);
  const place = placeOf({ line, column });
  if (direction === undefined) return { edit: kind, message: `remove the wall at ${place}`, line, column, solution };
  const piece = kind === 'move-box' ? 'box' : 'goal';
  const message = `move the ${piece} at ${place} one square ${DIRECTION_NAMES[direction]}`;
  return { edit: kind, message, line, column, to: locate(parsed, neighbour(level, square, direction)), solution };
}
