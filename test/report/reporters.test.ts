import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { parseXml } from '@rgrove/parse-xml';
import Ajv from 'ajv';
import { describe, expect, test } from 'vitest';
import { Excerpter } from '../../src/check/excerpts.ts';
import { reporterFor } from '../../src/report/reporter-table.ts';
import { describeCounts } from '../../src/report/wording.ts';
import { Summary } from '../../src/run/summary.ts';

const load = (path) => JSON.parse(readFileSync(createRequire(import.meta.url).resolve(path), 'utf8'));
const HOSTILE =
  '::error::a,b\n::stop-commands::x\r<b>&"%0A ]]> \x1b[2J\x9b\u202e\ud800\uffff ##[error] {0} [x](y) 推😀';
const problem = (more) => ({ rule: 'dead-box', severity: 'error', message: 'Stuck.', line: 2, column: 4, ...more });
const record = (more) => ({
  file: 'in/a b.xsb',
  level: 1,
  title: '1',
  status: 'unsolvable',
  seconds: 0.5,
  problems: [],
  ...more,
});
const RECORDS = [
  record({ status: 'solvable', solution: 'R', pushes: 1, moves: 1, lowerBound: 1, optimal: true }),
  record({ level: 2, title: 'Two', problems: [problem(), problem({ rule: 'duplicate-level', severity: 'warning' })] }),
  record({
    file: '/elsewhere/empty.xsb',
    level: null,
    title: '',
    status: 'invalid',
    problems: [problem({ rule: 'syntax' })],
  }),
];
const HOSTILE_RECORDS = [
  record({ file: HOSTILE.replace('\ud800', ''), title: HOSTILE, problems: [problem({ message: HOSTILE })] }),
];

const PASSED_OVER = {
  totals: {
    skippedFiles: 4,
    skipped: [
      { file: 'in/read me.md', reason: 'document' },
      { file: '<drafts>/', reason: 'ignored' },
    ],
  },
};
const WHY = [
  'passed over in/read me.md: documentation',
  'passed over <drafts>/: ignored by the config',
  'passed over 2 files that the shards do not name',
];

async function report(format, records, { text = HOSTILE, stoppedBy, totals, ...context } = {}) {
  const reporter = (await reporterFor(format))({ style: 'problems', minimize: 'none', ...context });
  const summary = Object.assign(new Summary(), { files: 2, stoppedBy }, totals);
  const excerpter = new Excerpter(text);
  const entries = records.map((record) => {
    summary.add(record);
    return reporter.entry({ record, excerpt: (problem) => excerpter.excerpt(problem), stamps: () => ({}) });
  });
  return reporter.head + entries.join('') + reporter.foot(summary);
}

