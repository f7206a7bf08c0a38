import { Game } from '../game/game.ts';
import { DIRECTIONS, type Direction, type Level } from '../game/level.ts';
import { letterOf } from '../game/lurd.ts';
import { routeOf, winningLineOf } from '../game/route.ts';
import type { LevelBudget, SearchCoroutine } from '../solver/level-budget.ts';
import type { Minimize, SolveResult } from '../solver/types.ts';
import type { IncrementalSolver } from './incremental-solver.ts';

/** What is known of the position after a move. Its counts leave that move out. */
export type MoveOutlook =
  | { readonly status: 'blocked' }
  | (Pick<SolveResult, 'status' | 'reason' | 'pushes' | 'moves' | 'lowerBound'> & { readonly optimal?: boolean });

export type NextMoves = Readonly<Record<'l' | 'u' | 'r' | 'd', MoveOutlook>>;

interface Successor {
  readonly letter: string;
  /** Absent where the move is blocked. */
  readonly game?: Game;
  /** Where moves are not counted, a walk changes nothing that a search could find. */
  readonly needsSearch: boolean;
}

/** Answers for a position's four moves, which share a budget with the search of the position itself. */
export class NextMoveSearch {
  private readonly successors: Successor[];

  constructor(
    private readonly position: Level,
    private readonly minimize: Minimize,
    private readonly solver: IncrementalSolver,
  ) {
    const countsMoves = minimize !== 'pushes' && minimize !== 'none';
    this.successors = DIRECTIONS.map((direction: Direction): Successor => {
      const game = new Game(position);
      const outcome = game.move(direction);
      const letter = letterOf(direction, false);
      if (outcome !== 'walk' && outcome !== 'push') return { letter, needsSearch: false };
      return { letter, game, needsSearch: outcome === 'push' || countsMoves };
    });
  }

  /** For the search of the position itself, which comes first. */
  get ownGoal(): { readonly solver: IncrementalSolver; readonly part: number } {
    return { solver: this.solver, part: this.searchCount > 0 ? 0.5 : 1 };
  }

  /** `own` is what is known of the position itself. */
  *outlooks(own: Omit<SolveResult, 'seconds' | 'work' | 'states'>, budget: LevelBudget): SearchCoroutine<NextMoves> {
    const { position, minimize, solver } = this;
    const line = own.solution === undefined ? undefined : winningLineOf(position, own.solution);
    const next: Record<string, MoveOutlook> = {};
    let searchesLeft = this.searchCount;
    for (const { letter, game, needsSearch } of this.successors) {
      if (!game) next[letter] = { status: 'blocked' };
      else if (own.status === 'unsolvable') next[letter] = { status: 'unsolvable' };
      else if (!needsSearch) next[letter] = outlookOf({ ...own, moves: line && routeOf(game, line).length });
      else next[letter] = outlookOf(yield* budget.search(game, { minimize, solver, part: 1 / searchesLeft-- }));
    }
    return next as NextMoves;
  }

  private get searchCount(): number {
    return this.successors.filter(({ needsSearch }: Successor): boolean => needsSearch).length;
  }
}

/** With the fields that a record of this status has. */
function outlookOf(result: Omit<SolveResult, 'seconds' | 'work' | 'states'>): MoveOutlook {
  const { status, reason, pushes, moves, lowerBound, optimal } = result;
  if (status === 'unsolvable') return { status };
  return { status, ...(reason && { reason }), ...(status === 'solvable' && { pushes, moves }), lowerBound, optimal };
}
