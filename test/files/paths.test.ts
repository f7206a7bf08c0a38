import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { CONFIG_FILE, loadConfig } from '../../src/config/config.ts';
import { expandPaths } from '../../src/files/inputs.ts';
import { folderWith } from '../lint/support.ts';

// Permissions do not stop root, and Windows has none of this kind.
vi.mock('node:fs', async (original) => {
  const fs = await original();
  const readdirSync = (folder, options) => {
    if (folder.endsWith('/shut')) throw new Error('EACCES: permission denied, scandir');
    return fs.readdirSync(folder, options);
  };
  return { ...fs, readdirSync };
});

const emptyFiles = (...names) => Object.fromEntries(names.map((name) => [name, '']));
async function found(folder, paths, { ignore, ignoresNamed = true } = {}) {
  const list = ignore ? (await loadConfig(join(folder, ignore))).ignore : undefined;
  const inputs = await expandPaths(
    paths.map((path) => `${folder}/${path}`),
    { ignore: list, ignoresNamed },
  );
  return inputs.filter(({ skipped }) => !skipped).map(({ file }) => file.slice(folder.length + 1));
}
const ignoring = (ignore, ...names) => folderWith({ '.c.json': JSON.stringify({ ignore }), ...emptyFiles(...names) });
const IGNORE = { ignore: '.c.json' };

test.each(['set (1)', '[old]', 'set [1-3]', '{a,b}', 'a (b', 'c++(2)', '!x'])(
  'a folder named %s is found by globs and left out by ignore',
  async (name) => {
    const file = `in/${name}/a.xsb`;
    const folder = ignoring([`in/${name}`], file, 'in/set 1/b.txt');
    for (const glob of [`in/${name}/*.xsb`, `*/${name}/*.{xsb,sok}`, `**/${name}/[ab].xsb`, `in/${name}*/a.xsb`]) {
      expect(await found(folder, [glob])).toEqual([file]);
    }
    expect(await found(folder, ['in'], IGNORE)).not.toContain(file);
  },
);

test("brackets in the config's folder are no part of its globs", async () => {
  const config = JSON.stringify({ paths: ['levels/*.xsb'], ignore: ['levels/b.*'] });
  const folder = folderWith({
    [`game [1] (a) {b,c}/${CONFIG_FILE}`]: config,
    ...emptyFiles('game [1] (a) {b,c}/levels/a.xsb', 'game [1] (a) {b,c}/levels/b.xsb'),
  });
  const { paths, ignore } = await loadConfig(join(folder, 'game [1] (a) {b,c}', CONFIG_FILE));
  expect(await expandPaths(paths, { ignore, ignoresNamed: true })).toMatchObject([
    { file: expect.stringMatching(/a\.xsb$/), skipped: undefined },
    { file: expect.stringMatching(/b\.xsb$/), skipped: 'ignored' },
  ]);
});

test('round brackets in ignore match no name that lacks them', async () => {
  const folder = ignoring(['drafts (old)'], 'drafts (old)/a.xsb', 'drafts old/a.xsb');
  expect(await found(folder, ['.'], IGNORE)).toEqual(['drafts old/a.xsb']);
});

test.each([
  ['*.xsb', ['a.xsb']],
  ['.*.xsb', ['.a.xsb']],
  ['**/*.xsb', ['a.xsb', 'b/2.xsb', 'b/10.xsb', 'b/c/d.xsb']],
  ['{b/c,.e}/*.xsb', ['.e/f.xsb', 'b/c/d.xsb']],
  ['b/[!1].xsb', ['b/2.xsb']],
  ['b/!(2).xsb', ['b/10.xsb']],
  ['b/{1..3}.xsb', ['b/2.xsb']],
  ['b/*/', ['b/c/d.xsb']],
  ['b/c/../?.xsb', ['b/2.xsb']],
])('the glob %s', async (glob, expected) => {
  const folder = folderWith(emptyFiles('a.xsb', '.a.xsb', 'b/2.xsb', 'b/10.xsb', 'b/c/d.xsb', '.e/f.xsb'));
  symlinkSync('..', join(folder, 'b/c/up'));
  const direct = (await found(folder, [glob])).filter((file) => !file.includes('up/'));
  expect(direct).toEqual(expected);
});

test('a glob keeps a dead link, so that reading it fails', async () => {
  const folder = folderWith(emptyFiles('a.xsb'));
  symlinkSync('nowhere', join(folder, 'b.xsb'));
  expect(await found(folder, ['*.xsb'])).toEqual(['a.xsb', 'b.xsb']);
});

test('a folder that cannot be read fails a walk and a glob, unless it is ignored', async () => {
  for (const ignore of [['shut'], ['shut', '!keep.xsb']]) {
    const folder = ignoring(ignore, 'a.xsb', 'shut/b.xsb');
    for (const path of ['.', '**/*.xsb']) {
      await expect(found(folder, [path])).rejects.toThrow(/cannot read .*shut: permission denied/);
      expect(await found(folder, [path], IGNORE)).toEqual(['a.xsb']);
    }
  }
});

test('an exception reaches into an ignored folder', async () => {
  const folder = ignoring(['drafts', '!keep.xsb'], 'drafts/a.xsb', 'drafts/deep/keep.xsb');
  expect(await found(folder, ['.'], IGNORE)).toEqual(['drafts/deep/keep.xsb']);
});

test('what is asked for by name can be spared, and the other globs still apply in it', async () => {
  const folder = ignoring(['drafts', '*.bak'], 'drafts/a.xsb', 'drafts/a.bak', 'b.bak');
  expect(await found(folder, ['drafts', 'b.bak'], IGNORE)).toEqual([]);
  expect(await found(folder, ['drafts', 'b.bak'], { ...IGNORE, ignoresNamed: false })).toEqual([
    'drafts/a.xsb',
    'b.bak',
  ]);
});

test("ignore works outside the config's folder", async () => {
  const folder = folderWith({
    'ci/c.json': '{"ignore": ["a.txt", "old", "../levels/b.txt"]}',
    ...emptyFiles('levels/a.txt', 'levels/b.txt', 'levels/c.txt', 'levels/old/d.txt'),
  });
  expect(await found(folder, ['levels'], { ignore: 'ci/c.json' })).toEqual(['levels/c.txt']);
});