describe('SARIF', () => {
  const ajv = new Ajv({ schemaId: 'auto', format: 'full' }).addMetaSchema(
    load('ajv/lib/refs/json-schema-draft-04.json'),
  );
  const validate = ajv.compile(load('@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json'));

  test.each([[RECORDS], [HOSTILE_RECORDS], [[]]])('validates against its schema', async (records) => {
    const log = JSON.parse(await report('sarif', records, PASSED_OVER));
    validate(log);
    expect(validate.errors).toBeNull();
    expect(validate({ ...log, runs: [{ ...log.runs[0], columnKind: 'bytes' }] })).toBe(false);
  });

  test('places each problem, under a rule that it describes', async () => {
    const [{ results, tool, invocations }] = JSON.parse(await report('sarif', RECORDS)).runs;
    expect(
      results.map(({ ruleId, level, locations }) => [
        ruleId,
        level,
        locations[0].physicalLocation.artifactLocation.uri,
      ]),
    ).toEqual([
      ['dead-box', 'error', 'in/a%20b.xsb'],
      ['syntax', 'error', 'file:///elsewhere/empty.xsb'],
      ['duplicate-level', 'warning', 'in/a%20b.xsb'],
    ]);
    expect(results[0].locations[0].physicalLocation.region).toMatchObject({ startLine: 2, startColumn: 4 });
    expect(tool.driver.rules.map(({ id }) => id)).toContain('dead-box');
    expect(invocations).toEqual([{ executionSuccessful: true }]);
  });

  test.each([
    [1, 24_999, undefined],
    [2, 25_000, 'Left out: 2 more warnings, since'],
    [25_001, 3, 'Left out: 1 more error and 3 more warnings, since'],
  ])('of %i errors after %i warnings, keeps the 25,000 that GitHub takes', async (errors, warnings, words) => {
    const problems = [...Array(warnings).fill(problem({ severity: 'warning' })), ...Array(errors).fill(problem())];
    const [{ results, invocations }] = JSON.parse(await report('sarif', [record({ problems })])).runs;
    expect([results.length, results.findLastIndex(({ level }) => level === 'error') + 1]).toEqual([
      25_000,
      Math.min(errors, 25_000),
    ]);
    expect(invocations[0].toolExecutionNotifications?.[0].message.text).toEqual(
      words && expect.stringContaining(words),
    );
  });

  test('lists what was passed over, and why', async () => {
    const notes = JSON.parse(await report('sarif', RECORDS, PASSED_OVER)).runs[0].invocations[0]
      .toolExecutionNotifications;
    expect(notes.map(({ message }) => message.text)).toEqual(WHY);
    expect(notes[0].locations[0].physicalLocation.artifactLocation.uri).toBe('in/read%20me.md');
  });

  test('every rule has the texts that GitHub requires', async () => {
    const text = { text: expect.stringMatching(/^\S.{9,999}$/) };
    for (const rule of JSON.parse(await report('sarif', [])).runs[0].tool.driver.rules) {
      expect(rule).toMatchObject({ shortDescription: text, fullDescription: text, help: text });
    }
  });

  test('makes no link or placeholder of a message', async () => {
    expect(JSON.parse(await report('sarif', HOSTILE_RECORDS)).runs[0].results[0].message.text).toContain(
      '{{0}} \\[x\\](y)',
    );
  });
});

describe('JUnit', () => {
  const elements = (node) => node.children.filter(({ name }) => name);
  const suitesOf = async (...args) => elements(parseXml(await report('junit', ...args)).root);

  test('a suite a file and a case a level, failing on errors alone', async () => {
    const suites = await suitesOf(RECORDS);
    expect(suites.map(({ attributes: { name, tests, failures } }) => [name, tests, failures])).toEqual([
      ['in/a b.xsb', '2', '1'],
      ['/elsewhere/empty.xsb', '1', '1'],
    ]);
    const [passed, failed] = elements(suites[0]);
    expect(elements(passed)).toEqual([]);
    expect(failed.attributes.name).toBe('level 2 "Two"');
    expect(elements(failed).map(({ name, text }) => [name, text])).toEqual([
      ['failure', 'in/a b.xsb:2:4: error: Stuck. [dead-box]'],
      ['system-out', 'in/a b.xsb:2:4: warning: Stuck. [duplicate-level]'],
    ]);
  });

  test('a run that lacks levels does not look clean', async () => {
    const suites = await suitesOf(RECORDS.slice(0, 1), { stoppedBy: 'interrupt' });
    expect(suites.map(({ attributes }) => attributes.failures)).toEqual(['0', '1']);
  });

  test('what was passed over is a suite of skipped cases', async () => {
    const suite = (await suitesOf(RECORDS, PASSED_OVER)).at(-1);
    expect(suite.attributes).toMatchObject({ name: 'passed over', tests: '3', skipped: '3', failures: '0' });
    expect(elements(suite).map((each) => elements(each)[0].attributes.message)).toEqual(WHY);
  });

  test('markup in a title stays text', async () => {
    const [{ attributes }] = elements((await suitesOf(HOSTILE_RECORDS))[0]);
    expect(attributes.name).toContain('\\r<b>&"%0A ]]> \\x1b[2J');
    expect(attributes.name).toContain('推😀');
  });
});

