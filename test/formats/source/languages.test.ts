import { describe, expect, test } from 'vitest';
import { locate } from '../../../src/formats/positions.ts';
import { readPack } from '../../../src/formats/read.ts';
import { characterAt, levelsOf, lines, pictureOf, picturesOf, placesOf, ROOM, SIMPLE } from '../support.ts';

const [TOP, MIDDLE] = SIMPLE;
const ROWS = `"${TOP}", "${MIDDLE}", "${TOP}"`;
const LIST = `[${ROWS}]`;
const BLOCK = SIMPLE.join('\n');
const INDENTED = SIMPLE.map((row) => `\t\t${row}`).join('\n');
const DIGITS = { floor: 0, wall: 1, goal: 2, box: 3, player: 4 };
const NUMBERS = '[[1,1,1,1,1,1],[1,4,3,0,2,1],[1,1,1,1,1,1]]';
const FLAT = '1,1,1,1,1,1,1,4,3,0,2,1,1,1,1,1,1,1';
const named = (wall, player, box, floor, goal) =>
  [Array(6).fill(wall), [wall, player, box, floor, goal, wall], Array(6).fill(wall)].map((row) => row.join(', '));
const faultsOf = (text, options) => {
  const pack = readPack(text, options);
  return [...pack.faults, ...[...pack.levels].flatMap((level) => level.faults)];
};

