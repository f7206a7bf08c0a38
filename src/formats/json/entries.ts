import type { Alphabet } from '../text/line-shape.ts';
import { type Grid, looksLikeBoard } from './grids.ts';
import type { JsonValue } from './json-value.ts';

const BOARD_KEY = /^(?:rows|board|grid|map|layout|tiles|cells|data|level|stage|xsb)$/i;
/** Notes may quote boards, and a legend lists their symbols. */
const NO_BOARD_KEY = /^(?:legend|notes|solutions?|description|comments?)$/i;
/** Unlike `data` or `tiles`, these can mean little else. */
const SURE_BOARD_KEY = /^(?:rows|board|grid|xsb)$/i;
const LEVELS_KEY = /^(?:levels|stages|puzzles)$/i;
export const MAX_DEPTH = 6;

/** A place in the file where a level stands, or should. */
export interface Entry {
  readonly value: JsonValue;
  /** Absent where an item among levels is none. */
  readonly grid?: Grid;
  readonly properties: readonly JsonValue[];
}

export function entryOf(value: JsonValue, alphabet: Alphabet): Entry | undefined {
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
  const holdsLevels = (each: JsonValue): boolean =>
    LEVELS_KEY.test(each.key ?? '') || each.key === 'worlds'
      ? each.firstChildren(1).some((item: JsonValue): boolean => !item.isScalar || isBoard(item))
      : stemOf(each) === stemOf(board as JsonValue) && isBoard(each);
  if (!board || others.some(holdsLevels)) return undefined;
  return { value, grid: { value: board, width }, properties: others };
}

/** A key without its number: `level1` and `level2` name things of one kind. */
function stemOf({ key = '' }: JsonValue): string {
  return key.replace(/[\d _-]/g, '');
}

export function* entriesIn(value: JsonValue, alphabet: Alphabet, depth: number): Generator<Entry> {
  const own = entryOf(value, alphabet);
  if (own) yield own;
  if (own || depth === MAX_DEPTH || NO_BOARD_KEY.test(value.key ?? '')) return;
  let levelStems: ReadonlySet<string> | undefined;
  for (const child of value.children()) {
    let found = false;
    for (const entry of entriesIn(child, alphabet, depth + 1)) {
      found = true;
      yield entry;
    }
    if (found || (value.kind === 'object' && NO_BOARD_KEY.test(child.key ?? ''))) continue;
    levelStems ??= stemsOfLevels(value, alphabet);
    // What should be a level takes its place though it is none, so that it is reported and shifts no other.
    if (isMeantAsLevel(child, value, levelStems)) {
      yield { value: child, properties: child.kind === 'object' ? [...child.children()] : [] };
    }
  }
}

/** The items of a list have no keys, so one level among them tells all. */
function stemsOfLevels(parent: JsonValue, alphabet: Alphabet): ReadonlySet<string> {
  if (parent.kind === 'array') return new Set(hasLevelChild(parent, alphabet) ? [''] : []);
  const stems = new Set<string>();
  for (const child of parent.children())
    if (!stems.has(stemOf(child)) && entryOf(child, alphabet)) stems.add(stemOf(child));
  return stems;
}

function isMeantAsLevel(value: JsonValue, parent: JsonValue, levelStems: ReadonlySet<string>): boolean {
  if (levelStems.has(stemOf(value))) return true;
  if (value.isScalar) return false;
  if (LEVELS_KEY.test(parent.key ?? '') && (parent.kind === 'array' || levelStems.size > 0)) return true;
  if (value.kind === 'array') return levelStems.size > 0 && isBlockOfText(value);
  const isBoardList = ({ kind, key = '' }: JsonValue): boolean => kind === 'array' && SURE_BOARD_KEY.test(key);
  return [...value.children()].some(levelStems.size > 0 ? hasBoardName : isBoardList);
}

/** Strings of one length that repeat a symbol, as the walls of a board in unknown symbols do. */
function isBlockOfText(list: JsonValue): boolean {
  const rows = list.firstChildren(3);
  const isRow = ({ kind, content }: JsonValue): boolean =>
    kind === 'string' && content.length === rows[0].content.length;
  return rows.length === 3 && rows.every(isRow) && /^(.)\1{2,}$/.test(rows[0].content.slice(0, 999).trim());
}

export function hasBoardName({ key = '' }: JsonValue): boolean {
  return BOARD_KEY.test(key);
}

export function hasLevelChild(value: JsonValue, alphabet: Alphabet): boolean {
  for (const child of value.children()) if (entryOf(child, alphabet)) return true;
  return false;
}
