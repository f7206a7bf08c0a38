import { expect, test } from 'vitest';
import { lint } from '../../src/library/lint.ts';
import { RULES } from '../../src/lint/rule-table.ts';
import { levelOf, rowsOf } from '../support/boards.ts';
import { plainBfs } from '../support/plain-bfs.ts';
import { randomLevel, seededRandom } from '../support/random-levels.ts';
import { board, check, placesOf, SIMPLE } from './support.ts';

/** A good level to be damaged, with its solution. Places are `[x, y]` from 0. */
class Victim {
  notes = [];

  constructor(
    readonly good,
    readonly random,
  ) {
    this.grid = good.rows.map((row) => [...row]);
    this.width = this.grid[0].length;
    this.height = this.grid.length;
  }

  at([x, y]) {
    return this.grid[y]?.[x];
  }

  put([x, y], symbol) {
    this.grid[y][x] = symbol;
    return [x, y];
  }

  all(symbols, test = (_) => true) {
    return this.grid
      .flatMap((row, y) => row.map((_, x) => [x, y]))
      .filter((place) => symbols.includes(this.at(place)) && test(place));
  }

  /** Throws `UNSUITED` if there is no such place. */
  any(symbols, test?) {
    const places = this.all(symbols, test);
    if (places.length === 0) throw UNSUITED;
    return places[Math.floor(this.random() * places.length)];
  }

  swap(symbols, replacements, test?) {
    const place = this.any(symbols, test);
    return this.put(place, replacements[symbols.indexOf(this.at(place))]);
  }

  /** Builds rows onto the right of the board, and gives the place of the `?` in them, which becomes `symbol`. */
  annex(symbol, ...rows) {
    for (const [y, row] of rows.entries()) this.grid[y].push(...row);
    return this.swap('?', symbol);
  }

  note(...lines) {
    this.notes.push(...lines);
    return [0, this.height + this.notes.length - 1];
  }

  isCorner([x, y]) {
    const isWall = (place) => this.at(place) === '#';
    return (isWall([x - 1, y]) || isWall([x + 1, y])) && (isWall([x, y - 1]) || isWall([x, y + 1]));
  }

  get text() {
    return board(...this.grid.map((row) => row.join('')), ...this.notes);
  }
}

const UNSUITED = Symbol('this level cannot be damaged in that way');
const START = [0, 0];
const beside = ([x, y]) => [
  [x - 1, y],
  [x + 1, y],
  [x, y - 1],
  [x, y + 1],
];