describe('one board, as programs write it', () => {
  test.each([
    ['a.js', `const r = /["'[]/g, half = a / 2; // "\nexport default Object.freeze(${LIST}.join('\\n'));`],
    [
      'a.js',
      `const a = \`\${f(\`}\`, "\`")}\`;\nlevels.push(\`\n${INDENTED}\n\t\`.trim().split('\\n').map((row) => row.trim()));`,
    ],
    ['a.js', `const TOP = '${TOP}';\nconst first = [TOP, '${MIDDLE}', TOP].map((row) => row.split(''));`],
    ['a.js', `var a = '\\x23\\u0023\\u{23}\\43##\\n#@\\$ .#\\n' +\n  '${TOP}'`],
    ['a.jsx', `const A = () => <p>Don't {ok && <b>it's</b>}</p>;\nconst a = ${LIST};`],
    ['a.ts', `const a: ReadonlyArray<Map<string, string[]>> = ${LIST} as const;`],
    ['a.ts', `describe('x', () => { it('y', async () => { play(${LIST}); }); });`],
    ['a.html', `<!DOCTYPE html><!-- <script>${LIST}</script> --><p>It's</p><script>let a = ${LIST}</script>`],
    ['a.vue', `<template><p>"</p></template>\n<script setup lang="ts">\nconst a = ref<string[]>(${LIST})\n</script>`],
    ['a.py', `def f():\n    """\n${ROOM.join('\n')}\n    """\n    return textwrap.dedent(r'''\n${INDENTED}\n    ''')`],
    ['a.py', `a = ("${TOP}\\n"  # top\n     "${MIDDLE}\\n"\n     "${TOP}")`],
    ['a.py', `a = "\\n".join((${ROWS}))`],
    ['a.py', `a = [list(row) for row in ${LIST}]`],
    ['a.py', `a = [list("${TOP}"), list("${MIDDLE}"), list("${TOP}")]`],
    ['a.py', `a = """\\\n${BLOCK}"""[:]`],
    ['a.gd', `extends Node\nvar a: Array[String] = ${LIST}`],
    ['a.c', `#if 0\nchar *b[] = {${ROWS}};\n#endif\nconst char *a[] = {${ROWS}, NULL};`],
    ['a.c', `const char *a[] = {"; Porch", ${ROWS}, NULL};`],
    ['a.h', `#define A "${TOP}" \\\n "${MIDDLE}" \\\n "${TOP}"\n#define B 1`],
    ['a.c', `#define WIDTH 6\nchar a[] = "${SIMPLE.join('')}";`],
    ['a.cpp', `auto a = R"x(\n${BLOCK}\n)x";`],
    ['a.cpp', `std::array<std::string, 3> a{{${ROWS}}};`],
    ['a.cs', `#region It's\nvar a = @"\n${INDENTED}";\n#endregion`],
    ['a.cs', `var a = new List<string>\n{\n${ROWS}\n};`],
    ['a.cs', `var a = "${TOP}" + Environment.NewLine + "${MIDDLE}" + Environment.NewLine + "${TOP}";`],
    ['a.cs', `var a = """\n${INDENTED}\n\t\t""";`],
    ['a.java', `class A { List<String> a = Arrays.asList(${ROWS}); char c = '"'; }`],
    ['a.java', `char[][] a = {${SIMPLE.map((row) => `"${row}".toCharArray()`)}};`],
    ['a.java', `String a = String.join("\\n", ${ROWS});`],
    ['a.go', `package main\nvar a = [][]string{{${ROWS}}}\nfunc f() {}`],
    ['a.go', `a := strings.Split(\`\n${BLOCK}\`, "\\n")`],
    ['a.rs', `/* /* */ ${LIST} */ fn f<'a>(x: &'a str) -> Vec<&'static str> { vec!${LIST} }`],
    ['a.rs', `const A: &str = r##"\n${BLOCK}\n"##;`],
    ['a.rs', `const A: &str = "${TOP}\\n\\\n     ${MIDDLE}\\n\\\n     ${TOP}";`],
    ['a.rs', `const A: [&[u8; 6]; 3] = [b"${TOP}", b"${MIDDLE}", b"${TOP}"];`],
    ['a.lua', `--[==[ {${ROWS}} ]==]\nlocal a = [[\n${BLOCK}\n]]`],
    ['a.lua', `local a = "${TOP}\\n" ..\n "${MIDDLE}\\n" .. '${TOP}'`],
    ['a.lua', `return { par = 2, ${ROWS} }`],
    ['a.kt', `val a = """\n${SIMPLE.map((row) => `    |${row}`).join('\n')}\n""".trimMargin()`],
    ['a.swift', `let a = """\n${INDENTED}\n\t\t"""`],
    ['a.dart', `const a = <String>[r'${TOP}', r'${MIDDLE}', r'${TOP}'];`],
    ['a.php', `<?php # it's\n$a = <<<'MAP'\n${BLOCK}\nMAP;`],
    ['a.rb', `A = <<~'MAP'\n${INDENTED}\nMAP\n`],
    ['-', `// Stages\nexport const a = ${LIST};`],
    ['-', `# The stages\nA = """\n${BLOCK}\n"""`],
    ['-', `#include <stdio.h>\nchar *a[] = {${ROWS}};`],
    ['-', `# The first\n${BLOCK}\nComment: let x = ${LIST}`],
    ['a.py', `; 1\n\n${BLOCK}\nTitle: Plain\n`],
    ['a.js', LIST],
    ['a.js', `const a = [${SIMPLE.map((row) => `[..."${row}"]`)}];`],
    ['a.tsx', `const A = <T,>(x: T) => <p>See levels/*.txt, https://a.b</p>;\nconst a = <Game rows={${LIST}} />;`],
    ['a.lua', `a = "${TOP}\\n\\z\n   \\035@$ .#\\\n${TOP}"`],
    ['a.java', `String a = """\n    ${TOP}\n    #@$\\s.#\n    ${TOP}\n    """;`],
    ['a.cs', `#if false\nvar b = new[] {${ROWS}};\n#else\nvar a = new[] {${ROWS}};\n#endif`],
    ['a.h', `#ifndef A_H\n#define A_H\nchar *a[] = {${ROWS}};\n#endif`],
    ['a.rs', `#[cfg(test)]\nmod tests { const B: [&str; 3] = ${LIST}; }\nconst A: [&str; 3] = ${LIST};`],
    ['a.rs', `const A: [[u8; 6]; 3] = [*b"${TOP}", *b"${MIDDLE}", *b"${TOP}"];`],
    [
      'a.ipynb',
      JSON.stringify({
        cells: [{ cell_type: 'code', source: ['a = [\n', ...SIMPLE.map((row) => `"${row}",\n`), ']'] }],
      }),
    ],
    ['a.java', `levels.add(new Level("B", ${ROWS}));`],
    ['a.cpp', `auto a = {${SIMPLE.map((row) => `"${row}"s`)}};`],
    ['a.js', `const a = ["${SIMPLE.join(';')}"];`],
    ['a.js', 'const a = ["6#|#@$-.#|6#"];'],
  ])('%s: %s', (fileName, text) => {
    const levels = levelsOf(text, { fileName });
    expect(levels.map(pictureOf)).toEqual([SIMPLE]);
    expect(characterAt(text, locate(levels[0], 7))).toBe('@');
  });

  test.each([
    ['a.py', `a = np.array(${NUMBERS}, dtype=int)`],
    ['a.java', 'int[][] a = new int[][]{new int[]{1,1,1,1,1,1}, new int[]{1,4,3,0,2,1}, new int[]{1,1,1,1,1,1}};'],
    ['a.cs', 'int[,] a = new int[3, 6] {{1,1,1,1,1,1}, {1,4,3,0,2,1}, {1,1,1,1,1,1}};'],
    ['a.rs', 'let a = vec![vec![1u8,1,1,1,1,1], vec![0x1,4,3,0,2,1], vec![1,1,1,1,1,1]];'],
    ['a.go', 'a := [3][6]int{{1,1,1,1,1,1}, {1,4,3,0,2,1}, {1,1,1,1,1,1}}'],
    ['a.c', 'int a[] = {\n1,1,1,1,1,1,\n1,4,3,0,2,1, // here\n1,1,1,1,1,1};'],
    ['a.c', `struct level a = {.width = 6, .cells = {${FLAT}}};`],
    ['a.c', `struct level a = {"First", 6, 3, {${FLAT}}};`],
    ['a.js', `const COLS = 6, levels = [[${FLAT}]];`],
    ['a.js', `const W = 1, P = 4, B = 3, _ = 0, G = 2;\nconst a = [[${named('W', 'P', 'B', '_', 'G').join('],[')}]];`],
    [
      'a.c',
      `typedef enum { F, W, G, B = 3, P } Tile;\nTile a[3][6] = {{${named('W', 'P', 'B', 'F', 'G').join('},{')}}};`,
    ],
    ['a.js', 'const a = "1,1,1,1,1,1;1,4,3,0,2,1;1,1,1,1,1,1";'],
    ['a.js', 'const a = ["111111", "143021", "111111"];'],
    ['a.js', 'const a = `\n  1,1,1,1,1,1\n  1,4,3,0,2,1\n  1,1,1,1,1,1\n`;'],
  ])('with a legend, %s: %s', (fileName, text) => {
    expect(picturesOf(text, { fileName, legend: DIGITS })).toEqual([SIMPLE]);
  });

  test('cells that are named after their pieces need no legend, and other names go in one', () => {
    const rust = (...names) => `let a = [[${named(...names).join('],[')}]];`;
    const usual = rust('Tile::Wall', 'Tile::Player', 'Tile::Crate', 'Tile::Empty', 'Tile::Target');
    expect(picturesOf(usual, { fileName: 'a.rs' })).toEqual([SIMPLE]);
    const legend = { wall: 'Mur', player: 'Mario', box: 'Caisse', floor: 'Vide', goal: 'But' };
    expect(picturesOf(rust('Mur', 'Mario', 'Caisse', 'Vide', 'But'), { fileName: 'a.rs', legend })).toEqual([SIMPLE]);
  });

  test.each([
    ['o', ['########', '# .. p #', '# oo   #', '#      #', '########'], '\n', '# $$   #'],
    ['xyz', ['########', '# XX p #', '#  YY  #', '#      #', '########'], '\n\n', '#  $$  #'],
  ])("the %s tutorial's stage", (dialect, rows, lineEnd, boxes) => {
    const text = `const char gStageData[] = "\\${lineEnd}${rows.join(`\\n\\${lineEnd}`)}";\nconst int gStageWidth = 8;`;
    const [level] = levelsOf(text, { fileName: 'main.cpp' });
    expect([level.dialect, pictureOf(level)[2]]).toEqual([dialect, boxes]);
  });
});

