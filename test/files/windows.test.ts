import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { relative } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { IgnoreList } from '../../src/config/ignore.ts';
import { expandPaths } from '../../src/files/inputs.ts';

// Windows takes forward slashes too, so its path logic can run over the files of any system.
vi.mock('node:path', async (original) => (await original()).win32);

test.each(['levels\\*\\*.xsb', 'levels\\set (1)\\*.xsb', 'levels\\**\\?.xsb', 'levels\\', 'levels\\set (1)'])(
  'on Windows, %s finds files, and names them with forward slashes',
  async (path) => {
    const folder = mkdtempSync(`${tmpdir()}/sokoban-`).replaceAll('\\', '/');
    onTestFinished(() => rmSync(folder, { recursive: true }));
    mkdirSync(`${folder}/levels/set (1)`, { recursive: true });
    for (const name of ['a', 'b']) writeFileSync(`${folder}/levels/set (1)/${name}.xsb`, '');
    const ignore = IgnoreList.of(['levels\\set (1)\\b.*'], (file) => relative(folder, file));
    const inputs = await expandPaths([`${folder}/${path}`.replaceAll('/', '\\')], { ignore, ignoresNamed: true });
    expect(inputs).toMatchObject([
      { file: `${folder}/levels/set (1)/a.xsb`, skipped: undefined },
      { file: `${folder}/levels/set (1)/b.xsb`, skipped: 'ignored' },
    ]);
  },
);
