// Finds, by their counts alone, the symbols that could be the player, the boxes and the goals.
import { PLAYER } from '../../formats/dialects.ts';
import { BOX, GOAL } from '../../game/level.ts';
import { FAULT, UNCOMMON } from './costs.ts';
import { countOf, NO_SYMBOL, type SymbolBoard, type SymbolBoards } from './symbol-board.ts';

/** A choice of symbols for all pieces but the box on a goal, which no count reveals. */
export interface PieceChoice {
  /** Symbol to flags. */
  readonly pieces: ReadonlyMap<number, number>;
  /** Those that at least half of the boards have. */
  readonly main: readonly number[];
  readonly cost: number;
}

/** The pieces of one board that need no legend. A box on a goal is in neither count. */
interface KnownCounts {
  readonly board: SymbolBoard;
  readonly players: number;
  readonly boxes: number;
  readonly goals: number;
}

/** One for each way that the player faces, and one on a goal. */
const MAX_PLAYER_SYMBOLS = 5;
const BRANCHES = 3;
const MAX_CHOICES = 200;

/** The choices that at least half of the boards fit, cheapest first. */
export function pieceChoices({ symbols, boards }: SymbolBoards, rows = boards.map(knownCountsOf)): PieceChoice[] {
  const all = [...symbols.keys()];
  const candidatesFor = (kind: 'boxes' | 'goals'): number[] =>
    isMost(rows, (row: KnownCounts): boolean => row[kind] > 0)
      ? [NO_SYMBOL]
      : all.filter((symbol: number): boolean =>
          isHalf(rows, ({ board }: KnownCounts): boolean => board.counts.has(symbol)),
        );
  const pairs = candidatesFor('boxes').flatMap((box: number): [number, number][] =>
    candidatesFor('goals')
      .filter((goal: number): boolean => (goal !== box || box === NO_SYMBOL) && mayMatch(rows, box, goal))
      .map((goal: number): [number, number] => [box, goal]),
  );
  const choices: PieceChoice[] = [];
  for (const players of playerSets(rows, all)) {
    for (const [box, goal] of pairs) {
      if (players.includes(box) || players.includes(goal)) continue;
      for (const onGoal of [NO_SYMBOL, ...players]) choices.push(...choiceOf(rows, { players, onGoal, box, goal }));
    }
  }
  return choices.sort((a: PieceChoice, b: PieceChoice): number => a.cost - b.cost).slice(0, MAX_CHOICES);
}

/** The boxes and goals would fit if each board had a player besides, or no symbols occur once in half of the boards. */
export function lacksPlayer(all: SymbolBoards): boolean {
  const rows = all.boards.map(knownCountsOf);
  const withPlayer = rows.map((row: KnownCounts): KnownCounts => ({ ...row, players: row.players + 1 }));
  return pieceChoices(all, withPlayer).length > 0 || playerSets(rows, [...all.symbols.keys()]).length === 0;
}

function knownCountsOf(board: SymbolBoard): KnownCounts {
  const counts = { board, players: 0, boxes: 0, goals: 0 };
  for (const flags of board.known) {
    if (flags & PLAYER) counts.players++;
    if ((flags & (BOX | GOAL)) === BOX) counts.boxes++;
    if ((flags & (BOX | GOAL)) === GOAL) counts.goals++;
  }
  return counts;
}

function isHalf(rows: readonly KnownCounts[], test: (row: KnownCounts) => boolean): boolean {
  return 2 * rows.filter(test).length >= rows.length;
}

function isMost(rows: readonly KnownCounts[], test: (row: KnownCounts) => boolean): boolean {
  return 2 * rows.filter(test).length > rows.length;
}

/** The player may hide one goal. */
function mayMatch(rows: readonly KnownCounts[], box: number, goal: number): boolean {
  return isHalf(rows, ({ board, boxes, goals }: KnownCounts): boolean =>
    [0, 1].includes(boxes + countOf(board, box) - goals - countOf(board, goal)),
  );
}

function playersIn({ board, players }: KnownCounts, symbols: readonly number[]): number {
  return symbols.reduce((sum: number, symbol: number): number => sum + countOf(board, symbol), players);
}

/** Sets of symbols that between them occur once in a board. Each symbol gives more boards their one player. */
function playerSets(rows: readonly KnownCounts[], all: readonly number[]): number[][] {
  const fitting = (set: readonly number[]): number =>
    rows.filter((row: KnownCounts): boolean => playersIn(row, set) === 1).length;
  const sets = new Map<string, number[]>();
  const seen = new Set<string>();
  const extend = (set: number[]): void => {
    const key = `${set.toSorted()}`;
    if (seen.has(key)) return;
    seen.add(key);
    const fit = fitting(set);
    if (2 * fit >= rows.length) sets.set(key, set);
    if (set.length === MAX_PLAYER_SYMBOLS) return;
    const gains = all
      .map((symbol: number): number[] => [symbol, set.includes(symbol) ? 0 : fitting([...set, symbol]) - fit])
      .filter(([, gain]: number[]): boolean => gain > 0)
      .sort((a: number[], b: number[]): number => b[1] - a[1]);
    for (const [symbol] of gains.slice(0, set.length === 0 ? undefined : BRANCHES)) extend([...set, symbol]);
  };
  extend([]);
  return [...sets.values()];
}

interface PieceSymbols {
  readonly players: readonly number[];
  readonly onGoal: number;
  readonly box: number;
  readonly goal: number;
}

function choiceOf(rows: readonly KnownCounts[], { players, onGoal, box, goal }: PieceSymbols): PieceChoice[] {
  let [faults, fitting] = [0, 0];
  for (const row of rows) {
    const boxes = row.boxes + countOf(row.board, box);
    const goals = row.goals + countOf(row.board, goal) + countOf(row.board, onGoal);
    const inRow = Number(playersIn(row, players) !== 1) + Number(boxes !== goals || boxes === 0);
    faults += inRow;
    if (inRow === 0) fitting++;
  }
  if (2 * fitting < rows.length) return [];
  const offGoal = players.filter((symbol: number): boolean => symbol !== onGoal);
  // A player who is always on a goal would only explain away a goal that is missing.
  if (offGoal.length === 0 && !rows.some((row: KnownCounts): boolean => row.players > 0)) return [];
  const cost = FAULT * faults + UNCOMMON * Math.max(0, offGoal.length - 1);
  const pieces = new Map<number, number>([
    ...offGoal.map((symbol: number): [number, number] => [symbol, PLAYER]),
    [onGoal, PLAYER | GOAL],
    [box, BOX],
    [goal, GOAL],
  ]);
  pieces.delete(NO_SYMBOL);
  const isCommon = (symbol: number): boolean =>
    isHalf(rows, ({ board }: KnownCounts): boolean => board.counts.has(symbol));
  return [{ pieces, main: [...pieces.keys()].filter(isCommon), cost }];
}
