import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { buildSync } from 'esbuild';
import { globSync } from 'tinyglobby';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { launchBrowser, noBrowser } from '../support/chromium.ts';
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
    expect(command('editor level.txt')).toContain('</html>');
    expect(command('analyse level.txt')).toContain('Dead squares');
    expect(command('play level.txt', { input: 'f' })).toContain('RR');
  });

  const bundle = (contents, options) =>
    buildSync({ stdin: { contents, resolveDir: cwd }, bundle: true, minify: true, write: false, ...options })
      .outputFiles[0].text;

  test('a game with only Game and replay bundles to under 10 kB', () => {
    const game = bundle("import { Game, replay } from 'sokoban-solve/browser'; console.log(Game, replay);");
    expect(game.length).toBeLessThan(10_000);
  });

  test.skipIf(noBrowser || source !== 'npm pack')("the browser's lint gives the command's records", async () => {
    const files = globSync('node_modules/sokoban-solve/levels/broken/*', { cwd }).sort();
    const sources = files.map((file) => ({ file, content: readFileSync(join(cwd, file), 'utf8') }));
    const browser = await launchBrowser();
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    await page.addScriptTag({
      content: bundle("export { lint } from 'sokoban-solve/browser';", { globalName: 'sokoban' }),
    });
    const inBrowser = await page.evaluate(
      async (sources) => JSON.stringify(await sokoban.lint(sources, { suggest: true })),
      sources,
    );
    const { stdout } = spawnSync(
      join(cwd, 'node_modules/.bin/sokoban-solve'),
      ['lint', ...files, '--suggest', '--format', 'jsonl'],
      { cwd, encoding: 'utf8' },
    );
    const comparable = (json) => JSON.parse(json).map(({ seconds: _, digest: __, ...record }) => record);
    expect(comparable(inBrowser)).toEqual(comparable(`[${stdout.trim().split('\n')}]`));
    expect(JSON.parse(inBrowser).length).toBeGreaterThanOrEqual(10);
  });

  test('the command uses its workers', () => {
    expect(command('slow.xsb --algorithm bfs -t 2 -j 2 --rule undecided=off', probed)).toContain('from workers: 1');
  });

  test('the library works, with its workers and its types', () => {
    write(
      'use.ts',
      `import { lint, parseLevel, solvePack } from 'sokoban-solve';
       import { Adviser, solve } from 'sokoban-solve/browser';
       const { hint } = await new Adviser().hint(parseLevel('po .'));
       const pushes: number | undefined = (await solve(parseLevel('po .'))).pushes;
       const slow = await solvePack(${JSON.stringify(pack(ENDLESS, ENDLESS))}, { algorithm: 'bfs', timeLimit: 2, threads: 2 });
       console.log(hint, pushes, slow.length, (await lint('po.'))[0].status);`,
    );
    run(resolve('node_modules/.bin/tsc'), ['use.ts', '--strict', '--module', 'nodenext', '--target', 'es2023']);
    expect(run(process.execPath, ['use.js'], probed).replace(/\p{Cc}\[\d+m/gu, '')).toBe(
      'R 2 2 solvable\nfrom workers: 1\n',
    );
  });
});
