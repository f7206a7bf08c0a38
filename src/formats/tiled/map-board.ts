import { MAX_SIDE, WALL } from '../../game/level.ts';
import { listOf, quote } from '../../wording.ts';
import { INIT_ADVICE } from '../advice.ts';
import { type BoardPart, faultyBoard } from '../board.ts';
import { type Dialect, XSB } from '../dialects.ts';
import { type Layer, type PlacedPiece, stackLayers } from '../layers.ts';
import { boardTooLarge, MAX_MAP_LAYERS, MAX_MAP_TILES } from '../limits.ts';
import type { PositionFinder } from '../positions.ts';
import type { DialectChoice } from '../recognise.ts';
import type { Row } from '../rows.ts';
import type { ReadFault, SourcePosition } from '../types.ts';
import { MapError, sizeOf, type TiledElement } from './elements.ts';
import { layerKeysOf, type MapMeanings, meaningsOf } from './meanings.ts';
import type { MapArea } from './object-squares.ts';
import {
  isInfinite,
  type MapPlacement,
  type MapPlacements,
  type MapSymbol,
  NO_TILE,
  nameOf,
  tooManyTiles,
} from './placements.ts';
import { writtenMap } from './written-map.ts';

const OBJECTS_A_SQUARE = 3;
const SYMBOLS_LISTED = 8;

/** Stacks what a map's layers hold into one board. */
export function boardOfMap(
  map: TiledElement,
  content: MapPlacements,
  choice: DialectChoice,
  finder: PositionFinder,
): BoardPart {
  const start = finder.at(map.offset);
  const legend = choice.dialect;
  const meanings = meaningsOf(content, legend);
  const flagsOf = ({ symbol }: MapPlacement): number | undefined => (symbol ? meanings.get(symbol) : 0);
  const isDrawn = (each: MapPlacement): unknown => each.symbol && (!each.symbol.isObject || flagsOf(each));
  const area = isInfinite(map)
    ? areaAround(content.placements.filter(isDrawn))
    : { x: 0, y: 0, width: sizeOf(map, 'width'), height: sizeOf(map, 'height') };
  if (Math.max(area.width, area.height) > MAX_SIDE) return faultyBoard(start, boardTooLarge(start));

  const grids = new SymbolGrids(area, start);
  const pieces: PlacedPiece[] = [];
  for (const placement of content.placements) {
    const [x, y, flags] = [placement.x - area.x, placement.y - area.y, flagsOf(placement)];
    const at = finder.at(placement.offset);
    const isOnGrid = x >= 0 && y >= 0 && x < area.width && y < area.height;
    if (isOnGrid && (!placement.symbol?.isObject || flags === undefined)) grids.put(placement, x, y, at);
    else if (flags) pieces.push({ x, y, flags, ...at });
  }
  if (legend?.meanings.get(NO_TILE) === WALL) for (const wall of grids.wallsWhereEmpty(pieces)) pieces.push(wall);
  const stack = { ...start, layers: grids.layers, pieces, width: area.width, height: area.height };
  const part = stackLayers(stack, { dialect: dialectOf(meanings, legend) });
  const kept = choice.keepsWritten && { written: writtenMap(content, area) };

  const unknown = content.symbols.filter((symbol: MapSymbol): boolean => !meanings.has(symbol));
  if (unknown.length > 0) return { ...faultyBoard(start, unknownSymbols(unknown, finder)), ...kept };
  const misplaced = content.symbols.find((symbol: MapSymbol): unknown => meanings.get(symbol) && symbol.placeError);
  if (misplaced) throw misplaced.placeError;
  checkHidden(content.placements, meanings, legend);
  return { ...part, dialect: XSB.name, ...kept };
}

function areaAround(placements: readonly MapPlacement[]): MapArea {
  let { x: left, y: top } = placements[0] ?? { x: 0, y: 0 };
  let [right, bottom] = [left, top];
  for (const { x, y } of placements) {
    [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x), Math.max(bottom, y)];
  }
  return { x: left, y: top, width: right - left + 1, height: bottom - top + 1 };
}

/** A tile may mean one thing in one layer and another in the next, so each is keyed by its layer. */
function dialectOf(meanings: MapMeanings, legend: Dialect | undefined): Dialect {
  const keyed = new Map<string, number>();
  for (const [symbol, flags] of meanings) if (!symbol.isObject) keyed.set(layerKeysOf(symbol)[0], flags);
  return { name: 'legend', meanings: keyed, edgeIsWall: legend?.edgeIsWall ?? false };
}

interface SymbolRow extends Row {
  readonly symbols: string[];
  readonly positions: SourcePosition[];
}

