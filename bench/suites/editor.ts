// How soon the editor has its verdict after a stroke, and whether drawing waits for a search. It needs Chromium.
// Give it a pack of small levels, such as Microban. Without one, it takes the graded pack.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { BUILT_IN_PACK } from '../../src/bench/levels.ts';
import { Random } from '../../src/solver/random.ts';
import { launchBrowser } from '../../test/support/chromium.ts';
import { builtCommand, hold, median, scratchFolder } from './support.ts';

const STROKES_A_LEVEL = 3;
/** A stroke whose search takes longer counts as this long. */
const PATIENCE_MILLISECONDS = 2000;

interface StrokeTimes {
  readonly status: string;
  /** Milliseconds from the press to the changed board, from the release to the verdict, and to the search's end. */
  readonly drawn: number;
  readonly verdict: number;
  readonly end: number;
}

/** Runs in the page, and waits for the next stroke. It is text, since the loader would add helpers to a function. */
const TIME_STROKE = `void (window.times = new Promise((resolve) => {
  const panel = document.querySelector('#verdict');
  const times = { verdict: ${PATIENCE_MILLISECONDS}, end: ${PATIENCE_MILLISECONDS} };
  addEventListener('pointerdown', ({ timeStamp }) => { times.drawn = performance.now() - timeStamp; }, { once: true });
  addEventListener('pointerup', ({ timeStamp }) => {
    const finish = () => { observer.disconnect(); resolve({ ...times, status: panel.dataset.status }); };
    const observer = new MutationObserver(() => {
      const elapsed = performance.now() - timeStamp;
      if (panel.dataset.status !== 'checking') times.verdict = Math.min(times.verdict, elapsed);
      if (panel.ariaBusy === 'false') finish(times.end = elapsed);
    });
    observer.observe(panel, { attributes: true });
    setTimeout(finish, ${PATIENCE_MILLISECONDS});
  }, { once: true });
}))`;

const file = join(scratchFolder(), 'editor.html');
const html = execFileSync(process.execPath, [
  builtCommand(),
  'editor',
  process.argv[2] ?? BUILT_IN_PACK,
  '--no-config',
]);
writeFileSync(file, html);
const browser = await launchBrowser();
const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
await page.goto(pathToFileURL(file).href);

/** Builds or clears a wall on a square away from the edge, and undoes that. Its search is still running at the next. */
async function stroke(random: Random): Promise<StrokeTimes> {
  const [width, height] = [Number(await page.inputValue('#width')), Number(await page.inputValue('#height'))];
  const [x, y] = [1.5 + random.below(width - 2), 1.5 + random.below(height - 2)];
  const point = `new DOMPoint(${20 * x}, ${20 * y}).matrixTransform(document.querySelector('.board').getScreenCTM()).toJSON()`;
  const at: { x: number; y: number } = await page.evaluate(point);
  await page.evaluate(TIME_STROKE);
  await page.mouse.click(at.x, at.y);
  const times: StrokeTimes = await page.evaluate('times');
  await page.keyboard.press('Control+z');
  return times;
}

const random = new Random(1);
const strokes: StrokeTimes[] = [];
for (let index = 0; index < (await page.locator('#level option').count()); index++) {
  await page.selectOption('#level', { index });
  for (let round = 0; round < STROKES_A_LEVEL; round++) strokes.push(await stroke(random));
}
await browser.close();

// A fault in the data needs no search, so it would flatter the figure.
const searched = strokes.filter(({ status }: StrokeTimes): boolean => status !== 'invalid');
const timesOf = (list: StrokeTimes[], key: 'drawn' | 'verdict' | 'end'): number[] =>
  list.map((times: StrokeTimes): number => times[key]).sort((a: number, b: number): number => a - b);
console.log(`${strokes.length} strokes, of which ${searched.length} left a valid level`);
for (const [key, list] of [
  ['drawn', strokes],
  ['verdict', searched],
  ['end', searched],
] as const) {
  const times = timesOf(list, key);
  const [middle, high, most] = [0.5, 0.9, 1].map((part: number): string =>
    times[Math.ceil(part * times.length) - 1].toFixed(0),
  );
  console.log(`${key}: median ${middle} ms, 90th percentile ${high} ms, longest ${most} ms`);
}
hold('median milliseconds to the verdict', median(timesOf(searched, 'verdict')), 'at most', 200);
hold('median milliseconds to draw a square', median(timesOf(strokes, 'drawn')), 'at most', 16);
hold('kB of the page', html.length / 1000, 'at most', 500);
