import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { checkData } from '../check/check-data.ts';
import { UsageError } from '../errors.ts';
import type { LevelSelection } from '../files/level-selection.ts';
import { LevelSource } from '../files/level-source.ts';
import type { SkippedFile } from '../files/skipped.ts';
import { XSB } from '../formats/dialects.ts';
import type { Pack, ParsedLevel } from '../formats/types.ts';
import { textRows } from '../formats/write/pack-to-write.ts';
import type { BenchInput, BenchLevel, BenchResult, LevelRun, OmittedLevels } from './types.ts';

/** The source, the library and the bundle all lie two folders deep. */
export const BUILT_IN_PACK = new URL('../../levels/graded.xsb', import.meta.url);

export function builtInSource(selection: LevelSelection | undefined): LevelSource {
  return new LevelSource([{ file: 'built-in', content: readFileSync(BUILT_IN_PACK), walked: false }], {}, selection);
}

interface FileLevels {
  readonly valid: BenchLevel[];
  readonly taken: number[];
  readonly invalid: number[];
  /** How many levels the file holds, if `--level` chose among them. */
  readonly size?: number;
}

/** The valid levels of each file that has any. A file with no readable level is an error. */
export function benchInputOf(source: LevelSource, hasSelection: boolean): BenchInput {
  const files = new Map<string, FileLevels>();
  const skipped: SkippedFile[] = [];
  const listener = {
    onRead: (file: string, pack: Pack): unknown =>
      files.set(file, { valid: [], taken: [], invalid: [], size: hasSelection ? levelCountOf(pack) : undefined }),
    onSkipped: (file: SkippedFile): unknown => skipped.push(file),
  };
  for (const { file, parsed, fileFaults } of source.levels(listener)) {
    if (!parsed) throw new UsageError(`${file}: ${fileFaults[0].message}`);
    const { valid, taken, invalid } = files.get(file) as FileLevels;
    const level = benchLevel(file, parsed);
    taken.push(parsed.number);
    if (level) valid.push(level);
    else invalid.push(parsed.number);
  }
  const leftOut = [...files].flatMap(
    ([pack, { taken, invalid, size = taken.length }]: [string, FileLevels]): OmittedLevels[] => {
      const unselected = size - taken.length;
      if (unselected > 0) return [{ pack, invalid, selected: taken, unselected }];
      return invalid.length > 0 ? [{ pack, invalid, unselected }] : [];
    },
  );
  const packs = [...files.values()].flatMap(({ valid }: FileLevels): BenchLevel[][] =>
    valid.length > 0 ? [valid] : [],
  );
  return { packs, leftOut, skipped };
}

function levelCountOf(pack: Pack): number {
  let levels = 0;
  for (const _ of pack.levels) levels++;
  return levels;
}

/** Undefined for a level whose data is invalid. */
function benchLevel(pack: string, parsed: ParsedLevel): BenchLevel | undefined {
  const { level } = checkData(parsed);
  if (!level || !parsed.board) return undefined;
  // A level may be open only by the tutorials' rules or by its own Lint note, and either way the edge is its wall.
  const xsb = `${textRows({ ...parsed.board, edgeIsWall: true }, XSB).join('\n')}\n`;
  const id = createHash('sha256').update(xsb).digest('hex').slice(0, 12);
  return { pack, number: parsed.number, title: parsed.title, id, xsb, level };
}

export function levelRun({ pack, number, title, id }: BenchLevel, result: BenchResult): LevelRun {
  return { pack, level: number, title, id, ...result };
}
