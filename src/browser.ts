// The part of the library that needs nothing from Node, for level editors and games that run in a browser.

export type { AdviserOptions, Blame, Hint, QuestionHooks } from './adviser/adviser.ts';
export type { MoveOutlook, NextMoves } from './adviser/next-moves.ts';
export type { CertificateVerdict } from './certificate/check.ts';
export type { Certificate } from './certificate/format.ts';
export type { Outcome } from './game/game.ts';
export { BOX, DIRECTIONS, type Direction, GOAL, type Level, MAX_SIDE, WALL } from './game/level.ts';
export type { KeyLayout } from './game/lurd.ts';
export type { BadMove, Replay } from './game/replay.ts';
export { CheckedAdviser as Adviser } from './library/adviser.ts';
export { checkCertificate } from './library/certificate.ts';
export {
  CheckedGame as Game,
  directionOf,
  letterOf,
  neighbour,
  playerArea,
  replay,
  squaresWith,
  toKeys,
} from './library/game.ts';
export {
  analyse,
  optimize,
  optimizeSync,
  type PublicOptimizeOptions as OptimizeOptions,
  type PublicSolveOptions as SolveOptions,
  solve,
  solveSync,
} from './library/solver.ts';
export type { Analysis } from './solver/analyse.ts';
export type { Algorithm, Minimize, OptimizeResult, SolveResult, StopReason } from './solver/types.ts';
