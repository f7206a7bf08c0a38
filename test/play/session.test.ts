import { stripVTControlCharacters } from 'node:util';
import { describe, expect, test, vi } from 'vitest';
import { Adviser } from '../../src/adviser/adviser.ts';
import { checkData } from '../../src/check/check-data.ts';
import { readPack } from '../../src/formats/read.ts';
import { playPiped } from '../../src/play/piped.ts';
import { drawBoard, drawScreen } from '../../src/play/screen.ts';
import { Session } from '../../src/play/session.ts';
import { countsOf, recordOf, statusOf } from '../../src/play/status.ts';
import { solveSync } from '../../src/solver/solve.ts';
import { rowsOf } from '../support/boards.ts';
import { plainBfs } from '../support/plain-bfs.ts';
import { randomLevel, seededRandom } from '../support/random-levels.ts';
import { STAGE_O, STAGE_XYZ } from './stages.ts';

const WHOLE = { columns: Infinity, rows: Infinity };

function start(text, settings = {}) {
  return new Session([...readPack(text).levels], {
    check: (parsed) => checkData(parsed).level,
    adviser: new Adviser({ timeLimit: 0 }),
    search: async (position, options) => solveSync(position, options),
    timeLimit: 0,
    colour: false,
    live: false,
    ...settings,
  });
}

const press = (session, ...chunks) =>
  playPiped(
    session,
    chunks.map((chunk) => Buffer.from(chunk)),
  );

async function after(text, keys, settings = {}) {
  const session = start(text, settings);
  await press(session, keys);
  return session;
}

describe('keys', () => {
  test.each([
    ['a second box', 'poo..\n', 's'],
    ['a wall', 'po#\n  .\n', 's'],
    ['the right edge', '.po\n   \n', 's'],
    ['the left edge', '   \nop.\n', 'a'],
    ['the top edge', 'o\np\n.\n', 'w'],
    ['the bottom edge', '.\np\no\n', 'z'],
  ])('a push into %s changes nothing', async (_, text, key) => {
    const session = await after(text, key);
    expect(`${drawBoard(session, WHOLE).join('\n')}\n`).toBe(text);
    expect(session.current.timeline.moves).toBe(0);
  });

  test.each([
    ['wasz, the default of the o stage', STAGE_O, 'zsaw', undefined, 'drlu'],
    ['wasd, the default elsewhere', STAGE_XYZ, 'sdaw', undefined, 'drlu'],
    ['wasd on the o stage', STAGE_O, 'sdaw', 'wasd', 'drlu'],
    ["the other tutorial's unambiguous letters", STAGE_O, 'da', undefined, 'rl'],
    ['capitals', STAGE_O, 'ZSAW', undefined, 'drlu'],
    ['arrows', STAGE_O, '\x1b[B\x1b[C\x1bOD\x1b[A', undefined, 'drlu'],
    ['lurd, where u and r move', STAGE_O, 'drlul\x7f', 'lurd', 'drlu'],
    ['lines from a file', STAGE_O, '\ufeffz\r\ns \r\n', undefined, 'dr'],
    ['undo and redo', STAGE_O, 'zzauuuuyy', undefined, 'dd'],
    ['restart, which redo takes back', STAGE_O, 'zzary', undefined, 'd'],
    ['nothing after q', STAGE_O, 'zqz', undefined, 'd'],
    ['no move after a win', STAGE_O, 'zzaawzawzzs', undefined, 'ddllUdlU'],
  ])('%s', async (_, text, keys, layout, played) => {
    expect((await after(text, keys, { layout })).current.timeline.played).toBe(played);
  });

  test('an arrow may be split between reads, and unknown keys are named', async () => {
    const session = start(STAGE_O);
    expect(await press(session, '\x1b[', 'B l\n')).toMatchObject({ interrupted: false, ignored: new Set(['l']) });
    expect(session.current.timeline.played).toBe('d');
  });

  test('next and previous pass over a broken level, and each level keeps its moves', async () => {
    const session = await after('######\n#@$ .#\n######\n\n#####\n#@$ #\n#####\n\n#####\n#@$.#\n#####\n', 'dn');
    expect(statusOf(session).text).toMatch(/^Skipped/);
    await press(session, 'dn');
    expect(statusOf(session).text).toBe('There is no level after this one.');
    await press(session, 'pd');
    expect(session.played.map(recordOf)).toEqual([
      'Level 1\nSolved: 2 pushes, 2 moves\nRR\n',
      'Level 3\nSolved: 1 push, 1 move\nR\n',
    ]);
  });

  test.each([
    ['a restart', 'ddr', 'Not solved: 0 pushes, 0 moves\nSolved earlier: 2 pushes, 2 moves\nRR\n'],
    ['a longer win', 'ddrdadd', 'Solved: 2 pushes, 4 moves\nRlrR\nSolved earlier: 2 pushes, 2 moves\nRR\n'],
    ['a shorter win', 'daddrdd', 'Solved: 2 pushes, 2 moves\nRR\n'],
  ])('the best win is printed after %s', async (_, keys, record) => {
    const session = await after('######\n#@$ .#\n######\n\n#####\n#@$.#\n#####\n', `${keys}n`);
    expect(recordOf(session.played[0])).toBe(`Level 1\n${record}`);
  });

  test('a level that starts solved can be played', async () => {
    const session = start('######\n#@*  #\n######\n');
    expect(statusOf(session).text).toBe('Every box starts on a goal.');
    await press(session, 'd');
    expect(session.current.timeline.game.won).toBe(false);
  });
});

