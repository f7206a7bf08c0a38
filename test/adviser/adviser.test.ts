import { expect, test } from 'vitest';
import { Adviser } from '../../src/adviser/adviser.ts';
import { IncrementalSolver } from '../../src/adviser/incremental-solver.ts';
import { Game } from '../../src/game/game.ts';
import { BOX, DIRECTIONS } from '../../src/game/level.ts';
import { directionOf } from '../../src/game/lurd.ts';
import { replay } from '../../src/game/replay.ts';
import { Timeline } from '../../src/game/timeline.ts';
import { runToEnd, solveSync } from '../../src/solver/solve.ts';
import { GRADED, knownSolutions } from '../solver/support.ts';
import { CRAMPED_ROOMS, levelOf, rowsOf, WAREHOUSE } from '../support/boards.ts';
import { plainBfs } from '../support/plain-bfs.ts';
import { randomLevel, seededRandom } from '../support/random-levels.ts';

const ROUNDS = 12;
const CRAMPED = GRADED[22];

const distanceIn = (answer, unit) =>
  answer.status === 'unsolvable' ? null : answer.optimal ? answer[unit] : answer.status;

function withBoxes(level, boxes) {
  return { ...level, squares: level.squares.map((flags, square) => (boxes.includes(square) ? flags : flags & ~BOX)) };
}

async function checkPosition(adviser, game, unit) {
  const picture = rowsOf(game).join('\n');
  const distance = plainBfs(game, unit);
  const [next, hint, blame] = await Promise.all([adviser.next(game), adviser.hint(game), adviser.blame(game)]);
  for (const direction of DIRECTIONS) {
    const after = new Game(game);
    const expected = /walk|push/.test(after.move(direction)) ? plainBfs(after, unit) : 'blocked';
    expect(distanceIn(next['lurd'[direction]], unit), `${'lurd'[direction]} on\n${picture}`).toBe(expected);
  }
  expect(distanceIn(hint, unit), picture).toBe(distance);
  expect(blame.boxes.length > 0, picture).toBe(distance === null);
  if (distance !== null) expect(replay(game, hint.solution).won, picture).toBe(true);
  else expect(plainBfs(withBoxes(game, blame.boxes), 'pushes'), picture).toBeNull();
  return hint;
}

// In half a MiB there is room for one level at most, so each question on the other level drops all that was kept.
test.each([
  ['pushes', 0, 64],
  ['moves', 0, 64],
  ['pushes', 1, 64],
  ['moves', 2, 64],
  ['pushes', 0, 1],
  ['moves', 1, 1],
  ['moves', 0, 0.5],
])('%s hold by plain BFS along play with undo, with %i spare goals and %f MiB', async (unit, spareGoals, memory) => {
  const random = seededRandom(unit.length + spareGoals + memory * 10);
  const adviser = new Adviser({ minimize: unit, timeLimit: 0, memory });
  const seen = { solvable: 0, unsolvable: 0 };
  for (let round = 0; round < ROUNDS; round++) {
    const games = [0, 1].map(() => new Timeline(randomLevel(random, { maxSide: 5, spareGoals, damage: 0.2 })));
    for (let step = 0; step < 16; step++) {
      const timeline = games[(step >> 2) % 2];
      const { status, hint } = await checkPosition(adviser, timeline.game, unit);
      seen[status]++;
      const choice = random();
      if (choice < 0.25) timeline.seek(timeline.moves - 3);
      else if (choice < 0.5) for (const letter of hint ?? '') timeline.move(directionOf(letter));
      else for (let moves = 0; moves < 4; moves++) timeline.move(Math.floor(random() * 4));
    }
  }
  expect(Math.min(seen.solvable, seen.unsolvable)).toBeGreaterThan(15);
});

test.each([
  ['pushes', GRADED[25]],
  ['moves', GRADED[17]],
])('searches for %s that are cut short leave only true bounds behind', (minimize, level) => {
  const random = seededRandom(3);
  let open = 0;
  for (let round = 0; round < 3; round++) {
    const solver = new IncrementalSolver(64);
    const timeline = new Timeline(level);
    for (let step = 0; step < 8; step++) {
      const cut = runToEnd(solver.solving(timeline.game, { minimize, workLimit: 1 + Math.floor(random() * 300) }));
      const distance = solveSync(timeline.game, { minimize })[minimize] ?? Infinity;
      expect(cut.lowerBound ?? Infinity).toBeLessThanOrEqual(distance);
      expect(cut[minimize] ?? Infinity).toBeGreaterThanOrEqual(distance);
      if (cut.reason) open++;
      if (distance === Infinity) timeline.seek(timeline.moves - 3);
      else for (let moves = 0; moves < 3; moves++) timeline.move(Math.floor(random() * 4));
    }
  }
  expect(open).toBeGreaterThan(5);
});

