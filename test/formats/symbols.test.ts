import { describe, expect, test } from 'vitest';
import { convertPack } from '../../src/formats/convert.ts';
import { drawRows } from '../../src/formats/draw.ts';
import { locate } from '../../src/formats/positions.ts';
import { readPack } from '../../src/formats/read.ts';
import { rowsOf } from '../support/boards.ts';
import { randomLevel, seededRandom } from '../support/random-levels.ts';
import { levelsOf, lines, pictureOf, picturesOf, placesOf, ROOM, SIMPLE } from './support.ts';

const DIGITS = { floor: 0, wall: 1, goal: 2, box: 3, player: 4, boxOnGoal: 5, playerOnGoal: 6 };
const spelt = (rows, symbols, separator = '') =>
  rows.map((row) => [...row].map((symbol) => symbols[' #.$@*+'.indexOf(symbol)]).join(separator));
const digits = (rows, separator = '') => spelt(rows, '0123456', separator);
const faultsOf = (text, options = {}) => levelsOf(text, options).map((level) => placesOf(level.faults));

describe('boards in foreign symbols', () => {
  test.each([
    ['X for walls', ' X.*@&+'],
    ['digits', '0123456'],
    ['letters', '_WTCHDJ'],
    ['letters between known walls', ' #TKHDJ'],
    ['# for boxes', ' Xo#@%+'],
    ['emoji', [' ', '🧱', '🎯', '📦', '🙂', '✅', '😀']],
  ])('%s make one fault a level', (_, symbols) => {
    const text = lines('1', ...spelt(SIMPLE, symbols), 'Par: 2', '', 'Yard', '-------', ...spelt(ROOM, symbols));
    const levels = levelsOf(text);
    expect(levels.map(({ title, faults }) => [title, placesOf(faults)])).toEqual([
      ['1', ['unknown-symbol 2:1']],
      ['Yard', ['unknown-symbol 9:1']],
    ]);
    expect(levels[1].faults[0].message).toMatch(/^The board is drawn in unknown symbols.*legend.*sokoban-solve init/);
  });

  test('are found under their size, among known boards, and with nothing between them', () => {
    expect(faultsOf(lines('6 3', ...digits(SIMPLE), '', ...SIMPLE))).toEqual([['unknown-symbol 2:1'], []]);
    expect(faultsOf(lines(...digits(SIMPLE), ...digits(SIMPLE)))).toEqual([['unknown-symbol 1:1']]);
  });

  test('a stray blames no dialect, and a W beside # is one', () => {
    const [{ faults }] = levelsOf(lines('######', '#@$W.#', '######'));
    expect(placesOf(faults)).toEqual(['unknown-symbol 2:4']);
    expect(faults[0].message).not.toMatch(/dialect/);
  });

  test('SOK, once named, mixes its walls', () => {
    expect(picturesOf(lines('Wow', '###WW#', 'Wpb .#', '######'), { dialect: 'sok' })).toEqual([SIMPLE]);
  });

  test.each([
    ['a heading', ['=======', 'wadllib', '=======']],
    ['a comment', ['/**********', '*  NOTES  *', '**********/']],
    ['a table', ['id,name,size', '1,one,3', '2,two,3', '3,six,3']],
    ['a truth table', ['1 & 1 = 1', '1 & 0 = 0', '0 & 1 = 0', '0 & 0 = 0']],
    ['indented code', ["      'H',", "      'I',", "      'L',"]],
  ])('%s is none', (_, rows) => expect(levelsOf(lines(...rows))).toEqual([]));
});

describe('a legend', () => {
  const slc = `<SokobanLevels><Level>${SIMPLE.map((row) => `<L>${row}</L>`).join('')}</Level></SokobanLevels>`;
  test.each([lines(...SIMPLE), JSON.stringify([{ rows: SIMPLE }]), slc])('is the only dialect in %j', (text) => {
    for (const legend of [DIGITS, { box: 'X' }]) {
      expect(levelsOf(text, { legend }).map(({ faults }) => faults.map(({ rule }) => rule))).toEqual([
        ['unknown-symbol'],
      ]);
    }
  });

  test('with no symbols adapts XSB', () => {
    expect(levelsOf('@$ .\n', { legend: { edgeIsWall: true } })[0].board).toMatchObject({ width: 4, edgeIsWall: true });
  });

  test('without outer walls keeps rows of bare floor', () => {
    const legend = { ...DIGITS, edgeIsWall: true };
    expect(picturesOf(lines('000', '432', '000'), { legend })).toEqual([['', '@$.', '']]);
    expect(faultsOf(lines('0,1,9', '0,0,0', '4,3,2'), { legend })).toEqual([['unknown-symbol 1:5']]);
    const emptyFloor = { ...legend, floor: '' };
    expect(picturesOf(lines(',,', '4,3,2', ',,'), { legend: emptyFloor })).toEqual([['', '@$.', '']]);
  });
});

