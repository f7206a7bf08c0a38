// The grade of a grid whose symbols have no known meaning.
import { type Census, countSymbols, type SymbolRows } from '../rows.ts';
import { Likeness, MIN_SIDE } from './likeness.ts';

const MIN_AREA = 15;
const MIN_AREA_WITHOUT_WALL = 20;
/** Seven meanings, the outside, and a few spare tiles or slips. */
const MAX_SYMBOLS = 12;
/** Floor, boxes and goals. The player may be kept apart. */
const MIN_KINDS_IN_ROOM = 3;
/** Of each side of the outline. The rest may be a gap, or decoration. */
const MIN_WALL_SHARE = 0.6;
/** Of two opposite sides together. */
const MIN_MEAN_WALL_SHARE = 0.78;
/** Colours, fractions, long numbers, phrases and tabs are no symbols. */
const VALUE = /^#[\da-f]{3,8}$|\d[.,]\d|\d{4}|\S\s+\S|^\t$/i;
const MAX_SYMBOL_LENGTH = 16;
/** Letters with a vowel among them, standing free as in `# Notes #`. */
const WORD = /\s(?=[a-z]{0,20}[aeiouy])([a-z])(?!\1+\b)[a-z]{1,20}[\d.:!?]{0,3}\s/i;
/** A word too long to be pieces in a row, even where it touches the frame. */
const LONG_WORD = /(?=[a-z]{0,5}[aeiou])(?:([a-z])(?!\1\1)){7}/i;
const CAPITALISED_WORD = / [A-Z][a-z]{3}/;
const UNDECODED = '\ufffd';

type Cell = readonly [x: number, y: number];

/**
 * A grid is plainly a board if one symbol outlines it, around a few others whose counts suit a player, boxes and goals.
 * Without such a wall, the counts must be exactly those of a level. A grid of walls and floor alone is only possibly one.
 */
export function likenessByOutline(rows: SymbolRows, census: Census): Likeness {
  if (rows.length < MIN_SIDE || census.size < 2 || census.size > MAX_SYMBOLS) return Likeness.none;
  const area = sumOf(census.values());
  // Tables of character codes fill their gaps with NUL.
  if (area < MIN_AREA || census.has('\0') || [...census.keys()].some(isValue)) return Likeness.none;
  const grid = rows.map((row: SymbolRows[0]): readonly string[] => (typeof row === 'string' ? [...row] : row));
  if (area >= MIN_AREA_WITHOUT_WALL && isOpenBoard(grid, census, area)) return Likeness.plain;
  // The outside, if it is drawn at all, shows in a corner.
  const corners = [grid[0], grid[grid.length - 1]].flatMap((row: readonly string[]): string[] => [
    row[0],
    row[row.length - 1],
  ]);
  let best: Likeness = Likeness.none;
  for (const outside of new Set([undefined, ...corners])) {
    if (best < Likeness.plain) best = Math.max(best, likenessWithinWall(grid, outside)) as Likeness;
  }
  return best;
}

function isValue(symbol: string): boolean {
  return symbol.length > MAX_SYMBOL_LENGTH || VALUE.test(symbol);
}

function sumOf(counts: Iterable<number>): number {
  let sum = 0;
  for (const count of counts) sum += count;
  return sum;
}

function tally(symbols: readonly string[]): Census {
  return countSymbols([symbols]);
}

/** The first and last index that is not outside, in each row and in each column. Empty ones are holes in the lists. */
function extents(grid: readonly (readonly string[])[], outside?: string): Record<'rows' | 'columns', number[][]> {
  const [rows, columns]: number[][][] = [[], []];
  for (const [y, row] of grid.entries()) {
    for (const [x, symbol] of row.entries()) {
      if (symbol === outside || symbol.trim() === '') continue;
      rows[y] ??= [x, x];
      columns[x] ??= [y, y];
      rows[y][1] = x;
      columns[x][1] = y;
    }
  }
  return { rows, columns };
}

