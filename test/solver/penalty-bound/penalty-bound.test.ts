import { expect, test } from 'vitest';
import { has, members } from '../../../src/board/bits.ts';
import { Position } from '../../../src/board/position.ts';
import { INFINITE } from '../../../src/board/stances.ts';
import { CLEARED, ConflictSearch } from '../../../src/solver/penalty-bound/conflict-search.ts';
import { remainingCosts } from '../../../src/solver/penalty-bound/cost-function.ts';
import { centralPrices, DualPrices } from '../../../src/solver/penalty-bound/dual-prices.ts';
import { guidedSearches } from '../../../src/solver/penalty-bound/guided-search.ts';
import { writeRelaxations } from '../../../src/solver/penalty-bound/lemma-writer.ts';
import { blockingBound, wasteBound, zonesBound } from '../../../src/solver/penalty-bound/penalty-bound.ts';
import { MOST_LOOKUPS, PenaltyStore } from '../../../src/solver/penalty-bound/penalty-store.ts';
import { PenaltySum } from '../../../src/solver/penalty-bound/penalty-sum.ts';
import { usedStepsOf } from '../../../src/solver/penalty-bound/proof-trace.ts';
import { finalRegions, RelaxedBound } from '../../../src/solver/penalty-bound/relaxed-bound.ts';
import { RelaxedPosition } from '../../../src/solver/penalty-bound/relaxed-position.ts';
import { OutOfMemory } from '../../../src/solver/state/memory-account.ts';
import { levelOf } from '../../support/boards.ts';
import { plainBfs } from '../../support/plain-bfs.ts';
import { seededRandom } from '../../support/random-levels.ts';
import { contextOf, run, tangledCases } from '../support.ts';

const cases = [...tangledCases(1, Number(process.env.CASES ?? 150))];

/** The least cost of the relaxation, by Dijkstra's search over all of its positions. */
function plainLeastCost({ problem, stepCost, exitCost, stepExits }, start, exitRule = 'early') {
  const { board, grid, stances } = problem.analysis;
  const position = new Position(board);
  const layers = [[{ boxes: problem.starts, player: start }]];
  const seen = new Set();
  for (let cost = 0; cost < layers.length; cost++) {
    const reach = (extra, boxes, player) => {
      if (extra >= INFINITE) return;
      layers[cost + extra] ??= [];
      layers[cost + extra].push({ boxes: boxes.toSorted(), player });
    };
    for (const { boxes, player } of layers[cost] ?? []) {
      if (boxes.length === 0) return cost;
      position.setBoxes(boxes);
      position.placePlayer(player);
      const key = `${boxes} ${position.reach}`;
      if (seen.has(key)) continue;
      seen.add(key);
      // With late exits, all leave at once.
      const exitsCost = boxes.reduce((sum, box) => sum + exitCost[stances.at(box, player)], 0);
      if (exitRule === 'late') reach(exitsCost, [], player);
      for (const [slot, box] of boxes.entries()) {
        if (exitRule === 'early') reach(exitCost[stances.at(box, player)], boxes.toSpliced(slot, 1), player);
        for (const [direction, offset] of grid.offsets.entries()) {
          if (!position.canReach(box + problem.stand * offset) || !has(position.open, box + problem.ahead * offset))
            continue;
          const step = box * 4 + direction;
          const moved = stepExits[step] ? boxes.toSpliced(slot, 1) : boxes.with(slot, box + offset);
          reach(stepCost[step], moved, problem.playerAfter(box, offset));
        }
      }
    }
  }
  return INFINITE;
}

const shaken = ({ costs, ofTarget }, random) =>
  new DualPrices(
    costs,
    ofTarget.map((price) => price + (random() < 0.5 ? 0 : Math.floor(random() * 4))),
  );

const withoutPrices = (costs) => new DualPrices(costs, new Array(costs.problem.targets.length).fill(0));

