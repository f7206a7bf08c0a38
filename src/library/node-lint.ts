import type { LevelRecord } from '../check/record.ts';
import { fitResources } from '../run/threads/machine.ts';
import { type LintOptions, type LintSource, lintWithin } from './lint.ts';

/**
 * Lints the content of one file, or several named files, on the calling thread. Gives a record for each level, as
 * `sokoban-solve lint --format jsonl` prints them. It reads no config and no file. Its memory is fitted to the machine.
 * @throws LintError or FormatOptionError for a bad option, and TypeError for bad input. Faults in the levels are
 * problems in the records.
 */
export function lint(
  input: string | Uint8Array | Iterable<LintSource>,
  options: LintOptions = {},
): Promise<LevelRecord[]> {
  return lintWithin(input, options, (wanted?: number): number => fitResources(1, wanted).memory);
}
