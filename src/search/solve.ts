import { startingBound } from '../analysis/analyse.ts';
import { boardOf } from '../analysis/board.ts';
import { Puzzle } from '../analysis/puzzle.ts';
import type { Level } from '../game/level.ts';
import { winningPlay } from '../game/replay.ts';
import { Findings } from './findings.ts';
import { type Lane, lanesFor } from './lanes.ts';
import { DEFAULT_MEMORY_MIB, DEFAULT_TIME_LIMIT } from './limits.ts';
import { MemoryBudget } from './memory-budget.ts';
import { Meter } from './meter.ts';
import { Scheduler } from './scheduler.ts';
import { tidyingLane } from './shorten/lane.ts';
import { StateCodec } from './store/state-codec.ts';
import type { SolveOptions, SolveResult, StopReason } from './types.ts';
import { pushesOf } from './walker.ts';

const PROGRESS_MS = 200;
const PAUSE_MS = 8;

/** Solves a level on this thread, and returns when it is settled or a limit is met. */
export function solveSync(level: Level, options: SolveOptions = {}): SolveResult {
  const run = solving(level, options);
  for (;;) {
    const turn = run.next();
    if (turn.done) return turn.value;
  }
}

/** Like `solveSync`, but lets the event loop run every few milliseconds. */
export async function solve(level: Level, options: SolveOptions = {}): Promise<SolveResult> {
  const run = solving(level, options);
  for (let pauseAt = performance.now() + PAUSE_MS; ; ) {
    const turn = run.next();
    if (turn.done) return turn.value;
    if (turn.value < pauseAt) continue;
    await eventLoopTurn();
    pauseAt = performance.now() + PAUSE_MS;
  }
}

/** Works on a level that another thread is solving with the same `team`. Every search so far fits one thread. */
export function assist(_level: Level, _options: SolveOptions): void {}

/** A message comes back sooner than a timer, which would idle for a millisecond or more. */
function eventLoopTurn(): Promise<void> {
  return new Promise((resolve: () => void): void => {
    const { port1, port2 } = new MessageChannel();
    port1.addEventListener('message', (): void => {
      port1.close();
      resolve();
    });
    port1.start();
    port2.postMessage(0);
  });
}

/** Yields the time after each turn of a search. */
function* solving(level: Level, options: SolveOptions): Generator<number, SolveResult> {
  const started = performance.now();
  const { minimize = 'pushes', algorithm = 'auto', memory = DEFAULT_MEMORY_MIB, signal, onProgress } = options;
  const deadline = started + ((options.timeLimit ?? DEFAULT_TIME_LIMIT) || Infinity) * 1000;
  const workLimit = options.workLimit || Infinity;
  const board = boardOf(level);
  const puzzle = new Puzzle(board);
  const meter = new Meter();
  const findings = new Findings(level, board, minimize);
  const result = (reason?: StopReason): SolveResult => resultOf(findings, meter, started, reason);

  const bound = board.strandedBoxes.length > 0 ? Infinity : startingBound(puzzle);
  if (bound === 0) findings.offer([]);
  if (options.startFrom !== undefined) findings.offer(pushesOf(board, winningPlay(level, options.startFrom).played));
  findings.prove(bound);
  if (findings.isSettled && !findings.best?.length) return result();

  const budget = typeof memory === 'number' ? new MemoryBudget(memory) : memory;
  const shared = { puzzle, codec: new StateCodec(puzzle), meter, findings };

  /** Runs lanes until `isDone`, or else returns why they stopped. */
  function* running(lanes: readonly Lane[], isDone: () => boolean): Generator<number, StopReason | undefined> {
    const scheduler = new Scheduler(lanes, shared, budget);
    try {
      for (let now = performance.now(), progressAt = now + PROGRESS_MS; !isDone(); yield now) {
        if (signal?.aborted) return 'interrupted';
        if (meter.work >= workLimit) return 'work';
        if (now >= deadline) return 'time';
        if (scheduler.isIdle) return 'memory';
        const { lowerBound, upperBound } = findings;
        scheduler.runTurn(workLimit);
        if (isDone()) break;
        now = performance.now();
        if (onProgress && (now >= progressAt || lowerBound < findings.lowerBound || upperBound > findings.upperBound)) {
          progressAt = now + PROGRESS_MS;
          onProgress(result());
        }
      }
    } finally {
      scheduler.close();
    }
  }

  const reason = yield* running(lanesFor(puzzle, algorithm, minimize), (): boolean => findings.isSettled);
  if (!reason && findings.best && minimize === 'pushes' && !options.without?.includes('tidy')) {
    yield* running([tidyingLane(meter.work, options.startFrom !== undefined)], (): boolean => false);
  }
  return result(reason);
}

function resultOf(findings: Findings, meter: Meter, started: number, reason?: StopReason): SolveResult {
  const { played, lowerBound, upperBound } = findings;
  const unsolvable = lowerBound === Infinity;
  return {
    status: played ? 'solvable' : unsolvable ? 'unsolvable' : 'unknown',
    solution: played?.played,
    pushes: played?.pushes,
    moves: played?.moves,
    lowerBound: unsolvable ? undefined : lowerBound,
    optimal: played !== undefined && lowerBound === upperBound,
    reason,
    seconds: (performance.now() - started) / 1000,
    work: Math.ceil(meter.work),
    states: meter.states,
  };
}
