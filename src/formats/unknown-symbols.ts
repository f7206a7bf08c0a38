import { WALL } from '../game/level.ts';
import { listOf } from '../wording.ts';
import { INIT_ADVICE } from './advice.ts';
import { Alphabet } from './alphabet.ts';
import { EMPTY_CELL } from './cells.ts';
import { likenessOf } from './classifier/classify.ts';
import { Likeness } from './classifier/likeness.ts';
import { type Dialect, LEGEND_MEANINGS, NAMED_ONLY_DIALECTS, symbolFor, XSB } from './dialects.ts';
import { type DialectFit, fitOf } from './recognise.ts';
import { type Census, countSymbols, positionInRow, type Row, symbolsOfRow } from './rows.ts';
import type { ReadFault, SourcePosition } from './types.ts';

/** So many unknown symbols on one board are taken for slips, and each is pointed at. */
const MAX_SLIPS = 2;
const MAX_SYMBOLS_LISTED = 8;

const COMMON_STRAYS = new Map([
  ['\t', "A tab stands in the board, and its width is anyone's guess. Replace it with spaces."],
  [';', 'A semicolon stands in the board. Replace it, or give its comment a line above or below the board.'],
  ['"', 'A quotation mark stands in the board. Keep only the rows, or make the whole file valid JSON.'],
]);

/** The dialect lacks more than slips would explain: a whole kind of piece, or symbols that come again and again. */
export function lacksManySymbols({ dialect, strays, players, boxes, goals }: DialectFit, census: Census): boolean {
  const lacking = [...census.keys()].filter((symbol: string): boolean => !dialect.meanings.has(symbol));
  if (lacking.includes('\t') || lacking.includes('"')) return false;
  if (strays <= MAX_SLIPS)
    return lacking.length > 1 && boxes === 0 && Math.max(players, goals) <= 1 && !census.has('.');
  return Math.min(players, boxes, goals) === 0 || strays > MAX_SLIPS * lacking.length;
}

/** Even the built-in dialect that fits best is not the board's. Its symbols may all occur there, with other meanings. */
export function isInForeignSymbols(rows: readonly Row[], fit: DialectFit, census: Census): boolean {
  if (lacksManySymbols(fit, census)) return true;
  const { dialect, players, boxes, goals } = fit;
  const wall = symbolFor(dialect, WALL) as string;
  if (rows[0].symbols.includes(wall) || rows[rows.length - 1].symbols.includes(wall)) return false;
  const isNearlySound = players <= MAX_SLIPS && Math.abs(boxes - goals) <= MAX_SLIPS;
  if (isNearlySound && (dialect.edgeIsWall || dialect === XSB)) return false;
  return likenessOf(rows.map(symbolsOfRow), Alphabet.of()) === Likeness.plain;
}

/** The one fault of a board in symbols that no built-in dialect reads. */
export function foreignSymbols({ line, column }: SourcePosition, census: Census): ReadFault {
  const symbols = [...census.keys()];
  const hint = hintAtNamedDialect(census);
  const message = `The board is drawn in unknown symbols: ${listed(symbols)}. A legend reads them.${hint}${INIT_ADVICE}`;
  return { rule: 'unknown-symbol', message, line, column };
}

/** The one fault of a board that is not drawn in the chosen dialect, at the first symbol that shows it. */
export function symbolsNotIn(dialect: Dialect, census: Census, at: SourcePosition): ReadFault {
  const lacking = [...census.keys()].filter((symbol: string): boolean => !dialect.meanings.has(symbol));
  const message = `The board has symbols that ${nameOfDialect(dialect)} lacks: ${listed(lacking)}. ${remedy(dialect, 'Redraw it with')}`;
  return { rule: 'unknown-symbol', message, ...at };
}

/** A dialect is named only if someone chose it. */
export function straySymbol(row: Row, index: number, dialect: Dialect, isChosen: boolean): ReadFault {
  const symbol = row.symbols[index];
  const subject = symbol === EMPTY_CELL && typeof row.symbols !== 'string' ? 'An empty cell' : nameOfSymbol(symbol);
  const fault = isChosen ? `is not a symbol of ${nameOfDialect(dialect)}` : 'is not a symbol that this board can have';
  const message = COMMON_STRAYS.get(symbol) ?? `${subject} ${fault}. ${remedy(dialect, 'Replace it with one of')}`;
  return { rule: 'unknown-symbol', message, ...positionInRow(row, index) };
}

export function spacedCells(rows: readonly Row[]): ReadFault {
  const [{ line, column }] = rows;
  const hint = hintAtNamedDialect(countSymbols(rows.map(symbolsOfRow)));
  const message = `The board has spaces between its cells, which would read as floor. Remove them, or give a legend with "separator": " ".${hint}${INIT_ADVICE}`;
  return { rule: 'syntax', message, line, column };
}

export function wideCells({ line, column }: SourcePosition, width: number): ReadFault {
  const message = `The board seems to take ${width === 2 ? 'two' : 'three'} characters a square. If it does, give a legend whose symbols are all that long, and if not, name its dialect with --dialect.${INIT_ADVICE}`;
  return { rule: 'ambiguous-dialect', message, line, column };
}

/** A sentence, if a dialect that must be named has all these symbols and gives them one player. */
function hintAtNamedDialect(census: Census): string {
  const drawn = new Map([...census].filter(([symbol]: [string, number]): boolean => symbol.trim() !== ''));
  const fit = NAMED_ONLY_DIALECTS.map((dialect: Dialect): DialectFit => fitOf(dialect, drawn)).find(
    ({ strays, players }: DialectFit): boolean => strays === 0 && players === 1,
  );
  const name = fit?.dialect.name;
  return name ? ` If they are those of ${name === 'gym' ? 'gym-sokoban' : name}, pass --dialect ${name}.` : '';
}

function remedy(dialect: Dialect, start: string): string {
  const known = Object.values(LEGEND_MEANINGS)
    .flatMap((flags: number): string | never[] => symbolFor(dialect, flags) ?? [])
    .map((symbol: string): string => (symbol.trim() === '' ? 'space' : symbol));
  return `${start} ${known.join(' ')}, or put your game's symbols in a legend.${INIT_ADVICE}`;
}

function nameOfDialect({ name }: Dialect): string {
  return name === 'legend' ? 'the legend' : `the ${name} dialect`;
}

function listed(symbols: readonly string[]): string {
  const names = symbols.toSorted().map((symbol: string): string => (symbol === ' ' ? 'space' : shortName(symbol)));
  return listOf(names.length > MAX_SYMBOLS_LISTED ? [...names.slice(0, MAX_SYMBOLS_LISTED), 'more'] : names, 'and');
}

function isInvisible(symbol: string): boolean {
  return !/^[ -~]*$/.test(symbol) && /[\p{C}\p{Z}]/u.test(symbol);
}

function codeOf(symbol: string): string {
  return `U+${(symbol.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0')}`;
}

function shortName(symbol: string): string {
  return isInvisible(symbol) ? codeOf(symbol) : `"${symbol.slice(0, 20)}"`;
}

function nameOfSymbol(symbol: string): string {
  if (symbol === ' ') return 'A space';
  if (isInvisible(symbol)) return `The character ${codeOf(symbol)}`;
  return /^[ -~]*$/.test(symbol) ? shortName(symbol) : `${shortName(symbol)} (${codeOf(symbol)})`;
}
