import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { expect, test } from 'vitest';

const SRC = new URL('../../src/', import.meta.url);
const FILES = ['board', 'solver']
  .flatMap((folder) => readdirSync(new URL(folder, SRC), { recursive: true }).map((file) => `${folder}/${file}`))
  .map((file) => file.replaceAll('\\', '/'))
  .filter((file) => file.endsWith('.ts'));
/** By file: what it imports, types included. */
const IMPORTS = new Map(
  FILES.map((file) => {
    const paths = [...readFileSync(new URL(file, SRC), 'utf8').matchAll(/ from '([^']+)';/g)].map(([, path]) => path);
    return [file, paths.map((path) => (path.startsWith('.') ? posix.join(posix.dirname(file), path) : path))];
  }),
);
const importsOf = (from, to) =>
  FILES.filter(from).flatMap((file) =>
    IMPORTS.get(file)
      .filter(to)
      .map((other) => `${file} -> ${other}`),
  );

test('no import cycle, even of types', () => {
  const cyclic = FILES.filter((file) => {
    const reached = new Set(IMPORTS.get(file));
    for (const other of reached) for (const next of IMPORTS.get(other) ?? []) reached.add(next);
    return reached.has(file);
  });
  expect(cyclic).toEqual([]);
});

test('the board knows only the game, and the solver only those two, the form of a certificate and the event loop', () => {
  expect(
    importsOf(
      (file) => file.startsWith('board/'),
      (other) => !/^(game|board)\//.test(other),
    ),
  ).toEqual([]);
  expect(
    importsOf(Boolean, (other) => !/^(game\/|board\/|solver\/|certificate\/format|event-loop)/.test(other)),
  ).toEqual([]);
});

test('only the table of strategies imports a strategy, and no strategy imports another', () => {
  const strategyOf = (file) => /^solver\/(astar|fess|repair|penalty-bound|optimizer)\//.exec(file)?.[1];
  const importers = FILES.filter((file) =>
    IMPORTS.get(file).some((other) => strategyOf(other) && strategyOf(other) !== strategyOf(file)),
  );
  expect(importers).toEqual(['solver/portfolio/strategies.ts']);
});
