import { existsSync } from 'node:fs';
import { posix } from 'node:path';
import { globSync } from 'tinyglobby';
import { expect, test } from 'vitest';
import { PAGES, read } from './pages.ts';

const proseOf = (page) => read(page).replace(/^```.*?^```/gms, '');

/** As GitHub makes them. */
function anchorsOf(page) {
  return Array.from(proseOf(page).matchAll(/^#+ (.*)/gm), ([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
}

function linksOf(page) {
  return Array.from(proseOf(page).matchAll(/\]\(([^)\s]+)\)/g), ([, link]) => link)
    .filter((link) => !link.startsWith('https://'))
    .map((link) => {
      const [path, anchor] = link.split('#');
      return { link, anchor, file: path ? posix.join(posix.dirname(page), path) : page };
    });
}

test.each(PAGES)('every link of %s leads to a file, and to a heading in it', (page) => {
  const isSound = ({ file, anchor }) => existsSync(file) && (!anchor || anchorsOf(file).includes(anchor));
  expect(linksOf(page).filter((link) => !isSound(link))).toEqual([]);
});

test('the README links to every page', () => {
  const linked = linksOf('README.md').map(({ file }) => file);
  expect(PAGES.filter((page) => !linked.includes(page))).toEqual(['README.md']);
});

test('the source files that the pages name exist', () => {
  const files = globSync(['*.ts', '{src,test,bench}/**/*.ts']).map((file) => `/${file}`);
  const named = PAGES.flatMap((page) => proseOf(page).match(/(?<=`)[\w/.-]+\.ts(?=`)/g) ?? []);
  const missing = named.filter((name) => !files.some((file) => file.endsWith(`/${name}`)));
  // The reader of "Adding a strategy" makes this one.
  expect(missing).toEqual(['src/solver/random-pushes.ts']);
});

test('the pages that the source names exist', () => {
  const named = globSync('{src,bench}/**/*.ts').flatMap((file) => read(file).match(/docs\/[\w/-]+\.md/g) ?? []);
  expect(named).toContain('docs/rules.md');
  expect(named.filter((page) => !PAGES.includes(page))).toEqual([]);
});
