// A verdict is about the board that the game plays, or there is none.
import { describe, expect, test } from 'vitest';
import { readPack } from '../../../src/formats/read.ts';
import { characterAt, levelsOf, picturesOf, placesOf, SIMPLE } from '../support.ts';

const LIST = JSON.stringify(SIMPLE);
const BLOCK = `\n${SIMPLE.join('\n')}\n`;
const DIGITS = { floor: 0, wall: 1, goal: 2, box: 3, player: 4 };
const FLAT = '1,1,1,1,1,1,1,4,3,0,2,1,1,1,1,1,1,1';
const TERRAIN = '[[1,1,1,1,1,1],[1,0,0,0,0,1],[1,1,1,1,1,1]]';
const faultsOf = (text, options) => {
  const pack = readPack(text, options);
  return [...pack.faults, ...[...pack.levels].flatMap((level) => level.faults)];
};

describe('a literal that the code changes', () => {
  test.each([
    ['a.js', `const a = ${LIST}.map((row) => row.replace('$', ' '));`],
    ['a.js', `const a = [${LIST}].map((rows) => rows.map((row) => [...row].reverse()));`],
    ['a.js', `const a = ${LIST}.map((row) => '#' + row + '#');`],
    ['a.js', `const a = ${LIST}.map((row) => row.slice(1));`],
    ['a.js', `const a = ${LIST}.slice(1);`],
    ['a.js', `const a = ${LIST};\na.push('######');`],
    ['a.js', `const a = [{ map: ${LIST} }];\na[0].map[1] = '#$@ .#';`],
    ['a.js', `const a = { map: ['######', '#@  .#', '######'], boxes: [[2, 1]] };\na.boxes.push([3, 1]);`],
    ['a.js', `const a = [];\na[0] = ${LIST};\na[0][1] = '#$@ .#';`],
    ['a.js', `const a = ${LIST}.toReversed();`],
    ['a.py', `a = ${LIST}[::-1]`],
    ['a.py', `a = ${LIST}\na = a[::-1]`],
    ['a.py', `a = list(reversed(${LIST}))`],
    ['a.py', `a = list(zip(*${LIST}))`],
    ['a.py', `a = np.array(${LIST}).T`],
    ['a.py', `a = [row.replace('$', ' ') for row in ${LIST}]`],
    ['a.py', `a = """${BLOCK}""".strip().splitlines()[1:]`],
    ['a.py', `a = ${LIST}\ndef f():\n  pass\na[1][2] = '#'`],
    ['a.js', `const a = [${LIST}];\na[level][y][GATE] = '#';`],
    ['a.js', `const a = ${LIST}.with(1, row);`],
    ['a.py', `a = ${LIST}\ndel a[1]`],
    ['a.c', `char a[3][7] = {${LIST.slice(1, -1)}};\nint main(void) {\n  a[1][3] = '#';\n}`],
    ['a.c', `int main() {\n  char a[3][7] = {${LIST.slice(1, -1)}};\n  a[1][3] = '#';\n}`],
    ['a.rs', `fn load() { let mut a = ${LIST};\n  a[1] = "#$@ .#"; }`],
    ['A.java', `class A {\n  static String[] a = {${LIST.slice(1, -1)}};\n  static {\n    a[1] = "#$@ .#";\n  }\n}`],
    ['A.java', `void load() {\n  var a = Arrays.asList(${LIST.slice(1, -1)});\n  a.set(1, row);\n}`],
    ['a.py', `a = ${LIST}\nif __name__ == '__main__':\n  a[1] = row`],
    ['a.lua', `local a = {${LIST.slice(1, -1)}}\ntable.insert(a, 2, row)`],
    ['a.rb', `a = ${LIST}\na << row`],
    ['a.php', `<?php\n$a = ${LIST};\n$a[] = $row;`],
    ['a.js', `const level1 = ['######', withDoor('#@$ .#'), '######'];`],
    ['a.js', 'const level1 = [[1, 1, 1, 1, 1, 1], [1, 4, 3, door(0), 2, 1], [1, 1, 1, 1, 1, 1]];'],
  ])('is unread, %s: %s', (fileName, text) => {
    expect(faultsOf(text, { fileName })).toMatchObject([
      { rule: 'unread-file', message: expect.stringContaining('changes a board') },
    ]);
  });

  test.each([
    ['a.js', `const a = ${LIST}.map((row) => row.split('').map((cell) => TILES[cell])).slice();`],
    ['a.js', `const a = [\`${BLOCK}\`].map((text) => text.replace(/^\\n/, '').slice(0, -1));`],
    ['a.js', `const a = [{ name: 'A', map: ${LIST} }].map((each) => ({ ...each, id: each.name.replace(' ', '') }));`],
    ['a.js', `const a = ${LIST};\nfunction reset() { a[1][1] = '@'; }\nwhile (on) { a[y][x] = ' '; }\na.width = 6;`],
    ['a.js', `const a = [${LIST}];\na.reverse();\na.push(load());\nif (a[0][1] == 1) a[0][1] = 2;`],
    [
      'a.c',
      `char *a[] = {${SIMPLE.map((row) => `_T("${row}")`)}, NULL};\nint main() {\n  if (on)\n    a[y][x] = 0;\n}`,
    ],
    ['a.py', `a = dict(zip(names, [${LIST}]))`],
    ['a.py', `a = """${BLOCK}""".split('\\n')[1:-1]`],
    ['a.py', `class A:\n  def f(self):\n    self.a = ${LIST}\n  def g(self):\n    self.a[1][1] = '@'`],
    ['a.lua', `local a = {${LIST.slice(1, -1)}}\nfunction reset()\n  a[2] = row\nend`],
  ])('only in play, or not at all, is read, %s: %s', (fileName, text) => {
    expect([picturesOf(text, { fileName }), faultsOf(text, { fileName })]).toEqual([[SIMPLE], []]);
  });

  test('leaves the other levels of its list alone, and the fault is at the change', () => {
    const text = `a = {{${LIST.slice(1, -1)}}, {${LIST.slice(1, -1)}}}\na[2][2] = "#$@ .#"`;
    expect(picturesOf(text, { fileName: 'a.lua' })).toEqual([SIMPLE, undefined]);
    expect(faultsOf(text, { fileName: 'a.lua' })).toMatchObject([{ line: 2, column: 1 }]);
  });
});

