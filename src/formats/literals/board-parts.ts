// Finds a board that is kept in parts: a terrain grid, further grids of pieces, and pieces as points.
import { BOX, GOAL, WALL } from '../../game/level.ts';
import type { Alphabet } from '../alphabet.ts';
import { countSquares, isSound, likenessOf } from '../classifier/classify.ts';
import { Likeness } from '../classifier/likeness.ts';
import { PLAYER } from '../dialects.ts';
import { flagsOfName, wordsOf } from '../piece-names.ts';
import type { SymbolRows } from '../rows.ts';
import type { LiteralGrid } from './grids.ts';
import { isBoardKey, isBoardVariable, isHeightKey, isWidthKey } from './keys.ts';
import type { Literal } from './literal.ts';
import { findPoints, isOtherPieces, type LevelPoints, numberOf, type WrittenPoint } from './points.ts';

export interface GridLayer {
  readonly grid: LiteralGrid;
  /** Its key, or its place among the layers from 1. */
  readonly name: string;
  /** The symbol for "nothing here". */
  readonly blank?: string;
  /** The piece that every other symbol stands for, in a grid that is named after one. */
  readonly flags?: number;
}

export interface BoardParts extends Omit<LevelPoints, 'computed'> {
  /** The terrain comes first. */
  readonly layers: readonly GridLayer[];
  readonly width?: number;
  readonly height?: number;
}

/** Where the parts stand: as the properties of an object, the variables of a block, or the items of a list. */
type PartsHolder = Literal['kind'];

const BLANK = /^(?:0|-1|[ ._-]?|null|nil|None|false|empty|none)$/i;
const TERRAIN_WORD = /^(?:terrain|ground|floors?|walls?|background|base|static|fixed|tiles?)$/;
const OVERLAY_WORD =
  /^(?:objects?|entity|entities|pieces|items|actors|sprites|things|dynamic|foreground|overlay|state)$/;
/** Objects that only gather some of a level's parts. */
const GROUP_KEY = /^(?:tiles|layers|start|initial(?:_?state)?|state|entities|objects|pieces|positions|size)$/i;
const MAX_LAYERS = 8;
/** More properties than this describe no single level. */
const MAX_PROPERTIES = 1000;

/** Nothing unless the properties hold parts that belong together; a board that is whole by itself has none. */
export function findBoardParts(
  holder: PartsHolder,
  given: readonly Literal[],
  gridOf: (value: Literal) => LiteralGrid | undefined,
  alphabet: Alphabet,
): BoardParts | undefined {
  if (given.length > MAX_PROPERTIES || !mayHoldParts(given)) return undefined;
  const groups = holder === 'object' ? given.filter(isGroup) : [];
  const properties = given.flatMap((each: Literal): Literal[] => (groups.includes(each) ? membersOf(each) : [each]));
  const grids = properties.flatMap((each: Literal): LiteralGrid[] => {
    const grid = gridOf(each);
    return grid?.mayBeLayer ? [grid] : [];
  });
  const masks = grids.flatMap((grid: LiteralGrid): GridLayer | never[] => maskOf(grid) ?? []);
  const others = grids.filter(
    (grid: LiteralGrid): boolean => !masks.some((mask: GridLayer): boolean => mask.grid === grid),
  );
  const mayBeTerrain = (grid: LiteralGrid): boolean =>
    holder !== 'code' || grid.likeness(alphabet) >= Likeness.possible;
  const terrain = others.find(isNamedAsTerrain) ?? others.find(isNamedAsBoard) ?? others.find(mayBeTerrain);

  const isGrid = (value: Literal): boolean =>
    [terrain, ...masks.map(gridOfLayer)].some((grid?: LiteralGrid): boolean => grid?.value === value);
  const placed = findPoints(properties.filter((each: Literal): boolean => !isGrid(each)));
  const isWhole = terrain && isSound(terrain.census, alphabet);
  const hasOtherPieces = holder === 'object' && placed.unread.some(isOtherPieces);
  if (isWhole && !hasOtherPieces && (holder === 'code' || showsAllPoints(terrain, placed.points, alphabet)))
    return undefined;
  const computed = holder === 'object' && terrain ? placed.computed : new Map<number, Literal>();
  const points = holder === 'code' ? withoutPlaceholders(placed.points, terrain, alphabet) : placed.points;
  const overlays = (terrain ? others : [])
    .filter((grid: LiteralGrid): boolean => grid !== terrain && !placed.used.has(grid.value))
    .slice(0, MAX_LAYERS)
    .flatMap(
      (grid: LiteralGrid, index: number): GridLayer | never[] =>
        overlayOf(grid, index, terrain as LiteralGrid, holder, alphabet) ?? [],
    );
  const layers = [...(terrain ? [{ grid: terrain, name: terrain.value.key ?? '1' }] : []), ...overlays, ...masks];
  const named = [...masks, ...points].reduce(
    (all: number, { flags = 0 }: { flags?: number }): number => all | flags,
    0,
  );
  const isComputed =
    computed.size > 0 &&
    hasPieces([...computed.keys()].reduce((all: number, flags: number): number => all | flags, named));
  if (!isComputed && !(isWhole && hasOtherPieces) && !belongTogether(terrain, overlays, named, alphabet))
    return undefined;

  const used = new Set([...placed.used, ...groups, ...layers.map(({ grid }: GridLayer): Literal => grid.value)]);
  return {
    layers,
    points,
    unread: [...placed.unread, ...(isComputed ? computed.values() : [])],
    used,
    ...sizeAmong(properties),
  };
}

