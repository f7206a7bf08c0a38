import { describe, expect, test } from 'vitest';
import { faultsOfParNames } from '../../src/check/check-file.ts';
import { makeSettings } from '../../src/check/settings.ts';
import { CONFIG_FILE, loadConfig } from '../../src/config/config.ts';
import { drawRows } from '../../src/formats/draw.ts';
import { readPack } from '../../src/formats/read.ts';
import { lint } from '../../src/library/lint.ts';
import { board, check, folderWith, parse, placesOf, ROOMY, SIMPLE, TWO_WAYS, timeless } from '../lint/support.ts';
import { plainBfs } from '../support/plain-bfs.ts';
import { randomLevel, seededRandom } from '../support/random-levels.ts';

const ROOMY_SOLUTION = check(ROOMY).solution;
const STUCK = board('######', '#@ .$#', '######');
const json = (text, properties) => JSON.stringify([{ rows: text.trimEnd().split('\n'), ...properties }]);
const rulesOf = ({ problems }) => problems.map(({ rule }) => rule);

describe('a par', () => {
  test.each([
    'Pushes: 3\nMoves: 11',
    'pushes : 3 (best)',
    'Moves: 11, Pushes: 3',
    'Pushes: 3 pushes, proved',
    'Pushes: 3.',
    'Pushes = 3',
    'Pushes:',
    'Best pushes: 9',
  ])('%j is no fault', (notes) => expect(check(`${TWO_WAYS}${notes}\n`).problems).toEqual([]));

  test.each([
    ['Pushes: 4', /can be beaten: [lurdLURD]+ takes 3 pushes.*"Pushes: 3"/],
    ['Pushes: 2', /cannot be reached: the minimum is 3 pushes/],
    ['Moves: 12', /can be beaten: [lurdLURD]{11} takes 11 moves/],
    ['Moves: 10', /cannot be reached: the minimum is 11 moves/],
    ['Moves: 1,011', /1,011 moves can be beaten/],
    ['Moves: 11, Pushes: 5', /5 pushes can be beaten/],
  ])('%j is wrong', (note, message) => {
    expect(check(`${TWO_WAYS}${note}\n`).problems).toMatchObject([
      { rule: 'wrong-par', line: 7, message: expect.stringMatching(message) },
    ]);
  });

  test("in moves leaves the record's bound in pushes", () => {
    const record = check(`${TWO_WAYS}Moves: 11\n`);
    expect(record.lowerBound).toBeLessThanOrEqual(3);
    expect(record.optimal).toBe(record.lowerBound === record.pushes);
  });

  test("is not made of a stored solution's counts", () => {
    expect(check(`${SIMPLE}\nSolution\nRlrR\nMoves: 4\nPushes: 2\n`).problems).toEqual([]);
  });

  test('that the budget cannot settle is undecided, at no more than the severity of wrong-par', () => {
    const text = `${ROOMY}Moves: ${ROOMY_SOLUTION.length}\n\nSolution\n${ROOMY_SOLUTION}\n`;
    expect(check(text, { workLimit: 1 })).toMatchObject({
      status: 'solvable',
      problems: [{ rule: 'undecided', severity: 'error', line: 7 }],
    });
    expect(check(text, { workLimit: 1, rules: { 'wrong-par': 'warning' } }).problems).toMatchObject([
      { severity: 'warning' },
    ]);
    expect(check(text, { workLimit: 1, rules: { 'wrong-par': 'off' } })).toMatchObject({ work: 0, problems: [] });
  });

  test('that a stored solution beats is wrong on any budget', () => {
    const text = `${ROOMY}Moves: 999\n\nSolution\n${ROOMY_SOLUTION}\n`;
    expect(placesOf(check(text, { workLimit: 1 }))).toEqual(['wrong-par 7:1']);
  });

  test('is not checked by solve', () => {
    expect(check(`${SIMPLE}Pushes: 7\n`, {}, 'solve').problems).toEqual([]);
  });
});

