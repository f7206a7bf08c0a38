// Pins the exact work of every strategy and mode, so that a refactoring can be checked without a stopwatch.
// A change that means to alter a search renews the file with `vitest run -u`, and says so in its commit.
import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { LevelSolver } from '../../src/solver/portfolio/level-solver.ts';
import { createSharedSearchMemory, SharedSearchState } from '../../src/solver/portfolio/shared-search.ts';
import { optimizeSync, solveSync } from '../../src/solver/solve.ts';
import { CRAMPED_ROOMS, levelOf, WAREHOUSE } from '../support/boards.ts';
import { seededRandom } from '../support/random-levels.ts';
import { MULTI_START, scrambled, strategyAlone } from './optimizer/support.ts';
import { GRADED, only } from './support.ts';

const SPARE = scrambled(seededRandom(4), { width: 12, height: 10, boxes: 9, spareGoals: 2, moves: 6000 });
const CROWD = levelOf('@'.padEnd(26), ...Array(7).fill(['  $ $ $ $ $ $ $ $ ........', '']).flat());
const LEVELS = {
  symmetric: GRADED[26],
  warehouse: WAREHOUSE,
  tangled: levelOf(
    '##############',
    '#...     ##  #',
    '#...# $$  $$ #',
    '#...    #  $ #',
    '#.  ## ##  # #',
    '#$# $  $     #',
    '# #$  $      #',
    '#  @# ##    ##',
    '##############',
  ),
  dense: levelOf(
    '##########',
    '#  . .#  #',
    '##$$. $  #',
    '#  .$# $ #',
    '# $. .#  #',
    '## $ $#..#',
    '#     $  #',
    '#  #. @  #',
    '##########',
  ),
  unsolvable: levelOf(
    '##########',
    '#  .  #  #',
    '# $$. $  #',
    '# .#$#.  #',
    '# $.  $#.#',
    '## $#$ . #',
    '#  . .$  #',
    '#  #  @  #',
    '##########',
  ),
  spare: SPARE.level,
};
const firstSolved = (level) => ({
  level,
  solution: solveSync(level, { minimize: 'none', ...only('halfway-back') }).solution,
});

const digest = (text) => (text ? createHash('sha1').update(text).digest('hex').slice(0, 8) : 'none');

function signatureOf({ work, states, lowerBound, pushes, moves, solution, reason, status }) {
  const found = `${pushes ?? '-'}/${moves ?? '-'} ${digest(solution)}`;
  return `${reason ?? status}, work ${work}, states ${states}, bound ${lowerBound}, solution ${found}`;
}

/** One line for each of the named levels. */
function solving(names, workLimit, options) {
  return names.map(
    (name) => `${name}: ${signatureOf(solveSync(LEVELS[name], { timeLimit: 0, workLimit, ...options }))}`,
  );
}

function improving({ level, solution }, workLimit, options) {
  return [signatureOf(optimizeSync(level, solution, { timeLimit: 0, workLimit, ...options }))];
}

/** Threads that share a level take time slices in a seeded order, all on this thread. One line for each. */
function interleaved(name, threads, workLimit, options) {
  const memory = createSharedSearchMemory();
  const random = seededRandom(threads);
  const runs = Array.from({ length: threads }, (_, thread) =>
    new LevelSolver(
      LEVELS[name],
      { timeLimit: 0, workLimit, memory: 256, ...options },
      new SharedSearchState(memory, thread === 0),
    ).solve(),
  );
  const results = [];
  while (Object.keys(results).length < threads) {
    const thread = Math.floor(random() * threads);
    const slice = results[thread] ? undefined : runs[thread].next();
    if (slice?.done) results[thread] = slice.value;
  }
  return [...results.map(signatureOf), `A* was shared: ${memory.proof.byteLength > 0}`];
}

function multiStartAlone({ level, solution }, work) {
  const { bounds, counter, run } = strategyAlone(level, solution, 'pushes', undefined, MULTI_START);
  counter.work = 1e7;
  run(work);
  return [`work ${Math.ceil(counter.work)}, states ${counter.states}, solution ${digest(bounds.played.played)}`];
}

