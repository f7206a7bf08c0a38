import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import * as library from '../../src/index.ts';
import { InvalidLevelError, parseLevel, replay, solvePack } from '../../src/index.ts';
import { corridor, DEAD_BOX, ENDLESS, pack, STRAY } from '../support/texts.ts';

test('parseLevel gives a playable level, and never guesses which', () => {
  expect(replay(parseLevel('p o .'), 'rrr').won).toBe(true);
  const two = pack(corridor(1), corridor(2));
  expect(parseLevel(two, { level: 2 }).width).toBe(6);
  expect(() => parseLevel(two)).toThrow('several levels');
  expect(() => parseLevel(two, { level: 3 })).toThrow('no level 3');
});

test('parseLevel throws the problems of wrong data, unless their rule is lowered', () => {
  expect(() => parseLevel(STRAY)).toThrow(/^2:5: .*\[unknown-symbol\]$/);
  expect(() => parseLevel('')).toThrow(InvalidLevelError);
  expect(() => parseLevel('po..')).toThrow(
    expect.objectContaining({ problems: [expect.objectContaining({ rule: 'box-goal-count' })] }),
  );
  expect(parseLevel('po..', { rules: { 'box-goal-count': 'off' } }).width).toBe(4);
});

test('solvePack gives a record for each level, or one for a text without any', async () => {
  const streamed = [];
  const records = await solvePack(pack(corridor(2), STRAY, DEAD_BOX), {
    threads: 1,
    onRecord: (record) => streamed.push(record),
  });
  expect(records.map(({ status }) => status)).toEqual(['solvable', 'invalid', 'unsolvable']);
  expect(streamed).toEqual(records);
  expect(await solvePack('', { fileName: 'a.txt' })).toMatchObject([{ file: 'a.txt', level: null, status: 'invalid' }]);
  await expect(solvePack(STRAY, { thread: 1 })).rejects.toThrow('There is no key "thread"');
});

test('solvePack stops on a signal with what it knows', async () => {
  const stop = new AbortController();
  const options = { threads: 1, algorithm: 'bfs', timeLimit: 0, signal: stop.signal, onProgress: () => stop.abort() };
  expect(await solvePack(pack(ENDLESS, ENDLESS), options)).toMatchObject([{ level: 1, reason: 'interrupted' }]);
});

test.each([1, 2])('solvePack on %i threads rejects with what onProgress throws', async (threads) => {
  const onProgress = () => {
    throw new Error('mine');
  };
  const options = { threads, algorithm: 'bfs', timeLimit: 0, onProgress };
  await expect(solvePack(pack(ENDLESS, ENDLESS), options)).rejects.toThrow('mine');
});

test('lint stops on any signal that has aborted', async () => {
  const signal = { aborted: false };
  const linting = library.lint(pack(ENDLESS, STRAY), { algorithm: 'bfs', workLimit: 0, signal });
  setImmediate(() => Object.assign(signal, { aborted: true }));
  expect(await linting).toMatchObject([{ reason: 'interrupted' }, { status: 'invalid' }]);
});

const examples = ['README.md', 'docs/from-code.md', 'docs/designing.md']
  .flatMap((page) => [...readFileSync(page, 'utf8').matchAll(/```js\n(.*?)```/gs)])
  .map(([, code]) => code)
  .filter((code) => code.includes('console.log'));

test.each(examples)('example %# of the docs prints what its comments say', async (code) => {
  const printed = [];
  const body = code.replace(/import (.*) from 'sokoban-solve(?:\/browser)?'/, 'const $1 = library');
  const example = new Function('library', 'console', `return (async () => {${body}})()`);
  await example(library, { log: (...values) => printed.push(values.join(' ')) });
  expect(printed).toEqual([...code.matchAll(/; \/\/ (.*)/g)].map(([, said]) => said));
});
