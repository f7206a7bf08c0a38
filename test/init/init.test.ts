import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { project } from '../support/cli.ts';

const CONFIG = 'sokoban-solve.config.json';
const HALL = ['#######', '#@ $ .#', '#######'];
const TURN = ['#######', '#.@$  #', '###   #', '#######'];
const PAIR = ['#######', '#     #', '#@$ . #', '# $ .##', '#######'];
const STUCK = ['######', '#  $ #', '#@  .#', '######'];
const EITHER_WAY = ['########', '#      #', '#@ $ . #', '#      #', '########'];
const IN_THE_WAY = ['########', '#@$ * .#', '#### # #', '   #   #', '   #####'];
const THREE = [HALL, TURN, PAIR];
const DIGITS = { wall: 1, floor: 0, goal: 2, box: 3, player: 4 };

const text = (rows) => `${rows.join('\n')}\n`;
const spelt = (rows, symbols = ' #.$@*+', as = '0123456') =>
  rows.map((row) => row.replace(/./g, (each) => as[symbols.indexOf(each)] ?? each));
const maps = (boards, folder = 'maps') =>
  Object.fromEntries(boards.map((rows, index) => [`${folder}/${index + 1}.txt`, text(rows)]));
const digitMaps = (boards, folder?) =>
  maps(
    boards.map((rows) => spelt(rows)),
    folder,
  );

function init(files, args = []) {
  const game = project({ '.git/HEAD': '', ...files });
  const result = game.run(['init', ...args]);
  const config = existsSync(game.path(CONFIG)) ? JSON.parse(game.read(CONFIG)) : undefined;
  const lint = () => game.run('lint --format jsonl');
  return { ...game, ...result, config, lint, statuses: () => lint().records.map(({ status }) => status) };
}