/** Each does its damage and gives the place where lint must find it, or a list of places of which one will do. */
const DAMAGE = {
  syntax: (v) => {
    v.grid = [
      [...v.good.rows.map((row) => row.replace(/#{3,}/g, (run) => `${run.length}#`).replaceAll(' ', '-')).join('|')],
    ];
    v.grid[0].unshift('0', '#');
    return START;
  },
  'other-rules': (v) => {
    v.grid.push([...'Game: Trioban']);
    return [0, v.grid.length - 1];
  },
  'too-large': (v) => {
    v.grid[0].push(...'#'.repeat(300));
    return START;
  },
  'unknown-symbol': (v) =>
    v.put(
      v.any('# .$', ([x, y]) => y > 0 && y < v.height - 1 && x < v.width - 1),
      '%\t~é'[Math.floor(v.random() * 4)],
    ),
  'no-player': (v) => v.swap('@+', ' .') && START,
  'multiple-players': (v) => v.swap(' ', '@') && v.all('@+')[1],
  'no-boxes': (v) => {
    while (v.all('$*').length > 0) v.swap('$*', ' .');
    return START;
  },
  'box-goal-count': (v) => (v.random() < 0.5 ? v.swap(' ', '.') && v.all('.+') : v.swap(' ', '$') && v.all('$')),
  'not-enclosed': (v) => {
    const gap = v.any(
      '#',
      (place) => beside(place).some((next) => !v.at(next)) && beside(place).some((next) => v.at(next) === ' '),
    );
    v.put(gap, ' ');
    // A spur of wall puts blank floor between the gap and the edge.
    if (gap[0] === v.width - 1) v.grid[0].push(...'####');
    return gap;
  },
  'unreachable-piece': (v) => v.annex(v.random() < 0.5 ? '$' : '.', '##', '?#', '##'),
  'dead-box': (v) => v.swap('$', ' ') && v.swap(' ', '$', (place) => v.isCorner(place)),
  'frozen-box': (v) => {
    const block = ([x, y]) => [
      [x, y],
      [x + 1, y],
      [x, y + 1],
      [x + 1, y + 1],
    ];
    const [corner, ...others] = block(v.any(' ', (place) => block(place).every((next) => v.at(next) === ' ')));
    for (const place of others) v.put(place, '*');
    v.put(corner, '$');
    v.swap(' ', '.');
    v.note('Lint: --rule dead-box=off');
    return corner;
  },
  'dead-goal': (v) => {
    const cannotBeEntered = ([x, y]) =>
      beside([x, y]).every(([nx, ny]) => v.at([nx, ny]) === '#' || v.at([2 * nx - x, 2 * ny - y]) === '#');
    return v.swap('.', ' ') && v.swap(' ', '.', cannotBeEntered);
  },
  'no-first-push': (v) => {
    v.swap('@+', ' .');
    const nook = v.swap(' ', '@', (place) => beside(place).filter((next) => v.at(next) === '#').length === 3);
    const [x, y] = beside(nook).find((next) => v.at(next) !== '#');
    for (const place of [
      [x, y],
      [2 * x - nook[0], 2 * y - nook[1]],
    ]) {
      if (v.at(place) === ' ') v.put(place, '*');
      if (v.at(place) === '.') throw UNSUITED;
    }
    return nook;
  },
  unsolvable: (v) => {
    v.swap('$', ' ');
    v.swap(' ', '$', (place) => !v.isCorner(place));
    if (plainBfs(levelOf(...v.grid.map((row) => row.join(''))), 'pushes') !== null) throw UNSUITED;
    v.note('Lint: --rule dead-box=off --rule frozen-box=off --rule dead-goal=off --rule no-first-push=off');
    return v.all('$*');
  },
  undecided: (v) => {
    if (check(v.text, { workLimit: 1 }).status === 'solvable') throw UNSUITED;
    return v.note('Lint: --work-limit 1') && START;
  },
  'bad-solution': (v) =>
    v.note('', 'Solution', v.random() < 0.5 ? v.good.solution + 'l'.repeat(20) : v.good.solution.slice(0, -1)),
  shortcut: (v) => {
    const { solution } = v.good;
    const thereAndBack = { l: 'lr', r: 'rl', u: 'ud', d: 'du' }[solution[0]];
    if (!thereAndBack) throw UNSUITED;
    return v.note('Lint: --rule shortcut=error', '', 'Solution', thereAndBack + solution);
  },
  'wrong-par': (v) => {
    const unit = v.random() < 0.5 ? 'pushes' : 'moves';
    return v.note(`${unit}: ${plainBfs(levelOf(...v.good.rows), unit) + (v.random() < 0.5 ? 1 : -1)}`);
  },
  'bad-lint-note': (v) => v.note('Author: Ann', 'Lint: --rule dead-bocks=off'),
  'duplicate-level': (v) => v.note('', ...v.good.rows.toReversed()) && [0, v.height + 1],
  'duplicate-title': (v) => v.note('Title: Twin', '', ...SIMPLE.trim().split('\n'), 'Title: Twin'),
  'solved-at-start': (v) => {
    while (v.all('$.+').length > 0) v.swap('$.+', '* @');
    return START;
  },
  decoration: (v) => v.annex('*', '', ' ?'),
  'sealed-floor': (v) => v.annex(' ', '##', '?#', '##'),
  'solution-case': (v) => v.note('', 'Solution', v.good.solution.toLowerCase()),
  'ambiguous-dialect': (v) => {
    // Spelt so, a board is SOK or PuzzleScript, and sound in neither.
    v.grid = v.grid.map((row) => row.map((symbol) => '#..**PP'['# .$*@+'.indexOf(symbol)]));
    return START;
  },
};

const ALL_ON = { rules: { decoration: 'warning', 'sealed-floor': 'warning', 'solution-case': 'warning' } } as const;

function goodLevels(count) {
  const random = seededRandom(8);
  const levels = [];
  while (levels.length < count) {
    const rows = rowsOf(randomLevel(random, { damage: 0, maxSide: 7 }));
    const { problems, solution, moves } = check(board(...rows), ALL_ON);
    if (problems.length === 0 && moves > 3) levels.push({ rows, solution });
  }
  return levels;
}

const GOOD = goodLevels(120);
/** Stands before the damaged level, so that no position is right by luck. */
const PREFACE = `; first\n\n${board('#######', '#@$  .#', '#######')}\n; second\n\n`;
const PREFACE_LINES = PREFACE.split('\n').length - 1;

test.each(Object.keys(DAMAGE))('%s is found where the damage was done', async (rule) => {
  const random = seededRandom(rule.length);
  let tried = 0;
  for (const good of GOOD) {
    const victim = new Victim(good, random);
    let places: number[][];
    try {
      const done = DAMAGE[rule](victim);
      places = Array.isArray(done[0]) ? done : [done];
    } catch (error) {
      if (error === UNSUITED) continue;
      throw error;
    }
    // Among boards of one dialect, a doubtful one is read like the others.
    const preface = rule === 'ambiguous-dialect' ? '\n'.repeat(PREFACE_LINES) : PREFACE;
    const options = rule === 'shortcut' ? { ...ALL_ON, minimize: 'moves' } : ALL_ON;
    const found = (await lint(preface + victim.text, options)).flatMap(placesOf);
    const expected = places.map(([x, y]) => `${rule} ${PREFACE_LINES + y + 1}:${x + 1}`);
    expect(
      found.some((place) => expected.includes(place)),
      `${victim.text}found ${found}, expected ${expected}`,
    ).toBe(true);
    tried++;
  }
  expect(tried).toBeGreaterThanOrEqual(5);
});

test('size-attribute is found at its level', async () => {
  for (const [index, { rows }] of GOOD.entries()) {
    const [width, height] = [rows[0].length + (index % 2), rows.length + 1 - (index % 2)];
    const level = `<Level Id="a" Width="${width}" Height="${height}">\n${rows.map((row) => `<L>${row}</L>\n`).join('')}</Level>`;
    const [{ problems }] = await lint(`<SokobanLevels>\n<LevelCollection>\n${level}</LevelCollection></SokobanLevels>`);
    expect(problems).toMatchObject([{ rule: 'size-attribute', line: 3 }]);
  }
});

test('encoding is found at the bad byte', async () => {
  for (const { rows } of GOOD) {
    const records = await lint(Buffer.from(`${board(...rows)}Title: Été\n`, 'latin1'));
    expect(records.flatMap(placesOf)).toEqual([`encoding ${rows.length + 1}:8`]);
  }
});

test('no rule is left out', () => {
  expect([...Object.keys(DAMAGE), 'size-attribute', 'encoding', 'unread-file', 'missing-levels'].sort()).toEqual(
    RULES.map(({ name }) => name).sort(),
  );
});
