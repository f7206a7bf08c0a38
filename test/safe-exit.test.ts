import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';
import { buildSync } from 'esbuild';
import { describe, expect, test } from 'vitest';
import { MAIN, project } from './support/cli.ts';
import { corridor, ENDLESS, pack } from './support/texts.ts';

const FILES = { 'tiny.xsb': corridor(2), 'slow.xsb': pack(ENDLESS, ENDLESS) };
const PROVOKING = [
  ...['--require', resolve('test/support/exit-hang.cjs'), '--allow-natives-syntax'],
  ...['--initial-old-space-size=8', '--no-incremental-marking', '--concurrent-recompilation-delay=100'],
];
const SLOW = 'slow.xsb --algorithm bfs -j 2 --rule undecided=off --rule duplicate-level=off'.split(' ');

/** Runs Node with `preload` in every thread. A run that hangs has no status. */
function node(preload, args, files = {}) {
  const { cwd } = project({ ...FILES, ...files, 'preload.cjs': preload });
  const options = { cwd, encoding: 'utf8', timeout: 20_000, killSignal: 'SIGKILL' };
  return spawnSync(process.execPath, ['--require', './preload.cjs', ...args], options);
}

describe('with a compiler thread that waits for a collection', () => {
  test.each([
    ['by itself', '', 0],
    ['by process.exit', 'process.exit(5)', 5],
    ['by an uncaught error', 'process.nextTick(() => { throw new Error() })', 2],
  ])('the command ends %s', (_, ending, status) => {
    const preload = `process.stdout.write = () => { provokeHang(); ${ending} };`;
    expect(node(preload, [...PROVOKING, MAIN, 'tiny.xsb', '-f', 'jsonl']).status).toBe(status);
  });

  test.each([
    ['by itself', 'library.solveSync(level)'],
    ['after a promise', 'library.solve(level)'],
    ['by process.exit', 'library.solveSync(level); process.exit()'],
  ])('a script that uses the library ends %s', (_, ending) => {
    const [{ text }] = buildSync({
      entryPoints: ['src/browser.ts'],
      bundle: true,
      format: 'cjs',
      write: false,
    }).outputFiles;
    const script = `const library = require('./library.cjs');
      const level = { width: 3, height: 1, squares: Uint8Array.of(0, library.BOX, library.GOAL), player: 0 };
      library.solveSync(level);
      provokeHang();
      ${ending}`;
    expect(node('', [...PROVOKING, 'script.cjs'], { 'library.cjs': text, 'script.cjs': script }).status).toBe(0);
  });
});

describe('collections', () => {
  const LOGGING = `const { isMainThread } = require('node:worker_threads');
    globalThis.gc = (options) => options ?? require('node:fs').writeSync(2, isMainThread ? 'main\\n' : 'worker\\n');`;

  test('a tiny level pays for none', () => {
    expect(node(LOGGING, [MAIN, 'tiny.xsb'])).toMatchObject({ status: 0, stderr: '' });
  });

  test('a worker collects before it is terminated', () => {
    const { status, stderr } = node(LOGGING, [MAIN, ...SLOW, '-t', '1']);
    expect({ status, stderr }).toEqual({ status: 0, stderr: expect.stringContaining('worker') });
  });

  test('a sudden exit stops a worker in its search, and has it collect', () => {
    const exitOnceSearching = `const channel = new BroadcastChannel('searching');
      channel.onmessage = () => isMainThread && process.exit(5);
      const { load } = Atomics;
      let polls = 0;
      if (!isMainThread) Atomics.load = (...args) => (++polls === 100 && channel.postMessage(0), load(...args));`;
    const { status, stderr } = node(LOGGING + exitOnceSearching, [MAIN, ...SLOW, '-t', '0']);
    expect({ status, stderr }).toEqual({ status: 5, stderr: expect.stringContaining('worker') });
  });
});
