import { readFileSync, truncateSync } from 'node:fs';
import { stripVTControlCharacters } from 'node:util';
import { describe, expect, test, vi } from 'vitest';
import { project, recordsIn } from '../support/cli.ts';
import { corridor, DEAD_BOX, DETOUR, ENDLESS, pack, STRAY } from '../support/texts.ts';

const withoutTimes = (text) => text.replace(/ *\d+\.\d+ s/g, ' T');
const WAIT = { timeout: 60_000, interval: 10 };

describe('text', () => {
  test('one level: the verdict first, then the solution and its keys', () => {
    const { status, stdout, stderr } = project({ 'a.txt': 'pY X\n' }).run('a.txt --keys wasd');
    expect(withoutTimes(stdout)).toBe(
      'Solvable: 2 pushes (minimum), 2 moves\nSolution: RR\nKeys: dd\na.txt, level 1, T\n',
    );
    expect([status, stderr]).toEqual([0, '']);
  });

  test('a pack: a line a level, a caret for each fault, and a summary', () => {
    const { status, stdout } = project({ 'a.xsb': pack(`${corridor(1)}Title: One\n`, STRAY, DEAD_BOX) }).run(
      'a.xsb -s',
    );
    expect(
      withoutTimes(stdout)
        .replace(/error: .* \[/g, 'error: … [')
        .split('\n'),
    ).toEqual([
      'a.xsb',
      '    1  solvable    1 push (minimum), 1 move T  One',
      '       Solution: R',
      '    2  invalid T',
      'a.xsb:7:5: error: … [unknown-symbol]',
      '    7 | #@$ %.#',
      '      |     ^',
      '    3  unsolvable T',
      'a.xsb:11:4: error: … [dead-box]',
      '   11 | #  $ #',
      '      |    ^',
      'a.xsb:12:5: error: … [dead-goal]',
      '   12 | #@  .#',
      '      |     ^',
      '',
      '3 levels in 1 file: 1 solvable (1 with the minimum proved), 1 unsolvable, 1 invalid. 3 errors, 0 warnings. T',
      '',
    ]);
    expect(status).toBe(1);
  });

  test('a level that starts solved is said to be', () => {
    expect(project().run('-', { input: '#####\n#@* #\n#####\n' }).stdout).toContain(
      'no moves, since every box starts on a goal',
    );
  });

  test('colour only on request, when piped', () => {
    const { run } = project({ 'a.txt': corridor(1) });
    expect(run('a.txt', { env: { CI: 'true' } }).stdout).not.toContain('\x1b');
    expect(run('a.txt', { env: { FORCE_COLOR: '1' } }).stdout).toContain('\x1b[32mSolvable');
  });

  test.runIf(process.platform === 'linux')('a terminal shows progress and the bound, and is left clean', () => {
    const { shell } = project({ 'a.xsb': pack(corridor(1), ENDLESS) });
    const { stdout } = shell(`script -qc 'stty cols 100; sokoban-solve a.xsb --algorithm bfs -j 1 -t 2' /dev/null`);
    expect(stdout).toMatch(/████████░░░░░░░░ 1\/2 .* level 2 searching: needs at least \d+ pushes/);
    const left = stdout.split('\r\n').map((line) => stripVTControlCharacters(line.split('\r\x1b[2K').at(-1)));
    expect(left.join('\n')).not.toContain('░');
    expect(left[2]).toMatch(/^ {4}2 {2}unknown +out of time; needs at least/);
  });
});

describe('inputs', () => {
  test('files, folders, globs and standard input, each once, in natural order', () => {
    const files = {
      'in/10.txt': corridor(1),
      'in/2.txt': corridor(2),
      'in/sub/a.xsb': corridor(3),
      '[odd].txt': corridor(4),
    };
    const { records } = project(files).run('in/**/*.xsb in [odd].txt - in/2.txt -f jsonl', { input: corridor(5) });
    expect(records.map(({ file, pushes }) => `${file} ${pushes}`)).toEqual([
      'in/sub/a.xsb 3',
      'in/2.txt 2',
      'in/10.txt 1',
      '[odd].txt 4',
      '- 5',
    ]);
  });

  test.runIf(process.platform === 'linux')('a pipe is read once, though a shard looks at it twice', () => {
    const { stdout } = project({ 'a.txt': corridor(2) }).shell('sokoban-solve <(cat a.txt) --shard 1/1 -f jsonl');
    expect(recordsIn(stdout)).toMatchObject([{ pushes: 2 }]);
  });

  test('--level picks by position, and a file that lacks one does not stop the others', () => {
    const { run } = project({ 'a.xsb': pack(...[1, 2, 3, 4, 5].map(corridor)), 'b.xsb': corridor(1) });
    const { status, records, stderr } = run('b.xsb a.xsb --level 5,2-3 -f jsonl');
    expect(records.map(({ level, pushes }) => [level, pushes])).toEqual([
      [2, 2],
      [3, 3],
      [5, 5],
    ]);
    expect([status, stderr]).toEqual([
      2,
      'note: levels are taken in the order of their file. Only convert keeps the order of --level.\nerror: b.xsb has no level 5: it holds 1 level\n',
    ]);
  });

  test('an empty file and a file past the size limit each give one invalid record', () => {
    const { run, path } = project({ 'empty.txt': '', 'huge.txt': '' });
    truncateSync(path('huge.txt'), 5 * 2 ** 30);
    const { status, records } = run('empty.txt huge.txt -f jsonl');
    expect(records).toMatchObject([
      { level: null, status: 'invalid', problems: [{ rule: 'syntax' }] },
      { level: null, status: 'invalid', problems: [{ rule: 'too-large' }] },
    ]);
    expect(status).toBe(1);
  });

  test("a config gives solve its game's symbols and rules, but not lint's budgets", () => {
    const config = {
      legend: { wall: 'W', floor: '_', goal: 'T', box: 'C', player: 'H' },
      rules: { 'box-goal-count': 'off' },
      minimize: 'none',
      algorithm: 'bfs',
      workLimit: 1,
    };
    const { run } = project({
      'sokoban-solve.config.json': JSON.stringify(config),
      'a.txt': 'WWWWWWWW\nWHC__TTW\nWWWWWWWW\n',
    });
    expect(run('a.txt -f jsonl').records).toMatchObject([{ pushes: 3, optimal: true }]);
    expect(run('a.txt -f jsonl --no-config').records).toMatchObject([{ status: 'invalid' }]);
  });
});

test.each([
  ['missing.txt', 'cannot read missing.txt: no such file'],
  ['*.sok', 'no file matches *.sok'],
  ['a.txt --level 0', 'positions from 1'],
  ['a.txt --time-limit soon', 'number of seconds'],
  ['a.txt --threads 0', 'from 1 to'],
  ['a.txt --minimize push', 'pushes, moves, pushes,moves, moves,pushes, none'],
  ['a.txt --minimise moves', 'Did you mean --minimize?'],
  ['a.txt --rule unsolveable=off', 'The rules are'],
  ['a.txt --dialect klingon', 'klingon'],
  ['a.txt --encoding klingon', 'klingon'],
  ['a.txt --without luck', 'The searches are exact'],
  ['a.txt --only luck', 'The searches are exact'],
  ['a.txt --shard 3/2', 'i from 1 to n'],
  ['- --watch', 'needs files'],
  ['a.txt --watch -f sarif', 'text or jsonl'],
  ['solve', 'missing required argument'],
])('wrong usage exits 2 with a plain message: %s', (line, message) => {
  const { status, stdout, stderr } = project({ 'a.txt': corridor(1) }).run(line);
  expect(stderr).toContain(message);
  expect(stderr).toMatch(/^error: /);
  expect([status, stdout]).toEqual([2, '']);
});

test.each([
  ['', 'exact'],
  ['--only repair', 'repair'],
  ['--only repair --only plan --without repair', 'plan'],
])('a record names the search that found its solution: %s', (flags, foundBy) => {
  const { stdout } = project({ 'a.txt': corridor(3) }).run(`a.txt -m none -f jsonl ${flags}`.trim());
  expect(recordsIn(stdout)).toMatchObject([{ status: 'solvable', foundBy }]);
});

test('says so when no chosen search applies', () => {
  const { stdout } = project({ 'a.txt': corridor(3) }).run('a.txt --only goal-choice -f jsonl');
  expect(recordsIn(stdout)).toMatchObject([{ status: 'unknown', reason: 'exhausted' }]);
});

test('help has examples, and the version is that of the package', () => {
  const { run } = project();
  expect(run('--help').stdout).toMatch(/lint.*merge.*Examples:/s);
  expect(run('a.txt --help').stdout).toMatch(/--time-limit.*Examples:/s);
  expect(run('--version').stdout.trim()).toBe(JSON.parse(readFileSync('package.json', 'utf8')).version);
});

describe('ending early', () => {
  test('exit 3 is for runs whose only errors are undecided', () => {
    const { run } = project({ 'a.xsb': pack(ENDLESS, STRAY) });
    const limit = '--algorithm bfs --work-limit 1';
    expect(run(`a.xsb -l 1 ${limit}`).status).toBe(3);
    expect(run(`a.xsb ${limit}`).status).toBe(1);
    expect(run(`a.xsb -l 1 ${limit} --rule undecided=warning`).status).toBe(0);
  });

  test.each(['SIGINT', 'SIGTERM'])('%s prints what is known and exits 130', async (signal) => {
    const levels = pack(corridor(1), ENDLESS, ENDLESS, ENDLESS, corridor(2));
    const running = project({ 'a.xsb': levels }).start('a.xsb --algorithm bfs -t 0 -j 2 -f jsonl');
    await vi.waitFor(() => expect(running.stdout).toContain('\n'), WAIT);
    running.child.kill(signal);
    expect(await running.status).toBe(130);
    const [first, ...rest] = recordsIn(running.stdout);
    expect(first).toMatchObject({ level: 1, status: 'solvable' });
    expect(rest.length).toBeOneOf([1, 2]);
    for (const record of rest) expect(record).toMatchObject({ status: 'unknown', reason: 'interrupted' });
    expect(rest[0].lowerBound).toBeGreaterThan(0);
  });

  test('--total-time ends the searches, and every later level still gets its record and data checks', () => {
    const levels = pack(ENDLESS, ...Array(40).fill(DETOUR), STRAY);
    const { status, records } = project({ 'a.xsb': levels }).run(
      'a.xsb --algorithm bfs -t 0 -j 1 --total-time 0.1 -f jsonl',
    );
    expect(records.map(({ status, reason }) => reason ?? status)).toEqual([...Array(41).fill('time'), 'invalid']);
    expect(records[1].problems[0].message).toContain('--total-time');
    expect(status).toBe(1);
  });

  test('--fail-fast ends at the first error in input order, whatever is running', () => {
    const { status, stdout } = project({ 'a.xsb': pack(corridor(1), DEAD_BOX, ENDLESS, STRAY) }).run(
      'a.xsb --algorithm bfs -t 0 --fail-fast -f json',
    );
    const { records, summary } = JSON.parse(stdout);
    expect(records.map(({ status }) => status)).toEqual(['solvable', 'unsolvable']);
    expect([status, summary.stoppedBy]).toEqual([1, 'fail-fast']);
  });

  test.runIf(process.platform === 'linux')(
    'a reader that leaves, or a full disk, ends the run without a stack trace',
    () => {
      const { shell } = project({ 'a.xsb': pack(...Array(2000).fill(corridor(1)), ENDLESS) });
      const line = 'sokoban-solve a.xsb --algorithm bfs -t 0 -j 1 -f jsonl';
      expect(shell(`set -o pipefail; ${line} | head -1`)).toMatchObject({ status: 141, stderr: '' });
      expect(shell(`${line} > /dev/full`)).toMatchObject({
        status: 2,
        stderr: 'error: cannot write the output: no space left on device\n',
      });
    },
  );
});
