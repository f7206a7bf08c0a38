import { expect, test } from 'vitest';
import { lineBetween, trimmed, withMargin, withSuggestion } from '../../src/editor/edits.ts';
import { draftOfLink, linkOf } from '../../src/editor/link.ts';
import { checkBoard } from '../../src/editor/worker/check-board.ts';
import { Workspace } from '../../src/editor/workspace.ts';
import { replay } from '../../src/game/replay.ts';
import { packBoard } from '../../src/report/html/report-data.ts';
import { withSearches } from '../../src/solver/level-budget.ts';
import { runToEnd } from '../../src/solver/solve.ts';
import { plainBfs } from '../support/plain-bfs.ts';
import { randomLevel, seededRandom } from '../support/random-levels.ts';

const pictureOf = ({ player, ...grid }) => ({ ...grid, players: [player] });

test('a line has no gap, in any direction', () => {
  for (let to = 0; to < 49; to++) {
    const line = [24, ...lineBetween(7, 24, to)];
    expect(line.at(-1)).toBe(to);
    expect(line.length - 1).toBe(Math.abs((to % 7) - 3) + Math.abs(Math.floor(to / 7) - 3));
  }
});

test('a board survives a link and a margin, its verdict holds by plain BFS, and each edit mends it', () => {
  const random = seededRandom(8);
  let edits = 0;
  for (let round = 0; round < 120; round++) {
    const level = randomLevel(random, { maxSide: 5, damage: 0.9 });
    const picture = pictureOf(level);
    const draft = { title: 'a&b=#%20 箱', board: packBoard(picture) };
    expect(draftOfLink(new URL(`file:///#${linkOf(draft)}`).hash.slice(1))).toEqual(draft);
    expect(trimmed(withMargin(picture))).toEqual(picture);
    const found = runToEnd(withSearches(checkBoard({ board: draft.board, timeLimit: 0 }, undefined, () => {})));
    if (found.status !== 'invalid') expect(found.pushes ?? null).toBe(plainBfs(level, 'pushes'));
    for (const suggestion of found.suggestions ?? []) {
      const mended = withSuggestion(picture, suggestion);
      expect(replay({ ...mended, player: mended.players[0] }, suggestion.solution).won).toBe(true);
      edits++;
    }
  }
  expect(edits).toBeGreaterThan(30);
});

test.each(['', 'level=', 'level=www_wp', 'level=wxw', `level=${'w'.repeat(251)}`])(
  'the link %j holds no level',
  (link) => {
    expect(draftOfLink(link)).toBeUndefined();
  },
);

test('undo goes to the level that it changes, and only the latest steps of a large board are stored', () => {
  const large = (title) => ({ title, board: { squares: '0'.repeat(20_000) } });
  const workspace = new Workspace({ drafts: [large('a'), large('b')], index: 0 });
  for (const title of 'cdef') workspace.edit({ title });
  workspace.splice(1, 1, []);
  const restored = new Workspace(JSON.parse(JSON.stringify(workspace.state)));
  const undone = [];
  while (restored.canUndo) {
    restored.undo();
    undone.push(`${restored.index}${restored.draft.title}`);
  }
  expect(undone).toEqual(['1b', '0e', '0d']);
});