describe('the solver', () => {
  test('counts stand against the minimum', async () => {
    const session = await after(STAGE_XYZ, 'ssaw');
    await session.startSearches();
    expect(countsOf(session.current)).toEqual(['Pushes 1 (minimum 4)', 'Moves 4 (minimum 12)']);
  });

  test('a hint follows the player, with no new search for a walk or for the push that it gave', async () => {
    const adviser = new Adviser();
    const hint = vi.spyOn(adviser, 'hint');
    const session = await after('p  o .\n', 'h', { adviser });
    expect(statusOf(session).text).toBe('Hint: right 2, push right. That wins in 2 pushes.');
    await press(session, 's');
    expect(statusOf(session).text).toBe('Hint: right, push right. That wins in 2 pushes.');
    await press(session, 'ssh');
    expect(statusOf(session).text).toBe('Hint: push right. That wins in 1 push.');
    expect(hint).toHaveBeenCalledOnce();
  });

  test('a lost position names and marks the boxes to blame', async () => {
    const session = await after('#######\n#. $ .#\n#   $ #\n#   @ #\n#######\n', 'wh');
    expect(statusOf(session).text).toMatch(
      /^Lost: .* The boxes at row 2 column 4 and row 2 column 5 are stuck together/,
    );
    expect(drawBoard(session, WHOLE, true)[1]).toBe(`#. ${'\x1b[1;31m$\x1b[0m'.repeat(2)}.#`);
  });

  test('wherever random play leads, it is called lost exactly when it is, and is otherwise finished in the fewest pushes', async () => {
    const random = seededRandom(11);
    const seen = { lost: 0, finished: 0 };
    for (let round = 0; round < 300; round++) {
      const level = randomLevel(random);
      const session = start(STAGE_O, { check: () => level });
      const { timeline, outlooks } = session.current;
      for (let step = 0; step < 12; step++) {
        await session.act([0, 1, 2, 3, 0, 1, 2, 3, 'undo', 'redo', 'hint'][Math.floor(random() * 11)]);
      }
      if (timeline.game.won) continue;
      const fewest = plainBfs(timeline.game, 'pushes');
      const [position, pushes] = [rowsOf(timeline.game).join('\n'), timeline.pushes];
      await session.act('finish');
      expect(outlooks.present?.status === 'lost', position).toBe(fewest === null);
      expect([timeline.game.won, timeline.pushes - pushes], position).toEqual([fewest !== null, fewest ?? 0]);
      seen[fewest === null ? 'lost' : 'finished']++;
    }
    expect(Math.min(seen.lost, seen.finished)).toBeGreaterThan(20);
  });

  test('a search that runs out never calls a position lost', async () => {
    const session = await after(STAGE_O, 'f', {
      adviser: { hint: async () => ({ status: 'unknown', reason: 'time' }) },
    });
    expect(statusOf(session).text).toMatch(/found no way in its time/);
  });

  test('keys work while it thinks; a walk keeps its search, and a push drops it', async () => {
    const signals = [];
    const session = start('p o  .\n', {
      adviser: { hint: (_position, { signal }) => new Promise(() => signals.push(signal)) },
    });
    void session.act('finish');
    expect(statusOf(session).text).toBe('The solver is thinking…');
    await session.act(2);
    expect(signals.map(({ aborted }) => aborted)).toEqual([false]);
    await session.act(2);
    expect(signals.map(({ aborted }) => aborted)).toEqual([true]);
    expect(session.current.timeline.played).toBe('rR');
  });

  test('a key takes the game back from the solver', async () => {
    const session = start('po      .\n', { live: true });
    session.onChange = () => session.current.timeline.moves === 2 && session.act(0);
    await session.act('finish');
    expect(session.current.timeline.played).toBe('RRl');
  });
});

describe('the screen', () => {
  test('a board larger than the window scrolls with the player', async () => {
    const rows = Array.from({ length: 60 }, (_, y) => (y === 40 ? `${' '.repeat(90)}po.` : '#').padEnd(120));
    const session = start(`${rows.join('\n')}\n`);
    for (const player of ['po.', '()[]::']) {
      const lines = drawScreen(session, { columns: 40, rows: 20 }, true).map(stripVTControlCharacters);
      expect(lines).toHaveLength(20);
      expect(Math.max(...lines.map((line) => line.length))).toBeLessThanOrEqual(40);
      expect(lines.join('\n')).toContain(player);
      expect(lines.at(-1)).toContain('q quit');
      await session.act('colour');
    }
  });

  test('a title cannot steer the terminal', () => {
    const session = start('#####\n#@$.#\n#####\nTitle: a\x1b[2Jb\n');
    expect(drawScreen(session, WHOLE, false)[0]).toBe('Level 1: a\\x1b[2Jb');
  });
});
