import type { SkippedFile } from '../files/skipped.ts';
import type { Level } from '../game/level.ts';
import type { Stop } from '../lint/subjects.ts';

/** One of our own settings, or an outside solver. */
export interface Contender {
  readonly name: string;
  readonly kind: 'engine' | 'peer';
  /** An engine's flags for `solve`; a peer's command, with `{}` for the level's file. */
  readonly words: readonly string[];
}

export interface BenchLevel {
  readonly pack: string;
  readonly number: number;
  readonly title: string;
  /** Names the board, so that runs can be compared after a pack is renamed or reordered. */
  readonly id: string;
  /** The file that every contender gets: plain XSB, walled all round. */
  readonly xsb: string;
  readonly level: Level;
}

/** The levels of a file that no solver was given. */
export interface OmittedLevels {
  readonly pack: string;
  /** The numbers of the levels with invalid data. */
  readonly invalid: readonly number[];
  /** The numbers that `--level` chose, and how many levels it did not. */
  readonly selected?: readonly number[];
  readonly unselected: number;
}

/** The levels to measure, and what the input held besides. */
export interface BenchInput {
  /** The levels of each pack; none is empty. */
  readonly packs: readonly (readonly BenchLevel[])[];
  readonly leftOut: readonly OmittedLevels[];
  readonly skipped: readonly SkippedFile[];
}

/** What one contender made of one level. */
export interface BenchResult {
  /** `wrong`: its solution did not win when it was replayed. */
  readonly status: 'solvable' | 'unsolvable' | 'unknown' | 'wrong';
  readonly seconds: number;
  readonly proved: boolean;
  /** What ended the search early. */
  readonly reason?: Stop;
  readonly pushes?: number;
  readonly moves?: number;
  readonly lowerBound?: number;
  /** What `lowerBound` counts, and `proved` counts first. */
  readonly unit?: 'pushes' | 'moves';
  readonly work?: number;
  readonly states?: number;
  /** The part of `seconds` that the search took, where that is less. */
  readonly searchSeconds?: number;
  /** How it ended, if it gave no solution and crashed or exited with an error. */
  readonly failure?: string;
}

export interface LevelRun extends BenchResult {
  readonly pack: string;
  readonly level: number;
  readonly title: string;
  readonly id: string;
}

/** One process, and what it did. */
export interface ProcessRun {
  readonly pack: string;
  readonly levels: readonly LevelRun[];
  readonly seconds: number;
  readonly peakMiB?: number;
}

export interface Totals {
  readonly levels: number;
  readonly solved: number;
  readonly proved: number;
  readonly unsolvable: number;
  readonly wrong: number;
  readonly failed: number;
  /** Wall time of the processes, start-up included. */
  readonly seconds: number;
  readonly work?: number;
  readonly states?: number;
  readonly statesPerSecond?: number;
  readonly peakMiB?: number;
}

export interface Series extends Contender {
  readonly total: Totals;
  readonly packs: readonly (Totals & { readonly pack: string })[];
  readonly levels: readonly LevelRun[];
  /** Of the built-in pack: work and states in all. It changes only when the search does. */
  readonly signature?: string;
}

/** The median of one series' time over another's, on the levels that both solve. */
export interface TimeRatio {
  readonly series: string;
  readonly against: string;
  readonly levels: number;
  readonly median?: number;
}

export interface LevelChange {
  readonly pack: string;
  readonly level: number;
  readonly was: string;
  readonly now: string;
}

/** A series beside its namesake in an earlier report. */
export interface Comparison {
  readonly series: string;
  /** How many levels both reports have. */
  readonly levels: number;
  readonly gains: readonly LevelChange[];
  readonly losses: readonly LevelChange[];
  /** New time over old. Absent where the two were not timed the same way. */
  readonly medianTimeRatio?: number;
  /** How many levels that median covers. */
  readonly timedLevels: number;
  readonly oldLevels: number;
  readonly oldSignature?: string;
  readonly oldWords?: readonly string[];
}

/** The output of `bench --format json`. */
export interface BenchReport {
  readonly benchFormat: 1;
  readonly version: string;
  readonly machine: { readonly cpu: string; readonly cores: number; readonly platform: string; readonly node: string };
  readonly packs: readonly string[];
  readonly levels: number;
  readonly leftOut: readonly OmittedLevels[];
  readonly skipped: readonly SkippedFile[];
  /** That of `bench` itself, which peers get. An engine's own is among its `words`. */
  readonly timeLimit: number;
  /** Each level had a process of its own, and its `seconds` are that process's. */
  readonly wholeProcess: boolean;
  readonly interrupted: boolean;
  readonly series: readonly Series[];
  readonly ratios: readonly TimeRatio[];
  /** Solutions that failed, and proofs that another contender's solution refutes. */
  readonly wrongAnswers: readonly string[];
  readonly comparisons?: readonly Comparison[];
  /** The report that `--compare` named. */
  readonly earlierRun?: { readonly file: string; readonly cpu?: string; readonly wholeProcess: boolean };
}
