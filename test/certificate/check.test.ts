import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { BoardAnalysis } from '../../src/board/analysis.ts';
import { boardOf } from '../../src/board/board.ts';
import { checkCertificate, solveSync } from '../../src/browser.ts';
import { CertifiedBound } from '../../src/solver/proofs/certified-bound.ts';
import { contextOf, GRADED, run } from '../solver/support.ts';
import { levelOf } from '../support/boards.ts';

const HEAD = { format: 'sokoban-solve certificate', version: 1 };
const CORRIDOR = levelOf('######', '#@$ .#', '######');
const PUSHING = { direction: 'push', prices: [0], lemmas: [], starts: [] };
const ofCorridor = (fields, relaxation = {}) => ({
  ...HEAD,
  lowerBound: 2,
  relaxations: [{ ...PUSHING, ...relaxation }],
  ...fields,
});

// Users have stored such files. Never change these: add others for a new version.
test.each(JSON.parse(readFileSync(new URL('version-1.json', import.meta.url), 'utf8')))(
  'version 1 is read: $name',
  ({ rows, certificate }) => {
    const { lowerBound } = certificate;
    const verdict = { ok: true, lowerBound: lowerBound === 'infinite' ? Infinity : lowerBound };
    expect(checkCertificate(levelOf(...rows), JSON.stringify(certificate))).toEqual(verdict);
    const padded = levelOf('', ...rows.map((row) => `  ${row} `));
    expect(checkCertificate(padded, certificate)).toEqual(verdict);
    if (lowerBound !== 'infinite')
      expect(checkCertificate(padded, { ...certificate, lowerBound: lowerBound + 1 }).ok).toBe(false);
  },
);

