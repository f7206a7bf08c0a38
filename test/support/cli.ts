import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { globSync } from 'tinyglobby';
import { onTestFinished } from 'vitest';

/** The command as users get it, which also starts twenty times sooner than its sources. It is bundled once an edit. */
function bundle() {
  const hash = createHash('sha1');
  for (const file of globSync(['src/**', 'bundle.config.ts', 'package-lock.json']).sort())
    hash.update(file).update(readFileSync(file));
  const folder = resolve('node_modules/.cache/sokoban-solve', hash.digest('hex'));
  if (!existsSync(folder)) {
    // Test files run side by side, so each builds a draft and the first to finish wins.
    const draft = `${folder}.${process.pid}`;
    execFileSync(process.execPath, ['--import', 'tsx', 'bundle.config.ts', draft]);
    try {
      renameSync(draft, folder);
    } catch {
      rmSync(draft, { recursive: true });
    }
  }
  return join(folder, 'bin');
}

export const BIN = bundle();
export const MAIN = join(BIN, 'main.js');
const ENV = { ...process.env, FORCE_COLOR: undefined, NO_COLOR: undefined, NODE_EXTRA_CA_CERTS: undefined };

export function recordsIn(text) {
  return text
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}

/** A folder of files for the length of one test, and ways to run the command in it. */
export function project(files = {}) {
  const cwd = mkdtempSync(join(tmpdir(), 'sokoban-'));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  const path = (name) => join(cwd, name);
  const write = (name, content) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), content);
  };
  for (const [name, content] of Object.entries(files)) write(name, content);
  const argsOf = (line) => [MAIN, ...(Array.isArray(line) ? line : line.split(' '))];
  return {
    cwd,
    path,
    write,
    read: (name) => readFileSync(path(name), 'utf8'),
    run(line, { input = '', env = {} } = {}) {
      const options = { cwd, input, env: { ...ENV, ...env }, encoding: 'utf8', maxBuffer: 1 << 28 };
      const { status, stdout, stderr } = spawnSync(process.execPath, argsOf(line), options);
      return { status, stdout, stderr, records: stdout.startsWith('{"file"') ? recordsIn(stdout) : [] };
    },
    /** Runs a shell script in which `sokoban-solve` is the command. */
    shell(script) {
      write('.bin/sokoban-solve', `#!/bin/sh\nexec '${process.execPath}' '${MAIN}' "$@"\n`);
      const line = `chmod +x .bin/*; PATH="$PWD/.bin:$PATH"\n${script}`;
      return spawnSync('bash', ['-ec', line], {
        cwd,
        env: { ...ENV, HOME: cwd, SHELL: '/bin/sh', TERM: 'xterm' },
        encoding: 'utf8',
      });
    },
    start(line) {
      const child = spawn(process.execPath, argsOf(line), { cwd, env: ENV });
      onTestFinished(() => void child.kill('SIGKILL'));
      const running = { child, stdout: '', stderr: '', status: once(child, 'close').then(([code]) => code) };
      for (const stream of ['stdout', 'stderr']) {
        child[stream].setEncoding('utf8').on('data', (text) => {
          running[stream] += text;
        });
      }
      return running;
    },
  };
}
