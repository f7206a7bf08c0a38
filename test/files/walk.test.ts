import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { LevelSource } from '../../src/files/level-source.ts';
import { describeSkips } from '../../src/run/summary.ts';
import { board, folderWith } from '../lint/support.ts';
import { checkFolder } from './support.ts';

const HALL = ['######', '#@$ .#', '######'];
const LEVEL = board(...HALL);
const STUCK = board('#####', '#@.$#', '#####');
const failingIn = async (files) => (await checkFolder(folderWith(files))).failing.map(({ file }) => file);
const within = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([name, content]) => [`${folder}/${name}`, content]));

const WITHOUT_LEVEL = {
  'empty.txt': '',
  'pointer.room': board('version https://git-lfs.github.com/spec/v1', 'oid sha256:00ff', 'size 18'),
  'junk.bin': Buffer.alloc(100_000, '9f3a00c1ff8e1207', 'hex'),
  'wide.dat': Buffer.from(LEVEL, 'utf16le'),
  'ideas.txt': 'Add some ice to the second level.\n',
  'cut.json': '{"title": "Bo',
  'bare.json': '{}',
  'points.yaml': 'player: [1, 1]\nboxes: [[2, 1]]\n',
  'scene.tscn': '[node name="Walls" type="TileMap"]\nlayer_0/tile_data = PackedInt32Array(0, 0, 0, 1, 0, 0)\n',
  'packed.txt.gz': gzipSync(LEVEL),
};
const NAMES = Object.keys(WITHOUT_LEVEL).sort();

describe('a file that gives no level', () => {
  test.each([
    ['that is named for levels, at any depth', 'Maps/more', { 'Maps/load.js': 'load();\n' }],
    ['that has a level file and no code', 'rooms', { 'rooms/a.txt': LEVEL }],
  ])('is unread in a folder %s', async (_, folder, others) => {
    const { failing } = await checkFolder(folderWith({ ...within(folder, WITHOUT_LEVEL), ...others }));
    expect(failing).toMatchObject(
      NAMES.map((name) => ({
        file: `${folder}/${name}`,
        level: null,
        problems: [{ rule: 'unread-file', message: expect.stringContaining('"ignore"') }],
      })),
    );
  });

  test.each([
    ['with code', { 'a.txt': LEVEL, 'game.js': '' }],
    ['with a build file', { 'a.txt': LEVEL, 'package.json': '{}' }],
    ['with no level', { 'rooms/a.txt': LEVEL }],
  ])('is passed over in a folder %s', async (_, others) => {
    const { failing, skipped } = await checkFolder(folderWith({ ...WITHOUT_LEVEL, ...others }));
    expect([failing, NAMES.filter((name) => !skipped[name])]).toEqual([[], []]);
  });

  test("is unread anywhere if it has a level file's name", async () => {
    expect(await failingIn({ 'a.xsb': '', 'level2.txt': 'To do.\n', 'game.js': '' })).toEqual(['a.xsb', 'level2.txt']);
  });

  test('may be a dead link', async () => {
    const folder = folderWith({ 'b.txt': LEVEL });
    for (const name of ['a.txt', 'a.png']) symlinkSync('nowhere', join(folder, name));
    symlinkSync('c.txt', join(folder, 'c.txt'));
    expect((await checkFolder(folder)).failing).toMatchObject([
      { file: 'a.txt', problems: [{ rule: 'unread-file', message: /link/ }] },
      { file: 'c.txt' },
    ]);
  });
});