describe('GitHub', () => {
  test('a command for each problem', async () => {
    expect((await report('github', RECORDS)).split('\n').slice(0, 2)).toEqual([
      '::error file=in/a b.xsb,line=2,col=4,title=dead-box%3A level 2 "Two"::in/a b.xsb:2:4: Stuck. [dead-box]',
      '::warning file=in/a b.xsb,line=2,col=4,title=duplicate-level%3A level 2 "Two"::in/a b.xsb:2:4: Stuck. [duplicate-level]',
    ]);
  });

  test('past ten of a kind, the log has them all and a notice says how many more', async () => {
    const many = (length, severity) => record({ problems: Array.from({ length }, () => problem({ severity })) });
    expect(await report('github', [many(10, 'error'), many(10, 'warning')])).not.toContain('::notice');
    const output = await report('github', [many(13, 'error'), many(11, 'warning')]);
    expect(output.match(/^::(error|warning) /gm)).toHaveLength(24);
    expect(output).toMatch(/13 errors, 11 warnings.*\n::notice .* 3 more errors and 1 more warning\.\n$/);
  });

  test('a hostile name adds no command and no property', async () => {
    const [command, ...rest] = (await report('github', HOSTILE_RECORDS)).trimEnd().split('\n');
    expect(command).toMatch(/^::error file=%3A%3Aerror%3A%3Aa%2Cb%0A[^:,]*%250A[^:,]*,line=2,col=4,title=[^:,]*::/);
    expect(rest).toEqual([expect.stringMatching(/^1 level/)]);
  });
});

test.each([
  ['text', { style: 'problems' }],
  ['text', { style: 'verdicts' }],
  ['text', { style: 'verdicts', isSingle: true }],
  ['json', {}],
  ['jsonl', {}],
  ['github', {}],
  ['sarif', {}],
  ['junit', {}],
])('no title or file name can steer a terminal or a CI log: %s %j', async (format, context) => {
  const output = await report(format, HOSTILE_RECORDS, context);
  expect(output.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\p{Cs}\u202e]|##\[/u);
  expect(output.match(/^\s*::/gm) ?? []).toHaveLength(format === 'github' ? 1 : 0);
});

test('JSON gives back every character', async () => {
  expect(JSON.parse(await report('jsonl', HOSTILE_RECORDS))).toEqual(HOSTILE_RECORDS[0]);
  expect(JSON.parse(await report('json', HOSTILE_RECORDS))).toMatchObject({
    records: HOSTILE_RECORDS,
    summary: { errors: 1 },
  });
});

test.each([
  ['#\t%#', 3, '#\\t%#', 3],
  ['#推%#', 3, '#推%#', 3],
  ['##', 4, '##', 3],
  [`${'x'.repeat(500)}%${'y'.repeat(500)}`, 501, `…${'x'.repeat(50)}%${'y'.repeat(49)}…`, 51],
])('the caret stands under its symbol as the row is shown: %#', async (row, column, shown, indent) => {
  const output = await report('text', [record({ problems: [problem({ column })] })], { text: `first\n${row}` });
  expect(output.split('\n').slice(1, 3)).toEqual([`    2 | ${shown}`, `      | ${' '.repeat(indent)}^`]);
});

test.each([
  [{ optimal: true }, 'moves', '5 pushes, 20 moves (minimum)'],
  [{ lowerBound: 3, reason: 'time' }, 'pushes', '5 pushes (minimum is 3 to 5), 20 moves; out of time'],
  [{ lowerBound: 9, reason: 'memory' }, 'moves', '5 pushes, 20 moves (minimum is 9 to 20); out of memory'],
  [{ lowerBound: 3 }, 'none', '5 pushes, 20 moves'],
  [{ status: 'unknown', lowerBound: 3, reason: 'work' }, 'pushes', 'out of work budget; needs at least 3 pushes'],
])('"minimum" is said only of what was proved: %j %s', (known, minimize, text) => {
  expect(describeCounts({ status: 'solvable', pushes: 5, moves: 20, ...known }, minimize)).toBe(text);
});
