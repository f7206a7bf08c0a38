// Prints the microseconds that a unit of work took in runs that record.ts made, by strategy and number of boxes:
//   npx tsx bench/portfolio/work-costs.ts runs.jsonl...
// Each should be near 1. Where one is not, that strategy's costs in src/solver/work-costs.ts are off by that factor.

import { type Checkpoint, readRuns } from './runs.ts';

const MOST_BOXES = [10, 20, 40, 100, Infinity];
/** Shorter runs are mostly set-up and compilation. */
const LEAST_WORK = 50_000;

const sums = new Map<string, { work: number; seconds: number }[]>();
for (const { boxes, strategies } of readRuns(process.argv.slice(2))) {
  const size = MOST_BOXES.findIndex((most: number): boolean => boxes <= most);
  for (const [name, { checkpoints }] of Object.entries(strategies)) {
    const { work, seconds } = checkpoints.at(-1) as Checkpoint;
    if (work < LEAST_WORK) continue;
    const bySize =
      sums.get(name) ?? Array.from(MOST_BOXES, (): { work: number; seconds: number } => ({ work: 0, seconds: 0 }));
    sums.set(name, bySize);
    bySize[size].work += work;
    bySize[size].seconds += seconds;
  }
}

const table: Record<string, Record<string, number>> = {};
for (const [name, bySize] of sums) {
  table[name] = {};
  for (const [size, { work, seconds }] of bySize.entries()) {
    const heading = MOST_BOXES[size] === Infinity ? 'more' : `up to ${MOST_BOXES[size]}`;
    if (work > 0) table[name][heading] = Number(((seconds * 1e6) / work).toFixed(2));
  }
}
console.table(table);
