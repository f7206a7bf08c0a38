import type { LevelRecord } from '../../check/record.ts';
import type { CheckSettings } from '../../check/settings.ts';
import type { ParsedLevel } from '../../formats/types.ts';

/** A level to check. One that brings its `record` only keeps its place in the order, and needs no `parsed`. */
export interface Job {
  readonly file: string;
  readonly parsed?: ParsedLevel;
  /** Moves to replay before searching. */
  readonly knownSolution?: string;
  /** In place of the run's. */
  readonly settings?: CheckSettings;
  readonly record?: LevelRecord;
}

/** A job on its way through a run. */
export interface QueuedLevel<Own extends Job> {
  readonly job: Own;
  /** Its final record. */
  record: LevelRecord | undefined;
  /** What it came to while other levels held the memory that it needed. */
  firstTry: LevelRecord | undefined;
  isSlow: boolean;
  /** Stands for its memory: its squares, or the length of its text where that is known and more. */
  readonly size: number;
  /** The next in input order, where that is kept. */
  next: QueuedLevel<Own> | undefined;
}

/** Reading ahead ends when the waiting levels reach this size, as one huge level weighs as much as hundreds. */
const LOOKAHEAD_SIZE = 1 << 20;
/** Records that may wait behind an unfinished level. */
const WINDOW = 50_000;

/** The levels that wait for a thread. The subclasses say where they come from, and in what order records leave. */
export abstract class LevelQueue<Own extends Job> {
  /** No more jobs will come. */
  isClosed = false;
  protected readonly waiting: QueuedLevel<Own>[] = [];
  protected waitingSize = 0;
  /** Jobs that have come and are not yet released. */
  protected held = 0;

  constructor(protected readonly lookahead: number) {}

  /** The levels to spread over the threads; Infinity while many more are sure to come. */
  get remaining(): number {
    return this.waiting.length;
  }

  get isFinished(): boolean {
    return this.isClosed && this.held === 0;
  }

  /** Whether `take` would get anywhere. */
  get hasWork(): boolean {
    return this.waiting.length > 0;
  }

  /** A slow level alone, or up to `most` others. */
  take(most: number): QueuedLevel<Own>[] {
    const { waiting } = this;
    let count = Math.min(1, waiting.length);
    if (!waiting[0]?.isSlow) while (count < most && count < waiting.length && !waiting[count].isSlow) count++;
    const levels = count === 1 ? [waiting.shift() as QueuedLevel<Own>] : waiting.splice(0, count);
    for (const { size } of levels) this.waitingSize -= size;
    return levels;
  }

  putBack(levels: readonly QueuedLevel<Own>[]): void {
    this.waiting.unshift(...levels);
    for (const { size } of levels) this.waitingSize += size;
  }

  finish(level: QueuedLevel<Own>, record: LevelRecord): void {
    level.record = record;
  }

  /** Whether no new job can come before this level has its record. */
  admitsNoneBefore(_level: QueuedLevel<Own>): boolean {
    return this.isClosed;
  }

  /** Removes a level whose record is due to be passed on, if there is one. */
  abstract release(): QueuedLevel<Own> | undefined;

  protected admit(job: Own, length = 0): QueuedLevel<Own> {
    const size = Math.max(job.parsed?.board?.squares.length ?? 0, length);
    const level = { job, record: job.record, firstTry: undefined, isSlow: false, size, next: undefined };
    this.held++;
    if (job.record) return level;
    this.waiting.push(level);
    this.waitingSize += size;
    return level;
  }
}

/** Reads jobs as they are needed, and releases their records in input order. */
export class OrderedQueue<Own extends Job> extends LevelQueue<Own> {
  private readonly source: Iterator<Own>;
  private oldest: QueuedLevel<Own> | undefined;
  private newest: QueuedLevel<Own> | undefined;

  /** At least `lookahead` levels are read ahead of the threads, so that the end of the input is seen coming. */
  constructor(jobs: Iterable<Own>, lookahead: number) {
    super(lookahead);
    this.source = jobs[Symbol.iterator]();
  }

  override get remaining(): number {
    return this.isClosed ? this.waiting.length : Infinity;
  }

  override get hasWork(): boolean {
    return this.waiting.length > 0 || this.canRead;
  }

  override take(most: number): QueuedLevel<Own>[] {
    if (this.waiting.length < this.lookahead && this.waitingSize < LOOKAHEAD_SIZE / 2) this.readAhead();
    return super.take(most);
  }

  override admitsNoneBefore(level: QueuedLevel<Own>): boolean {
    return this.isClosed || (level === this.oldest && this.held >= WINDOW);
  }

  release(): QueuedLevel<Own> | undefined {
    return this.oldest?.record && this.removeOldest();
  }

  /** Removes every level, with or without a record, and while `readsOn` holds the jobs that were never read too. */
  *abandon(readsOn: () => boolean): Generator<Pick<QueuedLevel<Own>, 'job' | 'record'>> {
    while (this.oldest) yield this.removeOldest();
    while (readsOn()) {
      const { done, value: job } = this.source.next();
      if (done) return;
      yield { job, record: job.record };
    }
  }

  private get canRead(): boolean {
    return !this.isClosed && this.held < WINDOW;
  }

  private removeOldest(): QueuedLevel<Own> {
    const level = this.oldest as QueuedLevel<Own>;
    this.oldest = level.next;
    level.next = undefined;
    this.held--;
    return level;
  }

  private readAhead(): void {
    for (let read = 0; read < this.lookahead && this.waitingSize < LOOKAHEAD_SIZE && this.canRead; read++) {
      const { done, value: job } = this.source.next();
      if (done) this.isClosed = true;
      else this.append(this.admit(job));
    }
  }

  private append(level: QueuedLevel<Own>): void {
    if (this.oldest && this.newest) this.newest.next = level;
    else this.oldest = level;
    this.newest = level;
  }
}

/** Is given jobs as they arrive, and releases each record as soon as it is there. */
export class UnorderedQueue<Own extends Job> extends LevelQueue<Own> {
  private readonly finished: QueuedLevel<Own>[] = [];

  get isFull(): boolean {
    return this.waiting.length >= this.lookahead || this.waitingSize >= LOOKAHEAD_SIZE;
  }

  /** `length` is that of the text that the job came in. */
  add(job: Own, length = 0): void {
    const level = this.admit(job, length);
    if (level.record) this.finished.push(level);
  }

  override finish(level: QueuedLevel<Own>, record: LevelRecord): void {
    super.finish(level, record);
    this.finished.push(level);
  }

  release(): QueuedLevel<Own> | undefined {
    if (this.finished.length > 0) this.held--;
    return this.finished.shift();
  }
}
