import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { corridor, ENDLESS, pack } from '../support/texts.ts';

const SOURCES = {
  'npm pack': (folder) =>
    join(
      folder,
      execFileSync('npm', ['pack', '--silent', '--pack-destination', folder], { encoding: 'utf8' })
        .trim()
        .split('\n')
        .at(-1),
    ),
  // This one installs what is committed.
  'a git URL': () => `git+${pathToFileURL('.')}`,
};

/** Counts the levels that came back from worker threads. */
const WORKER_PROBE = `
const { Piscina } = require('piscina');
const { run } = Piscina.prototype;
let fromWorkers = 0;
Piscina.prototype.run = async function (...args) {
  const result = await run.apply(this, args);
  fromWorkers += result?.records?.length ?? 0;
  return result;
};
if (require('node:worker_threads').isMainThread) process.on('exit', () => console.log('from workers:', fromWorkers));
`;

describe.each(Object.keys(SOURCES))('installed from %s', (source) => {
  const cwd = mkdtempSync(join(tmpdir(), 'sokoban-user-'));
  const run = (program, args, options) => execFileSync(program, args, { cwd, encoding: 'utf8', ...options });
  const command = (line, options) => run(join(cwd, 'node_modules/.bin/sokoban-solve'), line.split(' '), options);
  const write = (name, text) => writeFileSync(join(cwd, name), text);
  const probed = { env: { ...process.env, NODE_OPTIONS: '--require ./probe.cjs' } };

  beforeAll(() => {
    write('package.json', '{ "private": true, "type": "module" }');
    run('npm', ['install', '--no-audit', '--no-fund', SOURCES[source](cwd)]);
    write('probe.cjs', WORKER_PROBE);
    write('level.txt', `${corridor(2)}Lint: --rule duplicate-level=off\n`);
    write('slow.xsb', pack(ENDLESS, ENDLESS));
  });
  afterAll(() => rmSync(cwd, { recursive: true }));

  test('the commands work', () => {
    expect(command('node_modules/sokoban-solve/levels/tutorial-o.txt')).toContain('2 pushes (minimum)');
    expect(command('lint lev*.txt')).toContain('No problems');
    expect(command('level.txt --format html')).toContain('</html>');
    expect(command('play level.txt', { input: 'f' })).toContain('RR');
  });

  test('the command uses its workers', () => {
    expect(command('slow.xsb --algorithm bfs -t 2 -j 2 --rule undecided=off', probed)).toContain('from workers: 1');
  });

  test('the library works, with its workers and its types', () => {
    write(
      'use.ts',
      `import { lint, parseLevel, solvePack } from 'sokoban-solve';
       import { solve } from 'sokoban-solve/browser';
       const pushes: number | undefined = (await solve(parseLevel('po .'))).pushes;
       const slow = await solvePack(${JSON.stringify(pack(ENDLESS, ENDLESS))}, { algorithm: 'bfs', timeLimit: 2, threads: 2 });
       console.log(pushes, slow.length, (await lint('po.'))[0].status);`,
    );
    run(resolve('node_modules/.bin/tsc'), ['use.ts', '--strict', '--module', 'nodenext', '--target', 'es2023']);
    expect(run(process.execPath, ['use.js'], probed).replace(/\p{Cc}\[\d+m/gu, '')).toBe(
      '2 2 solvable\nfrom workers: 1\n',
    );
  });
});