describe('spaces between cells', () => {
  const legend = { wall: 'W', floor: ['.', ' '], box: 'B', goal: 'S', player: 'P', edgeIsWall: true };
  test.each([
    ['XSB', spelt(SIMPLE, ' #.$@*+', ' '), undefined],
    ['ragged XSB', spelt(ROOM, ' #.$@*+', ' '), undefined],
    ['digits', digits(SIMPLE, ' '), undefined],
    ['long numbers', spelt(SIMPLE, [0, 10, 2, 30, 4], ' '), undefined],
    ['a legend', spelt(SIMPLE, '.WSBP', ' '), legend],
    ['a legend and no walls', ['P . B . S'], legend],
    ['a space too many', ['W W W W W', 'W P  B S W', 'W W W W W'], legend],
    ['a space too few', ['W W W W W', 'W PB S W', 'W W W W W'], legend],
  ])('are refused in %s', (_, rows, legend) => {
    const faults = levelsOf(lines(...rows), { legend }).map((level) => level.faults);
    expect(faults).toMatchObject([[{ rule: 'syntax', message: expect.stringContaining('"separator"') }]]);
  });

  test('are refused in JSON, and read there with a separator', () => {
    const text = JSON.stringify({ rows: spelt(SIMPLE, '.WSBP', ' ') });
    expect(levelsOf(text, { legend })[0].faults[0].message).toContain('"separator"');
    expect(picturesOf(text, { legend: { ...legend, separator: ' ' } })).toEqual([SIMPLE]);
  });

  test('are not seen in a board with diagonal walls', () => {
    const rows = ['  # # #', ' # # # #', '# @ $ . #', ' # # # #', '  # # #'];
    expect(picturesOf(lines(...rows))).toEqual([rows]);
  });

  test('are written where the legend has them', () => {
    const dialect = { ...DIGITS, separator: ' ' };
    expect(convertPack(readPack(lines(...SIMPLE)), { format: 'xsb', dialect }).text).toContain('1 4 3 0 2 1');
  });
});

describe('separated grids', () => {
  const options = { legend: DIGITS };
  const csv = lines(...digits(SIMPLE, ','), '', ...digits(ROOM, ','));
  test.each([
    ['semicolons and CRLF', csv.replaceAll(',', ';').replaceAll('\n', '\r\n')],
    ['tabs', csv.replaceAll(',', '\t')],
    ['spaces after commas', csv.replaceAll(',', ', ')],
    ['quoted cells', csv.replace(/\d/g, '"$&"')],
    ['whole numbers with a point', csv.replace(/\d/g, '$&.0')],
    ['a separator after each row', csv.replace(/\d$/gm, '$&,')],
    ['column names', `A,B,C,D,E,F\n${csv}`],
    ['column numbers', `0,1,2,3,4,5\n${csv}`],
    ['numbers as NumPy saves them', csv.replace(/\d/g, '$&.000000000000000000e+00')],
    ['brackets around each row', csv.replace(/^\d.*/gm, '{ $& },')],
    ['a size', `6,3\n${csv}`],
  ])('with %s', (_, text) => expect(picturesOf(text, options)).toEqual([SIMPLE, ROOM]));

  test.each([',', ';', '\t'])('as a spreadsheet pads them with %j', (separator) => {
    const room = digits(ROOM, ',').with(0, ',,1,1,1,1,1').with(4, '1,1,1,1,1,,');
    const rows = ['Porch,,,,,,', ...digits(SIMPLE, ',').map((row) => `${row},`), ',,,,,,', 'Level 2,,,,,,', ...room];
    const levels = levelsOf(lines(...rows).replaceAll(',', separator), options);
    expect(levels.map((level) => [level.title, pictureOf(level)])).toEqual([
      ['Porch', SIMPLE],
      ['Level 2', ROOM],
    ]);
  });

  test.each([
    ['an unknown number', '1,4,3,19,2,1', '2:7'],
    ['a quoted one', '1,4,3,"19",2,1', '2:8'],
    ['an empty cell in play', '1,4,3,,2,1', '2:7'],
    ['a missing comma', '1,4,3 0,2,1', '2:5'],
  ])('point at %s', (_, row, place) => {
    expect(faultsOf(lines(...digits(SIMPLE, ',').with(1, row)), options)).toEqual([[`unknown-symbol ${place}`]]);
  });

  test('keep the columns of padded numbers between spaces', () => {
    const legend = { wall: 10, floor: 0, goal: 2, box: 3, player: 4, separator: ' ' };
    const padded = lines('10 10 10 10 10 10', '10  4  3  0  2 10', '10 10 10 10 10 10');
    const floats = lines(...digits(SIMPLE, ' ')).replace(/\d/g, (digit) => (digit === '1' ? '10.0' : `${digit}.0`));
    expect([padded, floats].flatMap((text) => picturesOf(text, { legend }))).toEqual([SIMPLE, SIMPLE]);
  });

  test('need no legend in XSB, and are a fault a level in other symbols', () => {
    expect(picturesOf(lines(...spelt(SIMPLE, ['', ...'#.$@'], ',')))).toEqual([SIMPLE]);
    expect(faultsOf(csv)).toEqual([['unknown-symbol 1:1'], ['unknown-symbol 5:1']]);
  });

  test('and plain ones read back, in place, under random legends', () => {
    const random = seededRandom(12);
    const pick = (items) => items[Math.floor(random() * items.length)];
    const alphabets = [
      '0123456789',
      'abcdefghijkWXYZ',
      '#@$.*+-_=~%&',
      ['0', '1', '-1', '10', '12', '207', 'wall', 'x2'],
    ];
    for (let round = 0; round < 1500; round++) {
      const separator = pick(['', ',', ';', '\t', ' ', ' | ']);
      const unused = [...pick(separator ? alphabets : alphabets.slice(0, 3))];
      const symbols = Object.keys(DIGITS).map(() => unused.splice(Math.floor(random() * unused.length), 1)[0]);
      const legend = Object.fromEntries(Object.keys(DIGITS).map((piece, index) => [piece, symbols[index]]));
      if (separator.includes(' ')) legend.separator = separator;
      const levels = [randomLevel(random), randomLevel(random)];
      const text = lines(...levels.flatMap((level) => ['Level 1', ...spelt(drawRows(level), symbols, separator), '']));
      const read = levelsOf(text, { legend });
      expect(read.map(pictureOf), `${JSON.stringify(legend)}\n${text}`).toEqual(levels.map(rowsOf));
      const { line, column } = locate(read[1], read[1].board.players[0]);
      const rest = text.split('\n')[line - 1].slice(column - 1);
      expect([legend.player, legend.playerOnGoal].some((symbol) => rest.startsWith(symbol))).toBe(true);
    }
  });
});

