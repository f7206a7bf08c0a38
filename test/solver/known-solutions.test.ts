import { describe, expect, test } from 'vitest';
import { has } from '../../src/board/bits.ts';
import { opposite, stepCell, stepDirection } from '../../src/board/grid.ts';
import { FreezeDeadlock } from '../../src/solver/deadlocks/freeze.ts';
import { PiCorralPruning } from '../../src/solver/deadlocks/pi-corral.ts';
import { ThreeBoxDeadlockTable } from '../../src/solver/deadlocks/three-box-table.ts';
import { heuristicFor } from '../../src/solver/heuristics/heuristic.ts';
import { ConflictSearch } from '../../src/solver/penalty-bound/conflict-search.ts';
import { centralPrices } from '../../src/solver/penalty-bound/dual-prices.ts';
import { blockingBound, wasteBound, zonesBound } from '../../src/solver/penalty-bound/penalty-bound.ts';
import { contextOf, knownSolutions, positionsAlong, run } from './support.ts';

/** Set it to 1 to check every solution. */
const STRIDE = Number(process.env.SOLUTION_STRIDE ?? 11);

describe('along known solutions', { timeout: 600_000 }, () => {
  test('no cell is dead, nothing freezes, no corral is closed and neither matching is too high', () => {
    for (const { name, level, solution, pushes } of knownSolutions(STRIDE)) {
      const { analysis } = contextOf(level);
      const [heuristic, reverseHeuristic] = [heuristicFor(analysis.forward), heuristicFor(analysis.backward)];
      const forced = new Int32Array(analysis.board.boxes.length * 4);
      let [freeze, corrals] = [];
      for (const { position, push, left } of positionsAlong(analysis, solution)) {
        freeze ??= new FreezeDeadlock(analysis, position);
        corrals ??= new PiCorralPruning(analysis, position, true);
        const faults = {
          dead: position.boxCells().some((box) => !has(analysis.live, box) || freeze.isDeadlock(box)),
          useless: (analysis.forward.liveDirections[stepCell(push)] & (1 << stepDirection(push))) === 0,
          closed: corrals.forcedPushes(forced) === 0,
          heuristic: heuristic.evaluate(position) > left,
          reverseHeuristic: reverseHeuristic.evaluate(position) > pushes - left,
        };
        if (Object.values(faults).includes(true)) expect.fail(`${name}, ${left} left: ${JSON.stringify(faults)}`);
      }
    }
  });

  test('no triple is dead, pushing or pulling', () => {
    for (const { name, level, solution } of knownSolutions(STRIDE)) {
      const context = contextOf(level);
      const { analysis, codec } = context;
      if (ThreeBoxDeadlockTable.workFor(context) > 30_000) continue;
      const tables = [
        new ThreeBoxDeadlockTable(context, analysis.forward),
        new ThreeBoxDeadlockTable(context, analysis.backward),
      ];
      for (const table of tables) run(context, table.build());
      for (const { position, push, left } of positionsAlong(analysis, solution)) {
        const key = codec.keyOf(position.boxCells(), position.player);
        const isDead = (table) => table.isDead(position, key, stepCell(push), opposite(stepDirection(push)));
        if (tables.some(isDead)) expect.fail(`${name}, ${left} left`);
      }
    }
  });

  test('the conflict search never refutes the reduced cost of the rest of the solution', () => {
    for (const { name, level, solution } of knownSolutions(STRIDE)) {
      const context = contextOf(level, { tuning: { leastExpansionsToMinimize: 4 } });
      const { analysis } = context;
      const prices = centralPrices(analysis);
      const conflicts = new ConflictSearch(context, prices);
      for (const { position, left } of positionsAlong(analysis, solution)) {
        const boxes = position.boxCells();
        const reducedCost = left - prices.base(boxes.map((box) => analysis.stances.at(box, position.player)));
        conflicts.relaxed.setBoxes(boxes);
        for (const exitRule of ['early', 'late']) {
          const refuted = run(context, conflicts.refute(position.player, reducedCost, 10, exitRule));
          if (reducedCost < 0 || refuted >= 0) expect.fail(`${name}, ${left} left: ${refuted} for ${reducedCost}`);
        }
      }
    }
  });

  test('no penalty bound proves more than the solution takes', () => {
    for (const { name, level, pushes } of knownSolutions(STRIDE)) {
      for (const start of [wasteBound, zonesBound, blockingBound]) {
        const context = contextOf(level);
        run(context, start(context).task, 10_000);
        expect(context.bounds.lowerBound, name).toBeLessThanOrEqual(pushes);
      }
    }
  });
});
