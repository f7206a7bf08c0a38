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
import { type Grid, isNumberGrid, looksLikeBoard, rowsOfGrid } from './grids.ts';
import { checkJson, JsonValue } from './json-value.ts';

const BOARD_KEY = /^(?:rows|board|grid|map|layout|tiles|cells|data|level|stage|xsb)$/i;
/** Notes may quote boards, and a legend lists their symbols. */
const NO_BOARD_KEY = /^(?:legend|notes|solutions?|description|comments?)$/i;
const MAX_DEPTH = 6;

/** A place in the file where a level stands, or should. */
interface Entry {
  readonly value: JsonValue;
  /** Absent where an item among levels is none. */
  readonly grid?: Grid;
  readonly properties: readonly JsonValue[];
}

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
      const name = key && !BOARD_KEY.test(key) ? key : undefined;
      if (name && details.title) details.label ??= name;
      else if (name) details.title = { text: name, ...finder.at(keyOffset) };
      yield assembleLevel(++number, board, details);
    }
  }
  return { faults: [], notes, levels: { [Symbol.iterator]: levels } };
}

function entryOf(value: JsonValue, alphabet: Alphabet): Entry | undefined {
  if (NO_BOARD_KEY.test(value.key ?? '')) return undefined;
  if (value.kind !== 'object') {
    return looksLikeBoard({ value }, alphabet, false) ? { value, grid: { value }, properties: [] } : undefined;
  }
  const properties = [...value.children()];
  const widthProperty = properties.find(({ key }: JsonValue): boolean => key === 'width');
  const width = /^[1-9]\d*$/.test(widthProperty?.content ?? '') ? Number(widthProperty?.content) : undefined;
  const isBoard = (each: JsonValue): boolean =>
    !NO_BOARD_KEY.test(each.key ?? '') && looksLikeBoard({ value: each, width }, alphabet, hasBoardName(each));
  // Under another key it is this object's board only if all else describes it; otherwise the key is a level's name.
  const containers = properties.filter(
    (each: JsonValue): boolean => !each.isScalar || (each.content.length > 2 && isBoard(each)),
  );
  const isDescribed = containers.length === 1 && properties.length > 1;
  const board = containers.find((each: JsonValue): boolean => (isDescribed || hasBoardName(each)) && isBoard(each));
  const others = properties.filter((each: JsonValue): boolean => each !== board);
  return board && { value, grid: { value: board, width }, properties: others };
}

function* entriesIn(value: JsonValue, alphabet: Alphabet, depth: number): Generator<Entry> {
  const own = entryOf(value, alphabet);
  if (own) yield own;
  if (own || depth === MAX_DEPTH || NO_BOARD_KEY.test(value.key ?? '')) return;
  // An item that is no level still takes its place in a list of levels, so that it shifts no other.
  let listsLevels: boolean | undefined;
  for (const child of value.children()) {
    let found = false;
    for (const entry of entriesIn(child, alphabet, depth + 1)) {
      found = true;
      yield entry;
    }
    if (found || (value.kind === 'object' && !hasBoardKey(child))) continue;
    listsLevels ??= hasLevelChild(value, alphabet);
    if (listsLevels) yield { value: child, properties: child.kind === 'object' ? [...child.children()] : [] };
  }
}

function hasBoardName({ key = '' }: JsonValue): boolean {
  return BOARD_KEY.test(key);
}

function hasBoardKey(value: JsonValue): boolean {
  return value.kind === 'object' && [...value.children()].some(hasBoardName);
}

function hasLevelChild(value: JsonValue, alphabet: Alphabet): boolean {
  for (const child of value.children()) if (entryOf(child, alphabet)) return true;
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
