import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { PassThrough, Readable } from 'node:stream';
import { expect, test, vi } from 'vitest';
import { makeSettings } from '../../../src/check/settings.ts';
import { MAX_LINE_BYTES } from '../../../src/run/serve/lines.ts';
import { serve } from '../../../src/run/serve/serve.ts';
import { GRADED } from '../../solver/support.ts';
import { rowsOf as rowsOfLevel } from '../../support/boards.ts';
import { project, recordsIn } from '../../support/cli.ts';
import { corridor, DETOUR, ENDLESS } from '../../support/texts.ts';

const rowsOf = (text) => text.trimEnd().split('\n');
const rows = rowsOf(corridor(2));
const lineOf = (question) => `${typeof question === 'string' ? question : JSON.stringify(question)}\n`;
const endless = (id) => ({ id, rows: rowsOf(ENDLESS), timeLimit: 0 });
const until = (condition) => vi.waitUntil(condition, { timeout: 100_000, interval: 5 });

function serveHere(input, options) {
  const { signal } = new AbortController();
  return serve(input, makeSettings('solve'), { read: {}, threads: 1, signal, ...options });
}

async function outputFor(...questions) {
  const write = vi.fn();
  await serveHere(Readable.from(questions.map((question) => Buffer.from(lineOf(question)))), { write });
  return write.mock.calls.join('');
}

/** The answers in the order of their questions. */
async function ask(...questions) {
  const lineIn = ({ level, problems }) => level ?? problems[0].line;
  return recordsIn(await outputFor(...questions)).sort((a, b) => lineIn(a) - lineIn(b));
}

const refusal = (id, message) => ({ id, status: 'invalid', problems: [{ message: expect.stringContaining(message) }] });

test('an answer has the id of its question, digit for digit', async () => {
  const ids = [7, 'a\n\u009b', [1, { b: 2 }], 0, false];
  const big = `{"meta":{"id":1},"id":18446744073709551615,"rows":${JSON.stringify(rows)}}`;
  const answers = await ask(...ids.map((id) => ({ id, rows })), { rows }, rows);
  expect(answers.map(({ id }) => id)).toEqual([...ids, null, null]);
  expect(answers.every(({ solution, optimal }) => solution === 'RR' && optimal)).toBe(true);
  expect(await outputFor(big)).toContain('{"id":18446744073709551615,');
  expect(await outputFor({ id: ids[1], rows })).not.toContain('\u009b');
});

test('played moves come in every form that verify takes, and blocked ones can be skipped', async () => {
  const forms = ['Right', '1r', ['Right'], ['r'], [4], [0, 4], '4'];
  const answers = await ask(
    ...forms.map((played) => ({ rows, played })),
    { rows, played: 'Up || Left || Right', blockedMoves: 'skip' },
    { rows, played: [8, 8, 4, 1], blockedMoves: 'skip' },
  );
  expect(answers.map(({ solution }) => solution)).toEqual(Array(forms.length + 2).fill('R'));
  expect(
    await ask({ rows, played: 'u' }, { rows, played: '<answer>R</answer>' }, { rows, played: [[4]] }),
  ).toMatchObject([
    refusal(null, '"blockedMoves": "skip"'),
    refusal(null, 'the tag <answer>'),
    refusal(null, 'a list of them'),
  ]);
});

