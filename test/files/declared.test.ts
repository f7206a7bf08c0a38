import { rmSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { CONFIG_FILE, loadConfig } from '../../src/config/config.ts';
import { levelsOf, picturesOf, ROOM, SIMPLE } from '../formats/support.ts';
import { board, folderWith } from '../lint/support.ts';
import { project } from '../support/cli.ts';

const DIGITS = { floor: 0, wall: 1, goal: 2, box: 3, player: 4 };
const NUMBERS = SIMPLE.map((row) => [...row].map((symbol) => ' #.$@'.indexOf(symbol)));
const json = JSON.stringify;
const withConfig = (config, files) => project({ ...files, [CONFIG_FILE]: json(config, null, 1) });
const outcomes = ({ records }) => records.map(({ file, status, problems }) => `${file} ${problems[0]?.rule ?? status}`);

test('fewer levels than the count is a fault at the count, in any run that covers the files', () => {
  const files = { 'maps/a.txt': board(...SIMPLE), 'maps/b.txt': board(...ROOM), 'z.xsb': board(...SIMPLE) };
  const game = withConfig({ paths: [{ files: 'maps/*.txt', levels: 3 }, 'z.xsb'] }, files);
  const all = game.run('lint -f jsonl');
  expect(outcomes(all)).toEqual([
    'maps/a.txt solvable',
    'maps/b.txt solvable',
    `${CONFIG_FILE} missing-levels`,
    'z.xsb solvable',
  ]);
  expect([all.status, all.records[2]]).toMatchObject([
    1,
    { level: null, problems: [{ line: 5, message: /3 levels.*2 were/ }] },
  ]);
  expect(['lint maps', 'lint maps/a.txt', 'lint --level 1'].map((line) => game.run(line).status)).toEqual([1, 0, 0]);
  rmSync(game.path('maps'), { recursive: true });
  expect(outcomes(game.run('lint -f jsonl'))).toEqual(['z.xsb solvable', `${CONFIG_FILE} missing-levels`]);
});

test('each file that matches must give a level, unless it is ignored', () => {
  const files = { 'a.js': `a = ${json(SIMPLE)}`, 'b.js': 'load();', 'c.js': '' };
  const game = withConfig({ paths: [{ files: '*.js' }], ignore: ['c.js'] }, files);
  for (const line of ['lint -f jsonl', 'lint . -f jsonl'])
    expect(outcomes(game.run(line))).toEqual(['a.js solvable', 'b.js unread-file']);
});

test("an item's settings replace those at the top, for its files and in every command", () => {
  const paths = [
    { files: 'old/*', legend: DIGITS, format: 'python', pars: { best: 'pushes' } },
    { files: 'new/*', dialect: 'xsb' },
  ];
  const files = { 'old/a.dat': `a = dict(best=5, map=${json(NUMBERS)})`, 'new/a.txt': board(...SIMPLE, 'Best: 5') };
  const game = withConfig({ paths, legend: { wall: 'W' } }, files);
  expect(outcomes(game.run('lint -f jsonl'))).toEqual(['old/a.dat wrong-par', 'new/a.txt solvable']);
  expect(['solve old', 'verify old/a.dat RR'].map((line) => game.run(line).status)).toEqual([0, 0]);
  expect(game.run('convert old/a.dat --to xsb').stdout).toContain(SIMPLE[1]);
});

test.each([
  [{ levels: 2 }, /"paths\[0\]\.files" must be/],
  [{ files: 'a', level: 2 }, /no key "paths\[0\]\.level"/],
  [{ files: 'a', format: 'cobol' }, /no format "cobol".*javascript/],
  [{ files: 'a', playerStarts: [1, 2] }, /list of points/],
])('the item %j is refused', async (item, message) => {
  await expect(loadConfig(undefined, folderWith({ [CONFIG_FILE]: json({ paths: [item] }) }))).rejects.toThrow(message);
});

describe('a key', () => {
  const art = NUMBERS.map((row) => row.map((cell) => cell + 40));
  test.each([
    ['logic', 'a.json', json([{ tiles: art, logic: NUMBERS, sprites: art }])],
    ['rooms', 'a.js', `const title = ${json(art)}, rooms = [${json(NUMBERS)}];`],
    ['room*', 'a.py', `room1 = ${json(NUMBERS)}\nlevel = ${json(art)}`],
    [['first', 'second'], 'a.js', `first[0] = ${json(NUMBERS)}; firstArt = ${json(art)};`],
  ])('%j picks the boards of %s', (key, fileName, text) => {
    expect(picturesOf(text, { key, fileName, legend: DIGITS })).toEqual([SIMPLE]);
  });

  test('that a level lacks is a fault in its place', () => {
    const text = json([
      { logic: NUMBERS, art },
      { logik: NUMBERS, art },
    ]);
    expect(levelsOf(text, { key: 'logic', legend: DIGITS }).map(({ faults }) => faults[0]?.rule)).toEqual([
      undefined,
      'syntax',
    ]);
  });
});

test("the player's starts may be listed, or stand above the boards", () => {
  const bare = board(...SIMPLE).replace('@', ' ');
  const text = `1 1\n${bare}\n3 6\n1 3\n\n${bare}\n${bare}`;
  const rowsUnder = (options) => picturesOf(text, options).map((rows) => rows?.[1]);
  expect(
    rowsUnder({
      playerStarts: [
        [1, 1],
        [2, 1],
      ],
    }),
  ).toEqual(['#@$ .#', undefined, '# $ .#']);
  expect(rowsUnder({ playerStarts: 'above', legend: { pointOrder: 'row,column' } })).toEqual([
    '#@$ .#',
    '# $@.#',
    '# $ .#',
  ]);
});