describe('titles and notes', () => {
  test.each([
    ['a.js', `const levels = [{ name: 'Porch', par: 2, map: ${LIST} }];`, 'Porch', ['Par: 2']],
    ['a.js', `module.exports = { "levels": [{ "title": "Porch", "rows": ${LIST} }] };`, 'Porch', []],
    [
      'a.js',
      `const A = ${LIST};\nconst PAR = 2;\nconst all = [{ name: 'Porch', map: A, par: PAR }];`,
      'Porch',
      ['Par: 2'],
    ],
    ['a.py', `PORCH = ${LIST}\nSPEED = 3`, 'PORCH', []],
    ['a.py', `levels = [Level(name="Porch", rows=${LIST}, max_moves=5)]`, 'Porch', ['Max_moves: 5']],
    ['a.py', `levels = [("Porch", ${LIST}, 2)]`, 'Porch', []],
    ['a.lua', `return { ["Porch"] = {${ROWS}} }`, 'Porch', []],
    ['a.go', `var levels = []Level{{Name: "Porch", Rows: []string{${ROWS}}}}`, 'Porch', []],
    ['a.rs', `Level { name: "Porch".to_string(), rows: vec!${LIST} }`, 'Porch', []],
    ['a.php', `<?php $a = ['name' => 'Porch', 'map' => ['${SIMPLE.join("','")}']];`, 'Porch', []],
  ])('%s: %s', (fileName, text, title, notes) => {
    const levels = levelsOf(text, { fileName });
    expect(levels.map((level) => [level.title, level.notes.map((note) => note.text)])).toEqual([[title, notes]]);
  });

  test('a string may hold a whole pack', () => {
    const text = lines('const pack = `', '; One', ...SIMPLE, '', '; Two', ...ROOM, 'Pushes: 3', '`;');
    const levels = levelsOf(text, { fileName: 'a.js' });
    expect(levels.map(pictureOf)).toEqual([SIMPLE, ROOM]);
    expect(levels.map(({ title, line, notes }) => [title, line, notes[0]?.line])).toEqual([
      ['One', 3, undefined],
      ['Two', 8, 13],
    ]);
  });
});