function likenessWithinWall(grid: readonly (readonly string[])[], outside?: string): Likeness {
  const { rows, columns } = extents(grid, outside);
  const sides = [0, 1].flatMap((end: number): string[][] => [
    rows.flatMap((extent: number[], y: number): string => grid[y][extent[end]]),
    columns.flatMap((extent: number[], x: number): string => grid[extent[end]][x]),
  ]);
  const outline = [...tally(sides.flat())];
  if (outline.length === 0) return Likeness.none;
  const [wall] = outline.reduce((a: [string, number], b: [string, number]): [string, number] => (b[1] > a[1] ? b : a));
  const shares = sides.map((side: string[]): number => (tally(side).get(wall) ?? 0) / side.length);
  const [left, top, right, bottom] = shares;
  if (Math.min(...shares) < MIN_WALL_SHARE || Math.min(left + right, top + bottom) < 2 * MIN_MEAN_WALL_SHARE)
    return Likeness.none;

  const isWithin = (index: number, extent?: number[]): boolean => !!extent && extent[0] < index && index < extent[1];
  const inside = grid.map((row: readonly string[], y: number): (string | undefined)[] =>
    row.map((symbol: string, x: number): string | undefined =>
      symbol !== wall && isWithin(x, rows[y]) && (isWithin(y, columns[x]) || !columns[x]) ? symbol : undefined,
    ),
  );
  if (isBanner(grid, wall) || (wall === UNDECODED && !hasSolidEnds(grid))) return Likeness.none;
  const counts = tally(inside.flat().filter((symbol?: string): symbol is string => symbol !== undefined));
  if (counts.size < MIN_KINDS_IN_ROOM) return counts.size > 0 ? Likeness.possible : Likeness.none;
  if (!isMostlyOneRoom(inside, outside)) return Likeness.possible;
  return hasPieces(counts, isMirrored(grid)) ? Likeness.plain : Likeness.likely;
}

/** Text that does not decode is outlined by one symbol too, but its first or last line has spaces and stops in it. */
function hasSolidEnds(grid: readonly (readonly string[])[]): boolean {
  return [grid[0], grid[grid.length - 1]].every((row: readonly string[]): boolean =>
    /^\s*\ufffd+\s*$/.test(row.join('')),
  );
}

/** A comment, a box drawn with lines, or a few words in a frame of punctuation with no wall among them. */
function isBanner(grid: readonly (readonly string[])[], wall: string): boolean {
  if (wall.length > 1 || /[a-z\d]/i.test(wall)) return false;
  const lines = grid.map((row: readonly string[]): string => row.join('').trim());
  if (lines.every((line: string): boolean => /^[-+=| ]*$/.test(line))) return true;
  if (lines[0].startsWith('/*') || lines.every((line: string): boolean => line.includes('/*'))) return true;
  if (/[-=_─═]/.test(wall) && lines.some((line: string): boolean => /^[|│║].*[|│║]$/.test(line))) return true;
  const framed = lines.filter((line: string): boolean => line.replaceAll(wall, '') !== '');
  const texts = framed.map((line: string): string[] => line.split(wall).filter(Boolean));
  const isAsWide = (text: string[]): boolean => text.length === 1 && text[0].length === texts[0][0].length;
  const written = texts.filter(([text]: string[]): boolean => text.trim() !== '');
  const hasWord = ([text]: string[]): boolean =>
    LONG_WORD.test(text) || CAPITALISED_WORD.test(text) || (texts.every(isAsWide) && WORD.test(text));
  return written.length <= 2 && written.some(hasWord);
}

function isMirrored(grid: readonly (readonly string[])[]): boolean {
  return grid.every((row: readonly string[]): boolean =>
    row.every((symbol: string, x: number): boolean => symbol === row[row.length - 1 - x]),
  );
}

