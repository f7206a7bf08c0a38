import { int32s } from '../../../analysis/arrays.ts';
import { type Bits, bitCount, has, lowestBit } from '../../../analysis/bits.ts';
import { type Bound, boundFor } from '../../../analysis/bound.ts';
import type { Position } from '../../../analysis/position.ts';
import type { Puzzle } from '../../../analysis/puzzle.ts';
import { remotenessFromTargets } from '../../../analysis/remoteness.ts';
import { FAR } from '../../../analysis/stances.ts';
import type { Meter } from '../../meter.ts';
import type { Commons } from '../commons.ts';
import { DETAILS, type Guide, HOPELESS, type Ratings } from '../guide.ts';
import type { MacroMoves } from '../macro-moves.ts';
import type { Stage } from '../plan.ts';

// Features, from the weightiest: stages left, regions, cut links, doomed boxes, hindrances.
const STAGES_SHIFT = 20;
const REGIONS_SHIFT = 15;
const LINKS_SHIFT = 11;
const DOOMED_SHIFT = 7;

/** Follows a packing plan forward, with an advisor for each kind of progress. */
export class Packing implements Guide {
  private readonly stageSets: Bits[];
  private readonly bound: Bound;
  private readonly remoteness: Int32Array;
  /** By cell: the boxes at odds with one there. */
  private readonly hindrances: Int32Array;
  /** By cell: the stage that the lifted box would complete there, valid where `completesFor` names the lifting. */
  private readonly completes: Int32Array;
  private readonly completesFor: Int32Array;
  private lifting = 0;
  /** By stage: how many of its boxes the position lacks, and the cell of one. */
  private readonly lacking: Int32Array;
  private readonly lacked: Int32Array;

  constructor(
    puzzle: Puzzle,
    private readonly commons: Commons,
    private readonly meter: Meter,
    private readonly stages: readonly Stage[],
  ) {
    const { grid } = puzzle;
    this.stageSets = stages.map((stage: Stage): Bits => grid.cellSet(stage.boxes));
    this.bound = boundFor(puzzle.forward);
    this.remoteness = remotenessFromTargets(puzzle.forward);
    this.hindrances = int32s(grid.cells);
    this.completes = int32s(grid.cells);
    this.completesFor = int32s(grid.cells);
    this.lacking = int32s(stages.length);
    this.lacked = int32s(stages.length);
  }

  cellOf(features: number): number {
    return (features >> REGIONS_SHIFT) * 16 + ((features >> DOOMED_SHIFT) & 15);
  }

