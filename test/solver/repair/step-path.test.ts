import { expect, test } from 'vitest';
import { members } from '../../../src/board/bits.ts';
import { Position } from '../../../src/board/position.ts';
import { compacted } from '../../../src/solver/repair/compaction.ts';
import { Ruin } from '../../../src/solver/repair/ruin.ts';
import { playerAfterStep } from '../../../src/solver/repair/step-path.ts';
import { CRAMPED_ROOMS, WAREHOUSE } from '../../support/boards.ts';
import { seededRandom } from '../../support/random-levels.ts';
import { contextOf, run } from '../support.ts';

function startOf(problem, player) {
  const position = new Position(problem.analysis.board);
  position.setBoxes(problem.starts);
  position.placePlayer(player);
  return position;
}

function makeStep(problem, position, step) {
  position.moveBox(step >> 2, position.grid.destination(step));
  position.placePlayer(playerAfterStep(problem, step));
}

function randomPath(problem, random) {
  const firstPlayer = problem.analysis.board.player;
  const position = startOf(problem, firstPlayer);
  const listed = new Int32Array(position.boxCount * 4);
  const steps = [];
  for (let count = problem.listSteps(position, listed); count > 0 && steps.length < 60; ) {
    steps.push(listed[Math.floor(random() * count)]);
    makeStep(problem, position, steps.at(-1));
    count = problem.listSteps(position, listed);
  }
  return { steps: Int32Array.from(steps), firstPlayer, player: position.player, boxes: position.boxCells() };
}

/** Plays a path step by step, checks that it ends as it says, and returns that position. */
function endOf(problem, { steps, firstPlayer, player, boxes }) {
  const position = startOf(problem, firstPlayer);
  for (const step of steps) {
    expect(position.hasBox(step >> 2) && problem.canStep(position, step)).toBe(true);
    makeStep(problem, position, step);
  }
  expect(position.boxCells().sort()).toEqual(boxes.toSorted());
  if (steps.length > 0) expect(position.canReach(player)).toBe(true);
  return [boxes.toSorted(), members(position.reach)];
}

const CASES = [WAREHOUSE, CRAMPED_ROOMS].flatMap((level) => ['forward', 'backward'].map((way) => [way, level]));

test.each(CASES)('compaction shortens a %s path, and keeps its end', (direction, level) => {
  const context = contextOf(level);
  const problem = context.analysis[direction];
  const { replay } = new Ruin(context, problem);
  const random = seededRandom(2);
  let saved = 0;
  for (let round = 0; round < 20; round++) {
    const path = randomPath(problem, random);
    const shorter = run(context, compacted(path, replay, context.counter));
    expect(endOf(problem, shorter)).toEqual(endOf(problem, path));
    saved += path.steps.length - shorter.steps.length;
  }
  expect(saved).toBeGreaterThan(0);
});

test.each(CASES)('what a ruin leaves of a %s path can be played', (direction, level) => {
  const context = contextOf(level);
  const problem = context.analysis[direction];
  const ruin = new Ruin(context, problem);
  const random = seededRandom(4);
  for (let round = 0; round < 20; round++) {
    const path = randomPath(problem, random);
    const area = context.analysis.grid.cellSet([path.steps[0] >> 2]);
    const left = run(
      context,
      ruin.without(path, area, (moves) => moves, Infinity),
    );
    expect(left).not.toBe(path);
    endOf(problem, left);
    const shortened = ruin.shortened(path, 3);
    expect(shortened.steps.length).toBeLessThan(path.steps.length);
    endOf(problem, shortened);
  }
});
