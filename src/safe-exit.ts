// Node can hang as it exits (nodejs/node#54918): the main thread waits for V8's compiler threads, and one of those
// waits for a garbage collection that only the main thread can run. A compiler thread asks for one when the heap is
// past its limit, and the typed arrays of a search count toward that limit. So we collect before the exit.
// This file imports nothing, since browsers load it too. There it does nothing.

const MEBIBYTE = 2 ** 20;
/** Well below the 8 MiB that V8 leaves between a collection and the limit. */
const SAFE_GROWTH = 2 * MEBIBYTE;
/** A larger heap takes long to collect, and V8 lets it pass its limit by half before a compiler thread has to wait. */
const SMALL_HEAP = 64 * MEBIBYTE;
/** A script that starts its next search within this time has not ended, and pays for no collection. */
const PAUSE_MILLISECONDS = 10;

type Collector = (options?: { type: 'minor' }) => void;

/** What is used of `process`, since this file is also compiled without Node's types. */
interface NodeProcess {
  readonly release?: { readonly name: string };
  memoryUsage(): { external: number; heapUsed: number };
  on(event: 'exit', listener: () => void): unknown;
  getBuiltinModule(name: 'node:v8'): { setFlagsFromString(flags: string): void };
  getBuiltinModule(name: 'node:vm'): { runInNewContext(code: string): Collector | undefined };
}

const { process, gc } = globalThis as { process?: unknown; gc?: Collector };
const node = process as NodeProcess;
const isNode = node?.release?.name === 'node';

let collect = gc;
/** The bytes of typed arrays and buffers after the last collection. Node starts with some. */
let bytesKept = 1.5 * MEBIBYTE;
let pause: ReturnType<typeof setTimeout> | undefined;
let watchesExit = false;

/** A full collection of this thread's heap, which takes 5 to 10 ms. */
export function collectGarbage(): void {
  collect ??= exposeCollector();
  collect?.();
  // The arrays that it freed are counted as gone only when the next collection starts.
  collect?.({ type: 'minor' });
  bytesKept = memoryUsage().external;
}

function exposeCollector(): Collector | undefined {
  const { setFlagsFromString } = node.getBuiltinModule('node:v8');
  // All threads share the flag, so another may turn it off before this one has used it.
  for (let tries = 0; tries < 100; tries++) {
    setFlagsFromString('--expose-gc');
    const exposed = node.getBuiltinModule('node:vm').runInNewContext('globalThis.gc');
    if (!exposed) continue;
    setFlagsFromString('--no-expose-gc');
    return exposed;
  }
  return undefined;
}

/** A fall counts too: it means that V8 has collected, and counts from a level that we do not know. */
function mayBePastLimit(): boolean {
  const { external, heapUsed } = memoryUsage();
  return Math.abs(external - bytesKept) > (heapUsed > SMALL_HEAP ? heapUsed / 2 : SAFE_GROWTH);
}

/** Node fails here if it cannot open a file in /proc, which is no reason to fail a search. */
function memoryUsage(): ReturnType<NodeProcess['memoryUsage']> {
  try {
    return node.memoryUsage();
  } catch {
    return { external: bytesKept, heapUsed: 0 };
  }
}

/** To be called when the process has nothing left to do. `beforeExit` would be too late: the hang comes before it. */
export function prepareForExit(): void {
  if (mayBePastLimit()) collectGarbage();
}

/** Runs a job of the library, during or after which the caller's script may end. */
export function withSafeExit<Result>(job: () => Result): Result {
  beginJob();
  try {
    return job();
  } finally {
    endJob();
  }
}

export async function withSafeExitAsync<Result>(job: () => Promise<Result>): Promise<Result> {
  beginJob();
  try {
    return await job();
  } finally {
    endJob();
  }
}

function beginJob(): void {
  clearTimeout(pause);
  // For `process.exit` and uncaught errors, which wait for no timer.
  if (isNode && !watchesExit) node.on('exit', prepareForExit);
  watchesExit = true;
}

/** Asking for the memory in use takes half as long as a tiny level, so a loop over such levels asks only at its end. */
function endJob(): void {
  clearTimeout(pause);
  if (isNode) pause = setTimeout(collectAfterPause);
}

function collectAfterPause(): void {
  if (mayBePastLimit()) pause = setTimeout(prepareForExit, PAUSE_MILLISECONDS);
}
