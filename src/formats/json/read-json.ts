import { type BoardPart, BoardReader, faultyBoard } from '../board.ts';
import { assembleLevel } from '../level-details.ts';
import { tooManyLevels } from '../limits.ts';
import { noteOf } from '../notes.ts';
import { PositionFinder } from '../positions.ts';
import type { DialectChoice } from '../recognise.ts';
import type { Row } from '../rows.ts';
import { Alphabet } from '../text/line-shape.ts';
import type { Note, PackContent, ParsedLevel } from '../types.ts';
import { readDetails, readPackNotes } from './details.ts';
import { type Entry, entriesIn, entryOf, hasBoardName, hasLevelChild, MAX_DEPTH } from './entries.ts';
import { isNumberGrid, rowsOfGrid } from './grids.ts';
import { checkJson, JsonValue } from './json-value.ts';

/** Reads the levels wherever they are in a JSON file: alone, listed, named by their keys, or grouped into worlds. */
export function readJson(text: string, choice: DialectChoice): PackContent {
  const finder = new PositionFinder(text);
  const { error, comments } = checkJson(text);
  if (error?.isTooLong) return { faults: [tooManyLevels()], notes: [], levels: [] };
  if (error) {
    const message = `This is not valid JSON: ${error.message}. Mend it here or just before.`;
    return { faults: [{ rule: 'syntax', message, ...finder.at(error.offset) }], notes: [], levels: [] };
  }
  const alphabet = new Alphabet(choice);
  const root = JsonValue.at(text, 0);
  const entries = (): Generator<Entry> => entriesIn(root, alphabet, 0);
  if (!hasBoard(entries())) return { faults: [], notes: [], levels: [] };

  const reader = new BoardReader(choice, function* (): Generator<Row[]> {
    const ownFinder = new PositionFinder(text);
    for (const { grid } of entries()) if (grid) yield rowsOfGrid(grid, ownFinder);
  });
  const notes = [
    ...packNotes(root, alphabet, finder, 0),
    ...comments.map(({ offset, text }: (typeof comments)[0]): Note => noteOf(text.trim(), finder.at(offset))),
  ];
  function* levels(): Generator<ParsedLevel> {
    let number = 0;
    for (const entry of entries()) {
      const board = boardOf(entry, reader, finder, choice);
      const details = readDetails(entry.properties, finder);
      const { key, keyOffset } = entry.value;
      const name = key && !hasBoardName(entry.value) ? key : undefined;
      if (name && details.title) details.label ??= name;
      else if (name) details.title = { text: name, ...finder.at(keyOffset) };
      yield assembleLevel(++number, board, details);
    }
  }
  return { faults: [], notes, levels: { [Symbol.iterator]: levels } };
}

function hasBoard(entries: Iterable<Entry>): boolean {
  for (const { grid } of entries) if (grid) return true;
  return false;
}

/** The properties of the objects around the levels. */
function packNotes(value: JsonValue, alphabet: Alphabet, finder: PositionFinder, depth: number): Note[] {
  if (depth === MAX_DEPTH || entryOf(value, alphabet)) return [];
  if (value.kind === 'array' && hasLevelChild(value, alphabet)) return [];
  const [own, inner] = [[] as JsonValue[], [] as Note[][]];
  for (const child of value.children()) {
    if (!entriesIn(child, alphabet, depth + 1).next().done) inner.push(packNotes(child, alphabet, finder, depth + 1));
    else if (value.kind === 'object') own.push(child);
  }
  if (inner.length === 0) return [];
  return [readPackNotes(own, finder), ...inner].flat();
}

function boardOf(
  { value, grid }: Entry,
  reader: BoardReader,
  finder: PositionFinder,
  choice: DialectChoice,
): BoardPart {
  if (!grid) {
    const at = finder.at(value.offset);
    const message = 'This stands among levels but has no board in known symbols. Give it "rows", or give a legend.';
    return faultyBoard(at, { rule: 'syntax', message, ...at });
  }
  const rows = rowsOfGrid(grid, finder);
  const { line, column } = rows[0];
  if (!choice.forced && !choice.legend && isNumberGrid(rows.map((row: Row): Row['symbols'] => row.symbols))) {
    const message = 'Games give these numbers different meanings. Give a legend, or pass --dialect gym.';
    return faultyBoard(rows[0], { rule: 'ambiguous-dialect', message, line, column });
  }
  return reader.read(rows);
}
