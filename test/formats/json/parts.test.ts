import { describe, expect, test } from 'vitest';
import { locate } from '../../../src/formats/positions.ts';
import { characterAt, levelsOf, pictureOf, picturesOf, SIMPLE } from '../support.ts';

const json = JSON.stringify;
const map = ['######', '#    #', '######'];
const at = (x, y) => ({ x, y });
const pieces = { player: at(1, 1), boxes: [at(2, 1)], goals: [at(4, 1)] };
const squares = (symbol) => map.flatMap((row, y) => [...row].flatMap((each, x) => (each === symbol ? [at(x, y)] : [])));
const grid = (...middle) => [Array(6).fill(middle[0]), middle, Array(6).fill(middle[0])];
const faultOf = (data, options = {}) => levelsOf(json(data), options)[0].faults[0];

describe('a board in parts', () => {
  test.each([
    { map, ...pieces },
    { map, start: [1, 1], crates: [[2, 1]], targets: [[4, 1]] },
    { map, player_pos: [1, 1], boxPositions: [[1, 2]], box_targets: [[1, 4]] },
    { map, hero: { row: 1, col: 1 }, blocks: [{ row: 1, col: 2 }], docks: ['4,1'] },
    { map, playerX: 1, playerY: 1, boxX: [2], boxY: [1], goal: { position: at(4, 1) } },
    {
      map,
      entities: [
        { type: 'player', ...at(1, 1) },
        { type: 'box', ...at(2, 1) },
        { type: 'goal', ...at(4, 1) },
      ],
    },
    { map, start: pieces },
    { map: ['######', '#....#', '######'], ...pieces },
    { map: ['######', '# $ .#', '######'], player: at(1, 1) },
    { walls: squares('#'), ...pieces },
    { tiles: { Walls: squares('#'), Floor: squares(' '), TargetBoxes: [] }, ...pieces },
    { floor: squares(' '), ...pieces },
    {
      walls: grid(1, 0, 0, 0, 0, 1),
      goals: grid(0, 0, 0, 0, 0, 0).with(1, [0, 0, 0, 0, 1, 0]),
      player: [1, 1],
      boxes: [[2, 1]],
    },
    { terrain: ['######', '#   .#', '######'], objects: ['      ', ' @$   ', '      '] },
    {
      layers: [
        ['######', '#   .#', '######'],
        ['      ', ' @$   ', '      '],
      ],
    },
    { floor: ['######', '#   .#', '######'], pieces: ['......', '.@$...', '......'] },
    { rows: SIMPLE, ...pieces, targets: [10, 20] },
  ])('%j', (level) => {
    expect(picturesOf(json(level))).toEqual([SIMPLE]);
    expect(picturesOf(`const levels = [${json(level)}];`, { fileName: 'a.js' })).toEqual([SIMPLE]);
  });

  test.each([
    ['a.py', `GRID = ${json(map)}\nSPEED = 2\nplayer = (1, 1)\nboxes = {(2, 1)}\ngoals = [(4, 1)]`],
    [
      'a.gd',
      `var a = {"map": ${json(map)}, "player": Vector2i(1, 1), "boxes": [Vector2i(2, 1)], "goals": [Vector2i(4, 1)]}`,
    ],
    ['a.lua', `return {map = {"${map.join('","')}"}, player = {x = 2, y = 2}, boxes = {{3, 2}}, goals = {{5, 2}}}`],
    [
      'a.kt',
      `val a = Level(map = listOf("${map.join('","')}"), start = Point(1, 1), boxes = listOf(2 to 1), goals = listOf(Point(4, 1)))`,
    ],
    [
      'a.js',
      `const MAP = ${json(map)};\nconst a = { map: MAP, ...rest, player: [1, 1], boxes: [[2, 1]], goals: [[4, 1]] };`,
    ],
    ['a.py', `def level():\n    return ["######", "#   .#", "######"], ["      ", " @$   ", "      "]`],
    [
      'a.cpp',
      `auto tiles = []() { f(); return {"######", "#   .#", "######"}; }();\nauto objects = {"", " @$ ", "      "};`,
    ],
    ['a.js', `const map = ${json(SIMPLE)};\nlet playerX = 0, playerY = 0, boxes = [];`],
  ])('%s: %s', (fileName, text) => {
    expect(picturesOf(text, { fileName })).toEqual([SIMPLE]);
  });

  test('layers of numbers are one level, which needs a legend', () => {
    const layers = { ground: grid(1, 0, 0, 0, 2, 1), things: grid(0, 0, 0, 0, 0, 0).with(1, [0, 1, 2, 0, 0, 0]) };
    expect(levelsOf(json(layers))).toMatchObject([{ faults: [{ message: expect.stringMatching(/legend/) }] }]);
    const legend = { floor: 0, wall: 1, goal: 2, player: 'things:1', box: 'things:2' };
    expect(picturesOf(json(layers), { legend })).toEqual([SIMPLE]);
  });

  test('a piece is positioned at its point, and the other properties are notes', () => {
    const text = json({ name: 'A', map, ...pieces, par: 2 });
    const [level] = levelsOf(text);
    expect(text.slice(locate(level, 8).column - 1)).toMatch(/^\{"x":2,"y":1\}/);
    expect([characterAt(text, locate(level, 0)), level.title, level.notes.map((note) => note.text)]).toEqual([
      '#',
      'A',
      ['Par: 2'],
    ]);
  });

  test.each([
    [{ boxes: [at(2, 0)] }, /box is on the same square as a wall/],
    [{ boxes: [at(9, 1)] }, /off the grid/],
    [{ boxes: [at(2, 1), { x: 3 }] }, /not a wall, goal, box or player/],
    [{ player: at(2, 2), boxes: [at(3, 2)], goals: [at(5, 2)] }, /"pointsFrom": 1/],
    [{ boxes: [at(1, 2)], goals: [at(1, 4)] }, /"pointOrder": "row,column"/],
    [{ player: 7, boxes: [8], goals: [10] }, /at a point such as/],
    [{ walls: [{ x: 3, y: 1, w: 1, h: 3 }] }, /no size or colour/],
    [
      {
        boxes: [
          { x: 2, y: 1, color: 'red' },
          { x: 3, y: 1, color: 'blue' },
        ],
      },
      /no size or colour/,
    ],
    [{ map: undefined }, /no grid or size/],
  ])('%j is a fault', (change, message) => {
    expect(faultOf({ map, ...pieces, ...change }).message).toMatch(message);
  });

  test('boxes that a whole board does not show are not passed over', () => {
    expect(picturesOf(json({ rows: SIMPLE, boxes: [at(3, 1)] }))).toEqual([SIMPLE.with(1, '#@$$.#')]);
  });
});