test('a question brings its own dialect or legend, as the environments write them', async () => {
  const grid = ['######', '#SX_√#', '#____#', '######'];
  const drawn = (symbols, pattern, end = '') =>
    grid.map(
      (row) => [...row].map((each) => pattern.replace('?', () => symbols['#_X√S'.indexOf(each)])).join('') + end,
    );
  const ragen = ['?', ' ? ', ' ? \t', '?\t'].flatMap((pattern) => [
    drawn('#_X√S', pattern),
    drawn('#_X√S', pattern).join('\n'),
  ]);
  const numbers = (symbols) => drawn(symbols, '?').map((row) => [...row].map(Number));
  const answers = await ask(
    ...ragen.map((rows) => ({ rows, dialect: 'ragen' })),
    { gamestr: `${drawn('+-@$%', '? ', ' \n').join('')}\n`, dialect: 'reasoning-gym' },
    { rows: numbers('01436'), dialect: 'gym' },
    { room_fixed: numbers('01122'), room_state: numbers('01435'), dialect: 'gym' },
    {
      rows: drawn('W.cCM', '?'),
      legend: { wall: ['W', 'V', 'U'], floor: '.', box: 'c', boxOnGoal: 'C', playerOnGoal: 'M' },
    },
  );
  expect(answers.map(({ solution }) => solution)).toEqual(Array(ragen.length + 4).fill('drruL'));
  expect(await ask({ rows: grid }, { rows: drawn('+-@$%', '? ') }, { rows, dialect: 'klingon' })).toMatchObject([
    refusal(null, '--dialect ragen'),
    refusal(null, '--dialect reasoning-gym'),
    refusal(null, 'no dialect'),
  ]);
});

test("the questions of the docs' page on training get the answers that it shows", async () => {
  const blocks = readFileSync('docs/training.md', 'utf8').matchAll(/```json\n(.*?)```/gs);
  const [question, answer, gym] = Array.from(blocks, ([, json]) => JSON.parse(json));
  expect(await ask(gym, question)).toMatchObject([{ pushes: 1 }, answer]);
});

test('next is about the position after the played moves, in any unit, and is kept unless work is the only limit', async () => {
  const room = { rows: ['#######', '#     #', '#@$ . #', '#     #', '#######'], next: true };
  const units = ['pushes', 'moves', 'none', 'pushes,moves'];
  for (const { next } of await ask(...units.map((minimize) => ({ ...room, played: 'ur', minimize }))))
    expect(next).toMatchObject({ l: { pushes: 2, moves: 3 }, u: { status: 'blocked' }, d: { status: 'unsolvable' } });
  const hard = { rows: rowsOfLevel(GRADED[20]), next: true };
  const limited = { ...hard, timeLimit: 0, workLimit: 1e6 };
  const [first, again, fresh, freshAgain] = (await ask(hard, hard, limited, limited)).map(({ work }) => work);
  expect([again < first / 5, fresh]).toEqual([true, freshAgain]);
  const [lost, named] = await ask({ ...room, played: 'urd' }, { ...room, next: 'level 2' });
  expect([lost.next.u, named.status, named.next]).toEqual([{ status: 'unsolvable' }, 'solvable', undefined]);
});

test('played moves come first', async () => {
  const room = ['######', '#    #', '#@$ .#', '######'];
  const answers = await ask(
    ...['', 'r', 'RR', 'urD', 'l', 'rrr', 'r?'].map((played) => ({ id: played, rows: room, played })),
    { rows: ['######', '#@$. #', '######'], played: 'rr' },
    { rows: ['######', '#@$  #', '######'], played: 'r' },
  );
  expect(answers).toMatchObject([
    { solution: 'RR' },
    { solution: 'R', pushes: 1, lowerBound: 1 },
    { status: 'solvable', solution: '', problems: [] },
    refusal('urD', 'Move 3 of "played", "D", goes into a box that it cannot push'),
    refusal('l', 'goes into a wall'),
    refusal('rrr', 'Move 3'),
    refusal('r?', 'is not one of'),
    { status: 'unsolvable' },
    { status: 'invalid', problems: [{ rule: 'box-goal-count', line: 9 }] },
  ]);
});

test("a question's options hold for it alone", async () => {
  const [moves, work, time, plain] = await ask(
    { rows: rowsOf(DETOUR), minimize: 'moves' },
    { rows: rowsOf(ENDLESS), workLimit: 10 },
    { rows: rowsOf(ENDLESS), timeLimit: 1e-6 },
    { rows: rowsOf(DETOUR), minimize: null },
  );
  expect([moves.lowerBound, work.reason, time.reason, plain.lowerBound]).toEqual([
    moves.moves,
    'work',
    'time',
    plain.pushes,
  ]);
  expect(moves.moves).toBeGreaterThan(plain.pushes);
});