test('in a folder of levels, files are passed over for their name or type alone', async () => {
  const reasons = {
    'README.txt': [`For example:\n\n${STUCK}`, 'document'],
    'README_zh.md': [STUCK, 'document'],
    'LICENSE.txt': ['MIT\n', 'document'],
    'design.md': ['# Ideas\n', 'document'],
    'cover.png': ['', 'media'],
    'a.txt.import': ['[remap]\n', 'generated'],
    'game.iml': ['<module/>\n', 'generated'],
    'tiles.tsx': ['<tileset name="t" tilewidth="8"/>', 'tileset'],
    '.gitkeep': ['', 'hidden'],
    'a.txt~': [STUCK, 'hidden'],
    '__init__.py': ['', 'no-grid'],
    'draw.c': [`/*\n${STUCK}*/\nint width = 6;\n`, 'no-grid'],
    'draw.sh': [`${STUCK.replace(/^#/gm, '# #')}ls\n`, 'no-grid'],
  };
  const files = Object.fromEntries(Object.entries(reasons).map(([name, [content]]) => [name, content]));
  const { failing, skipped } = await checkFolder(folderWith(within('levels', { ...files, 'a.txt': LEVEL })));
  expect(failing).toEqual([]);
  expect(skipped).toEqual(
    within('levels', Object.fromEntries(Object.keys(files).map((name) => [name, reasons[name][1]]))),
  );
});

test.each(['readme-first.txt', 'readme.sok', 'changes.txt', 'levels/cave.md', 'levels/credits.txt', 'levels/a.min.js'])(
  '%s may hold a level',
  async (name) => {
    const content = name.endsWith('.js') ? `a=${JSON.stringify(STUCK)}` : STUCK;
    expect(await failingIn({ [name]: content, 'game.js': '' })).toEqual([name]);
  },
);

test('code that was cut short is unread in a folder of levels', async () => {
  expect(await failingIn({ 'levels/a.js': 'export default [\n"######",\n' })).toEqual(['levels/a.js']);
});

test('elsewhere, an example or a banner is no level', async () => {
  const prose = board(
    '3. aaaaaaa aaaa aaa aaaaaa aa',
    'aaaaaaaaa aaaaa. aaaaa,  ce  aa',
    'aaaaa aaaaa,  c$  aaa aaaaaaa',
  );
  const { records } = await checkFolder(
    folderWith({
      'guide.md': STUCK,
      'guide.html': `<pre>\n${STUCK}</pre>`,
      'story.txt': '=======\nRoadmap\n=======\n\n############\n#  Part 1  #\n############\n\nOnce upon a time.\n',
      'app.conf': '##########\n#        #\n##########\nspeed = 2\n',
      'words.dict': 'once\nop\nopen\n',
      'help.ru': Buffer.from(prose.replaceAll('a', '\xe0'), 'latin1'),
      'codes.tab': board(43444, 43456, 43457, 43493, 43494, 43643, 43646, 43711),
    }),
  );
  expect(records).toEqual([]);
});

describe.each([
  ['known symbols', HALL],
  ['letters', ['WWWWWW', 'WHT_CW', 'WWWWWW']],
  ['digits', ['1111111', '1114001', '1030021', '1111111']],
])('a board of %s in a syntax that no reader knows is passed over nowhere', (_, rows) => {
  const each = (wrap, between = '\n') => rows.map(wrap).join(between);
  const cells = (row) => [...row].map((symbol) => (/\d/.test(symbol) ? symbol : `"${symbol}"`)).join(', ');
  const files = {
    'bare.yaml': `name: Cave\nrows:\n${each((row) => `- ${row}`)}\n`,
    'bars.properties': `cave=${each(String, '|')}\n`,
    'beside.yaml': `one: |\n${LEVEL.replace(/^#/gm, '  #')}two: ${JSON.stringify(rows)}\n`,
    'cells.yaml': `grid:\n${each((row) => `  - [${cells(row)}]`)}\n`,
    'cut.json': `[${JSON.stringify(rows)}, [`,
    'data.bas': each((row, y) => `${100 + 10 * y} DATA "${row}"`),
    'escapes.elm': `cave =\n    "${each(String, '\\n')}"\n`,
    'flat.toml': `width = ${rows[0].length}\ntiles = [${each(cells, ', ')}]\n`,
    'keys.ini': `[cave]\nname=Cave\n${each((row, y) => `row${y + 8}=${row}`)}\n`,
    'list.clj': `(def cave\n  [${each((row) => `"${row}"`, '\n   ')}])\n`,
    'quoted.txt': each((row) => `"${row}"`),
    'quoted.yaml': `name: "Cave"\nrows:\n${each((row) => `  - "${row}"`)}\n`,
    'rows.xml': `<?xml version="1.0"?>\n<map><name>Cave</name>${each((row) => `<row>${row}</row>`, '')}</map>\n`,
    'text.xml': `<stage id="1">${each(String)}</stage>\n`,
  };
  test('each gives an error, or its level', async () => {
    const { records, failing } = await checkFolder(folderWith(files));
    expect([...new Set(records.map(({ file }) => file))]).toEqual(Object.keys(files));
    expect(failing.map(({ file }) => file)).toContain('beside.yaml');
  });
});

