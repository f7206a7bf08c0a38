import { parentPort } from 'node:worker_threads';
import { checkLevel } from '../../check/check-level.ts';
import type { LevelRecord } from '../../check/record.ts';
import { collectGarbage } from '../../safe-exit.ts';
import type { SearchRequest } from '../../solver/level-budget.ts';
import { assist, solveSync } from '../../solver/solve.ts';
import type { SharedSearchMemory, SolveResult } from '../../solver/types.ts';
import { BATCH_SECONDS, type BatchOutcome, type LevelToCheck, SlowLevelTimeout } from './batch.ts';
import { TaskControl, TrackedMemoryBudget } from './task-state.ts';

/** A task, as it is posted to a worker. */
export interface PostedTask<Input> {
  readonly input: Input;
  readonly control: TaskControl['words'];
  readonly memory: TrackedMemoryBudget['handle'];
  readonly sharedSearch?: SharedSearchMemory;
  /** The number to put on progress messages, if any are wanted. */
  readonly progressId?: number;
}

export interface ProgressMessage {
  readonly progressId: number;
  readonly known: SolveResult;
}

/** Does nothing, so that its answer shows the worker to be up. */
export function ping(): void {}

/** Checks levels in turn, and hands back early those that would wait long behind the others. */
export function check(task: PostedTask<readonly LevelToCheck[]>): BatchOutcome {
  const { signal: control, memory, sharedSearch, onProgress } = hooksOf(task);
  const records: LevelRecord[] = [];
  const deniedMemory: number[] = [];
  let metSlowLevel = false;
  const deadline = performance.now() + 2 * BATCH_SECONDS * 1000;
  for (const { file, parsed, settings, knownSolution } of task.input) {
    if (control.aborted) break;
    const timeout = task.input.length > 1 ? new SlowLevelTimeout(control) : undefined;
    control.beginLevel();
    const hooks = { signal: timeout ?? control, memory, sharedSearch, onProgress, knownSolution };
    const record = checkLevel(file, parsed, settings, hooks);
    metSlowLevel = timeout?.hasFired === true;
    if (metSlowLevel) break;
    if (memory.takeDenial()) deniedMemory.push(records.length);
    records.push(record);
    if (performance.now() > deadline) break;
  }
  // If the worker dies on its next batch, this outcome can be lost with it.
  control.endBatch();
  return { records, deniedMemory, metSlowLevel };
}

/** Runs a search alone. Its options may give it a memory budget of its own. */
export function search(task: PostedTask<SearchRequest>): SolveResult {
  return solveSync(task.input.level, { ...hooksOf(task), ...task.input.options });
}

/** Joins the thread that runs this search. */
export function help(task: PostedTask<SearchRequest>): void {
  const hooks = hooksOf(task);
  if (!hooks.signal.aborted) assist(task.input.level, { ...task.input.options, ...hooks });
}

/** Readies this worker to be terminated, which can hang or abort the process just as an exit can. */
export function finish({ input: finished }: PostedTask<Int32Array>): void {
  collectGarbage();
  Atomics.add(finished, 0, 1);
  Atomics.notify(finished, 0);
}

interface WorkerHooks {
  readonly signal: TaskControl;
  readonly memory: TrackedMemoryBudget;
  readonly sharedSearch?: SharedSearchMemory;
  readonly onProgress?: (known: SolveResult) => void;
}

function hooksOf({ control, memory, sharedSearch, progressId }: PostedTask<unknown>): WorkerHooks {
  const onProgress =
    progressId === undefined
      ? undefined
      : (known: SolveResult): void => parentPort?.postMessage({ progressId, known } satisfies ProgressMessage);
  return { signal: new TaskControl(control), memory: new TrackedMemoryBudget(...memory), sharedSearch, onProgress };
}
