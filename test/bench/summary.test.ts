import { describe, expect, test } from 'vitest';
import { withComparison } from '../../src/bench/compare.ts';
import { chartsOf } from '../../src/bench/curves.ts';
import { seriesOf, timeRatios, wrongAnswers } from '../../src/bench/series.ts';
import { benchTable } from '../../src/bench/table.ts';

const solved = (seconds, more = {}) => ({ status: 'solvable', seconds, proved: true, pushes: 5, moves: 9, ...more });
const stopped = (seconds, reason) => ({ status: 'unknown', seconds, proved: false, reason });

function series(kind, name, words, results) {
  const levels = results.map((result, index) => ({ pack: 'p', level: index + 1, id: `${index}`, ...result }));
  return seriesOf({ name, kind, words }, [{ pack: 'p', levels, seconds: 1 }], false);
}
const engine = (name, flags, ...results) => series('engine', name, `${flags} --threads 1`.split(' '), results);
const peer = (name, ...results) => series('peer', name, [name, '{}'], results);

const report = (all, more = {}) => ({
  machine: { cpu: 'Z80' },
  packs: ['p'],
  levels: all[0].levels.length,
  leftOut: [],
  skipped: [],
  timeLimit: 10,
  wholeProcess: false,
  series: all,
  ratios: timeRatios(all),
  wrongAnswers: wrongAnswers(all),
  ...more,
});
const textOf = (bench) => benchTable(bench).replace(/ +/g, ' ');

test.each([
  ['--time-limit 0.1', 'time limit 0.1 s, no work limit. It minimizes pushes, on 1 thread.'],
  ['--time-limit 0 --work-limit 5000 --memory 64', 'no time limit, work limit 5,000, memory limit 64 MiB.'],
  ['--minimize moves,pushes --time-limit 1', 'It minimizes moves, then pushes,'],
  [
    '--minimize none --without plan --time-limit 1',
    'It stops at its first solution, on 1 thread, with --without plan.',
  ],
])('an engine with %s is described by its own flags', (flags, words) => {
  expect(textOf(report([engine('e', flags, solved(0.01))]))).toContain(words);
});

test('times cover the same levels, so the weaker engine does not look faster', () => {
  const strong = engine('strong', '--time-limit 9', solved(0.001), solved(4), solved(5));
  const weak = engine('weak', '--time-limit 1', solved(0.002), stopped(1, 'time'), stopped(0.5, 'work'));
  const text = textOf(report([strong, weak]));
  expect(text).toContain(
    '1 level that each of these solves\nSolver Median Total\nstrong 1.00 ms 1.00 ms\nweak 2.00 ms',
  );
  expect(text).toContain('Not solved: 1 out of time, 1 out of work.');
});

test('not run, failed and solved 0 are three things', () => {
  const crash = { status: 'unknown', seconds: 0.1, proved: false, failure: 'SIGSEGV' };
  const all = [
    engine('first', '--time-limit 1', solved(0.1), solved(0.2)),
    engine('late', '--time-limit 1'),
    peer('broken', crash, crash),
    peer('shaky', solved(1), crash),
    peer('weak', stopped(10.5, 'time')),
  ];
  const bench = report(all, { interrupted: true });
  const text = textOf(bench);
  for (const row of ['late 0 not run -', 'broken (peer) 2 failed -', '(peer) 2 1 (1 failed) -', 'weak (peer) 1 0 -'])
    expect(text).toContain(row);
  expect(text).toContain('Interrupted: first finished 2 of 2 levels; late finished no level;');
  expect(text).not.toContain('no level in common');
  const [chart, proofs] = chartsOf(bench);
  expect(chart.heading).toBe('Levels solved, of the 1 level that every curve covers');
  expect(chart.entries.map(({ curve }) => curve?.times)).toEqual([[0.1], undefined, undefined, [1], []]);
  expect(proofs.entries.map(({ label }) => label)).toEqual(['first', 'late']);
});

test.each([
  ['its time limit', engine('e', '--time-limit 0.5', solved(0.1), stopped(0.6, 'time')), 0.5],
  ['a solution that overran the limit', engine('e', '--time-limit 0.5', solved(0.55)), 0.55],
  ['its longest run, where work ran out', engine('e', '--time-limit 9', solved(0.1), stopped(0.2, 'work')), 0.2],
  ['its longest run, with no time limit', engine('e', '--time-limit 0', solved(0.3)), 0.3],
  ['the time when a peer is killed', peer('p', solved(1)), 10.5],
])('a curve ends at %s', (_, solver, end) => {
  expect(chartsOf(report([solver]))[0].entries[0].curve.end).toBe(end);
});

test('levels and files that were left out are named', () => {
  const leftOut = [{ pack: 'p', invalid: [2, 3, 7], selected: [1, 2, 3, 7], unselected: 5 }];
  const skipped = [{ file: 'draft.xsb', reason: 'ignored' }];
  expect(
    textOf(report([engine('e', '--time-limit 1', solved(1))], { leftOut, skipped }))
      .split('\n')
      .slice(-4, -1),
  ).toEqual([
    'Left out: 5 levels of p, since --level chose only 1-3 and 7.',
    'Left out: 3 levels of p with invalid data (2-3 and 7).',
    'Left out: passed over draft.xsb: ignored by the config.',
  ]);
});

test('a proof of both counts is refuted by a solution that ties the first and beats the second', () => {
  const ours = engine('ours', '--minimize moves,pushes --time-limit 1', solved(1, { lowerBound: 9 }));
  const others = [peer('tie', solved(1, { pushes: 3 })), peer('longer', solved(1, { pushes: 3, moves: 11 }))];
  expect(wrongAnswers([ours, ...others])).toEqual([
    'p level 1: ours proved at least 5 pushes with 9 moves, but tie took 3',
  ]);
});

test('a run that the clock or a second thread shaped has no signature', () => {
  const signatureOf = (threads, reason) => {
    const levels = [{ ...stopped(1, reason), work: 3, states: 4 }];
    return seriesOf({ kind: 'engine', words: ['--threads', threads] }, [{ levels, seconds: 1 }], true).signature;
  };
  expect([signatureOf('1', 'work'), signatureOf('1', 'time'), signatureOf('2', 'work')]).toEqual([
    '3-4',
    undefined,
    undefined,
  ]);
});

describe('--compare', () => {
  const old = report([engine('e', '--time-limit 1', solved(1), solved(1))]);

  test('"unsolvable" of a level that the earlier run solved is wrong, and a loss', () => {
    const now = report([engine('e', '--time-limit 1', { status: 'unsolvable', seconds: 1, proved: false })]);
    const text = textOf(withComparison(now, old, 'old.json'));
    expect(text).toContain('WRONG p level 1: e calls it unsolvable, but e in old.json solved it');
    expect(text).toContain('- p level 1: proved, now wrong');
    expect(text).toContain('This run lacks 1 level of the earlier one.');
  });

  test.each([
    [{ wholeProcess: true }, 'Times are not compared'],
    [{ machine: { cpu: '6502' } }, 'on another processor, Z80,'],
    [{}, 'other is not compared: the earlier run has no engine of that name.'],
    [{}, 'level by level, has a median of 2.00 on the 1 level that both runs solve.'],
  ])('with %j says "%s"', (difference, words) => {
    const all = ['e', 'other'].map((name) => engine(name, '--time-limit 1', solved(2), stopped(1, 'time')));
    expect(textOf(withComparison(report(all, difference), old, 'old.json'))).toContain(words);
  });
});
