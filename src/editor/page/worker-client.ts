import type { Blame, Hint, QuestionHooks } from '../../adviser/adviser.ts';
import type { Level } from '../../game/level.ts';
import type { GameAdviser } from '../../play/outlooks.ts';
import type { JobName, WorkerJobs, WorkerReply, WorkerRequest } from '../messages.ts';

interface JobHooks<Answer> {
  readonly signal?: AbortSignal;
  readonly onAnswer?: (answer: Answer) => void;
}

/** The page's side of the worker. No search runs on the page's own thread. */
export class WorkerClient implements GameAdviser {
  private readonly worker: Worker;
  private readonly listeners = new Map<number, (reply: WorkerReply) => void>();
  private lastId = 0;

  constructor(script: string) {
    this.worker = new Worker(URL.createObjectURL(new Blob([script], { type: 'text/javascript' })));
    this.worker.onmessage = ({ data }: MessageEvent<WorkerReply>): void => this.listeners.get(data.id)?.(data);
    this.worker.onerror = ({ message }: ErrorEvent): void => {
      for (const [id, listener] of this.listeners)
        listener({ id, isLast: true, error: message ?? 'the worker failed' });
    };
  }

  /** Resolves to the job's last answer. After `signal` aborts, `onAnswer` gets none of the earlier ones. */
  run<Name extends JobName>(
    name: Name,
    input: WorkerJobs[Name][0],
    { signal, onAnswer }: JobHooks<WorkerJobs[Name][1]> = {},
  ): Promise<WorkerJobs[Name][1]> {
    type Answer = WorkerJobs[Name][1];
    const id = ++this.lastId;
    this.post({ id, name, input });
    signal?.addEventListener('abort', (): void => this.post({ id }));
    return new Promise((resolve: (answer: Answer) => void, reject: (error: Error) => void): void => {
      this.listeners.set(id, ({ isLast, answer, error }: WorkerReply): void => {
        if (isLast) this.listeners.delete(id);
        if (error !== undefined) reject(new Error(error));
        else if (isLast) resolve(answer as Answer);
        else if (!signal?.aborted) onAnswer?.(answer as Answer);
      });
    });
  }

  hint(position: Level, { signal }: QuestionHooks = {}): Promise<Hint> {
    return this.run('hint', position, { signal: signal as AbortSignal });
  }

  blame(position: Level, { signal }: QuestionHooks = {}): Promise<Blame> {
    return this.run('blame', position, { signal: signal as AbortSignal });
  }

  learn(level: Level, solution: string): Promise<void> {
    return this.run('learn', { level, solution });
  }

  private post(request: WorkerRequest): void {
    this.worker.postMessage(request);
  }
}
