import { lstatSync, mkdirSync, readdirSync, renameSync, symlinkSync } from 'node:fs';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { replaceFile } from '../src/write-file.ts';
import { project } from './support/cli.ts';
import { corridor } from './support/texts.ts';

vi.mock('node:fs', async (original) => {
  const fs = await original();
  return { ...fs, renameSync: vi.fn(fs.renameSync) };
});
afterEach(() => void vi.resetAllMocks());

describe.each([
  ['a.xsb --resume kept', '"solution":"RR"'],
  ['lint a.xsb --solutions kept --update-solutions', 'RR'],
  ['convert a.xsb kept --to sok --force', '#@$ .#'],
])('%s', (line, content) => {
  test('writes the target of a dead link, by way of another link and a linked folder', () => {
    const { run, read, path } = project({ 'a.xsb': corridor(2), 'deep/er/other': '' });
    symlinkSync('deep/er', path('folder'));
    symlinkSync('../target', path('deep/er/next'));
    symlinkSync('folder/next', path('kept'));
    expect(run(line).status).toBe(0);
    expect([lstatSync(path('kept')).isSymbolicLink(), read('deep/target')]).toEqual([
      true,
      expect.stringContaining(content),
    ]);
  });

  test('refuses a dead link in the place of its lock, and leaves it', () => {
    const { run, path } = project({ 'a.xsb': corridor(2) });
    symlinkSync('nowhere', path('.kept.lock'));
    expect(run(line)).toMatchObject({ status: 2, stderr: expect.stringContaining('.kept.lock is in the place') });
    expect(lstatSync(path('.kept.lock')).isSymbolicLink()).toBe(true);
  });
});

test('a file or a link to a folder is no lock either, and a loop of links is an error', () => {
  const { path } = project({ '.a.lock': 'mine' });
  mkdirSync(path('folder'));
  symlinkSync('folder', path('.b.lock'));
  symlinkSync('c', path('c'));
  for (const name of ['a', 'b']) expect(() => replaceFile(path(name), () => '')).toThrow('in the place of its lock');
  expect(() => replaceFile(path('c'), () => '')).toThrow('too many symbolic links');
});

describe.each(['EPERM', 'EBUSY'])('a rename that fails with %s', (code) => {
  const fail = () => {
    throw Object.assign(new Error(`${code}: in use, rename`), { code, syscall: 'rename' });
  };

  test('is tried again', () => {
    const { path, read } = project({ a: 'old' });
    vi.mocked(renameSync).mockImplementationOnce(fail).mockImplementationOnce(fail);
    replaceFile(path('a'), () => 'new');
    expect(read('a')).toBe('new');
  });

  test('for good is an error that leaves the old file', () => {
    const { path, read, cwd } = project({ a: 'old' });
    vi.spyOn(Atomics, 'wait').mockReturnValue('timed-out');
    vi.mocked(renameSync).mockImplementation(fail);
    expect(() => replaceFile(path('a'), () => 'new')).toThrow(/^cannot write .*: in use$/);
    expect([read('a'), readdirSync(cwd)]).toEqual(['old', ['a']]);
  });
});
