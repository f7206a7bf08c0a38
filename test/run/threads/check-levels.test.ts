import { join, resolve } from 'node:path';
import { beforeEach, expect, test, vi } from 'vitest';
import { checkLevel } from '../../../src/check/check-level.ts';
import { makeSettings } from '../../../src/check/settings.ts';
import { readPack } from '../../../src/formats/read.ts';
import { checkLevels } from '../../../src/run/threads/check-levels.ts';
import { TrackedMemoryBudget } from '../../../src/run/threads/task-state.ts';
import { abandonParallelAStar } from '../../../src/solver/astar/shared-open-list.ts';
import { BIN } from '../../support/cli.ts';
import { corridor, DEAD_BOX, DETOUR, ENDLESS, STRAY } from '../../support/texts.ts';

/** What was asked of piscina. */
const seen = vi.hoisted(() => ({ worker: '', pools: 0, tasks: [], mostRunning: 0 }));

vi.mock('piscina', async (original) => {
  const { Piscina } = await original();
  class Watched extends Piscina {
    constructor(options) {
      super({
        ...options,
        filename: seen.worker,
        execArgv: [],
        // Counted here, since piscina's own counts take a worker that is only starting for a busy one.
        loadBalancer(task, workers) {
          const chosen = options.loadBalancer(task, workers);
          const running = workers.filter((worker) => worker === chosen || worker.currentUsage > 0);
          if (task.name === 'check') seen.mostRunning = Math.max(seen.mostRunning, running.length);
          return chosen;
        },
        workerData: { realWorker: join(BIN, 'level-worker.js'), helpersDie: seen.helpersDie },
      });
      seen.pools++;
    }

    run(task, options) {
      if (options.name === 'ping' || options.name === 'finish') return super.run(task, options);
      seen.tasks.push({
        name: options.name,
        levels: options.name === 'check' ? task.input.map(({ parsed }) => parsed.number) : undefined,
        sharedSearch: task.sharedSearch,
      });
      return super.run(task, options);
    }
  }
  return { Piscina: Watched };
});

vi.mock('../../../src/solver/astar/shared-open-list.ts', { spy: true });

beforeEach(() => {
  vi.clearAllMocks();
  Object.assign(seen, {
    worker: resolve('test/run/threads/mortal-worker.cjs'),
    helpersDie: false,
    pools: 0,
    tasks: [],
    mostRunning: 0,
  });
});

const parse = (text) => [...readPack(text).levels][0];
const withoutSeconds = ({ seconds, ...record }) => record;
const upTo = (count) => Array.from({ length: count }, (_, index) => index + 1);

/** The levels, over and over until `isEnough`, so that a test need not guess how soon a worker is up. */
function* jobsOf(texts, isEnough = () => true) {
  const levels = texts.map(parse);
  let number = 0;
  do for (const parsed of levels) yield { file: 'a', parsed: { ...parsed, number: ++number } };
  while (!isEnough());
}

async function run(jobs, settings, options) {
  const records = [];
  await checkLevels(jobs, settings, { threads: 2, onRecord: (record) => records.push(record), ...options });
  return records;
}

test('small levels go out in batches, and their records come in order and as from one thread', async () => {
  const texts = [DETOUR, STRAY, corridor(3), DEAD_BOX];
  const settings = makeSettings('solve', { workLimit: 1e6, timeLimit: 0 });
  const records = await run(
    jobsOf(texts, () => seen.tasks.length > 3),
    settings,
    { threads: 3 },
  );
  const expected = texts.map((text) => withoutSeconds(checkLevel('a', parse(text), settings)));
  expect(records.map(withoutSeconds)).toEqual(
    upTo(records.length).map((level) => ({ ...expected[(level - 1) % 4], level })),
  );
  expect(Math.max(...seen.tasks.map(({ levels }) => levels.length))).toBeGreaterThan(1);
  expect(seen.tasks.every(({ name, sharedSearch }) => name === 'check' && !sharedSearch)).toBe(true);
  expect(seen.mostRunning).toBeOneOf([1, 2]);
});

test('one thread never starts a pool, nor do levels that need no search', async () => {
  await run(jobsOf([ENDLESS]), makeSettings('solve', { algorithm: 'bfs', timeLimit: 0.15 }), { threads: 1 });
  await run(jobsOf([STRAY]), makeSettings('solve'));
  expect(seen.pools).toBe(0);
});

test('a worker that dies costs only the level that it was on', async () => {
  const lost = [];
  const texts = [...Array(199).fill(DETOUR), `${DETOUR}Title: fatal\n`];
  const jobs = jobsOf(texts, () => lost.length > 0);
  const records = await run(jobs, makeSettings('solve'), { onFailure: (_, job) => lost.push(job.parsed.number) });
  expect(records.map(({ level }) => level)).toEqual(upTo(records.length));
  const unsolved = records.filter(({ status }) => status !== 'solvable');
  expect(unsolved.map(({ level }) => level)).toEqual(lost.sort((a, b) => a - b));
  for (const record of unsolved) {
    expect(record).toMatchObject({
      title: 'fatal',
      status: 'unknown',
      reason: 'crashed',
      problems: [{ rule: 'undecided' }],
    });
  }
});

