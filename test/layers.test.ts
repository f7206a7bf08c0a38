import { readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { globSync } from 'tinyglobby';
import { expect, test } from 'vitest';

const CHECK = ['game', 'certificate', 'formats', 'board', 'solver', 'adviser', 'lint'];
const RUN = [...CHECK, 'check', 'config', 'files'];
const OUTPUT = [...RUN, 'run', 'report'];

/** The folders that each folder of `src` may import from, as docs/internals/architecture.md lists them. */
const MAY_IMPORT = {
  game: [],
  certificate: ['game'],
  formats: ['game'],
  board: ['game'],
  solver: ['game', 'certificate', 'board'],
  adviser: ['game', 'board', 'solver'],
  lint: ['game', 'formats', 'board'],
  check: CHECK,
  config: [...CHECK, 'check'],
  files: [...CHECK, 'check', 'config'],
  run: RUN,
  library: [...RUN, 'run'],
  report: [...RUN, 'run'],
  play: OUTPUT,
  editor: [...OUTPUT, 'play'],
  bench: OUTPUT,
  init: OUTPUT,
  cli: [...OUTPUT, 'init', 'play', 'editor', 'bench'],
};
const ENTRY_POINTS = ['index.ts', 'browser.ts'];

const sources = new Map(globSync('**/*.ts', { cwd: 'src' }).map((file) => [file, readFileSync(`src/${file}`, 'utf8')]));

/** Static, dynamic and type-only imports alike. */
function specifiersIn(file, text = sources.get(file)) {
  return Array.from(text.matchAll(/(?:\bfrom |\bimport\(|^import )'([^']+)'/gm), ([, name]) => name);
}

function importsOf(file, text = sources.get(file)) {
  return specifiersIn(file, text)
    .filter((name) => name.startsWith('.'))
    .map((name) => posix.join(posix.dirname(file), name));
}

/** Undefined for a file at the top of `src`. */
function folderOf(file) {
  return file.includes('/') ? file.split('/')[0] : undefined;
}

test('imports run one way between the folders', () => {
  const isAllowed = (file, target) => {
    if (ENTRY_POINTS.includes(file)) return true;
    if (folderOf(target) === undefined) return !ENTRY_POINTS.includes(target);
    return folderOf(target) === folderOf(file) || (MAY_IMPORT[folderOf(file)] ?? []).includes(folderOf(target));
  };
  const violations = [...sources.keys()].flatMap((file) =>
    importsOf(file)
      .filter((target) => !isAllowed(file, target))
      .map((target) => `${file} imports ${target}`),
  );
  expect(violations).toEqual([]);
});

test('no import cycle, even of types', () => {
  const cycles = [];
  const finished = new Set();
  const visit = (file, path) => {
    if (path.includes(file)) cycles.push([...path.slice(path.indexOf(file)), file].join(' > '));
    else if (!finished.has(file)) {
      for (const target of importsOf(file)) visit(target, [...path, file]);
      finished.add(file);
    }
  };
  for (const file of sources.keys()) visit(file, []);
  expect(cycles).toEqual([]);
});

test('the checker of certificates needs nothing but the game, and the solver takes only their types from it', () => {
  const files = [...sources.keys()];
  const needed = files.filter((file) => folderOf(file) === 'certificate').flatMap((file) => specifiersIn(file));
  expect(needed.filter((name) => !/^(\.\/|\.\.\/game\/)/.test(name))).toEqual([]);
  const taken = files.filter((file) => folderOf(file) === 'solver').flatMap((file) => importsOf(file));
  expect(new Set(taken.filter((file) => folderOf(file) === 'certificate'))).toEqual(new Set(['certificate/format.ts']));
  expect(sources.get('certificate/format.ts')).not.toMatch(/^export (?!type|interface)/m);
});

test('only the command line imports commander', () => {
  const users = [...sources.keys()].filter((file) => specifiersIn(file).includes('commander'));
  expect(new Set(users.map(folderOf))).toEqual(new Set(['cli']));
});

test('no type name has two meanings', () => {
  const declarations = new Map();
  for (const [file, text] of sources) {
    for (const [, name] of text.matchAll(/^(?:export )?(?:abstract )?(?:class|interface|type) (\w+)/gm)) {
      declarations.set(name, [...(declarations.get(name) ?? []), file]);
    }
  }
  expect(declarations.get('Level')).toEqual(['game/level.ts']);
  expect([...declarations].filter(([, files]) => files.length > 1)).toEqual([]);
});

/** The file and all that it loads. */
function loadedBy(file, found = new Set()) {
  if (found.has(file)) return found;
  found.add(file);
  const values = sources.get(file).replace(/^import type [^;]*;/gm, '');
  for (const target of importsOf(file, values)) loadedBy(target, found);
  return found;
}

test('from game to check, nothing imports from Node', () => {
  const files = [...sources.keys()].filter((file) => [...CHECK, 'check'].includes(folderOf(file)));
  expect(files.filter((file) => /(?:from |(?<!typeof )import\()'node:/.test(sources.get(file)))).toEqual([]);
});

test('the reader of plain text loads no other reader, and no package', () => {
  const loaded = [...loadedBy('formats/text/read-text.ts')];
  expect(loaded.filter((file) => /^formats\/(?:json|literals|source|tiled|puzzlescript|slc)/.test(file))).toEqual([]);
  expect(loaded.flatMap((file) => specifiersIn(file)).filter((name) => !name.startsWith('.'))).toEqual([]);
});
