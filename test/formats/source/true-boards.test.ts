// Boards are written with the constructs that a reader may get wrong, and the language itself says what they are.
// We must give the same board, or refuse the file.
import { execFileSync, spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readPack } from '../../../src/formats/read.ts';
import { folderWith } from '../../lint/support.ts';
import { seededRandom } from '../../support/random-levels.ts';
import { pictureOf } from '../support.ts';

const SEED = Number(process.env.SEED ?? 1);
const PROGRAMS = Number(process.env.PROGRAMS ?? 400);
/** Zero is a wall and the edge is one too, so that a cell which is filled in, dropped or shifted changes the board. */
const SYMBOLS = '# .$@????';
const LEGENDS = {
  text: { wall: '#', floor: ' ', goal: '.', box: '$', player: '@', edgeIsWall: true },
  cells: { wall: [0, 8], floor: [1, 10], goal: 2, box: 3, player: 4, edgeIsWall: true },
};

const random = seededRandom(SEED);
const below = (count) => Math.floor(random() * count);
const pick = (items) => items[below(items.length)];
const maybe = (chance, usual, ...others) => (random() < chance ? pick(others) : usual);
const hex = (symbol) => symbol.charCodeAt(0).toString(16);
const octal = (symbol) => symbol.charCodeAt(0).toString(8).padStart(3, '0');

function randomRows() {
  const [width, height] = [4 + below(3), 2 + below(3)];
  const cells = Array(width * height).fill(' ');
  for (const piece of '@$.#') {
    const free = [...cells.keys()].filter((square) => cells[square] === ' ');
    cells[pick(free)] = piece;
  }
  const inner = Array.from({ length: height }, (_, y) => `#${cells.slice(y * width, (y + 1) * width).join('')}#`);
  return [maybe(0.3, '#', ' ') + '#'.repeat(width + 1), ...inner, '#'.repeat(width + 2)];
}

const escaped = (row, ...forms) => row.replace(/./g, (symbol) => maybe(0.04, String, ...forms)(symbol));
const block = (rows, indent) => `\n${rows.map((row) => `${indent}${row}\n`).join('')}${indent}`;
const numbers = (rows) => rows.map((row) => [...row].map((symbol) => String(SYMBOLS.indexOf(symbol))));
/** Writes one square of floor in another way. */
const withCell = (rows, cell) => {
  const grid = numbers(rows);
  grid[1][grid[1].indexOf('1')] = cell;
  return grid;
};

const JAVASCRIPT = {
  fileName: 'a.jsx',
  row: (row) =>
    `"${escaped(
      row,
      (s) => `\\x${hex(s)}`,
      (s) => `\\u00${hex(s)}`,
      (s) => `\\u{${hex(s)}}`,
      (s) => `\\${s}`,
    )}"`,
  around: [
    'const help = <p>Put yours in levels/*.txt</p>;',
    "const link = <a>Don't see https://a.b, it's `odd</a>;",
    'if (true) /[/*"`]/.test("");',
    'let count = 4; count++ / 2; /* " */',
    "const half = (8) / 2; // it's",
    '/* `/ */',
    `const text = \`\${"\`"}/*\`;`,
    '// const old = ["#####", "#@.$#", "#####"];',
  ],
  forms: [
    ['text', (rows, { row }) => `const level = [${rows.map(row)}];`],
    [
      'text',
      (rows, { row }) =>
        `const level = [${rows.map(row)}]${pick(['.slice(1)', '.slice()', '.reverse()', '.sort()', '.filter((_, y) => y !== 1)', '.map((r) => r.trim())', '.concat(["######"])'])};`,
    ],
    [
      'text',
      (rows) =>
        `const level = \`${block(rows, pick(['', '  ']))}\`${pick(['', '.trim()', '.trimStart()'])}.split("\\n")${pick(['', '.map((r) => r.trim())'])};`,
    ],
    ['text', (rows) => `const level = String.raw\`${block(rows, '').replace('$', pick(['$', '\\x24']))}\`;`],
    [
      'text',
      (rows, { row }) =>
        `const level = [${rows.map((each) => `[...${row(each)}]`)}];\nconst GATE = 2;\n${pick(['', 'level[1][GATE] = "#";', 'level[1].pop();', 'level.length -= 1;'])}`,
    ],
    [
      'cells',
      (rows) =>
        `const level = [${withCell(rows, pick(['010', '0x1', '', '1_0', '1 - 1', '-0 + 1'])).map((row) => `[${row}]`)}];`,
    ],
    [
      'cells',
      (rows) =>
        `${pick(['const X = 1;', 'let X = 0; X++;', 'let X = 1; [X] = [0];', 'let X = 1; X -= 1;', 'var X = 1; for (X of [0]);', 'let X, Y = X = 0;'])}\nconst level = [${withCell(rows, 'X').map((row) => `[${row}]`)}];`,
    ],
    [
      'cells',
      (rows) =>
        `const Sound = { X: 1 };\n${pick(['const Tile = imported;', 'const Tile = { X: 0 };'])}\nconst level = [${withCell(rows, pick(['Tile.X', 'Sound.X'])).map((row) => `[${row}]`)}];`,
    ],
  ],
  run(programs) {
    // The text of an element is no code, whatever it holds.
    const bodies = programs.map((text) => text.replace(/<(\w)>.*<\/\1>/g, 'null'));
    const script = `for (const body of JSON.parse(fs.readFileSync(0)))
      console.log(JSON.stringify(new Function('imported', body + '\\nreturn level;')({ X: 0 })));`;
    return execFileSync(process.execPath, ['-e', script], { input: JSON.stringify(bodies) });
  },
};

