import type { NextMoves } from '../adviser/next-moves.ts';
import type { Severity } from '../lint/rule.ts';
import { STOPS, undecided } from '../lint/rules/undecided.ts';
import type { Stop } from '../lint/subjects.ts';
import type { Minimize } from '../solver/types.ts';

export interface Problem {
  readonly rule: string;
  readonly severity: Severity;
  /** The fault and its remedy. */
  readonly message: string;
  readonly line: number;
  readonly column: number;
  /** The board squares at fault, as `row * width + column`. */
  readonly squares?: readonly number[];
}

/** A one-square edit that makes an unsolvable level solvable. It stands at the wall, box or goal to change. */
export interface Suggestion {
  readonly edit: 'remove-wall' | 'move-box' | 'move-goal';
  readonly message: string;
  readonly line: number;
  readonly column: number;
  /** Where the box or goal goes. */
  readonly to?: { readonly line: number; readonly column: number };
  /** The board square to change, then the one of `to`. Records of version 0.1.0 have none. */
  readonly squares?: readonly number[];
  /** Solves the edited level. */
  readonly solution: string;
}

/** What it takes to find a level's duplicates without its file or its settings. */
export interface Identity {
  /** Where the board starts. */
  readonly line: number;
  readonly column: number;
  /** Where the title stands. Absent where the file gives the level none. */
  readonly titleAt?: { readonly line: number; readonly column: number };
  /** The same for levels that are the same puzzle. An invalid level has none. */
  readonly puzzle?: string;
  /** This level's severities for `duplicate-level` and `duplicate-title`; absent where they are off. */
  readonly sameLevel?: Severity;
  readonly sameTitle?: Severity;
  readonly acrossFiles?: boolean;
}

/** All that is known about one level: a line of `--format jsonl`. */
export interface LevelRecord {
  readonly file: string;
  /** Its place in the file, from 1; null for a file with no readable level. */
  readonly level: number | null;
  readonly title: string;
  readonly status: 'solvable' | 'unsolvable' | 'unknown' | 'invalid';
  /** What ended a search early. Every `unknown` level has it, and a `solvable` one whose minimum was left open. */
  readonly reason?: Stop;
  readonly solution?: string;
  readonly keys?: string;
  readonly pushes?: number;
  readonly moves?: number;
  readonly lowerBound?: number;
  readonly optimal?: boolean;
  /** Only where both counts were minimized: their order. */
  readonly minimize?: Minimize;
  /** Only in an answer of `serve` that asks for it. */
  readonly next?: NextMoves;
  /** With `--proofs`: the file of a certificate for `lowerBound` or for `unsolvable`, or else why there is none. */
  readonly proof?: string;
  readonly noProof?: string;
  /** That file's text, on its way there. No report gets it. */
  readonly certificate?: string;
  /** The strategy that found the first solution, if a search did. */
  readonly foundBy?: string;
  readonly seconds: number;
  readonly work?: number;
  readonly states?: number;
  readonly problems: readonly Problem[];
  readonly suggestions?: readonly Suggestion[];
  readonly identity?: Identity;
}

/** A run that is out of time stops its searches as Ctrl-C does. This makes their records blame the time. */
export function outOfTotalTime(record: LevelRecord): LevelRecord {
  if (record.reason !== 'interrupted') return record;
  const { cause, remedy } = STOPS.interrupted;
  const problems = record.problems.map((problem: Problem): Problem => {
    if (problem.rule !== undecided.name) return problem;
    const message = problem.message.replace(cause, "The run's time ran out").replace(remedy, 'Raise --total-time');
    return { ...problem, message };
  });
  return { ...record, reason: 'time', problems };
}

/** No limit left a question open, so a larger budget would change nothing. */
export function isSettled({ reason, problems }: LevelRecord): boolean {
  return reason === undefined && !problems.some(({ rule }: Problem): boolean => rule === 'undecided');
}

/** To the microsecond, as records give them. */
export function roundSeconds(seconds: number): number {
  return Math.round(seconds * 1e6) / 1e6;
}
