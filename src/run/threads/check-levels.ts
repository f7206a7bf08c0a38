import { isSettled, type LevelRecord, outOfTotalTime } from '../../check/record.ts';
import type { CheckSettings } from '../../check/settings.ts';
import { isYieldDue, yieldToEventLoop } from '../../event-loop.ts';
import { LARGEST_BATCH } from './batch.ts';
import { Dispatcher, type DispatchOptions } from './dispatcher.ts';
import { fitResources } from './machine.ts';
import { Pool } from './pool.ts';
import { type Job, OrderedQueue } from './queue.ts';

export interface RunOptions<Own extends Job> extends Omit<DispatchOptions<Own>, 'onRecord'> {
  /** Searching threads in all, the calling one included. Default: the cores available. */
  readonly threads?: number;
  /** Wall seconds for the searches of the whole run; 0 is no limit. Later levels get every check but the search. */
  readonly totalTime?: number;
  /** Ends the run. Levels that were started get a record of what is known; the others get none. */
  readonly signal?: AbortSignal;
  /** Gets the records in input order. `cutShort` tells that `totalTime` denied the level its full budget. */
  readonly onRecord: (record: LevelRecord, job: Own, cutShort: boolean) => void;
}

/** A timer set for longer would fire at once. */
const LONGEST_TIMER = 2 ** 31 - 1;

/** Checks levels on many threads, within one memory budget. Jobs are read as they are needed. */
export async function checkLevels<Own extends Job>(
  jobs: Iterable<Own>,
  settings: CheckSettings,
  options: RunOptions<Own>,
): Promise<void> {
  const { signal, totalTime, backlog } = options;
  const pool = new Pool(fitResources(options.threads, settings.memory), options.onFailure);
  const queue = new OrderedQueue(jobs, pool.resources.threads > 1 ? LARGEST_BATCH : 16);
  let timeIsUp = false;
  const onRecord = (record: LevelRecord, job: Own): void => {
    const cutShort = timeIsUp && !job.record && !isSettled(record);
    options.onRecord(cutShort ? outOfTotalTime(record) : record, job, cutShort);
  };
  const dispatcher = new Dispatcher(queue, pool, settings, { ...options, onRecord });

  const onTimeUp = (): void => {
    timeIsUp = true;
    dispatcher.stop();
  };
  const timer = totalTime ? setTimeout(onTimeUp, Math.min(totalTime * 1000, LONGEST_TIMER)) : undefined;
  await dispatcher.run(signal).finally((): void => clearTimeout(timer));

  const goesOn = (): boolean => timeIsUp && !signal?.aborted;
  for (const { job, record } of queue.abandon(goesOn)) {
    if (record) onRecord(record, job);
    else if (goesOn()) onRecord(dispatcher.unsearchedRecord(job, 'interrupted'), job);
    if (isYieldDue()) await (backlog?.() ?? yieldToEventLoop());
  }
}