const FESS = ['plan', 'free-plan', 'halfway-back', 'restarts'];
const MIXED = ['symmetric', 'tangled', 'warehouse', 'dense'];
const CASES = {
  'exact alone': () => solving([...MIXED, 'unsolvable'], 60_000, only('exact')),
  'waste alone': () => solving([...MIXED, 'unsolvable'], 60_000, only('waste')),
  'zones alone': () => solving([...MIXED, 'unsolvable'], 60_000, only('zones')),
  ...Object.fromEntries(
    FESS.map((name) => [`${name} alone`, () => solving(MIXED, 100_000, { minimize: 'none', ...only(name) })]),
  ),
  'repair alone': () => [
    ...solving([...MIXED, 'unsolvable'], 50_000, { minimize: 'none', ...only('repair') }),
    signatureOf(solveSync(CRAMPED_ROOMS, { timeLimit: 0, workLimit: 200_000, minimize: 'none', ...only('repair') })),
  ],
  'goal-choice alone': () => solving(['spare'], 100_000, { minimize: 'none', ...only('goal-choice') }),
  'blocking alone': () => solving(MIXED, 60_000, only('blocking')),
  'shorten alone, for pushes': () => improving(firstSolved(LEVELS.tangled), 100_000, only('shorten')),
  'shorten alone, for moves': () =>
    improving(firstSolved(LEVELS.tangled), 100_000, { minimize: 'moves', ...only('shorten') }),
  'shorten alone, with spare goals': () => improving(SPARE, 50_000, { minimize: 'moves', ...only('shorten') }),
  'multi-start alone': () => multiStartAlone(firstSolved(LEVELS.tangled), 400_000),
  'tidy after a proof': () => solving(['symmetric', 'warehouse'], 100_000, only('exact', 'waste', 'tidy')),
  'tidy without a limit': () => improving(SPARE, 200_000, only('exact', 'tidy')),
  ...Object.fromEntries(
    ['pushes', 'moves', 'none'].flatMap((minimize) =>
      ['auto', 'astar', 'bfs'].map((algorithm) => [
        `minimize ${minimize}, algorithm ${algorithm}`,
        () => solving(Object.keys(LEVELS), algorithm === 'auto' ? 150_000 : 20_000, { minimize, algorithm }),
      ]),
    ),
  ),
  'until multi-start joins in': () => solving(['tangled'], 1_200_000, only('exact', 'plan', 'shorten')),
  'until openings join in': () => solving(['tangled'], 1_200_000, only('exact', 'plan', 'openings')),
  ...Object.fromEntries(
    ['pushes,moves', 'moves,pushes'].map((minimize) => [
      `minimize ${minimize}`,
      () => solving(['symmetric', 'dense'], 150_000, { minimize }),
    ]),
  ),
  'restarts, with many boxes': () => [
    signatureOf(solveSync(CROWD, { timeLimit: 0, workLimit: 300_000, minimize: 'none', ...only('restarts') })),
  ],
  'out of memory': () => solving(['warehouse', 'dense'], 150_000, { memory: 1 }),
  'two threads, for pushes': () => interleaved('dense', 2, 200_000, {}),
  'three threads, for any solution': () => interleaved('tangled', 3, 100_000, { minimize: 'none' }),
  'three threads on one A*': () =>
    interleaved('dense', 3, 150_000, { startFrom: firstSolved(LEVELS.dense).solution, ...only('exact') }),
  'five threads, for moves': () => interleaved('tangled', 5, 60_000, { minimize: 'moves' }),
};

test('every strategy and mode does the same work as before', { timeout: 600_000 }, async () => {
  const lines = Object.entries(CASES).flatMap(([name, run]) => [name, ...run().map((line) => `  ${line}`)]);
  await expect(`${lines.join('\n')}\n`).toMatchFileSnapshot('signatures.txt');
});
