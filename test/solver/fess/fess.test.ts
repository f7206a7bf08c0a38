import { expect, test } from 'vitest';
import { replay } from '../../../src/game/replay.ts';
import { solveSync } from '../../../src/solver/solve.ts';
import { levelOf, rowsOf, WAREHOUSE } from '../../support/boards.ts';
import { plainBfs } from '../../support/plain-bfs.ts';
import { randomLevel, seededRandom } from '../../support/random-levels.ts';
import { only } from '../support.ts';

const VARIANTS = ['plan', 'free-plan', 'halfway-back', 'restarts'];
const alone = (name) => ({ minimize: 'none', ...only(name) });

test.each(VARIANTS)('%s alone solves what plain BFS solves, and never claims more', (name) => {
  const random = seededRandom(11);
  for (let round = 0; round < 60; round++) {
    const level = randomLevel(random, { maxSide: 6, maxBoxes: 3 });
    const minimum = plainBfs(level, 'pushes');
    const result = solveSync(level, alone(name));
    const board = rowsOf(level).join('\n');
    if (minimum === null) expect(result.solution, board).toBeUndefined();
    else {
      expect(result.status, board).toBe('solvable');
      expect(result.lowerBound, board).toBeLessThanOrEqual(minimum);
    }
  }
});

test('a satisficing search that runs out of moves proves nothing', () => {
  const level = levelOf('#########', '#@$ $ ..#', '#########');
  expect(solveSync(level, alone('halfway-back')).status).toBe('unknown');
  expect(solveSync(level, { minimize: 'none' }).status).toBe('unsolvable');
});

test('packs a goal room that is far beyond breadth-first search', () => {
  const limits = { minimize: 'none', timeLimit: 0, workLimit: 500_000 };
  expect(solveSync(WAREHOUSE, { ...limits, algorithm: 'bfs' }).status).toBe('unknown');
  expect(replay(WAREHOUSE, solveSync(WAREHOUSE, limits).solution).won).toBe(true);
});

test.each([20_000, 300_000])('repeats exactly under a work limit of %i, whatever ran before', (workLimit) => {
  const run = () => ({ ...solveSync(WAREHOUSE, { timeLimit: 0, workLimit }), seconds: 0 });
  const first = run();
  solveSync(randomLevel(seededRandom(workLimit)));
  expect(run()).toEqual(first);
});