describe('a terrain with loose pieces', () => {
  test.each([
    ['a.js', `new Level(${TERRAIN}, [1, 1], [[2, 1]], [[4, 1]]);`],
    ['a.js', `const first = ${LIST};\nadd(${TERRAIN}, 1, 1, [[2, 1]], [[4, 1]]);`],
    ['a.js', `const map = ${TERRAIN};\nconst boxes = [];\nboxes.push({ x: 2, y: 1 });`],
    ['a.py', `Stage(["######", "#   .#", "######"], (1, 1), [(2, 1)])`],
    ['a.js', `const maps = [${TERRAIN}, ${TERRAIN}];\nconst boxes = [[[2, 1]], [[3, 1]]];`],
    ['a.json', `{"maps": [${TERRAIN}], "players": [[1, 1]], "boxes": [[[2, 1]]], "goals": [[[4, 1]]]}`],
  ])('is unread, %s: %s', (fileName, text) => {
    expect(faultsOf(text, { fileName })).toMatchObject([
      { rule: 'unread-file', message: expect.stringContaining('parallel lists') },
    ]);
  });

  test('is not a maze with a start and an end', () => {
    expect(faultsOf(`route(${TERRAIN}, [1, 1], [4, 1]);`, { fileName: 'a.js' })[0].message).toContain('no level');
  });
});

describe('the direction of y', () => {
  const level = (rows) => `level = { map: ${JSON.stringify(rows)}, player: {x: 1, y: 2}, boxes: [{x: 2, y: 2}] }`;
  const room = level(['######', '#   .#', '#    #', '######']);

  test.each(['// y counts up', '// The origin is bottom left', 'using UnityEngine;'])('is asked after %s', (sign) => {
    const read = (yAxis) => picturesOf(`${sign}\n${room}`, { fileName: 'a.cs', legend: { yAxis } })[0];
    expect(faultsOf(`${sign}\n${room}`, { fileName: 'a.cs' })).toMatchObject([{ rule: 'ambiguous-dialect' }]);
    expect([read('up')[1], read('down')[2]]).toEqual(['#@$ .#', '#@$  #']);
  });

  test('is down without a sign, and a hint says where only up fits', () => {
    expect(picturesOf(room, { fileName: 'a.js' })[0][2]).toBe('#@$  #');
    const [fault] = faultsOf(level(['######', '#   .#', '###  #', '######']), { fileName: 'a.js' });
    expect(fault.message).toContain('"yAxis": "up"');
  });
});

