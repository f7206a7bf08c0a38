import type { Excerpt } from '../check/excerpts.ts';
import type { CheckSettings } from '../check/settings.ts';
import type { LevelSource, SourceLevel } from '../files/level-source.ts';
import type { SkippedFile } from '../files/skipped.ts';
import type { Pack, ParsedBoard } from '../formats/types.ts';
import { Digest, describeSettings } from './digest.ts';
import type { Summary } from './summary.ts';

/** The value of `--shard`. Levels go to the shards round-robin, since a pack's hard ones tend to lie together. */
export interface Shard {
  /** From 1. */
  readonly index: number;
  readonly count: number;
}

/** A shard, with what its caller wants passed on to `merge`. */
export interface ShardRequest extends Shard {
  readonly command: 'solve' | 'lint';
  readonly maxWarnings?: number;
  /** `--level` chose the levels. */
  readonly isSelection?: boolean;
}

/** A shard, and the whole run that it is part of. */
export interface ShardedRun extends ShardRequest, Pick<CheckSettings, 'minimize'> {
  /** A digest of the files and the settings. */
  readonly run: string;
  readonly levels: number;
  readonly files: number;
  readonly skippedFiles: number;
  /** Only the stamp of the run's first level has the list, which may be long. */
  readonly skipped?: readonly SkippedFile[];
}

/** The field `shard` of a record: all that `merge` needs to write any report without the level files. */
export interface ShardStamp extends ShardedRun {
  /** The level's place in the whole run, from 1. */
  readonly position: number;
  /** What denied the level its full budget. */
  readonly stoppedBy?: Summary['stoppedBy'];
  /** One for each of the record's problems. */
  readonly excerpts?: readonly Excerpt[];
  /** With one digit for each square. */
  readonly board?: Omit<ParsedBoard, 'squares' | 'positions'> & { readonly squares: string };
}

export function shardOf(position: number, count: number): number {
  return ((position - 1) % count) + 1;
}

export function isSameRun(first: ShardedRun, second: ShardedRun): boolean {
  return first.run === second.run && first.count === second.count;
}

/** Reads every file once ahead of the run, so that each record can tell how many belong with it. */
export function surveyRun(shard: ShardRequest, source: LevelSource, settings: CheckSettings): ShardedRun {
  const digest = new Digest().addText(describeSettings(settings));
  const skipped: SkippedFile[] = [];
  let [files, levels] = [0, 0];
  const onRead = (file: string, { text }: Pack): void => {
    digest.addText(file).addText(text);
    files++;
  };
  const onSkipped = (file: SkippedFile): unknown => skipped.push(file);
  for (const { parsed, position } of source.levels({ onRead, onSkipped })) {
    // The same text gives other boards under another legend or tileset.
    digest
      .addNumber(parsed?.number ?? 0)
      .addText(parsed?.dialect ?? '')
      .addBoard(parsed?.board);
    levels = position;
  }
  const { minimize } = settings;
  return { ...shard, run: String(digest), minimize, levels, files, skippedFiles: skipped.length, skipped };
}

export function stampOf(
  run: ShardedRun,
  { position, parsed }: SourceLevel,
  excerpts: readonly Excerpt[],
  stoppedBy: Summary['stoppedBy'],
): ShardStamp {
  const stamp = { ...run, skipped: position === 1 ? run.skipped : undefined, position, stoppedBy, excerpts };
  if (!parsed?.board) return stamp;
  const { width, height, squares, players, edgeIsWall } = parsed.board;
  return { ...stamp, board: { width, height, squares: squares.join(''), players, edgeIsWall } };
}

export function boardOf({ board }: ShardStamp): ParsedBoard | undefined {
  return board && { ...board, squares: Uint8Array.from(board.squares, Number) };
}