interface SymbolGrid extends Layer {
  readonly rows: readonly SymbolRow[];
}

/** Tile ids as grids of symbols: a grid for each layer, and more where its objects share a square. */
class SymbolGrids {
  readonly layers: SymbolGrid[] = [];
  private readonly byLayer = new Map<TiledElement, SymbolGrid[]>();

  constructor(
    private readonly area: MapArea,
    private readonly start: SourcePosition,
  ) {}

  put({ layer, symbol }: MapPlacement, x: number, y: number, at: SourcePosition): void {
    const grids = this.byLayer.get(layer) ?? [];
    this.byLayer.set(layer, grids);
    let grid = grids.find(({ rows }: SymbolGrid): boolean => rows[y].symbols[x] === NO_TILE);
    if (!grid) {
      // Only objects with no meaning come here, and those are reported in any case.
      if (symbol?.isObject && grids.length === OBJECTS_A_SQUARE) return;
      grid = this.addGrid(layer);
      grids.push(grid);
    }
    grid.rows[y].symbols[x] = symbol?.text ?? NO_TILE;
    grid.rows[y].positions[x] = at;
  }

  /** For a game that draws its floor, and stops the player where there is none. */
  *wallsWhereEmpty(pieces: readonly PlacedPiece[]): Generator<PlacedPiece> {
    const { width, height } = this.area;
    const taken = new Set(pieces.map(({ x, y }: PlacedPiece): number => y * width + x));
    for (let square = 0; square < width * height; square++) {
      const [x, y] = [square % width, Math.floor(square / width)];
      const isEmpty = this.layers.every(({ rows }: SymbolGrid): boolean => rows[y].symbols[x] === NO_TILE);
      if (isEmpty && !taken.has(square)) yield { x, y, flags: WALL, ...this.start };
    }
  }

  private addGrid(layer: TiledElement): SymbolGrid {
    const { width, height } = this.area;
    const count = this.layers.length + 1;
    if (count > MAX_MAP_LAYERS || count * width * height > MAX_MAP_TILES) throw tooManyTiles(layer.offset);
    const emptyRow = (): SymbolRow => {
      return { ...this.start, symbols: new Array(width).fill(NO_TILE), positions: new Array(width).fill(this.start) };
    };
    const grid = { name: nameOf(layer), blank: NO_TILE, rows: Array.from({ length: height }, emptyRow) };
    this.layers.push(grid);
    return grid;
  }
}

function unknownSymbols(unknown: readonly MapSymbol[], finder: PositionFinder): ReadFault {
  const describe = ({ text, names, layer }: MapSymbol): string => {
    if (/^\d+$/.test(text)) return `tile ${text}${names.length > 0 ? ` (${quote(names[0])})` : ''}`;
    return names.length > 0 ? quote(text) : `an object in the layer ${quote(layer)}`;
  };
  const all = [...new Set(unknown.map(describe))];
  const listed = all.length > SYMBOLS_LISTED ? [...all.slice(0, SYMBOLS_LISTED), 'more'] : all;
  const message = `Nothing says what to make of ${listOf(listed)}. In Tiled, give each the class wall, floor, box, goal or player. Or list them in a legend.${INIT_ADVICE}`;
  return { rule: 'unknown-symbol', message, ...finder.at(unknown[0].offset) };
}

/**
 * A hidden layer may be the game's logic or the author's draft. It is logic if it alone has some kind of piece, or if
 * the legend names it; and it is harmless if it repeats what is shown.
 * @throws MapError for anything else that is hidden.
 */
function checkHidden(placements: readonly MapPlacement[], meanings: MapMeanings, legend: Dialect | undefined): void {
  if (!placements.some((placement: MapPlacement): boolean => placement.isHidden)) return;
  const shown = new Map<string, number>();
  let kindsShown = 0;
  for (const { x, y, symbol, isHidden } of placements) {
    const flags = (symbol && !isHidden && meanings.get(symbol)) || 0;
    if (flags) shown.set(`${x},${y}`, (shown.get(`${x},${y}`) ?? 0) | flags);
    kindsShown |= flags;
  }
  for (const { x, y, symbol, isHidden, offset } of placements) {
    if (!symbol || !isHidden || layerKeysOf(symbol).some((key: string): unknown => legend?.meanings.has(key))) continue;
    if (((meanings.get(symbol) ?? 0) & kindsShown & ~(shown.get(`${x},${y}`) ?? 0)) === 0) continue;
    const message = `This is hidden in Tiled, and would change the board if the game loads it. Show it or delete it, or say what ${quote(`${symbol.layer}:*`)} is in a legend.`;
    throw new MapError('unread-file', message, offset);
  }
}
