import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { convertPack } from '../../src/formats/convert.ts';
import { readPack } from '../../src/formats/read.ts';
import { writePack } from '../../src/formats/write.ts';
import { levelsOf, lines, pictureOf, picturesOf, ROOM, SIMPLE } from './support.ts';

const RICH = lines(
  ...[
    'Collection: A & B <1>',
    'Author: Ann',
    '; Free -- to share',
    '',
    '; 44',
    "'Duh!'",
    '',
    ...SIMPLE,
    'Author: Bo "B"',
  ],
  ...['Pushes: 2', 'Comment:', 'Like this -->', ...SIMPLE, 'Comment-End:', '', 'Best solution', 'RR', 'Date: 2020'],
  ...['', 'Snapshot', 'R*R', '', '; LL', ...ROOM, '; rude'],
);

function contentOf(pack) {
  const texts = (notes) => notes.map((note) => note.text).sort();
  const levels = [...pack.levels].map((level) => ({
    picture: pictureOf(level),
    names: [level.title, level.label],
    notes: texts(level.notes),
    moves: level.storedMoves.map((each) => [each.kind, each.title, each.written ?? each.moves, texts(each.notes)]),
  }));
  return { notes: texts(pack.notes), levels };
}

const lossesOf = ({ changes }) => changes.filter((change) => change.isLoss).map((change) => change.message);

describe.each([
  ['a pack with everything', RICH],
  ['our graded pack', readFileSync('levels/graded.xsb')],
])('%s', (_, input) => {
  test('comes through every format in turn unchanged', () => {
    const original = readPack(input);
    let pack = original;
    for (const options of [
      { format: 'sok', dialect: 'sok' },
      { format: 'slc' },
      { format: 'json' },
      { format: 'xsb', dialect: 'xyz' },
      { format: 'sok', runLengths: true },
      { format: 'xsb' },
    ]) {
      const conversion = convertPack(pack, options);
      pack = readPack(conversion.text);
      expect(lossesOf(conversion)).toEqual([]);
      expect(contentOf(pack), JSON.stringify(options)).toEqual(contentOf(original));
    }
  });
});

test('any title or note is either kept or reported lost, and never harms a board', () => {
  const [{ board }] = levelsOf(lines(...SIMPLE));
  const parts = [
    '#',
    '@$.',
    ' ',
    '\n',
    ':',
    ';',
    'Title',
    'Comment',
    '-End',
    'Solution',
    'rr',
    '--',
    '<&"',
    "'",
    'é\x07',
    '1',
  ];
  const text = fc.array(fc.constantFrom(...parts), { minLength: 1, maxLength: 5 }).map((each) => each.join(''));
  const formats = fc.constantFrom('xsb', 'sok', 'slc', 'json', 'puzzlescript');
  const property = fc.property(text, text, formats, (title, note, format) => {
    const level = { title, board, notes: [{ text: note }] };
    const pack = readPack(writePack({ notes: [{ text: note }], levels: [level, level] }, { format: 'json' }));
    const conversion = convertPack(pack, { format });
    const copies = levelsOf(conversion.text ?? '');
    expect(copies.map(pictureOf)).toEqual([SIMPLE, SIMPLE]);
    if (lossesOf(conversion).length === 0) expect(copies.map((copy) => copy.title)).toEqual([title, title]);
  });
  fc.assert(property, { seed: 5, numRuns: 2000 });
});

test('says what the target cannot hold', () => {
  expect(lossesOf(convertPack(readPack(RICH), { format: 'puzzlescript' }))).toEqual([
    "PuzzleScript cannot hold all of the pack's notes",
    'PuzzleScript cannot hold the line above the board',
    "PuzzleScript cannot hold all of a level's notes and credits",
    'PuzzleScript cannot hold the stored solutions as they are',
  ]);
  expect(convertPack(readPack(RICH), { format: 'slc' }).changes).toMatchObject([{ levels: [1, 2], isLoss: false }]);
});

test('a stage that leans on the edge gets walls, or keeps its floor', () => {
  const stage = readPack('   \np  \n.o \n');
  expect(picturesOf(convertPack(stage, { format: 'xsb' }).text)).toEqual([
    ['#####', '#   #', '#@  #', '#.$ #', '#####'],
  ]);
  expect(convertPack(stage, { format: 'xsb', dialect: 'xyz' }).text).toContain('\n   \np  \nXY \n');
});

test('writes a grid of numbers through a legend', () => {
  const dialect = { floor: 0, wall: 1, goal: 2, box: 3, player: 14 };
  const { text } = convertPack(readPack(lines(...SIMPLE)), { format: 'json', dialect });
  expect(JSON.parse(text).levels[0].rows[1]).toEqual([1, 14, 3, 0, 2, 1]);
});

test.each([
  ['a level that cannot be read', lines(...SIMPLE, '', '######', '#@$%.#', '######'), 'xsb', /"%" is not a symbol/],
  ['a piece that the dialect lacks', lines(...ROOM), 'bx', /needs a symbol/],
])('refuses a pack with %s', (_, input, dialect, message) => {
  const { text, refusals } = convertPack(readPack(input), { format: 'xsb', dialect });
  expect(text).toBeUndefined();
  expect(refusals[0].message).toMatch(message);
});
