import { addAbortSignal, type Readable } from 'node:stream';
import type { LevelRecord } from '../../check/record.ts';
import type { CheckSettings } from '../../check/settings.ts';
import type { ReadOptions } from '../../formats/types.ts';
import { LARGEST_BATCH } from '../threads/batch.ts';
import { Dispatcher, type DispatchOptions } from '../threads/dispatcher.ts';
import { fitResources } from '../threads/machine.ts';
import { Pool } from '../threads/pool.ts';
import { UnorderedQueue } from '../threads/queue.ts';
import { type InputLine, linesOf } from './lines.ts';
import { answerOf, type Question, readQuestion } from './question.ts';

interface ServeOptions extends Pick<DispatchOptions<Question>, 'backlog' | 'onFailure'> {
  readonly read: ReadOptions;
  readonly threads?: number;
  /** Ends the searches. Every question that has been read still gets an answer. */
  readonly signal: AbortSignal;
  readonly write: (line: string) => void;
}

/** What the threads keep between questions about next moves: at most this part of the memory, and so many MiB each. */
const KEPT_PART = 0.25;
const MOST_KEPT_MEBIBYTES = 256;

/** Answers the questions of a stream, each as soon as it can, until the stream ends. */
export async function serve(input: Readable, settings: CheckSettings, options: ServeOptions): Promise<void> {
  const { read, threads, signal, write, backlog, onFailure } = options;
  const pool = new Pool(fitResources(threads, settings.memory), onFailure);
  const queue = new UnorderedQueue<Question>(LARGEST_BATCH);
  let onAnswer: (() => void) | undefined;
  const onRecord = (record: LevelRecord, question: Question): void => {
    write(answerOf(record, question, settings));
    onAnswer?.();
  };
  // No helpers: one cannot be called back from its level, and the next question may need its thread.
  const dispatcher = new Dispatcher(queue, pool, settings, { repeatable: true, onRecord, backlog, onFailure });

  const { resources } = pool;
  const keptMemory = Math.min((resources.memory * KEPT_PART) / resources.threads, MOST_KEPT_MEBIBYTES);
  let isKeptMemoryTaken = false;

  function addQuestion(line: InputLine): void {
    const question = readQuestion(line, read, settings, keptMemory);
    // It outlasts every task, so it is taken from the budget once and for all.
    if (question.settings?.next && !isKeptMemoryTaken)
      isKeptMemoryTaken = pool.newTask().memory.take(keptMemory * resources.threads * 2 ** 20);
    queue.add(question, line.text.length);
  }

  async function readQuestions(): Promise<void> {
    for await (const lines of linesOf(addAbortSignal(signal, input))) {
      for (const line of lines) if (line.isTooLong || line.text.trim()) addQuestion(line);
      dispatcher.notify();
      while (queue.isFull) {
        await new Promise((resolve: (value?: unknown) => void): void => {
          onAnswer = resolve;
        });
      }
      await backlog?.();
    }
  }

  let readFailure: unknown;
  void readQuestions()
    .catch((error: unknown): void => {
      if (!signal.aborted) readFailure = error;
    })
    .finally((): void => {
      queue.isClosed = true;
      dispatcher.notify();
    });
  dispatcher.startPool();
  await dispatcher.run(signal).finally((): unknown => input.destroy());
  while (queue.hasWork) {
    for (const { job } of queue.take(LARGEST_BATCH)) onRecord(dispatcher.unsearchedRecord(job, 'interrupted'), job);
  }
  if (readFailure) throw readFailure;
}
