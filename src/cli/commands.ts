import type { Command } from 'commander';

/** A file under `commands/`. Its action ends by setting `process.exitCode`, or by throwing a `UsageError`. */
interface CommandModule {
  /** Gives the command its description, arguments, flags and action. */
  define(command: Command): void;
}

interface CommandEntry {
  /** Its line in `sokoban-solve --help`. */
  readonly summary: string;
  readonly load: () => Promise<CommandModule>;
}

/** Only the command that runs is loaded, so that a new one adds nothing to the others' start-up. */
export const COMMANDS: Record<string, CommandEntry> = {
  solve: {
    summary: 'find whether levels can be solved, and in how few pushes',
    load: () => import('./commands/solve.ts'),
  },
  lint: {
    summary: 'check the data and solvability of levels, for CI',
    load: () => import('./commands/lint.ts'),
  },
  init: {
    summary: "find a game's levels and their legend, and write a config for lint",
    load: () => import('./commands/init.ts'),
  },
  serve: {
    summary: 'stay up, and answer one JSON question a line',
    load: () => import('./commands/serve.ts'),
  },
  merge: {
    summary: 'join the records of shards into one report',
    load: () => import('./commands/merge.ts'),
  },
  analyze: {
    summary: 'show dead squares, the starting lower bound, and what a solution never uses',
    load: () => import('./commands/analyze.ts'),
  },
  play: {
    summary: 'play a level in the terminal, with hints from the solver',
    load: () => import('./commands/play.ts'),
  },
  verify: {
    summary: 'check a solution, and name its first bad move',
    load: () => import('./commands/verify/index.ts'),
  },
  editor: {
    summary: 'print a web page to draw, check and play levels in',
    load: () => import('./commands/editor.ts'),
  },
  optimize: {
    summary: 'shorten your own solutions, in pushes or in moves',
    load: () => import('./commands/optimize.ts'),
  },
  convert: {
    summary: 'write a pack in another format or dialect',
    load: () => import('./commands/convert.ts'),
  },
  bench: {
    summary: 'measure the solver, alone or beside others',
    load: () => import('./commands/bench/index.ts'),
  },
};
