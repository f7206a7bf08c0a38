import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { readPack } from '../../src/formats/read.ts';
import { STAGE_XYZ } from '../play/stages.ts';
import { CRAMPED_ROOMS, rowsOf } from '../support/boards.ts';
import { noBrowser, shareBrowser } from '../support/browser.ts';
import { project } from '../support/cli.ts';

const HOSTILE = '</script><img src=x onerror=alert(1)><!--<script>';
const ROOM = ['#######', '#     #', '#@$ . #', '#     #', '#######'];
const STUCK = ['########', '#  #  .#', '#@$ $ .#', '#  # $.#', '########'];
const HARD = [...rowsOf(CRAMPED_ROOMS).slice(0, -1), `#@${' '.repeat(37)}#`, '#'.repeat(40)];
const permissions = ['clipboard-read', 'clipboard-write'];
const DESKTOP = { viewport: { width: 1280, height: 800 }, permissions };
const PHONE = { viewport: { width: 340, height: 640 }, hasTouch: true, permissions };

const pages = new Map();

/** What `editor` prints for a text, or for none. */
function htmlOf(text = '') {
  if (!pages.has(text)) pages.set(text, project({ 'pack.xsb': text }).run(text ? 'editor pack.xsb' : 'editor').stdout);
  return pages.get(text);
}

const linkTo = (rows) => `#level=${rows.join('_').replace(/[^_]/g, (symbol) => 'wfgbBpP'['# .$*@+'.indexOf(symbol)])}`;

/** The page as its user works it: by touch if the device has it, and else by mouse. */
async function userOf(page, { hasTouch = false }) {
  const touch = hasTouch && (await page.context().newCDPSession(page));
  const centres = (squares) =>
    page.evaluate((squares) => {
      const svg = document.querySelector('.board');
      svg.scrollIntoView({ block: 'nearest' });
      const at = ([row, column]) => new DOMPoint(column * 20 + 10, row * 20 + 10).matrixTransform(svg.getScreenCTM());
      return squares.map(at).map(({ x, y }) => ({ x, y }));
    }, squares);
  const user = {
    /** Without Playwright's waiting for frames, which would take most of the time. */
    click: (selector) => page.$eval(selector, (control) => control.click()),
    text: (selector) => page.$eval(selector, (node) => node.textContent),
    sees: (selector, pattern) =>
      page.waitForFunction(
        ([selector, pattern]) => pattern.test(document.querySelector(selector)?.textContent),
        [selector, pattern],
      ),
    async stroke(...squares) {
      const [first, ...rest] = await centres(squares);
      if (touch) {
        await touch.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [first] });
        for (const point of rest)
          await touch.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: [point] });
        await touch.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
        return;
      }
      await page.mouse.move(first.x, first.y);
      await page.mouse.down();
      for (const { x, y } of rest) await page.mouse.move(x, y);
      await page.mouse.up();
    },
    async draw(tool, ...squares) {
      await user.click(`#tool-${tool}`);
      await user.stroke(...squares);
    },
    async press(...keys) {
      for (const key of keys) await page.keyboard.press(key);
    },
    async copied(button = '#copy') {
      await page.evaluate(() => {
        document.querySelector('#notice').textContent = '';
      });
      await user.click(button);
      await user.sees('#notice', /^Copied/);
      return page.evaluate(() => navigator.clipboard.readText());
    },
    rows: async () => (await user.copied()).split('\n').filter((line) => /^ *#/.test(line)),
    async paste(text) {
      await page.evaluate((text) => navigator.clipboard.writeText(text), text);
      await page.keyboard.press('Control+v');
    },
    async verdict() {
      await page.waitForSelector('#verdict[aria-busy="false"]');
      return page.$eval('#verdict', ({ dataset }) =>
        `${dataset.status} ${document.querySelector('#pushes').textContent}`.trim(),
      );
    },
    squares: (selector) => page.$$eval(selector, (paths) => paths.map(({ dataset }) => Number(dataset.square))),
  };
  return user;
}

test('the page is small, and the command names what it cannot open', () => {
  expect(Buffer.byteLength(htmlOf())).toBeLessThan(500_000);
  const { run } = project({ 'some.xsb': `${ROOM.join('\n')}\n\n#####\n#@?.#\n#####\n`, 'none.xsb': 'no level' });
  expect(run('editor some.xsb')).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(/8:3: .*Level 2 is left out/),
  });
  expect(run('editor none.xsb')).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringMatching(/holds no level/),
  });
});

