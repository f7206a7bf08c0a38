import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { board, folderWith } from '../lint/support.ts';
import { checkFolder } from './support.ts';

const HALL = ['######', '#@$ .#', '######'];
const LEVEL = board(...HALL);
const POINTER = board('version https://git-lfs.github.com/spec/v1', 'oid sha256:00ff', 'size 18');
const JSON_LEVEL = JSON.stringify({ rows: HALL });
const failingIn = async (files) => (await checkFolder(folderWith(files))).failing.map(({ file }) => file);

describe.each([
  ['known symbols', HALL],
  ['letters', ['WWWWWW', 'WHT_CW', 'WWWWWW']],
  ['digits', ['0011111', '1114001', '1030021', '1111111']],
])('a grid of %s in a syntax that no reader knows is never passed over', (_, rows) => {
  const each = (wrap, between = '\n') => rows.map(wrap).join(between);
  const cells = (row) => [...row].map((symbol) => (/\d/.test(symbol) ? symbol : `"${symbol}"`)).join(', ');
  test.each(
    Object.entries({
      'quoted.yaml': `name: "Cave"\nrows:\n${each((row) => `  - "${row}"`)}\n`,
      'bare.yaml': `name: Cave\nrows:\n${each((row) => `- ${row}`)}\n`,
      'block.yaml': `name: Cave\nmap: |\n${each((row) => `  ${row}`)}\n`,
      'cells.yaml': `grid:\n${each((row) => `  - [${cells(row)}]`)}\n`,
      'line.toml': `title = "Cave"\nrows = [${each((row) => `'${row}'`, ', ')}]\n`,
      'flat.toml': `width = ${rows[0].length}\ntiles = [${each(cells, ', ')}]\n`,
      'rows.xml': `<?xml version="1.0"?>\n<map><name>Cave</name>${each((row) => `<row>${row}</row>`, '')}</map>\n`,
      'attributes.xml': `<map>\n${each((row, y) => `  <row y="${y}" tiles="${row}"/>`)}\n</map>\n`,
      'text.xml': `<stage id="1">${each(String)}</stage>\n`,
      'tiles.xml': `<map>${each((row) => `<r>${row.replace(/./g, '<t>$&</t>')}</r>`)}</map>`,
      'keys.ini': `[cave]\nname=Cave\n${each((row, y) => `row${y + 8}=${row}`)}\n`,
      'bars.properties': `cave=${each(String, '|')}\n`,
      'scene.tscn': `[node name="Cave" type="Node2D"]\nlayout = "${each(String)}"\n`,
      'escapes.elm': `cave =\n    "${each(String, '\\n')}"\n`,
      'data.bas': each((row, y) => `${100 + 10 * y} DATA "${row}"`),
      'list.clj': `(def cave\n  [${each((row) => `"${row}"`, '\n   ')}])\n`,
      'quoted.txt': each((row) => `"${row}"`),
      'wide.dat': Buffer.from(each(String), 'utf16le'),
    }),
  )('%s', async (name, content) => {
    const { records } = await checkFolder(folderWith({ [name]: content }));
    expect(records).toHaveLength(1);
    const [{ level, status, problems }] = records;
    if (level === null) expect(problems).toMatchObject([{ rule: 'unread-file', message: /"ignore"/ }]);
    else expect(status).toMatch(rows === HALL ? /solvable|invalid/ : /invalid/);
  });
});

test.each(
  Object.entries({
    'a.tscn': '[node name="Walls" type="TileMap"]\nlayer_0/tile_data = PackedInt32Array(0, 0, 0, 1, 0, 0)\n',
    'a.yaml': 'player: [1, 1]\nboxes:\n  - [2, 1]\ngoals:\n  - [4, 1]\n',
    'a.rb': `%w[\n  1111111\n  1403021\n  1111111\n]\n`,
    'padded.yaml': ['0000000', '0000000', '0111110', '0143210', '0111110', '0000000']
      .map((row) => `- "${row}"\n`)
      .join(''),
    'a.toml': 'board = "6#|#@$-.#|6#"\n',
    'b.yaml': `one: |\n${LEVEL.replace(/^#/gm, '  #')}two: ["#####", "#@.$#", "#####"]\n`,
  }),
)('nor is a board that is not drawn as rows, or one beside a board that is read: %s', async (name, content) => {
  expect(await failingIn({ [name]: content })).toEqual([name]);
});

