import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { convertPack } from '../../src/formats/convert.ts';
import { MAX_FILE_BYTES, MAX_LEVELS } from '../../src/formats/limits.ts';
import { locate } from '../../src/formats/positions.ts';
import { readPack } from '../../src/formats/read.ts';
import { WRITE_FORMATS } from '../../src/formats/write.ts';
import { MAX_SIDE } from '../../src/game/level.ts';
import { levelsOf, lines, ROOM, SIMPLE } from './support.ts';

const SEED = 20;
const SAMPLE = lines(
  'Collection: Ours',
  '',
  '; 1',
  ...SIMPLE,
  'Title: A',
  'Pushes: 2',
  '',
  'Solution',
  '2R',
  '',
  ...ROOM,
);
const SAMPLES = [
  ...WRITE_FORMATS.map((format) => convertPack(readPack(SAMPLE), { format }).text),
  '7#|#@$2-.#|7#\n',
  'p  \n   \n.o \n\npYX\n',
  '{"a": [[1,1,1],[5,3,2],[1,1,1]], "b": {"width": 3, "data": [5,3,2]}, "c": "#@$.#\\n#####"}',
];
const FRAGMENTS = [
  ...'#@$.*+ -pPoOXYZbB&|()[]{}<>"\\,:;09\n\n\r\t\0\ufeff📦é',
  ...['\n\n', 'Title:', 'Comment:\n', 'Comment-End:\n', 'Solution\n', 'rrUU', '<Level>', '</Level>', '<L>', '</L>'],
  ...['<!--', '-->', '<![CDATA[', '&amp;', '"rows":', 'null', '[]', '""', '999999', '\nLEVELS\n', '\\u00', '\ud800'],
];
const fragments = fc.array(fc.constantFrom(...FRAGMENTS), { maxLength: 6 }).map((parts) => parts.join(''));
const edit = fc.tuple(fc.nat(2000), fc.nat(12), fragments);
const damaged = fc.tuple(fc.constantFrom(...SAMPLES), fc.array(edit, { maxLength: 4 })).map(([sample, edits]) =>
  edits.reduce((text, [place, cut, insert]) => {
    const at = place % (text.length + 1);
    return text.slice(0, at) + insert + text.slice(at + cut);
  }, sample),
);
const options = fc.constantFrom(
  {},
  {},
  { dialect: 'o' },
  { fileName: 'a.json' },
  { fileName: 'a.slc' },
  { legend: { wall: 1, floor: 0, goal: 2, box: 3, player: [5, '📦'], edgeIsWall: true } },
);

/** Reads everything, and holds what every caller relies on. */
function readAll(input, readOptions) {
  const pack = readPack(input, readOptions);
  const levels = [...pack.levels];
  const lineCount = pack.text.split('\n').length;
  const places = [...pack.faults, ...pack.notes];
  for (const [index, level] of levels.entries()) {
    const { board, faults } = level;
    if (level.number !== index + 1 || (!board && faults.length === 0))
      throw new Error('A level is out of order or empty');
    if (board && board.squares.length !== board.width * board.height) throw new Error('A board has the wrong size');
    places.push(level, ...faults, ...level.notes, ...level.storedMoves);
    if (board) places.push(locate(level, 0), locate(level, board.squares.length - 1));
  }
  expect(places.filter(({ line, column }) => !(line >= 1 && line <= lineCount && column >= 1))).toEqual([]);
  expect(levels.length + pack.faults.length).toBeGreaterThan(0);
  return pack;
}

describe('no input crashes a reader', () => {
  test('random bytes', () => {
    const bytes = fc.uint8Array({ maxLength: 300, size: 'max' });
    fc.assert(
      fc.property(bytes, options, (input, chosen) => void readAll(input, chosen)),
      { seed: SEED, numRuns: 2000 },
    );
  });

  test('random runs of meaningful fragments', () => {
    const soup = fc.array(fragments, { maxLength: 20, size: 'max' }).map((parts) => Buffer.from(parts.join('')));
    fc.assert(
      fc.property(soup, options, (input, chosen) => void readAll(input, chosen)),
      { seed: SEED, numRuns: 3000 },
    );
  });

  test('damaged files of every format, which then convert or are refused', () => {
    const property = fc.property(damaged, options, fc.constantFrom(...WRITE_FORMATS), (text, chosen, format) => {
      const { text: written, refusals } = convertPack(readAll(text, chosen), { format });
      expect(written === undefined).toBe(refusals.length > 0);
    });
    fc.assert(property, { seed: SEED, numRuns: 5000 });
  });

  test.each([
    ['JSON', '['.repeat(100_000)],
    ['XML', `<?xml version="1.0"?>${'<a>'.repeat(100_000)}`],
    ['run lengths', `#|#@$.#|${'('.repeat(100_000)}#`],
  ])('deep nesting in %s', (_, text) => {
    const pack = readAll(text, {});
    expect([...pack.faults, ...[...pack.levels].flatMap((level) => level.faults)][0].rule).toBe('syntax');
  });
});

describe('limits', () => {
  test('the largest board is read', () => {
    const wall = '#'.repeat(MAX_SIDE);
    const rows = Array(MAX_SIDE - 3).fill(`#${'$.'.repeat(MAX_SIDE / 2 - 1)}#`);
    const [{ board }] = levelsOf(lines(wall, `#@${' '.repeat(MAX_SIDE - 3)}#`, ...rows, wall));
    expect([board?.width, board?.height]).toEqual([MAX_SIDE, MAX_SIDE]);
  });

  test('a file past the size limit is refused unread', () => {
    expect(readPack(new Uint8Array(MAX_FILE_BYTES + 1)).faults).toMatchObject([{ rule: 'too-large' }]);
  });

  test('a pack of too many levels is refused before its first level', () => {
    const pack = readPack('###\n#$#\n###\n\n'.repeat(MAX_LEVELS + 1));
    expect([pack.faults[0].rule, [...pack.levels]]).toEqual(['too-large', []]);
  });
});
