import { expect, test } from 'vitest';
import { lanesAt } from '../../src/search/seating.ts';

const LANES = [
  { name: 'joint', share: 1, onEverySeat: true },
  { name: 'prover', share: 9 },
  { name: 'big', share: 0.5, phase: 'finding' },
  { name: 'small', share: 0.2, phase: 'finding' },
  { name: 'tiny', share: 0.1, phase: 'finding' },
  { name: 'polish', share: 3, phase: 'improving' },
];

test.each([
  [['joint prover big small tiny polish']],
  [['joint prover small tiny', 'joint big polish']],
  [['joint prover tiny', 'joint small', 'joint big polish']],
])('gives every lane a thread, and balances the greedy ones: %j', (seats) => {
  const namesAt = (seat) =>
    lanesAt(seat, seats.length, LANES)
      .map((lane) => lane.name)
      .join(' ');
  expect(seats.map((_, seat) => namesAt(seat))).toEqual(seats);
});
