import { INIT_ADVICE } from '../formats/advice.ts';
import type { Note, Pack, ParsedLevel } from '../formats/types.ts';
import { isCount, type Par, type ParNames, parsIn, parsOfLevel } from '../lint/pars.ts';
import { badLintNote, syntax } from '../lint/rules/read-faults.ts';
import { nameOfPar, wrongPar } from '../lint/rules/wrong-par.ts';
import { quote } from '../wording.ts';
import { isLintNote } from './lint-note.ts';
import { type Fault, inFileOrder, ProblemList } from './problem-list.ts';
import type { LevelRecord } from './record.ts';
import { type CheckSettings, severityOf } from './settings.ts';

/** What is wrong with a file as a whole: its reader's faults, and `Lint:` notes and pars that belong to no level. */
export function faultsOfFile({ faults, notes }: Pack, parNames: ParNames = {}): readonly Fault[] {
  const strayNotes = notes.filter(isLintNote).map(({ line, column }: Note): Fault => {
    const message =
      'This Lint note belongs to no level. Put it directly under a board, or put its settings in the config.';
    return { rule: badLintNote.name, message, line, column };
  });
  const strayPars = parsIn(notes, parNames)
    .filter(isCount)
    .map((par: Par): Fault => {
      const message = `This ${nameOfPar(par)} belongs to no level, so it cannot be checked. Put it with each level that it is for, or rename it.`;
      return { rule: wrongPar.name, message, line: par.at.line, column: par.at.column };
    });
  return [...faults, ...strayNotes, ...strayPars];
}

/**
 * Faults for the names in `pars` that none of a run's levels has, which are likely misspelt. They are only warnings
 * where the levels may be just a part of the project. It reads no further than it must.
 */
export function faultsOfParNames(
  names: Iterable<string>,
  levels: Iterable<{ readonly parsed?: ParsedLevel; readonly parNames?: ParNames }>,
  settings: CheckSettings,
  isWholeProject: boolean,
): Fault[] {
  const unused = new Set(names);
  if (unused.size === 0 || severityOf(wrongPar, settings) === 'off') return [];
  for (const { parsed, parNames = {} } of levels) {
    for (const { name = '' } of parsed ? parsOfLevel(parsed, parNames) : []) unused.delete(name);
    if (unused.size === 0) break;
  }
  return Array.from(unused, (name: string): Fault => {
    const message = `No level of this run has the ${quote(name)} that "pars" names. Correct its spelling there, or remove it.`;
    return { rule: wrongPar.name, message, line: 1, column: 1, ceiling: isWholeProject ? 'error' : 'warning' };
  });
}

/** The settings for a file that has names of its own for its pars. The same object if that changes nothing. */
export function withParNames(settings: CheckSettings, pars = settings.pars): CheckSettings {
  return pars === settings.pars || severityOf(wrongPar, settings) === 'off' ? settings : { ...settings, pars };
}

/** The one record of a file with no readable level. */
export function emptyFileRecord(file: string, faults: readonly Fault[], settings: CheckSettings): LevelRecord {
  const list = new ProblemList(settings);
  list.addReadFaults(faults);
  if (!list.isInvalid) {
    const message = `The file holds no level. Check its path, or name its symbols with --dialect.${INIT_ADVICE}`;
    list.addReadFaults([{ rule: syntax.name, message, line: 1, column: 1 }]);
  }
  return { file, level: null, title: '', status: 'invalid', seconds: 0, problems: inFileOrder(list.problems) };
}

/** Adds the faults of a file as a whole to one of its records, that of its first level as a rule. */
export function withFileFaults(record: LevelRecord, faults: readonly Fault[], settings: CheckSettings): LevelRecord {
  if (faults.length === 0) return record;
  const list = new ProblemList(settings);
  list.addReadFaults(faults);
  return { ...record, problems: inFileOrder([...list.problems, ...record.problems]) };
}