describe.skipIf(noBrowser)('the editor', () => {
  const openHtml = shareBrowser();

  async function open(device, hash = '', text = '') {
    const page = await openHtml(htmlOf(text), hash, device);
    return { page, ...(await userOf(page, device)) };
  }

  describe.each([
    ['on a desktop in light', { ...DESKTOP, colorScheme: 'light' }],
    ['on a desktop in dark', { ...DESKTOP, colorScheme: 'dark' }],
    ['on a phone in light', { ...PHONE, colorScheme: 'light' }],
    ['on a phone in dark', { ...PHONE, colorScheme: 'dark' }],
  ])('%s', (_, device) => {
    const fits = (page) => page.evaluate(() => document.documentElement.scrollWidth <= innerWidth);

    test('a level is drawn, checked after each stroke, resized, undone and redone', async () => {
      const { page, click, draw, press, rows, verdict, squares } = await open(device, linkTo(ROOM));
      const background = await page.evaluate(() => getComputedStyle(document.body).backgroundColor);
      expect(background).toBe(device.colorScheme === 'dark' ? 'rgb(17, 20, 26)' : 'rgb(244, 245, 247)');
      expect([await verdict(), await page.isVisible('.board .dead'), await fits(page)]).toEqual([
        'solvable 2',
        true,
        true,
      ]);
      await draw('wall', [0, 3]);
      expect([await verdict(), await squares('.marks .error .outline')]).toEqual(['invalid', [3]]);
      await draw('wall', [0, 3], [1, 3], [1, 5]);
      await draw('move', [2, 4], [2, 5]);
      expect([await verdict(), (await rows()).slice(1, 3)]).toEqual(['solvable 3', ['#  ####', '#@$  .#']]);
      await press('3', 'ArrowDown', 'ArrowLeft', 'Space', 'ArrowRight', '.');
      expect((await rows())[3]).toBe('#   $.#');
      await click('#width-less');
      expect(await verdict()).toBe('invalid');
      await click('#undo');
      await press('Control+z', 'Control+z', 'Control+y');
      expect((await rows())[3]).toBe('#   $ #');
      await click('#redo');
      expect(await verdict()).toBe('solvable 4');
    });

    test('an unsolvable level has its boxes marked, and a click mends it', async () => {
      const { page, verdict, squares } = await open(device, linkTo(STUCK));
      expect([await verdict(), await squares('.marks .error .outline'), await fits(page)]).toEqual([
        'unsolvable',
        [18, 20],
        true,
      ]);
      await page.click('text=Apply');
      expect(await verdict()).toMatch(/^solvable \d+$/);
    });

    test('the level is played, with a warning, hints and its solution', async () => {
      const { page, click, press, sees, stroke, text, verdict, squares } = await open(device, linkTo(ROOM));
      await verdict();
      await click('#mode-play');
      await stroke([1, 2]);
      await sees('#game-counts', /2 moves/);
      await (device.hasTouch ? page.tap('#go-down') : press('ArrowDown'));
      await sees('#game-status', /^Lost.*marked box/);
      expect(await squares('.stuck')).toEqual([23]);
      await click('#undo');
      await click('#hint');
      await sees('#game-status', /^Hint: left, down, push right/);
      await stroke([2, 2]);
      await sees('#game-counts', /1 push/);
      await press('d');
      expect([await text('#game-status'), await fits(page)]).toEqual(['Solved in the fewest pushes possible!', true]);
      await click('#mode-watch');
      await sees('#counter', /Move 2 of 2/);
      expect([await page.locator('.pieces [href="#box-on-goal"]').count(), await fits(page)]).toEqual([1, true]);
    });

    test('text goes in and out, titles stay text, and a reload loses nothing', async () => {
      const { page, click, copied, draw, paste, rows, sees, verdict } = await open(device);
      await paste(`${STAGE_XYZ}Title: ${HOSTILE}\nAuthor: Ann\n`);
      await sees('#level', /onerror/);
      expect([await verdict(), await page.inputValue('#title'), await fits(page)]).toEqual([
        'solvable 4',
        HOSTILE,
        true,
      ]);
      await draw('wall', [1, 6]);
      const drawn = await rows();
      await page.reload();
      expect(await rows()).toEqual(drawn);
      expect(await copied('#share')).toMatch(/page\.html#level=w+_.*&title=%3C/);
      await click('#undo');
      const [download] = await Promise.all([page.waitForEvent('download'), click('#download')]);
      const [level, ...others] = readPack(readFileSync(await download.path())).levels;
      const [{ board }] = readPack(STAGE_XYZ).levels;
      expect([level.title, level.notes[0].text, level.board.squares, others]).toEqual([
        HOSTILE,
        'Author: Ann',
        board.squares,
        [],
      ]);
    });

    test('it opens files and dialects that must be named, and says what it cannot read', async () => {
      const { page, click, paste, rows, sees, text } = await open(
        device,
        '',
        `${ROOM.join('\n')}\nTitle: ${HOSTILE}\n`,
      );
      await paste('+ + + + +  \n+ * @ X +  \n+ + + + +  \n');
      await sees('#notice', /Opened 1 level/);
      expect(await rows()).toEqual(['#####', '#@$.#', '#####']);
      await paste('#####\n#@?.#\n#####');
      await sees('#text-fault', /^Line 2, column 3/);
      const buffer = Buffer.from('\ufeff.op\r\n\r\n#####\r\n#@?.#\r\n#####\r\n', 'utf16le');
      await page.setInputFiles('#file', { name: 'open.txt', mimeType: 'text/plain', buffer });
      await sees('#notice', /Opened 1 level. Not all could be read. Line 4/);
      expect(await rows()).toEqual(['#####', '#.$@#', '#####']);
      await click('#remove');
      expect(await text('#level')).toBe(`1. ${HOSTILE}2. Untitled`);
    });

    test('links open beside the work, and Back returns to it, even in the middle of a game', async () => {
      const { page, click, draw, press, rows, sees, verdict } = await open(device, linkTo(ROOM));
      await draw('wall', [1, 5]);
      const drawn = await rows();
      await page.waitForURL(`**/*${linkTo(drawn)}`);
      await page.evaluate((link) => location.assign(link), linkTo(STUCK));
      await sees('#verdict-name', /Unsolvable/);
      await page.goBack();
      await sees('#verdict-name', /✓/);
      expect([await verdict(), await rows(), await page.locator('#level option').count()]).toEqual([
        'solvable 2',
        drawn,
        2,
      ]);
      await click('#mode-play');
      await press('d');
      await page.goto('about:blank');
      await page.goBack();
      await sees('#game-counts', /1 push/);
      await page.evaluate(() => location.assign('#level=www_wp'));
      await sees('#notice', /cut short/);
      expect(await rows()).toEqual(drawn);
    });

    test('a stroke during a long search is drawn at once, and no answer to the older board is shown', async () => {
      const { page, draw, sees, verdict } = await open(device, '', HARD.join('\n'));
      await sees('#pushes', /^\d+ (or more|to \d+)$/);
      await page.evaluate(() => {
        window.seen = new Set();
        const note = () =>
          seen.add(document.querySelector('#verdict').dataset.status + document.querySelector('#pushes').textContent);
        addEventListener('pointerdown', () => {
          note();
          new MutationObserver(note).observe(document.querySelector('#verdict'), { subtree: true, childList: true });
        });
      });
      await draw('wall', [0, 1]);
      expect(await verdict()).toBe('invalid');
      await page.waitForTimeout(250);
      expect(await page.evaluate(() => [...seen])).toEqual(['checking', 'invalid']);
    });
  });

  test('following hints wins every graded level in the fewest pushes', async () => {
    const pack = readFileSync('levels/graded.xsb', 'utf8');
    const { page } = await open(DESKTOP, '', pack);
    const pushes = await page.evaluate(async () => {
      const one = (selector) => document.querySelector(selector);
      const until = (holds) =>
        new Promise((resolve) => {
          const observer = new MutationObserver(() => holds() && resolve(observer.disconnect()));
          if (holds()) resolve();
          else observer.observe(one('main'), { subtree: true, attributes: true });
        });
      const press = (key) => document.body.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true }));
      const counts = [];
      for (const option of one('#level').options) {
        option.selected = true;
        one('#level').dispatchEvent(new Event('change'));
        // The game starts as soon as the level is known to be valid, which is before its verdict.
        await until(() => one('.board .dead'));
        one('#mode-play').click();
        press('h');
        while (one('#large-board').dataset.outcome !== 'won') {
          await until(() => one('.walk').dataset.hint);
          for (const letter of one('.walk').dataset.hint.toLowerCase()) press('awds'['lurd'.indexOf(letter)]);
        }
        counts.push(Number.parseInt(one('#game-counts').textContent, 10));
      }
      return counts;
    });
    expect(pushes).toEqual(Array.from(pack.matchAll(/^Pushes: (\d+)/gm), ([, count]) => Number(count)));
  });
});
