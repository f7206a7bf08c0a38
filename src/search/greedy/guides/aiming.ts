import { int32s } from '../../../analysis/arrays.ts';
import { type Bits, has } from '../../../analysis/bits.ts';
import { type Bound, boundFor } from '../../../analysis/bound.ts';
import { Matching } from '../../../analysis/matching.ts';
import type { Position } from '../../../analysis/position.ts';
import type { Course } from '../../../analysis/puzzle.ts';
import { FAR } from '../../../analysis/stances.ts';
import type { Meter } from '../../meter.ts';
import { type Guide, HOPELESS, type Ratings } from '../guide.ts';
import type { MacroMoves } from '../macro-moves.ts';

const MORE_ADVICE = false;
const FARTHEST = (1 << 14) - 1;

/** Heads for given box cells: the course's own targets, or a position that the other direction has reached. */
export class Aiming implements Guide {
  private readonly bound: Bound;
  private readonly matching: Matching;
  private readonly aim: Bits;

  constructor(
    private readonly course: Course,
    private readonly meter: Meter,
    cells: readonly number[],
    private readonly order: number,
  ) {
    const { stances, grid } = course.puzzle;
    const table = int32s((stances.count + 1) * cells.length).fill(FAR, 0, stances.count * cells.length);
    for (const [column, cell] of cells.entries()) {
      stances.measure(course.pulls ? stances.pushed : stances.pulled, stances.on(cell), table, cells.length, column);
    }
    meter.work += table.length * 0.02;
    this.matching = new Matching(table, cells.length);
    this.bound = boundFor(course);
    this.aim = grid.cellSet(cells);
  }

  cellOf(features: number): number {
    return this.order === 2 ? features & 0xffff : this.order === 3 ? (features >> 8) & 255 : features >> 14;
  }

  rate(position: Position, moves: MacroMoves, ratings: Ratings): number {
    const { matching, aim, meter } = this;
    const { stances } = this.course.puzzle;
    let astray = 0;
    for (let slot = 0; slot < position.boxCount; slot++) {
      matching.setRow(slot, stances.at(position.boxes[slot], position.player));
      if (!has(aim, position.boxes[slot])) astray++;
    }
    const distance = matching.repair();
    const isHopeless = distance >= FAR && this.bound.of(position) === Infinity;
    if (isHopeless) return HOPELESS;
    const own = this.pack(moves.regionsBefore, astray, distance);
    let [best, opening, exposing] = [-1, -1, -1];
    for (let move = 0; move < moves.count; move++) {
      const from = moves.from[move];
      const strays = astray + (has(aim, from) ? 1 : 0) - (has(aim, moves.to[move]) ? 1 : 0);
      const left = matching.totalWith(position.slotAt(from), moves.stanceOf(move));
      ratings.features[move] = this.pack(moves.regions[move], strays, left);
      if (ratings.features[move] < own && ratings.beats(move, best) && ratings.isNew(move)) best = move;
      if (MORE_ADVICE && moves.regions[move] < moves.regionsBefore && ratings.beats(move, opening)) opening = move;
      if (MORE_ADVICE && moves.exposes[move] && ratings.beats(move, exposing)) exposing = move;
    }
    ratings.advise(best);
    ratings.advise(opening);
    ratings.advise(exposing);
    meter.work += matching.effort * 0.004 + this.bound.takeWork();
    matching.effort = 0;
    return own;
  }

  private pack(regions: number, astray: number, distance: number): number {
    const parts = distance >= FAR ? 63 : Math.min(regions, 62);
    const strays = distance >= FAR ? 255 : Math.min(astray, 255);
    const left = Math.min(distance, FARTHEST);
    if (this.order === 0) return (parts << 22) | (strays << 14) | left;
    if (this.order === 1) return (strays << 22) | (parts << 14) | left;
    return (left << 16) | (strays << 8) | parts;
  }
}
