// The one answer to "is this grid a board?", for text, JSON and code alike.
import { BOX, GOAL, WALL } from '../../game/level.ts';
import type { Alphabet } from '../alphabet.ts';
import { withWideCellsCut } from '../cells.ts';
import { PLAYER, symbolFor } from '../dialects.ts';
import { soundDialect } from '../recognise.ts';
import { type Census, countSymbols, type SymbolRows } from '../rows.ts';
import { likenessByOutline } from './by-outline.ts';
import { Likeness, MIN_SIDE } from './likeness.ts';

/** How many squares of a grid have each meaning, as far as their symbols are known. */
interface SquareCounts {
  all: number;
  known: number;
  walls: number;
  players: number;
  boxes: number;
  goals: number;
  /** The distinct symbols that are not known. */
  straySymbols: number;
  /** The distinct symbols of players, boxes and goals. */
  pieceSymbols: number;
  /** Bits of the dialects that have all the known symbols. */
  dialects: number;
}

export const SMALLEST_WALLED_AREA = 12;
/** Of a grid's squares. The rest may be slips. */
const MIN_KNOWN_SHARE = 0.6;
const MIN_KNOWN_SHARE_IF_PLAIN = 0.8;
/** With more, and only letters for pieces, it is a banner with words in it. */
const MAX_STRAY_SYMBOLS = 3;
/** Of the top row, and of the rows' first symbols. The other sides may be broken, or past the size limit. */
const MIN_WALL_SHARE = 0.7;

/**
 * Grades a grid by what its symbols mean, and else by its outline. A board may be sound or broken: the grade only
 * tells it from a banner, a table, a picture or a list of directions. It takes time linear in the number of cells.
 */
export function likenessOf(written: SymbolRows, alphabet: Alphabet): Likeness {
  const rows = withWideCellsCut(written, alphabet.chosen);
  const census = countSymbols(rows);
  const byMeanings = likenessByMeanings(rows, census, alphabet);
  return byMeanings === Likeness.plain
    ? byMeanings
    : (Math.max(byMeanings, likenessByOutline(rows, census)) as Likeness);
}

function likenessByMeanings(rows: SymbolRows, census: Census, alphabet: Alphabet): Likeness {
  const counts = countSquares(census, alphabet);
  const { all, known, walls, players, boxes, goals, pieceSymbols, dialects } = counts;
  if (known < MIN_KNOWN_SHARE * all) return Likeness.none;
  const { chosen } = alphabet;
  const isLarge = rows.length > 1 && all >= SMALLEST_WALLED_AREA;
  const slips = all - known + Math.abs(players - 1) + Math.abs(boxes - goals);
  // Where the wall is a letter or a digit, so are words, versions and tables in the game's symbols.
  const isSpeltLikeText = chosen !== undefined && /[a-z\d]/i.test(symbolFor(chosen, WALL) ?? '');

  if (isLarge && chosen?.edgeIsWall && slips <= 2 && known >= all - 1 && boxes + goals > 0) return Likeness.plain;
  const isNoSign = (symbol: string): boolean => !alphabet.isPiece(symbol) || /^[a-z]$/i.test(symbol);
  const spellsWords = counts.straySymbols > MAX_STRAY_SYMBOLS && [...census.keys()].every(isNoSign);
  if (isLarge && known >= MIN_KNOWN_SHARE_IF_PLAIN * all && !spellsWords && startsWithWalls(rows, alphabet)) {
    const kindsOfPiece = Math.sign(players) + Math.sign(boxes) + Math.sign(goals);
    const isPlain = isSpeltLikeText ? players === 1 && boxes > 0 && slips <= 2 : kindsOfPiece >= 2;
    if (isPlain) return Likeness.plain;
    if (kindsOfPiece > 0 || known === all) return Likeness.likely;
  }
  // A string such as "#@$. " lists the symbols, each once.
  const listsSymbols = all <= census.size;
  if (!listsSymbols && (isLarge || !isSpeltLikeText) && isSound(census, alphabet))
    return chosen?.edgeIsWall && rows.length > 1 ? Likeness.plain : Likeness.likely;

  if (walls > 0 && rows.length > 1) return pieceSymbols > 0 || rows.length > 2 ? Likeness.possible : Likeness.none;
  const hasPieces = pieceSymbols >= (known < all ? 3 : 2);
  const fitsDialect = (dialects & (walls > 0 ? -1 : alphabet.openDialects)) !== 0;
  const hasPlayer = walls > 0 ? players > 0 : pieceSymbols > 2 && (players === 1 || census.has('$'));
  return hasPieces && (fitsDialect || hasPlayer) ? Likeness.possible : Likeness.none;
}

export function countSquares(census: Census, alphabet: Alphabet): SquareCounts {
  const counts = {
    all: 0,
    known: 0,
    walls: 0,
    players: 0,
    boxes: 0,
    goals: 0,
    straySymbols: 0,
    pieceSymbols: 0,
    dialects: -1,
  };
  for (const [symbol, count] of census) {
    const flags = alphabet.flagsOf(symbol);
    counts.all += count;
    if (flags === undefined) {
      counts.straySymbols++;
      continue;
    }
    counts.known += count;
    counts.dialects &= alphabet.classOf(symbol)?.dialects ?? -1;
    if (flags & WALL) counts.walls += count;
    else if (flags) counts.pieceSymbols++;
    if (flags & PLAYER) counts.players += count;
    if (flags & BOX) counts.boxes += count;
    if (flags & GOAL) counts.goals += count;
  }
  return counts;
}

/** It has one player, and as many boxes as goals, so it needs no other layer and no points. */
export function isSound(census: Census, alphabet: Alphabet): boolean {
  const { all, known, players, boxes, goals } = countSquares(census, alphabet);
  if (known < all) return false;
  return (players === 1 && boxes > 0 && boxes === goals) || (!alphabet.chosen && soundDialect(census) !== undefined);
}

function startsWithWalls(rows: SymbolRows, alphabet: Alphabet): boolean {
  const isDrawn = (symbol: string): boolean => alphabet.flagsOf(symbol) !== 0;
  const wallsAmong = (symbols: readonly string[]): number =>
    symbols.filter((symbol: string): boolean => alphabet.flagsOf(symbol) === WALL).length;
  let top: string[] | undefined;
  const firsts: string[] = [];
  for (const row of rows) {
    for (const symbol of row) {
      if (!isDrawn(symbol)) continue;
      top ??= [...row].filter(isDrawn);
      firsts.push(symbol);
      break;
    }
  }
  if (!top || firsts.length < MIN_SIDE) return false;
  return [top, firsts].every(
    (side: string[]): boolean =>
      wallsAmong(side) >= Math.max(side === top ? MIN_SIDE : 0, MIN_WALL_SHARE * side.length),
  );
}