describe('a board in plain text is read whole, or refused by its cause', () => {
  const open = { wall: '#', floor: '.', goal: 'T', box: 'C', player: 'S', edgeIsWall: true };
  const wide = (symbols) => lines(...spelt(['######', '#@$ .#', '#    #', '######'], symbols));

  test('a size above a row of floor drops no row', () => {
    expect(picturesOf(lines('3 5', '.....', '.C..S', '.T#..'), { legend: open })).toEqual([['', ' $  @', ' .#']]);
  });

  test('a header of numbers parts two boards, though some of its digits are pieces', () => {
    const legend = { wall: '#', floor: ' ', goal: '.', box: '$', player: '1' };
    const rows = SIMPLE.map((row) => row.replace('@', '1'));
    expect(picturesOf(lines('7 6 3', ...rows, '8 13 11', ...rows), { legend })).toEqual([SIMPLE, SIMPLE]);
  });

  test('slashes around a row make no comment of it', () => {
    const text = lines('//######//', '//#@$ .#//', '//#    #//', '//######//');
    expect(levelsOf(text)).toMatchObject([{ line: 1, faults: [{ rule: 'unknown-symbol' }] }]);
  });

  test.each([[''], [' ']])("a size in the legend's own digits is no row, with %j between cells", (separator) => {
    const legend = { ...DIGITS, separator: separator || undefined };
    expect(picturesOf(lines('1 1', ...digits(SIMPLE, separator)), { legend })).toEqual([SIMPLE]);
  });

  test.each([
    [['  ', '##', '. ', '$ ', '@ ']],
    [['  ', '[]', ' _', 'C ', 'M ']],
    [['   ', '###', ' . ', '[$]', ' @ ']],
  ])('squares such as %j need a legend, which reads them', (symbols) => {
    const [floor, wall, goal, box, player] = symbols;
    expect(levelsOf(wide(symbols))).toMatchObject([
      { faults: [{ message: expect.stringMatching(/characters a square/) }] },
    ]);
    expect(picturesOf(wide(symbols), { legend: { floor, wall, goal, box, player } })[0][1]).toBe('#@$ .#');
  });

  test('thick walls are no wide squares', () => {
    const thick = ['##########', '##########', '##@ $ . ##', '##########'];
    expect(picturesOf(lines(...thick))).toEqual([thick]);
  });

  test('a frame of bars splits no row', () => {
    const legend = { wall: '#', floor: ' ', goal: '.', box: '$', player: '@' };
    const [{ faults }] = levelsOf(lines(...SIMPLE.map((row) => `|${row}|`)), { legend });
    expect(faults[0]).toMatchObject({ rule: 'unknown-symbol', message: expect.stringContaining('"|"') });
  });

  test("a B among XSB's symbols is not taken for SOK's", () => {
    expect(faultsOf(lines('#######', '#@B *.#', '#######'))).toEqual([['unknown-symbol 2:3']]);
  });

  test.each(['"Pushes: 9",,,,,', '"Pushes: 9"', 'Pushes,9,,,,', '"Pushes:","9",,,,'])(
    '%s is a note of a CSV',
    (note) => {
      const [level] = levelsOf(lines(...digits(SIMPLE, ','), note), { legend: DIGITS });
      expect(level.notes).toMatchObject([{ key: 'Pushes', value: '9' }]);
    },
  );

  test('a name under a number is the title', () => {
    const levels = levelsOf(lines('Level 1', 'Attic', ...SIMPLE, '', 'Level 2', 'Barn', ...ROOM));
    expect(levels).toMatchObject([
      { title: 'Attic', label: 'Level 1' },
      { title: 'Barn', label: 'Level 2' },
    ]);
  });
});
