import { describe, expect, test } from 'vitest';
import { readPack } from '../../src/formats/read.ts';
import { board, DETOUR, SIMPLE, TWO_WAYS } from '../lint/support.ts';
import { project } from '../support/cli.ts';

const levelsOf = (text) => [...readPack(text).levels];
const textsOf = (notes) => notes.map(({ text }) => text);
const movesOf = (text) => levelsOf(text).map(({ storedMoves }) => storedMoves.map(({ title }) => title));
const notesOf = (text) => levelsOf(text).map(({ notes }) => textsOf(notes));
const contentOf = (text) => ({
  notes: textsOf(readPack(text).notes),
  levels: levelsOf(text).map(({ title, board, notes, faults }) => [
    title,
    board?.squares,
    textsOf(notes),
    faults.length,
  ]),
});

const PACK = [
  'Collection: Yard\nAuthor: Ann\n',
  `; Porch\n${SIMPLE}Comment: easy\n\nSaved game\nR\n`,
  `; Long way\n${board('#######', '#     #', '#@$.  #', '#     #', '#######')}\nSolution\nRRurrdL\nSolver: Bo\n`,
  `; Stuck\n${board('#####', '#@.$#', '#####')}`,
  `; Slip\n${board('######', '#@$%.#', '######')}Author: Cy\n`,
  `; Nobody\n${board('#####', '# $.#', '#####')}`,
  `; Cut\n${board('######', '#@$ .#', '', '#    #', '######')}`,
].join('\n');

test('the pack keeps all that it had, and a second run adds nothing', () => {
  const { run } = project({ 'pack.xsb': PACK });
  const { status, stdout, stderr } = run('pack.xsb --format sok');
  expect(status).toBe(1);
  expect(contentOf(stdout)).toEqual(contentOf(PACK));
  expect(movesOf(stdout)).toEqual([['Saved game', 'Solution 2/2'], ['Solution', 'Solution 1/1'], [], [], [], []]);
  expect(stdout).toContain('RRurrdL\nSolver: Bo\n');
  expect(stdout).toContain('#@$%.#');
  expect(stderr).toMatch(/\[dead-box\].*\[unknown-symbol\].*\[no-player\].*Added 2 solutions\./s);
  expect(run('- --format sok', { input: stdout }).stdout).toBe(stdout);
  const { records } = run('lint - --format jsonl --level 1-2', { input: stdout });
  expect(records).toMatchObject([1, 2].map(() => ({ status: 'solvable', work: 0, problems: [] })));
});

test('levels that are left out or unsolved stay as they were', () => {
  const { run } = project({ 'pack.xsb': [SIMPLE, TWO_WAYS, DETOUR].join('\n') });
  const picked = run('pack.xsb --format sok --level 1');
  expect([picked.status, movesOf(picked.stdout)]).toEqual([0, [['Solution 2/2'], [], []]]);
  const open = run('pack.xsb --format sok --level 3 --work-limit 1');
  expect([open.status, movesOf(open.stdout)]).toEqual([3, [[], [], []]]);
});

test('only a proved minimum becomes a par, and no par is replaced', () => {
  const detour = project().run('- --format sok', { input: DETOUR }).stdout;
  const { run } = project({ 'pack.xsb': [TWO_WAYS, `${SIMPLE}Pushes: 5\n`, `${SIMPLE}Moves: 2\n`].join('\n') });
  const { stdout, stderr } = run('pack.xsb --format sok --write-pars --minimize pushes,moves');
  expect(notesOf(stdout)).toEqual([['Pushes: 3'], ['Pushes: 5'], ['Moves: 2', 'Pushes: 2']]);
  expect(stderr).toContain('pack.xsb:11:1: warning: The par of 5 pushes can be beaten');
  const again = run('- --format sok --write-pars --minimize moves --level 1', { input: stdout }).stdout;
  expect(notesOf(again)[0]).toEqual(['Pushes: 3', 'Moves: 11']);
  expect(movesOf(again)[0]).toEqual(['Solution 13/3', 'Solution 11/5']);
  expect(run('lint - --level 1', { input: again }).status).toBe(0);
  expect(notesOf(run('- --format sok --write-pars --work-limit 1', { input: detour }).stdout)).toEqual([[]]);
});

