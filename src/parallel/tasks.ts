import type { ParsedLevel } from '../formats/types.ts';
import type { LevelRecord } from '../lint/record.ts';
import type { CheckSettings } from '../lint/settings.ts';
import type { SolveResult, TeamMemory } from '../search/types.ts';
import type { LaneHandle } from './lane.ts';

export interface LevelTask {
  readonly file: string;
  readonly parsed: ParsedLevel;
  readonly knownSolution?: string;
}

/** Levels for one worker to check in turn. A batch of one may be slow, and only that has a team or reports progress. */
export interface Batch {
  readonly levels: readonly LevelTask[];
  readonly settings: CheckSettings;
  readonly lane: LaneHandle;
  readonly team?: TeamMemory;
  /** The number to put on progress messages, if any are wanted. */
  readonly progressId?: number;
}

/** What became of a batch. The levels past `records` were not checked. */
export interface BatchOutcome {
  readonly records: readonly LevelRecord[];
  /** The places of the levels that were refused memory which others held. */
  readonly starved: readonly number[];
  /** The first level without a record was given up as slow. */
  readonly metSlowLevel: boolean;
}

export interface ProgressMessage {
  readonly progressId: number;
  readonly known: SolveResult;
}