test('the examples of the docs hold', () => {
  const page = readFileSync(new URL('../../docs/internals/certificates.md', import.meta.url), 'utf8');
  const examples = [...page.matchAll(/```text\n([^`]+)```\n\n```json\n([^`]+)```/g)];
  expect(examples).toHaveLength(2);
  for (const [, picture, certificate] of examples) {
    const level = levelOf(...picture.match(/^#.*#/gm));
    expect(checkCertificate(level, certificate)).toEqual({ ok: true, lowerBound: solveSync(level).pushes });
  }
});

test.each([
  ['a dead box', ['######', '#@ $ #', '#  . #', '#    #', '######']],
  ['a box in a sealed room', ['########', '#@$.#$.#', '########']],
  ['boxes frozen with one on a goal', ['#######', '# $* .#', '#@    #', '#######']],
  ['too few goals', ['########', '#@     #', '# $ $ .#', '#      #', '########']],
  ['no matching', ['########', '#@$ $ .#', '#      #', '# $    #', '#  . . #', '########']],
  ['no first push', ['########', '#@**   #', '### $. #', '#      #', '########']],
  ['boxes in each other’s way', ['#########', '#@$ $ ..#', '#########']],
])('%s has a certificate of no solution', (_, rows) => {
  const level = levelOf(...rows);
  const { status, certificate } = solveSync(level, { certifies: true });
  expect([status, checkCertificate(level, certificate)]).toEqual(['unsolvable', { ok: true, lowerBound: Infinity }]);
});

test.each([
  ['spare goals, which fix no parity', ['########', '#.$@$ .#', '# .    #', '########'], 3],
  ['an open edge', ['@$ .'], 2],
  ['a level that is won', ['####', '#@*#', '####'], 0],
])('%s', (_, rows, lowerBound) => {
  const level = levelOf(...rows);
  const { certificate } = solveSync(level, { certifies: true });
  expect(checkCertificate(level, certificate)).toEqual({ ok: true, lowerBound });
  expect(checkCertificate(level, { ...certificate, lowerBound: lowerBound + 1 }).ok).toBe(false);
});

test('asking changes no answer, and a bound that A* proves first is proved again', () => {
  const [plain, asked] = [false, true].map((certifies) => solveSync(GRADED[21], { certifies, timeLimit: 0 }));
  expect(asked).toMatchObject({ solution: plain.solution, lowerBound: plain.lowerBound, optimal: true });
  expect(plain).not.toHaveProperty('certificate');
  expect(checkCertificate(GRADED[21], asked.certificate)).toEqual({ ok: true, lowerBound: plain.pushes });
  const without = ['waste', 'zones', 'blocking'];
  expect(solveSync(GRADED[21], { certifies: true, timeLimit: 0, without }).noCertificate).toBe('method');
});

test('writing ends at a signal, and where it would be endless', () => {
  const board = boardOf(CORRIDOR);
  const certified = new CertifiedBound(CORRIDOR, board, new BoardAnalysis(board));
  certified.offer(4, function* () {
    for (;;) yield;
  });
  const outcome = (aborted) => run(contextOf(CORRIDOR), certified.certificateOf(4, { aborted }));
  expect([outcome(true), outcome(false)]).toEqual([{ noCertificate: 'interrupted' }, { noCertificate: 'size' }]);
});

test('a lemma must hold for an exit too, and may not cite itself', () => {
  // Either would prove that the box can never get to its goal.
  const onGoal = { boxes: [3], player: 0, waste: 'infinite', cases: [] };
  const circular = { boxes: [1], player: 0, waste: 'infinite', cases: [[1, 'r', [0]]] };
  expect(checkCertificate(CORRIDOR, ofCorridor({}, { lemmas: [onGoal] })).fault).toContain('"exit"');
  expect(checkCertificate(CORRIDOR, ofCorridor({}, { lemmas: [circular] })).fault).toContain('cites lemma 0');
});

test.each([
  ['{"format":', 'not JSON'],
  ['null', '"format"'],
  [ofCorridor({ version: 2 }), '"version"'],
  [ofCorridor({ lowerBound: 1.5 }), '"lowerBound"'],
  [ofCorridor({ lowerBound: 3 }), 'only 2'],
  [ofCorridor({ relaxations: Array(9).fill(PUSHING) }), 'more than 8 relaxations'],
  [ofCorridor({}, { prices: [2 ** 30 + 1] }), '"prices"'],
  [ofCorridor({}, { prices: [-(2 ** 30)] }), 'potential'],
  [ofCorridor({}, { prices: Array(1) }), '"prices"'],
  [ofCorridor({ note: 1n }), 'as JSON'],
  [undefined, '"format"'],
  ['['.repeat(2 ** 23), 'lists and objects'],
  [' '.repeat(2 ** 25 + 1), '32 MiB'],
])('refusal %# names its cause', (certificate, cause) => {
  expect(checkCertificate(CORRIDOR, certificate)).toEqual({ ok: false, fault: expect.stringContaining(cause) });
});

test('an object is read once, so a getter cannot show one proof to the check of its form and another to the rules', () => {
  // A lemma without boxes has no action to answer for, and applies everywhere.
  const boxless = { boxes: [], player: 0, waste: 100, cases: [] };
  const forged = [{ ...PUSHING, lemmas: [boxless], starts: [[0, [0]]] }];
  for (let honestReads = 0; honestReads < 4; honestReads++) {
    let reads = 0;
    const get = () => (reads++ < honestReads ? [PUSHING] : forged);
    const certificate = Object.defineProperty(ofCorridor({ lowerBound: 100 }), 'relaxations', { get });
    expect([checkCertificate(CORRIDOR, certificate).ok, reads]).toEqual([false, 1]);
  }
});

test.each([{ relaxations: 'junk' }, { relaxations: [{}] }, { shortOfGoals: [-1] }])(
  'the form counts even where the level alone ends the check: %j',
  (damage) => {
    const stuck = levelOf('#####', '#@.$#', '#####');
    expect(checkCertificate(stuck, ofCorridor()).ok).toBe(true);
    expect(checkCertificate(stuck, ofCorridor(damage)).ok).toBe(false);
  },
);

test('too many lemmas for a floor are refused before any work on them', () => {
  const hall = levelOf('@$.', ...Array(89).fill(' '.repeat(90)));
  const lemmas = Array(34_000).fill({ boxes: [1], player: 0, waste: 0, cases: [] });
  expect(checkCertificate(hall, ofCorridor({}, { lemmas })).fault).toContain('too many lemmas');
});

test('a huge floor is refused before any work on it', () => {
  const hall = levelOf('@$.', ...Array(100).fill(' '.repeat(100)));
  expect(checkCertificate(hall, ofCorridor()).fault).toContain('8192 floor squares');
});