describe('nothing that looks like a level passes', () => {
  test.each([
    ['a.js', `const a = ['${TOP}', \`#@\${gap}$.#\`, '${TOP}'];`, 'unread-file 1:25'],
    ['a.js', `const a = ['#'.repeat(6), '${MIDDLE}', '#'.repeat(6)];`, 'unread-file 1:16'],
    ['a.js', `const level = ['${TOP}', row(1), '${TOP}'];`, 'unread-file 1:29'],
    ['a.js', `const a = \`\n${BLOCK}\`.replace('$', ' ');`, 'unread-file 4:9'],
    ['a.py', `a = ["#" * 6] + ["${MIDDLE}"] + ["#" * 6]`, 'unread-file 1:6'],
    ['a.py', `a = f"""\n${TOP}\n#@{gap}$.#\n${TOP}"""`, 'unread-file 3:3'],
    ['a.java', SIMPLE.map((row) => `rows.add("${row}");`).join('\n'), 'unread-file 1:10'],
    ['a.c', SIMPLE.map((row, y) => `strcpy(map[${y}], "${row}");`).join('\n'), 'unread-file 1:7'],
    ['a.js', `const a = JSON.parse('{"levels": [${LIST}]}');`, 'unread-file 1:22'],
    ['a.js', `const a = JSON.parse('[${NUMBERS}]');`, 'unread-file 1:22'],
    ['a.c', `int a[] = {${FLAT}};`, 'unread-file 1:11'],
    ['a.js', `const a = [{ map: ${LIST} },\n{ map: generate(2) }];`, 'unread-file 2:16'],
    ['a.js', `const a = [{ map: ${LIST} },\n{ mpa: [] }];`, 'syntax 2:3'],
    ['a.js', `const a = [${LIST},\n`, 'syntax 1:11'],
    ['a.py', `a = ${LIST}\nb = """\n###`, 'syntax 2:5'],
    ['a.js', `const a = { map: [[1,1,1],[1,0,1],[1,1,1]],\nplayer: [1, 1], boxes: place() };`, 'unread-file 2:29'],
    ['a.lua', `return { tiledversion = "1.10", layers = { { width = 6, data = {${FLAT}} } } }`, 'unread-file 1:8'],
    ['a.rs', `const A: &[&str] = &["${TOP}",\n#[cfg(easy)] "#    #", "${MIDDLE}", "${TOP}"];`, 'unread-file 2:1'],
    ['a.c', `char *a[] = {"${TOP}", "${MIDDLE}",\n#include "more.h"\n"${TOP}"};`, 'unread-file 2:1'],
    ['a.js', 'const a = [[1,1,1,1,1],[1,4,3,Tile.X,1],[1,0,0,2,1],[1,1,1,1,1]], Sound = { X: 0 };', 'unread-file 1:36'],
    ['a.rb', `a = %w[\n  1111111\n  1403021\n  1111111\n]`, 'unread-file 2:1'],
    [
      'a.php',
      `<?php $a = ['${SIMPLE.join("','")}']; ?>\nSee levels/*.txt <?php\n$b = ['${SIMPLE.join("','")}']; /* */`,
      'unread-file 3:8',
    ],
    ['a.hs', `a = ${LIST}`, 'unread-file 1:7'],
    ['a.js', `const a = ${NUMBERS};`, 'unknown-symbol 1:13'],
    ['a.js', `const a = ['WWWWW', 'WHTCW', 'WWWWW'];`, 'unknown-symbol 1:13'],
  ])('%s: %s', (fileName, text, place) => {
    expect(placesOf(faultsOf(text, { fileName }))).toEqual([place]);
  });

  test('a broken level keeps its place among lists and variables', () => {
    const broken = '["####", "#  #", "####"]';
    for (const text of [`a = [${LIST}, ${broken}, ${LIST}]`, `a1 = ${LIST}\na2 = ${broken}\na3 = ${LIST}`]) {
      expect(picturesOf(text, { fileName: 'a.py' })).toEqual([SIMPLE, JSON.parse(broken), SIMPLE]);
    }
  });
});

