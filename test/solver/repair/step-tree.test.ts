import { expect, test } from 'vitest';
import { members } from '../../../src/board/bits.ts';
import { startingPosition } from '../../../src/board/position.ts';
import { GapMatching } from '../../../src/solver/repair/gap-matching.ts';
import { ANYWHERE, playerAfterStep } from '../../../src/solver/repair/step-path.ts';
import { CORRALS, NO_NODE, StepTree } from '../../../src/solver/repair/step-tree.ts';
import { CRAMPED_ROOMS, WAREHOUSE } from '../../support/boards.ts';
import { seededRandom } from '../../support/random-levels.ts';
import { contextOf, run } from '../support.ts';

test.each([
  ['forward', CRAMPED_ROOMS],
  ['backward', WAREHOUSE],
])('a %s node has the region and corrals that a flood gives, and loads again as it was', (direction, level) => {
  const context = contextOf(level);
  const problem = context.analysis[direction];
  const position = startingPosition(context.analysis.board);
  position.setBoxes(problem.starts);
  position.placePlayer(context.analysis.board.player);
  const matching = new GapMatching(context, problem);
  run(context, matching.reset(position, problem.targets, ANYWHERE));
  const tree = new StepTree(context, problem, position, matching);
  const stateOf = () => [position.boxCells(), members(position.reach), matching.total, [...matching.targetOf]];
  tree.clear();
  tree.addRoot();
  const states = [stateOf()];
  const random = seededRandom(5);
  const steps = new Int32Array(position.boxCount * 4);
  for (let round = 0; round < 600; round++) {
    const parent = Math.floor(random() ** 0.3 * states.length);
    tree.load(parent);
    tree.readReach(parent, position.reach);
    expect(stateOf()).toEqual(states[parent]);
    const count = problem.listSteps(position, steps);
    const step = steps[Math.floor(random() * count)];
    if (count === 0 || tree.hasChild(parent, step) || tree.addChild(step) === NO_NODE) continue;
    expect(tree.hasChild(parent, step)).toBe(true);
    states.push(stateOf());
    position.placePlayer(playerAfterStep(problem, step));
    expect(stateOf()).toEqual(states.at(-1));
    expect(tree.get(states.length - 1, CORRALS)).toBe(position.regions().length - 1);
  }
  expect(states.length).toBeGreaterThan(150);
});
