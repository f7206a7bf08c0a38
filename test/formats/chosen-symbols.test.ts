import { expect, test } from 'vitest';
import { levelsOf, lines, picturesOf, SIMPLE } from './support.ts';

const LEGEND = { wall: 'W', floor: '_', box: 'C', goal: 'T', player: 'H' };
const faultsOf = (text, options) => levelsOf(text, options).flatMap(({ faults }) => faults);

test('a dialect that is named beside a legend does not drop it', () => {
  const text = lines('WWWWWW', 'WHC_TW', 'WWWWWW', '', ...SIMPLE);
  expect(picturesOf(text, { dialect: 'xsb', legend: LEGEND })).toEqual([SIMPLE, undefined]);
});

test('a legend without symbols has those of the dialect', () => {
  const [{ board }] = levelsOf(lines('1 1 1 1', '5 4 1 2'), {
    dialect: 'gym',
    legend: { edgeIsWall: true, separator: ' ' },
  });
  expect(board).toMatchObject({ width: 4, edgeIsWall: true, players: [4] });
});

test("SOK's two walls may share a board that is plainly SOK", () => {
  expect(picturesOf(lines('######', '#pb .W', '######'))).toEqual([SIMPLE]);
  expect(faultsOf(lines('######', '#@$W.#', '######'))).toMatchObject([{ rule: 'unknown-symbol', column: 4 }]);
});

test.each([' ', '  ', '   '])('cells with %j between them are not read as a wider board', (gap) => {
  const legend = { wall: '#', floor: ' ', box: '$', goal: '.', player: '@', edgeIsWall: true };
  const text = lines(...SIMPLE.map((row) => [...row].join(gap)));
  expect(faultsOf(text, { legend })).toMatchObject([
    { rule: 'syntax', message: expect.stringContaining('spaces between its cells') },
  ]);
});

test('a layer of numbers blames no dialect that nobody chose', () => {
  const map = ['111111', '100001', '111111'].map((row) => [...row].map(Number));
  const text = JSON.stringify([{ map, player: { x: 1, y: 1 }, boxes: [{ x: 2, y: 1 }], goals: [{ x: 4, y: 1 }] }]);
  expect(faultsOf(text)).toMatchObject([{ message: expect.stringMatching(/^The board is drawn in unknown symbols/) }]);
});