test('unread-file points at the board, and says what to do', async () => {
  const { records } = await checkFolder(folderWith({ 'a.yaml': 'name: Cave\nrows: ["11111", "14321", "11111"]\n' }));
  expect(records).toMatchObject([{ level: null, status: 'invalid', problems: [{ rule: 'unread-file', line: 2 }] }]);
  expect(records[0].problems[0].message).toMatch(/\.yaml.*"format".*\{"rows".*"ignore".*sokoban-solve init/);
});

test('rows of floor around a board are no second board', async () => {
  const folder = folderWith({
    'a.lvl': board('0000000', '0000000', '0111110', '0143210', '0111110', '0000000', '0000000'),
  });
  const legend = { floor: 0, wall: 1, goal: 2, box: 3, player: 4 };
  expect((await checkFolder(folder, { legend })).records).toMatchObject([{ status: 'solvable', problems: [] }]);
});

test.each([
  ['txt', ['  #   ', ' p o .', '  #   ', '    # '], board, undefined],
  [
    'json',
    ['001000', '040302', '001000', '000010'],
    (...rows) => JSON.stringify(rows),
    { wall: 1, floor: 0, goal: 2, box: 3, player: 4, edgeIsWall: true },
  ],
])('no slip in a board without walls passes, in .%s', async (extension, rows, write, legend) => {
  const files = {};
  for (const slip of 'q9') {
    for (let square = 0; square < 24; square++) {
      const [x, y] = [square % 6, Math.floor(square / 6)];
      files[`${slip}${square}.${extension}`] = write(
        ...rows.with(y, rows[y].slice(0, x) + slip + rows[y].slice(x + 1)),
      );
    }
  }
  const { failing } = await checkFolder(folderWith({ ...files, [`sound.${extension}`]: write(...rows) }), { legend });
  expect(new Set(failing.map(({ file }) => file))).toEqual(new Set(Object.keys(files)));
});

test('a data URI of some megabytes ends no run', async () => {
  const uri = `"data:audio/ogg;base64,${'T2dnUwAC'.repeat(1_200_000)}"`;
  const { records, skipped } = await checkFolder(
    folderWith({ 'a.txt': LEVEL, 'music.js': `a = ${uri};`, 'music.json': `[${uri}]`, 'music.tscn': `a = ${uri}` }),
  );
  expect([records.length, Object.keys(skipped).length]).toEqual([1, 3]);
});

test('a reader that fails names its file, and the others are still read', () => {
  const inputs = ['a.txt', 'b.txt'].map((file) => ({ file, content: LEVEL, walked: false }));
  const source = new LevelSource(inputs, (file) => (file === 'a.txt' ? { pars: null } : {}));
  const failures = [];
  const levels = [...source.levels({ onFailed: ({ message }) => failures.push(message) })];
  expect([levels.length, failures]).toEqual([1, [expect.stringMatching(/^cannot read a\.txt: internal error/)]]);
});

test('the summary names what was passed over if that is little, and else what may hold levels', async () => {
  const summaryOf = async (files) => {
    const { skipped } = await checkFolder(folderWith({ 'a.js': `a = ${JSON.stringify(HALL)}`, ...files }));
    const list = Object.entries(skipped).map(([file, reason]) => ({ file, reason }));
    return describeSkips({ skipped: list, skippedFiles: list.length });
  };
  const few = { '.drafts/b.txt': STUCK, '.git/HEAD': '', 'c.txt': '' };
  expect(await summaryOf(few)).toBe('Passed over .drafts/ and c.txt.');
  const pictures = Object.fromEntries([...'123456'].map((name) => [`${name}.png`, '']));
  expect(await summaryOf({ ...few, ...pictures })).toBe('Passed over 8 other files, among them c.txt and .drafts/.');
});
