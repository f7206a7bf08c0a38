import { expect, test } from 'vitest';
import { project } from '../support/cli.ts';
import { STAGE_O, STAGE_XYZ } from './stages.ts';

test.each([
  ['o', STAGE_O, 'wasz', '# OO   #'],
  ['XYZ', STAGE_XYZ, 'wasd', '# ZZ   #'],
])('the keys from solve win the %s stage', (_, stage, layout, wonRow) => {
  const { run } = project({ 'stage.txt': stage });
  const [{ keys, solution }] = run(`solve stage.txt --keys ${layout} --format jsonl`).records;
  const { status, stdout, stderr } = run('play stage.txt', { input: `${keys}\n` });
  expect([status, stderr]).toEqual([0, '']);
  expect(stdout.split('\n')).toEqual(expect.arrayContaining([wonRow, solution]));
});

test('keys that do not win exit with 1, and those that mean nothing are named', () => {
  const { status, stdout, stderr } = project({ 'stage.txt': STAGE_O }).run('play stage.txt', { input: 'zaaal' });
  expect(stdout).toBe(
    '########\n# ..   #\n# oop  #\n#      #\n########\n\nLevel 1\nNot solved: 0 pushes, 2 moves\ndl\n',
  );
  expect([status, stderr]).toEqual([1, 'warning: these keys do nothing under --keys wasz: l\n']);
});

test.each([
  [STAGE_O, 'wasd', 's moved right'],
  [STAGE_XYZ, 'wasz', 's moved down'],
])("the other tutorial's keys fail with the flag that makes them win (%#)", (stage, layout, cause) => {
  const { run } = project({ 'stage.txt': stage });
  const [{ keys: input }] = run(`solve stage.txt --keys ${layout} --format jsonl`).records;
  expect(run('play stage.txt', { input: `s${input}` }).stderr).toMatch(new RegExp(`${cause}.*add --keys ${layout}`));
  expect(run(`play stage.txt --keys ${layout}`, { input })).toMatchObject({ status: 0, stderr: '' });
});

test('a stage is checked first', () => {
  const { run } = project({ 'spare.txt': 'po..\n' });
  const refused = run('play spare.txt', { input: 's' });
  expect([refused.status, refused.stdout]).toEqual([1, '']);
  expect(refused.stderr).toMatch(/spare\.txt:1:\d+: error: .*\[box-goal-count\]/);
  expect(run('play spare.txt --rule box-goal-count=off', { input: 's' }).status).toBe(0);
});

test("a game's own symbols come from its config, and the solver can finish from a pipe", () => {
  const legend = { wall: 'W', floor: '_', goal: 'g', box: 'c', boxOnGoal: 'C', player: 'm', playerOnGoal: 'M' };
  const { run } = project({ 'game.json': JSON.stringify({ legend }), 'own.txt': 'WWWWWW\nWmc_gW\nWWWWWW\n' });
  const { status, stdout } = run('play own.txt --config game.json', { input: 'f' });
  expect([status, stdout.split('\n')[1]]).toEqual([0, 'W__mCW']);
});