test.each([1, 30])(
  'the conflict search finds the least cost under each cost function, minimizing after %i expansions',
  (shrinking) => {
    const random = seededRandom(shrinking);
    let [penalized, added] = [0, 0];
    for (const { level, minimum, picture } of cases) {
      const context = contextOf(level, { tuning: { leastExpansionsToMinimize: shrinking } });
      const { analysis } = context;
      const { player } = analysis.board;
      const leastCost = (prices, from) => {
        const stances = prices.problem.startStances(from);
        if (stances.some((stance) => prices.potential[stance] === INFINITE)) return Infinity;
        const expected = plainLeastCost(prices, from);
        const conflicts = new ConflictSearch(context, prices);
        conflicts.relaxed.setBoxes(prices.problem.starts);
        const refute = (budget) => run(context, conflicts.refute(from, budget, Infinity));
        if (expected > 0)
          expect(refute(Math.min(expected, 99) - 1), picture).toBeGreaterThanOrEqual(Math.min(expected, 99));
        if (expected < INFINITE) expect(refute(expected), picture).toBe(CLEARED);
        if (expected > 0) penalized++;
        return prices.base(stances) + Math.min(expected, 99);
      };

      const central = centralPrices(analysis);
      expect(leastCost(shaken(central, random), player), picture).toBeLessThanOrEqual(minimum);

      const pulling = shaken(central.mirrored(), random);
      const pulled = Math.min(...finalRegions(analysis).map((finish) => leastCost(pulling, finish)));
      expect(pulled, picture).toBeLessThanOrEqual(minimum);
      // On boards this small, pulling leaves little, so steps are used up at random.
      const used = pulling.stepCost.map((cost) => cost < INFINITE && random() < 0.1);
      if (leastCost(shaken(withoutPrices(remainingCosts(pulling, used)), random), player) > 0) added++;
    }
    expect(penalized).toBeGreaterThan(cases.length / 3);
    expect(added).toBeGreaterThan(cases.length / 10);
  },
);

test('with late exits and the prices of the matching, pushing nearly always finds the minimum', () => {
  let [solvable, met, raised] = [0, 0, 0];
  for (const { level, minimum, picture } of cases.filter(({ minimum }) => minimum < Infinity)) {
    const context = contextOf(level, { tuning: { leastExpansionsToMinimize: 1 + (solvable++ % 2) * 30 } });
    const relaxation = new RelaxedBound(context, centralPrices(context.analysis));
    run(context, relaxation.raiseWith('early', Infinity));
    const early = relaxation.bound;
    run(context, relaxation.raiseWith('late', Infinity));
    expect(relaxation.bound, picture).toBeLessThanOrEqual(minimum);
    if (relaxation.bound === minimum) met++;
    if (relaxation.bound > early) raised++;
  }
  expect(met).toBeGreaterThan(solvable * 0.95);
  expect(raised).toBeGreaterThan(solvable / 4);
});

test.each(['early', 'late'])(
  'a proof with %s exits holds with its unused steps free, so another adds to it',
  (rule) => {
    const random = seededRandom(3);
    let [spared, added] = [0, 0];
    for (const { level, minimum, picture } of cases.filter(({ minimum }) => minimum < Infinity)) {
      const context = contextOf(level);
      const prove = (prices) => {
        const relaxation = new RelaxedBound(context, shaken(prices, random));
        run(context, relaxation.raiseWith(rule, 1000));
        return relaxation.snapshot();
      };
      const central = centralPrices(context.analysis);
      for (const first of [prove(central), prove(central.mirrored())]) {
        const { prices, players, bound } = first;
        const used = run(context, usedStepsOf(first, context));
        const stepCost = prices.stepCost.map((cost, step) => (cost === INFINITE || used[step] ? cost : 0));
        for (const player of players) {
          // Real solutions exit late, so that is all that a trace has to keep true.
          const least = plainLeastCost({ ...prices, stepCost }, player, 'late');
          expect(prices.base(prices.problem.startStances(player)) + least, picture).toBeGreaterThanOrEqual(bound);
        }
        const second = prove(withoutPrices(remainingCosts(prices, used)));
        expect(bound + second.bound, picture).toBeLessThanOrEqual(minimum);
        if (bound + second.bound > 0)
          context.proofs.offer(bound + second.bound, () => writeRelaxations([first, second]));
        if (used.includes(1) && stepCost.some((cost, step) => cost < prices.stepCost[step])) spared++;
        if (second.bound > 0) added++;
      }
    }
    expect(spared).toBeGreaterThan(cases.length / 10);
    expect(added).toBeGreaterThan(0);
  },
);

test('finding the used steps keeps to the memory budget, and gives its memory back', () => {
  const proved = cases.map(({ level }) => {
    const context = contextOf(level);
    const prices = centralPrices(context.analysis);
    const relaxation = prices && new RelaxedBound(context, prices);
    if (relaxation) run(context, relaxation.raiseFully(1000));
    return { level, context, proof: relaxation?.snapshot() };
  });
  const { level, context, proof } = proved.find((each) => each.proof?.readPenalties().length > 0);
  const { held } = context.account;
  run(context, usedStepsOf(proof, context));
  expect(context.account.held).toBe(held);
  const spent = contextOf(level, { mebibytes: 0 });
  expect(() => run(spent, usedStepsOf(proof, spent))).toThrow(OutOfMemory);
});

