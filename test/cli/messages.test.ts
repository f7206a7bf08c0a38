import { expect, test } from 'vitest';
import { project } from '../support/cli.ts';

const LEVEL = '#####\n#@$.#\n#####\n';

test('a file of moves that is missing is said to be, not played as moves', () => {
  expect(project({ 'a.txt': LEVEL }).run('verify a.txt run.sol')).toMatchObject({
    status: 2,
    stderr: 'error: cannot read run.sol: no such file or directory\n',
  });
});

test.each([
  [['verify', '::error::a', 'L']],
  [['verify', '::error::a']],
  [['convert', '::error::a', '--to', 'slc']],
  [['lint', 'x\n::error::a']],
  [['lint', '--x\n::error::a']],
])('%j starts no line with a CI command', (args) => {
  const several = args.length === 2 ? `\n${LEVEL}Solution: R\n` : '';
  const { stdout, stderr } = project({ '::error::a': `${LEVEL}Note: x\n${several}` }).run(args);
  expect(stdout + stderr).toContain('::error::a');
  expect(`${stdout}\n${stderr}`).not.toMatch(/^\s*::/m);
});

test('standard error without a reader is not taken for a broken level', async () => {
  const running = project().start('nowhere.txt');
  running.child.stderr.destroy();
  expect(await running.status).toBe(141);
});

test.each(['--resume -', '--update-solutions --solutions -'])('%s makes no file named -', (flags) => {
  const { status, stderr } = project({ 'a.txt': LEVEL }).run(`lint a.txt ${flags}`);
  expect([status, stderr]).toEqual([2, expect.stringContaining('Give the name of a file.')]);
});
