import type { LevelRecord } from '../check/record.ts';
import { mayHaveHeldLevels, type SkippedFile } from '../files/skipped.ts';
import { count, listOf } from '../wording.ts';

const MAX_SKIPS_NAMED = 5;

/** The totals of a run. */
export class Summary {
  files = 0;
  /** Files that were passed over: they hold no levels, or the config ignores them. */
  skippedFiles = 0;
  /** Which they are, and why. Shards of version 0.1.0 give only their number. */
  skipped: SkippedFile[] = [];
  /** Files that could not be read, or lack a level that was asked for. */
  failedFiles = 0;
  levels = 0;
  solvable = 0;
  /** Solvable, with the minimum proved. */
  optimal = 0;
  unsolvable = 0;
  unknown = 0;
  invalid = 0;
  errors = 0;
  /** The errors that are `undecided`. */
  undecided = 0;
  warnings = 0;
  /** What ended the run before every level had its full budget. */
  stoppedBy?: 'interrupt' | 'total-time' | 'fail-fast';
  seconds = 0;

  skip(file: SkippedFile): void {
    this.skippedFiles++;
    this.skipped.push(file);
  }

  add({ status, optimal, problems }: LevelRecord): void {
    this.levels++;
    this[status]++;
    if (optimal) this.optimal++;
    for (const { rule, severity } of problems) {
      if (severity === 'warning') this.warnings++;
      else this.errors++;
      if (severity === 'error' && rule === 'undecided') this.undecided++;
    }
  }
}

/** Names the files that were passed over if they are few, or else the few that were not passed over for what they are. */
export function describeSkips({ skippedFiles, skipped }: Summary): string {
  const namesOf = (files: readonly SkippedFile[]): string => listOf(files.map(({ file }: SkippedFile): string => file));
  if (skippedFiles <= MAX_SKIPS_NAMED && skipped.length === skippedFiles) return `Passed over ${namesOf(skipped)}.`;
  const notable = [skipped.filter(mayHaveHeldLevels), skipped.filter(isHiddenFolder)].flatMap(
    (files: SkippedFile[]): SkippedFile[] => (files.length <= MAX_SKIPS_NAMED ? files : []),
  );
  const named = notable.length > 0 ? `, among them ${namesOf(notable)}` : '';
  return `Passed over ${count(skippedFiles, 'other file')}${named}.`;
}

function isHiddenFolder({ file, reason }: SkippedFile): boolean {
  return reason === 'hidden' && file.endsWith('/');
}

/** A note of the files that were passed over and are not in the list, if there are any. */
export function describeUnnamedSkips({ skippedFiles, skipped }: Summary): string | undefined {
  const unnamed = skippedFiles - skipped.length;
  return unnamed > 0 ? `passed over ${count(unnamed, 'file')} that the shards do not name` : undefined;
}

/** Some levels have no record at all. */
export function isIncomplete({ failedFiles, stoppedBy }: Summary): boolean {
  return failedFiles > 0 || stoppedBy === 'interrupt' || stoppedBy === 'fail-fast';
}
