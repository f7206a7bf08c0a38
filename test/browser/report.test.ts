import { execFileSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { htmlReporter } from '../../src/report/html/level-report.ts';
import { Summary } from '../../src/run/summary.ts';
import { solveSync } from '../../src/solver/solve.ts';
import { STAGE_XYZ } from '../play/stages.ts';
import { levelOf, rowsOf } from '../support/boards.ts';
import { noBrowser, shareBrowser } from '../support/browser.ts';
import { project } from '../support/cli.ts';
import { randomLevel, seededRandom } from '../support/random-levels.ts';

const HOSTILE = '</script><img src=x onerror=alert(1)><!--<script>';
const PACK = [
  `${STAGE_XYZ}Title: Tutorial\n`,
  `######\n#@$ .#\n######\nTitle: ${HOSTILE}\n`,
  '######\n#  $ #\n#@  .#\n######\nTitle: Dead\n',
  '######\n#@$<.#\n######\nTitle: Stray\n',
].join('\n');
const CONTEXT = { style: 'verdicts', minimize: 'pushes' };
const PHONE = { viewport: { width: 340, height: 640 }, hasTouch: true };
const DESKTOP = { viewport: { width: 1280, height: 800 } };
const HALL = levelOf(
  '#'.repeat(50),
  ...Array.from({ length: 48 }, (_, y) => `#${(y === 0 ? '@$.' : '').padEnd(48)}#`),
  '#'.repeat(50),
);

/** Makes a report when a test first needs it. */
function once(make) {
  let made: string;
  return () => {
    made ??= make();
    return made;
  };
}

const packReport = once(() => project({ '<i>pack.xsb': PACK }).run('solve <i>pack.xsb --format html').stdout);

const SHORT = '######\n#@$ .#\n######\n';
const lintReport = once(() => {
  const first = [
    '######\n#  $ #\n#@  .#\n######\nTitle: Dead\n',
    '#######\n#@$  .#\n#######\nTitle: Bad \u202egnp.exe\nSolution\nRRl\n',
    `${SHORT}Title: Par\nPushes: 1\n`,
    '########\n#@ $#. #\n#   #  #\n#      #\n########\nTitle: Wall\n',
  ];
  const second = `${SHORT}Title: Dead\n\n${SHORT}\n######\n#@$\u202e.#\n######\n`;
  const files = { 'all/a/pack.xsb': first.join('\n'), 'all/b/pack.xsb': second };
  return project(files).run('lint all --suggest --format html').stdout;
});

/** A report made without the command, from records that need only what a test looks at. */
function reportOf(entries, context = {}, summary = {}) {
  const reporter = htmlReporter({ ...CONTEXT, ...context });
  const lines = entries.map(([level, record], index) =>
    reporter.entry({
      record: { file: 'levels/000.txt', level: index + 1, title: '', seconds: 0, problems: [], ...record },
      parsed: { board: { ...level, players: [level.player] } },
      excerpt: () => [],
    }),
  );
  return reporter.head + lines.join('') + reporter.foot(Object.assign(new Summary(), summary));
}

/** Level 700 is a long corridor, and the others are small. */
const longReport = once(() => {
  const random = seededRandom(3);
  const solved = (level) => [level, solveSync(level)];
  const rooms = Array.from({ length: 50 }, () => solved(boxobanLike(random)));
  const corridor = solved(levelOf('#'.repeat(85), `#@$${' '.repeat(80)}.#`, '#'.repeat(85)));
  return reportOf(
    Array.from({ length: 1000 }, (_, index) => {
      const [level, result] = index === 699 ? corridor : rooms[index % 50];
      return [level, { ...result, title: `Room ${index + 1}` }];
    }),
  );
});

/** As many levels as Microban I, with spikes alone, side by side, and at both ends. */
const SPIKES = [1, 35, 36, 98, 99, 101, 155];
const spikedReport = once(() =>
  reportOf(
    Array.from({ length: 155 }, (_, index) => {
      const [pushes, work] = SPIKES.includes(index + 1) ? [100 + index, 1e6 + index] : [5 + (index % 3), 10];
      return [levelOf('@$.'), { status: 'solvable', pushes, work, title: `Room ${index + 1}` }];
    }),
  ),
);

/** Ten by ten with up to four boxes, like Boxoban's. */
function boxobanLike(random) {
  const rows = rowsOf(randomLevel(random, { maxSide: 8, maxBoxes: 4, damage: 0 }));
  return levelOf(...Array.from({ length: 10 }, (_, y) => (rows[y] ?? '').padEnd(10, '#')));
}

test('the built command, tsx and vitest all write the same page', () => {
  const { path, run } = project({ 'stage.txt': STAGE_XYZ });
  const args = ['solve', path('stage.txt'), '--format', 'html'];
  const { head, foot } = htmlReporter(CONTEXT);
  const fromSource = execFileSync(process.execPath, ['--import', 'tsx', 'src/cli/main.ts', ...args], {
    encoding: 'utf8',
  });
  for (const html of [run(args).stdout, fromSource]) {
    expect(html.replace(/^\{"file".*\n/m, '')).toBe(head + foot(new Summary()));
  }
});

describe.skipIf(noBrowser)('in Chromium', () => {
  const open = shareBrowser();

  /** The squares on which the board shows a shape, as `x,y`. */
  const shown = (page, shape) =>
    page.locator(`#large-board use[href="#${shape}"]`).evaluateAll((uses) =>
      uses
        .map((use) => {
          const { e, f } = new DOMMatrix(use.style.transform);
          return `${(e + use.x.baseVal.value) / 20},${(f + use.y.baseVal.value) / 20}`;
        })
        .sort(),
    );
  const names = (page) => page.locator('.card .name').allTextContents();
  const seeLevel = (page, name) => page.getByRole('heading', { name, exact: true }).waitFor();

  test('stepping to the end shows every box on a goal; so do the scrubber and play', async () => {
    const page = await open(packReport());
    const isWon = async () => {
      expect(await shown(page, 'box')).toEqual([]);
      expect(await shown(page, 'box-on-goal')).toEqual(['2,1', '3,1']);
    };
    expect(await shown(page, 'goal')).toEqual(['2,1', '3,1']);
    const moves = Number(await page.getAttribute('#scrubber', 'max'));
    for (let move = 1; move < moves; move++) await page.keyboard.press('ArrowRight');
    expect(await shown(page, 'box')).toHaveLength(1);
    await page.getByLabel('Step forward').click();
    await isWon();
    await page.keyboard.press('Home');
    expect([await shown(page, 'box'), await shown(page, 'player')]).toEqual([['3,2', '4,2'], ['5,1']]);
    await page.fill('#scrubber', String(moves));
    await isWon();
    await page.selectOption('#speed', 'Fastest');
    await page.getByLabel('Play', { exact: true }).click();
    await page.getByLabel('Play', { exact: true }).waitFor();
    await isWon();
    expect(await page.textContent('#counter')).toBe(`Move ${moves} of ${moves} · push 4 of 4`);
  });

  test("users' text stays text, and problems are marked where they are", async () => {
    const page = await open(packReport(), '#2');
    expect([await page.textContent('h1'), await page.textContent('#level-title')]).toEqual(['<i>pack.xsb', HOSTILE]);
    await page.keyboard.press('n');
    expect(await page.getAttribute('.marks .outline >> nth=0', 'data-square')).toBe('9');
    expect(await page.textContent('#problems')).toContain('dead-box');
    expect(await page.isVisible('#large-board .dead')).toBe(true);
    await page.keyboard.press('d');
    expect(await page.isVisible('#large-board .dead')).toBe(false);
    await page.keyboard.press('n');
    expect([await page.textContent('.source'), await page.textContent('mark')]).toEqual(['#@$<.#', '<']);
    expect(await page.locator('img, i').count()).toBe(0);
  });

  test('the overview filters, finds and sorts, on a dark phone too', async () => {
    const page = await open(packReport(), '', { ...PHONE, colorScheme: 'dark' });
    await page.selectOption('#sort', 'Pushes');
    expect(await names(page)).toEqual([HOSTILE, 'Tutorial', 'Dead', 'Stray']);
    await page.tap('#reverse');
    expect(await names(page)).toEqual(['Tutorial', HOSTILE, 'Dead', 'Stray']);
    await page.getByRole('button', { name: 'Failing' }).tap();
    expect(await names(page)).toEqual(['Dead', 'Stray']);
    await page.fill('#search', 'dead-box');
    await page.press('.card', 'Enter');
    await page.getByRole('heading', { name: 'Dead' }).waitFor();
    await page.getByRole('button', { name: 'Invalid' }).tap();
    expect(await page.textContent('#matches')).toBe('0 of 4 levels');
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(340);
    const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    expect(await background()).toBe('rgb(17, 20, 26)');
    await page.tap('#theme');
    expect(await background()).toBe('rgb(244, 245, 247)');
  });

  test('a thousand levels take under 1 MB, and only those in sight are drawn', async () => {
    expect(Buffer.byteLength(longReport())).toBeLessThan(1_000_000);
    const page = await open(longReport());
    expect(await names(page)).toHaveLength(60);
    await page.locator('.card').last().scrollIntoViewIfNeeded();
    await page.locator('.card').nth(100).waitFor();
    await page.click('#reverse');
    expect((await names(page))[0]).toBe('Room 1000');
  });

  test('on a phone, words say what dead squares and the counts are', async () => {
    const page = await open(packReport(), '', PHONE);
    await page.getByText('Dead squares', { exact: true }).tap();
    expect(await page.getByText('From a dead square, no box can reach a goal.').isVisible()).toBe(true);
    expect(await page.textContent('#measures-line')).toMatch(
      /^\d\sbox\slines · \d\sbox\schanges · 0\spushes\saway · \d+\sunits/,
    );
    await page.tap('#measures-line');
    expect(await page.innerText('#measures')).toMatch(/Runs of pushes of one box[\s\S]*do not measure how hard/);
  });

  test('after leaving and Back, the controls and the page are as they were', async () => {
    const page = await open(packReport());
    await page.fill('#scrubber', '3');
    await page.uncheck('#show-dead');
    await page.selectOption('#sort', 'Title');
    await page.click('#reverse');
    await page.getByRole('button', { name: 'Failing' }).click();
    await page.fill('#search', 'a');
    const view = async () => ({
      controls: await page.$$eval('input, select', (all) => all.map(({ value, checked }) => [value, checked])),
      pressed: await page.locator('[aria-pressed=true]').allTextContents(),
      player: await shown(page, 'player'),
      counter: await page.textContent('#counter'),
      showsDead: await page.isVisible('#large-board .dead'),
      names: await names(page),
    });
    const before = await view();
    expect(before).toMatchObject({ showsDead: false, names: ['Stray', 'Dead'] });
    await page.goto('about:blank');
    await page.goBack();
    expect(await view()).toEqual(before);

    await page.addInitScript((url) => {
      const get = () => {
        throw new Error('Storage is denied');
      };
      if (location.href === url) Object.defineProperty(window, 'sessionStorage', { get });
    }, page.url());
    await page.goto('about:blank');
    await page.goBack();
    const afresh = await view();
    expect(afresh).toMatchObject({ showsDead: true, names: ['Tutorial', HOSTILE, 'Dead', 'Stray'] });
    expect(afresh.controls.map(([value]) => value)).toEqual(['7', '0', 'on', '', 'File order']);
    expect(await page.isChecked('#show-dead')).toBe(true);
  });

  test('Space plays after a click on any control, and presses a control that Tab reached', async () => {
    const page = await open(packReport());
    for (const control of ['#next-level', '#show-dead', '#solution summary', '#reverse']) {
      await page.click(control);
      await page.keyboard.press('Space');
      await page.getByText('Move 2 of 2').waitFor();
      await page.keyboard.press('Home');
      expect(await page.textContent('#level-title')).toBe(HOSTILE);
    }
    expect([await page.isChecked('#show-dead'), await page.isVisible('#solution-text')]).toEqual([false, true]);
    await page.focus('#previous-level');
    await page.keyboard.press('Tab');
    await page.keyboard.press('Space');
    await seeLevel(page, 'Tutorial');
  });

  test('Back returns to the level before, and on a phone to the place in the list', async () => {
    // Chromium's emulation of touch ends as a page unloads, which would shift the list.
    const page = await open(longReport(), '#12', { viewport: PHONE.viewport });
    await page.click('#next-level');
    await seeLevel(page, 'Room 13');
    await page.goBack();
    await seeLevel(page, 'Room 12');
    await page.goForward();
    await seeLevel(page, 'Room 13');

    const card = page.locator('.card[href="#200"]');
    while ((await card.count()) === 0) await page.dispatchEvent('#more', 'click');
    await card.scrollIntoViewIfNeeded();
    const place = await card.boundingBox();
    await card.click();
    await seeLevel(page, 'Room 200');
    expect((await page.locator('#viewer').boundingBox()).y).toBeCloseTo(12, -1);
    await page.goBack();
    await seeLevel(page, 'Room 13');
    expect(await card.boundingBox()).toEqual(place);
    await page.reload();
    expect(await card.boundingBox()).toEqual(place);
  });

  test('a link to a level that is not there gets a message', async () => {
    const page = await open(packReport(), '#5');
    for (const hash of ['#5', '#0', '#0x2', '#Dead']) {
      await page.evaluate((to) => location.assign(to), hash);
      await page.getByText(`This report has no level at ${hash}. It holds 4 levels.`).waitFor();
      expect(await page.isVisible('#viewer')).toBe(false);
    }
    await page.click('#first-level');
    await seeLevel(page, 'Tutorial');
    expect(await page.isVisible('#missing')).toBe(false);
  });

  test('suggested edits are marked on the board, by the letters that they have in the list', async () => {
    const page = await open(lintReport());
    const edits = () =>
      page.$$eval('#problems .edit', (items) =>
        items.map((item) => {
          const mark = `.marks [data-mark="${item.querySelector('.sign').textContent}"]`;
          const { width, height } = document.querySelector(`${mark} .change`).getBBox();
          const square = Number(document.querySelector(`${mark} .outline`).dataset.square);
          return [item.querySelector('p').textContent, square, Math.round(Math.max(width, height))];
        }),
      );
    expect(await edits()).toEqual([
      ['Suggested edit: move the goal at 3:5 one square up.', 10, 20],
      ['Suggested edit: move the box at 2:4 one square down.', 15, 20],
    ]);
    await page.click('.card[href="#4"]');
    expect(await edits()).toContainEqual([expect.stringContaining('remove the wall'), 12, 8]);
  });

  test('faults on one square of a 50 by 50 board are each legible on a phone, and it zooms', async () => {
    const squares = [0, 0, 0, 1, 2040, 2040, 2041, 2042, 2090];
    const problems = squares.map((square) => ({ rule: 'r', severity: 'error', message: 'Fault', squares: [square] }));
    const page = await open(reportOf([[HALL, { status: 'invalid', problems }]]), '', PHONE);
    // In one step, since the page draws its marks afresh a frame after its size changes.
    const boxesOf = (selector) =>
      page.evaluate(
        (wanted) => [...document.querySelectorAll(wanted)].map((each) => each.getBoundingClientRect().toJSON()),
        selector,
      );
    const expectLegible = async () => {
      const labels = await boxesOf('.marks circle');
      expect(labels).toHaveLength(squares.length);
      for (const { height } of await boxesOf('.marks text')) expect(height).toBeGreaterThan(11);
      for (const [index, a] of labels.entries())
        for (const b of labels.slice(0, index)) expect(Math.hypot(a.x - b.x, a.y - b.y)).toBeGreaterThan(17.9);
    };
    await expectLegible();
    await page.getByLabel('Show 5 on the board').tap();
    await expectLegible();
    const [[frame], [square]] = [await boxesOf('#large-board'), await boxesOf('.picked .outline')];
    expect(square.width).toBeGreaterThan(30);
    expect(Math.hypot(square.x - frame.x - frame.width / 2, square.y - frame.y - frame.height / 2)).toBeLessThan(40);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(340);
    await page.tap('#zoom');
    expect((await boxesOf('.picked .outline'))[0].width).toBeLessThan(10);
  });

  test('a solvable level with a bad solution or a wrong par is failing', async () => {
    const page = await open(lintReport(), '#2');
    expect(await page.textContent('.badge')).toBe('!Failing, though solvable');
    expect(await page.textContent('#summary')).toContain('5 failing');
    await page.getByRole('button', { name: 'Failing' }).click();
    const results = await page.locator('.card .result').allTextContents();
    expect(results).toEqual(['✕Unsolvable', '!Failing', '!Failing', '✕Unsolvable', '!Invalid']);
    await page.getByRole('button', { name: 'With warnings' }).click();
    expect(await page.locator('.card .result').allTextContents()).toContain('✓2 pushes');
  });

  test.each([
    ['--shard 2/3', /It is shard 2 of 3/],
    ['--level 1', /only the levels that --level names/],
    ['--total-time 0.000001', /reached --total-time/],
  ])('a report under %s says that it leaves levels out', async (flags, words) => {
    const page = await open(project({ 'pack.xsb': PACK }).run(`solve pack.xsb ${flags} --format html`).stdout);
    expect(await page.textContent('.masthead #incomplete')).toMatch(words);
    expect(await page.textContent('#summary')).not.toMatch(/no problems$/);
  });

  test('so does that of merged shards that ran under --level', async () => {
    const { shell } = project({ 'pack.xsb': PACK });
    const { stdout } =
      shell(`for i in 1 2; do sokoban-solve pack.xsb --level 1-2 --shard $i/2 -f jsonl; done > all.jsonl
      sokoban-solve merge all.jsonl -f html`);
    const page = await open(stdout);
    expect(await page.textContent('.masthead #incomplete')).toMatch(/only the levels that --level names/);
    expect(await page.textContent('#summary')).not.toMatch(/no problems$/);
  });

  test('so does that of an interrupted run, with no level at all', async () => {
    const page = await open(reportOf([], {}, { stoppedBy: 'interrupt' }));
    expect(await page.textContent('.masthead')).toMatch(/This report leaves levels out.*Interrupted/);
  });

  test('cards show what they are sorted by, and which count is proved', async () => {
    const level = levelOf('######', '#@$ .#', '######');
    const known = { status: 'solvable', solution: 'RR', pushes: 2, moves: 2, work: 7 };
    const entries = [
      [level, { ...known, lowerBound: 2, optimal: true }],
      [level, { ...known, lowerBound: 2, optimal: false, reason: 'work' }],
      [level, { ...known, lowerBound: 1, optimal: false, reason: 'work' }],
    ];
    const page = await open(reportOf(entries, { minimize: 'moves,pushes' }));
    expect(await page.textContent('#summary')).toContain('1 proved in both counts · 1 proved in moves only');
    expect(await page.locator('.card .result').allTextContents()).toEqual(['✓2 moves', '✓2 moves', '✓≤\u00a02 moves']);
    const keys = {
      Pushes: '≤\u00a02 pushes',
      'Box lines': '1 box line',
      "Solver's work": '7 units of work',
      'Board size': '6×3',
    };
    for (const [order, key] of Object.entries(keys)) {
      await page.selectOption('#sort', order);
      expect(await page.locator('.sort-key').allTextContents()).toEqual([key, key, key]);
    }
    expect(await page.isVisible('#bound-note')).toBe(true);
  });

  test('files of one name get labels that differ, and text is as the command prints it', async () => {
    const page = await open(lintReport(), '#2');
    expect(new Set(await page.locator('.card .file').allTextContents())).toEqual(new Set(['a/pack.xsb', 'b/pack.xsb']));
    expect(await page.textContent('#level-title')).toBe('Bad \\u202egnp.exe');
    await page.click('.card[href="#7"]');
    expect(await page.textContent('mark')).toBe('\\u202e');
    expect(await page.innerText('body')).not.toContain('\u202e');
  });

  describe.each([
    ['a phone', { viewport: { width: 390, height: 844 }, hasTouch: true }],
    ['a desktop', DESKTOP],
  ])('on %s', (_, device) => {
    test("a spike's triangle and its bar open its level, in the first row and the last", async () => {
      const page = await open(spikedReport(), '#2', device);
      for (const measure of ['pushes', 'work']) {
        const spikes = await page.locator(`[data-measure=${measure}] .spike-bar`).all();
        expect(spikes).toHaveLength(SPIKES.length);
        for (const [rank, spike] of spikes.entries()) {
          await spike.evaluate((path) => path.scrollIntoView({ block: 'center' }));
          const { x, y, width, height } = await spike.boundingBox();
          // Pointers land on whole pixels. The middle of the triangle and the bar take turns.
          const point = [Math.round(x + width / 2), y + height - ((rank + measure.length) % 2 ? 2 : 15)];
          await (device.hasTouch ? page.touchscreen.tap(...point) : page.mouse.click(...point));
          expect(await page.textContent('#level-title')).toBe(`Room ${SPIKES[rank]}`);
        }
      }
    });

    test('each spike is named, and a keyboard reaches it', async () => {
      const page = await open(spikedReport(), '#2', device);
      const names = SPIKES.map((level) => `Pushes: ${99 + level}, level ${level}`);
      expect(await page.locator('[data-measure=pushes] .spike-bar title').allTextContents()).toEqual(names);
      expect(await page.locator('#spike-list a').allTextContents()).toEqual([...SPIKES, ...SPIKES].map(String));
      await page.focus('#spikes summary');
      for (const name of names.slice(0, 3)) {
        await page.keyboard.press('Tab');
        expect(await page.getAttribute(':focus', 'aria-label')).toBe(name);
      }
      await page.keyboard.press('Enter');
      await seeLevel(page, 'Room 36');
    });
  });

  test.each([1, 2])('a 50 by 50 board leaves Play and its problem in sight, in a report of %i', async (levels) => {
    const problems = [{ rule: 'r', severity: 'warning', message: 'Fault', squares: [51] }];
    const page = await open(
      reportOf(Array(levels).fill([HALL, { status: 'solvable', solution: 'R', pushes: 1, moves: 1, problems }])),
      '',
      DESKTOP,
    );
    for (const _ of ['whole', 'zoomed']) {
      for (const selector of ['#play', '#problems li']) {
        const { y, height } = await page.locator(selector).boundingBox();
        expect(y + height).toBeLessThan(DESKTOP.viewport.height);
      }
      await page.click('#zoom');
    }
  });

  test('among a thousand levels on a phone, a spike stands out and opens its level', async () => {
    const page = await open(longReport(), '', PHONE);
    const row = page.locator('[data-measure=pushes]');
    expect(await row.locator('text').allTextContents()).toEqual(['Pushes', 'max 81, level 700']);
    expect(await page.locator('[data-measure]').count()).toBe(6);
    const spike = row.locator('.spike-bar');
    await spike.scrollIntoViewIfNeeded();
    const { x, y, height } = await spike.boundingBox();
    expect(height).toBeGreaterThan(30);
    await page.touchscreen.tap(x - 2, y + 5);
    await seeLevel(page, 'Room 700');
  });
});
