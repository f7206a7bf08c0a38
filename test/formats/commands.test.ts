import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { run, scratchFiles } from './commands.ts';
import { lines, picturesOf, ROOM, SIMPLE } from './support.ts';

const file = scratchFiles();
const PACK = lines(...SIMPLE, 'Title: One', '', 'Solution', 'RR', '', ...ROOM);
const pack = file('pack.xsb', PACK);

describe('convert', () => {
  test('takes the format from the name, and replaces a file only when forced', async () => {
    const output = file('out.slc');
    expect((await run('convert', pack, output)).code).toBe(0);
    expect(await run('convert', pack, '-o', output, '--level', '2')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('--force'),
    });
    expect(picturesOf(readFileSync(output))).toEqual([SIMPLE, ROOM]);
    expect(await run('convert', pack, output, '--level', '2', '--force')).toMatchObject({ code: 0, stderr: '' });
    expect(picturesOf(readFileSync(output))).toEqual([ROOM]);
  });

  test('never replaces its input with less, by any name', async () => {
    symlinkSync(pack, file('link.xsb'));
    expect((await run('convert', pack, file('link.xsb'), '--force', '--level', '1')).code).toBe(2);
    expect((await run('convert', pack, pack, '--force', '--to', 'puzzlescript')).code).toBe(2);
    expect(readFileSync(pack, 'utf8')).toBe(PACK);
  });

  test('writes nothing if a level would be dropped', async () => {
    const { code, stderr } = await run('convert', 'levels/broken/stray-symbol.xsb', file('none.json'));
    expect([code, existsSync(file('none.json'))]).toEqual([1, false]);
    expect(stderr).toContain('stray-symbol.xsb:7:5: error:');
  });

  test('warns of losses apart from its output', async () => {
    const { stdout, stderr } = await run('convert', pack, '--to', 'puzzlescript');
    expect(picturesOf(stdout)).toEqual([SIMPLE, ROOM]);
    expect(stderr).toContain('warning: PuzzleScript cannot hold the stored solutions as they are (level 1).');
  });

  test("writes a dialect, or the config's legend", async () => {
    expect((await run('convert', pack, '--to', 'o')).stdout).toContain('#po .#');
    const legend = { floor: 0, wall: 1, goal: 2, box: 3, player: 4 };
    const flags = ['--config', file('game.json', JSON.stringify({ legend })), '--level', '1'];
    expect((await run('convert', pack, '--to', 'json', '--to-dialect', 'legend', ...flags)).stdout).toContain(
      '[1, 4, 3, 0, 2, 1]',
    );
  });

  test.each([[[]], [['--to', 'slc', '--run-lengths']], [['--to', 'legend', '--no-config']]])(
    'refuses %j',
    async (flags) => {
      const { code, stderr } = await run('convert', pack, ...flags);
      expect([code, stderr.startsWith('error: ')]).toEqual([2, true]);
    },
  );
});

describe('verify', () => {
  const stage = 'levels/tutorial-o.txt';
  test.each([
    [['2d2ludlu'], 0, 'wins in 2 pushes and 8 moves'],
    [['ddll', 'UdlU'], 0, 'wins'],
    [['zzaawzaw', '--keys', 'wasz'], 0, 'wins'],
    [[file('moves.txt', '\ufeffddll\r\nUdlU\r\n')], 0, 'wins'],
    [['ddllU'], 1, '1 box not on a goal'],
    [['du2u'], 1, ':2:6: error: Level 1. Move 3, "u", goes up into a wall'],
    [['dlL'], 1, 'Move 3, "L", goes left into a box that is blocked'],
    [['ssaa'], 1, '--keys wasd'],
    [['ss', '--keys', 'wasz'], 1, 'Move 2, "s", goes right into a wall'],
    [['2(d'], 1, 'never closed'],
    [[''], 1, 'ends after 0 pushes'],
  ])('%j', async (args, code, message) => {
    const result = await run('verify', stage, ...args);
    expect(result.stdout).toContain(message);
    expect(result.code).toBe(code);
  });

  test('gives the first bad move to a script', async () => {
    const { stdout } = await run('verify', stage, 'rr', '--format', 'jsonl');
    expect(JSON.parse(stdout)).toMatchObject({ status: 'illegal', played: 'r', badMove: { move: 2, reason: 'wall' } });
  });

  test('plays stored solutions, and says which levels have none', async () => {
    const { code, stderr } = await run('verify', pack);
    expect([code, stderr]).toEqual([0, `${pack}: no stored solution for 1 level\n`]);
    expect((await run('verify', 'levels/broken/bad-solution.sok')).code).toBe(1);
  });

  test('passes nothing that it did not check', async () => {
    expect((await run('verify', pack, 'RR')).code).toBe(2);
    expect((await run('verify', stage)).code).toBe(2);
    expect((await run('verify', 'levels/broken/two-players.xsb', 'r')).code).toBe(1);
    expect((await run('verify', file('hidden.sok', `${PACK}\n${lines('#####', '#@%.#', '#####')}`))).code).toBe(1);
  });
});
