import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, vi } from 'vitest';
import { runProgram } from '../../src/cli/program.ts';
import { MAIN } from '../support/cli.ts';

/** Runs a command line in this process, which spares the start-up of the TypeScript loader. */
export async function run(...args) {
  const printed = { stdout: '', stderr: '' };
  const spies = ['stdout', 'stderr'].map((stream) =>
    vi.spyOn(process[stream], 'write').mockImplementation((text) => {
      printed[stream] += text;
      return true;
    }),
  );
  const { argv, execArgv } = process;
  // `bench` starts its engines the way that it was started itself.
  Object.assign(process, { argv: [argv[0], MAIN], execArgv: [] });
  try {
    return { code: await runProgram(args), ...printed };
  } finally {
    Object.assign(process, { argv, execArgv, exitCode: undefined });
    for (const spy of spies) spy.mockRestore();
  }
}

/** Gives `file(name, text?)`: a path in a folder that is removed after the tests, written if there is a text. */
export function scratchFiles() {
  const folder = mkdtempSync(join(tmpdir(), 'sokoban-test-'));
  afterAll(() => rmSync(folder, { recursive: true }));
  return (name, text?) => {
    if (text !== undefined) writeFileSync(join(folder, name), text);
    return join(folder, name);
  };
}
