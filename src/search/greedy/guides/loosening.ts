import { type Bound, boundFor } from '../../../analysis/bound.ts';
import type { Position } from '../../../analysis/position.ts';
import type { Course } from '../../../analysis/puzzle.ts';
import { remotenessFromTargets } from '../../../analysis/remoteness.ts';
import type { Meter } from '../../meter.ts';
import type { Commons } from '../commons.ts';
import { type Guide, HOPELESS, type Ratings } from '../guide.ts';
import type { MacroMoves } from '../macro-moves.ts';

const BY_MATCHING = false;
const REGIONS_SHIFT = 24;
const LINKS_SHIFT = 19;
const FARTHEST = (1 << LINKS_SHIFT) - 1;

/** Seeks an open board with its boxes far from where they began: a halfway position that is easy to aim at. */
export class Loosening implements Guide {
  private readonly bound: Bound;
  private readonly behind: Bound;
  private readonly remoteness: Int32Array;

  constructor(
    course: Course,
    private readonly commons: Commons,
    private readonly meter: Meter,
  ) {
    this.bound = boundFor(course);
    this.behind = boundFor(course.opposite);
    this.remoteness = remotenessFromTargets(course.opposite);
  }

  cellOf(features: number): number {
    return features >> LINKS_SHIFT;
  }

  rate(position: Position, moves: MacroMoves, ratings: Ratings): number {
    const { remoteness } = this;
    const { links } = this.commons;
    const isHopeless = this.bound.of(position) === Infinity;
    this.meter.work += this.bound.takeWork();
    if (isHopeless) return HOPELESS;
    let remote = 0;
    for (let slot = 0; slot < position.boxCount; slot++) remote += remoteness[position.boxes[slot]];
    if (BY_MATCHING) remote = this.behind.of(position);
    const own = pack(moves.regionsBefore, links.countWith(links.blockedWithout(position, 0), 0), remote);
    let best = -1;
    for (let move = 0, lifted = -1, blocked = 0; move < moves.count; move++) {
      const from = moves.from[move];
      const to = moves.to[move];
      if (from !== lifted) blocked = links.blockedWithout(position, from);
      lifted = from;
      ratings.features[move] = pack(
        moves.regions[move],
        links.countWith(blocked, to),
        BY_MATCHING
          ? this.behind.after(position.slotAt(from), moves.stanceOf(move))
          : remote - remoteness[from] + remoteness[to],
      );
      if (ratings.features[move] < own && ratings.beats(move, best) && ratings.isNew(move)) best = move;
    }
    this.meter.work += this.behind.takeWork();
    ratings.advise(best);
    return own;
  }
}

function pack(regions: number, cutLinks: number, remote: number): number {
  return (
    (Math.min(regions, 63) << REGIONS_SHIFT) | (Math.min(cutLinks, 31) << LINKS_SHIFT) | Math.max(0, FARTHEST - remote)
  );
}
