// The recorded runs from which the portfolio is fitted: one JSON line for each level.

import { readFileSync } from 'node:fs';

/** How far a strategy had got. `virtualTime` is its work divided by its weight factor, as the portfolio counts it. */
export interface Checkpoint {
  readonly virtualTime: number;
  readonly work: number;
  /** Of processor time. */
  readonly seconds: number;
}

/** One strategy alone on one level. */
export interface SoloRun {
  /** It settled the level at its last checkpoint. */
  readonly settles: boolean;
  /** It had nothing more to try at its last checkpoint. */
  readonly ends: boolean;
  readonly checkpoints: readonly Checkpoint[];
}

export interface LevelRuns {
  readonly name: string;
  readonly boxes: number;
  /** The time that record.ts was given for each level. */
  readonly seconds: number;
  readonly strategies: Readonly<Record<string, SoloRun>>;
}

export function readRuns(paths: readonly string[]): LevelRuns[] {
  const lines = paths.flatMap((path: string): string[] => readFileSync(path, 'utf8').trim().split('\n'));
  return lines.map((line: string): LevelRuns => JSON.parse(line));
}
