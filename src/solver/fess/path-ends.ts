// The ends of paths of macro moves: where one ends, and the solution where two meet.

import type { SearchProblem } from '../../board/analysis.ts';
import { NO_STEP } from '../../board/grid.ts';
import { Position } from '../../board/position.ts';
import { undoPulls } from '../player-paths.ts';
import { SingleBoxPaths } from '../single-box-paths.ts';
import type { MacroMove, MacroPath } from '../state/path-store.ts';
import type { SatisficingContext } from '../strategy.ts';
import { WorkCounter } from '../work.ts';

/** The cells of the boxes at the end of a path. */
export function boxesAfter({ starts }: SearchProblem, { moves }: MacroPath): number[] {
  const cells = new Set(starts);
  for (const { from, to } of moves) {
    cells.delete(from);
    cells.add(to);
  }
  return [...cells];
}

/**
 * Offers a path and one from the level's other end as a solution, if they do end in the same position. A path that has
 * come all the way needs no `other`.
 */
export function joinPaths({ analysis, bounds, counter }: SatisficingContext, own: MacroPath, other?: MacroPath): void {
  const [pushPath, pullPath] = own.pulls ? [other, own] : [own, other];
  const [pushes, reached] = expandMacroMoves(
    analysis.forward,
    pushPath?.player ?? analysis.board.player,
    pushPath?.moves ?? [],
  );
  const [pulls, met] = expandMacroMoves(analysis.backward, pullPath?.player ?? reached.player, pullPath?.moves ?? []);
  if (!reached.canReach(met.player) || !met.boxCells().every((box: number): boolean => reached.hasBox(box))) return;
  bounds.offerSolution(pushes.concat(undoPulls(analysis.board, pulls)));
  // Ends the time slice, so that the portfolio sees the solution at once.
  counter.sliceEnd = 0;
}

/** The fewest steps that make a path's moves, and the position after them. Its work is not charged to the search. */
function expandMacroMoves(problem: SearchProblem, player: number, moves: readonly MacroMove[]): [number[], Position] {
  const position = new Position(problem.analysis.board);
  const paths = new SingleBoxPaths(problem, position, new WorkCounter());
  position.setBoxes(problem.starts);
  position.placePlayer(player);
  const steps = moves.flatMap(({ from, to, side }: MacroMove): number[] => {
    const last = paths.explore(from, to, side);
    if (last === NO_STEP) throw new Error('a search recorded a move that cannot be made');
    position.moveBox(from, to);
    position.placePlayer(to + position.grid.offsets[side]);
    return paths.endingWith(last);
  });
  return [steps, position];
}
