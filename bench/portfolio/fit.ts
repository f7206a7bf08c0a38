// Fits the weights, delays and head starts of `--minimize none` to runs that record.ts made:
//   npx tsx bench/portfolio/fit.ts runs.jsonl...
// It fits each half of the levels and checks the result on the other half. Then it fits all, and prints the values for
// strategies.ts with what each strategy adds.

import { BoardAnalysis } from '../../src/board/analysis.ts';
import { boardOf } from '../../src/board/board.ts';
import { parseLevel } from '../../src/index.ts';
import { STRATEGIES } from '../../src/solver/portfolio/strategies.ts';
import { type LevelRuns, readRuns } from './runs.ts';
import { type Share, type Shares, secondsToSettle } from './simulation.ts';

/** A level counts by half if it takes this part of its recording's seconds, and more the sooner it is settled. */
const LIMIT_PART = 0.5;
const STEEPNESS = 2;
const FACTORS = [0.5, 0.7, 1.4, 2];
const DELAYS = [0, 3000, 10_000, 30_000, 100_000, 300_000, 1_000_000];
/** A change must gain this many levels. Less is chance. */
const LEAST_GAIN = 0.4;
/** The other weights are relative to its weight. */
const FIXED = 'exact';
const TYPICAL_BOXES = 20;

const levels = readRuns(process.argv.slice(2));
const today = todaysShares();
const halves = [0, 1].map((half: number): LevelRuns[] =>
  levels.filter((_: LevelRuns, index: number): boolean => index % 2 === half),
);
const unseen = countSettled(halves[0], fit(halves[1])) + countSettled(halves[1], fit(halves[0]));
console.log(`Of ${levels.length} levels, today's values settle ${countSettled(levels, today)} in time.`);
console.log(`Values that were fitted to the other half of the levels settle ${unseen}.`);
const fitted = fit(levels);
console.log(`Values that were fitted to all settle ${countSettled(levels, fitted)}:`);
console.table(
  Object.entries(fitted).map(([name, share]: [string, Share]): object => ({
    name,
    ...share,
    lostWithoutIt: countSettled(levels, fitted) - countSettled(levels, { ...fitted, [name]: { ...share, weight: 0 } }),
  })),
);

/** Those of a level to which every strategy applies but `goal-choice`. */
function todaysShares(): Shares {
  const wall = '#'.repeat(3 * TYPICAL_BOXES + 3);
  const level = parseLevel(
    [wall, `#@${' $.'.repeat(TYPICAL_BOXES)}#`, `#${' '.repeat(3 * TYPICAL_BOXES + 1)}#`, wall].join('\n'),
  );
  const analysis = new BoardAnalysis(boardOf(level));
  const shares: Record<string, Share> = {};
  for (const { name, stage, appliesTo, weight, delay = 0, headStart = 0 } of STRATEGIES) {
    if (stage !== 'first' && stage !== 'deferred') continue;
    if (appliesTo({ analysis, minimize: 'none', algorithm: 'auto', tidiesFully: false })) {
      shares[name] = { weight, delay, headStart };
    }
  }
  return shares;
}

/** Coordinate descent from today's values. */
function fit(sample: readonly LevelRuns[]): Shares {
  let best = today;
  for (let score = scoreOf(sample, best), hasGained = true; hasGained; ) {
    hasGained = false;
    for (const name of Object.keys(today).filter((each: string): boolean => each !== FIXED)) {
      for (const share of neighboursOf(best[name])) {
        const tried = { ...best, [name]: share };
        const triedScore = scoreOf(sample, tried);
        if (triedScore > score + LEAST_GAIN) [best, score, hasGained] = [tried, triedScore, true];
      }
    }
  }
  return best;
}

function neighboursOf(share: Share): Share[] {
  const scaled = (value: number, factor: number): number => Number((value * factor).toPrecision(2));
  const weights = FACTORS.map((factor: number): Share => ({ ...share, weight: scaled(share.weight, factor) }));
  const starts = share.headStart
    ? FACTORS.map((factor: number): Share => ({ ...share, headStart: scaled(share.headStart, factor) }))
    : DELAYS.map((delay: number): Share => ({ ...share, delay }));
  return [...weights, ...starts];
}

/** A smooth form of `countSettled`, so that the fit does not chase the levels that happen to lie at the limit. */
function scoreOf(sample: readonly LevelRuns[], shares: Shares): number {
  return sample.reduce(
    (sum: number, level: LevelRuns): number => sum + 1 / (1 + lateness(level, shares) ** STEEPNESS),
    0,
  );
}

function countSettled(sample: readonly LevelRuns[], shares: Shares): number {
  return sample.filter((level: LevelRuns): boolean => lateness(level, shares) <= 1).length;
}

function lateness(level: LevelRuns, shares: Shares): number {
  return secondsToSettle(level, shares) / (level.seconds * LIMIT_PART);
}
