import { expect, test } from 'vitest';
import { seatsFor } from '../../src/search/seating.ts';

const LANES = [
  { share: 1 },
  { share: 0.5, phase: 'finding' },
  { share: 0.5, phase: 'finding' },
  { share: 3, phase: 'improving' },
  { share: 1, onEverySeat: true },
];

test.each([
  [1, [[0], [0], [0], [0], [0]]],
  [2, [[0], [1], [1], [1], [0, 1]]],
  [3, [[0], [1], [2], [1], [0, 1, 2]]],
])('balances each phase over %i threads', (size, seats) => {
  expect(seatsFor(LANES, size)).toEqual(seats);
});