test.each([
  { minimise: 'none' },
  { Minimize: 'none' },
  { mode: 'moves' },
  { minimize: 'move' },
  { time_limit: 1 },
  { timeLimitMs: 1 },
  { timeLimit: '1' },
  { timeLimit: -1 },
  { timeout: 1 },
  { wrokLimit: 1 },
  { workLimit: 1.5 },
  { plaeyd: ['r'] },
  { moves: 'r' },
  { moves: 'Rr' },
  { moves: ['right'] },
  { actions: [2, 2] },
  { edgeIsWall: true },
  { player: 'rr' },
  { played: { first: 'r' } },
  { algorithm: 'bfs' },
  { options: { minimize: 'moves' } },
])('%j is refused by name', async (option) => {
  expect(await ask({ id: 1, rows, ...option })).toMatchObject([refusal(1, `"${Object.keys(option)[0]}"`)]);
});

test("a game's own properties are no options", async () => {
  const own = { title: 'dull', author: 'Rudd', mood: 'Dull', par: 2, moves: 2, difficulty: 'hard', bestSolution: 'RR' };
  expect(await ask({ rows, ...own })).toMatchObject([{ title: 'dull', solution: 'RR', problems: [] }]);
});

test.each(['id', 'next', 'moves', 'played', 'legend', 'dialect', 'own'])(
  'a value of %s that nests deeply is refused for a reason',
  async (key) => {
    const deep = `${'['.repeat(100_000)}${']'.repeat(100_000)}`;
    const [{ problems }] = await ask(`{"played":["r"],"rows":${JSON.stringify(rows)},"${key}":${deep}}`);
    expect(problems[0].message).toMatch(new RegExp(`nests over 200 deep|"${key}"`));
  },
);

test('a bad line gets an invalid record, and the next is answered', async () => {
  const answers = await ask(
    '\ufeff{"id":1,"rows":["###',
    '{"id":23',
    'null',
    '',
    { id: 4 },
    { id: 5, levels: [rows, rows] },
    { id: 6, rows: ['######', '#@$%.#', '######'] },
    `{"id":7,"rows":"${'#'.repeat(MAX_LINE_BYTES)}"}`,
    `{"id":${'['.repeat(100_000)}${']'.repeat(100_000)}}`,
    `${JSON.stringify({ id: 9, rows })}\r`,
  );
  expect(answers).toMatchObject([
    refusal(1, 'not JSON'),
    refusal(null, 'not JSON'),
    refusal(null, 'is an object'),
    refusal(4, 'no level'),
    refusal(5, 'several levels'),
    { id: 6, status: 'invalid', problems: [{ rule: 'unknown-symbol', line: 7, column: 30 }] },
    { id: 7, status: 'invalid', problems: [{ rule: 'too-large' }] },
    refusal(null, 'nests over 200 deep'),
    { id: 9, level: 10, solution: 'RR' },
  ]);
});

test('lines may be cut anywhere, and the last needs no line end', async () => {
  const bytes = Buffer.from(JSON.stringify({ id: '箱', rows }));
  const write = vi.fn();
  await serveHere(Readable.from([...bytes].map((byte) => Buffer.of(byte))), { write });
  expect(recordsIn(write.mock.calls.join(''))).toMatchObject([{ id: '箱', solution: 'RR' }]);
});

test.each([
  ['the answers are not read', { rows }, () => new Promise(() => {})],
  ['the answers to bad lines are not read', {}, () => new Promise(() => {})],
  ['all threads are busy', endless(1), undefined],
])('reading stops while %s', async (_, question, backlog) => {
  let sent = 0;
  const input = new Readable({
    read: () => input.push(++sent > 20_000 ? null : lineOf({ ...question, minimize: 'moves' })),
  });
  const stop = new AbortController();
  const running = serveHere(input, { write: () => {}, backlog, signal: stop.signal });
  for (let turn = 0; turn < 100; turn++) await new Promise(setImmediate);
  stop.abort();
  await running;
  expect(sent).toBeGreaterThan(0);
  expect(sent).toBeLessThan(10_000);
});

