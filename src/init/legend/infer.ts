// Works out what the symbols of some boards mean: counts propose the pieces, enclosure the walls, and play decides.
import { PLAYER } from '../../formats/dialects.ts';
import type { KnownPiece, WrittenBoard } from '../../formats/written-board.ts';
import { WALL } from '../../game/level.ts';
import { FAULT, MARGIN } from './costs.ts';
import { SymbolHints, type SymbolNames } from './hints.ts';
import { type Evidence, placeInnerSymbols } from './inner-symbols.ts';
import { lacksPlayer, type PieceChoice, pieceChoices } from './pieces.ts';
import { BoardPlayer, isOpenByDesign, type PlayOutcome } from './play.ts';
import { withStandInPlayers } from './stand-in-player.ts';
import { boardsWith, boardUnder, countOf, indexSymbols, type SymbolBoard, type SymbolBoards } from './symbol-board.ts';
import { type Terrain, terrainOf } from './terrain.ts';

/** One way to read the symbols. */
export interface SymbolReading {
  /** Symbol to flags, the main ones first, without those in doubt. */
  readonly meanings: ReadonlyMap<string, number>;
  /** Symbol to the flags that it may have. With fewer than two, it may also be a slip, or no part of Sokoban. */
  readonly doubts: ReadonlyMap<string, readonly number[]>;
  readonly edgeIsWall: boolean;
  readonly cost: number;
}

/** Why the symbols are not understood. */
export type Doubt = 'no-player' | 'no-pairs' | 'many-symbols' | 'broken' | 'no-wall' | 'points' | 'ambiguous';

export interface Inference {
  /** Without a doubt there is one. With one they are the candidates, likeliest first, and may be none. */
  readonly readings: readonly SymbolReading[];
  readonly doubt?: Doubt;
}

interface PlayedReading {
  readonly meanings: readonly number[];
  readonly doubts: Map<number, number[]>;
  /** The symbols without which no board can be read. */
  readonly main: readonly number[];
  readonly edgeIsWall: boolean;
  readonly cost: number;
  /** Half of the boards, or enough of them, are valid and not proved unsolvable. */
  readonly fits: boolean;
}

interface Proposal {
  readonly choice: PieceChoice;
  readonly terrain: Terrain;
  /** About the least that it can cost when it is played. */
  readonly cost: number;
}

const MAX_SYMBOLS = 100;
/** The classic game has seven kinds of square, and may have one more symbol for the outside. */
const MAX_CLASSIC_SYMBOLS = 8;
const BOARDS_SAMPLED = 24;
const BOARDS_A_SYMBOL = 8;
const MAX_READINGS_PLAYED = 24;
const ENOUGH_SOUND_BOARDS = 8;
const MAX_CANDIDATES = 4;

