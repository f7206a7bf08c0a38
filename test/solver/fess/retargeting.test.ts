import { expect, test } from 'vitest';
import { replay } from '../../../src/game/replay.ts';
import { retargeting } from '../../../src/solver/fess/retargeting.ts';
import { solveSync } from '../../../src/solver/solve.ts';
import { CRAMPED_ROOMS, rowsOf } from '../../support/boards.ts';
import { plainBfs } from '../../support/plain-bfs.ts';
import { randomLevel, seededRandom } from '../../support/random-levels.ts';
import { contextOf, crowdedCases, only, run } from '../support.ts';

function retarget(level, work) {
  const context = contextOf(level, { minimize: 'none' });
  if (context) run(context, retargeting(context).task, work);
  return context;
}

test('solves what plain BFS solves, and nothing else', () => {
  const random = seededRandom(13);
  let solved = 0;
  for (let round = 0; round < 80; round++) {
    const level = randomLevel(random, { maxSide: 6, maxBoxes: 3 });
    const context = retarget(level, 20_000);
    if (!context) continue;
    expect(context.bounds.isSettled, rowsOf(level).join('\n')).toBe(plainBfs(level, 'pushes') !== null);
    if (context.bounds.isSettled) solved++;
  }
  expect(solved).toBeGreaterThan(5);
});

test('does so too in the portfolio, on levels with as many boxes as it needs there', () => {
  const verdicts = [...crowdedCases(3, 20)].map(({ level, isSolvable, picture }) => {
    const { foundBy } = solveSync(level, { minimize: 'none', timeLimit: 0, workLimit: 20_000, ...only('retarget') });
    expect(foundBy, picture).toBe(isSolvable ? 'retarget' : undefined);
    return isSolvable;
  });
  expect(new Set(verdicts).size).toBe(2);
});

test('solves a row of cramped rooms, whose positions multiply', () => {
  expect(replay(CRAMPED_ROOMS, retarget(CRAMPED_ROOMS, 1_000_000).bounds.played.played).won).toBe(true);
});
