import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Game } from '../../src/game/game.ts';
import { solveSync } from '../../src/solver/solve.ts';
import { rowsOf, WAREHOUSE } from '../support/boards.ts';
import { project } from '../support/cli.ts';
import { plainBfs } from '../support/plain-bfs.ts';
import { randomLevel, seededRandom } from '../support/random-levels.ts';

const ROOM = ['#######', '#     #', '#@$ . #', '#     #', '#######'];
const LENIENT = '--rule box-goal-count=off --rule unreachable-piece=off';

function verify(answers, flags = '') {
  const input = answers.map((answer) => `${JSON.stringify(answer)}\n`).join('');
  return project({ 'answers.jsonl': input }).run(`verify answers.jsonl --format jsonl ${flags}`.trim());
}

test('a missing answer is graded as an empty one, and fails', () => {
  const { status, records } = verify(
    [{ rows: ROOM, solution: 'RR' }, { rows: ROOM, solution: null }, { rows: ROOM }],
    '--grade',
  );
  expect([status, records]).toMatchObject([1, [{ ok: true }, { ok: false, minimum: 2 }, { ok: false, minimum: 2 }]]);
});

/** By playing every move, with a plain search after each. */
function gradeOf(level, moves, unit) {
  const game = new Game(level);
  const minimum = plainBfs(level, unit);
  const counts = { pushes: 0, moves: 0 };
  let lostAt = minimum === null ? 0 : null;
  for (const [index, letter] of [...moves].entries()) {
    const outcome = game.move('lurd'.indexOf(letter.toLowerCase()));
    counts.pushes += Number(outcome === 'push');
    counts.moves += Number(outcome === 'push' || outcome === 'walk');
    if (outcome === 'push' && lostAt === null && plainBfs(game, 'pushes') === null) lostAt = index + 1;
  }
  if (game.won) return { minimum, lostAt, excess: counts[unit] - minimum };
  return { minimum, lostAt, remaining: plainBfs(game, unit) ?? undefined };
}

// With 3 MiB it keeps one level at a time, and these answers take turns between two.
test.each([
  ['pushes', 0, 256],
  ['moves', 1, 256],
  ['moves', 0, 3],
  ['pushes', 1, 3],
])('grades in %s hold by plain BFS, with %i spare goals and %i MiB', (unit, spareGoals, memory) => {
  const random = seededRandom(memory + spareGoals);
  const walk = (length) => Array.from({ length }, () => 'lurd'[Math.floor(random() * 4)]).join('');
  const cases = Array.from({ length: 15 }).flatMap(() => {
    const levels = [0, 1].map(() => randomLevel(random, { maxSide: 5, spareGoals, damage: 0.2 }));
    return [0, 1, 2, 3, 4, 5].map((turn) => {
      const level = levels[turn % 2];
      const { solution = '' } = solveSync(level);
      return { level, moves: turn < 2 ? solution : solution.slice(0, random() * solution.length) + walk(25) };
    });
  });
  const answers = cases.map(({ level, moves }) => ({ rows: rowsOf(level), solution: moves }));
  const { records } = verify(answers, `--grade --minimize ${unit} --memory ${memory} --blocked-moves skip ${LENIENT}`);
  expect(records).toHaveLength(cases.length);
  for (const [index, { status, minimum, lostAt, excess, remaining }] of records.entries()) {
    const { level, moves } = cases[index];
    if (status !== 'invalid')
      expect({ minimum, lostAt, excess, remaining }, JSON.stringify(answers[index])).toEqual(
        gradeOf(level, moves, unit),
      );
  }
  for (const field of ['lostAt', 'remaining'])
    expect(records.filter((record) => record[field]).length).toBeGreaterThan(5);
});

test("answers are read in the forms that models give, and the docs' are graded as they say", () => {
  const solutions = [
    'Right || Right',
    ['Right', 'Right'],
    'R || R',
    '4 0 4',
    [4, 4],
    '6 5 4 4',
    '8',
    '4 12',
    '<answer>RR</answer>',
  ];
  const { records } = verify(solutions.map((solution) => ({ rows: ROOM, solution })));
  expect(records.map(({ status }) => status)).toEqual([...Array(6).fill('won'), 'illegal', 'unreadable', 'unreadable']);
  expect(records.at(-1).message).toMatch(/the tag <answer>/);
  const shown = readFileSync('docs/training.md', 'utf8').match(/^\{"rows".*/gm);
  expect(verify(shown.map(JSON.parse), '--grade --minimize moves').records).toMatchObject([
    { minimum: 2, excess: 2, lostAt: null, message: expect.stringMatching(/2 over the minimum of 2 moves/) },
    { minimum: 2, lostAt: 3, message: expect.stringMatching(/lost at move 3/) },
  ]);
});

test('a tag on the command line is named, and not taken for a file', () => {
  const { status, stdout } = project({ 'level.txt': ROOM.join('\n') }).run([
    'verify',
    'level.txt',
    '<answer>RR</answer>',
  ]);
  expect([status, stdout]).toEqual([1, expect.stringContaining('It holds the tag <answer>')]);
});

test("a game's own numbers in a solution do not fail lint", () => {
  const { run } = project({ 'level.json': JSON.stringify({ rows: ROOM, solution: [1, 1] }) });
  expect(run('lint level.json').status).toBe(0);
});

test('what a limit leaves open is left out', () => {
  const [record] = verify(
    [{ rows: rowsOf(WAREHOUSE), solution: 'l' }],
    '--grade --work-limit 50 --time-limit 0',
  ).records;
  expect(record.message).toMatch(/left open at which move.*left the minimum open/);
  expect(Object.keys(record)).not.toEqual(expect.arrayContaining([expect.stringMatching(/minimum|lostAt|remaining/)]));
  expect(verify([{ rows: ROOM, solution: 'RR' }], '--minimize moves')).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/need --grade/),
  });
});

test('an answer with a slip gets one record, and no excess even if the moves before the slip win', () => {
  const answers = [['Right', 'Jump'], 'RR because'].map((solution) => ({ rows: ROOM, solution }));
  const { records } = verify(answers, '--grade');
  expect(records.map(({ status, excess, remaining }) => [status, excess, remaining])).toEqual([
    ['unreadable', undefined, 2],
    ['illegal', undefined, 0],
  ]);
});
