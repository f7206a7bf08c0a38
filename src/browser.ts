// The part of the library that needs nothing from Node, for level editors and games that run in a browser.

export type { AdviserOptions, Blame, Hint, QuestionHooks } from './adviser/adviser.ts';
export type { MoveOutlook, NextMoves } from './adviser/next-moves.ts';
export type { CertificateVerdict } from './certificate/check.ts';
export type { Certificate } from './certificate/format.ts';
export type { LevelRecord, Problem, Suggestion } from './check/record.ts';
export { LintError } from './errors.ts';
export type { Conversion } from './formats/convert.ts';
export { DIALECT_NAMES, FormatOptionError } from './formats/dialects.ts';
export type {
  Legend,
  Note,
  Pack,
  ParsedBoard,
  ParsedLevel,
  ReadFault,
  ReadOptions,
  SourcePosition,
  StoredMoves,
} from './formats/types.ts';
export type { PackToWrite, WriteFormat, WriteOptions } from './formats/write.ts';
export type { Outcome } from './game/game.ts';
export { BOX, DIRECTIONS, type Direction, GOAL, type Level, MAX_SIDE, WALL } from './game/level.ts';
export type { KeyLayout } from './game/lurd.ts';
export type { BadMove, Replay } from './game/replay.ts';
export { CheckedAdviser as Adviser } from './library/adviser.ts';
export { checkCertificate } from './library/certificate.ts';
export { drawRows } from './library/draw-rows.ts';
export { convertPack, locate, readPack, writePack } from './library/formats.ts';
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
export { type LintOptions, type LintSource, lint } from './library/lint.ts';
export { InvalidLevelError, type ParseOptions, parseLevel } from './library/parse-level.ts';
export {
  analyse,
  optimize,
  optimizeSync,
  type PublicOptimizeOptions as OptimizeOptions,
  type PublicSolveOptions as SolveOptions,
  solve,
  solveSync,
} from './library/solver.ts';
export type { Severity } from './lint/rule.ts';
export { RULES, type RuleName, type RuleSettings } from './lint/rule-table.ts';
export type { Analysis } from './solver/analyse.ts';
export type { Algorithm, Minimize, OptimizeResult, SolveResult, StopReason } from './solver/types.ts';
export { VERSION } from './version.ts';
