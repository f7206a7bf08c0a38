import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { stripVTControlCharacters } from 'node:util';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { MAIN, project } from '../support/cli.ts';
import { crowdedLevel, STAGE_O } from './stages.ts';

const RESTORE = '\x1b[?7h\x1b[?25h\x1b[?1049l';

/** Runs `play` in a pseudo-terminal, made by util-linux's `script`, between two readings of the terminal's modes. */
function playInTerminal(level, rest = '') {
  const { cwd, read } = project({ 'level.txt': level });
  const play = `'${process.execPath}' '${MAIN}' play level.txt ${rest}`;
  const line = `stty cols 80 rows 30; stty -g; sh -c 'echo "pid $$" >&2; exec "$@"' sh ${play}; echo "exit $?"; stty -g`;
  const child = spawn('script', ['-qc', line, '/dev/null'], {
    cwd,
    env: { ...process.env, SHELL: '/bin/sh', TERM: 'xterm' },
  });
  onTestFinished(() => void child.kill());
  const closed = once(child, 'close');
  let output = '';
  child.stdout.setEncoding('utf8').on('data', (text) => {
    output += text.replaceAll('\r', '');
  });
  const screen = () => stripVTControlCharacters(output.split('\x1b[H').at(-1));
  return {
    read,
    press: (keys) => child.stdin.write(keys),
    signal: (name) => process.kill(Number(/pid (\d+)/.exec(output)[1]), name),
    sees: (text) => vi.waitFor(() => expect(screen()).toMatch(text), { timeout: 60_000, interval: 10 }),
    /** Checks that the terminal is as it was, and gives what was printed after the game. */
    async ending() {
      await closed;
      const lines = output.trimEnd().split('\n');
      expect(lines.at(-1)).toBe(lines[0]);
      expect(output).toContain(RESTORE);
      return output.split(RESTORE)[1].replace(`${lines[0]}\n`, '');
    },
  };
}

describe.runIf(process.platform === 'linux')('in a terminal', () => {
  test('a game with arrows, a warning, an undo, a hint and the solver finishing', async () => {
    const game = playInTerminal(STAGE_O);
    await game.sees('# .. p #\n# oo   #');
    await game.sees('Pushes 0 (minimum 2)   Moves 0 (minimum 8)');
    game.press('\x1b[D\x1b[Dz');
    await game.sees('Lost: this position cannot be solved.');
    game.press('uh');
    await game.sees('# .P   #');
    await game.sees('Hint: ');
    game.press('f');
    await game.sees('Solved in the fewest pushes possible!');
    game.press('q');
    expect(await game.ending()).toMatch(/^Level 1\nSolved: 2 pushes, \d+ moves\nll[lurdU]+\nexit 0\n$/);
  });

  test('keys and Ctrl-C work during an endless search, and the moves can go to a file', async () => {
    const game = playInTerminal(crowdedLevel(), '--time-limit 0 > moves.txt');
    await game.sees('Moves 0');
    game.press('h');
    await game.sees(/The solver is thinking|Hint: /);
    game.press('dds');
    await game.sees('Moves 3');
    game.press('\x03');
    expect(await game.ending()).toBe('exit 130\n');
    expect(game.read('moves.txt')).toBe('Level 1\nNot solved: 0 pushes, 3 moves\nrrd\n');
  });

  test('the range of the minimum shows while its search goes on', async () => {
    const game = playInTerminal(crowdedLevel(), '--time-limit 0');
    await game.sees(/\(minimum \d+ (or more|to \d+)\)/);
    game.press('q');
    expect(await game.ending()).toMatch(/exit 0\n$/);
  });

  test('a broken first level does not hide the rest of its pack', async () => {
    const game = playInTerminal('#####\n#@$ #\n#####\n\n#####\n#@$.#\n#####\n');
    await game.sees(/Level 2[\s\S]*Skipped/);
    game.press('dq');
    expect(await game.ending()).toBe('Level 2\nSolved: 1 push, 1 move\nR\nexit 0\n');
  });

  test('SIGTERM restores the terminal too', async () => {
    const game = playInTerminal(STAGE_O, '--color');
    await game.sees('[][]');
    game.signal('SIGTERM');
    expect(await game.ending()).toBe('Level 1\nNot solved: 0 pushes, 0 moves\nexit 143\n');
  });
});
