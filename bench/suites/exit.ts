// Every run ends. Node may hang at exit after a search (see src/safe-exit.ts), most often after a short one on a busy
// machine. Usage: exit.ts PACK [RUNS], where the pack's first three levels take about a tenth of a second each.
import { pathToFileURL } from 'node:url';
import { timeProcess } from '../../src/bench/process.ts';
import { builtCommand, fromRoot, hold } from './support.ts';

const AT_ONCE = 3;
/** Far more than the searches may take. */
const HANG_SECONDS = 20;

const [pack, runs = '2000'] = process.argv.slice(2);
if (pack === undefined) throw new Error('Name a pack, such as XSokoban.');

const command = [builtCommand(), pack, ...'-l 1-3 -t 3 -m none -f jsonl'.split(' ')];
const script = `
  import { readFileSync } from 'node:fs';
  import { parseLevel, solve } from '${pathToFileURL(fromRoot('dist/index.js'))}';
  const text = readFileSync(process.argv[1]);
  for (const level of [1, 2, 3]) await solve(parseLevel(text, { level }), { minimize: 'none', timeLimit: 3 });`;

async function holdExits(what: string, count: number, args: readonly string[]): Promise<void> {
  const options = { cwd: '.', timeLimit: HANG_SECONDS, signal: new AbortController().signal, onOutput(): void {} };
  let [started, failures] = [0, 0];
  const runInTurn = async (): Promise<void> => {
    while (started++ < count) if ((await timeProcess([process.execPath, ...args], options)).exitCode !== 0) failures++;
  };
  await Promise.all(Array.from({ length: AT_ONCE }, runInTurn));
  hold(`${what}, hangs and failures in ${count} runs`, failures, 'at most', 0);
}

await holdExits('one thread', Number(runs), [...command, '-j1']);
await holdExits('two threads', Number(runs) / 4, [...command, '-j2']);
await holdExits('the library', Number(runs) / 4, ['--input-type=module', '--eval', script, pack]);
