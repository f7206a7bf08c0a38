// Runs each strategy of `--minimize none` alone on each level, for fit.ts and work-costs.ts:
//   npx tsx bench/portfolio/record.ts PACK SECONDS > runs.jsonl
// Together they get about SECONDS a level, shared by today's weights. So a fit can judge limits up to half of that.

import { readFileSync } from 'node:fs';
import { BoardAnalysis } from '../../src/board/analysis.ts';
import { boardOf } from '../../src/board/board.ts';
import { readPack } from '../../src/formats/read.ts';
import type { Level } from '../../src/game/level.ts';
import { SolutionBounds } from '../../src/solver/bounds.ts';
import { startingBound } from '../../src/solver/heuristics/heuristic.ts';
import { MemoryBudget } from '../../src/solver/memory-budget.ts';
import { Portfolio } from '../../src/solver/portfolio/portfolio.ts';
import { STRATEGIES } from '../../src/solver/portfolio/strategies.ts';
import { DEFAULT_TUNING } from '../../src/solver/resources.ts';
import { MemoryAccount } from '../../src/solver/state/memory-account.ts';
import { StateCodec } from '../../src/solver/state/state-codec.ts';
import type { ProvingContext, Strategy, StrategyRun } from '../../src/solver/strategy.ts';
import { DEFAULT_MEMORY_MIB } from '../../src/solver/types.ts';
import { WorkCounter } from '../../src/solver/work.ts';
import type { Checkpoint, LevelRuns, SoloRun } from './runs.ts';

const WORK_PER_SECOND = 1_000_000;
/** After one strategy has settled a level, the others stop once today's weights would make them this many times slower. */
const MOST_LAG = 6;
const CHECKPOINT_GROWTH = 1.5;

const [path, seconds] = [process.argv[2], Number(process.argv[3])];
for (const [index, { board }] of [...readPack(readFileSync(path)).levels].entries()) {
  if (!board) continue;
  const record = recordLevel({ ...board, player: board.players[0] });
  if (record) console.log(JSON.stringify({ name: `${path}:${index + 1}`, ...record }));
}

function recordLevel(level: Level): Omit<LevelRuns, 'name'> | undefined {
  const analysis = new BoardAnalysis(boardOf(level));
  const bound = startingBound(analysis);
  if (bound === 0 || bound === Infinity) return undefined;
  const request = { analysis, minimize: 'none', algorithm: 'auto', tidiesFully: false } as const;
  const applying = STRATEGIES.filter(
    ({ stage, appliesTo }: Strategy): boolean => (stage === 'first' || stage === 'deferred') && appliesTo(request),
  ).sort((a: Strategy, b: Strategy): number => b.weight - a.weight);
  const totalWeight = applying.reduce((sum: number, { weight }: Strategy): number => sum + weight, 0);
  let share = (seconds * WORK_PER_SECOND) / totalWeight;
  const strategies: Record<string, SoloRun> = {};
  for (const strategy of applying) {
    const record = runAlone(level, analysis, strategy, share * strategy.weight + (strategy.headStart ?? 0));
    strategies[strategy.name] = record;
    const last = record.checkpoints.at(-1) as Checkpoint;
    if (record.settles) share = Math.min(share, (MOST_LAG * last.virtualTime) / strategy.weight);
  }
  return { boxes: analysis.board.boxes.length, seconds, strategies };
}

function runAlone(level: Level, analysis: BoardAnalysis, strategy: Strategy, mostVirtualTime: number): SoloRun {
  const bounds = new SolutionBounds(level, analysis.board, 'none');
  bounds.raiseLowerBound(startingBound(analysis), 'heuristic');
  const counter = new WorkCounter();
  const account = new MemoryAccount(new MemoryBudget(DEFAULT_MEMORY_MIB));
  const codec = new StateCodec(analysis);
  const portfolio = new Portfolio({ analysis, codec, counter, account, tuning: DEFAULT_TUNING, bounds });
  let run: StrategyRun | undefined;
  const start = (context: ProvingContext): StrategyRun => {
    run = strategy.start(context);
    return run;
  };
  const began = process.cpuUsage();
  portfolio.start({ ...strategy, start });
  const checkpoints: Checkpoint[] = [];
  for (let virtualTime = 0, nextAt = 0; ; ) {
    const before = counter.work;
    const ends = !portfolio.runSlice(Infinity);
    virtualTime += (counter.work - before) / (run?.weightFactor?.() ?? 1);
    const isLast =
      ends || bounds.isSettled || virtualTime > mostVirtualTime || counter.work > seconds * WORK_PER_SECOND;
    if (!isLast && counter.work < nextAt) continue;
    const { user, system } = process.cpuUsage(began);
    checkpoints.push({
      virtualTime: Math.ceil(virtualTime),
      work: Math.ceil(counter.work),
      seconds: (user + system) / 1e6,
    });
    nextAt = counter.work * CHECKPOINT_GROWTH;
    if (isLast) return { settles: bounds.isSettled, ends, checkpoints };
  }
}
