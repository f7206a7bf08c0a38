// The part of the library that needs nothing from Node, for level editors and games that run in a browser.
export { type Analysis, analyse } from './analysis/analyse.ts';
export { Game, type Outcome } from './game/game.ts';
export {
  BOX,
  DIRECTIONS,
  type Direction,
  GOAL,
  type Level,
  MAX_SIDE,
  neighbour,
  playerArea,
  squaresWith,
  WALL,
} from './game/level.ts';
export { directionOf, type KeyLayout, letterOf, toKeys } from './game/lurd.ts';
export { type BadMove, type Replay, replay } from './game/replay.ts';
export { type OptimizeOptions, type OptimizeResult, optimize, optimizeSync } from './search/optimize.ts';
export { solve, solveSync } from './search/solve.ts';
export type { Algorithm, Minimize, SolveOptions, SolveResult, StopReason } from './search/types.ts';