export function inferMeanings(written: readonly WrittenBoard[], names: SymbolNames, areTyped: boolean): Inference {
  const all = indexSymbols(written);
  const unsure = (doubt: Doubt, candidates: readonly PlayedReading[] = []): Inference => ({
    readings: candidates.slice(0, MAX_CANDIDATES).map((each: PlayedReading): SymbolReading => spelt(each, all)),
    doubt,
  });
  if (all.symbols.length > MAX_SYMBOLS) return unsure('many-symbols');
  const evidence = {
    boards: boardsToPlay(all),
    hints: new SymbolHints(all.symbols, names),
    player: new BoardPlayer(),
    areTyped,
  };
  const { readings, isComplete } = playProposals(proposalsFor(all, evidence.boards), evidence);
  const hasManyKinds = areTyped && all.symbols.length > MAX_CLASSIC_SYMBOLS;
  if (readings.length === 0) {
    const mayLackPlayer = lacksPlayer(all) && !hasUsualPlayer(all);
    const standIn = mayLackPlayer && !written.some(hasKnownPlayer) ? withStandInPlayers(written) : [];
    const { readings: candidates = [], doubt } = standIn.length > 0 ? inferMeanings(standIn, names, areTyped) : {};
    if (candidates.length > 0 && (doubt ?? 'ambiguous') === 'ambiguous')
      return { readings: candidates, doubt: 'no-player' };
    return unsure(hasManyKinds ? 'many-symbols' : mayLackPlayer ? 'no-player' : 'no-pairs');
  }

  const [best, ...others] = readings;
  const differences = (other: PlayedReading): number[] =>
    [...all.symbols.keys()].filter((symbol: number): boolean => other.meanings[symbol] !== best.meanings[symbol]);
  const rivals = others.filter((other: PlayedReading): boolean => other.cost < best.cost + MARGIN);
  // A symbol of one layer that the legend left out would take its meaning in the terrain.
  const isMain = (symbol: number): boolean => best.main.includes(symbol) || /.:./.test(all.symbols[symbol]);
  const opposed = rivals.filter((other: PlayedReading): boolean => differences(other).some(isMain));
  if (!best.fits) return unsure(hasManyKinds ? 'many-symbols' : 'broken', [best, ...opposed]);
  const doubted = [...best.doubts.keys()].find(isMain);
  const variants = doubted === undefined ? [best] : variantsOf(best, doubted);
  if (takesWallForFloor(best, all.boards)) return unsure('no-wall', [best]);
  if (opposed.length > 0 || !isComplete || doubted !== undefined) return unsure('ambiguous', [...variants, ...opposed]);

  for (const rival of rivals) {
    for (const symbol of differences(rival)) {
      const known = best.doubts.get(symbol) ?? [best.meanings[symbol]];
      best.doubts.set(symbol, [...new Set([...known, rival.meanings[symbol]])]);
    }
  }
  for (const symbol of areTyped ? possibleSlips(best, all, evidence.hints) : []) best.doubts.set(symbol, []);
  return { readings: [spelt(best, all)] };
}

function hasUsualPlayer({ symbols, boards }: SymbolBoards): boolean {
  const player = symbols.indexOf('@');
  return 2 * boards.filter((board: SymbolBoard): boolean => countOf(board, player) === 1).length > boards.length;
}

function hasKnownPlayer({ pieces }: WrittenBoard): boolean {
  return pieces.some(({ flags }: KnownPiece): number => flags & PLAYER);
}

/** Pieces that are read in the wrong places stand on walls, which then pass for a second floor. */
function takesWallForFloor({ meanings, doubts }: PlayedReading, boards: readonly SymbolBoard[]): boolean {
  const floors = meanings.filter((flags: number, symbol: number): boolean => flags === 0 && !doubts.has(symbol));
  const hasKnownWalls = boards.some(({ known }: SymbolBoard): boolean => known.includes(WALL));
  return floors.length > 1 && !meanings.includes(WALL) && !hasKnownWalls;
}

/** A reading for each meaning that the symbol may have. */
function variantsOf(reading: PlayedReading, symbol: number): PlayedReading[] {
  const doubts = new Map(reading.doubts);
  doubts.delete(symbol);
  return (reading.doubts.get(symbol) ?? []).map(
    (flags: number): PlayedReading => ({ ...reading, meanings: reading.meanings.with(symbol, flags), doubts }),
  );
}

/** The smallest boards, which are settled soonest, and some for each symbol. */
function boardsToPlay({ symbols, boards }: SymbolBoards): SymbolBoard[] {
  const sample = new Set(boards.slice(0, BOARDS_SAMPLED));
  for (const symbol of symbols.keys()) {
    const having = boardsWith(symbol, boards);
    for (const board of having.slice(0, BOARDS_A_SYMBOL)) sample.add(board);
  }
  return boards.filter((board: SymbolBoard): boolean => sample.has(board));
}

function proposalsFor(all: SymbolBoards, sample: readonly SymbolBoard[]): Proposal[] {
  const choices = pieceChoices(all);
  return choices
    .filter(({ cost }: PieceChoice): boolean => cost <= choices[0].cost + MARGIN + 2 * FAULT * sample.length)
    .map((choice: PieceChoice): Proposal => {
      const pieces = all.symbols.map((_: string, symbol: number): number => choice.pieces.get(symbol) ?? 0);
      const terrain = terrainOf(sample, pieces);
      return { choice, terrain, cost: choice.cost + (FAULT / 2) * terrain.unsoundBoards + terrain.cost };
    })
    .sort((a: Proposal, b: Proposal): number => a.cost - b.cost);
}

