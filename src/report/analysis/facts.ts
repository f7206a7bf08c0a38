import { analyse } from '../../analysis/analyse.ts';
import { drawRows } from '../../formats/draw.ts';
import type { ParsedLevel } from '../../formats/types.ts';
import { Game } from '../../game/game.ts';
import { BOX, type Direction, GOAL, type Level, playerArea, squaresWith } from '../../game/level.ts';
import { directionOf } from '../../game/lurd.ts';
import type { LevelRecord } from '../../lint/record.ts';
import { count } from '../../lint/wording.ts';

/** What `analyze` finds on a level with valid data. Squares are `row * width + column`. */
export interface BoardFacts {
  readonly width: number;
  readonly height: number;
  /** The board in its own symbols. */
  readonly rows: readonly string[];
  /** How many squares the player could reach if there were no boxes. */
  readonly floor: number;
  readonly boxes: number;
  readonly goals: number;
  readonly deadSquares: readonly number[];
  /** Pushes that are needed, as seen without a search; null where that already shows there is no solution. */
  readonly startingLowerBound: number | null;
  /** Floor on which neither the player nor a box ever stands in the solution, if there is one. */
  readonly unusedFloor?: readonly number[];
  /** Boxes that the solution never pushes. */
  readonly unusedBoxes?: readonly number[];
}

export interface AnalysedLevel {
  readonly record: LevelRecord;
  readonly parsed?: ParsedLevel;
  /** Absent where the data is invalid. */
  readonly facts?: BoardFacts;
}

export function analyseLevel(record: LevelRecord, parsed?: ParsedLevel): AnalysedLevel {
  if (!parsed?.board || record.status === 'invalid') return { record, parsed };
  const { width, height, squares, players } = parsed.board;
  const level = { width, height, squares, player: players[0] };
  const floor = squaresWith({ squares: playerArea(level) }, 1);
  const { deadSquares, lowerBound } = analyse(level);
  const facts = {
    width,
    height,
    rows: drawRows(level, parsed.dialect),
    floor: floor.length,
    boxes: squaresWith(level, BOX).length,
    goals: squaresWith(level, GOAL).length,
    deadSquares,
    startingLowerBound: lowerBound === Infinity ? null : lowerBound,
    ...(record.solution !== undefined && unusedBy(record.solution, level, floor)),
  };
  return { record, parsed, facts };
}

function unusedBy(
  solution: string,
  level: Level,
  floor: readonly number[],
): Pick<BoardFacts, 'unusedFloor' | 'unusedBoxes'> {
  const game = new Game(level);
  const trodden = new Set([level.player]);
  for (const letter of solution) {
    game.move(directionOf(letter) as Direction);
    trodden.add(game.player);
  }
  // The player steps onto every square that a box leaves, so only the boxes' last squares are still to be counted.
  const untrodden = floor.filter((square: number): boolean => !trodden.has(square));
  return {
    unusedFloor: untrodden.filter((square: number): boolean => !(game.squares[square] & BOX)),
    unusedBoxes: untrodden.filter((square: number): boolean => (level.squares[square] & BOX) !== 0),
  };
}

/** The facts in words, by label. */
export function describe({ record, facts }: AnalysedLevel): [label: string, text: string][] {
  if (!facts) return [['Verdict', 'invalid, so not analysed']];
  const { width, height, floor, boxes, goals, deadSquares, startingLowerBound, unusedFloor, unusedBoxes } = facts;
  const lines: [string, string][] = [
    ['Size', `${width}×${height}, ${count(floor, 'floor square')}, ${deadSquares.length} dead`],
    ['Boxes', `${boxes}${goals === boxes ? '' : `, for ${count(goals, 'goal')}`}`],
    [
      'Starting bound',
      startingLowerBound === null ? 'shows that there is no solution' : count(startingLowerBound, 'push'),
    ],
    ['Verdict', verdictOf(record)],
  ];
  if (unusedFloor && unusedBoxes) {
    lines.push(['Never used', `${count(unusedFloor.length, 'floor square')}, ${count(unusedBoxes.length, 'box')}`]);
  }
  return lines;
}

function verdictOf({ status, reason, pushes = 0, moves = 0, optimal }: LevelRecord): string {
  if (status !== 'solvable') return status === 'unknown' ? `unknown (${reason})` : status;
  return `solvable in ${count(pushes, 'push')}${optimal ? ' (minimum)' : ''}, ${count(moves, 'move')}`;
}
