import { spawn, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';

export const COMMAND = [process.execPath, '--import', 'tsx', 'src/cli/main.ts'];

export function run(args, input = '') {
  return spawnSync(COMMAND[0], [...COMMAND.slice(1), ...args], { input, encoding: 'utf8', maxBuffer: 1 << 26 });
}

export function start(args) {
  return spawn(COMMAND[0], [...COMMAND.slice(1), ...args]);
}

/** Gives a function that saves a file for the length of this test file, and returns its path. */
export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), 'sokoban-'));
  afterAll(() => rmSync(folder, { recursive: true }));
  return (name, text) => {
    writeFileSync(join(folder, name), text);
    return join(folder, name);
  };
}
