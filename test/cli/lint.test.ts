import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { project } from '../support/cli.ts';
import { corridor, DEAD_BOX, DETOUR, pack, STRAY } from '../support/texts.ts';

const OTHER_FILES = {
  'game/README.txt': `Levels look like this:\n\n${DEAD_BOX}`,
  'game/LICENSE': 'Permission is hereby granted.\n',
  'game/notes.txt': '##########\n#        #\n##########\n\nThings to do.\n',
  'game/tool.py': `##########\n# ...... #\n##########\n${'print(1)\n'.repeat(50)}`,
  'game/icon.png': Buffer.from('\x89PNG\0\0\n#####\n#@$.#\n#####\n', 'latin1'),
  'game/package.json': '{"name": "game"}',
  'game/tsconfig.json': '{ // not quite JSON\n}',
};

test('a folder: other files are passed over and counted, hidden ones and node_modules never entered', () => {
  const { run } = project({
    ...OTHER_FILES,
    'game/a.txt': corridor(1),
    'game/.old/a.txt': STRAY,
    'game/node_modules/a.txt': STRAY,
  });
  const { status, stdout, stderr } = run('lint game --list-skipped');
  expect(stdout).toMatch(
    /^1 level in 1 file: 1 solvable\. No problems\. Passed over 9 other files, among them .*\. [\d.]+ s\n$/,
  );
  expect(
    stderr
      .trim()
      .split('\n')
      .map((line) => line.replace(/: [^:]+$/, '')),
  ).toEqual(
    [...Object.keys(OTHER_FILES), 'game/.old/', 'game/node_modules/'].sort().map((file) => `note: passed over ${file}`),
  );
  expect(status).toBe(0);
});

test('a folder: a broken level file is never taken for some other file', () => {
  const broken = {
    'game/empty.xsb': '',
    'game/no-player.stage': '#####\n# $.#\n#####\n',
    'game/notepad.txt': Buffer.from(corridor(1), 'utf16le'),
    'game/pack.json': '[["#####", "#@$.#", "#####"],',
    'game/pack.xml': '<SokobanLevels><Level>',
    'game/readme.sok': STRAY,
    'game/stray': STRAY,
  };
  const { records } = project(broken).run('lint game -f jsonl');
  expect(records.map(({ file, status }) => [file, status])).toEqual(
    Object.keys(broken).map((file) => [file, 'invalid']),
  );
});

test('links are followed, but not round in a circle', () => {
  const { run, path } = project({ 'game/a.txt': corridor(1), 'more/b.txt': corridor(2) });
  symlinkSync('.', path('game/self'));
  symlinkSync('../more', path('game/more'));
  expect(run('lint game -f jsonl').records.map(({ file }) => file)).toEqual(['game/a.txt', 'game/more/b.txt']);
});

test('finding no level is an error, and so is a named file without one', () => {
  const { run } = project(OTHER_FILES);
  expect(run('lint game')).toMatchObject({
    status: 2,
    stderr:
      'error: found no level; passed over 7 files. "sokoban-solve init" searches the project and works out a legend\n',
  });
  expect(run('lint game/LICENSE').status).toBe(1);
  expect(run('lint').stderr).toContain('name the files or folders');
});

test('a problem reads file:line:column, and warnings fail only past --max-warnings', () => {
  const { run } = project({ 'a.xsb': pack(corridor(1), corridor(1)) });
  const { status, stdout } = run('lint a.xsb');
  expect(stdout).toMatch(/^a\.xsb:5:1: warning: .* \[duplicate-level\]\n/);
  expect([status, run('lint a.xsb --max-warnings 1').status]).toEqual([0, 0]);
  expect(run('lint a.xsb --max-warnings 0')).toMatchObject({
    status: 1,
    stderr: 'error: 1 warning, but --max-warnings allows 0\n',
  });
});

test('the config gives paths, ignores and rules, and flags win over it', () => {
  const config = { paths: ['.'], ignore: ['drafts'], rules: { unsolvable: 'warning' }, maxWarnings: 0 };
  const { run } = project({
    'sokoban-solve.config.json': JSON.stringify(config),
    'a.xsb': DEAD_BOX,
    'drafts/b.xsb': STRAY,
  });
  expect(run('lint')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('0 errors, 2 warnings. Passed over drafts/ and sokoban-solve.config.json.'),
  });
  expect(run('lint --max-warnings 2').status).toBe(0);
  expect(run('lint --max-warnings 2 --rule unsolvable=error').status).toBe(1);
});

test('--suggest and --duplicates-across-files reach the rules', () => {
  const { run } = project({ 'a.xsb': DEAD_BOX, 'b.xsb': DEAD_BOX });
  const { records } = run('lint a.xsb b.xsb --suggest --duplicates-across-files -f jsonl');
  expect(records[0].suggestions.length).toBeGreaterThan(0);
  expect(records[1].problems.map(({ rule }) => rule)).toContain('duplicate-level');
});

