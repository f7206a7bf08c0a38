import { cpSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { contextOf, GRADED, run } from '../solver/support.ts';
import { rowsOf } from '../support/boards.ts';
import { project, recordsIn } from '../support/cli.ts';
import { blocksIn, read, withoutTimes } from './pages.ts';

/** Runs a text's `sh` blocks, which must succeed, and its `console` blocks, which must print what they show. */
function follow(text, { shell }) {
  const blocks = blocksIn(text, 'sh', 'console');
  expect(blocks).not.toEqual([]);
  for (const { language, code } of blocks) {
    if (language === 'sh') {
      expect(shell(code), code).toMatchObject({ status: 0 });
      continue;
    }
    for (const step of code.split(/^\$ /m).slice(1)) {
      const [command, ...shown] = step.split('\n');
      expect(withoutTimes(shell(command).stdout), command).toBe(withoutTimes(shown.join('\n')));
    }
  }
}

function clone() {
  const folder = project();
  cpSync('levels', folder.path('levels'), { recursive: true });
  return folder;
}

test.each(['solving', 'designing', 'bench'])('the commands of the guide %s work in a clone', (guide) => {
  follow(read(`docs/${guide}.md`), clone());
});

test("the README's and the shards' opening commands work in a clone", () => {
  follow(read('README.md').split('## What you can do')[1], clone());
  follow(read('docs/shards.md').split('\n## ')[0], clone());
});

test('the guide to training grades its two answers', () => {
  const [{ code }] = blocksIn(read('docs/training.md'), 'sh');
  const { status, stdout } = project().shell(code);
  expect([status, recordsIn(stdout)]).toMatchObject([1, [{ excess: 2 }, { lostAt: 3 }]]);
});

test('the commands of the guide to CI work in a game', () => {
  const inDigits = (level) => rowsOf(level).map((row) => row.replace(/./g, (symbol) => ' #.$@*+'.indexOf(symbol)));
  const maps = GRADED.slice(0, 9).map((level, index) => [`maps/level${index + 1}.txt`, inDigits(level).join('\n')]);
  follow(read('docs/ci.md'), project(Object.fromEntries(maps)));
});

test('the strategy that the architecture adds solves a level', async () => {
  const [{ code }] = blocksIn(read('docs/internals/architecture.md'), 'ts');
  const source = code.replace(/from '(.*)'/g, (_, path) => `from '${pathToFileURL(resolve('src/solver', path))}'`);
  const { path } = project({ 'random-pushes.mts': source });
  const { randomPushes } = await import(pathToFileURL(path('random-pushes.mts')).href);
  const context = contextOf(GRADED[4]);
  run(context, randomPushes(context).task, 100_000);
  expect(context.bounds.played).toMatchObject({ won: true });
});
