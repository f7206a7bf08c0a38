// Given the pieces, tells the walls that enclose them from the floor and from what lies outside.
import { BOX, DIRECTIONS, type Direction, neighbour, squaresWith, WALL } from '../../game/level.ts';
import type { BoardFacts } from '../../lint/board-facts.ts';
import { FAULT, RARE, UNCOMMON } from './costs.ts';
import { factsUnder, NO_SYMBOL, type SymbolBoard, type SymbolMeanings } from './symbol-board.ts';

export interface Terrain {
  /** With the unplaced symbols as floor. */
  readonly meanings: SymbolMeanings;
  /** Symbols inside the room that may be walls, floor or boxes on goals, commonest first. */
  readonly unplaced: readonly number[];
  /** The commonest wall and floor. */
  readonly main: readonly number[];
  readonly isEnclosed: boolean;
  /** Of what is unusual in it, without the boards that are unsound. */
  readonly cost: number;
  readonly unsoundBoards: number;
}

interface WallTrial {
  readonly walls: readonly number[];
  /** Boards in which the player reaches every piece, and no box is in a corner. */
  readonly sound: number;
  /** Those of them that are enclosed, too. */
  readonly enclosed: number;
  /** Boards in which all pieces are enclosed in one room, even with a box in a corner. */
  readonly walledIn: number;
  /** The mean share of a board that the player reaches, where that takes in every piece. */
  readonly room: number;
}

/** Where the squares of one symbol lie, over all boards. */
interface SymbolPlaces {
  all: number;
  inRoom: number;
  /** Side by side with the room, once for each side. */
  contacts: number;
  /** Touching the room, if only by a corner. */
  near: number;
  underPieces: number;
}

/**
 * Taking fewer symbols for walls never leaves fewer boards sound. So a set of walls need keep only this share sound.
 */
const SHARE_KEPT_SOUND = 0.6;
/** With less of the room's outline than this, a symbol that is mostly far from it shows only through gaps. */
const MIN_SHARE_OF_OUTLINE = 0.1;

/** `pieces` has floor for every other symbol. */
export function terrainOf(boards: readonly SymbolBoard[], pieces: SymbolMeanings): Terrain {
  const free = [...pieces.keys()].filter((symbol: number): boolean => pieces[symbol] === 0);
  const trials = wallSets(boards, pieces, free).map((walls: number[]): WallTrial => tryWalls(boards, pieces, walls));
  const most = (key: 'sound' | 'enclosed'): number => Math.max(...trials.map((trial: WallTrial): number => trial[key]));
  const isEnclosed = most('enclosed') > 0 && 2 * most('enclosed') >= most('sound');
  const measure = isEnclosed ? 'enclosed' : 'sound';
  const needed = SHARE_KEPT_SOUND * most(measure);
  const [tightest] = trials
    .filter((trial: WallTrial): boolean => trial[measure] >= needed)
    .sort((a: WallTrial, b: WallTrial): number => a.room - b.room);

  const places = placesOf(boards, withWalls(pieces, tightest.walls), isEnclosed);
  const placed = placeSymbols(boards, pieces, free, places, isEnclosed);
  // What surrounds the pieces in board after board is hardly floor, even if they play better with it so.
  const surrounding = trials.filter(
    ({ walls }: WallTrial): boolean => walls.length === 1 && isWithinRoom(places[walls[0]]),
  );
  const cost =
    placed.cost +
    2 * FAULT * Math.max(0, ...surrounding.map(({ walledIn }: WallTrial): number => walledIn - boards.length / 2));
  return { ...placed, cost, isEnclosed, unsoundBoards: boards.length - tightest[measure] };
}

function isWithinRoom({ all, inRoom }: SymbolPlaces): boolean {
  return inRoom > 0.9 * all;
}

function withWalls(meanings: SymbolMeanings, walls: readonly number[]): number[] {
  return meanings.map((flags: number, symbol: number): number => (walls.includes(symbol) ? WALL : flags));
}

/**
 * The sets of symbols to try as walls: none, each symbol alone, and what outlines the boards when each symbol in turn
 * is taken for the outside.
 */
function wallSets(boards: readonly SymbolBoard[], pieces: SymbolMeanings, free: readonly number[]): number[][] {
  const outlines = [NO_SYMBOL, ...free].map((outside: number): number[] => {
    const met = boards.map((board: SymbolBoard): number[] => outlineOf(board, outside));
    // Through a gap the pieces are met too.
    const closed = met.filter((symbols: number[]): boolean => symbols.every((each: number): boolean => !pieces[each]));
    return [...new Set(closed.flat())].sort();
  });
  const sets = [[], ...free.map((symbol: number): number[] => [symbol]), ...outlines];
  return [...new Map(sets.map((set: number[]): [string, number[]] => [`${set}`, set])).values()];
}

function outlineOf(board: SymbolBoard, outside: number): number[] {
  const { width, height, layers, known } = board;
  const met = new Set<number>();
  const seen = new Uint8Array(known.length);
  const pending: number[] = [];
  for (let x = 0; x < width; x++) pending.push(x, (height - 1) * width + x);
  for (let y = 0; y < height; y++) pending.push(y * width, y * width + width - 1);
  for (const square of pending) {
    if (square < 0 || seen[square] || known[square] & WALL) continue;
    seen[square] = 1;
    const top = layers.findLast((layer: Int32Array): boolean => layer[square] !== NO_SYMBOL)?.[square] ?? outside;
    if (top !== outside) met.add(top);
    else for (const direction of DIRECTIONS) pending.push(neighbour(board, square, direction));
  }
  return [...met];
}

