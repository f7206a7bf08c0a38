import { type Bits, copy } from '../../board/bits.ts';
import type { SearchResources } from '../resources.ts';
import { COST } from '../work-costs.ts';

/** The floor within a walk of `radius` squares from any of `centres`, whatever the boxes. */
export function vicinityOf({ analysis, counter }: SearchResources, centres: readonly number[], radius: number): Bits {
  const { grid, floor } = analysis.board;
  const vicinity = grid.cellSet(centres);
  const inner = grid.cellSet();
  for (let ring = 0; ring < radius; ring++) {
    copy(inner, vicinity);
    for (let word = grid.firstWord; word < grid.endWord; word++)
      vicinity[word] |= grid.neighbours(inner, word) & floor[word];
  }
  counter.work += (radius + 1) * COST.vicinityRing(grid.words);
  return vicinity;
}