test('rows of floor around a board are no second grid', async () => {
  const folder = folderWith({
    'a.lvl': board('0000000', '0000000', '0111110', '0143210', '0111110', '0000000', '0000000'),
  });
  const legend = { floor: 0, wall: 1, goal: 2, box: 3, player: 4 };
  expect((await checkFolder(folder, { legend })).records).toMatchObject([{ status: 'solvable', problems: [] }]);
});

test('unread-file points at the grid, and says what to do', async () => {
  const { records } = await checkFolder(folderWith({ 'a.yaml': 'name: Cave\nrows: ["11111", "14321", "11111"]\n' }));
  expect(records).toMatchObject([{ level: null, status: 'invalid', problems: [{ rule: 'unread-file' }] }]);
  expect(records[0].problems[0].line).toBe(2);
  expect(records[0].problems[0].message).toMatch(/legend.*sokoban-solve init.*"ignore"/);
});

describe('a file that does not say what it was', () => {
  test.each(
    Object.entries({
      empty: '',
      blank: '\n\n',
      pointer: POINTER,
      junk: Buffer.from('9f3a00c1ff8e1207', 'hex'),
      'large junk': Buffer.alloc(100_000, '9f3a00c1ff8e1207', 'hex'),
      'a title alone': '; The long cave\n',
      'a cut row': 'These are my first levels, so be kind.\n\n####',
      'an error page': '<!DOCTYPE html>\n<html><body>Not found</body></html>\n',
    }),
  )('is a fault beside level files of its extension: %s', async (_, content) => {
    for (const extension of ['.txt', '.room', '']) {
      if (extension !== '.txt' && String(content).startsWith('<')) continue;
      const { failing } = await checkFolder(folderWith({ [`a${extension}`]: content, [`b${extension}`]: LEVEL }));
      expect(failing).toMatchObject([{ file: `a${extension}`, level: null, problems: [{ rule: 'unread-file' }] }]);
    }
    expect(await failingIn({ 'a.log': content, 'b.txt': LEVEL })).toEqual([]);
  });

  test.each([
    '{}',
    '[]',
    'null',
    '{"levels": []}',
    '{"title": "Boss", "rows": []}',
    '{"title": "Bo',
    '{"title": "Boss"}',
  ])('so is the JSON %s', async (content) => {
    expect(await failingIn({ 'a.json': content, 'b.json': JSON_LEVEL })).toEqual(['a.json']);
    expect(await failingIn({ 'a.json': content, 'b.txt': LEVEL })).toEqual([]);
  });

  test('but not the title of their pack', async () => {
    expect(await failingIn({ 'pack.json': '{"title": "Caves"}', 'b.json': JSON_LEVEL })).toEqual([]);
  });

  test('so is a dead link, and one that leads to itself', async () => {
    const folder = folderWith({ 'b.txt': LEVEL });
    for (const name of ['a.txt', 'a.png', 'a.log']) symlinkSync('nowhere', join(folder, name));
    symlinkSync('c.txt', join(folder, 'c.txt'));
    expect((await checkFolder(folder)).failing).toMatchObject([
      { file: 'a.txt', problems: [{ rule: 'unread-file', message: /link/ }] },
      { file: 'c.txt' },
    ]);
  });

  test('so is a dead link in place of a folder of levels', async () => {
    const folder = folderWith({ 'world1/a.txt': LEVEL });
    for (const name of ['world2', 'build']) symlinkSync('nowhere', join(folder, name));
    expect((await checkFolder(folder)).failing).toMatchObject([{ file: 'world2' }]);
  });

  test.each([
    [
      { 'a.room': `This is the first of my levels.\n\n${board('#####', '#@  #', '#####')}`, 'b.room': LEVEL },
      ['a.room'],
    ],
    [{ 'a.txt': `This is the first of my levels.\n\n${board('#####', '#@  #', '#####')}` }, ['a.txt']],
    [{ 'a.txt': `${board('#####', '#@.$#', '#####')}\n${'\0'.repeat(70_000)}` }, ['a.txt']],
    [{ 'a.txt': LEVEL, 'about.txt': 'Game: Box Pusher\n\nIt has one level so far.\n' }, []],
    [{ 'easy/a.txt': LEVEL, 'hard/b.txt': '' }, ['hard/b.txt']],
    [{ 'a.txt': LEVEL, 'bonus/b.txt': '', 'bonus/README.md': 'More.' }, ['bonus/b.txt']],
    [{ '1/room.json': JSON_LEVEL, '2/room.json': '{}', '2/music.json': '{"volume": 1}' }, ['2/room.json']],
    [{ 'levels/a/b/c.txt': LEVEL, 'levels/d.txt': '', 'levels/x.yaml': 'a: 1\n' }, ['levels/d.txt']],
    [{ 'screen.1': LEVEL, 'screen.2': '' }, ['screen.2']],
    [
      { 'a.xsb': LEVEL, 'more/a.lvl': POINTER, 'more/b.lvl': POINTER, 'art/a.png': POINTER },
      ['more/a.lvl', 'more/b.lvl'],
    ],
    [{ 'a.xsb': LEVEL, 'src/levels.js': '' }, ['src/levels.js']],
    [{ 'a.txt': LEVEL, 'b.txt.gz': gzipSync(LEVEL), 'more.zip': 'PK\x03\x04' }, ['b.txt.gz', 'more.zip']],
    [{ 'levels/a.txt': LEVEL, 'logs/today.txt': '', 'game.zip': 'PK\x03\x04' }, []],
    [{ 'levels.json': JSON_LEVEL, 'words/en.json': '{"yes": "Yes"}', 'words/de.json': '{}' }, []],
    [{ 'a.txt': LEVEL, 'build/hash.txt': 'e06877a9\n' }, []],
    [{ 'a.dat': board('wall wall wall wall wall', 'wall man box goal wall', 'wall wall wall wall wall') }, ['a.dat']],
    [{ 'a.txt': LEVEL, 'codes.pl': board(43444, 43456, 43457, 43493, 43494, 43643, 43646, 43711) }, []],
    [
      {
        'a.txt': LEVEL,
        'a.cmake': '# 1 -> one\n# 2 -> two\n# 3 -> (?)\n',
        'a.sh': '#######\n# @a $b #\n#######\nls\n',
      },
      [],
    ],
    [{ 'a.txt': LEVEL, 'lib/tool/words.txt': '' }, []],
  ])('other folders count where they are of one series: %#', async (files, expected) => {
    expect(await failingIn(files)).toEqual(expected);
  });
});

