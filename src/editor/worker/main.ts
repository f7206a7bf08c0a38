// The page's worker. Its jobs take turns, so an abort reaches a search within milliseconds.

import { Adviser, type Blame, type Hint } from '../../adviser/adviser.ts';
import type { Level } from '../../game/level.ts';
import { withSearches } from '../../solver/level-budget.ts';
import { runInTurns } from '../../solver/solve.ts';
import {
  type Findings,
  type JobName,
  type OpenedText,
  SEARCH_MEBIBYTES,
  type WorkerJobs,
  type WorkerReply,
  type WorkerRequest,
} from '../messages.ts';
import { checkBoard } from './check-board.ts';
import { openText } from './open-text.ts';

type JobRunner<Input, Answer> = (
  input: Input,
  signal: AbortSignal,
  report: (answer: Answer) => void,
) => Promise<Answer>;

const adviser = new Adviser({ memory: SEARCH_MEBIBYTES });
const running = new Map<number, AbortController>();

const JOBS: { [Name in JobName]: JobRunner<WorkerJobs[Name][0], WorkerJobs[Name][1]> } = {
  check: (...args: Parameters<typeof checkBoard>): Promise<Findings> => runInTurns(withSearches(checkBoard(...args))),
  read: async (input: WorkerJobs['read'][0]): Promise<OpenedText> => openText(input),
  hint: (position: Level, signal: AbortSignal): Promise<Hint> => adviser.hint(position, { signal }),
  blame: (position: Level, signal: AbortSignal): Promise<Blame> => adviser.blame(position, { signal }),
  learn: async ({ level, solution }: WorkerJobs['learn'][0]): Promise<undefined> =>
    void (await adviser.learn(level, solution)),
};

function reply(message: WorkerReply): void {
  postMessage(message);
}

self.onmessage = async ({ data: { id, name, input } }: MessageEvent<WorkerRequest>): Promise<void> => {
  if (!name) return running.get(id)?.abort();
  const stop = new AbortController();
  running.set(id, stop);
  try {
    const run = JOBS[name] as JobRunner<unknown, unknown>;
    const answer = await run(input, stop.signal, (known: unknown): void => reply({ id, isLast: false, answer: known }));
    reply({ id, isLast: true, answer });
  } catch (error) {
    reply({ id, isLast: true, error: String(error) });
  }
  running.delete(id);
};
