import { BOX, GOAL, type Level, playerArea } from '../game/level.ts';
import type { CountUnit } from '../game/replay.ts';
import { MemoryBudget } from '../solver/memory-budget.ts';
import { solving } from '../solver/solve.ts';
import { MemoryAccount, OutOfMemory } from '../solver/state/memory-account.ts';
import { hasBothCounts, type SolveOptions, type SolveResult, unitOf } from '../solver/types.ts';
import type { Task } from '../solver/work.ts';
import { LevelKnowledge } from './level-knowledge.ts';
import { PositionSearch } from './position-search.ts';

/**
 * A solver that keeps what it learns, for many positions of the same levels. It knows a level by its walls, its goals
 * and the number of its boxes. One search must end before the next begins.
 */
export class IncrementalSolver {
  private readonly budget: MemoryBudget;
  /** The one that was used longest ago comes first. */
  private readonly levels = new Map<string, LevelKnowledge>();

  /** The MiB are for all that it keeps. A search's own `memory` is for the portfolio, which hard positions need. */
  constructor(mebibytes: number) {
    this.budget = new MemoryBudget(mebibytes);
  }

  get bytesKept(): number {
    return this.budget.bytesInUse;
  }

  /** Gives what `solving` would, given time. Which solution it finds, and with what work, depends on its past. */
  *solving(position: Level, options: SolveOptions): Task<SolveResult> {
    const startedAt = performance.now();
    const { minimize = 'pushes', algorithm = 'auto', target, certifies, without } = options;
    const isPlain =
      algorithm === 'auto' && !without?.length && !hasBothCounts(minimize) && target === undefined && !certifies;
    const knowledge = isPlain ? this.knowledgeOf(position, unitOf(minimize)) : undefined;
    if (!knowledge) return yield* solving(position, options);
    return yield* new PositionSearch(knowledge, position, options, startedAt).run();
  }

  /** Nothing where the answer needs no search, or memory is too short. */
  private knowledgeOf(position: Level, unit: CountUnit): LevelKnowledge | undefined {
    const { levels, budget } = this;
    const levelKey = levelKeyOf(position);
    if (levelKey === undefined) return undefined;
    const key = `${unit} ${levelKey}`;
    const known = levels.get(key);
    if (known) {
      levels.delete(key);
      levels.set(key, known);
    }
    // Levels are dropped until half of the memory is free for the coming search.
    for (const [oldest, { account }] of levels) {
      if (budget.bytesInUse <= (budget.mebibytes * 2 ** 20) / 2) break;
      account.close();
      levels.delete(oldest);
    }
    if (levels.has(key)) return known;
    const account = new MemoryAccount(budget);
    try {
      levels.set(key, new LevelKnowledge(position, unit, account));
    } catch (error) {
      if (!(error instanceof OutOfMemory)) throw error;
      account.close();
    }
    return levels.get(key);
  }
}

/** The same for all positions of a level. One that is won, or has a box without a possible goal, has none. */
export function levelKeyOf(position: Level): string | undefined {
  const { width, squares } = position;
  const area = playerArea(position);
  let [boxes, goals, isWon, drawing] = [0, 0, true, ''];
  for (let square = 0; square < squares.length; square++) {
    const flags = squares[square];
    if (flags === BOX && !area[square]) return undefined;
    if (flags === BOX) isWon = false;
    if (area[square] && flags & BOX) boxes++;
    if (area[square] && flags & GOAL) goals++;
    drawing += area[square] ? (flags & GOAL ? '.' : ' ') : '#';
  }
  return isWon || boxes > goals ? undefined : `${boxes} ${width} ${drawing}`;
}
