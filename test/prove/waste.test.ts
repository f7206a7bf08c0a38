import { expect, test } from 'vitest';
import { has } from '../../src/analysis/bits.ts';
import { Position } from '../../src/analysis/position.ts';
import { approachTariff, arrivalTariff, centralPrices, Prices } from '../../src/analysis/prices.ts';
import { FAR } from '../../src/analysis/stances.ts';
import { finishesOf, stancesOf } from '../../src/search/waste/ends.ts';
import { proveAndBuild, proveByZones } from '../../src/search/waste/lanes.ts';
import { Penalties } from '../../src/search/waste/penalties.ts';
import { CLEARED, Refuter } from '../../src/search/waste/refuter.ts';
import { Yard } from '../../src/search/waste/yard.ts';
import { seededRandom } from '../support/random-levels.ts';
import { contextOf, run, tangledCases } from './support.ts';

const cases = [...tangledCases(1, Number(process.env.CASES ?? 150))];

/** The least waste of the relaxed game, by Dijkstra's search over all of its positions. */
function plainLeastWaste({ course, stepWaste, exitWaste }, start) {
  const { board, grid, stances } = course.puzzle;
  const position = new Position(board);
  const layers = [[{ boxes: course.starts, player: start }]];
  const seen = new Set();
  for (let waste = 0; waste < layers.length; waste++) {
    const reach = (extra, boxes, player) => {
      if (extra >= FAR) return;
      layers[waste + extra] ??= [];
      layers[waste + extra].push({ boxes: boxes.toSorted(), player });
    };
    for (const { boxes, player } of layers[waste] ?? []) {
      if (boxes.length === 0) return waste;
      position.setBoxes(boxes);
      position.placePlayer(player);
      const key = `${boxes} ${position.reach}`;
      if (seen.has(key)) continue;
      seen.add(key);
      for (const [slot, box] of boxes.entries()) {
        reach(exitWaste[stances.at(box, player)], boxes.toSpliced(slot, 1), player);
        for (const [direction, offset] of grid.steps.entries()) {
          if (!position.canReach(box + course.stand * offset) || !has(position.open, box + course.ahead * offset))
            continue;
          reach(stepWaste[box * 4 + direction], boxes.with(slot, box + offset), box + course.after * offset);
        }
      }
    }
  }
  return FAR;
}

test.each([1, 30])('the refuter finds the least waste of each tariff, shrinking after %i expansions', (shrinking) => {
  const random = seededRandom(shrinking);
  let wasteful = 0;
  for (const { level, minimum, picture } of cases) {
    const context = contextOf(level);
    const { puzzle, account, meter } = context;
    const starts = stancesOf(puzzle.forward, puzzle.board.player);
    const central = centralPrices(puzzle.forward, starts);
    const shaken = central.ofTarget.map((price) => price + Math.floor(random() * 4));
    const prices = random() < 0.5 ? central : new Prices(puzzle.forward, shaken);
    const leastWaste = (tariff, player) => {
      const expected = plainLeastWaste(tariff, player);
      const refuter = new Refuter(tariff, account, meter, shrinking);
      refuter.yard.setBoxes(tariff.course.starts);
      const refute = (budget) => run(context, refuter.refute(player, budget, Infinity));
      if (expected > 0) expect(refute(Math.min(expected - 1, 12)), picture).toBeGreaterThan(Math.min(expected - 1, 12));
      if (expected < FAR) expect(refute(expected), picture).toBe(CLEARED);
      if (expected > 0) wasteful++;
      return expected < FAR ? expected : Infinity;
    };
    expect(prices.base(starts) + leastWaste(prices, puzzle.board.player), picture).toBeLessThanOrEqual(minimum);
    const radius = Math.floor(random() * 3);
    const arrival = Math.min(...finishesOf(puzzle).map((player) => leastWaste(arrivalTariff(prices, radius), player)));
    const approach = leastWaste(approachTariff(prices, radius), puzzle.board.player);
    expect(prices.base(starts) + approach + arrival, picture).toBeLessThanOrEqual(minimum);
  }
  expect(wasteful).toBeGreaterThan(cases.length / 3);
});

test('each lane alone stays within the minimum, and the builder mostly meets it', () => {
  let [solvable, met] = [0, 0];
  for (const { level, minimum, picture } of cases) {
    for (const lane of [proveAndBuild, proveByZones]) {
      const context = contextOf(level);
      run(context, lane(context), 10_000);
      expect(context.findings.lowerBound, picture).toBeLessThanOrEqual(minimum);
      if (minimum < Infinity && context.findings.upperBound === minimum) met++;
    }
    if (minimum < Infinity) solvable++;
  }
  expect(met).toBeGreaterThan(solvable * 0.7);
});

test('a penalty needs all of its boxes, also when the count of lookups starts again', () => {
  const { puzzle, account, meter } = contextOf(cases[0].level);
  const { boxes, player } = puzzle.board;
  const yard = new Yard(puzzle.board);
  const penalties = new Penalties(yard, account, meter);
  yard.setBoxes(boxes);
  penalties.add(0b11, player, 4);
  penalties.lookups = 2 ** 30 - 2;
  for (const group of [0b01, 0b10, 0b01, 0b10]) {
    expect(penalties.least(player, 0, 0)).toBe(4);
    yard.lift(group);
    expect(penalties.least(player, 0, 0)).toBe(0);
    yard.put(group);
  }
  expect(penalties.lookups).toBeLessThan(10);
});
