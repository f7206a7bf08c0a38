import { deflateSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { convertPack } from '../../src/formats/convert.ts';
import { locate } from '../../src/formats/positions.ts';
import { readPack } from '../../src/formats/read.ts';
import { lines, pictureOf, placesOf, SIMPLE } from './support.ts';

const LEGEND = { wall: 1, goal: 2, box: 3, player: 4, floor: 5 };
const NAMED = `<tileset firstgid="1" name="t" tilewidth="16">${['Wall', 'target', 'crate_1', 'player'].map((type, id) => `<tile id="${id}" type="${type}"/>`).join('')}</tileset>`;
const GROUND = '111111 100021 111111';
const PIECES = '000000 043000 000000';

const idsOf = (digits) => [...digits.replaceAll(' ', '')].map(Number);
const layer = (digits, attributes = '') =>
  `<layer width="6" height="3" ${attributes}><data encoding="csv">${idsOf(digits)}</data></layer>`;
const objects = (items, attributes = '') => `<objectgroup ${attributes}>\n${items.join('\n')}\n</objectgroup>`;
const base64 = (ids, pack = (bytes) => bytes) => pack(Buffer.from(Uint32Array.from(ids).buffer)).toString('base64');
const tmx = (parts, attributes = 'orientation="orthogonal" width="6" height="3"') =>
  lines(`<map ${attributes} tilewidth="16" tileheight="16">`, ...parts, '</map>');

/** The board, or else the first fault with the line that it points at. */
function read(text, { files = {}, ...options } = {}) {
  const pack = readPack(text, { ...options, readBeside: (path) => files[path] });
  const [level] = pack.levels;
  const [fault] = [...pack.faults, ...(level?.faults ?? [])];
  return fault ? `${fault.rule} ${fault.line}: ${fault.message}` : pictureOf(level);
}

describe('tiles get their meaning', () => {
  test('from a legend, which outranks names, and may name a class or a layer', () => {
    expect(read(tmx([layer(GROUND), layer(PIECES)]), { legend: LEGEND })).toEqual(SIMPLE);
    const swapped = tmx([NAMED, layer(GROUND), layer(PIECES, 'name="top"')]);
    for (const legend of [
      { box: 2, goal: 3 },
      { box: 'target', goal: 'top:3' },
    ]) {
      expect(read(swapped, { legend })[1]).toBe('#@. $#');
    }
  });

  test('from names in an outside tileset, of either syntax', () => {
    const tiles = ['wall', 'goal', 'box', 'hero'].map((value, id) => ({ id, properties: [{ name: 'type', value }] }));
    const old = {
      tilewidth: 16,
      tiles: { 0: { type: 'wall' }, 1: { type: 'goal' } },
      tileproperties: { 2: { name: 'box' }, 3: { name: 'player' } },
    };
    for (const tileset of [
      NAMED.replaceAll('type=', 'class='),
      JSON.stringify({ type: 'tileset', tiles }),
      JSON.stringify(old),
    ]) {
      const map = tmx(['<tileset firstgid="1" source="..\\art\\t"/>', layer(GROUND), layer(PIECES)]);
      expect(read(map, { files: { '../art/t': Buffer.from(tileset) } })).toEqual(SIMPLE);
    }
  });

  test('a missing tileset is a fault only where it is needed', () => {
    const map = tmx(['<tileset firstgid="1" source="t.tsx"/>', layer(GROUND, 'name="walls"'), layer(PIECES)]);
    expect(read(map)).toMatch(/^unread-file 2: The tileset "t.tsx" cannot be opened/);
    expect(read(map, { files: { 't.tsx': 'export const a = 1;' } })).toMatch(/^unread-file 2: .*not well-formed/);
    expect(read(map, { legend: LEGEND })).toEqual(SIMPLE);
  });

  test("from their layer's name, where that leaves no doubt", () => {
    const layers = (boxes) => [
      layer('777777 777777 777777', 'name="Floor"'),
      layer('121212 100002 333333', 'name="Walls"'),
      layer('000000 000090 000000', 'name="goals"'),
      layer(boxes, 'name="Crates"'),
      objects(['<object name="Ann" x="16" y="16"/>'], 'name="PlayerStart"'),
    ];
    expect(read(tmx(layers('000000 009000 000000')))).toEqual(SIMPLE);
    expect(read(tmx(layers('000000 009800 000000')))).toMatch(/^unknown-symbol 5: .*tile 9 and tile 8.*init/);
    expect(read(tmx([NAMED, layer('111111 143921 111111', 'name="walls"'), layer('000000 000800 000000')]))).toMatch(
      /^unknown/,
    );
  });

  test('a tile with no name is floor only if nothing else can be', () => {
    expect(read(tmx([NAMED, layer('111111 199921 111111'), layer(PIECES)]))).toEqual(SIMPLE);
    expect(read(tmx([NAMED, layer('111111 143921 111111')]))).toEqual(SIMPLE);
    expect(read(tmx([NAMED, layer('111111 199821 111111'), layer(PIECES)]))).toMatch(/^unknown-symbol 3: .* tile 8\./);
    expect(read(tmx([NAMED, layer('999999 999999 999999'), layer(GROUND), layer(PIECES)]))).toEqual(SIMPLE);
    // The box may be misplaced on a wall of another picture.
    expect(read(tmx([NAMED, layer('111111 198921 111111'), layer(PIECES)]))).toMatch(/^unknown-symbol/);
    expect(read(tmx([NAMED, layer('111111 108021 111111'), layer(PIECES)]))).toMatch(/^unknown-symbol/);
    expect(read(tmx([NAMED, layer('111111 143291 111101')]))).toMatch(/^unknown-symbol/);
    const floor = layer('555555 555555 555555', 'name="floor"');
    expect(read(tmx([NAMED, floor, layer('111111 143921 111111')]))).toMatch(/^unknown-symbol/);
    expect(read(tmx([NAMED, layer('119111 143021 111111')]))).toMatch(/^unknown-symbol/);
    expect(read(tmx([layer('111111 143921 111111')]), { legend: LEGEND })).toMatch(/^unknown-symbol/);
  });

  test('a legend may make walls of the squares that no layer covers', () => {
    const map = tmx([layer('000000 055520 000000'), layer(PIECES)]);
    expect(read(map, { legend: { ...LEGEND, wall: 0 } })).toEqual(SIMPLE);
  });

  test('boxes and goals that differ in a property are not taken for alike', () => {
    const piece = (type, x, colour) =>
      `<object type="${type}" x="${16 * x}" y="16"><properties><property name="colour" value="${colour}"/></properties></object>`;
    const map = tmx([
      objects([piece('box', 1, 'red'), piece('box', 2, 'blue'), piece('goal', 3, 'blue'), piece('goal', 4, 'red')]),
    ]);
    expect(read(map)).toMatch(/^other-rules 4:/);
    expect(read(map, { legend: { box: 'box' } })[1]).toBe(' $$..');
  });
});

describe('objects', () => {
  const withBox = (box, tileset = NAMED, files = {}) =>
    read(tmx([tileset, layer('111111 140021 111111'), objects([box])]), { files });

  test.each([
    '<object gid="3" x="32" y="32"/>',
    '<object gid="2147483651" x="33.5" y="30" width="16" height="16"/>',
    '<object gid="3" x="32" y="32" width="16" height="32"/>',
    '<object gid="3" x="32" y="16" width="16" height="16" rotation="90"/>',
    '<object gid="3" x="48" y="32" width="16" height="16" rotation="-90"/>',
    '<object gid="9" name="Box 7" x="32" y="32"/>',
    '<object class="crate" x="32" y="16" width="16" height="16"><ellipse/></object>',
    '<object type="box" x="47" y="31"><point/></object><object x="3" y="3"><text>hi</text></object>',
  ])('%s is a box on its square', (box) => {
    expect(withBox(box)).toEqual(SIMPLE);
  });

  test("follow their tileset's alignment, and their template", () => {
    const centred = NAMED.replace('name=', 'objectalignment="center" name=');
    expect(withBox('<object gid="3" x="40" y="24"/>', centred)).toEqual(SIMPLE);
    const files = {
      't.tsx': NAMED,
      'a/box.tx': '<template><tileset firstgid="11" source="../t.tsx"/><object gid="13" x="0"/></template>',
    };
    const listed = '<tileset firstgid="1" source="t.tsx"/>';
    expect(withBox('<object template="a/box.tx" x="32" y="32"/>', listed, files)).toEqual(SIMPLE);
    expect(withBox('<object template="b.tx"/>')).toMatch(/^unread-file 5: The template "b.tx"/);
  });

  test('a rectangle fills its squares', () => {
    const walls = [
      [0, 0, 96, 16],
      [0, 32, 96, 16],
      [0, 16, 16, 16],
      [80, 0, 16, 48],
    ].map(([x, y, width, height]) => `<object type="wall" x="${x}" y="${y}" width="${width}" height="${height}"/>`);
    expect(read(tmx([NAMED, layer('000000 043020 000000'), objects(walls)]))).toEqual(SIMPLE);
  });

  test.each([
    ['<object gid="3" x="40" y="32"/>', /^unread-file 5: .*between squares/],
    ['<object gid="3" x="32" y="32" rotation="45"/>', /^unread-file 5: .*rotated/],
    ['<object gid="3" x="32" y="32" width="32" height="32"/>', /^unread-file 5: .*larger than a square/],
    ['<object type="wall"><polygon points="0,0 9,9 9,0"/></object>', /^unread-file 5: .*polygon/],
    ['<object gid="3" x="0" y="16"/>', /^syntax 5: .*wall/],
    ['<object gid="3" x="320" y="32"/>', /^syntax 5: .*off the grid/],
    ['<object gid="3" x="32" y="32"/>\n<object gid="3" x="32" y="32"/>', /^syntax 6: .*another/],
    ['<object type="portal" x="32" y="16"/>', /^unknown-symbol 5: .*"portal"/],
    ['<object x="32" y="16"/>', /^unknown-symbol 5: .*an object in the layer/],
    ['<object gid="3" x="wide"/>', /^syntax 5: .*no number/],
  ])('%s is refused', (box, fault) => {
    expect(withBox(box)).toMatch(fault);
  });
});

describe('layers', () => {
  test('offsets add up through groups, and must be near whole squares but for floor', () => {
    const shifted = (by) =>
      `<group offsetx="32"><group>${layer('000000 430000 000000', `offsetx="${by}"`)}</group></group>`;
    const floor = layer('555555 555555 555555', 'offsetx="8"');
    expect(read(tmx([floor, layer(GROUND), shifted(-18)]), { legend: LEGEND })).toEqual(SIMPLE);
    expect(read(tmx([layer(GROUND), shifted(-24)]), { legend: LEGEND })).toMatch(/^unread-file 3: The offset/);
  });

  test('what is hidden is read if it alone has its kind of piece, and refused if it may be a draft', () => {
    const hidden = (digits) => `<group visible="0">${layer(digits, 'name="old"')}</group>`;
    expect(read(tmx([NAMED, layer(GROUND), hidden(PIECES), hidden(GROUND)]))).toEqual(SIMPLE);
    const draft = tmx([NAMED, layer(GROUND), layer(PIECES), hidden('000000 000100 000000')]);
    expect(read(draft)).toMatch(/^unread-file 5: .*hidden.*"old:\*"/);
    expect(read(draft, { legend: { floor: 'old:*' } })).toEqual(SIMPLE);
    expect(read(draft, { legend: { wall: 'old:*' } })[1]).toBe('#@$#.#');
  });

  test('an infinite map is cut to what is drawn', () => {
    const chunk = (x, digits) => `<chunk x="${x}" y="-4" width="4" height="4">${idsOf(digits)}</chunk>`;
    const data = chunk(-4, '0000 0111 0143 0111') + chunk(0, '0000 1110 0210 1110');
    expect(read(tmx([NAMED, `<layer><data encoding="csv">${data}</data></layer>`], 'infinite="1"'))).toEqual(SIMPLE);
  });
});

describe('what is left out is refused by name', () => {
  const packed = (data, compression) =>
    tmx([`<layer><data encoding="base64" compression="${compression}">${data}</data></layer>`]);
  test.each([
    [tmx([layer(GROUND)], 'orientation="hexagonal"'), /^other-rules 1: .*hexagonal/],
    [tmx([layer(GROUND)], 'orientation="staggered"'), /^unread-file 1: .*staggered/],
    [
      tmx([objects(['<object type="box"/>'])], 'orientation="isometric" width="6" height="3"'),
      /^unread-file 3: .*isometric/,
    ],
    [packed('AAAA', 'zstd'), /^unread-file 2: .*zstd/],
    [packed('AAAA', 'zlib'), /^syntax 2: .*damaged/],
    [packed(deflateSync(Buffer.alloc(2 ** 24)).toString('base64'), 'zlib'), /^syntax 2: .*more than/],
    [tmx([layer('111')]), /^syntax 2: .*3 tiles/],
    [tmx([layer(GROUND).replace('2', 'x')]), /^syntax 2: "x" is no tile id/],
    [tmx(['<layer width="99999" height="99999"/>']), /^too-large 2:/],
    [tmx([objects([])], 'width="251" height="3"'), /^too-large 1:/],
    [tmx(['<group>'.repeat(40) + '</group>'.repeat(40)]), /^too-large 2: .*nests/],
    [tmx(['<objectgroup/>'.repeat(300)]), /^too-large 2: .*layers/],
    [tmx(['<a/>'.repeat(300_000)]), /^too-large 1: .*elements/],
    [
      tmx([`<layer width="101" height="100"><data encoding="csv">${[...Array(10100).keys()]}</data></layer>`]),
      /^too-large 2: .*different/,
    ],
    [tmx([objects(['<object/>'.repeat(300)])]), /^unknown-symbol 3:/],
    [tmx([]), /^unread-file 1:/],
    [tmx([layer(GROUND)]).slice(0, -9), /^syntax 2: .*XML/],
  ])('%#', (text, fault) => {
    expect(read(text)).toMatch(fault);
  });

  test.each([
    ['t.tsx', `<?xml version="1.0"?>\n${NAMED}`, 'tileset'],
    ['t.json', '{"type":"tileset","tilewidth":16,"tiles":[]}', 'tileset'],
    ['box.tj', '{"type":"template","object":{}}', 'tileset'],
    ['a.tmx', 'version https://git-lfs.github.com/spec/v1', 'tiled'],
    ['a.json', JSON.stringify({ type: 'template', rows: SIMPLE }), 'json'],
  ])('%s is recognised', (fileName, text, format) => {
    expect(readPack(text, { fileName }).format).toBe(format);
  });

  test.each([
    ['App.tsx', 'export const App = () => <map tilewidth="1" />;'],
    ['App.vue', '<template><map tilewidth="1" /></template>'],
  ])('%s is not from Tiled', (fileName, text) => {
    expect(readPack(text, { fileName }).format).not.toMatch(/^tile/);
  });
});

test("a map's properties are its title, notes and solution, and convert keeps them", () => {
  const properties = Object.entries({ title: 'Porch', pushes: 2, solution: 'RR' }).map(
    ([name, value]) => `<property name="${name}" value="${value}"/>`,
  );
  const pack = readPack(tmx(['<properties>', ...properties, '</properties>', NAMED, layer(GROUND), layer(PIECES)]));
  expect([...pack.levels]).toMatchObject([{ title: 'Porch', notes: [{ key: 'Pushes', value: '2', line: 4 }] }]);
  expect(convertPack(pack, { format: 'xsb' }).text).toContain(
    `${SIMPLE.join('\n')}\nTitle: Porch\nPushes: 2\n\nSolution\nRR`,
  );
  const other = tmx(['<properties><property name="game" value="Trioban"/></properties>', layer(GROUND)]);
  expect(placesOf([...readPack(other).levels][0].faults)).toEqual(['other-rules 2:13']);
});

describe('random maps', () => {
  const STORAGE = ['csv', 'tiles', 'base64', 'zlib', 'gzip', 'objects'];
  const maps = fc.record({
    rows: fc.integer({ min: 1, max: 7 }).chain((width) =>
      fc.array(fc.string({ unit: fc.constantFrom(...'## .$*@+'), minLength: width, maxLength: width }), {
        minLength: 1,
        maxLength: 6,
      }),
    ),
    ids: fc.uniqueArray(fc.integer({ min: 1, max: 2 ** 28 - 1 }), { minLength: 5, maxLength: 5 }),
    flips: fc.integer({ min: 0, max: 15 }),
    storage: fc.array(fc.constantFrom(...STORAGE), { minLength: 2, maxLength: 2 }),
    isJson: fc.boolean(),
  });

  /** Each tile or object stands on a line of its own, which is marked with its layer and square. */
  function write({ rows, ids: [wall, floor, goal, box, player], flips, storage, isJson }) {
    const [width, height, squares] = [rows[0].length, rows.length, [...rows.join('')]];
    const ground = squares.map((symbol) => (symbol === '#' ? wall : '.*+'.includes(symbol) ? goal : floor));
    const pieces = squares.map((symbol) => ('$*'.includes(symbol) ? box : '@+'.includes(symbol) ? player : 0));
    const marks = [];
    const marked = (text, mark) => `\n\0${marks.push(mark) - 1}\0${text}`;
    const layers = [ground, pieces].map((plain, depth) => {
      const ids = plain.map((id) => id && id + flips * 2 ** 28);
      const each = (show) =>
        ids.flatMap((id, square) => (show(id, square) ? marked(show(id, square), `${depth}:${square}`) : []));
      const kind = storage[depth];
      if (kind === 'objects') {
        const items = each((gid, square) => {
          const [x, y] = [16 * (square % width), 16 * Math.floor(square / width) + 16];
          return gid > 0 && (isJson ? JSON.stringify({ gid, x, y }) : `<object gid="${gid}" x="${x}" y="${y}"/>`);
        });
        return isJson ? `{"type":"objectgroup","objects":[${items}]}` : `<objectgroup>${items.join('')}</objectgroup>`;
      }
      if (kind === 'tiles' && !isJson)
        return `<layer><data>${each((id) => `<tile gid="${id}"/>`).join('')}</data></layer>`;
      if (kind === 'csv' || kind === 'tiles') {
        return isJson ? `{"data":[${each(String)}]}` : `<layer><data encoding="csv">${each(String)}</data></layer>`;
      }
      const data = base64(ids, { zlib: deflateSync, gzip: gzipSync }[kind]);
      const compression = kind === 'base64' ? '' : kind;
      return isJson
        ? `{"encoding":"base64","compression":"${compression}","data":${marked(`"${data}"`, `${depth}`)}}`
        : `<layer><data encoding="base64" compression="${compression}">${marked(data, `${depth}`)}</data></layer>`;
    });
    const text = isJson
      ? `{"width":${width},"height":${height},"tilewidth":16,"tileheight":16,"tilesets":[],"layers":[{"type":"group","layers":[${layers}]}]}`
      : tmx(layers, `width="${width}" height="${height}"`);
    const markOf = ({ line, column }) => column === 1 && marks[text.split('\n')[line - 1].split('\0')[1]];
    return { text: text.replace(/\0\d+\0/g, ''), markOf, legend: { wall, floor, goal, box, player } };
  }

  test('read back as the same board, with each piece at its place in the file', () => {
    const property = fc.property(maps, (map) => {
      const { text, markOf, legend } = write(map);
      const [level] = readPack(text, { legend }).levels;
      expect(pictureOf(level)).toEqual(map.rows.map((row) => row.trimEnd()));
      for (const [square, symbol] of [...map.rows.join('')].entries()) {
        const depth = '#.'.includes(symbol) ? 0 : 1;
        if (symbol !== ' ') expect([`${depth}:${square}`, `${depth}`]).toContain(markOf(locate(level, square)));
      }
    });
    fc.assert(property, { seed: 12, numRuns: 300 });
  });

  test('damaged anywhere give a board or a fault inside the file', () => {
    const junk = fc.oneof(
      fc.string({ maxLength: 3 }),
      fc.constantFrom('-', '1e9', '.5', '[', '{}', 'null', '""', '<a/>'),
    );
    const property = fc.property(maps, fc.nat(), fc.nat(4), junk, (map, place, length, inserted) => {
      const { text, legend } = write(map);
      const at = place % text.length;
      const pack = readPack(text.slice(0, at) + inserted + text.slice(at + length), { legend, fileName: 'a.tmx' });
      const [level] = pack.levels;
      const faults = [...pack.faults, ...(level?.faults ?? [])];
      expect(faults.length > 0).toBe(!level?.board);
      for (const { line } of faults) expect(pack.text.split('\n')[line - 1]).toBeDefined();
    });
    fc.assert(property, { seed: 12, numRuns: 1500 });
  });
});

describe('a map is read as Tiled shows it', () => {
  const ground = [NAMED, layer(GROUND), layer('000000 040000 000000')];
  const boxAt = (attributes, inner = '') => objects([`<object x="32" y="32" ${attributes}>${inner}</object>`]);
  const property = (name, value) => `<properties><property name="${name}" value="${value}"/></properties>`;

  test("an object's own class replaces that of its tile or template", () => {
    expect(read(tmx([...ground, boxAt('gid="3"')]))).toEqual(SIMPLE);
    for (const legend of [undefined, LEGEND])
      expect(read(tmx([...ground, boxAt('gid="3" type="Statue"')]), { legend })).toMatch(/^unknown-symbol.*Statue/);
    const files = { 't.tx': '<template><object class="box" width="16" height="16"/></template>' };
    expect(read(tmx([...ground, boxAt('template="t.tx" type="Statue"')]), { files })).toMatch(/^unknown-symbol/);
  });

  test('and so does its own property', () => {
    const tileset = `<tileset firstgid="9" name="u"><tile id="0">${property('kind', 'box')}</tile></tileset>`;
    expect(read(tmx([...ground, tileset, boxAt('gid="9"', property('kind', 'statue'))]))).toMatch(/^unknown-symbol/);
  });

  test('a name is no tile id', () => {
    const wall = objects(['<object name="5" type="wall" x="48" y="16" width="16" height="16"/>']);
    expect(read(tmx([layer(GROUND), layer(PIECES), wall]), { legend: LEGEND })[1]).toBe('#@$#.#');
  });

  test("a tileset's offset moves its objects", () => {
    const shifted = NAMED.replace('<tile ', '<tileoffset x="16" y="0"/><tile ');
    expect(read(tmx([...ground.with(0, shifted), boxAt('gid="3"')]))[1]).toBe('#@ $.#');
  });

  test("an isometric layer's offset is in pixels of the screen", () => {
    const moved = layer('000000 430000 000000', 'offsetx="8" offsety="8"');
    expect(read(tmx([NAMED, layer(GROUND), moved], 'orientation="isometric" width="6" height="3"'))).toEqual(SIMPLE);
  });

  test("an infinite map's layer may have no chunks", () => {
    expect(read(tmx([NAMED, layer(GROUND), layer(PIECES)], 'infinite="1" width="6" height="3"'))).toEqual(SIMPLE);
  });

  test.each([
    (colour) => `<property name="${colour}" type="bool" value="true"/>`,
    (colour) =>
      `<property name="look" type="class"><properties><property name="hue" value="${colour}"/></properties></property>`,
  ])('coloured boxes may be marked by any kind of property: %#', (mark) => {
    const pieces = ['box', 'goal'].flatMap((type, row) =>
      ['red', 'blue'].map(
        (colour, x) =>
          `<object type="${type}" x="${32 + 16 * x}" y="${16 * row}"><properties>${mark(colour)}</properties></object>`,
      ),
    );
    expect(read(tmx([objects(pieces)]))).toMatch(/^other-rules/);
  });
});
