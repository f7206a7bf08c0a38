import { existsSync } from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { noBrowser, shareBrowser } from '../support/browser.ts';
import { project } from '../support/cli.ts';

const HOSTILE = '<img/src=x/onerror=alert(1)>';
const FILES = {
  'pack.xsb': ['#####\n#@$.#\n#####', '######\n#@$ .#\n######', '#####\n#@@.#\n#####', '#####\n#.$@#\n#####'].join(
    '\n\n',
  ),
  // It knows one solution, that of level 1.
  'knows-one.cjs': `if (require('fs').readFileSync(process.argv[2], 'utf8').includes('#@$.#')) console.log('Solution: R')`,
  'gives-up.cjs': '',
  'crashes.cjs': `console.error('${HOSTILE}'); process.exit(4)`,
  'hangs.cjs': `require('fs').writeFileSync(__dirname + '/started', ''); setInterval(() => {}, 1000)`,
};
const peers = (...names) => names.flatMap((name) => ['--peer', `${name}="${process.execPath}" ${name}.cjs {}`]);

describe.skipIf(noBrowser)('the page of bench', () => {
  const openPage = shareBrowser();
  const open = (html) => openPage(html, '', { viewport: { width: 360, height: 740 } });
  const section = (page, heading) => page.locator('section', { has: page.getByRole('heading', { name: heading }) });
  /** Each solver's name, and its first figures. */
  const rowsOf = (panel, cells) =>
    panel
      .locator('tbody tr')
      .evaluateAll(
        (rows, end) => rows.map((row) => [...row.cells].slice(0, end).map((cell) => cell.textContent)),
        cells,
      );

  test('two engines and three peers, on a phone', async () => {
    const engines = ['-e', '--name quick -t 10', '-e', `--name ${HOSTILE} -t 100 --work-limit 5000`];
    const args = ['bench', 'pack.xsb', '-l', '1-3', '-t', '999.5', '-f', 'html', ...engines];
    const page = await open(project(FILES).run([...args, ...peers('knows-one', 'gives-up', 'crashes')]).stdout);

    expect(await page.locator('.caveats li').allTextContents()).toEqual([
      `crashes failed on 2 levels; on pack.xsb level 1 with exit code 4: ${HOSTILE}`,
      'Left out: 1 level of pack.xsb, since --level chose only 1-3.',
      'Left out: 1 level of pack.xsb with invalid data (3).',
    ]);
    expect(await rowsOf(section(page, 'Results'), 4)).toEqual([
      ['quick', '2', '2', '2'],
      [HOSTILE, '2', '2', '2'],
      ['knows-one (peer)', '2', '1', '-'],
      ['gives-up (peer)', '2', '0', '-'],
      ['crashes (peer)', '2', 'failed', '-'],
    ]);
    const timed = await rowsOf(section(page, 'Time on the 1 level that each of these solves'), 1);
    expect(timed.flat()).toEqual(['quick', HOSTILE, 'knows-one (peer)']);

    const chart = section(page, 'Levels solved');
    expect(await chart.locator('li').allTextContents()).toEqual([
      'quick minimizes pushes; time limit 10 s, no work limit',
      `${HOSTILE} minimizes pushes; time limit 100 s, work limit 5,000`,
      'knows-one (peer) time limit 999.5 s, plus 0.5 s to start and answer',
      'gives-up (peer) time limit 999.5 s, plus 0.5 s to start and answer',
      'crashes (peer) failed on every level, so no curve',
    ]);
    const curves = await chart
      .locator('.chart .curve')
      .evaluateAll((paths) => paths.map((path) => path.getBBox()).map(({ x, width, height }) => [x + width, height]));
    const xOf = async (label) =>
      Number(await chart.locator('.chart').getByText(label, { exact: true }).getAttribute('x'));
    expect(curves).toEqual([
      [await xOf('10 s'), 300],
      [await xOf('100 s'), 300],
      [await xOf('1000 s'), 150],
      [await xOf('1000 s'), 0],
    ]);
    expect(await section(page, 'Minimum proved').locator('.chart .curve').count()).toBe(2);
    expect(await section(page, 'How to read the curves').textContent()).toContain('Higher and further left is better');

    const overflowing = await page
      .locator('html, th, td')
      .evaluateAll((all) => all.filter((each) => each.scrollWidth > each.clientWidth).map((each) => each.tagName));
    expect(overflowing).toEqual([]);
  });

  test('a ratio says that it is taken level by level', async () => {
    const page = await open(
      project(FILES).run(['bench', 'pack.xsb', '-f', 'html', '-e', '--name a', '-e', '--name b']).stdout,
    );
    expect(await section(page, 'Time on the 3 levels').textContent()).toMatch(
      /Time of b divided by that of a, level by level: the median of these ratios is \d/,
    );
  });

  test.runIf(process.platform === 'linux')(
    'a peer behind a script has the memory of its solver, or a dash',
    async () => {
      const { run } = project({
        ...FILES,
        'large.cjs': `globalThis.table = Buffer.alloc(100 << 20, 1); setTimeout(() => console.log('R'), 500)`,
        'wraps.sh': `'${process.execPath}' "$(dirname "$0")/large.cjs"; exit 0`,
        'quick.sh': 'sleep 0.2; echo R',
      });
      const scripts = ['wraps', 'quick'].flatMap((name) => ['--peer', `${name}=sh ${name}.sh {}`]);
      const page = await open(run(['bench', 'pack.xsb', '-l', '1', '-f', 'html', ...scripts]).stdout);
      const [, wraps, quick] = (await rowsOf(section(page, 'Results'), 7)).map((cells) => cells.at(-1));
      expect(Number(wraps)).toBeGreaterThan(100);
      expect(quick).toBe('-');
    },
  );

  test('an interrupted run that is compared with an earlier one', async () => {
    const { run, start, write, path } = project(FILES);
    write('old.json', run('bench pack.xsb -f json').stdout);
    const running = start(['bench', 'pack.xsb', '-t', '0', '--compare', 'old.json', '-f', 'html', ...peers('hangs')]);
    await vi.waitUntil(() => existsSync(path('started')), 20_000);
    running.child.kill('SIGINT');
    expect(await running.status).toBe(130);

    const page = await open(running.stdout);
    expect(await page.locator('.caveats li').first().textContent()).toBe(
      'Interrupted: sokoban-solve finished 1 of 3 levels; hangs finished no level.',
    );
    expect(await rowsOf(section(page, 'Results'), 3)).toEqual([
      ['sokoban-solve', '1', '1'],
      ['hangs (peer)', '0', 'not run'],
    ]);
    expect(await section(page, 'Levels solved, of the 1 level').locator('.chart .curve').count()).toBe(1);
    expect(await section(page, 'Compared with old.json').locator('li').allTextContents()).toEqual([
      'Times are not compared, since only one of the runs had a process for each level.',
      'sokoban-solve against the earlier run, on 1 level: 0 gained, 0 lost.',
      'This run lacks 2 levels of the earlier one.',
      'Its flags were --time-limit 10 --threads 1, and are now --time-limit 0 --threads 1.',
    ]);
  });
});
