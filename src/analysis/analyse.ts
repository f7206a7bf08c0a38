import type { Level } from '../game/level.ts';
import { has, members } from './bits.ts';
import { boardOf, type LevelBoard, wallOffFrozen } from './board.ts';
import { boundFor } from './bound.ts';
import { Position } from './position.ts';
import { Puzzle } from './puzzle.ts';
import { FAR } from './stances.ts';

/** Reasons, found without a search, why a level cannot be solved. All numbers are level squares. */
export interface Obstacles {
  /** Off-goal boxes that could reach no goal even alone. */
  readonly deadBoxes: number[];
  /** Off-goal boxes that can never move. */
  readonly frozenBoxes: number[];
  /** Goals that must be filled, but that no box could reach even alone. */
  readonly deadGoals: number[];
  /** The level is not won, and the player can push nothing. */
  readonly noFirstPush: boolean;
}

export interface Analysis extends Obstacles {
  /** Floor from which a box could reach no goal even alone. */
  readonly deadSquares: number[];
  /** No solution has fewer pushes. `Infinity` where there is none. */
  readonly lowerBound: number;
}

/** Takes time in proportion to the board's area. */
export function findObstacles(level: Level): Obstacles {
  const board = boardOf(level);
  return obstaclesOn(board, new Puzzle(board));
}

export function analyse(level: Level): Analysis {
  const board = boardOf(level);
  const puzzle = new Puzzle(board);
  const obstacles = obstaclesOn(board, puzzle);
  const isDead = (cell: number): boolean =>
    puzzle.stances.on(cell).every((stance: number): boolean => puzzle.forward.nearest[stance] === FAR);
  const hopeless = obstacles.noFirstPush || obstacles.frozenBoxes.length > 0 || board.strandedBoxes.length > 0;
  return {
    ...obstacles,
    deadSquares: members(board.floor).filter(isDead).map(board.squareOf),
    lowerBound: hopeless ? Infinity : startingBound(puzzle),
  };
}

/** A lower bound on the pushes of a whole puzzle. Where it is finite, every box starts on a live cell. */
export function startingBound(puzzle: Puzzle): number {
  const { boxes, goals } = puzzle.board;
  if (boxes.length === 0) return 0;
  if (goals.length - puzzle.unreachableGoals().length < boxes.length || puzzle.deadBoxes().length > 0) return Infinity;
  return boundFor(puzzle.forward).of(startOf(puzzle));
}

function startOf({ board }: Puzzle): Position {
  const position = new Position(board);
  position.setBoxes(board.boxes);
  position.placePlayer(board.player);
  return position;
}

function obstaclesOn(board: LevelBoard, puzzle: Puzzle): Obstacles {
  const { grid, boxes, goals, strandedBoxes, strandedGoals, squareOf } = board;
  const offGoal = boxes.filter((box: number): boolean => !has(puzzle.forward.targetSet, box));
  const thawed = board.floor.slice();
  wallOffFrozen(grid, thawed, boxes);
  const unreachable = [...puzzle.unreachableGoals().map(squareOf), ...strandedGoals];
  const goalsAreShort = goals.length + strandedGoals.length - unreachable.length < boxes.length;
  const start = startOf(puzzle);
  const canPush = (box: number): boolean =>
    grid.steps.some((step: number): boolean => start.canReach(box - step) && start.isOpen(box + step));
  return {
    deadBoxes: inReadingOrder([...puzzle.deadBoxes().map(squareOf), ...strandedBoxes]),
    frozenBoxes: offGoal.filter((box: number): boolean => !has(thawed, box)).map(squareOf),
    deadGoals: goalsAreShort ? inReadingOrder(unreachable) : [],
    noFirstPush: offGoal.length + strandedBoxes.length > 0 && !boxes.some(canPush),
  };
}

function inReadingOrder(squares: number[]): number[] {
  return squares.sort((a: number, b: number): number => a - b);
}