describe('pairs that fit as x, y and as row, column', () => {
  const square = {
    map: ['#####', '#   #', '#   #', '#   #', '#####'],
    player: [1, 1],
    boxes: [[2, 1]],
    goals: [[3, 1]],
  };
  const secondRow = (data, legend) => pictureOf(levelsOf(json(data), { legend })[0])[1];

  test('are ambiguous', () => {
    expect(faultOf(square)).toMatchObject({ rule: 'ambiguous-dialect', message: expect.stringMatching(/pointOrder/) });
  });

  test('until the legend decides', () => {
    expect(secondRow(square, { pointOrder: 'x,y' })).toBe('#@$.#');
    expect(secondRow(square, { pointOrder: 'row,column' })).toBe('#@  #');
    expect(
      secondRow({ ...square, player: [2, 2], boxes: [[3, 2]], goals: [[4, 2]] }, { pointOrder: 'x,y', pointsFrom: 1 }),
    ).toBe('#@$.#');
  });

  test("or the file's other levels do", () => {
    expect(secondRow([square, { map, player: [1, 1], boxes: [[1, 2]], goals: [[1, 4]] }], undefined)).toBe('#@  #');
  });
});

test('walls that are listed beside a whole board are added to it', () => {
  const level = {
    map: SIMPLE,
    walls: [
      { x: 0, y: 0 },
      { x: 3, y: 1 },
    ],
  };
  expect(picturesOf(json(level))).toEqual([['######', '#@$#.#', '######']]);
});

test('outer walls are walls, and a piece that classic Sokoban lacks is refused', () => {
  const open = { map: ['######', '#@$ .', '######'], outerWalls: [{ x: 3, y: 1 }] };
  expect(picturesOf(json(open))[0][1]).toBe('#@$#.');
  expect(faultOf({ map: SIMPLE, holes: [{ x: 3, y: 1 }] }).rule).toBe('other-rules');
  expect(picturesOf(json({ map: SIMPLE, holes: [] }))).toEqual([SIMPLE]);
});