test('along known solutions, no position is lost and no bound exceeds what remains', () => {
  const solver = new IncrementalSolver(64);
  for (const { name, level, solution } of knownSolutions(Number(process.env.SOLUTION_STRIDE ?? 97))) {
    const timeline = new Timeline(level, solution);
    // From the end backward, so that the first position is the least like the start.
    for (let part = 7; part >= 0; part--) {
      timeline.seek(Math.floor((solution.length * part) / 8));
      const rest = replay(timeline.game, solution.slice(timeline.moves));
      for (const minimize of ['pushes', 'moves']) {
        const { lowerBound } = runToEnd(solver.solving(timeline.game, { minimize, workLimit: 1500 }));
        expect(lowerBound, `${name} after ${timeline.moves} moves`).toBeLessThanOrEqual(rest[minimize]);
      }
    }
  }
});

test('a box that is frozen on its goal in the first position may move in a later one', async () => {
  const adviser = new Adviser();
  expect(await adviser.solve(levelOf('#######', '#*    #', '#  @$.#', '#######'))).toMatchObject({ pushes: 1 });
  expect(await adviser.solve(levelOf('#######', '#. $  #', '#  @$.#', '#######'))).toMatchObject({ pushes: 3 });
});

test('what it keeps makes later questions cheap, and stays within its memory', () => {
  const solver = new IncrementalSolver(4);
  const workOn = (position) => runToEnd(solver.solving(position, { minimize: 'moves' })).work;
  const first = workOn(CRAMPED);
  const { solution } = solveSync(CRAMPED, { minimize: 'moves' });
  expect(workOn(replay(CRAMPED, solution.slice(0, 5)).position)).toBeLessThan(first / 20);
  const random = seededRandom(1);
  for (let round = 0; round < 50; round++) workOn(randomLevel(random));
  expect(solver.bytesKept).toBeLessThanOrEqual(4 * 2 ** 20);
  expect(workOn(CRAMPED)).toBe(first);
});

test('hints win a level whose minimum is out of reach, and only the first one takes long', async () => {
  const adviser = new Adviser({ minimize: 'moves', workLimit: 300_000, timeLimit: 0 });
  const game = new Game(WAREHOUSE);
  const works = [];
  for (let moves = 0; moves < 12; moves++) {
    const { hint, work, optimal } = await adviser.hint(game);
    expect(optimal).toBe(false);
    works.push(work);
    game.move(directionOf(hint[0]));
  }
  expect(Math.max(...works.slice(1))).toBeLessThan(25_000);
  expect(replay(game, (await adviser.hint(game)).solution).won).toBe(true);
});

test('a solution that it is taught gives hints with no search for one', async () => {
  const adviser = new Adviser({ workLimit: 100 });
  expect((await adviser.hint(WAREHOUSE)).status).toBe('unknown');
  const { solution, pushes } = solveSync(WAREHOUSE, { minimize: 'none' });
  await adviser.learn(WAREHOUSE, solution);
  const game = new Game(WAREHOUSE);
  for (let left = pushes; !game.won; left--) {
    const answer = await adviser.hint(game);
    expect(answer.pushes).toBeLessThanOrEqual(left);
    for (const letter of answer.hint) game.move(directionOf(letter));
  }
  await expect(adviser.learn(WAREHOUSE, 'l')).rejects.toThrow('does not win');
  expect(await adviser.hint(game)).toMatchObject({ hint: '', pushes: 0 });
});

test('a signal ends a question with what is known, and the next one is answered', async () => {
  const adviser = new Adviser({ timeLimit: 0 });
  const stop = new AbortController();
  const endless = adviser.next(CRAMPED_ROOMS, { signal: stop.signal, onProgress: () => stop.abort() });
  const waiting = adviser.hint(levelOf('#####', '#@$.#', '#####'));
  expect((await endless).r).toMatchObject({ status: 'unknown', reason: 'interrupted' });
  expect((await waiting).hint).toBe('R');
});

test('it blames boxes that are stuck only together, though none is frozen or on a dead square', async () => {
  const level = levelOf('########', '#  #  .#', '#@$ $ .#', '#  # $.#', '########');
  const { boxes, smallest } = await new Adviser().blame(level);
  expect([boxes, smallest]).toEqual([[18, 20], true]);
});