test('files that are plainly something else are passed over for what they are', async () => {
  const { failing, skipped } = await checkFolder(
    folderWith({
      'a.txt': LEVEL,
      'b.json': JSON_LEVEL,
      c: LEVEL,
      'README.txt': `For example:\n\n${LEVEL}`,
      'README_zh.md': LEVEL,
      'LICENSE.txt': 'MIT\n',
      'guide.md': `${'This is how a level is drawn. '.repeat(4)}\n\n\`\`\`\n${LEVEL}\`\`\`\n`,
      'cover.png': '',
      game: Buffer.from('7f454c4602010100', 'hex'),
      'yarn.lock': '',
      'draw.py': `${LEVEL.replace(/^#/gm, '# #')}width = 6\n`,
      'draw.c': `/*\n${LEVEL}*/\nint width = 6;\n`,
      '__init__.py': '',
      'package.json': '{}',
      'colours.json': '{"wall": "#333", "steps": [[0, 1], [1, 0], [0, -1]]}',
      'ideas.txt': 'add some ice\n',
      'ideen.txt': Buffer.from('Die Türen müssen größer werden.', 'latin1'),
      '想法.txt': '以后再加几个关卡。',
      'order.txt': 'a.txt\nb.json\n',
      'answer.txt': 'RR',
      'story.txt': '=======\nRoadmap\n=======\n\n############\n#  Part 1  #\n############\n\nOnce upon a time.\n',
    }),
  );
  expect(failing).toEqual([]);
  const named = (reason) => Object.keys(skipped).filter((file) => skipped[file] === reason);
  expect(named('document')).toEqual(['LICENSE.txt', 'README.txt', 'README_zh.md', 'guide.md']);
  expect(named('media')).toEqual(['cover.png', 'game']);
  expect(named('generated')).toEqual(['yarn.lock']);
  expect(named('no-grid')).toEqual([
    '__init__.py',
    'answer.txt',
    'colours.json',
    'draw.c',
    'draw.py',
    'ideas.txt',
    'ideen.txt',
    'order.txt',
    'package.json',
    'story.txt',
    '想法.txt',
  ]);
});

