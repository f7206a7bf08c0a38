import { resemblesBoard, type SymbolRows } from '../formats/board-likeness.ts';
import { MAX_SIDE } from '../game/level.ts';

/** A stretch of text that may be one row of a board. */
interface RowCandidate {
  readonly start: number;
  readonly end: number;
  readonly symbols: SymbolRows[0];
}

/** Where a grid stands in a text. */
export interface GridPlace {
  readonly offset: number;
  /** Where its last row starts, if it has its rows apart. */
  readonly lastRow?: number;
  /** Its rows stand one under the other. */
  readonly isDrawn: boolean;
}

const MIN_SIDE = 3;
const MAX_KINDS_IN_ROW = 8;
/** Between two rows of one grid stand only punctuation, a key or a few tags. */
const MAX_GAP = 200;
const LONGEST_BOARD = MAX_SIDE * (MAX_SIDE + 2);

/** The ways in which a syntax may wrap a row. Each has the row in its last group. */
const WRAPPED_ROWS = [
  /(["'`])((?:(?!\1).)*)\1/g,
  /[>\]]([^<>[\]\n]+)[<[]/g,
  /[[(]([^()[\]\n]+)[)\]]/g,
  // After a key, a list's dash or a keyword.
  /^[ \t]*(?:[\w.[\]]+ ?[=:] ?|- |\d* ?[A-Za-z]{3,}\d* )(.+)/gm,
  /^(.+)/gm,
  // In a text of several lines, whose first and last rows share their lines with its quotes or tags.
  /^(?:.*(?:["'`>]|\[\[?)(?=[^"'`<>[\]\n]{3,}$))?([^"'`<>[\]\n]+)/gm,
];
/** Numbers, names or quoted symbols between commas or semicolons, or short symbols between spaces. */
const CELL_LIST =
  /(?:(?<![\w.])[-:]?\w{1,16}|"[^"\n]{1,16}"|'[^'\n]{1,16}')(?:[,;][ \t]*(?:[-:]?\w{1,16}|"[^"\n]{1,16}"|'[^'\n]{1,16}')){2,62500}|\b\w{1,2}(?:[ \t]+\w{1,2}\b){2,62500}/g;
const CELL = /"([^"]*)"|'([^']*)'|-?\w+/g;
const ROW_SEPARATORS = [/(?:\\r)?\\n|&#(?:10|xA);/, '|', '/', ',', ';', '!'];
const PADDING = /^[-_0]$/;
const COMMENT = /^[ \t]*(?:\/\/|--|;|%|\/?\*) /;
/** Grids that are not written as rows: the tile maps of Godot, Unity and LDtk. */
const TILE_MAP = /tile_(?:map_)?data = \w+Array\( ?["\d-]|^ *m_Tiles:\n *- first:|"intGridCsv": ?\[\s*\d/m;
/** Boxes and goals as lists of coordinates. */
const BOX_COORDINATES = /\b(?:boxes|crates) ?[:=]\s*[[({-][\s[({-]{1,40}(?:x ?[:=] ?)?\d/;
const GOAL_COORDINATES = /\b(?:goals|targets) ?[:=]\s*[[({-][\s[({-]{1,40}(?:x ?[:=] ?)?\d/;
const RUN_LENGTH_BOARD = /\d#(?:\|[\d#@+$*. _-]{2,999}){2,999}/;

/**
 * The places of grids that resemble Sokoban boards, in text whose syntax no reader knows. It knows no syntax either:
 * a grid is three or more rows that are wrapped alike, with the same text between each and the next.
 * One grid may be given more than once, and they come in no order.
 */
export function* gridsIn(text: string): Generator<GridPlace> {
  const encoded =
    TILE_MAP.exec(text) ?? RUN_LENGTH_BOARD.exec(text) ?? (GOAL_COORDINATES.test(text) && BOX_COORDINATES.exec(text));
  if (encoded) yield { offset: encoded.index, isDrawn: false };
  for (const pattern of WRAPPED_ROWS) yield* boardsAmong(wrappedRows(text, pattern), text);
  yield* boardsAmong(cellRows(text), text);
  yield* boardsAmong(elementRows(text), text);
  // A whole file may have been pasted into a string.
  const escaped = text.search(/(\S)\1\1\\["n]/);
  if (escaped >= 0 && !gridsIn(text.replace(/\\+n/g, '\n').replace(/\\+"/g, '"')).next().done)
    yield { offset: escaped, isDrawn: false };
}

function* wrappedRows(text: string, pattern: RegExp): Generator<RowCandidate> {
  for (const match of text.matchAll(pattern)) {
    const symbols = match[match.length - 1];
    if (symbols.length < MIN_SIDE || symbols.length > LONGEST_BOARD || COMMENT.test(match[0])) continue;
    const start = match.index + match[0].lastIndexOf(symbols);
    yield { start, end: start + symbols.length, symbols };
  }
}

function* cellRows(text: string): Generator<RowCandidate> {
  for (const { 0: list, index } of text.matchAll(CELL_LIST)) {
    const symbols = Array.from(list.matchAll(CELL), (cell: RegExpExecArray): string => cell[1] ?? cell[2] ?? cell[0]);
    yield { start: index, end: index + list.length, symbols };
  }
}

/** Rows whose cells are XML elements, as in `<row><tile>1</tile><tile>0</tile>…</row>`. */
function* elementRows(text: string): Generator<RowCandidate> {
  const cell = /<(\w+)(?:>([^<>]{1,16})<\/\1>| \w+="([^"]{1,16})" ?\/>)\s*/g;
  let row: { start: number; end: number; symbols: string[] } | undefined;
  for (const { 0: element, 2: content, 3: attribute, index } of text.matchAll(cell)) {
    if (row?.end !== index) {
      if (row) yield row;
      row = { start: index, end: index, symbols: [] };
    }
    row.symbols.push(content ?? attribute);
    row.end += element.length;
  }
  if (row) yield row;
}

function* boardsAmong(candidates: Iterable<RowCandidate>, text: string): Generator<GridPlace> {
  let rows: RowCandidate[] = [];
  let gap: string | undefined;
  for (const row of candidates) {
    if (holdsWholeBoard(row.symbols)) yield { offset: row.start, isDrawn: false };
    if (!mayBeRow(row.symbols)) continue;
    const previous = rows.at(-1);
    const next = previous && gapBetween(previous, row, text);
    if (previous && (next === undefined || next !== (gap ?? next))) {
      if (rows.length >= MIN_SIDE) yield* boardsInRun(rows, text);
      // The row that ended one run may be the first of the next.
      rows = next === undefined ? [] : [previous];
    }
    gap = next;
    rows.push(row);
  }
  yield* boardsInRun(rows, text);
}

/** A row has few kinds of symbol, and repeats one. This spares most lines of code and prose any closer look. */
function mayBeRow(symbols: SymbolRows[0]): boolean {
  if (symbols.length > MAX_SIDE) return false;
  const kinds = new Set<string>();
  for (const symbol of symbols) if (kinds.add(symbol).size > MAX_KINDS_IN_ROW) return false;
  return kinds.size < symbols.length;
}

/** Without indentation, and without digits, which count the rows in `row1=`, `row2=`. */
function gapBetween(row: RowCandidate, next: RowCandidate, text: string): string | undefined {
  return next.start - row.end > MAX_GAP ? undefined : text.slice(row.end, next.start).replace(/[\d \t]/g, '');
}

/** Titles, keys and sizes may be wrapped as the rows are, so a board is looked for from each row that is all wall. */
function* boardsInRun(run: readonly RowCandidate[], text: string): Generator<GridPlace> {
  const rows = run.map(({ symbols }: RowCandidate): SymbolRows[0] => symbols);
  const placeOf = (first: number, end: number): GridPlace => ({
    offset: run[first].start,
    lastRow: run[end - 1].start,
    isDrawn: text.slice(run[first].end, run[first + 1].start).includes('\n'),
  });
  if (isBoard(rows)) yield placeOf(0, rows.length);
  for (let first = 0; first < rows.length; first++) {
    const wall = wallOfOuterRow(rows[first]);
    // Of several rows of padding, only the first is tried.
    if (wall === undefined || (PADDING.test(wall) && first > 0 && wallOfOuterRow(rows[first - 1]) === wall)) continue;
    let end = first + 1;
    while (end < Math.min(rows.length, first + MAX_SIDE) && rows[end].indexOf(wall) < rows[end].lastIndexOf(wall))
      end++;
    if (end - first < rows.length && isBoard(rows.slice(first, end))) yield placeOf(first, end);
    // Rows of padding may stand above the wall.
    if (!PADDING.test(wall)) first = end - 1;
  }
}

/** The top and bottom rows of a board have only wall and outside, and three squares of wall side by side. */
function wallOfOuterRow(row: SymbolRows[0]): string | undefined {
  const cells = [...row];
  if (new Set(cells).add(' ').size > 3) return undefined;
  const tripled = cells.filter(
    (cell: string, x: number): boolean => cell.trim() !== '' && cell === cells[x + 1] && cell === cells[x + 2],
  );
  return tripled.find((cell: string): boolean => !PADDING.test(cell)) ?? tripled[0];
}

/** A string with a separator between its rows, or a flat list of cells that some width folds into a walled grid. */
function holdsWholeBoard(symbols: SymbolRows[0]): boolean {
  if (symbols.length < MIN_SIDE * (MIN_SIDE + 2)) return false;
  if (typeof symbols === 'string') {
    if (!/^.{0,99}?(\S)\1\1/.test(symbols)) return false;
    const rowsAt = (separator: RegExp | string): string[] => symbols.split(separator).filter(Boolean);
    if (ROW_SEPARATORS.map(rowsAt).some(isBoard)) return true;
    // Base64, and a heading in a rule of dashes, can be folded into a walled grid too.
    if (/^[-=_~*/ ]|AAAA/.test(symbols)) return false;
  }
  for (let width = MIN_SIDE; width <= MAX_SIDE && width * MIN_SIDE <= symbols.length; width++) {
    if (symbols.length % width !== 0) continue;
    const rowAt = (y: number): SymbolRows[0] => symbols.slice(y * width, (y + 1) * width);
    const height = symbols.length / width;
    const wall = wallOfOuterRow(rowAt(0));
    if (wall && wall === wallOfOuterRow(rowAt(height - 1)) && isBoard([...Array(height).keys()].map(rowAt)))
      return true;
  }
  return false;
}

/** Rows cut blindly from any text need a plainer outline than those that a reader has found. */
function isBoard(rows: SymbolRows): boolean {
  if (rows.length < MIN_SIDE || rows.length > MAX_SIDE || !rows.every(mayBeRow)) return false;
  const [top, bottom] = [rows[0], rows[rows.length - 1]].map(wallOfOuterRow);
  const edge = top ?? bottom;
  // Machine words and sorted lists of numbers repeat digits as a board repeats walls.
  if (
    edge?.startsWith('0x') ||
    rows.every((row: SymbolRows[0], y: number): boolean => y === 0 || Number(row) > Number(rows[y - 1]))
  )
    return false;
  if (edge === undefined || !rows.every((row: SymbolRows[0]): boolean => row.includes(edge))) return false;
  const enclosing = rows.filter((row: SymbolRows[0]): boolean => encloses(row, edge)).length;
  const width = rows[0].length;
  const isWideRectangle = width >= MIN_SIDE + 2 && rows.every(({ length }: SymbolRows[0]): boolean => length === width);
  return 2 * enclosing >= rows.length - 2 && (top === bottom || isWideRectangle) && resemblesBoard(rows);
}

/** Something else stands between two of the row's walls. */
function encloses(row: SymbolRows[0], wall: string): boolean {
  return [...row.slice(row.indexOf(wall), row.lastIndexOf(wall))].some((symbol: string): boolean => symbol !== wall);
}
