import { readFileSync } from 'node:fs';
import { DuplicateFinder, withCurrentPuzzle } from '../check/duplicates.ts';
import type { Excerpt } from '../check/excerpts.ts';
import type { Problem } from '../check/record.ts';
import { fileError, UsageError } from '../errors.ts';
import type { Input } from '../files/inputs.ts';
import { isStream, readInput } from '../files/read-file.ts';
import { count } from '../wording.ts';
import type { CheckedLevel } from './checked-level.ts';
import { type RecordLine, readRecordLines, type Stamps } from './record-lines.ts';
import { boardOf, isSameRun, type ShardedRun, type ShardStamp, shardOf } from './shard.ts';
import { Summary } from './summary.ts';

interface ShardLine extends RecordLine {
  readonly shard: ShardStamp;
}

interface MergedRun {
  readonly whole: ShardedRun;
  readonly levels: readonly CheckedLevel[];
  readonly summary: Summary;
}

/** The most shards that one message names. */
const MAX_NAMED = 10;

/** What an unsharded run would have given, from the records of its shards. Throws unless every level has one. */
export async function mergeShards(inputs: readonly Input[]): Promise<MergedRun> {
  const lines = await readShards(inputs);
  const whole = lines[0].shard;
  const { files, skippedFiles, skipped = [] } = whole;
  const summary = Object.assign(new Summary(), { files, skippedFiles, skipped });
  const duplicates = new DuplicateFinder();
  const levels = lines.map(({ record: own, digest, shard }: ShardLine): CheckedLevel => {
    const board = boardOf(shard);
    const record = duplicates.mark(withCurrentPuzzle(own, board));
    summary.add(record);
    summary.stoppedBy ??= shard.stoppedBy;
    summary.seconds += record.seconds;
    return {
      record,
      parsed: { board },
      excerpt: (problem: Problem): Excerpt => shard.excerpts?.[own.problems.indexOf(problem)] ?? [],
      stamps: (): Stamps => ({ digest }),
    };
  });
  summary.seconds = Math.round(summary.seconds * 1000) / 1000;
  return { whole, levels, summary };
}

/** A line for each level, in the run's order. Lines without a stamp, which a resume file may keep, play no part. */
async function readShards(inputs: readonly Input[]): Promise<ShardLine[]> {
  const byPosition = new Map<number, ShardLine>();
  let first: { readonly file: string; readonly shard: ShardStamp } | undefined;
  let unsharded: string | undefined;
  for (const { file, walked } of inputs) {
    if (walked && !file.endsWith('.jsonl')) continue;
    const lines = [...readRecordLines(await bytesOf(file), file)];
    const stamped = lines.filter(isShardLine);
    if (lines.length > 0 && stamped.length === 0) unsharded ??= file;
    for (const line of stamped) {
      const { shard } = line;
      first ??= { file, shard };
      if (!isSameRun(shard, first.shard)) {
        throw new UsageError(
          `${file} and ${first.file} are not from one run. Run the odd one again, with the same files, paths, settings, version and n as the others.`,
        );
      }
      // A shard that was run again may come twice.
      if (!byPosition.has(shard.position) || !shard.stoppedBy) byPosition.set(shard.position, line);
    }
  }
  const fault = first ? describeGaps(byPosition, first.shard) : 'found no records to merge';
  if (fault && unsharded)
    throw new UsageError(`${fault}. ${unsharded} is not from a shard: make it with --shard i/n --format jsonl.`);
  if (fault) throw new UsageError(fault);
  return [...byPosition.values()].sort((a: ShardLine, b: ShardLine): number => a.shard.position - b.shard.position);
}

/** Records are not held to the size limit of level files. */
async function bytesOf(file: string): Promise<Uint8Array> {
  try {
    return isStream(file) ? await readInput(file) : readFileSync(file);
  } catch (error) {
    throw error instanceof UsageError ? error : fileError('read', file, error);
  }
}

function isShardLine(line: RecordLine): line is ShardLine {
  const { shard } = line;
  return (
    typeof shard?.run === 'string' &&
    [shard.count, shard.position, shard.levels].every(
      (value: number): boolean => Number.isInteger(value) && value > 0,
    ) &&
    shard.position <= shard.levels
  );
}

/** Names the shards that lack the record of a level. Empty if none does. */
function describeGaps(byPosition: ReadonlyMap<number, ShardLine>, whole: ShardedRun): string {
  const lacking = new Map<number, number>();
  for (let position = 1; position <= whole.levels; position++) {
    const line = byPosition.get(position);
    const index = shardOf(position, whole.count);
    if (!line || line.shard.stoppedBy === 'interrupt') lacking.set(index, (lacking.get(index) ?? 0) + 1);
  }
  const faults = [...lacking]
    .sort(([a]: [number, number], [b]: [number, number]): number => a - b)
    .map(([index, levels]: [number, number]): string => {
      const state = byPosition.has(index) ? `is cut short: it lacks ${count(levels, 'level')}` : 'is missing';
      return `shard ${index}/${whole.count} ${state}`;
    });
  const more = faults.length > MAX_NAMED ? `; and ${faults.length - MAX_NAMED} more` : '';
  return faults.slice(0, MAX_NAMED).join('; ') + more;
}
