import { tooManyLevels } from '../limits.ts';
import { readPackNotes } from '../literals/details.ts';
import { LevelFinder } from '../literals/find-levels.ts';
import type { Literal } from '../literals/literal.ts';
import { readEntries } from '../literals/read-literals.ts';
import { searchOf } from '../literals/search.ts';
import { noteOf } from '../notes.ts';
import { PositionFinder } from '../positions.ts';
import type { DialectChoice } from '../recognise.ts';
import type { Note, PackContent, ReadOptions } from '../types.ts';
import { checkJson, JsonValue } from './json-value.ts';

/** Objects deeper than this around the levels give the pack no notes. */
const MAX_NOTES_DEPTH = 6;

/** Reads the levels wherever they are in a JSON file: alone, listed, named by their keys, or grouped into worlds. */
export function readJson(text: string, choice: DialectChoice, options: ReadOptions): PackContent {
  const finder = new PositionFinder(text);
  const { error, comments } = checkJson(text);
  if (error?.isTooLong) return { faults: [tooManyLevels()], notes: [], levels: [] };
  if (error) {
    const message = `This is not valid JSON: ${error.message}. Mend it here or just before.`;
    return { faults: [{ rule: 'syntax', message, ...finder.at(error.offset) }], notes: [], levels: [] };
  }
  const search = searchOf(text, choice, options, false);
  const levelFinder = new LevelFinder(search);
  const root = JsonValue.at(text, 0);
  const entries = (): ReturnType<LevelFinder['entriesIn']> => levelFinder.entriesIn(root);
  const { faults, levels, first } = readEntries(entries, search);
  if (!first) return { faults, notes: [], levels };
  const notes = [
    ...(first.value === root ? [] : packNotes(root, levelFinder, finder, 0)),
    ...comments.map(({ offset, text }: (typeof comments)[0]): Note => noteOf(text.trim(), finder.at(offset))),
  ];
  return { faults, notes, levels };
}

/** The properties of the objects around the levels. */
function packNotes(value: Literal, levels: LevelFinder, finder: PositionFinder, depth: number): Note[] {
  if (depth === MAX_NOTES_DEPTH || levels.entryOf(value)) return [];
  const [own, inner] = [[] as Literal[], [] as Note[][]];
  for (const child of value.children()) {
    const [first] = levels.entriesIn(child);
    if (first?.value === child && value.kind === 'array') return [];
    if (first) inner.push(first.value === child ? [] : packNotes(child, levels, finder, depth + 1));
    else if (value.kind === 'object') own.push(child);
  }
  return inner.length === 0 ? [] : [readPackNotes(own, finder), ...inner].flat();
}