/**
 * Whether the symbols within the wall are counted as a level's are, or nearly. Sprites and filter kernels are symmetric
 * and have no spaces, so such a grid must have the exact counts.
 */
function hasPieces(counts: Census, isSymmetric: boolean): boolean {
  const hasSpaces = counts.has(' ');
  const sorted = [...counts.values()].sort((a: number, b: number): number => a - b);
  const total = sumOf(sorted);
  const singles = sorted.lastIndexOf(1) + 1;
  if (singles > (hasSpaces ? 5 : 4) && 2 * singles > total) return false;
  // With three symbols either a kind of piece is missing, or there is no floor.
  if (sorted.length === 3 && total > 4 && 2 * sorted[2] < total) return false;
  const hasPlayer = singles > 0;
  if (hasPlayer && (singles > 1 || hasPair(sorted.slice(1), 1)) && sorted.length <= 9) return true;
  return (hasSpaces || !isSymmetric) && sorted.length <= 6 && (hasPlayer || hasPair(sorted, 0));
}

/** Boxes and goals are equally many, but for a goal that the player hides. */
function hasPair(sorted: readonly number[], hidden: number): boolean {
  return sorted.some((count: number, index: number): boolean => index > 0 && count - sorted[index - 1] <= hidden);
}

/** Unlike the entries of a table or a sparse matrix, most of a level's pieces can reach one another. It empties `inside`. */
function isMostlyOneRoom(inside: (string | undefined)[][], outside?: string): boolean {
  let [largest, kindsInLargest, total] = [0, 0, 0];
  for (const [startY, row] of inside.entries()) {
    for (let startX = 0; startX < row.length; startX++) {
      if (row[startX] === undefined) continue;
      let size = 0;
      const kinds = new Set<string>();
      const pending: Cell[] = [[startX, startY]];
      for (const [x, y] of pending) {
        const symbol = inside[y]?.[x];
        if (symbol === undefined) continue;
        inside[y][x] = undefined;
        kinds.add(symbol);
        if (symbol !== outside && symbol.trim() !== '') size++;
        pending.push([x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]);
      }
      if (size > largest) [largest, kindsInLargest] = [size, kinds.size];
      total += size;
    }
  }
  // A stray wall may cut a corridor's three pieces apart.
  return 2 * largest > total && (kindsInLargest >= MIN_KINDS_IN_ROOM || inside.length === MIN_SIDE);
}

/** A rectangle that is mostly floor, with one player, and boxes that stand off the edge and match the goals in number. */
function isOpenBoard(grid: readonly (readonly string[])[], counts: Census, area: number): boolean {
  const width = grid[0].length;
  if (counts.size < 4 || width < MIN_SIDE || grid.some((row: readonly string[]): boolean => row.length !== width))
    return false;
  const [floor, ...others] = [...counts].sort((a: [string, number], b: [string, number]): number => b[1] - a[1]);
  // Two symbols that each fill nearly half of it make a lookup table.
  if (floor[0] === UNDECODED || others.length > 5 || floor[1] < 0.4 * area || others[0][1] > 0.42 * area) return false;
  const isIndented = grid.every((row: readonly string[]): boolean => row[0] === ' ');
  if (isIndented) return false;
  const edge = grid.flatMap((row: readonly string[], y: number): readonly string[] =>
    y === 0 || y === grid.length - 1 ? row : [row[0], row[width - 1]],
  );
  const onEdge = tally(edge);
  const floorOnEdge = onEdge.get(floor[0]) ?? 0;
  if (2 * floorOnEdge < edge.length || 4 * (floor[1] - floorOnEdge) < area - edge.length || isMirrored(grid))
    return false;
  const withCount = (wanted: number): number =>
    others.filter(([, n]: [string, number]): boolean => n === wanted).length;
  return others.some(
    ([box, count]: [string, number]): boolean =>
      !onEdge.has(box) && (count === 1 ? withCount(1) === 3 : withCount(count) >= 2 && withCount(1) === 1),
  );
}