test.each([
  'const steps = [[0, -1], [1, 0], [0, 1], [-1, 0]];',
  "const colours = ['#000000', '#ffffff', '#00ff00', '#bbb'];",
  "const LEVEL_SYMBOLS = '#@$.*+ ', map = '#@$. ';",
  "const banner = ['##########', '# Sokoban #', '##########'];",
  'const kernel = [[1, 2, 1], [2, 4, 2], [1, 2, 1]], grid = [[1, 2, 3], [4, 5, 6], [7, 8, 9]];',
  'const grid = [[0, 0, 1], [1, 0, 0], [0, 0, 0]], start = [0, 1], goal = [2, 2];',
  "const levels = ['debug', 'info', 'warn'], state = { player: null, boxes: [], goals: [] };",
  "out += ' if (' + a + ') { ' + b + '.x = ' + c + '; } ';",
  `const classes = [\n${'0,0,0,0,0,0,\n'.repeat(4)}0,4,0,5,2,0,\n${'1,1,1,1,1,1,\n'.repeat(5)}];`,
  `// ${LIST}\n/* ${LIST} */`,
])('other code holds no level: %s', (text) => {
  for (const legend of [undefined, DIGITS]) {
    expect(faultsOf(text, { fileName: 'a.js', legend })).toMatchObject([
      { message: expect.stringMatching(/no level/) },
    ]);
  }
});