describe('no par passes unchecked:', () => {
  test.each(['two', '2.5', '2,5', '3x', '-2', '2-6', '2 or 3', '2+', '~2', '2/3', '2 3', '?', 'RR'])(
    '%j is no count',
    (par) => {
      expect(check(`${SIMPLE}Pushes: ${par}\n`).problems).toMatchObject([
        { rule: 'wrong-par', line: 4, message: expect.stringContaining('is not a count') },
      ]);
    },
  );

  test.for(['two', [2], { best: 2 }, true, -2, 2.5])('nor is the JSON %j', (pushes) => {
    expect(rulesOf(check(json(SIMPLE, { pushes })))).toEqual(['wrong-par']);
  });

  test.each([
    ['unsolvable', STUCK],
    ['invalid', board('######', '#@$..#', '######')],
    ['unknown', ROOMY],
  ])('on a level that is %s', (status, text) => {
    const record = check(`${text}Moves: two\n`, { workLimit: 1 });
    expect([record.status, rulesOf(record).includes('wrong-par')]).toEqual([status, true]);
  });

  test('where an unsolvable level is let pass', () => {
    expect(rulesOf(check(`${STUCK}Pushes: 2\n`))).not.toContain('wrong-par');
    expect(rulesOf(check(`${STUCK}Pushes: 2\n`, { rules: { unsolvable: 'off' } }))).toEqual(['wrong-par']);
  });

  test('after ten right ones', () => {
    expect(placesOf(check(`${SIMPLE}${'Pushes: 2\n'.repeat(10)}Pushes: 3\n`))).toEqual(['wrong-par 14:1']);
    expect(check(SIMPLE + 'Pushes: 3\n'.repeat(30)).problems).toHaveLength(10);
  });

  test('after a solution that it does not describe', () => {
    expect(placesOf(check(`${SIMPLE}\nSolution\nRR\nPushes: 7\n`))).toEqual(['wrong-par 7:1']);
    expect(check(`${SIMPLE}\nSolution\nRlrR\nMoves: 2\n`).problems).toEqual([]);
  });

  test("in a pack's header", async () => {
    const [first] = await lint(`Collection: Two\nPushes: 9\nMoves: arrow keys\n\nFirst\n\n${SIMPLE}Pushes: 2\n`);
    expect(placesOf(first)).toEqual(['wrong-par 2:1']);
    const [inJson] = await lint(`{"maxMoves": 9, "levels": ${json(SIMPLE, { maxMoves: 2 })}}`, {
      pars: { maxMoves: 'move-limit' },
    });
    expect(placesOf(inJson)).toEqual(['wrong-par 1:2']);
  });

  test.for(['RR', '2r', '2(R)', 'r, r', ['R', 'R'], ['right', 'right']])(
    '"moves": %j is played, and is no par',
    (moves) => {
      expect(check(json(SIMPLE, { moves }))).toMatchObject({ solution: 'RR', work: 0, problems: [] });
      expect(rulesOf(check(json(TWO_WAYS, { moves })))).toEqual(['bad-solution']);
    },
  );
});