const PYTHON = {
  fileName: 'a.py',
  program: 'python3',
  row: (row) =>
    `"${escaped(
      row,
      (s) => `\\x${hex(s)}`,
      (s) => `\\${octal(s)}`,
      (s) => `\\${s}`,
      (s) => `\\U000000${hex(s)}`,
    )}"`,
  around: ['# it\'s """', 'quote = \'"""\'', 'path = r"\\"#"', '"""\n#####\n#@.$#\n#####\n"""', 'half = 8 // 2 # "'],
  forms: [
    [
      'text',
      (rows, { row }) =>
        `level = [${rows.map(row).join(',\n  ')}]${pick(['', '', '[1:]', '[::-1]', '[:]', '[:n]', ' + ["######"]'])}`,
    ],
    [
      'text',
      (rows) =>
        `level = ${pick(['', 'r'])}"""${block(rows, pick(['', '    ']))}"""${pick(['', '.strip()', '.lstrip("\\n")', '.upper()', '.strip("#")'])}.splitlines()`,
    ],
    [
      'text',
      (rows) =>
        `level = textwrap.dedent("""${block(rows, '    ')}"""${pick(['', '.strip()'])})${pick(['', '.strip()'])}`,
    ],
    ['text', (rows) => `level = [row.strip() for row in """${block(rows, '  ')}""".splitlines()]`],
    [
      'text',
      (rows, { row }) =>
        `level = [${rows.map((each) => pick([`list(${row(each)})`, `[*${row(each)}]`]))}]\nGATE = 2\n${pick(['', 'level[1][GATE] = "#"', 'del level[1]', 'level += [list("######")]', 'level[1], level[2] = level[2], level[1]'])}`,
    ],
    [
      'cells',
      (rows) =>
        `${pick(['X = 1', 'W, X = 1, 0', 'X, W = 0, 1', 'X = 1\nX -= 1', 'X = 1\nfor X in [0]: pass', 'X = 1\nfrom math import e as X\nX = 0', 'X = 1\nW = X = 0', 'X = 1\n(W, X) = (1, 0)'])}\nlevel = [${withCell(rows, 'X').map((row) => `[${row}]`)}]`,
    ],
    [
      'cells',
      (rows) =>
        `class Sound:\n  X = 1\nTile = imported\nlevel = [${withCell(rows, pick(['Tile.X', 'Sound.X', '0o10', '1_0'])).map((row) => `(${row})`)}]`,
    ],
  ],
  run(programs) {
    const script = `import json, sys, textwrap, types
for body in json.load(sys.stdin):
  names = dict(textwrap=textwrap, imported=types.SimpleNamespace(X=0), n=3)
  exec(body, names)
  print(json.dumps(names['level']))`;
    return execFileSync('python3', ['-W', 'ignore', '-c', script], { input: JSON.stringify(programs) });
  },
};

