import type { Obstacles } from '../board/obstacles.ts';
import type { SourcePosition, StoredMoves } from '../formats/types.ts';
import type { Level } from '../game/level.ts';
import type { CountUnit, Length } from '../game/replay.ts';
import type { BoardFacts } from './board-facts.ts';
import type { Par } from './pars.ts';
import type { PlayedMoves } from './stored-moves.ts';

/** The stages of a level's check, in order, with what the rules of each look at. */
export interface Subjects {
  /** These rules have no `check`: whoever reads the text reports faults under their names. */
  read: never;
  board: BoardFacts;
  moves: LevelMoves;
  obstacles: BlockedLevel;
  proof: UnsolvableProof;
  pars: readonly BoundedPar[];
  shortcut: BeatenSolution;
  stop: readonly OpenQuestion[];
  pack: Repeats;
}

export interface LevelMoves {
  readonly level: Level;
  readonly played: readonly PlayedMoves[];
  /** Those with jumps or changes of player, which `replay` cannot play. */
  readonly unplayed: readonly StoredMoves[];
}

/** A level with what plainly stands in the way of solving it. */
export interface BlockedLevel extends Obstacles {
  readonly level: Level;
}

/** Boxes that are proved unable to all reach goals, even with the others removed. */
export interface StuckBoxes {
  readonly boxes: readonly number[];
  /** Every smaller set of the level's boxes is proved able to. */
  readonly smallest: boolean;
}

export interface UnsolvableProof {
  readonly facts: BoardFacts;
  /** Absent where there are more boxes than goals. */
  readonly stuck?: StuckBoxes;
  /** A square's place in the file. */
  readonly nameOf: (square: number) => string;
}

/** A par, and what is proved of the minimum in its unit. */
export interface BoundedPar {
  readonly par: Par;
  /** `Infinity` if the level is unsolvable. */
  readonly lowerBound: number;
  /** The count of `solution`, or `Infinity` without one. */
  readonly upperBound: number;
  readonly solution?: string;
}

/** A level's best stored solution, and one that has fewer of `unit`. */
export interface BeatenSolution {
  readonly best: PlayedMoves;
  readonly shorter: Length & { readonly solution: string };
  readonly unit: CountUnit;
}

/** What ended a search early. */
export type Stop = 'time' | 'work' | 'memory' | 'exhausted' | 'interrupted' | 'crashed';

export interface OpenQuestion {
  /** It follows "whether". */
  readonly question: string;
  /** Absent where no larger budget would settle it. */
  readonly stop?: Stop;
  /** Without a `stop`: why it is open, and what to do. */
  readonly instead?: { readonly cause: string; readonly remedy: string };
  /** What else would settle it. */
  readonly alternative?: string;
  readonly at?: SourcePosition;
}

export interface LevelPlace extends SourcePosition {
  readonly file: string;
  readonly level: number;
  readonly title: string;
}

/** A level's board and title, each with the earlier level that has the same. */
export interface Repeats {
  readonly board?: { readonly repeat: LevelPlace; readonly original: LevelPlace };
  readonly title?: { readonly repeat: LevelPlace; readonly original: LevelPlace };
}
