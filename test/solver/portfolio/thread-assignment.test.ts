import { expect, test } from 'vitest';
import { LevelSolver } from '../../../src/solver/portfolio/level-solver.ts';
import { createSharedSearchMemory, SharedSearchState } from '../../../src/solver/portfolio/shared-search.ts';
import { strategiesForThread } from '../../../src/solver/portfolio/thread-assignment.ts';
import { solveSync } from '../../../src/solver/solve.ts';
import { WAREHOUSE } from '../../support/boards.ts';
import { only } from '../support.ts';

const FINDING = { phase: 'untilFirstSolution', placement: 'leastLoaded' };
const SOME = [
  { name: 'joint', weight: 1, placement: 'everyThread' },
  { name: 'prover', weight: 9, placement: 'roundRobin' },
  { name: 'big', weight: 3, group: 'a', ...FINDING },
  { name: 'twin', weight: 2, group: 'a', ...FINDING },
  { name: 'small', weight: 4, group: 'b', ...FINDING },
  { name: 'tiny', weight: 1, group: 'c', ...FINDING },
];
const RIVAL = { name: 'rival', weight: 2, placement: 'roundRobin' };
const POLISH = { name: 'polish', weight: 3, phase: 'afterFirstSolution', placement: 'lastThread' };

const namesAt = (threadIndex, threadCount, strategies) =>
  strategiesForThread(threadIndex, threadCount, strategies, ({ weight }) => weight)
    .map(({ name }) => name)
    .join(' ');

test.each([
  [['joint prover big twin small tiny']],
  [['joint prover small tiny', 'joint big twin']],
  [['joint prover tiny', 'joint small', 'joint big twin']],
])('gives every strategy a thread, and balances the groups: %j', (threads) => {
  expect(threads.map((_, threadIndex) => namesAt(threadIndex, threads.length, SOME))).toEqual(threads);
});

test.each([
  [['joint prover big twin small tiny rival polish']],
  [['joint prover small tiny rival', 'joint big twin polish']],
  [['joint prover tiny', 'joint small rival', 'joint big twin polish']],
])('keeps the provers off the thread of the optimizer: %j', (threads) => {
  expect(threads.map((_, threadIndex) => namesAt(threadIndex, threads.length, [...SOME, RIVAL, POLISH]))).toEqual(
    threads,
  );
});

test('places the groups that start at once first, and then the heaviest', () => {
  const groups = [2, 1, 3, 4].map((weight, late) => ({
    name: weight,
    group: `${weight}`,
    weight,
    delay: late,
    ...FINDING,
  }));
  expect([0, 1].map((thread) => namesAt(thread, 2, groups))).toEqual(['1 4', '2 3']);
});

test('a group with a head start stays with the leader', () => {
  const strategies = SOME.map((each) => (each.name === 'twin' ? { ...each, headStart: 1 } : each));
  expect(namesAt(0, 2, strategies)).toBe('joint prover big twin');
});

test('a second thread leaves the course of a search as it is', () => {
  const names = ['plan', 'repair'];
  const options = { minimize: 'none', timeLimit: 0, workLimit: 2_000_000, ...only(...names) };
  const alone = names.map((name) => solveSync(WAREHOUSE, { ...options, ...only(name) }).solution);
  expect(alone).not.toContain(undefined);
  expect(alone).toContain(solveSync(WAREHOUSE, options).solution);
  for (const fastThread of [0, 1]) {
    const memory = createSharedSearchMemory();
    const threads = [true, false].map((leads) =>
      new LevelSolver(WAREHOUSE, options, new SharedSearchState(memory, leads)).solve(),
    );
    let leader = threads[0].next();
    for (let turn = 1; !leader.done; turn++) {
      if (turn % 20 === 0 ? fastThread === 0 : fastThread === 1) threads[1].next();
      else leader = threads[0].next();
    }
    expect(alone).toContain(leader.value.solution);
  }
});

test('the leader runs a copy of `repair` with another seed, and learns who found a solution', () => {
  const options = { minimize: 'none', timeLimit: 0, workLimit: 2_000_000, ...only('repair') };
  const [byCopy, byOriginal] = [false, true].map((helperRuns) => {
    const memory = createSharedSearchMemory();
    const [leader, helper] = [true, false].map((leads) =>
      new LevelSolver(WAREHOUSE, options, new SharedSearchState(memory, leads)).solve(),
    );
    while (helperRuns && !helper.next().done);
    for (;;) {
      const { done, value } = leader.next();
      if (done) return value;
    }
  });
  expect([byCopy.foundBy, byOriginal.foundBy]).toEqual(['repair', 'repair']);
  expect(byOriginal.solution).toBe(solveSync(WAREHOUSE, options).solution);
  expect(byCopy.solution).not.toBe(byOriginal.solution);
});

test('the leader takes back the strategies of a helper that has fallen silent', () => {
  const sharedSearch = createSharedSearchMemory();
  expect(new SharedSearchState(sharedSearch, false).threadIndex).toBe(1);
  const { status } = solveSync(WAREHOUSE, { sharedSearch, minimize: 'moves', timeLimit: 0, workLimit: 600_000 });
  expect(status).toBe('solvable');
});