describe('the legend', () => {
  test('is shown beside a level and written, whatever the verdicts', () => {
    const game = init(digitMaps([...THREE, STUCK]));
    expect(game).toMatchObject({
      status: 0,
      config: { paths: [{ files: 'maps/**/*.txt', levels: 4 }], legend: DIGITS },
    });
    expect(game.stdout).toContain('1111111    #######    wall: 1\n');
    expect(game.statuses()).toEqual(['solvable', 'solvable', 'solvable', 'unsolvable']);
  });

  test('is not written where a dialect reads the levels, though one has a slip', () => {
    const game = init(maps([...THREE, ['###%###', '#@$  .#', '#######']]));
    expect(game.config).toEqual({ paths: [{ files: 'maps/**/*.txt', levels: 4 }] });
    expect(game.statuses().at(-1)).toBe('invalid');
  });

  test('is not bent to explain a missing goal away', () => {
    const game = init(maps([['########', '#@ $$ .#', '#      #', '########']]));
    expect(game.config).toEqual({ paths: [{ files: 'maps/**/*.txt', levels: 1 }] });
    expect(game.statuses()).toEqual(['invalid']);
  });

  test('takes letters in either case where the levels need it, and leaves saved games out', () => {
    const boards = [...THREE.map((rows) => spelt(rows, undefined, ' WDCS')), spelt(PAIR, undefined, ' Wdcs')];
    const game = init({ ...maps(boards), 'AutoSave.txt': text(spelt(STUCK, undefined, ' WDCS')) });
    expect(game.statuses()).toEqual(Array(4).fill('solvable'));
  });

  test('is not guessed where boxes and goals could change places', () => {
    const game = init(digitMaps([EITHER_WAY]));
    expect(game).toMatchObject({ status: 2, config: undefined });
    expect(game.stdout).toMatch(/Candidate 1: "legend": \{ "wall": 1.*Candidate 2/s);
    expect(game.stderr).toContain('unsure');
  });

  test.each([
    ['constants', 'FLOOR = 0\nWALL = 1\nTARGET = 2\nCRATE = 3\nPLAYER = 4\n'],
    ['comments', '# 1 = wall\n# 2: goal\n# 3 - box\n# 4 player\nrun()\n'],
    ['French constants', 'VIDE = 0\nMUR = 1\nOBJECTIF = 2\nCAISSE = 3\nJOUEUR = 4\n'],
    ['a Chinese comment', '# 0空地 1墙 2表示目的地，3：箱子 4人\nrun()\n'],
    ['an enum with values', 'enum Tile { WALL(1), GOAL(2), BOX(3), PLAYER(4) }\n'],
    [
      'a loader',
      'case 1: add(new Wall(x)); case 2: add(new Goal(x)); case 3: add(new Box(x)); case 4: p = new Player(x);',
    ],
    ['an enum', 'enum Tile { Floor, Wall, Goal, Box, Player }\n'],
  ])('follows the names in %s where play says nothing', (_, code) => {
    expect(init({ ...digitMaps([EITHER_WAY]), 'game.gd': code }).config.legend).toEqual(DIGITS);
  });

  test('leaves out a symbol in doubt, so that lint fails on its level', () => {
    const game = init(
      digitMaps(
        [...THREE, ['#######', '#@ $ .#', '#*#####', '###']].map((rows) => rows.map((row) => row.padEnd(7, '#'))),
      ),
    );
    expect(game.config.legend).toEqual(DIGITS);
    expect(game.stdout).toContain('"5" may be boxOnGoal or wall');
    expect(game.statuses().at(-1)).toBe('invalid');
  });

  test('takes no mistyped wall for a second symbol', () => {
    const game = init(maps([...THREE.map((rows) => spelt(rows)), spelt(['###7###', '#@$  .#', '#######'])]));
    expect(game.config.legend).toEqual(DIGITS);
    expect(game.stdout).toContain('"7" is in one level only');
  });

  test('hides no gap behind padding or edgeIsWall', () => {
    const padded = (rows) =>
      spelt(['x'.repeat(9), ...rows.map((row) => `x${row}x`), 'x'.repeat(9)]).map((row) => row.replaceAll('x', '9'));
    const game = init(maps([...THREE, ['###x###', '#@$  .#', '#######']].map(padded)));
    expect(game.config.legend).toEqual({ ...DIGITS, floor: [0, 9] });
    expect(game.lint().records.at(-1).problems[0].rule).toBe('not-enclosed');
  });

  test('has only edgeIsWall for XSB without outer walls', () => {
    const open = [
      ['-----', '@$-#-', '---.-'],
      ['.----', '-#$--', '---@-'],
      ['--#-.', '-$---', '@----'],
    ];
    const game = init({ 'a.json': JSON.stringify(open.map((rows) => ({ rows }))) });
    expect(game.config.legend).toEqual({ edgeIsWall: true });
    expect(game.lint().status).toBe(0);
  });

  test('does not take in a level in XSB that the game could not load', () => {
    const game = init(maps([...THREE.map((rows) => spelt(rows)), spelt(STUCK), IN_THE_WAY]));
    expect(game.config.legend).toEqual(DIGITS);
    expect(game.statuses().at(-1)).toBe('invalid');
  });

  test('covers two alphabets in two folders', () => {
    const game = init({ ...digitMaps(THREE), ...maps([HALL, PAIR], 'drafts') });
    expect(game.statuses()).toEqual(new Array(5).fill('solvable'));
  });

  test('finds points that count upwards, and takes no wall for floor to make points fit', () => {
    const levels = (placeY) =>
      [TURN, PAIR, ['######', '#@$ .#', '#  ###', '######']].map((rows) => {
        const points = (piece) =>
          rows.flatMap((row, y) => [...row].flatMap((each, x) => (each === piece ? [{ x, y: placeY(y, rows) }] : [])));
        const map = rows.map((row) => [...row].map((each) => Number(each === '#')));
        return { map, player: points('@')[0], boxes: points('$'), goals: points('.') };
      });
    const initWith = (placeY) => init({ 'levels.json': JSON.stringify(levels(placeY)) });
    expect(initWith((y, rows) => rows.length - 1 - y).config.legend).toMatchObject({ wall: 1, yAxis: 'up' });
    expect(initWith((y) => 2 * y - 2)).toMatchObject({ status: 2, config: undefined });
  });

  test('orders the points of levels that have no grid', () => {
    const points = (piece) => HALL.flatMap((row, y) => [...row].flatMap((each, x) => (each === piece ? [[x, y]] : [])));
    const level = { walls: points('#'), player: points('@')[0], boxes: points('$'), goals: points('.') };
    expect(init({ 'levels.json': JSON.stringify([level]) }).statuses()).toEqual(['solvable']);
  });
});

describe('the paths', () => {
  test('take in later levels and worlds', () => {
    const game = init(maps(THREE, 'res/world1'));
    game.write('res/world2/1.txt', text(STUCK));
    expect(game.config.paths).toEqual([{ files: 'res/world*/*.txt', levels: 3 }]);
    expect(game.statuses().at(-1)).toBe('unsolvable');
  });

  test('take in a folder that is added within a folder of levels', () => {
    const game = init(maps(THREE));
    game.write('maps/bonus/1.txt', text(STUCK));
    expect(game.statuses()).toContain('unsolvable');
  });

  test.each(['', '#######\n#     #\n'])('keep a file among levels that is cut short to %j', (rest) => {
    expect(
      init({ ...maps(THREE), 'maps/hard.txt': rest })
        .statuses()
        .at(-1),
    ).toBe('invalid');
  });

  test('leave out tests, build output and placeholders, and nothing else', () => {
    const list = (rows) => `const level = ${JSON.stringify(rows)};\n`;
    const game = init({
      'levels.js': list(HALL),
      'editor.js': list(['#####', '#   #', '#   #', '#####']),
      'game.test.js': list(STUCK),
      'tests/stuck.xsb': text(STUCK),
      'dist/bundle.js': list(HALL),
      'bin/bonus.xsb': text(TURN),
      'levels/test/a.xsb': text(PAIR),
      '.gitignore': 'cache/\n*.log\n',
      'cache/old.xsb': text(STUCK),
    });
    for (const line of [
      'editor.js: taken for scenery',
      'game.test.js: a test',
      'tests/: tests',
      'dist/: build',
      'cache/: listed in',
    ])
      expect(game.stdout).toContain(`  ${line}`);
    expect(
      game
        .lint()
        .records.map(({ file }) => file)
        .sort(),
    ).toEqual(['bin/bonus.xsb', 'levels.js', 'levels/test/a.xsb']);
  });

  test('lose no file of a numbered series, and name any other beside them that has no board', () => {
    const game = init({
      ...maps(THREE),
      'maps/4.txt': 'This one is still to be drawn.\n',
      'maps/ideas.txt': 'Try a level with ice.\n',
    });
    expect(game.stdout).toContain('maps/ideas.txt: no board was found in it');
    expect(game.lint().records.at(-1)).toMatchObject({ file: 'maps/4.txt', status: 'invalid' });
  });

  test('keep a folder of tests that is named, or is all there is', () => {
    expect(init(maps(THREE, 'test')).statuses()).toHaveLength(3);
    expect(init({ ...maps(THREE, 'test'), ...maps(THREE) }, ['./test/', 'maps']).config).toEqual({
      paths: ['test/*.txt', 'maps/**/*.txt'].map((files) => ({ files, levels: 3 })),
    });
  });

  test('keep a file whose board cannot be read, so that lint fails on it, and name others that may hold levels', () => {
    const computed = `const a = ${JSON.stringify(HALL)}.reverse();`;
    const game = init({ ...maps(THREE), 'extra/levels.zip': 'PK\x03\x04\0\0', 'bonus.js': computed });
    expect(game.stdout).toMatch(/bonus\.js: This code changes a board.*extra\/levels\.zip: Levels in an archive/s);
    expect(game.statuses()).toEqual(['solvable', 'solvable', 'solvable', 'invalid']);
  });

  test('count the levels, so that a file which is deleted or cut fails lint', () => {
    const game = init(maps([[...HALL, '', ...TURN], PAIR]));
    game.write('maps/1.txt', text(HALL));
    expect(game.lint().records.at(-1).problems).toMatchObject([{ rule: 'missing-levels' }]);
  });

  test('leave out scenery, comments and a test module', () => {
    const game = init({
      ...digitMaps(THREE),
      'art/beach.tmx': '<map width="2" height="1" tilewidth="8"><layer><data encoding="csv">7,8</data></layer></map>',
      'play.sh': text(STUCK.map((row) => `# [${row}]`)),
      'rules.rs': `#[cfg(test)]\nmod tests { const A: [&str; 4] = ${JSON.stringify(STUCK)}; }`,
    });
    expect(game.config).toEqual({ paths: [{ files: 'maps/**/*.txt', levels: 3 }], legend: DIGITS });
    expect(game.stdout).toContain('art/beach.tmx: taken for scenery');
  });
});

describe('an item says how its files are read', () => {
  const numbers = (rows, as) => spelt(rows, undefined, as).map((row) => [...row].map(Number));
  const withoutPlayer = (rows) => text(spelt(rows).map((row) => row.replace('4', '0')));
  const startOf = (rows) => `${rows.findIndex((row) => row.includes('@'))} ${rows.join('').indexOf('@') % 7}\n`;
  const art = (rows) => numbers(rows).map((row, y) => row.map((cell, x) => (cell === 1 ? 7 : 20 + ((x * y) % 4))));

  test.each([
    [{ format: 'javascript' }, { 'Rooms.as': `var a:Array = ${JSON.stringify(THREE)};` }],
    [{ key: 'logic' }, { 'a.json': JSON.stringify(THREE.map((rows) => ({ tiles: art(rows), logic: numbers(rows) }))) }],
    [{ width: 7 }, { 'a.lvl': text(THREE.map((rows) => spelt(rows).join(''))) }],
    [{ width: 7 }, { 'a.lvl': text(THREE.map((rows) => `${numbers(rows)}`)) }],
    [{ playerStarts: 'above' }, { 'a.txt': THREE.map((rows) => startOf(rows) + withoutPlayer(rows)).join('\n') }],
    [{ playerStarts: 'below' }, maps(THREE.map((rows) => [withoutPlayer(rows) + startOf(rows)]))],
  ])('with %j', (item, files) => {
    const game = init(files);
    expect(game.config.paths).toMatchObject([{ ...item, levels: 3 }]);
    expect(game.statuses()).toEqual(Array(3).fill('solvable'));
  });

  test('and the one that is printed needs only the starts, or nothing', () => {
    const printed = ({ stdout }) => /\{ "paths".*\}/s.exec(stdout)[0];
    const starts = ['[1, 1]', '[2, 1]', '[1, 2]'];
    const game = init(maps(THREE.map((rows) => [withoutPlayer(rows)])));
    game.write(
      CONFIG,
      printed(game).replaceAll('[?, ?]', () => starts.shift()),
    );
    expect(game.statuses()).toEqual(Array(3).fill('solvable'));

    const unsure = init({ ...digitMaps([EITHER_WAY, EITHER_WAY]), 'maps/ideas.txt': 'Try a level with ice.\n' });
    unsure.write(CONFIG, printed(unsure));
    expect(unsure.statuses()).toEqual(Array(2).fill('solvable'));
  });

  test('but a size above each board is no start', () => {
    const open = (rows) => rows.map((row) => row.replace(/[#@]/g, ' ').replaceAll(' ', '-'));
    const sized = THREE.map((rows) => `${rows[0].length} ${rows.length}\n${text(open(rows))}`);
    const game = project({ 'a.txt': sized.join('\n') });
    const legend = { edgeIsWall: true, pointsFrom: 1 };
    game.write(CONFIG, JSON.stringify({ paths: [{ files: 'a.txt', playerStarts: 'above', legend }] }));
    const { records } = game.run('lint --format jsonl');
    expect(records.map(({ problems }) => problems[0]?.rule)).toEqual(Array(3).fill('no-player'));
  });

  test('with a legend of its own where two clash', () => {
    const swapped = maps(
      THREE.map((rows) => spelt(rows, undefined, '1043256')),
      'old',
    );
    const game = init({ ...digitMaps(THREE), ...swapped });
    expect(game.config.paths.map(({ legend }) => legend.wall)).toEqual([1, 0]);
    expect(game.statuses()).toEqual(Array(6).fill('solvable'));
  });

  test('with a built-in dialect before any legend', () => {
    expect(init({ 'a.json': JSON.stringify(THREE.map((rows) => numbers(rows, '1024536'))) }).config.dialect).toBe(
      'gym',
    );
  });

  test.each([
    ['no player', { 'a.txt': THREE.map(withoutPlayer).join('\n') }, /no player.*"1" +\d+ +3 of 3.*"playerStarts"/s],
    [
      'no level',
      { 'game.js': `const map = ${JSON.stringify(numbers(['#####', '#   #', '#   #', '#####']))};` },
      /game\.js: A walled grid has no player/,
    ],
    ['a database', { 'db/seed.sql': 'INSERT INTO squares VALUES (1, 2, 3);' }, /seed\.sql: A database is not read/],
    ['numbered files', { 'data/1': '<room><at x="1" y="2"/></room>' }, /data\/1: No board .* is drawn in it/],
    ['binary levels', { 'levels/1.bin': '\x05\x03\0\x01' }, /levels\/1\.bin: The file is binary.*\{"rows": \[/],
  ])('and with %s, init names the cause and the item to complete, and does not advise itself', (_, files, cause) => {
    const { status, stdout, stderr } = init(files);
    expect([status, stdout]).toEqual([2, expect.stringMatching(cause)]);
    expect(stdout + stderr).toMatch(/\{ "paths": \[\{ "files": .*"legend": \{ "wall": .*\?/);
    expect(stdout + stderr).not.toContain('sokoban-solve init');
  });
});

test('pars are written where the name is plain or the solver confirms it, and otherwise proposed', () => {
  const levels = [
    { rows: HALL, par: 3, maxMoves: 9, best: 7, timeLimit: 60 },
    { rows: ['########', '#@  $ .#', '########'], par: 4, maxMoves: 9, best: 8, timeLimit: 60 },
  ];
  const game = init({ 'levels.json': JSON.stringify(levels) });
  expect(game.config.pars).toEqual({ par: 'moves', maxMoves: 'move-limit' });
  expect(game.stdout).toContain('add "pars": { "best": "move-limit" }');
  expect(game.lint().status).toBe(0);
});

test.each([
  [CONFIG, '{ broken'],
  ['package.json', '{ "sokoban-solve": { "paths": ["maps"] } }'],
])('the settings in %s are left alone, and the new ones printed', (name, content) => {
  const game = project({ ...digitMaps(THREE), [name]: content });
  const { status, stdout } = game.run('init');
  expect([status, game.read(name), existsSync(game.path(CONFIG))]).toEqual([2, content, name === CONFIG]);
  expect(stdout).toContain('"wall": 1');
});

test.each([[[]], [['nowhere']], [['-']], [['--encoding', 'nonsense']]])(
  'with no level to read, init %j writes nothing',
  (args) => {
    const game = init({ 'main.py': 'print("hello")\n' }, args);
    expect(game).toMatchObject({ status: 2, config: undefined, stderr: expect.stringMatching(/^error: /) });
  },
);

test.skipIf(process.platform === 'win32')("a file's name is printed as text", () => {
  const { stdout } = init({ '::error::\x1b[2J.xsb': text(HALL) });
  expect(stdout).toContain('\\x1b[2J.xsb');
  expect(stdout).not.toMatch(/^\s*::/m);
});

test.skipIf(process.platform !== 'linux')('on a terminal, the user picks among the candidates', () => {
  const game = project(digitMaps([EITHER_WAY]));
  const { stdout } = game.shell("echo 2 | script -qec 'sokoban-solve init' /dev/null");
  const [, second] = /Candidate 2: "legend": (.*\})/.exec(stdout);
  expect(JSON.parse(readFileSync(game.path(CONFIG), 'utf8')).legend).toEqual(JSON.parse(second));
});

test.each(['lint', 'lint .', 'lint notes.txt', 'lint empty.json'])('"%s" without a level points to init', (line) => {
  const { stdout, stderr } = project({ 'notes.txt': 'These are only some notes.\n', 'empty.json': '{"a": 1}' }).run(
    line,
  );
  expect(stdout + stderr).toContain('sokoban-solve init');
});
