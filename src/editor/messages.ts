// What the page and its worker say to each other.

import type { Blame, Hint } from '../adviser/adviser.ts';
import type { LevelRecord } from '../check/record.ts';
import type { Level } from '../game/level.ts';
import type { RuleSettings } from '../lint/rule-table.ts';
import type { BoardData } from '../report/html/report-data.ts';
import type { Draft } from './draft.ts';

/** What is known of a board so far. */
export interface Findings
  extends Pick<LevelRecord, 'status' | 'reason' | 'solution' | 'pushes' | 'moves' | 'lowerBound' | 'optimal'>,
    Pick<LevelRecord, 'problems' | 'suggestions'> {
  readonly deadSquares: readonly number[];
}

export interface OpenedText {
  readonly drafts: readonly Draft[];
  /** Why some or all of it gave no level. */
  readonly faults: readonly string[];
}

/** By name: what the worker is given, and what it answers. */
export interface WorkerJobs {
  /** Its answer comes several times, each with more. */
  check: [
    {
      readonly board: BoardData;
      readonly rules?: RuleSettings;
      readonly timeLimit: number;
      readonly startFrom?: string;
    },
    Findings,
  ];
  read: [{ readonly content: string | Uint8Array; readonly dialect?: string }, OpenedText];
  hint: [Level, Hint];
  blame: [Level, Blame];
  learn: [{ readonly level: Level; readonly solution: string }, undefined];
}

export type JobName = keyof WorkerJobs;

/** A request without a name aborts the job of that number. */
export interface WorkerRequest {
  readonly id: number;
  readonly name?: JobName;
  readonly input?: unknown;
}

export interface WorkerReply {
  readonly id: number;
  readonly isLast: boolean;
  readonly answer?: unknown;
  readonly error?: string;
}

/** A phone has little memory. The check and the adviser each have this much. */
export const SEARCH_MEBIBYTES = 384;