test.each([
  [`int a[][6] = {${FLAT}};`, 1],
  [`#define H 3\n#define K 6\nstatic const int a[H][K] = {${FLAT}};`, 1],
  [`int a[2][3][6] = {${FLAT},${FLAT}};`, 2],
  [`int a[2][3][6] = {{${FLAT}},{${FLAT}}};`, 2],
])('a flat C array is cut as it is declared: %s', (text, count) => {
  expect(picturesOf(text, { fileName: 'a.c', legend: DIGITS })).toEqual(Array(count).fill(SIMPLE));
});

test('a C array of thousands of dimensions is no level', () => {
  expect(levelsOf(`int a${'[2]'.repeat(9000)} = {1, 1, 1};`, { fileName: 'a.c' })).toEqual([]);
});

test.each(['pre', 'textarea', 'script type="text/plain"'])('a level in <%s> is read beside the scripts', (tag) => {
  const text = `<!-- ${BLOCK} --><${tag} id="level1">${BLOCK}</${tag.split(' ')[0]}><script>b = ${LIST}</script>`;
  const levels = levelsOf(text, { fileName: 'a.html' });
  expect(levels.map((level) => [level.title, characterAt(text, level)])).toEqual([
    ['level1', '#'],
    ['b', '#'],
  ]);
});

test('any other board in the markup of a page is unread', () => {
  const pack = readPack(`<script>b = ${LIST}</script><div hidden>${BLOCK}</div>`, { fileName: 'a.html' });
  expect([placesOf(pack.faults), [...pack.levels].length]).toEqual([['unread-file 2:1'], 1]);
});

test.each([
  [{ easy: SIMPLE, fair: '', hard: SIMPLE }, [SIMPLE, undefined, SIMPLE]],
  [{ levels: { easy: SIMPLE, hard: '' } }, [SIMPLE, undefined]],
  [{ author: '', url: '', easy: SIMPLE, hard: SIMPLE }, [SIMPLE, SIMPLE]],
  [{ music: '', level1: SIMPLE, level2: SIMPLE }, [SIMPLE, SIMPLE]],
])('an empty string among keyed levels keeps its place: %j', (pack, pictures) => {
  expect(picturesOf(JSON.stringify(pack))).toEqual(pictures);
});

test('a Tiled map in JSON is known without its tile size', () => {
  expect(readPack('{"layers": [{"type": "tilelayer"}], "tilesets": []}', { fileName: 'a.json' }).format).toBe('tiled');
});

test('a level that a call makes is unread in its place, and one that a call refers to is not', () => {
  const { levels } = readPack(`const levels = [${LIST}, makeLevel(3), parse(bonus), ${LIST}];`, { fileName: 'a.js' });
  expect(Array.from(levels, ({ faults }) => faults[0]?.rule)).toEqual([undefined, 'unread-file', undefined]);
});

test('Ruby puts a variable in the place of #$. between double quotes alone', () => {
  expect(faultsOf('a = ["######", "#$. @#", "######"]', { fileName: 'a.rb' })).toMatchObject([{ rule: 'unread-file' }]);
  expect(faultsOf("a = ['######', '#$. @#', '######']", { fileName: 'a.rb' })).toEqual([]);
});

test.each([
  `const levels = [${LIST}];\nlevels.push(${LIST});`,
  `const bonus = ${LIST};\nconst levels = [${LIST}, bonus];`,
  `const bonus = [${LIST}];\nconst levels = [${LIST}, ...bonus];`,
])('a declared key holds what is added to it or named in it: %s', (text) => {
  expect(picturesOf(`${text}\nconst art = ${LIST};`, { fileName: 'a.js', key: 'levels' })).toEqual([SIMPLE, SIMPLE]);
});

test.each([
  ['a.sh', 'cat <<END\n######\n# @$.#\n######\nEND\n'],
  ['a.asm', '  db 1,1,1,1,1,1\n  db 1,4,3,0,2,1\n  db 1,1,1,1,1,1\n'],
])('a board in a language with no reader is refused: %s', (fileName, text) => {
  expect(faultsOf(text, { fileName })).toMatchObject([{ rule: 'unread-file' }]);
});