/** A quick test that spares most objects the rest. */
function mayHoldParts(properties: readonly Literal[]): boolean {
  const isLarge = ({ isScalar, content }: Literal): boolean => !isScalar || content.length > 8;
  const large = properties.filter(isLarge);
  const placesPiece = ({ key = '' }: Literal): boolean =>
    /player|hero|start|box|crate|goal|target|man|worker/i.test(key);
  return large.length > 1 || (large.length === 1 && (isGroup(large[0]) || properties.some(placesPiece)));
}

function isGroup(value: Literal): boolean {
  if (value.kind === 'array') return /^layers$/i.test(value.key ?? '');
  return value.kind === 'object' && GROUP_KEY.test(value.key ?? '') && findPoints([value]).points.length === 0;
}

/** A layer in a list may be an object around its grid. */
function membersOf(group: Literal): Literal[] {
  return group
    .firstChildren(MAX_PROPERTIES)
    .flatMap((member: Literal): Literal[] =>
      group.kind === 'array' && member.kind === 'object' ? member.firstChildren(20) : [member],
    );
}

function gridOfLayer({ grid }: GridLayer): LiteralGrid {
  return grid;
}

function isNamedAsTerrain({ value }: LiteralGrid): boolean {
  return hasWord(value, TERRAIN_WORD) && !flagsOfName(value.key ?? '');
}

function isNamedAsBoard({ value }: LiteralGrid): boolean {
  return !hasWord(value, OVERLAY_WORD) && (isBoardKey(value.key) || isBoardVariable(value.key));
}

function hasWord({ key = '' }: Literal, pattern: RegExp): boolean {
  return wordsOf(key).some((word: string): boolean => pattern.test(word));
}

/** A grid of two symbols that is named after a piece marks that piece's squares. */
function maskOf(grid: LiteralGrid): GridLayer | undefined {
  const name = grid.value.key ?? '';
  const flags = flagsOfName(name);
  if (!flags) return undefined;
  const symbols = grid.symbolsByCount.map(([symbol]: [string, number]): string => symbol);
  const blank = symbols.find((symbol: string): boolean => BLANK.test(symbol));
  return symbols.length <= 2 && blank !== undefined ? { grid, name, blank, flags } : undefined;
}

/** A second grid of the terrain's size is a layer if its name says so, or if it is mostly blank and no board. */
function overlayOf(
  grid: LiteralGrid,
  index: number,
  terrain: LiteralGrid,
  holder: PartsHolder,
  alphabet: Alphabet,
): GridLayer | undefined {
  const [[commonest, count], ...rest] = grid.symbolsByCount;
  const blank = BLANK.test(commonest) ? commonest : undefined;
  const layer = { grid, name: grid.value.key ?? String(index + 2), blank };
  if (hasWord(grid.value, OVERLAY_WORD) || flagsOfName(layer.name)) return layer;
  if (holder === 'code' || blank === undefined || grid.symbols.length !== terrain.symbols.length) return undefined;
  const marks = rest.reduce((sum: number, [, each]: [string, number]): number => sum + each, 0);
  const isSparse = marks > 0 && 2 * marks <= count && countSquares(grid.census, alphabet).walls === 0;
  const hasWall = ([symbol, each]: [string, number]): boolean => each >= 8 && symbol === firstMark(terrain, blank);
  return isSparse && !rest.some(hasWall) ? layer : undefined;
}

