import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import * as library from '../../src/index.ts';

const { BOX, GOAL, WALL, Game, FormatOptionError, LintError, parseLevel, readPack, solve, solveSync } = library;
const TEXT = '######\n#@$ .#\n######\n';
const level = parseLevel(TEXT);
const pack = readPack(TEXT);
const withSquare = (square, flags) => ({ ...level, squares: [...level.squares].with(square, flags) });

const BLOCKING = {
  solveSync,
  optimizeSync: (given) => library.optimizeSync(given, 'RR'),
  analyse: library.analyse,
  replay: (given) => library.replay(given, 'RR'),
  playerArea: library.playerArea,
  drawRows: library.drawRows,
  Game: (given) => new Game(given),
};

test.each([
  ['text', TEXT, TypeError, /parseLevel/],
  ['rows', TEXT.split('\n'), TypeError, /parseLevel/],
  ['bytes', Buffer.from(TEXT), TypeError, /parseLevel/],
  ['nothing', undefined, TypeError, /"level" must be an object/],
  ['a promise', Promise.resolve(level), TypeError, /Promise/],
  ['a level of a pack', [...pack.levels][0], TypeError, /parseLevel/],
  ['a width in quotes', { ...level, width: '6' }, TypeError, /level.width/],
  ['no height', { ...level, height: 0 }, RangeError, /level.height.*1 to 250/],
  ['a side too long', { ...level, width: 251 }, RangeError, /level.width.*1 to 250/],
  ['too few squares', { ...level, height: 4 }, RangeError, /24, entries, not 18/],
  ['symbols for squares', { ...level, squares: TEXT }, TypeError, /level.squares/],
  ['an unknown flag', withSquare(9, 256), RangeError, /squares\[9\].*not 256/],
  ['a box on a wall', withSquare(0, WALL | BOX), RangeError, /box on a wall/],
  ['a goal on a wall', withSquare(0, WALL | GOAL), RangeError, /goal on a wall/],
  ['a player on a wall', { ...level, player: 0 }, RangeError, /on a wall/],
  ['a player on a box', { ...level, player: 8 }, RangeError, /on a box/],
  ['a player off the grid', { ...level, player: -1 }, RangeError, /level.player.*0 to 17/],
  ['a point for a player', { ...level, player: { x: 1, y: 1 } }, TypeError, /level.player/],
])('%s is refused as a level by every function', async (_, given, kind, message) => {
  for (const call of Object.values(BLOCKING)) {
    expect(() => call(given)).toThrow(kind);
    expect(() => call(given)).toThrow(message);
  }
  await expect(solve(given)).rejects.toThrow(message);
  for (const ask of ['solve', 'hint', 'next', 'blame'])
    await expect(new library.Adviser()[ask](given)).rejects.toThrow(message);
  await expect(library.optimize(given, 'RR')).rejects.toThrow(message);
});

test.each([
  JSON.parse(JSON.stringify(level)),
  { ...level, squares: [...level.squares] },
  new Game(level),
  library.replay(level, '').position,
])('a level in form %# gives the same answers', (given) => {
  expect(solveSync(given).solution).toBe('RR');
  expect(library.analyse(given)).toEqual(library.analyse(level));
  expect(library.squaresWith(given, BOX)).toEqual([8]);
});

test.each([
  [{ minimize: 'move' }, RangeError, /"pushes", "moves", "pushes,moves", "moves,pushes" or "none", not "move"/],
  [{ minimise: 'moves' }, TypeError, /no key "minimise".*minimize/],
  [{ algorithm: 'dfs' }, RangeError, /"algorithm"/],
  [{ timeLimit: Number.NaN }, RangeError, /"timeLimit".*not NaN/],
  [{ timeLimit: '5' }, TypeError, /"timeLimit"/],
  [{ workLimit: 5n }, TypeError, /"workLimit"/],
  [{ workLimit: -1 }, RangeError, /"workLimit"/],
  [{ memory: 0 }, RangeError, /"memory"/],
  [{ signal: new AbortController() }, TypeError, /AbortSignal, not \[AbortController\]/],
  [{ sharedSearch: {} }, TypeError, /no key "sharedSearch"/],
  [{ without: ['exakt'] }, RangeError, /"without"/],
  [AbortSignal.abort(), TypeError, /"options"/],
  ['moves', TypeError, /"options"/],
  [null, TypeError, /"options"/],
])('options %# are refused', async (options, kind, message) => {
  expect(() => solveSync(level, options)).toThrow(kind);
  await expect(solve(level, options)).rejects.toThrow(message);
});

