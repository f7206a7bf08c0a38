// The one place where a map's tiles and objects get their meaning.
import { BOX, GOAL, WALL } from '../../game/level.ts';
import { type Dialect, PLAYER } from '../dialects.ts';
import { flagsOfName } from '../piece-names.ts';
import { MapError } from './elements.ts';
import type { MapPlacement, MapPlacements, MapSymbol } from './placements.ts';

/** Symbol to flags. A symbol that nothing explains is absent. */
export type MapMeanings = Map<MapSymbol, number>;

/** The steps to a square's neighbours. */
const STEPS = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
];

/**
 * Asks the legend first, then a symbol's own names, then its layer's name.
 * @throws MapError if a tileset that might explain a symbol cannot be read, or the boxes seem to be of several sorts.
 */
export function meaningsOf(
  { symbols, placements }: MapPlacements,
  legend: Dialect | undefined,
  infersFloor = true,
): MapMeanings {
  const meanings: MapMeanings = new Map();
  const named: MapSymbol[] = [];
  const layers = new Map<string, MapSymbol[]>();
  let usesLegend = false;
  for (const symbol of symbols) {
    const keys = [...layerKeysOf(symbol), ...symbol.keys];
    const listed = firstMeaning(keys, (key: string): number | undefined => legend?.meanings.get(key));
    if (listed === undefined && symbol.tilesetError) throw symbol.tilesetError;
    const flags = listed ?? firstMeaning(symbol.names, flagsOfName);
    if (flags !== undefined) meanings.set(symbol, flags);
    if (listed === undefined) named.push(symbol);
    else usesLegend = true;
    if (!layers.has(symbol.layer)) layers.set(symbol.layer, []);
    layers.get(symbol.layer)?.push(symbol);
  }
  checkOneSortOfBox(named, meanings);
  for (const [name, members] of layers) addMeaningOfLayer(name, members, meanings);
  // A legend lists its floor, so what it lacks is a slip.
  if (infersFloor && !usesLegend) addPlainFloor(symbols, placements, meanings);
  return meanings;
}

/** The legend's keys for a symbol in one layer alone, and for all of that layer. */
export function layerKeysOf({ layer, text }: MapSymbol): string[] {
  return [`${layer}:${text}`, `${layer}:*`];
}

function firstMeaning(names: readonly string[], flagsOf: (name: string) => number | undefined): number | undefined {
  return names.map(flagsOf).find((flags: number | undefined): boolean => flags !== undefined);
}

/**
 * A layer's name explains what is in it and has no class, unless something there is known to be otherwise. Walls
 * come in many pictures; two pictures of a box may be two things.
 */
function addMeaningOfLayer(name: string, members: readonly MapSymbol[], meanings: MapMeanings): void {
  // Games keep their walls and goals in a layer called "ground".
  const flags = /ground/i.test(name) ? undefined : flagsOfName(name);
  const isOtherwise = (each: MapSymbol): boolean => (meanings.get(each) ?? flags) !== flags;
  if (flags === undefined || members.some(isOtherwise)) return;
  const unnamed = members.filter((each: MapSymbol): boolean => !meanings.has(each) && !each.hasClass);
  const tileIds = new Set(unnamed.map(({ text }: MapSymbol): number => Number(text) || 0));
  if (flags & ~WALL && tileIds.size > 1) return;
  for (const symbol of unnamed) meanings.set(symbol, flags);
}

/**
 * Few authors name their floor. Where all four pieces are known and no floor is, a tile with no name is floor if
 * nothing else can be: it is the only such tile, and play can reach no empty square. That a piece stands on a tile
 * proves nothing, since the piece may be misplaced.
 */
function addPlainFloor(
  symbols: readonly MapSymbol[],
  placements: readonly MapPlacement[],
  meanings: MapMeanings,
): void {
  const unnamed = symbols.filter((each: MapSymbol): boolean => !meanings.has(each) && !each.isObject && !each.hasClass);
  const known = [...meanings.values()];
  const kinds = known.reduce((all: number, flags: number): number => all | flags, 0);
  if (unnamed.length === 0 || kinds !== (WALL | GOAL | BOX | PLAYER) || known.includes(0)) return;
  if (unnamed.some(({ text }: MapSymbol): boolean => text !== unnamed[0].text)) return;

  const squareOf = ({ x, y }: MapPlacement): string => `${x},${y}`;
  const empty = new Set(placements.map(squareOf));
  const walls = new Set<string>();
  for (const placement of placements) {
    if (placement.symbol) empty.delete(squareOf(placement));
    if (placement.symbol && meanings.get(placement.symbol) === WALL) walls.add(squareOf(placement));
  }
  const leadsToEmptySquare = ({ x, y, symbol }: MapPlacement): boolean =>
    symbol !== undefined &&
    !walls.has(`${x},${y}`) &&
    STEPS.some(([dx, dy]: number[]): boolean => empty.has(`${x + dx},${y + dy}`));
  if (!placements.some(leadsToEmptySquare)) for (const symbol of unnamed) meanings.set(symbol, 0);
}

/** Games of coloured boxes call them all boxes, and match them to their goals by a property. */
function checkOneSortOfBox(named: readonly MapSymbol[], meanings: MapMeanings): void {
  const oddOne = (flags: number): MapSymbol | undefined => {
    const pieces = named.filter((symbol: MapSymbol): boolean => meanings.get(symbol) === flags);
    return pieces.find(({ traits }: MapSymbol): boolean => traits !== pieces[0].traits);
  };
  const box = oddOne(BOX);
  if (!box || !oddOne(GOAL)) return;
  const message =
    'The boxes differ in their properties, and so do the goals, as if each box had a goal of its own. If any box fits any goal, list them in a legend.';
  throw new MapError('other-rules', message, box.offset);
}