test.each(
  Object.entries({
    'readme-first.txt': LEVEL,
    'readme.sok': LEVEL,
    'pack.md': `## Hall\n\`\`\`\n${LEVEL}\`\`\`\n`,
    'levels/cave.md': `${'The cave is dark and cold. '.repeat(9)}\n\n${LEVEL}`,
  }),
)('%s is a level file', async (name, content) => {
  expect((await checkFolder(folderWith({ [name]: content }))).records).toMatchObject([{ status: 'solvable' }]);
});

test('no text that repeats itself stalls the scan', async () => {
  const files = ['"', '#', '1,', '<a>', '[', 'a ', '#\n', '"###",', '111\n', '> ', "'a\\"].map((unit, index) => [
    `${index}.unknown`,
    `x${unit.repeat(20_000)}`,
  ]);
  const { records, skipped } = await checkFolder(folderWith(Object.fromEntries(files)));
  expect(new Set([...records.map(({ file }) => file), ...Object.keys(skipped)]).size).toBe(files.length);
});

test('an emptied pack is unread though no other file has its extension', async () => {
  const others = { 'packs/extra.xsb': LEVEL, 'packs/todo.txt': '', 'packs/ui.json': '{}', 'docs/blank.txt': '' };
  expect(await failingIn({ 'packs/original.lvl': '', ...others })).toEqual(['packs/original.lvl']);
});

test('a level may have the name of a document', async () => {
  const stuck = board('#####', '#@.$#', '#####');
  const news = `${'We moved a box in the level that is shown below.\n'.repeat(3)}\n${stuck}`;
  expect(await failingIn({ 'a.txt': LEVEL, 'changes.txt': stuck, 'news.txt': news, 'copying.txt': '' })).toEqual([
    'changes.txt',
  ]);
});

test('a log may quote a grid', async () => {
  const log = 'The test of the loader failed with data=[1, 1, 1, 1, 1, 1, 4, 3, 2, 1, 1, 1, 1, 1, 1]\n';
  expect(await failingIn({ 'a.txt': LEVEL, 'build_log.txt': log, 'cave.txt': log })).toEqual(['cave.txt']);
});

test('a list of words, and prose in an older encoding, hold no level', async () => {
  const prose = Buffer.from(
    board(
      '3. aaaaaaa aaaa aaa aaaaaa aa',
      'aaaaaaaaa aaaaa. aaaaa,  ce  aa',
      'aaaaa aaaaa,  c$  aaa aaaaaaa',
    ).replaceAll('a', '\xe0'),
    'latin1',
  );
  const walls = Buffer.from(board('#######', '#@ $ .#', '#######').replaceAll('#', '\xdb'), 'latin1');
  expect(
    await failingIn({ 'a.xsb': LEVEL, 'words.dict': 'once\nop\nopen\n', 'help.ru': prose, 'cave.dos': walls }),
  ).toEqual(['cave.dos']);
});

test("a slip in a legend's board with no outer wall leaves it a level", async () => {
  const legend = { wall: '=', floor: '~', goal: 'H', box: 'X', player: '*', edgeIsWall: true };
  const map = (slip) => board('==~~==', '==*~==', '==~~==', '==~===', `~~~~${slip}~`, '~~X~~~', '====H~');
  const { failing } = await checkFolder(folderWith({ 'maps/1.txt': map('Z'), 'maps/2.txt': map('~') }), { legend });
  expect(failing).toMatchObject([{ file: 'maps/1.txt', problems: [{ rule: 'unknown-symbol', line: 5, column: 5 }] }]);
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

test('a ruled table in a help text is no board', async () => {
  const rule = `  +${'-'.repeat(39)}+`;
  const keys = ['  |!   |@   |#   |$   |%   |^   |&   |*   |', '  |1 a |2 b |3 c |4 d |5 e |6 f |7 g |8 h |'];
  const help = board('These are the keys of the top row of the keyboard:', '', rule, ...keys, rule);
  expect(await failingIn({ 'a.txt': LEVEL, 'help.txt': help })).toEqual([]);
});