const CONDITIONS = ['#if 0', '#if 1', '#if 0 || 1', '#ifdef EASY', '#ifndef EASY', '#if defined(__GNUC__)'];
const C = {
  fileName: 'a.c',
  program: 'gcc',
  row: (row) =>
    `"${escaped(
      row,
      (s) => `\\x${hex(s)}`,
      (s) => `\\${octal(s)}`,
      (s) => `\\\n${s}`,
      (s) => `" "${s}`,
    )}"`,
  around: ['/* " */', "#define QUOTE '\"'", '// it\'s \\\n"', '#if 0\n"\n#endif', '#pragma pack(1)'],
  forms: [
    ['text', (rows, { row }) => `const char *level[] = {${rows.map(row)}};`],
    [
      'text',
      (rows, { row }) =>
        `const char *level[] = {${rows.map((each, y) => `[${pick([y, y, `ID(${y})`])}] = ${row(each)}`)[pick(['slice', 'toReversed'])]()}};`,
    ],
    [
      'text',
      (rows, { row }) =>
        `const char *level[] = {\n${rows.map((each, y) => (y === 1 ? `${pick(CONDITIONS)}\n"#    #",\n${pick(['', '#else\n"##   #",\n', '#elif 1\n"# #  #",\n'])}#endif\n` : '') + row(each)).join(',\n')}};`,
    ],
    [
      'text',
      (rows, { row }) =>
        `${pick(CONDITIONS)}\nconst char *level[] = {${rows.map(row)}};\n#else\nconst char *level[] = {${randomRows().map(row)}};\n#endif`,
    ],
    [
      'text',
      (rows, { row }) =>
        `const char *level[] = {\n${row(rows[0])}, // top ${pick(['', '\\'])}\n"#    #",\n${rows.slice(1).map(row)}};`,
    ],
    [
      'cells',
      (rows) =>
        `int level[${rows.length + below(2)}][${rows[0].length + below(2)}] = {${numbers(rows).map((row) => `{${row.slice(0, maybe(0.3, 9, row.lastIndexOf('1') + 1 || 9))}}`)}};`,
    ],
    [
      'cells',
      (rows) =>
        `int level[][${rows[0].length}] = {${numbers(rows)
          .flat()
          .slice(0, -below(3) || undefined)}};`,
    ],
    [
      'cells',
      (rows) =>
        `int level[][${rows[0].length}] = {${withCell(rows, pick(['010', '0x1', '1u', '[0] = 0', '1 - 1'])).map((row) => `{${row}}`)}};`,
    ],
    [
      'cells',
      (rows) =>
        `${pick(['#define X 1', 'enum { W, X };', 'enum { W = 7, X };', '#define X 1\n#undef X\n#define X 0', '#ifdef EASY\n#define X 1\n#else\nenum { X };\n#endif', 'enum {\n#ifdef EASY\nW,\n#endif\nX };', '#define X 1 - 1'])}\nint level[][${rows[0].length}] = {${withCell(rows, 'X').map((row) => `{${row}}`)}};`,
    ],
  ],
  run(programs, legends) {
    const print = { text: 'printf("%s\\"%s\\"", y ? "," : "", level[y]);', cells: 'CELLS' };
    const functionOf = (text, index) =>
      `void f${index}(void) {\n${text}\nprintf("[");\nfor (int y = 0; y < sizeof level / sizeof *level; y++) { ${print[legends[index]]} }\nputs("]");\n}\n#undef X\n`;
    const source = `#include <stdio.h>\n#define ID(y) y
#define CELLS for (int x = 0; x < sizeof *level / sizeof **level; x++) printf("%s%d", x ? "," : y ? ",[" : "[", level[y][x]); printf("]");
${programs.map(functionOf).join('')}int main(void) { ${programs.map((_, index) => `f${index}();`).join(' ')} }\n`;
    const folder = folderWith({ 'a.c': source });
    execFileSync('gcc', ['-w', 'a.c', '-o', 'a'], { cwd: folder });
    return execFileSync(join(folder, 'a'));
  },
};

/** As XSB rows. Blank lines at either end are the quotes' own. */
function truePicture(value) {
  const rows = (typeof value === 'string' ? value.split('\n') : value).map((row) =>
    [...row]
      .map((cell) => (typeof cell === 'string' ? cell : ({ 8: '#', 10: ' ' }[cell] ?? SYMBOLS[cell] ?? '?')))
      .join('')
      .trimEnd(),
  );
  return rows.slice(rows.findIndex(Boolean), rows.findLastIndex(Boolean) + 1);
}

const isInstalled = (program) => !program || process.env.REQUIRE_COMPILERS || !spawnSync(program, ['--version']).error;

for (const language of [JAVASCRIPT, PYTHON, C]) {
  const { fileName, around, forms } = language;
  test.skipIf(!isInstalled(language.program))(
    `a board in ${fileName} is read as the language has it, or refused`,
    () => {
      const chosen = Array.from({ length: PROGRAMS }, (_, index) => forms[index % forms.length]);
      const programs = chosen.map(([, write]) => {
        const at = below(around.length);
        return `${around[at]}\n${write(randomRows(), language)}\n${around[(at + 1 + below(2)) % around.length]}\n`;
      });
      const legends = chosen.map(([legend]) => legend);
      const truths = String(language.run(programs, legends)).trimEnd().split('\n');
      const outcomes = { same: [], refused: [], wrong: [] };
      for (const [index, text] of programs.entries()) {
        const pack = readPack(text, { fileName, legend: LEGENDS[legends[index]] });
        const levels = [...pack.levels];
        const truth = truePicture(JSON.parse(truths[index]));
        const rules = [...pack.faults, ...levels.flatMap(({ faults }) => faults)].map(({ rule }) => rule);
        // A symbol that the legend lacks is in the true board too.
        const isStray = rules.includes('unknown-symbol') && truth.some((row) => /[^# .$@]/.test(row));
        const isSame = isStray || (levels.length === 1 && `${pictureOf(levels[0])}` === `${truth}`);
        outcomes[rules.includes('unread-file') ? 'refused' : isSame ? 'same' : 'wrong'].push({
          text,
          truth,
          rules,
          read: levels.map(pictureOf),
        });
      }
      expect(outcomes.wrong.slice(0, 3)).toEqual([]);
      expect(outcomes.same.length).toBeGreaterThan(0.3 * PROGRAMS);
      expect(outcomes.refused.length).toBeGreaterThan(0);
    },
  );
}
