import { readFileSync } from 'node:fs';
import { build } from 'esbuild';
import { expect, onTestFinished, test } from 'vitest';
import { launchBrowser, noBrowser, openPage } from '../support/browser.ts';

/** The source of the package's browser export, as a bundle. It fails on any import from Node. */
async function bundle() {
  const built = JSON.parse(readFileSync('package.json', 'utf8')).exports['./browser'].default;
  const entry = built.replace(/^\.\/dist\/(.*)\.js$/, 'src/$1.ts');
  return build({
    entryPoints: [entry],
    bundle: true,
    platform: 'browser',
    globalName: 'sokoban',
    write: false,
    metafile: true,
  });
}

test('the browser export needs nothing but the game, the search, the proof checker and the checks of arguments', async () => {
  const inputs = Object.keys((await bundle()).metafile.inputs);
  expect(inputs.filter((file) => !/^src\/(game|certificate|board|solver)\//.test(file)).sort()).toEqual([
    'src/browser.ts',
    'src/config/value-checks.ts',
    'src/event-loop.ts',
    'src/library/certificate.ts',
    'src/library/game.ts',
    'src/library/solver.ts',
    'src/safe-exit.ts',
    'src/wording.ts',
  ]);
});

test.skipIf(noBrowser)('it analyses, solves and replays a level in Chromium', async () => {
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const { page, complaints } = await openPage(browser, 'about:blank');
  await page.addScriptTag({ content: (await bundle()).outputFiles[0].text });
  const answer = await page.evaluate(async () => {
    const { analyse, BOX, GOAL, replay, solve, solveSync, WALL } = sokoban;
    const symbols = ['#######', '#.    #', '#  $  #', '#@#  ##', '#  #  #', '#######'].join('');
    const squares = Uint8Array.from(symbols, (symbol) => ({ '#': WALL, '.': GOAL, $: BOX })[symbol] ?? 0);
    const level = { width: 7, height: 6, squares, player: symbols.indexOf('@') };
    const { pushes, optimal, solution } = await solve(level);
    const { moves } = solveSync(level, { minimize: 'moves' });
    return { pushes, optimal, moves, won: replay(level, solution).won, bound: analyse(level).lowerBound };
  });
  expect(answer).toEqual({ pushes: 3, optimal: true, moves: 11, won: true, bound: 3 });
  expect(complaints).toEqual([]);
});