test.each([
  ['an empty row', ['#######', '#@$  .#', '#######', '-------', '#######'], '-------'],
  ['an empty row of a narrow board', ['###', '#@#', '#$#', '#.#', '###', '---', '###'], '-----'],
  ['a row with no wall', ['  ***', '#######', '#@$  .#', '#######'], '--***--'],
  ['a short row', ['#', '#######', '#@$  .#', '#######'], '#------'],
])('%s is written so that Festival reads it too', (_, rows, written) => {
  const { stdout } = project().run('- --format sok', { input: board(...rows) });
  const lines = stdout.split('\n').slice(2, 2 + rows.length);
  expect(lines).toContain(written);
  // Festival's test for a row of a board.
  expect(lines.filter((line) => !/^(?=.*#)[-_ #$.*@+]{3,}$|^[-_$.*@+]{5,}$/.test(line))).toEqual([]);
  expect(movesOf(stdout)).toEqual([[expect.stringContaining('Solution')]]);
});

describe.each(['a.xsb --format sok', 'convert a.xsb --to sok'])('control characters in %s', (line) => {
  const files = { 'a.xsb': `${SIMPLE}Title: a\x1b[2J\x9bb\n` };

  test.runIf(process.platform === 'linux').each(['', ' | cat'])('do not reach a terminal%s', (pipe) => {
    const { stdout } = project(files).shell(`script -qec 'sokoban-solve ${line}${pipe}' /dev/null`);
    expect(stdout).toContain('Title: a\\x1b[2J\\');
    expect(stdout).not.toMatch(/\p{Cc}\[2J|\x9b/u);
    expect(stdout.includes('warning: Control characters are written out')).toBe(pipe !== '');
  });

  test('stay as they are in a file', () => {
    const { shell, read } = project(files);
    shell(`sokoban-solve ${line} > b.sok`);
    expect(read('b.sok')).toContain('Title: a\x1b[2J\x9bb\n');
  });
});

test('run lengths in SOK come with a note that its version 0.20 has none', () => {
  const { run } = project({ 'a.xsb': SIMPLE });
  expect(run('convert a.xsb --to sok --run-lengths')).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('0.20'),
  });
  expect(run('convert a.xsb --to xsb --run-lengths').stderr).toBe('');
});

test('joined shards are published through --resume', () => {
  const { shell } = project({ 'pack.xsb': [SIMPLE, DETOUR].join('\n') });
  const { stdout } = shell(`for i in 1 2; do sokoban-solve pack.xsb --shard $i/2 -f jsonl; done > all.jsonl
    sokoban-solve pack.xsb --resume all.jsonl -f sok --write-pars --work-limit 1`);
  expect([movesOf(stdout).flat().length, notesOf(stdout).flat().length]).toEqual([2, 2]);
});

test.each(['a.xsb --format sok', 'convert a.xsb --to sok'])('%s onto its own input says what became of it', (line) => {
  const { shell, read } = project({ 'a.xsb': SIMPLE });
  expect(shell(`sokoban-solve ${line} >> a.xsb`).stderr).toContain('a.xsb itself. Write to another file');
  expect(read('a.xsb')).toBe(SIMPLE);
  expect(shell(`sokoban-solve ${line} > a.xsb`)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('restore'),
  });
});

test.each([
  ['a.xsb b.xsb --format sok', 2, 'prints one pack'],
  ['a.xsb --format sok --shard 1/2', 2, '--resume'],
  ['a.xsb --format sok --level 2', 2, 'has no level 2'],
  ['a.xsb --write-pars', 2, '--format sok'],
  ['lint a.xsb --format sok', 2, 'Allowed choices'],
  ['slip.json --format sok', 1, 'nothing was written'],
])('%s is refused', (line, status, message) => {
  const { run } = project({ 'a.xsb': SIMPLE, 'b.xsb': SIMPLE, 'slip.json': '[{"rows":["######","#@$%.#","######"]}]' });
  expect(run(line)).toMatchObject({ status, stdout: '', stderr: expect.stringContaining(message) });
});

test('convert keeps the order asked for, and the other commands say that they do not', () => {
  const { run } = project({ 'pack.xsb': [...'abcde'].map((title) => `${SIMPLE}Title: ${title}\n`).join('\n') });
  const converted = run('convert pack.xsb --to sok --level 5,2,1-3');
  expect(levelsOf(converted.stdout).map(({ title }) => title)).toEqual([...'ebac']);
  expect(converted.stderr).toBe('note: --level names level 2 more than once. It is taken once.\n');
  const solved = run('pack.xsb --format jsonl --level 5,2');
  expect(solved.records.map(({ level }) => level)).toEqual([2, 5]);
  expect(solved.stderr).toContain('in the order of their file');
  expect(run('pack.xsb --format jsonl --level 1-2,4').stderr).toBe('');
});
