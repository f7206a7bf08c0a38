// What stands around a board in plain text is no part of it, and no board passes for a note.
import { expect, test } from 'vitest';
import { levelsOf, lines, pictureOf, picturesOf, placesOf, SIMPLE } from './support.ts';

const DIGITS = { floor: 0, wall: 1, goal: 2, box: 3, player: 4 };
const WALLED = ['111111', '143021', '111111'];
const OPEN = ['0000', '0304', '0210'];
const separated = (rows, separator) => rows.map((row) => [...row].join(separator));

test.each([
  [lines('3', '4', ...OPEN), {}],
  [lines('3,4', ...separated(OPEN, ',')), {}],
  [lines('3,4,1', ...separated(OPEN, ',')), {}],
  [lines('3 4', ...separated(OPEN, ' ')), { separator: ' ' }],
])('a size above an open board of digits is no row: %j', (text, layout) => {
  expect(picturesOf(text, { legend: { ...DIGITS, edgeIsWall: true, ...layout } })).toEqual([['', ' $ @', ' .#']]);
});

test.each([
  [lines(...WALLED, '12'), {}],
  [lines(...separated(WALLED, ' '), '1 1 2'), { separator: ' ' }],
])('a number below the last wall is no row: %j', (text, layout) => {
  expect(picturesOf(text, { legend: { ...DIGITS, ...layout } })).toEqual([SIMPLE]);
});

test.each([
  [SIMPLE.map((row, y) => `row${y}=${row}`)],
  [[`Level2: ${SIMPLE.join('|')}`]],
  [[`level: ${SIMPLE.join('\\n')}`]],
])('a board that is drawn otherwise keeps its place, and is refused: %j', (other) => {
  const levels = levelsOf(lines(...SIMPLE, '', ...other, '', ...SIMPLE), { fileName: 'a.txt' });
  expect(levels.map(({ number, faults }) => [number, ...placesOf(faults)])).toEqual([[1], [2, 'unread-file 5:1'], [3]]);
});

test('with a width, each line is a board, and one that was cut short is a fault', () => {
  const line = WALLED.join('');
  const levels = levelsOf(lines(line, '', [...line].join(', '), line.slice(1)), { legend: DIGITS, width: 6 });
  expect(levels.map(pictureOf)).toEqual([SIMPLE, SIMPLE, undefined]);
  expect(placesOf(levels[2].faults)).toEqual(['syntax 4:1']);
});
