import { describe, expect, test } from 'vitest';
import { locate } from '../../../src/formats/positions.ts';
import { readPack } from '../../../src/formats/read.ts';
import { levelsOf, lines, pictureOf, picturesOf, placesOf, ROOM, SIMPLE } from '../support.ts';

const json = JSON.stringify;

describe('a board within a level is a level', () => {
  test.each([
    [[{ rows: SIMPLE, bonus: [{ rows: ROOM }] }]],
    [{ rows: SIMPLE, bonus: ROOM }],
    [{ rows: SIMPLE, map: ROOM.join('\n') }],
    [{ title: 'A', rows: SIMPLE, variants: { hard: { name: 'B', grid: ROOM } } }],
    [{ rows: SIMPLE, a: { b: { c: { d: { e: { f: { g: { h: ROOM } } } } } } } }],
  ])('%j', (data) => {
    const levels = levelsOf(json(data));
    expect([levels.map(pictureOf), levels[0].notes]).toEqual([[SIMPLE, ROOM], []]);
  });

  test('but an empty property is none', () => {
    expect(picturesOf(json([{ rows: SIMPLE, extras: {}, hints: [] }]))).toEqual([SIMPLE]);
  });

  test.each(['legend', 'notes', 'solutions', 'description', 'title'])('whatever its key, such as %s', (key) => {
    for (const under of [ROOM, ROOM.join('\n'), [{ rows: ROOM }]])
      expect(picturesOf(json({ first: [{ rows: SIMPLE }], [key]: under }))).toEqual([SIMPLE, ROOM]);
  });

  test('but a list of symbols is none', () => {
    const data = { title: '@$.#', rows: SIMPLE, symbols: '#@$.', legend: [...'# @$.*+'] };
    expect(picturesOf(json(data))).toEqual([SIMPLE]);
  });
});

describe('a misspelt key is a fault', () => {
  test.each([
    { title: 'Boss', rwos: [] },
    { rwos: ROOM, title: 'Boss' },
    { row: ROOM },
    { roows: null },
    {},
    { title: 'Boss', plan: [] },
    { title: 'Boss', rows: 'soon' },
  ])('%j', (boss) => {
    const [intro, last] = [SIMPLE, ROOM].map((rows) => ({ title: 'A', rows }));
    for (const data of [[intro, boss, last], { intro, boss, last }, { worlds: { one: { intro, boss, last } } }]) {
      expect(levelsOf(json(data)).map(({ faults }) => faults[0]?.rule)).toEqual([undefined, 'syntax', undefined]);
    }
  });

  test('which points at the key, and names the right one', () => {
    const [{ faults }] = levelsOf(`{"boss": {"rwos": []},\n"intro": ${json({ rows: SIMPLE })}}`);
    expect(faults).toMatchObject([{ line: 1, column: 11, message: expect.stringMatching(/"rows".*"rwos"/) }]);
  });

  test.each([
    ['pusehs', 'syntax'],
    ['soluton', 'syntax'],
    ['pusher', undefined],
    ['modes', undefined],
  ])('%s beside pars and solutions gives %s', (key, rule) => {
    const [, { faults }] = levelsOf(
      json([
        { rows: SIMPLE, pushes: 2, moves: 2, solution: 'RR' },
        { rows: ROOM, [key]: 'R' },
      ]),
    );
    expect(faults[0]?.rule).toBe(rule);
  });

  test('within a level too', () => {
    expect(picturesOf(json({ rows: SIMPLE, bonus: { rwos: [] } }))).toEqual([SIMPLE, undefined]);
  });
});

test.each([
  { meta: { title: 'Pack', author: 'Ann' } },
  { display: { rows: 10, grid: true, tiles: [16, 16] } },
  { palette: { title: 'Dark', colours: ['#000', '#fff', '#f00'] } },
  { camera: { row: 3 }, order: ['intro'], version: 2 },
])('%j beside a level is no level', (metadata) => {
  expect(picturesOf(json({ ...metadata, intro: { title: 'A', rows: SIMPLE } }))).toEqual([SIMPLE]);
});

test.each([
  { level: 'top', data: '.', map: ['*'] },
  {
    matrix: [
      [1, 0, 0],
      [0, 1, 0],
      [0, 0, 1],
    ],
    grid: [
      [1, 2, 3],
      [4, 5, 6],
      [7, 8, 9],
    ],
  },
  { levels: ['debug', 'info'], rows: [] },
])('%j holds no level', (data) => {
  expect(levelsOf(json(data))).toEqual([]);
});

test.each([
  { floor: 0, wall: 1, goal: 2, box: 3, player: 4 },
  { floor: 't', wall: 'w', goal: 'g', box: 'c', player: 'p' },
])('versions and words are no boards in the legend %j', (legend) => {
  const data = { version: '4.0.1', engines: ['1.11.1', '14.3.21'], hosts: ['www.gcp', 'www.tcp'], tag: 'gcp.tcp' };
  expect(levelsOf(json(data), { legend })).toEqual([]);
});

test('a grid under "levels" is a level, however unlike a board', () => {
  const [{ faults }] = levelsOf('{"levels": [[[0, 0, 0, 0], [0, 7, 7, 0], [0, 0, 0, 0]]]}');
  expect(faults[0].message).toMatch(/legend/);
});

describe('JSON Lines', () => {
  const pack = [json({ id: 'a', rows: SIMPLE }), '', json(ROOM), '{"rows": [', '{"id": 4}', json({ rows: SIMPLE })];

  test.each(['a.jsonl', 'a.json', '-'])('has one level a line, and a bad line keeps its place, in %s', (fileName) => {
    const levels = levelsOf(lines(...pack), { fileName });
    expect(levels.map(pictureOf)).toEqual([SIMPLE, ROOM, undefined, undefined, SIMPLE]);
    expect(placesOf(levels.flatMap(({ faults }) => faults))).toEqual(['syntax 4:11', 'syntax 5:1']);
    expect([levels[0].title, locate(levels[4], 8)]).toEqual(['a', { line: 6, column: 22 }]);
  });

  test('a bad first line hides no other', () => {
    expect(picturesOf(lines('oops', ...pack.slice(0, 1)), { fileName: 'a.jsonl' })).toEqual([undefined, SIMPLE]);
  });

  test('records of a run are no levels', () => {
    const record = { file: 'a', level: 1, status: 'invalid', seconds: 0, problems: [], shard: { rows: SIMPLE } };
    expect([...readPack(lines(json(record), json(record)), { fileName: 'a.jsonl' }).levels]).toEqual([]);
  });
});