describe("a game's own names", () => {
  const pars = { maxMoves: 'move-limit', maxPushes: 'push-limit', 'best.count': 'pushes' };

  test.each([
    (amount) => json(TWO_WAYS, { maxMoves: amount }),
    (amount) => json(TWO_WAYS, { MAX_MOVES: String(amount) }),
    (amount) =>
      json(TWO_WAYS, { meta: { hint: 'maxMoves: 1', tags: ['a'], none: {}, rules: { 'max-moves': amount } } }),
    (amount) => `${TWO_WAYS}Max moves: ${amount}\n`,
    (amount) => `${TWO_WAYS}; max_moves = ${amount}\n`,
    (amount) => `maxMoves: ${amount}\n${TWO_WAYS}`,
    (amount) => `${TWO_WAYS}\nSaved game\nu\nmaxMoves: ${amount}\n`,
  ])('state a limit in form %#', async (text) => {
    const rulesWith = async (amount) => rulesOf((await lint(text(amount), { pars: { maxMoves: 'move-limit' } }))[0]);
    expect(await Promise.all([99, 11, 10].map(rulesWith))).toEqual([[], [], ['wrong-par']]);
  });

  test.each([
    'B1Par: 2\n\nB2Par: 11\n',
    'B1Par = 2\nB2Par = 11\n',
    'Par: 2\nB1\nPar: 11\nB2',
    'B1\nPar: 2\n\nB2\nPar: 11\n',
  ])('go with their own board in %j', async (layout) => {
    const text = layout.replace('B1', SIMPLE).replace('B2', TWO_WAYS);
    const config = await loadConfig(undefined, folderWith({ [CONFIG_FILE]: '{"pars": {"par": "moves"}}' }));
    expect([...readPack(text, config.read).levels].map(({ title }) => title)).toEqual(['1', '2']);
    expect((await lint(text, { pars: { par: 'moves' } })).map(rulesOf)).toEqual([[], []]);
    expect((await lint(text, { pars: { par: 'pushes' } })).map(rulesOf)).toEqual([[], ['wrong-par']]);
  });

  test.each([
    ['a.js', 'limits: { play: { max_moves: N } }'],
    ['a.py', 'limits=dict(play=dict(max_moves=N))'],
    ['a.rs', 'limits: Limits { play: Play { hints: Some(2), max_moves: Some(N) } }'],
    ['a.rs', 'max_moves: Some(N)'],
  ])('are found in %s as %s', async (fileName, property) => {
    const rulesWith = async (amount) => {
      const source = `x = [{ map: ["######", "#@$ .#", "######"], ${property.replace('N', amount)} }]`;
      const names = { [property.startsWith('limits') ? 'limits.play.maxMoves' : 'maxMoves']: 'move-limit' };
      return rulesOf((await lint(source, { fileName, pars: names }))[0]);
    };
    expect([await rulesWith(2), await rulesWith(1)]).toEqual([[], ['wrong-par']]);
  });

  test('may be a path, and may take over a plain name', () => {
    expect(check(json(TWO_WAYS, { best: { count: 4 }, other: { count: 1 } }), { pars }).problems).toMatchObject([
      { message: expect.stringContaining('Change "best.count" to 3') },
    ]);
    expect(check(json(TWO_WAYS, { moves: 99 }), { pars: { moves: 'move-limit' } }).problems).toEqual([]);
  });

  test('may be null, and may lie inside a plain name', () => {
    const text = json(TWO_WAYS, { maxPushes: null, moves: { most: 11 }, meta: { maxMoves: null } });
    expect(check(text, { pars: { ...pars, 'moves.most': 'move-limit' } }).problems).toEqual([]);
  });

  test('a limit is searched for only until a solution meets it', () => {
    const withLimit = (maxMoves) => check(json(ROOMY, { maxMoves }), { pars });
    const { moves, work } = check(ROOMY, { minimize: 'moves' });
    expect(withLimit(999).work).toBe(check(ROOMY).work);
    expect(withLimit(moves).problems).toEqual([]);
    expect(rulesOf(withLimit(moves - 1))).toEqual(['wrong-par']);
    expect(withLimit(9).work).toBeLessThan(check(ROOMY).work + work);
    expect(timeless(withLimit(moves))).toEqual(timeless(withLimit(moves)));
  });

  test('a limit is not called wrong without a proof', () => {
    const text = json(ROOMY, { maxMoves: 30, solution: `${'lr'.repeat(20)}${ROOMY_SOLUTION}` });
    expect(rulesOf(check(text, { pars, workLimit: 1 }))).toEqual(['undecided']);
  });

  test('two limits need one solution that meets both', () => {
    const withLimits = (maxPushes, maxMoves) => rulesOf(check(json(TWO_WAYS, { maxPushes, maxMoves }), { pars }));
    expect([withLimits(3, 13), withLimits(5, 11), withLimits(3, 11)]).toEqual([[], [], ['undecided']]);
  });

  test('that no level has are reported once, as errors only for a whole project', async () => {
    const files = [json(SIMPLE), json(TWO_WAYS, { max_moves: 11, best: { count: 3 } })];
    const records = await lint(
      files.map((content, index) => ({ file: `${index}.json`, content })),
      { pars },
    );
    expect(records.map(({ problems }) => problems)).toMatchObject([
      [{ rule: 'wrong-par', severity: 'warning', message: expect.stringContaining('"maxPushes"') }],
      [],
    ]);
    const faults = faultsOfParNames(
      Object.keys(pars),
      [{ parsed: parse(files[1]), parNames: pars }],
      makeSettings('lint'),
      true,
    );
    expect(faults).toMatchObject([{ ceiling: 'error' }]);
  });

  test.each([
    [{ par: 'steps' }, /"par" cannot be a "steps".*move-limit/],
    [{ maxMoves: 'moves', max_moves: 'pushes' }, /one name/],
    [['par'], /"pars" must be an object/],
  ])('%j are refused', (bad, message) => expect(lint(SIMPLE, { pars: bad })).rejects.toThrow(message));
});

test('pars and limits are judged as plain BFS has them', () => {
  const random = seededRandom(12);
  const pars = { p: 'pushes', m: 'moves', pl: 'push-limit', ml: 'move-limit' };
  let judged = 0;
  while (judged < 20) {
    const level = randomLevel(random, { maxSide: 5, maxBoxes: 2 });
    const rows = drawRows(level);
    if (check(json(rows.join('\n'))).status !== 'solvable') continue;
    judged++;
    for (const [name, kind] of Object.entries(pars)) {
      const minimum = plainBfs(level, kind.startsWith('push') ? 'pushes' : 'moves');
      for (const excess of [-1, 0, 1]) {
        const record = check(JSON.stringify([{ rows, [name]: minimum + excess }]), {
          pars,
          rules: { 'solved-at-start': 'off' },
        });
        expect(rulesOf(record)).toEqual(excess === 0 || (excess > 0 && kind.endsWith('limit')) ? [] : ['wrong-par']);
      }
    }
  }
});
