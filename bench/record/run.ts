// Checks a folder against packs.json, solves it with one thread a level, and compares the result with results.csv:
//   npx tsx bench/record/run.ts FOLDER [--time-limit 60] [--jobs 2] [--records DIR] [--update]
// The records go to DIR, from which a stopped run of the same build goes on. --update replaces results.csv.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import type { LevelRecord } from '../../src/check/record.ts';
import { builtCommand, fromRoot } from '../suites/support.ts';
import { findPacks, type Pack } from './manifest.ts';

/** Each is one process. They are few, since each has to compile the searches anew. */
const SHARDS = 8;
const CUTS = [1, 10, 60, 600];
const RESULTS = fromRoot('bench/record/results.csv');
const HEADING = 'pack,level,seconds,foundBy';

/** By `pack,level`. A level that was not solved has infinite seconds. */
type Results = Map<string, { seconds: number; foundBy: string }>;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    'time-limit': { type: 'string', default: '60' },
    jobs: { type: 'string', default: '2' },
    records: { type: 'string' },
    update: { type: 'boolean' },
  },
});
const limit = Number(values['time-limit']);
const packs = findPacks(positionals[0] ?? '.');
const folder = values.records ?? mkdtempSync(join(tmpdir(), 'sokoban-record-'));
mkdirSync(folder, { recursive: true });
const shards = Array.from({ length: SHARDS }, (_: unknown, index: number): string =>
  join(folder, `${index + 1}.jsonl`),
);
const waiting = shards.entries();
await Promise.all(Array.from({ length: Number(values.jobs) }, runShards));
const results = resultsOf(shards);
compare(results, readResults());
if (values.update) writeResults(results);

async function runShards(): Promise<void> {
  for (const [index, file] of waiting) {
    const flags = ['--minimize', 'none', '--threads', '1', '--time-limit', String(limit), '--no-config'];
    const shard = ['--shard', `${index + 1}/${SHARDS}`, '--resume', file];
    const child = spawn(process.execPath, [builtCommand(), ...packs.keys(), ...flags, ...shard], {
      stdio: ['ignore', 'ignore', 'inherit'],
    });
    const [code] = await once(child, 'exit');
    // 3 means that some level was left unknown.
    if (code !== 0 && code !== 3) throw new Error(`Shard ${index + 1} ended with ${code}. Its records are in ${file}.`);
  }
}

function resultsOf(files: readonly string[]): Results {
  const found: Results = new Map();
  for (const { name, levels } of packs.values()) {
    for (let level = 1; level <= levels; level++) found.set(`${name},${level}`, { seconds: Infinity, foundBy: '' });
  }
  for (const line of files.flatMap((file: string): string[] => readFileSync(file, 'utf8').trim().split('\n'))) {
    const { file, level, reason, seconds, pushes, foundBy = '' }: LevelRecord = JSON.parse(line);
    const { name } = packs.get(file) as Pack;
    if (reason === 'crashed') throw new Error(`The search of ${name} ${level} crashed.`);
    // A solution that a pack stores has no `foundBy`, and does not count. One level of the suite starts solved.
    if ((foundBy || pushes === 0) && seconds <= limit) found.set(`${name},${level}`, { seconds, foundBy });
  }
  return found;
}

function writeResults(found: Results): void {
  const lines = [HEADING];
  for (const [key, { seconds, foundBy }] of found) {
    lines.push(`${key},${seconds === Infinity ? '' : Math.ceil(seconds * 1000) / 1000},${foundBy}`);
  }
  writeFileSync(RESULTS, `${lines.join('\n')}\n`);
}

function readResults(): Results {
  const stored: Results = new Map();
  for (const line of readFileSync(RESULTS, 'utf8').trim().split('\n').slice(1)) {
    const [pack, level, seconds, foundBy] = line.split(',');
    stored.set(`${pack},${level}`, { seconds: Number(seconds || Infinity), foundBy });
  }
  return stored;
}

function compare(found: Results, stored: Results): void {
  const within = (each: Results, seconds: number): string[] =>
    [...each.keys()].filter((key: string): boolean => (each.get(key)?.seconds as number) <= seconds);
  console.table(
    CUTS.filter((cut: number): boolean => cut <= limit).map((cut: number): object => ({
      seconds: cut,
      'this run': within(found, cut).length,
      'results.csv': within(stored, cut).length,
    })),
  );
  const solvedOnlyBy = (one: Results, other: Results): string => {
    const others = new Set(within(other, limit));
    const keys = within(one, limit).filter((key: string): boolean => !others.has(key));
    return keys.map((key: string): string => key.replace(',', ' ')).join(', ') || 'none';
  };
  console.log(`Solved in this run alone: ${solvedOnlyBy(found, stored)}`);
  console.log(`Solved in results.csv alone: ${solvedOnlyBy(stored, found)}`);
}
