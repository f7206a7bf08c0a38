import type { StopReason } from '../search/types.ts';

export type Severity = 'error' | 'warning';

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

/** All that is known about one level: a line of `--format jsonl`. */
export interface LevelRecord {
  readonly file: string;
  /** Its place in the file, from 1; null for a file with no readable level. */
  readonly level: number | null;
  readonly title: string;
  readonly status: 'solvable' | 'unsolvable' | 'unknown' | 'invalid';
  readonly reason?: StopReason | 'crashed';
  readonly solution?: string;
  readonly keys?: string;
  readonly pushes?: number;
  readonly moves?: number;
  readonly lowerBound?: number;
  readonly optimal?: boolean;
  readonly seconds: number;
  readonly work?: number;
  readonly states?: number;
  readonly problems: readonly Problem[];
}
