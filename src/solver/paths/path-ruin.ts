import type { SearchProblem } from '../../board/analysis.ts';
import { type Bits, has } from '../../board/bits.ts';
import { NO_STEP } from '../../board/grid.ts';
import { Position } from '../../board/position.ts';
import { deadlockDetectorOf } from '../deadlocks/detector.ts';
import type { Random } from '../random.ts';
import { SingleBoxPaths } from '../single-box-paths.ts';
import type { MacroMove, PathStore } from '../state/path-store.ts';
import type { SatisficingContext } from '../strategy.ts';
import type { Task } from '../work.ts';
import { COST } from '../work-costs.ts';
import { endOf, type PathEnd } from './path-ends.ts';

/** How often a ruin spares the area's moves up to a random one, instead of taking them all. */
const PARTIAL_RUIN_CHANCE = 0.5;

/** Takes back what a path did in one area of the board, and keeps as much as it can of what it did elsewhere. */
export class PathRuin {
  private readonly position: Position;
  private readonly singleBox: SingleBoxPaths;

  constructor(
    private readonly context: SatisficingContext,
    private readonly problem: SearchProblem,
    private readonly paths: PathStore,
    private readonly random: Random,
  ) {
    this.position = new Position(context.analysis.board);
    this.singleBox = new SingleBoxPaths(problem, this.position, context.counter);
  }

  /**
   * Drops moves that begin or end in `area`, and the later ones that then cannot be made or make a deadlock. It
   * may spare the area's first moves.
   */
  *without(end: PathEnd, area: Bits): Task<PathEnd> {
    const { position, paths, random } = this;
    const { counter, tables } = this.context;
    const deadlocks = deadlockDetectorOf(tables, this.problem);
    const path = paths.pathTo(end.entry);
    const isInArea = ({ from, to }: MacroMove): boolean => has(area, from) || has(area, to);
    const inArea = [...path.moves.keys()].filter((index: number): boolean => isInArea(path.moves[index]));
    counter.work += COST.readPath(end.boxes.length, path.moves.length);
    if (inArea.length === 0) return end;
    const kept = inArea[random.next() < PARTIAL_RUIN_CHANCE ? random.below(inArea.length) : 0];
    let { entry } = end;
    for (let index = kept; index < path.moves.length; index++) entry = paths.parentOf(entry) ?? entry;
    const { boxes, player } = endOf(this.problem, { ...path, moves: path.moves.slice(0, kept) }, entry);
    position.setBoxes(boxes);
    position.placePlayer(player);
    for (const move of path.moves.slice(kept)) {
      if (!isInArea(move) && this.tryMove(move)) entry = paths.extend(entry, move.from, move.to, move.side);
      if (deadlocks.needsRehash) yield* deadlocks.rehash();
      if (counter.isSliceOver) yield;
    }
    return { entry, boxes: position.boxCells(), player: position.player };
  }

  private tryMove({ from, to, side }: MacroMove): boolean {
    const { position, context } = this;
    const { player, grid } = position;
    if (!position.hasBox(from) || (to !== from && position.hasBox(to))) return false;
    if (this.singleBox.explore(from, to, side) === NO_STEP) return false;
    context.counter.work += COST.replayMove(grid.words);
    position.moveBox(from, to);
    position.placePlayer(to + grid.offsets[side]);
    if (!deadlockDetectorOf(context.tables, this.problem).provesDead(position, to)) return true;
    position.moveBox(to, from);
    position.placePlayer(player);
    return false;
  }
}
