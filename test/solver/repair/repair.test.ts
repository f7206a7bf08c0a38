import { expect, test } from 'vitest';
import { replay } from '../../../src/game/replay.ts';
import { pathRepair } from '../../../src/solver/repair/repair.ts';
import { solveSync } from '../../../src/solver/solve.ts';
import { OutOfMemory } from '../../../src/solver/state/memory-account.ts';
import { CRAMPED_ROOMS, levelOf, rowsOf, WAREHOUSE } from '../../support/boards.ts';
import { plainBfs } from '../../support/plain-bfs.ts';
import { randomLevel, seededRandom } from '../../support/random-levels.ts';
import { contextOf, crowdedCases, only, run } from '../support.ts';

function repair(level, work, options = {}) {
  const context = contextOf(level, { minimize: 'none', ...options });
  if (context) run(context, pathRepair(context).task, work);
  return context;
}

const solveAlone = (level, workLimit) =>
  solveSync(level, { minimize: 'none', timeLimit: 0, workLimit, ...only('repair') });

test('solves what plain BFS solves, and nothing else', () => {
  const random = seededRandom(23);
  let solved = 0;
  for (let round = 0; round < 100; round++) {
    const level = randomLevel(random, { maxSide: 6, maxBoxes: 3 });
    const context = repair(level, 10_000);
    if (!context) continue;
    expect(context.bounds.isSettled, rowsOf(level).join('\n')).toBe(plainBfs(level, 'pushes') !== null);
    if (context.bounds.isSettled) solved++;
  }
  expect(solved).toBeGreaterThan(10);
});

test('does so too in the portfolio, on levels of a dozen boxes', () => {
  const verdicts = [...crowdedCases(7, 30)].map(({ level, isSolvable, picture }) => {
    expect(solveAlone(level, 20_000).foundBy, picture).toBe(isSolvable ? 'repair' : undefined);
    return isSolvable;
  });
  expect(new Set(verdicts).size).toBe(2);
});

test('solves a row of cramped rooms', () => {
  expect(replay(CRAMPED_ROOMS, repair(CRAMPED_ROOMS, 2_000_000).bounds.played.played).won).toBe(true);
});

test('solves a level of 600 boxes, for which FESS is not made', () => {
  const level = levelOf(
    '@',
    ...Array(20)
      .fill([' $.'.repeat(30), ''])
      .flat(),
  );
  expect(solveAlone(level, 3_000_000).status).toBe('solvable');
});

test('takes no more memory as it goes on, and keeps to the budget', () => {
  const unsolvable = levelOf('#########', '#@$ $ ..#', '#########');
  expect(repair(unsolvable, 500_000, { mebibytes: 4 }).bounds.isSettled).toBe(false);
  expect(() => repair(CRAMPED_ROOMS, 10_000, { mebibytes: 1 })).toThrow(OutOfMemory);
});

test('a level that is soon solved pays nothing for it', () => {
  const workOf = (without) => solveSync(WAREHOUSE, { minimize: 'none', timeLimit: 0, without }).work;
  expect(workOf([])).toBe(workOf(['repair']));
});