test('where no worker can start, the calling thread does everything', async () => {
  seen.worker = resolve('test/run/threads/no-such-worker.cjs');
  const onFailure = vi.fn();
  const records = await run(
    jobsOf([DETOUR], () => onFailure.mock.calls.length > 0),
    makeSettings('solve'),
    { onFailure },
  );
  expect(records.every(({ status }) => status === 'solvable')).toBe(true);
  expect(onFailure).toHaveBeenCalledOnce();
});

test('a free thread joins the only level, whose search goes on where it began', async () => {
  const stop = new AbortController();
  const work = [];
  const onProgress = (_, known) => {
    work.push(known.work);
    if (seen.tasks.length > 0) stop.abort();
  };
  const settings = makeSettings('solve', { algorithm: 'bfs', timeLimit: 0 });
  const records = await run(jobsOf([ENDLESS]), settings, { signal: stop.signal, onProgress });
  expect(records).toMatchObject([{ reason: 'interrupted' }]);
  expect(seen.tasks).toMatchObject([{ name: 'help', sharedSearch: expect.anything() }]);
  expect(work).toEqual(work.toSorted((a, b) => a - b));
});

test('when a helper dies, the open list that it shared is given up, and its level goes on', async () => {
  seen.helpersDie = true;
  const stop = new AbortController();
  const onFailure = vi.fn(() => stop.abort());
  const settings = makeSettings('solve', { algorithm: 'bfs', timeLimit: 0 });
  const records = await run(jobsOf([ENDLESS]), settings, { signal: stop.signal, onFailure });
  expect(records).toMatchObject([{ reason: 'interrupted' }]);
  expect(onFailure).toHaveBeenCalledExactlyOnceWith(expect.any(Error));
  expect(abandonParallelAStar).toHaveBeenCalledOnce();
});

test('a slow level holds up no level in its batch, and reports progress from its worker', async () => {
  const stop = new AbortController();
  function* jobs() {
    let number = 0;
    for (const job of jobsOf([DETOUR], () => seen.tasks.length > 0))
      yield { ...job, parsed: { ...job.parsed, number: ++number } };
    for (const job of jobsOf([ENDLESS, DETOUR, DETOUR, ENDLESS, ...Array(99).fill(DETOUR)])) {
      yield { ...job, parsed: { ...job.parsed, number: ++number } };
    }
  }
  // Of three threads two end up on the endless levels, and help is given only when no level is left.
  const slow = new Set();
  const onProgress = ({ parsed }) => {
    if (parsed.board.width > 10) slow.add(parsed.number);
    if (slow.size === 2 && seen.tasks.some(({ name }) => name === 'help')) stop.abort();
  };
  const settings = makeSettings('solve', { algorithm: 'bfs', timeLimit: 0 });
  const records = await run(jobs(), settings, { threads: 3, signal: stop.signal, onProgress });
  expect(records.filter(({ reason }) => reason).map(({ level }) => level)).toEqual([...slow].sort((a, b) => a - b));
  expect(records.map(({ level }) => level)).toEqual(upTo(Math.min(...slow) + 102));
});

test('levels that ran out of memory beside others end as they would alone', async () => {
  const settings = makeSettings('solve', { algorithm: 'bfs', timeLimit: 0, workLimit: 1e9, memory: 4 });
  const alone = withoutSeconds(checkLevel('a', parse(ENDLESS), settings));
  expect(alone.reason).toBe('memory');
  // Reading runs far ahead, so the run is stopped rather than its input.
  const stop = new AbortController();
  const records = [];
  const onRecord = (record) => {
    if (!stop.signal.aborted) records.push(record);
    if (record.level >= seen.tasks[1]?.levels[0]) stop.abort();
  };
  await run(
    jobsOf([ENDLESS], () => false),
    settings,
    { signal: stop.signal, onRecord },
  );
  expect(records.map(withoutSeconds)).toEqual(upTo(records.length).map((level) => ({ ...alone, level })));
});

test("a task's budget knows when it was refused only because of another, and can return all it holds", () => {
  const inUse = new SharedArrayBuffer(4);
  const [first, second] = [new TrackedMemoryBudget(4, inUse), new TrackedMemoryBudget(4, inUse)];
  expect([first.take(3 << 20), first.take(2 << 20), first.takeDenial()]).toEqual([true, false, false]);
  expect([second.take(2 << 20), second.takeDenial()]).toEqual([false, true]);
  new TrackedMemoryBudget(...first.handle).giveAll();
  expect([second.bytesInUse, second.take(4 << 20)]).toEqual([0, true]);
});

test('no level starts while the reader of the records lags', async () => {
  const events = [];
  const lag = () => new Promise((resolve) => setTimeout(resolve, 50)).then(() => events.push('caught up'));
  const backlog = () => (events.length === 1 ? lag() : undefined);
  await run(jobsOf([DETOUR, DETOUR]), makeSettings('solve'), { onRecord: ({ level }) => events.push(level), backlog });
  expect(events).toEqual([1, 'caught up', 2]);
});
