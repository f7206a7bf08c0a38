import { expect, test } from 'vitest';
import { BoardAnalysis } from '../../../src/board/analysis.ts';
import { boardOf } from '../../../src/board/board.ts';
import { pushesOf } from '../../../src/solver/player-paths.ts';
import { SEARCH_NAMES, STRATEGIES } from '../../../src/solver/portfolio/strategies.ts';
import { solveSync } from '../../../src/solver/solve.ts';
import { levelOf, WAREHOUSE } from '../../support/boards.ts';
import { contextOf, GRADED, run } from '../support.ts';

test('the names that --without takes stay', () => {
  const names =
    'blocking exact free-plan goal-choice halfway-back openings plan repair restarts shorten tidy waste zones';
  expect(SEARCH_NAMES.toSorted().join(' ')).toBe(names);
});

test('every request begins with exactly one strategy, and that one proves', () => {
  for (const level of [WAREHOUSE, levelOf('######', '#@$..#', '######')]) {
    const analysis = new BoardAnalysis(boardOf(level));
    for (const minimize of ['pushes', 'moves', 'none']) {
      for (const algorithm of ['auto', 'astar', 'bfs']) {
        const first = STRATEGIES.filter(
          (each) => each.stage === 'first' && each.appliesTo({ analysis, minimize, algorithm }),
        );
        expect(first.map(({ kind }) => kind)).toEqual(['proving']);
      }
    }
  }
});

test('a satisficing strategy raises no bound, even where the types do not stop it', () => {
  const level = GRADED[26];
  const { solution } = solveSync(level, { minimize: 'none' });
  for (const strategy of STRATEGIES.filter(({ kind }) => kind === 'satisficing')) {
    const context = contextOf(level);
    if (strategy.phase !== 'untilFirstSolution')
      context.bounds.offerSolution(pushesOf(context.analysis.board, solution));
    run(context, strategy.start(context).task, 20_000);
    expect([context.bounds.lowerBound, context.counter.work > 0], strategy.name).toEqual([0, true]);
  }
});
