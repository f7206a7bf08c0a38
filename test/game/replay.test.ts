import { expect, test } from 'vitest';
import { toKeys } from '../../src/game/lurd.ts';
import { replay } from '../../src/game/replay.ts';
import { levelOf, rowsOf } from '../support/boards.ts';

test('counts pushes and restores their capitals', () => {
  expect(replay(levelOf('@ $ .'), 'Rrr')).toMatchObject({ won: true, pushes: 2, moves: 3, played: 'rRR' });
});

test.each([
  ['the edge', '@$.', 'l', 'wall'],
  ['a wall', '#@$.', 'l', 'wall'],
  ['a second box', '@$$..', 'r', 'blocked-box'],
  ['a box at the edge', '.@$', 'r', 'blocked-box'],
  ['a stray letter', '@$.', 'x', 'not-a-move'],
])('%s changes nothing', (_, row, moves, reason) => {
  const result = replay(levelOf(row), moves);
  expect(result).toMatchObject({ won: false, moves: 0, badMove: { index: 0, reason } });
  expect(rowsOf(result.position)).toEqual([row]);
});

test('gives the keys of both tutorial games', () => {
  expect(toKeys('uLdR', 'wasd')).toBe('wasd');
  expect(toKeys('uLdR', 'wasz')).toBe('wazs');
});

test('mends capitals between stretches that are right, up to a bad move', () => {
  expect(replay(levelOf('@ $  .'), 'rRrlrRLx')).toMatchObject({ played: 'rRRlrRl', moves: 7, badMove: { index: 7 } });
});
