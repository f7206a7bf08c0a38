import type { ReadFault } from '../formats/types.ts';
import { inFileOrder, ProblemList } from './problem-list.ts';
import type { LevelRecord } from './record.ts';
import { syntax } from './rules/syntax.ts';
import type { CheckSettings } from './settings.ts';

/** The one record of a file with no readable level. */
export function emptyFileRecord(file: string, faults: readonly ReadFault[], settings: CheckSettings): LevelRecord {
  const list = new ProblemList(settings);
  list.addReadFaults(faults);
  if (!list.isInvalid) {
    list.add(syntax, { message: 'The file holds no level. Check its path, or name its symbols with --dialect.' });
  }
  return { file, level: null, title: '', status: 'invalid', seconds: 0, problems: inFileOrder(list.problems) };
}

/** Adds the faults of a file as a whole to one of its records, that of its first level as a rule. */
export function withFileFaults(
  record: LevelRecord,
  faults: readonly ReadFault[],
  settings: CheckSettings,
): LevelRecord {
  if (faults.length === 0) return record;
  const list = new ProblemList(settings);
  list.addReadFaults(faults);
  return { ...record, problems: inFileOrder([...list.problems, ...record.problems]) };
}
