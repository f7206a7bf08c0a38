import type { SearchProblem } from '../../board/analysis.ts';
import { first } from '../../board/bits.ts';
import type { Position } from '../../board/position.ts';
import { NO_MEETING } from '../state/path-store.ts';
import type { SatisficingContext } from '../strategy.ts';
import type { MacroMoves } from './macro-moves.ts';
import { joinPaths } from './path-ends.ts';
import type { FessTables } from './tables.ts';

/** Notices when a search has reached its targets, or is one move from a position of a search in the other direction. */
export class MeetingDetector {
  constructor(
    private readonly context: SatisficingContext,
    private readonly tables: FessTables,
    private readonly problem: SearchProblem,
  ) {}

  /** Posts a position's Zobrist hash in the meeting table, and looks there for each of its children. */
  visit(position: Position, moves: MacroMoves, entry: number): void {
    const { pulls, targetSet, analysis } = this.problem;
    const { paths, zobrist } = this.tables;
    if (position.allBoxesOn(targetSet) && (!pulls || position.canReach(analysis.board.player))) {
      joinPaths(this.context, paths.pathTo(entry));
    }
    let hash = 0;
    let check = 0;
    for (let slot = 0; slot < position.boxCount; slot++) {
      hash ^= zobrist[position.boxes[slot] * 4];
      check ^= zobrist[position.boxes[slot] * 4 + 1];
    }
    const regionCell = first(position.reach) * 4 + 2;
    paths.post(hash ^ zobrist[regionCell], check ^ zobrist[regionCell + 1], pulls, entry);
    for (let move = 0; move < moves.count; move++) {
      const from = moves.from[move] * 4;
      const to = moves.to[move] * 4;
      const region = moves.regionCell[move] * 4 + 2;
      const met = paths.meet(
        hash ^ zobrist[from] ^ zobrist[to] ^ zobrist[region],
        check ^ zobrist[from + 1] ^ zobrist[to + 1] ^ zobrist[region + 1],
        pulls,
      );
      if (met === NO_MEETING) continue;
      const own = paths.pathTo(paths.extend(entry, moves.from[move], moves.to[move], moves.side[move]));
      const other = paths.pathTo(met);
      if (other.pulls !== pulls) joinPaths(this.context, own, other);
      return;
    }
  }
}