test('each strategy alone stays within the minimum, and the guided search mostly meets it', () => {
  let [solvable, met] = [0, 0];
  for (const { level, minimum, picture } of cases) {
    for (const start of [wasteBound, zonesBound, blockingBound]) {
      const context = contextOf(level);
      run(context, start(context).task, 10_000);
      expect(context.bounds.lowerBound, picture).toBeLessThanOrEqual(minimum);
      if (minimum < Infinity && context.bounds.upperBound === minimum) met++;
    }
    if (minimum < Infinity) solvable++;
  }
  expect(met).toBeGreaterThan(solvable * 0.7);
});

test('a guided search that aims at the minimum mostly meets it, and finds nothing longer', () => {
  let [solvable, met] = [0, 0];
  for (const { level, minimum, picture } of cases.filter(({ minimum }) => minimum < Infinity)) {
    const context = contextOf(level);
    const relaxation = new RelaxedBound(context, centralPrices(context.analysis));
    for (const search of run(context, guidedSearches(context, relaxation, minimum))) {
      for (let round = 0; round < 50; round++) run(context, search.round());
    }
    expect([minimum, Infinity], picture).toContain(context.bounds.upperBound);
    if (context.bounds.upperBound === minimum) met++;
    solvable++;
  }
  expect(met).toBeGreaterThan(solvable * 0.7);
});

test('the bound stops rising where boxes can move for ever and never leave', () => {
  const rows = ['    ####', ' ####  #', ' #.    ##', ' #  # @ #', ' ## #  .#', ' ## ##  #', ' # $$ ###', ' #    #'];
  const level = levelOf(...rows, ' # # ##', ' #   #', ' #####');
  const context = contextOf(level);
  run(context, zonesBound(context).task, 1e6);
  expect(plainBfs(level, 'pushes')).toBeNull();
  expect(context.counter.work).toBeLessThan(50_000);
  expect(context.bounds.lowerBound).toBeLessThan(500);
});

test('a penalty needs all of its boxes, also when the count of lookups starts again', () => {
  const { analysis, account, counter } = contextOf(cases[0].level);
  const { boxes, player } = analysis.board;
  const relaxed = new RelaxedPosition(analysis.board);
  const penalties = new PenaltySum(relaxed, account, counter);
  relaxed.setBoxes(boxes);
  penalties.store.add(0b11, player, 4);
  penalties.store.lookups = MOST_LOOKUPS - 2;
  for (const group of [0b01, 0b10, 0b01, 0b10]) {
    expect(penalties.leastCost(player, 0, 0)).toBe(4);
    relaxed.lift(group);
    expect(penalties.leastCost(player, 0, 0)).toBe(0);
    relaxed.put(group);
  }
  expect(penalties.store.lookups).toBeLessThan(10);
});

test('the store finds just the penalties that apply, as boxes come, go and move', () => {
  const random = seededRandom(5);
  const pick = (list) => list[Math.floor(random() * list.length)];
  const { analysis, account, counter } = contextOf(cases[0].level);
  const floor = members(analysis.board.floor);
  const relaxed = new RelaxedPosition(analysis.board);
  const region = analysis.grid.cellSet();
  const [added, found] = [[], []];
  const store = new PenaltyStore(relaxed, { collect: (_, group, cost) => found.push([cost, group]) }, account, counter);
  let applied = 0;
  for (let round = 0; round < 600; round++) {
    const boxes = floor.slice(0, 9).filter(() => random() < 0.6);
    const player = pick(floor.filter((cell) => !boxes.includes(cell)));
    relaxed.setBoxes(boxes);
    const group = relaxed.present & Math.floor(random() * 512);
    if (group !== 0) {
      relaxed.flood(region, group, player);
      const cost = added.push({
        cells: boxes.filter((cell) => group & relaxed.boxAt[cell]),
        players: members(region),
      });
      store.add(group, player, cost);
    }
    const expected = added.flatMap(({ cells, players }, index) =>
      players.includes(player) && cells.every((cell) => boxes.includes(cell))
        ? [[index + 1, cells.reduce((sum, cell) => sum | relaxed.boxAt[cell], 0)]]
        : [],
    );
    found.length = 0;
    store.lookUp(player);
    expect(found.sort(([a], [b]) => a - b)).toEqual(expected);
    applied += expected.length;
  }
  expect(applied).toBeGreaterThan(1000);
});
