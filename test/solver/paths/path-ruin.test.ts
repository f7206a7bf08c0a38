import { expect, test } from 'vitest';
import { endOf } from '../../../src/solver/paths/path-ends.ts';
import { PathRuin } from '../../../src/solver/paths/path-ruin.ts';
import { Random } from '../../../src/solver/random.ts';
import { PathStore } from '../../../src/solver/state/path-store.ts';
import { levelOf } from '../../support/boards.ts';
import { contextOf, run } from '../support.ts';

test('a ruin drops the moves in its area and those that needed them, and keeps the rest', () => {
  const context = contextOf(levelOf('#######', '#@$  .#', '# ##$##', '# $..##', '#######'));
  const { board, forward, grid } = context.analysis;
  const paths = new PathStore(context.account);
  const [door, behindDoor, apart] = board.boxes;
  const [left, up] = [0, 1];
  let entry = paths.start(board.player, false);
  entry = paths.extend(entry, door, door + 1, left);
  entry = paths.extend(entry, apart, apart + 1, left);
  entry = paths.extend(entry, door + 1, door + 3, left);
  entry = paths.extend(entry, behindDoor, behindDoor + grid.stride, up);
  const end = endOf(forward, paths.pathTo(entry), entry);
  const ruin = new PathRuin(context, forward, paths, new Random(1));
  const ruined = run(context, ruin.without(end, grid.cellSet([door])));
  expect(paths.pathTo(ruined.entry).moves).toEqual([{ from: apart, to: apart + 1, side: left, vanishes: false }]);
  expect(ruined.boxes.toSorted()).toEqual([door, behindDoor, apart + 1].toSorted());
});