/** In a walled board, the first symbol that is not blank is a wall. */
function firstMark({ symbols }: LiteralGrid, blank: string): string | undefined {
  for (const row of symbols) for (const symbol of row) if (symbol !== blank) return symbol;
  return undefined;
}

/** Points beside a whole board may only repeat it, in any order and counted from 0 or 1. */
function showsAllPoints({ symbols }: LiteralGrid, points: readonly WrittenPoint[], alphabet: Alphabet): boolean {
  // A `start` or `targets` beside it may well be a time or scores.
  const shows = (flags: number, x: number, y: number): boolean =>
    (flags & (WALL | BOX) & ~(alphabet.flagsOf(symbols[y]?.[x] ?? '') ?? 0)) === 0;
  // Only boxes show that points count from 1: nearly any square is next to a wall.
  const firstIndexes = points.some(({ flags }: WrittenPoint): number => flags & BOX) ? [0, 1] : [0];
  return firstIndexes.some(
    (from: number): boolean =>
      points.every(({ flags, first, second }: WrittenPoint): boolean => shows(flags, first - from, second - from)) ||
      points.every(({ flags, first, second }: WrittenPoint): boolean => shows(flags, second - from, first - from)),
  );
}

/** Code often declares `playerX = 0` and fills it in from the grid. */
function withoutPlaceholders(
  points: WrittenPoint[],
  terrain: LiteralGrid | undefined,
  alphabet: Alphabet,
): WrittenPoint[] {
  const counts = terrain && countSquares(terrain.census, alphabet);
  const drawn = (counts?.players ? PLAYER : 0) | (counts?.boxes ? BOX : 0);
  return points.filter(
    ({ flags, first, second }: WrittenPoint): boolean =>
      !(flags & drawn) && (flags === WALL || first > 0 || second > 0),
  );
}

/** A maze has a start and a goal too, so only boxes show that it is Sokoban. */
function hasPieces(flags: number): boolean {
  return (flags & BOX) !== 0 && (flags & (PLAYER | GOAL)) !== 0;
}

/** `named` has the flags of all pieces that are given under their names. */
function belongTogether(
  terrain: LiteralGrid | undefined,
  overlays: readonly GridLayer[],
  named: number,
  alphabet: Alphabet,
): boolean {
  if (!terrain) return hasPieces(named) && ((named & WALL) !== 0 || (named & (PLAYER | GOAL)) === (PLAYER | GOAL));
  if (hasPieces(named)) return true;
  if (overlays.length === 0 && named === 0) return false;
  const isNamed = isNamedAsBoard(terrain) || isNamedAsTerrain(terrain);
  if (terrain.likeness(alphabet) >= (isNamed ? Likeness.likely : Likeness.plain)) return true;
  const coversTerrain = ({ grid }: GridLayer): boolean => grid.symbols.length === terrain.symbols.length;
  return (
    overlays.every(coversTerrain) && likenessOf(seenFromAbove(terrain, overlays, alphabet), alphabet) === Likeness.plain
  );
}

/** The top symbol on each square. Layers may use one unknown symbol for different things. */
function seenFromAbove(terrain: LiteralGrid, overlays: readonly GridLayer[], alphabet: Alphabet): SymbolRows {
  const rows = terrain.symbols.map((row: SymbolRows[0]): string[] => [...row]);
  for (const [index, { grid }] of overlays.entries()) {
    const [[blank]] = grid.symbolsByCount;
    for (const [y, row] of grid.symbols.slice(0, rows.length).entries()) {
      for (const [x, symbol] of [...row].slice(0, rows[y].length).entries()) {
        if (symbol !== blank) rows[y][x] = alphabet.flagsOf(symbol) ? symbol : `${index}:${symbol}`;
      }
    }
  }
  return rows;
}

function sizeAmong(properties: readonly Literal[]): Pick<BoardParts, 'width' | 'height'> {
  const named = (isKey: (key?: string) => boolean): number | undefined => {
    const size = numberOf(properties.find((each: Literal): boolean => each.isScalar && isKey(each.key)));
    return Number.isInteger(size) && Number(size) > 0 ? size : undefined;
  };
  return { width: named(isWidthKey), height: named(isHeightKey) };
}
