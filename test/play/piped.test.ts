import { expect, test } from 'vitest';
import { run, scratch } from './command.ts';
import { STAGE_O, STAGE_XYZ } from './stages.ts';

const save = scratch();

test.each([
  ['o', STAGE_O, 'wasz', '# OO   #'],
  ['XYZ', STAGE_XYZ, 'wasd', '# ZZ   #'],
])('the keys from solve win the %s stage', (_, stage, layout, wonRow) => {
  const file = save('stage.txt', stage);
  const { keys, solution } = JSON.parse(run(['solve', file, '--keys', layout, '--format', 'jsonl']).stdout);
  const { status, stdout, stderr } = run(['play', file], `${keys}\n`);
  expect([status, stderr]).toEqual([0, '']);
  expect(stdout.split('\n')).toEqual(expect.arrayContaining([wonRow, solution]));
});

test('keys that do not win exit with 1, and those that mean nothing are named', () => {
  const { status, stdout, stderr } = run(['play', save('stage.txt', STAGE_O)], 'zaaal');
  expect(stdout).toBe(
    '########\n# ..   #\n# oop  #\n#      #\n########\n\nLevel 1\nNot solved: 0 pushes, 2 moves\ndl\n',
  );
  expect([status, stderr]).toEqual([1, 'warning: these keys do nothing under --keys wasz: l\n']);
});

test('a stage is checked first', () => {
  const file = save('spare.txt', 'po..\n');
  const refused = run(['play', file], 's');
  expect([refused.status, refused.stdout]).toEqual([1, '']);
  expect(refused.stderr).toMatch(/spare\.txt:1:\d+: error: .*\[box-goal-count\]/);
  expect(run(['play', file, '--rule', 'box-goal-count=off'], 's').status).toBe(0);
});

test("a game's own symbols come from its config, and the solver can finish from a pipe", () => {
  const legend = { wall: 'W', floor: '_', goal: 'g', box: 'c', boxOnGoal: 'C', player: 'm', playerOnGoal: 'M' };
  const config = save('game.json', JSON.stringify({ legend }));
  const { status, stdout } = run(['play', save('own.txt', 'WWWWWW\nWmc_gW\nWWWWWW\n'), '--config', config], 'f');
  expect([status, stdout.split('\n')[1]]).toEqual([0, 'W__mCW']);
});