function tryWalls(boards: readonly SymbolBoard[], pieces: SymbolMeanings, walls: readonly number[]): WallTrial {
  const meanings = withWalls(pieces, walls);
  let [whole, sound, enclosed, walledIn, room] = [0, 0, 0, 0, 0];
  for (const board of boards) {
    const facts = factsUnder(board, meanings);
    if (!facts || facts.strandedPieces.length > 0) continue;
    whole++;
    room += facts.area.reduce((sum: number, each: number): number => sum + each) / facts.area.length;
    if (!facts.reachesEdge) walledIn++;
    if (hasCorneredBox(facts)) continue;
    sound++;
    if (!facts.reachesEdge) enclosed++;
  }
  return { walls, sound, enclosed, walledIn, room: whole > 0 ? room / whole : 1 };
}

function hasCorneredBox({ board, area }: BoardFacts): boolean {
  return squaresWith(board, BOX).some((box: number): boolean => {
    const [left, up, right, down] = DIRECTIONS.map((to: Direction): boolean => !area[neighbour(board, box, to)]);
    return board.squares[box] === BOX && (left || right) && (up || down);
  });
}

/** In an enclosed game, a board with a gap says nothing of what is inside. */
function placesOf(boards: readonly SymbolBoard[], meanings: SymbolMeanings, isEnclosed: boolean): SymbolPlaces[] {
  const places = meanings.map((): SymbolPlaces => ({ all: 0, inRoom: 0, contacts: 0, near: 0, underPieces: 0 }));
  for (const board of boards) {
    const facts = factsUnder(board, meanings);
    if (!facts || (isEnclosed && facts.reachesEdge)) continue;
    const { area, board: parsed } = facts;
    for (let square = 0; square < area.length; square++) {
      const sides = DIRECTIONS.map((direction: Direction): number => neighbour(board, square, direction));
      const contacts = area[square] ? 0 : sides.filter((side: number): number => area[side]).length;
      const isNear = sides.some(
        (side: number, direction: number): unknown =>
          side >= 0 && (area[side] || area[neighbour(board, side, ((direction + 1) % 4) as Direction)]),
      );
      for (const layer of board.layers) {
        const place: SymbolPlaces | undefined = places[layer[square]];
        if (!place) continue;
        place.all++;
        place.inRoom += area[square];
        place.contacts += contacts;
        place.near += Number(isNear);
        place.underPieces += Number(parsed.squares[square] > WALL || parsed.players[0] === square);
      }
    }
  }
  return places;
}

function placeSymbols(
  boards: readonly SymbolBoard[],
  pieces: SymbolMeanings,
  free: readonly number[],
  places: readonly SymbolPlaces[],
  isEnclosed: boolean,
): Pick<Terrain, 'meanings' | 'unplaced' | 'main' | 'cost'> {
  const by = (key: keyof SymbolPlaces, symbols: readonly number[]): number[] =>
    symbols.toSorted((a: number, b: number): number => places[b][key] - places[a][key]);
  const outline = free.reduce((sum: number, symbol: number): number => sum + places[symbol].contacts, 0);
  const isOutside = (symbol: number): boolean => {
    const { all, inRoom, near, contacts } = places[symbol];
    return isEnclosed && inRoom === 0 && 2 * near < all && contacts <= MIN_SHARE_OF_OUTLINE * outline;
  };
  const candidates = free.filter((symbol: number): boolean => !isOutside(symbol));
  const closed = candidates.filter((symbol: number): boolean => places[symbol].inRoom === 0 && places[symbol].all > 0);
  const allClosed = withWalls(pieces, closed);
  const walls = closed.filter(
    (symbol: number): boolean => isEnclosed && (places[symbol].contacts === 0 || encloses(boards, allClosed, symbol)),
  );
  const [commonest] = by('inRoom', candidates);
  const floor = commonest !== undefined && places[commonest].inRoom > bareFloor(boards, allClosed) ? [commonest] : [];
  const others = candidates.filter((symbol: number): boolean => !walls.includes(symbol) && !floor.includes(symbol));
  // What pieces stand on, and not just one misplaced piece, is more floor.
  const unplaced = others.filter(
    (symbol: number): boolean => places[symbol].underPieces < Math.max(2, boards.length / 4),
  );
  const cost = RARE * (others.length - unplaced.length) + (isEnclosed ? 0 : UNCOMMON * (boards.length + 1));
  const main = [...by('contacts', walls).slice(0, 1), ...floor];
  return { meanings: withWalls(pieces, walls), unplaced: by('all', unplaced), main, cost };
}

/** Without it, the player would walk out of two boards, or of half of those that have it. */
function encloses(boards: readonly SymbolBoard[], meanings: SymbolMeanings, symbol: number): boolean {
  const opened = meanings.with(symbol, 0);
  const closed = boards.filter(
    (board: SymbolBoard): boolean => board.counts.has(symbol) && factsUnder(board, meanings)?.reachesEdge === false,
  );
  const leaking = closed.filter((board: SymbolBoard): unknown => factsUnder(board, opened)?.reachesEdge);
  return leaking.length >= Math.max(1, Math.min(2, closed.length / 2));
}

/** Squares of the room that are floor without a symbol, as those with a tile named `floor` are. */
function bareFloor(boards: readonly SymbolBoard[], meanings: SymbolMeanings): number {
  let bare = 0;
  for (const board of boards) {
    const facts = factsUnder(board, meanings);
    if (!facts || facts.reachesEdge) continue;
    for (const [square, flags] of board.known.entries()) {
      const isEmpty = board.layers.every((layer: Int32Array): boolean => layer[square] === NO_SYMBOL);
      if (facts.area[square] && flags === 0 && isEmpty) bare++;
    }
  }
  return bare;
}
