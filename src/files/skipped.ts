/** Why a file is passed over, in the words of the reports. */
const SKIP_REASONS = {
  ignored: 'ignored by the config',
  'own-file': 'a config, solutions file or report of sokoban-solve',
  document: 'documentation',
  media: 'a picture, sound, font or program',
  hidden: 'hidden, installed, or the backup of an editor',
  generated: 'kept by an engine or a tool',
  tileset: 'a tileset or template, not a map',
  'no-grid': 'code with no board',
  binary: 'binary data, outside any folder of levels',
  'no-level': 'no level was found in it, and it is in no folder of levels',
} as const;

export type SkipReason = keyof typeof SKIP_REASONS;

/** A file that a run met and did not check. A folder that was not entered is one too, with a slash at its end. */
export interface SkippedFile {
  readonly file: string;
  readonly reason: SkipReason;
}

/** A shard of another version may give a reason that this one lacks. */
export function describeSkipped({ file, reason }: SkippedFile): string {
  return `passed over ${file}: ${SKIP_REASONS[reason] ?? reason}`;
}

/** It was passed over for want of a level, and not for what it is. */
export function mayHaveHeldLevels({ reason }: SkippedFile): boolean {
  return reason === 'no-level';
}
