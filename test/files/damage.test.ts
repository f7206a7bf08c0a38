import { rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { convertPack } from '../../src/formats/convert.ts';
import { readPack } from '../../src/formats/read.ts';
import { board, folderWith } from '../lint/support.ts';
import { checkFolder } from './support.ts';

const SEED = Number(process.env.SEED ?? 1);
const BOARDS = [
  ['######', '#@$ .#', '######'],
  ['#######', '#.@$  #', '###   #', '  #####'],
  ['#######', '#     #', '#@$ . #', '# $ .##', '######'],
];
const SYMBOLS = ' #.$@';
const LEGEND = { floor: 0, wall: 1, goal: 2, box: 3, player: 4 };
const numbers = (rows) => rows.map((row) => [...row.padEnd(rows[0].length)].map((symbol) => SYMBOLS.indexOf(symbol)));
const quoted = (rows) => rows.map((row) => `  "${row}",\n`).join('');
const plain = (boards) => boards.map((rows, index) => `; Room ${index + 1}\n\n${board(...rows)}`).join('\n');
const converted = (format) => (boards) => convertPack(readPack(plain(boards)), { format }).text;
const tiled = (rows) =>
  `<?xml version="1.0"?>\n<map orientation="orthogonal" width="${rows[0].length}" height="${rows.length}" tilewidth="8" tileheight="8">\n` +
  `<tileset firstgid="1" name="t"/>\n<layer name="all" width="${rows[0].length}" height="${rows.length}">\n` +
  `<data encoding="csv">\n${numbers(rows).join(',\n')}\n</data>\n</layer>\n</map>\n`;

/** By extension: how to write some boards, and the legend that reads them. Code may lack boards, so only a count guards it. */
const FORMATS = {
  '.xsb': [plain],
  '.txt': [plain],
  '.room': [plain],
  '': [plain],
  '.sok': [converted('sok')],
  '.slc': [converted('slc')],
  '.xml': [converted('slc')],
  '.json': [converted('json')],
  '.puzzlescript': [converted('puzzlescript')],
  '.jsonl': [(boards) => boards.map((rows) => `${JSON.stringify({ rows })}\n`).join('')],
  '.csv': [([rows]) => board(...numbers(rows)), LEGEND],
  '.tmx': [([rows]) => tiled(rows), LEGEND],
};

const swapped = (text, from, to) => text.replace(/./g, (symbol) => to[from.indexOf(symbol)] ?? symbol);
const utf32 = (text) => Buffer.from(Uint32Array.from(text, (symbol) => symbol.codePointAt(0)).buffer);
const each = (boards, wrap) => boards.map(wrap).join('\n');

/** Each damage is the file's new content, with its new extension if that changes. */
function damagesOf(text, boards, extension, seed) {
  const sample = (arbitrary, numRuns) => fc.sample(arbitrary, { seed, numRuns, unbiased: true });
  const alphabets = sample(fc.shuffledSubarray([...'WXKTHMabcxo%&=~123456█▓'], { minLength: 5, maxLength: 5 }), 6);
  const foreign = alphabets.map((to) => boards.map((rows) => rows.map((row) => swapped(row, SYMBOLS, to))));
  const contents = [
    ...['', '\n', '{}', '[]\n', 'version https://git-lfs.github.com/spec/v1\noid sha256:00ff\nsize 18\n'],
    ...sample(fc.uint8Array({ minLength: 30, maxLength: 300 }), 4),
    Buffer.alloc(text.length),
    ...sample(fc.integer({ min: 1, max: text.length - 1 }), 25).map((end) => text.slice(0, end)),
    ...alphabets.map((to) => swapped(text, SYMBOLS.slice(1), to)),
    ...alphabets.map((to) => swapped(text, '1234', to)),
    ...[Buffer.from(text, 'utf16le'), Buffer.from(text, 'utf16le').swap16(), utf32(text), utf32(`\ufeff${text}`)],
    ...[gzipSync(text), Buffer.from(text).toString('base64'), Buffer.from(text).map((byte) => byte | 0x80)],
    JSON.stringify(text),
  ];
  const wrapped = [boards, ...foreign.slice(0, 2)].flatMap((all) => [
    [each(all, (rows) => `- rows:\n${rows.map((row) => `    - "${row}"\n`).join('')}`), '.yaml'],
    [each(all, (rows) => `[[room]]\nrows = [\n${quoted(rows)}]\n`), '.toml'],
    [each(all, (rows, n) => `[room${n}]\n${rows.map((row, y) => `row${y}=${row}\n`).join('')}`), '.ini'],
    [
      `<rooms>${each(all, (rows) => `<room>${rows.map((row) => `<row>${row}</row>`).join('')}</room>`)}</rooms>`,
      '.xml',
    ],
    [each(all, (rows) => `(room\n${quoted(rows).replaceAll(',\n', '\n')})`), '.lisp'],
    [each(all, (rows) => `<pre>\n${board(...rows)}</pre>`), '.html'],
  ]);
  return [
    ...contents.map((content) => [content]),
    ...wrapped,
    ...wrapped.map(([content]) => [content]),
    [gzipSync(text), `${extension}.gz`],
  ];
}

/**
 * A cut between two levels of a format without an end mark leaves a shorter pack that is well formed, which no reader
 * can tell from one that was written so. Only such a cut may go unnoticed: every board is whole, or is gone entirely.
 */
function isCutBetweenLevels(content, text, boards, levelsLeft, extension) {
  if (typeof content !== 'string' || !text.startsWith(content) || levelsLeft === 0) return false;
  if (['.slc', '.xml', '.json', '.tmx'].includes(extension)) return false;
  const [write] = FORMATS[extension];
  const lost = content.slice(write(boards.slice(0, levelsLeft)).trimEnd().length);
  return !lost.includes('#');
}

test.each(Object.keys(FORMATS))(
  'no damage to a "%s" file leaves a clean run with fewer levels',
  async (extension) => {
    const [write, legend] = FORMATS[extension];
    const unnoticed = [];
    for (const boards of [BOARDS.slice(0, 1), BOARDS.slice(1)]) {
      const text = write(boards);
      const root = folderWith({ [`levels/cave${extension}`]: text, [`levels/hall${extension}`]: write(BOARDS) });
      const folder = join(root, 'levels');
      const before = await checkFolder(folder, { legend });
      expect(before.failing).toEqual([]);
      expect(before.skipped).toEqual({});
      const others = before.records.filter(({ file }) => file.startsWith('hall')).length;

      rmSync(join(folder, `cave${extension}`));
      for (const [content, newExtension = extension] of damagesOf(text, boards, extension, SEED)) {
        const path = join(folder, `cave${newExtension}`);
        writeFileSync(path, content);
        const { records, failing } = await checkFolder(folder, { legend });
        rmSync(path);
        if (failing.length > 0 || records.length >= before.records.length) continue;
        if (!isCutBetweenLevels(content, text, boards, records.length - others, extension))
          unnoticed.push(`${newExtension}: ${JSON.stringify(String(content).slice(-120))}`);
      }
      symlinkSync('nowhere', join(folder, `cave${extension}`));
      expect((await checkFolder(folder, { legend })).failing).toHaveLength(1);
    }
    expect(unnoticed).toEqual([]);
  },
  60_000,
);