test('options may be undefined, and limits infinite', () => {
  expect(solveSync(level, { minimize: undefined, timeLimit: Infinity, workLimit: Infinity }).optimal).toBe(true);
});

test('a bad direction leaves the game as it was', () => {
  const game = new Game(level);
  expect(() => game.move('r')).toThrow(/2 \(right\).*directionOf/);
  expect(() => game.move(4)).toThrow(RangeError);
  expect([game.move(2), game.move(library.directionOf('r')), game.won]).toEqual(['push', 'push', true]);
});

test.each([
  [() => library.optimizeSync(level, undefined), TypeError, /"solution"/],
  [() => library.optimizeSync(level, 'RR', { minimize: 'none' }), RangeError, /or "moves,pushes", not/],
  [() => new library.Adviser(level), TypeError, /no key "width"/],
  [() => new library.Adviser({ minimize: 'pushes,moves' }), RangeError, /"minimize"/],
  [() => library.replay(level, undefined), TypeError, /"moves"/],
  [() => library.toKeys('RR', 'qwerty'), RangeError, /"layout".*"wasd"/],
  [() => library.toKeys('wasd', 'wasd'), RangeError, /holds "w"/],
  [() => library.neighbour(level, 18, 0), RangeError, /"square"/],
  [() => library.neighbour(level, 7, 'l'), TypeError, /"direction"/],
  [() => library.squaresWith(level, '$'), TypeError, /"flag"/],
  [() => library.letterOf(4, true), RangeError, /"direction"/],
  [() => library.directionOf(2), TypeError, /"letter"/],
  [() => parseLevel(TEXT.split('\n')), TypeError, /"input"/],
  [() => parseLevel(TEXT, { level: 0 }), LintError, /"level"/],
  [() => parseLevel(TEXT, { rule: {} }), LintError, /no key "rule"/],
  [() => readPack(new ArrayBuffer(9)), TypeError, /Uint8Array, not \[ArrayBuffer\]/],
  [() => readPack(TEXT, { legend: { wal: 'W' } }), FormatOptionError, /legend.wal/],
  [() => library.locate(level, 0), TypeError, /readPack/],
  [() => library.locate([...pack.levels][0], 18), RangeError, /"square"/],
  [() => library.drawRows(level, 'klingon'), FormatOptionError, /no dialect/],
  [() => library.writePack(pack), FormatOptionError, /"options"/],
  [() => library.writePack(pack, {}), FormatOptionError, /"format"/],
  [() => library.writePack({ levels: [level] }, { format: 'xsb' }), TypeError, /levels\[0\].board/],
  [() => library.convertPack(TEXT, { format: 'xsb' }), TypeError, /readPack/],
  [() => library.convertPack(pack, { format: 'xsb', runlengths: true }), FormatOptionError, /no key "runlengths"/],
])('%s is refused', (call, kind, message) => {
  expect(call).toThrow(kind);
  expect(call).toThrow(message);
});

test('lint and solvePack reject bad arguments', async () => {
  for (const call of [library.lint, library.solvePack]) {
    await expect(call(level)).rejects.toThrow(/"input" must be/);
    await expect(call(TEXT, { minimize: 'move' })).rejects.toThrow(LintError);
    await expect(call(TEXT, { signal: new AbortController() })).rejects.toThrow(/AbortSignal/);
  }
  await expect(library.solvePack(TEXT, { signal: { aborted: false } })).rejects.toThrow(/AbortSignal/);
  await expect(library.lint(TEXT.split('\n'))).rejects.toThrow(/input\[0\].*file and content/);
  await expect(library.lint([{ file: 'a', text: TEXT }])).rejects.toThrow(/input\[0\].content/);
  expect([new LintError(), new FormatOptionError()].every((error) => error instanceof TypeError)).toBe(true);
});

test('packs are written and converted, also from a generator and from bytes of another realm', () => {
  const read = readPack(runInNewContext('Uint8Array').from(Buffer.from(TEXT)));
  expect(library.writePack(read, { format: 'xsb' })).toContain(TEXT);
  const levels = read.levels[Symbol.iterator]();
  expect(library.convertPack({ ...read, levels }, { format: 'xsb' }).text).toContain(TEXT);
});