test('stored solutions spare the search, and their file is not linted with its folder', () => {
  const { run, read, path } = project({ 'game/a.xsb': DETOUR });
  const line = 'lint game --solutions game/all.sok -f jsonl';
  expect(run(line).stderr).toContain('Create it with --update-solutions');
  expect(existsSync(path('game/all.sok'))).toBe(false);
  expect(run(`${line} --update-solutions`).stderr).toBe('note: stored 1 solution in game/all.sok\n');
  expect(run(line).records).toMatchObject([{ file: 'game/a.xsb', status: 'solvable', work: 0 }]);
  expect(run('lint game/a.xsb --solutions game/a.xsb --update-solutions').status).toBe(2);
  expect(read('game/a.xsb')).toBe(DETOUR);
});

test('each of our broken examples fails', () => {
  const names = readdirSync('levels/broken');
  const files = Object.fromEntries(names.map((name) => [name, readFileSync(`levels/broken/${name}`)]));
  const { records } = project(files).run('lint . -f jsonl');
  const failing = records.filter(({ problems }) => problems.some(({ severity }) => severity === 'error'));
  expect(failing.map(({ file }) => file)).toEqual(names);
});

test('a glob takes in the folders that it matches, as it would if a shell expanded it', () => {
  const { run } = project({ 'packs/a.xsb': DETOUR, 'packs/b/c.xsb': DEAD_BOX, 'packs/d.xsb': DETOUR });
  for (const glob of ['packs/*', 'packs/**']) {
    const { status, records } = run(`lint ${glob} -f jsonl`);
    expect([status, ...records.map(({ file }) => file)]).toEqual([1, 'packs/a.xsb', 'packs/b/c.xsb', 'packs/d.xsb']);
  }
});

test('a folder: a level file that is emptied, cut short or a dead link fails the run', () => {
  const { run, path } = project({ 'w/level1.txt': DETOUR, 'w/level2.txt': '', 'w/more.json': '{"rows": ["#@$.#"' });
  expect(run('lint w -f jsonl').records.map(({ status }) => status)).toEqual(['solvable', 'invalid', 'invalid']);
  symlinkSync('nowhere', path('w/pack.xsb'));
  symlinkSync('nowhere', path('w/other.png'));
  const { status, records } = run('lint w -f jsonl');
  expect([status, ...records.map(({ problems }) => problems[0]?.rule)]).toEqual([
    1,
    undefined,
    ...Array(3).fill('unread-file'),
  ]);
});

test.each(['lint', 'solve', 'analyze'])('ignore mends an unread file for %s', (command) => {
  const { run, write } = project({ 'w/a.txt': DETOUR, 'w/b.txt': '' });
  expect(run(`${command} w`).status).toBe(1);
  write('sokoban-solve.config.json', '{"ignore": ["b.txt"]}');
  expect(run(`${command} w`).status).toBe(0);
});

test('our own outputs are no fault in a linted folder', () => {
  const { run, write, shell } = project({
    'w/a.txt': DETOUR,
    'w/b.json': '{"rows": ["#####", "#@$.#", "#####"]}',
    'w/c.jsonl': '{"rows": ["#####", "#@$.#", "#####"]}\n',
    'w/sokoban-solve.config.json': '{}',
    'bad.xsb': pack(DEAD_BOX, STRAY, DETOUR),
  });
  const extensions = {
    text: 'txt',
    github: 'txt',
    json: 'json',
    jsonl: 'jsonl',
    sarif: 'json',
    junit: 'xml',
    html: 'html',
  };
  for (const [format, extension] of Object.entries(extensions)) {
    write(`w/${format}.${extension}`, run(`lint bad.xsb -f ${format}`).stdout);
  }
  for (const [index, line] of ['solve bad.xsb -s', 'solve bad.xsb -l 1', 'analyze bad.xsb'].entries()) {
    write(`w/said-${index}.txt`, run(line).stdout);
  }
  run('lint w/a.txt --solutions w/kept.sok --update-solutions');
  expect(shell('sokoban-solve lint w -f json > w/now.json; cat w/now.json').stdout).toContain(
    '"files":3,"skippedFiles":13',
  );
});

test('merge lists what the shards passed over', () => {
  const { run, write } = project({ 'w/a.xsb': pack(corridor(1), corridor(2)), 'w/README.md': '' });
  for (const index of [1, 2]) write(`${index}.jsonl`, run(`lint w --shard ${index}/2 -f jsonl`).stdout);
  for (const format of ['sarif', 'junit']) {
    expect(run(`merge 2.jsonl 1.jsonl -f ${format}`).stdout).toContain('passed over w/README.md: documentation');
  }
});
