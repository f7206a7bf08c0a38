import { expect, test } from 'vitest';
import { project } from '../support/cli.ts';
import { corridor, pack } from '../support/texts.ts';

const rows = corridor(1).trim().split('\n');
const linesOf = (...answers) => answers.map((answer) => `${JSON.stringify({ rows, ...answer })}\n`).join('');
const won = { solution: 'R' };

test('an empty solution among eight gets its record', () => {
  const answers = linesOf(won, won, { solution: '' }, won, won, won, won, won);
  const { status, records, stderr } = project({ 'answers.jsonl': answers }).run('verify answers.jsonl -f jsonl');
  expect(records.map(({ ok }) => ok)).toEqual(Array(8).fill(true).with(2, false));
  expect(records[2]).toMatchObject({ level: 3, line: 3, status: 'unfinished', moves: 0 });
  expect([status, stderr]).toEqual([1, '']);
});

test.each([
  ['a.jsonl', linesOf({ solution: [] }, { solutions: ['', 'R'] }, { solution: null }), [false, false, true]],
  ['a.sok', pack(`${corridor(1)}Solution:\n`, `${corridor(1)}Solution:\nR\n`, corridor(1)), [false, true]],
])('so do the other ways to write one in %s, which lint takes for placeholders', (name, text, verdicts) => {
  const { run } = project({ [name]: text });
  expect(run(`verify ${name} -f jsonl`).records.map(({ ok }) => ok)).toEqual(verdicts);
  expect(run(`lint ${name}`).status).toBe(0);
});