test('reading stops after a few long questions, while all threads are busy', async () => {
  let sent = 0;
  const line = lineOf({ ...endless('x'.repeat(2 ** 19)), minimize: 'moves' });
  const input = new Readable({ read: () => input.push(++sent > 100 ? null : line) });
  const stop = new AbortController();
  const running = serveHere(input, { write: () => {}, signal: stop.signal });
  for (let turn = 0; turn < 100; turn++) await new Promise(setImmediate);
  stop.abort();
  await running;
  expect(sent).toBeGreaterThan(2);
  expect(sent).toBeLessThan(8);
});

test('a failure to read is thrown once the open questions are answered', async () => {
  const input = new PassThrough();
  input.write(lineOf({ rows }));
  await expect(serveHere(input, { write: () => input.destroy(new Error('gone')) })).rejects.toThrow('gone');
});

test('slow questions hold up no other while a thread is free, and Ctrl-C answers all that are open', async () => {
  const server = project().start('serve --threads 3 --algorithm bfs');
  const send = (question) => server.child.stdin.write(lineOf(question));
  for (const id of [1, 2]) {
    send(endless(`slow ${id}`));
    send({ id, rows });
    await until(() => server.stdout.includes(`{"id":${id},`));
  }
  for (const question of [endless('slow 3'), endless('waiting'), { id: 3 }]) send(question);
  await until(() => server.stdout.includes('{"id":3,'));
  server.child.kill('SIGINT');
  expect([await server.status, server.stderr]).toEqual([130, '']);
  const answers = recordsIn(server.stdout).map(({ id, reason, status }) => `${id}: ${reason ?? status}`);
  expect(answers.slice(0, 3)).toEqual(['1: solvable', '2: solvable', '3: invalid']);
  expect(answers.slice(3).sort()).toEqual(['slow 1', 'slow 2', 'slow 3', 'waiting'].map((id) => `${id}: interrupted`));
});

test("every question of a long input is answered once, by the config's legend and rules", () => {
  const legend = { wall: 'W', floor: '_', player: 'P', box: 'B', goal: 'G' };
  const { run } = project({
    'sokoban-solve.config.json': JSON.stringify({ legend, rules: { 'dead-box': 'warning' } }),
  });
  const boards = ['WPB_GW', 'WBP_GW'].map((row) => ['WWWWWW', row, 'WWWWWW']);
  const input = Array.from({ length: 2000 }, (_, id) => lineOf({ id, rows: boards[id % 2] })).join('');
  const { status, stdout, stderr } = run('serve --threads 2', { input });
  const answers = recordsIn(stdout).sort((a, b) => a.id - b.id);
  expect([status, stderr, answers.length]).toEqual([0, '', 2000]);
  expect(answers.every(({ id, solution }, index) => id === index && solution === ['RR'][id % 2])).toBe(true);
  expect(answers[1].problems[0]).toMatchObject({ rule: 'dead-box', severity: 'warning' });
});

test('no input is no error, and a bad flag is one before any question', () => {
  const { run } = project();
  expect(run('serve')).toMatchObject({ status: 0, stdout: '', stderr: '' });
  expect(run('serve --dialect nonsense', { input: lineOf({ rows }) })).toMatchObject({ status: 2, stdout: '' });
});

test.runIf(spawnSync('python3', ['-V']).status === 0)('the Python in the docs prints what it says', () => {
  const [, code] = /```python\n(.*?)```/s.exec(readFileSync('docs/from-code.md', 'utf8'));
  const said = [...code.matchAll(/ # (\w+)$/gm)].map(([, text]) => `${text}\n`).join('');
  expect(project({ 'ask.py': code }).shell('python3 ask.py')).toMatchObject({ status: 0, stdout: said, stderr: '' });
});
