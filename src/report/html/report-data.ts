import type { LevelRecord } from '../../lint/record.ts';

/** A `Picture` in JSON. */
export interface BoardData {
  readonly width: number;
  readonly height: number;
  /** One digit a square: its flags. */
  readonly squares: string;
  readonly players: readonly number[];
  readonly deadSquares?: readonly number[];
}

/** What the page is told about one level: a line of JSON in its `#levels` element. */
export interface LevelData extends LevelRecord {
  readonly board?: BoardData;
}
