import { expect, test } from 'vitest';
import { GOAL } from '../../../src/game/level.ts';
import { replay } from '../../../src/game/replay.ts';
import { solveSync } from '../../../src/solver/solve.ts';
import { levelOf, WAREHOUSE } from '../../support/boards.ts';
import { only } from '../support.ts';

const LIMITS = { minimize: 'none', timeLimit: 0, workLimit: 300_000 };

test('packs a goal room with a spare goal, which the exact search cannot', () => {
  const level = { ...WAREHOUSE, squares: WAREHOUSE.squares.with(WAREHOUSE.player, GOAL) };
  expect(solveSync(level, { ...LIMITS, without: ['goal-choice'] }).status).toBe('unknown');
  expect(replay(level, solveSync(level, LIMITS).solution).won).toBe(true);
});

test('chooses again when the nearest goals cannot all be filled', () => {
  // A box on the nearest goal blocks the only way to the other box.
  const level = levelOf('#########', '#@$.  .##', '### #####', '### $.###', '#########');
  expect(solveSync(level, { ...LIMITS, workLimit: 1_000_000, ...only('goal-choice') }).pushes).toBe(5);
});

test('a level whose every choice fails is not called unsolvable', () => {
  const level = levelOf('##########', '#@$ $ ...#', '##########');
  expect(solveSync(level, { ...LIMITS, workLimit: 20_000, ...only('goal-choice') }).status).toBe('unknown');
});