/** Cheapest first. It is complete if no proposal that was left unplayed could rival the best. */
function playProposals(
  proposals: readonly Proposal[],
  evidence: Evidence,
): { readings: PlayedReading[]; isComplete: boolean } {
  const readings: PlayedReading[] = [];
  for (const proposal of proposals) {
    if (readings.length > 0 && proposal.cost >= readings[0].cost + MARGIN) break;
    if (readings.length === MAX_READINGS_PLAYED) return { readings, isComplete: false };
    readings.push(play(proposal, evidence));
    readings.sort((a: PlayedReading, b: PlayedReading): number => a.cost - b.cost);
  }
  return { readings, isComplete: true };
}

function play({ choice, terrain }: Proposal, evidence: Evidence): PlayedReading {
  const { boards, hints, player } = evidence;
  const { meanings, doubts, cost: unusual } = placeInnerSymbols(terrain, evidence);
  const outcomes = boards.map((board: SymbolBoard): PlayOutcome => player.play(board, meanings));
  const leaking = boards.filter((_: SymbolBoard, index: number): boolean => outcomes[index].reachesEdge);
  const edgeIsWall = !terrain.isEnclosed && hasEdgeForWall(leaking, boards.length, meanings);
  let cost = choice.cost + terrain.cost + unusual + (terrain.isEnclosed ? FAULT * leaking.length : 0);
  for (const outcome of outcomes) cost += outcome.cost;
  for (const [symbol, flags] of meanings.entries()) cost += hints.costOf(symbol, flags);
  const sound = outcomes.filter(({ status }: PlayOutcome): boolean => status === 'solvable' || status === 'unknown');
  // If no wall encloses the boards, the main wall is taken to be the commonest symbol that could be one.
  const mayBeWall = (symbol: number): boolean => (doubts.get(symbol) ?? [meanings[symbol]]).includes(WALL);
  const main = [
    ...choice.main,
    ...terrain.main,
    ...(terrain.isEnclosed ? [] : terrain.unplaced.filter(mayBeWall).slice(0, 1)),
  ];
  return {
    meanings,
    doubts,
    main,
    edgeIsWall,
    cost,
    fits: sound.length >= Math.min(boards.length / 2, ENOUGH_SOUND_BOARDS),
  };
}

/** `edgeIsWall` would hide every gap, so half of the boards must be plainly open, or nearly all must reach the edge. */
function hasEdgeForWall(leaking: readonly SymbolBoard[], boards: number, meanings: readonly number[]): boolean {
  const open = leaking.filter((board: SymbolBoard): boolean => {
    const parsed = boardUnder(board, meanings);
    return parsed !== undefined && isOpenByDesign(parsed);
  });
  return 2 * open.length >= boards || leaking.length >= Math.max(3, 0.9 * boards);
}

/** A mistyped wall, floor or player fits as a second symbol for it, and a legend with it would hide the slip. */
function possibleSlips({ meanings, main }: PlayedReading, { boards }: SymbolBoards, hints: SymbolHints): number[] {
  return [...meanings.keys()].filter((symbol: number): boolean => {
    const flags = meanings[symbol];
    if (main.includes(symbol) || ![WALL, 0, PLAYER].includes(flags)) return false;
    const isSecond = main.some((other: number): boolean => meanings[other] === flags);
    const having = boardsWith(symbol, boards);
    const isScarce = having.length === 1 && countOf(having[0], symbol) <= Math.min(2, boards.length);
    return isSecond && isScarce && !hints.isNamed(symbol);
  });
}

function spelt({ meanings, doubts, edgeIsWall, cost, main }: PlayedReading, { symbols }: SymbolBoards): SymbolReading {
  const sure = [...new Set([...main, ...symbols.keys()])].filter((symbol: number): boolean => !doubts.has(symbol));
  return {
    meanings: new Map(sure.map((symbol: number): [string, number] => [symbols[symbol], meanings[symbol]])),
    doubts: new Map(
      [...doubts].map(([symbol, flags]: [number, number[]]): [string, number[]] => [symbols[symbol], flags]),
    ),
    edgeIsWall,
    cost,
  };
}
