import { int32s } from '../../../analysis/arrays.ts';
import { has } from '../../../analysis/bits.ts';
import { Matching } from '../../../analysis/matching.ts';
import type { Position } from '../../../analysis/position.ts';
import type { Puzzle } from '../../../analysis/puzzle.ts';
import { remotenessFromTargets } from '../../../analysis/remoteness.ts';
import { FAR } from '../../../analysis/stances.ts';
import type { Meter } from '../../meter.ts';
import { type Commons, scramble } from '../commons.ts';
import { DETAILS, type Guide, HOPELESS, type Ratings, VANISHING } from '../guide.ts';
import type { MacroMoves } from '../macro-moves.ts';
import type { MacroMove } from '../trail.ts';

export interface UnpackingStyle {
  /** Boxes may leave by any start square, not only by those of the largest group. */
  readonly anyExit: boolean;
  /** The box steps that a box must make to leave by a start square near the goals. */
  readonly leastTravel: number;
  /** Not 0: choose at random among boxes that can leave equally well. */
  readonly seed: number;
}

const BOXES_SHIFT = 20;

/**
 * Pulls the boxes off the goals to find an order for packing them. A box that is pulled to a start square that no other
 * has used leaves the board, since getting it there is the business of the forward search.
 */
export class Unpacking implements Guide {
  /** The features once every box has left. */
  static readonly DONE = (1 << BOXES_SHIFT) - 1;
  /** Boxes that have left stand on their start squares here, so that no other box counts on those. */
  private readonly matching: Matching;
  /** By start square: the first of those that a box can move between in both directions. */
  private readonly groupOf = new Map<number, number>();
  /** By cell: the summed pull distance from the goals. */
  private readonly remoteness: Int32Array;
  private readonly isExit: Int32Array;

  constructor(
    private readonly puzzle: Puzzle,
    private readonly commons: Commons,
    private readonly meter: Meter,
    private readonly style: UnpackingStyle,
  ) {
    const { board, backward, stances, grid } = puzzle;
    const { boxes } = board;
    this.matching = new Matching(backward.distances, boxes.length);
    const reaches = (from: number, to: number): boolean =>
      stances.on(boxes[to]).some((stance: number): boolean => backward.distances[stance * boxes.length + from] < FAR);
    for (const [index, box] of boxes.entries()) {
      this.groupOf.set(
        box,
        boxes.findIndex((_: number, other: number): boolean => reaches(index, other) && reaches(other, index)),
      );
    }
    this.remoteness = remotenessFromTargets(puzzle.forward);
    this.isExit = int32s(grid.cells);
  }

  /** Of a route of this search: which moves took their box off the board. */
  exitsOf(moves: readonly MacroMove[]): number[] {
    return moves.filter((move: MacroMove): boolean => move.vanishes).map((move: MacroMove): number => move.to);
  }

  cellOf(features: number): number {
    return features;
  }

  rate(position: Position, moves: MacroMoves, ratings: Ratings, entry: number): number {
    const { puzzle, matching, remoteness } = this;
    const { links, trail } = this.commons;
    const { boxes, boxCount } = position;
    const goals = puzzle.forward.targetSet;
    const used = boxCount === puzzle.board.boxes.length ? [] : this.exitsOf(trail.routeTo(entry).moves);
    let onGoals = 0;
    let remote = 0;
    for (let slot = 0; slot < boxCount; slot++) {
      matching.setRow(slot, puzzle.stances.at(boxes[slot], position.player));
      if (has(goals, boxes[slot])) onGoals++;
      remote += remoteness[boxes[slot]];
    }
    for (const [index, exit] of used.entries())
      matching.setRow(boxCount + index, puzzle.stances.at(exit, puzzle.board.player));
    if (matching.repair() >= FAR) return HOPELESS;
    this.openExits(used);
    const own = pack(boxCount, moves.regionsBefore, onGoals, links.countWith(links.blockedWithout(position, 0), 0));

    let leaving = -1;
    let leavingMerit = Infinity;
    let [best, opening, linking, exposing] = [-1, -1, -1, -1];
    for (let move = 0, lifted = -1, blocked = 0; move < moves.count; move++) {
      const from = moves.from[move];
      const to = moves.to[move];
      if (from !== lifted) blocked = links.blockedWithout(position, from);
      lifted = from;
      const othersOnGoals = onGoals - (has(goals, from) ? 1 : 0);
      const cutLinks = links.countWith(blocked, to);
      ratings.features[move] = pack(boxCount, moves.regions[move], othersOnGoals + (has(goals, to) ? 1 : 0), cutLinks);
      ratings.detail[move] = Math.max(0, DETAILS - 1 - (remote - remoteness[from] + remoteness[to]));
      if (this.isExit[to] === 1) {
        const farEnough = moves.length[move] >= this.style.leastTravel;
        if (farEnough && matching.totalWith(position.slotAt(from), puzzle.stances.at(to, puzzle.board.player)) < FAR) {
          const features = pack(boxCount - 1, moves.regionsWithout[move], othersOnGoals, links.countWith(blocked, 0));
          const order =
            this.style.seed === 0
              ? 255 - Math.min(255, remoteness[from])
              : scramble(from + this.style.seed * 65536) & 255;
          const merit = (features * 256 + order) * 1024 - moves.length[move];
          if (merit < leavingMerit) [leaving, leavingMerit] = [move, merit];
        }
      }
      if (moves.regions[move] <= moves.regionsBefore && remoteness[to] > remoteness[from] && ratings.beats(move, best))
        best = move;
      if (moves.regions[move] < moves.regionsBefore && ratings.beats(move, opening)) opening = move;
      if (cutLinks < (own & 31) && ratings.beats(move, linking)) linking = move;
      if (moves.exposes[move] && ratings.beats(move, exposing)) exposing = move;
    }
    this.meter.work += matching.effort * 0.004 + 3;
    matching.effort = 0;
    if (leaving >= 0) {
      ratings.kind[leaving] = VANISHING;
      ratings.features[leaving] = Math.floor(leavingMerit / (256 * 1024));
    } else for (const move of [best, opening, linking, exposing]) ratings.advise(move);
    return own;
  }

  private openExits(used: readonly number[]): void {
    const { isExit, groupOf } = this;
    const { boxes } = this.puzzle.board;
    for (const box of boxes) isExit[box] = 1;
    for (const box of used) isExit[box] = 0;
    if (this.style.anyExit) return;
    const sizes = new Array<number>(boxes.length).fill(0);
    for (const box of boxes) sizes[groupOf.get(box) as number] += isExit[box];
    const largest = sizes.indexOf(Math.max(...sizes));
    for (const box of boxes) if (groupOf.get(box) !== largest) isExit[box] = 0;
  }
}

function pack(boxes: number, regions: number, onGoals: number, cutLinks: number): number {
  return (boxes << BOXES_SHIFT) | (Math.min(regions, 63) << 14) | (onGoals << 5) | Math.min(cutLinks, 31);
}
