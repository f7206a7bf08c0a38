import { expect, test } from 'vitest';
import { chartLabel, packCurves } from '../../src/report/analysis/pack-curves.ts';
import { countsOf } from '../../src/report/analysis/solution-counts.ts';
import { fileLabels } from '../../src/report/file-labels.ts';
import { analyse } from '../../src/solver/analyse.ts';
import { solveSync } from '../../src/solver/solve.ts';
import { levelOf } from '../support/boards.ts';
import { randomLevel, seededRandom } from '../support/random-levels.ts';

const ROOM = levelOf('########', '#      #', '#@$ .  #', '# $ .  #', '#      #', '########');

test.each([
  ['one box after the other', 'RRlldRR', [2, 2, 0]],
  ['a box that is come back to', 'RldRRluR', [3, 3, 0]],
  ['a walk within a line', 'RlrRlldRR', [2, 2, 0]],
  ['a box pushed past its goal and back', 'RRRurrdLullllddRR', [3, 2, 1]],
])('counts of %s', (_, solution, [boxLines, boxChanges, pushesAway]) => {
  expect(countsOf(ROOM, solution)).toEqual({ boxLines, boxChanges, pushesAway });
});

test('a push past a goal that another box needs is not away', () => {
  const level = levelOf('#########', '#       #', '#@$ $. .#', '#       #', '#########');
  expect(countsOf(level, 'urrdRRRullllldRRR')).toMatchObject({ pushesAway: 0 });
});

test('moves that do not win have no counts', () => {
  expect([countsOf(ROOM, 'RR'), countsOf(ROOM, 'lll')]).toEqual([undefined, undefined]);
});

test('a solution has pushes away exactly when it is longer than the starting bound', () => {
  const random = seededRandom(8);
  const outcomes = new Set();
  for (let round = 0; round < 200; round++) {
    const level = randomLevel(random, { damage: 0, maxBoxes: 4 });
    const { solution, pushes } = solveSync(level, { minimize: 'none' });
    const { boxLines, boxChanges, pushesAway } = countsOf(level, solution);
    const excess = pushes - analyse(level).lowerBound;
    expect(pushesAway > 0).toBe(excess > 0);
    expect(2 * pushesAway).toBeLessThanOrEqual(excess);
    expect(boxChanges <= boxLines && boxLines <= pushes).toBe(true);
    outcomes.add(excess > 0);
  }
  expect(outcomes.size).toBe(2);
});

function spikesIn(key, values, perColumn = 1) {
  const levels = values.map((value, index) => ({ fileLabel: 'a', level: index + 1, [key]: value }));
  return packCurves(levels, perColumn)[0].spikes.map(({ index }) => index + 1);
}

test('a spike is a level far above those around it', () => {
  expect(spikesIn('pushes', [2, 4, 8, 12, 14, 20, 22, 24, 33, 35])).toEqual([]);
  expect(spikesIn('pushes', [5, 6, 30, 28, 7, undefined, 8, 9])).toEqual([3, 4]);
  expect(spikesIn('pushesAway', [0, 0, 2, 0, 0])).toEqual([]);
  expect(spikesIn('pushesAway', [0, 0, 0])).toEqual([]);
  expect(spikesIn('work', [10, 90, 10, 10, 5000, 10])).toEqual([5]);
  expect(spikesIn('moves', Array(1000).fill(10).with(613, 90), 10)).toEqual([614]);
  expect(spikesIn('moves', Array(1000).fill(10).with(613, 90).with(614, 80), 10)).toEqual([614, 615]);
  const many = Array.from({ length: 300 }, (_, index) => (index % 10 === 9 ? 1000 + index : 1));
  expect(spikesIn('moves', many)).toEqual(Array.from({ length: 20 }, (_, rank) => 110 + 10 * rank));
});

test('a file is named by as much of its path as tells it from the others', () => {
  const labels = fileLabels(['x/a/p.xsb', 'y/a/p.xsb', 'p.xsb', 'x/b/p.xsb', 'x/\u202e.xsb', '-', 'p.xsb']);
  expect([...labels.values()].sort()).toEqual([
    'Standard input',
    '\\u202e.xsb',
    'b/p.xsb',
    'p.xsb',
    'x/a/p.xsb',
    'y/a/p.xsb',
  ]);
  const levels = ['a', 'a-very-long-name-of-a-pack-2.xsb'].map((fileLabel) => ({ fileLabel, level: 3 }));
  expect(chartLabel(levels, 1)).toBe('a-very-lo…ck-2.xsb 3');
  const alike = [1, 2].map((world) => ({ fileLabel: `world-number-${world}/levels.xsb`, level: 3 }));
  expect([chartLabel(alike, 0), chartLabel(alike, 1)]).toEqual(['file 1, level 3', 'file 2, level 3']);
});
