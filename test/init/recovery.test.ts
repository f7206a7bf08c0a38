import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { planConfig } from '../../src/init/plan.ts';
import { sampleOf } from '../../src/init/survey.ts';
import { seededRandom } from '../support/random-levels.ts';
import { LAYOUTS, randomGame, roomOf, soundLevel } from './random-games.ts';

/** In a `wrong` game some level would be checked as another board, and in a `lost` one go unread without a word. */
async function outcomeOf({ files, levels, isOpen }, folder) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text as string);
  }
  const plan = await planConfig({ paths: [folder] });
  if (!plan.config) return plan.readings.some(({ doubt }) => doubt) ? 'unsure' : 'no-level';
  const surveyed = plan.readings.flatMap((reading) => reading.files);
  const read = sampleOf(surveyed);
  const rooms = levels.map(roomOf);
  const boards = read.flatMap(({ parsed: { board } }) => (board ? [board] : []));
  const isRight = (board) =>
    rooms.includes(roomOf({ ...board, player: board.players[0] })) && (isOpen || !board.edgeIsWall);
  if (read.some(({ level, parsed }) => level && !isRight(parsed.board))) return 'wrong';
  const isReported = !boards.every(isRight) || boards.length < read.length || surveyed.some(({ fault }) => fault);
  if (boards.filter(isRight).length < levels.length) return isReported ? 'partly' : 'lost';
  return 'recovered';
}

/** The games of each outcome, by layout and seed. */
async function outcomesOf(gamesALayout, options = {}) {
  const root = mkdtempSync(join(tmpdir(), 'sokoban-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const games = { recovered: [], partly: [], unsure: [], 'no-level': [], wrong: [], lost: [] };
  for (const [index, [name, layout]] of Object.entries(LAYOUTS).entries()) {
    for (let seed = 0; seed < gamesALayout; seed++) {
      const game = randomGame(seededRandom(1000 * index + seed), layout, options);
      games[await outcomeOf(game, join(root, `game-${index}-${seed}-files`))].push({ name, seed });
    }
  }
  return games;
}

test('init recovers every legend of a plain game, in each layout', async () => {
  const { recovered, ...others } = await outcomesOf(5, { isPlain: true, fewest: 20, most: 20 });
  expect(Object.entries(others).filter(([, games]) => games.length > 0)).toEqual([]);
  expect(recovered).toHaveLength(5 * Object.keys(LAYOUTS).length);
});

test('init recovers most random legends in each layout, and no wrong one', async () => {
  const games = await outcomesOf(10);
  expect(games).toMatchObject({ wrong: [], lost: [] });
  expect(games.recovered.length).toBeGreaterThanOrEqual(0.8 * 10 * Object.keys(LAYOUTS).length);
  for (const layout of Object.keys(LAYOUTS))
    expect(games.recovered.filter(({ name }) => name === layout).length, layout).toBeGreaterThanOrEqual(5);
});

test('with few levels that say little, init is often unsure but never wrong', async () => {
  const games = await outcomesOf(8, { nextLevel: soundLevel, fewest: 1, most: 5 });
  expect(games).toMatchObject({ wrong: [], lost: [] });
  expect(games.unsure.length).toBeGreaterThan(0);
  expect(games.recovered.length).toBeGreaterThan(0);
});
