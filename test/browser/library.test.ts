import { readFileSync } from 'node:fs';
import { build } from 'esbuild';
import { describe, expect, test } from 'vitest';
import { CRAMPED_ROOMS, rowsOf } from '../support/boards.ts';
import { noBrowser, shareBrowser } from '../support/browser.ts';

const BROWSER_ENTRY = JSON.parse(readFileSync('package.json', 'utf8')).exports['./browser'].default.replace(
  /^\.\/dist\/(.*)\.js$/,
  './src/$1.ts',
);

/** Code that uses the package's browser export, as a bundle. It fails on any import from Node. */
async function bundle(contents, options = {}) {
  const alias = { 'sokoban-solve/browser': BROWSER_ENTRY };
  const stdin = { contents, resolveDir: '.' };
  return (await build({ stdin, alias, bundle: true, platform: 'browser', write: false, ...options })).outputFiles[0]
    .text;
}

test.each([
  ['Game, replay', 10_000],
  ['Game, drawRows', 40_000],
])('a bundle of %s leaves the solver and the readers out', async (names, bytes) => {
  const code = await bundle(`export { ${names} } from 'sokoban-solve/browser';`, { format: 'esm', minify: true });
  expect(code.length).toBeLessThan(bytes);
});

describe.skipIf(noBrowser)('in Chromium', () => {
  const open = shareBrowser();

  test('it reads, refuses, solves and advises', async () => {
    const page = await open('<!doctype html>');
    await page.addScriptTag({
      content: await bundle("export * from 'sokoban-solve/browser';", { globalName: 'sokoban' }),
    });
    const answer = await page.evaluate(async () => {
      const { Adviser, analyse, drawRows, lint, parseLevel, readPack, replay, solve, solveSync } = sokoban;
      const level = parseLevel('#######\n#.    #\n#  $  #\n#@#  ##\n#  #  #\n#######');
      const { pushes, solution } = await solve(level);
      const [open, empty, stuck] = await lint(
        '#####\n#@$. \n#####\n\n####\n#@ #\n####\n\n######\n#$ @.#\n#    #\n######\nLint: --rule duplicate-level=off',
        {
          suggest: true,
        },
      );
      const gbk = Uint8Array.from([0x3b, 0xcf, 0xe4, 10, ...new TextEncoder().encode('#####\n#@$.#\n#####')]);
      return {
        counts: [pushes, solveSync(level, { minimize: 'moves' }).moves, analyse(level).lowerBound],
        won: drawRows(replay(level, solution).position)[1].slice(0, 3),
        rules: [open, empty, stuck].map(({ problems }) => problems[0].rule),
        edit: stuck.suggestions[0].edit,
        title: [...readPack(gbk, { encoding: 'gbk' }).levels][0].title,
        next: (await new Adviser().next(level)).r,
      };
    });
    expect(answer).toEqual({
      counts: [3, 11, 3],
      won: expect.stringMatching(/^#\*/),
      rules: ['not-enclosed', 'no-boxes', 'dead-box'],
      edit: 'move-box',
      title: '箱',
      next: { status: 'blocked' },
    });
  });

  test("the docs' worker answers, and drops a search when the next question comes", async () => {
    const section = readFileSync('docs/from-code.md', 'utf8').split('## In a browser')[1];
    const [worker, client] = Array.from(section.matchAll(/```js\n(.*?)```/gs), ([, code]) => code);
    const page = await open('<!doctype html>');
    const answers = await page.evaluate(
      async ([workerCode, clientCode, endless]) => {
        const url = URL.createObjectURL(new Blob([workerCode], { type: 'text/javascript' }));
        const code = clientCode.replace(/new Worker\(.*\);/, 'new Worker(url);');
        const shown = [];
        let onShown: () => void;
        const show = (answer) => {
          shown.push(answer.hint);
          onShown();
        };
        const ask = new Function('url', 'show', `${code}; return ask;`)(url, show);
        const nextAnswer = () => new Promise((resolve) => (onShown = resolve));
        ask('#####\n#@$.#\n#####');
        await nextAnswer();
        ask(endless);
        await new Promise((resolve) => setTimeout(resolve, 50));
        ask('#####\n#.$@#\n#####');
        await nextAnswer();
        return shown;
      },
      [
        await bundle(
          worker
            .replace('timeLimit: 10', 'timeLimit: 0')
            .replace('parseLevel(text)', "parseLevel(text, { rules: { 'not-enclosed': 'off' } })"),
        ),
        client,
        rowsOf(CRAMPED_ROOMS).join('\n'),
      ],
    );
    expect(answers).toEqual(['R', 'L']);
  });
});