  rate(position: Position, moves: MacroMoves, ratings: Ratings): number {
    const { hindrances, remoteness, stages } = this;
    const { links, hotspots } = this.commons;
    const isHopeless = this.bound.of(position) === Infinity;
    this.meter.work += this.bound.takeWork() + 2 + stages.length * 0.1;
    if (isHopeless) return HOPELESS;
    this.compareWithStages(position);
    hindrances.fill(0);
    let hindered = 0;
    let remote = 0;
    for (let slot = 0; slot < position.boxCount; slot++) {
      hindered += hindrances[position.boxes[slot]];
      hotspots.tally(hindrances, position.boxes[slot], 1);
      remote += remoteness[position.boxes[slot]];
    }
    const ownStage = this.lift(0);
    const stage = stages[Math.max(0, ownStage)];
    const ownDoomed = this.countDoomed(position, ownStage);
    const ownLinks = links.countCut(position);
    const ownRegions = moves.regionsBefore;

    let [packing, opening, linking, easing, exposing, clearing, rescuing] = [-1, -1, -1, -1, -1, -1, -1];
    let [clearingMerit, rescuingMerit] = [Infinity, Infinity];
    for (let move = 0; move < moves.count; ) {
      const from = moves.from[move];
      const blocked = links.blockedWithout(position, from);
      const stageWithout = this.lift(from);
      const doomedZone = stages[Math.max(0, stageWithout)].doomed;
      const doomedWithout = this.countDoomed(position, stageWithout) - (has(doomedZone, from) ? 1 : 0);
      hotspots.tally(hindrances, from, -1);
      for (; move < moves.count && moves.from[move] === from; move++) {
        const to = moves.to[move];
        let reached = stageWithout;
        let doomed = doomedWithout + (has(doomedZone, to) ? 1 : 0);
        if (this.completesFor[to] === this.lifting) {
          reached = this.completes[to];
          const zone = stages[reached].doomed;
          doomed =
            this.countDoomed(position, reached) -
            (has(zone, from) ? 1 : 0) +
            (has(zone, to) && !has(this.stageSets[reached], to) ? 1 : 0);
        } else if (reached < 0 && has(this.stageSets[0], to)) reached++;
        const regions = moves.regions[move];
        const cutLinks = links.countWith(blocked, to);
        const hindrance = hindered - hindrances[from] + hindrances[to];
        ratings.features[move] = this.pack(reached, regions, cutLinks, doomed, hindrance);
        ratings.detail[move] = Math.max(0, DETAILS - 1 - (remote - remoteness[from] + remoteness[to]));
        if (reached < ownStage) continue;
        if (reached > ownStage && ratings.beats(move, packing)) packing = move;
        if (regions < ownRegions && ratings.beats(move, opening)) opening = move;
        if (cutLinks < ownLinks && ratings.beats(move, linking)) linking = move;
        if (hindrance < hindered && ratings.beats(move, easing)) easing = move;
        if (moves.exposes[move] && ratings.beats(move, exposing) && this.isReversible(from, to)) exposing = move;
        if (regions > ownRegions || cutLinks > ownLinks) continue;
        const merit = stage.fromNext[from] * 1024 - stage.fromNext[to];
        if (stage.fromNext[to] >= stage.fromNext[from] && merit < clearingMerit)
          [clearing, clearingMerit] = [move, merit];
        if (
          ownDoomed === 0 ||
          doomed > ownDoomed ||
          stage.fromDoomed[to] === FAR ||
          stage.fromDoomed[to] <= stage.fromDoomed[from]
        )
          continue;
        const rescue = stage.fromDoomed[from] * 1024 - stage.fromDoomed[to];
        if (rescue < rescuingMerit && this.isReversible(from, to)) [rescuing, rescuingMerit] = [move, rescue];
      }
      hotspots.tally(hindrances, from, 1);
    }
    for (const move of [packing, opening, linking, easing, exposing, rescuing]) ratings.advise(move);
    if (packing < 0 && ownStage >= 0) ratings.advise(clearing);
    return this.pack(ownStage, ownRegions, ownLinks, ownDoomed, hindered);
  }

  private isReversible(from: number, to: number): boolean {
    return this.commons.circuits[from] === this.commons.circuits[to];
  }

  private pack(stage: number, regions: number, cutLinks: number, doomed: number, hindrance: number): number {
    return (
      (Math.min(this.stages.length - stage, 1023) << STAGES_SHIFT) |
      (Math.min(regions, 31) << REGIONS_SHIFT) |
      (Math.min(cutLinks, 15) << LINKS_SHIFT) |
      (Math.min(Math.max(doomed, 0), 15) << DOOMED_SHIFT) |
      Math.min(hindrance, 127)
    );
  }

  private compareWithStages({ open, grid }: Position): void {
    for (let stage = 0; stage < this.stageSets.length; stage++) {
      const boxes = this.stageSets[stage];
      let lacking = 0;
      for (let word = grid.firstWord; word < grid.endWord; word++) {
        const empty = boxes[word] & open[word];
        if (empty === 0) continue;
        lacking += bitCount(empty);
        this.lacked[stage] = (word << 5) + lowestBit(empty);
      }
      this.lacking[stage] = lacking;
    }
  }

  /**
   * Returns the last stage that holds without the box on `cell`, and notes where that box would complete a later one.
   * Short of the first stage, the result is minus the boxes that it lacks.
   */
  private lift(cell: number): number {
    const lifting = ++this.lifting;
    let lacking = 0;
    for (let stage = this.stageSets.length - 1; stage >= 0; stage--) {
      const needsIt = has(this.stageSets[stage], cell);
      lacking = this.lacking[stage] + (needsIt ? 1 : 0);
      if (lacking === 0) return stage;
      const gap = needsIt ? cell : this.lacked[stage];
      if (lacking > 1 || this.completesFor[gap] === lifting) continue;
      this.completesFor[gap] = lifting;
      this.completes[gap] = stage;
    }
    return -lacking;
  }

  private countDoomed({ open, grid }: Position, stage: number): number {
    const { doomed } = this.stages[Math.max(0, stage)];
    const planned = this.stageSets[Math.max(0, stage)];
    let count = 0;
    for (let word = grid.firstWord; word < grid.endWord; word++)
      count += bitCount(doomed[word] & ~open[word] & ~planned[word]);
    return count;
  }
}
