// What the readers make of some hundreds of small files. A change that should alter nothing must leave signature.txt
// as it is. After one that should, run this file with `--update`, and read the difference.
import { readFileSync } from 'node:fs';
import { globSync } from 'tinyglobby';
import { expect, test } from 'vitest';
import { locate } from '../../../src/formats/positions.ts';
import { readPack } from '../../../src/formats/read.ts';
import { placeOf } from '../../../src/wording.ts';
import { pictureOf, placesOf } from '../support.ts';

const written = readFileSync(new URL('fixtures.jsonl', import.meta.url), 'utf8')
  .trimEnd()
  .split('\n')
  .map((line) => JSON.parse(line));
const shipped = globSync('levels/**')
  .sort()
  .map((name) => ({ name, text: readFileSync(name), options: { fileName: name } }));

function describeLevel(level) {
  const { title, board, notes, storedMoves, faults } = level;
  return [
    JSON.stringify(title),
    placeOf(level),
    ...(board ? [`to ${placeOf(locate(level, board.squares.length - 1))}`, pictureOf(level).join('|')] : []),
    ...notes.map((note) => `note ${placeOf(note)}`),
    ...storedMoves.map((moves) => `${moves.kind} ${placeOf(moves)}`),
    ...placesOf(faults),
  ].join(' ');
}

function describeFile({ name, text, options }) {
  const { format, faults, levels } = readPack(text, options);
  const head = [`${name}:`, format, ...placesOf(faults)].join(' ');
  return `${[head, ...Array.from(levels, describeLevel)].join('\n  ')}\n`;
}

test('every fixture has the levels, titles, positions and faults of the signature', async () => {
  await expect([...written, ...shipped].map(describeFile).join('')).toMatchFileSnapshot('signature.txt');
});
