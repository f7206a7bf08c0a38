// Time and memory as a pack of small levels grows, and what a second thread gains.
import { writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { type Finished, REPORT_PEAK_MEMORY } from '../../src/bench/process.ts';
import { builtCommand, hold, longPack, scratchFolder, timeNode } from './support.ts';

const file = join(scratchFolder(), 'pack.xsb');

async function solvePack(levels: number, threads: number): Promise<Finished> {
  writeFileSync(file, longPack(levels));
  const run = await timeNode(
    ...REPORT_PEAK_MEMORY,
    builtCommand(),
    file,
    '--format',
    'jsonl',
    '--threads',
    `${threads}`,
  );
  console.log(`${levels} levels, --threads ${threads}: ${run.seconds.toFixed(2)} s, ${run.peakMiB} MiB`);
  return run;
}

const [short, long] = [await solvePack(10_000, 1), await solvePack(100_000, 1)];
hold('time for ten times the levels', long.seconds / short.seconds, 'at most', 12);
hold('peak MiB', long.peakMiB ?? Infinity, 'at most', 500);
if (availableParallelism() > 1)
  hold('speed on two threads', long.seconds / (await solvePack(100_000, 2)).seconds, 'at least', 1.7);
