// The one loop over many levels, which serves the commands and the library alike.
import { emptyFileRecord, faultsOfParNames, withFileFaults, withParNames } from '../check/check-file.ts';
import { DuplicateFinder } from '../check/duplicates.ts';
import type { Excerpt } from '../check/excerpts.ts';
import { isSettled, type LevelRecord, type Problem } from '../check/record.ts';
import type { CheckSettings } from '../check/settings.ts';
import type { SolutionsFile } from '../config/solutions-file.ts';
import type { UsageError } from '../errors.ts';
import type { FileListener, LevelSource, SourceLevel } from '../files/level-source.ts';
import type { SkippedFile } from '../files/skipped.ts';
import type { SolveResult } from '../solver/types.ts';
import type { CheckedLevel } from './checked-level.ts';
import { RecordDigests } from './digest.ts';
import type { ProofFolder } from './proof-folder.ts';
import type { Stamps } from './record-lines.ts';
import type { ResumeFile } from './resume/resume-file.ts';
import { type ShardedRun, type ShardRequest, shardOf, stampOf, surveyRun } from './shard.ts';
import { Summary } from './summary.ts';
import { checkLevels, type RunOptions } from './threads/check-levels.ts';
import type { Job } from './threads/queue.ts';

interface LevelJob extends Job {
  readonly level: SourceLevel;
}

type ThreadOptions = 'threads' | 'repeatable' | 'totalTime' | 'signal';

export interface RunRequest extends Pick<RunOptions<Job>, ThreadOptions> {
  readonly source: LevelSource;
  readonly settings: CheckSettings;
  /** Stop at the first level, in input order, that has an error. */
  readonly failFast?: boolean;
  readonly shard?: ShardRequest;
  /** The path of a file of records to keep and add to. */
  readonly resume?: string;
  /** The path of a folder for certificates. */
  readonly proofs?: string;
  /** Gives solutions to start from, and may remember those that are found. */
  readonly solutions?: Pick<SolutionsFile, 'find'> & Partial<Pick<SolutionsFile, 'remember'>>;
  /** `source` holds all the levels that the settings were written for. */
  readonly isWholeProject?: boolean;
  /** Picks the levels to check. Default: all. */
  readonly filter?: (level: SourceLevel) => boolean;
}

interface RunListener extends Pick<RunOptions<Job>, 'backlog' | 'onFailure'> {
  /** Gets the levels in input order. */
  readonly onLevel: (checked: CheckedLevel, level: SourceLevel) => void;
  readonly onProgress?: (level: SourceLevel, known: SolveResult) => void;
}

/** Takes the levels of some files to their finished records. */
export class Run {
  readonly summary = new Summary();
  private readonly startedAt = performance.now();
  private readonly duplicates = new DuplicateFinder();
  private readonly stopper = new AbortController();
  private readonly digests: RecordDigests;
  private readonly shard: ShardedRun | undefined;
  /** Two levels are read at once, since a report on a single level has a form of its own. */
  private readonly firstLevels: SourceLevel[];
  private readonly laterLevels: Generator<SourceLevel>;
  private resumeFile: ResumeFile | undefined;
  private proofFolder: ProofFolder | undefined;

  private constructor(
    private readonly request: RunRequest,
    fileListener: FileListener,
  ) {
    const { source, settings, shard } = request;
    const { summary } = this;
    this.digests = new RecordDigests(settings);
    this.shard = shard && surveyRun(shard, source, settings);
    this.laterLevels = this.levels({
      onRead: (): unknown => summary.files++,
      onSkipped(skipped: SkippedFile): void {
        summary.skip(skipped);
        fileListener.onSkipped?.(skipped);
      },
      onFailed(error: UsageError): void {
        if (!fileListener.onFailed) throw error;
        summary.failedFiles++;
        fileListener.onFailed(error);
      },
    });
    this.firstLevels = [this.laterLevels.next(), this.laterLevels.next()].flatMap(
      ({ done, value }: IteratorResult<SourceLevel>): SourceLevel[] => (done ? [] : [value]),
    );
  }

  /** Reads as far as the second level, and opens what it writes to, so that a caller can fail before it prints. */
  static async open(request: RunRequest, fileListener: Omit<FileListener, 'onRead'> = {}): Promise<Run> {
    const run = new Run(request, fileListener);
    if (request.resume !== undefined && run.summary.files > 0) {
      const { ResumeFile } = await import('./resume/resume-file.ts');
      run.resumeFile = new ResumeFile(request.resume, request.settings, run.shard);
    }
    if (request.proofs !== undefined && run.summary.files > 0) {
      const { ProofFolder } = await import('./proof-folder.ts');
      run.proofFolder = new ProofFolder(request.proofs, request.settings);
    }
    return run;
  }

  get isEmpty(): boolean {
    return this.firstLevels.length === 0;
  }

  /** There is just one level, in all shards together. */
  get isSingle(): boolean {
    return (this.shard?.levels ?? this.firstLevels.length) === 1;
  }

  /** The run's levels, read afresh. */
  *levels(fileListener: FileListener): Generator<SourceLevel> {
    const { source, settings, shard, filter, isWholeProject = false } = this.request;
    for (const level of source.levels(fileListener)) {
      if (shard && shardOf(level.position, shard.count) !== shard.index) continue;
      if (filter && !filter(level)) continue;
      // Faults of the run as a whole go with its first level.
      const faults =
        level.position === 1 &&
        faultsOfParNames(source.parNames, source.levels({ onFailed(): void {} }), settings, isWholeProject);
      yield faults ? { ...level, fileFaults: [...level.fileFaults, ...faults] } : level;
    }
  }

  /** Checks the levels and completes `summary`. Call it once. */
  async check(listener: RunListener): Promise<void> {
    const { settings, signal, threads, repeatable, totalTime } = this.request;
    const { onProgress, backlog, onFailure } = listener;
    const stop = (): void => this.stopper.abort();
    if (signal?.aborted) stop();
    signal?.addEventListener('abort', stop);
    try {
      const runSettings = this.proofFolder ? { ...settings, certifies: true } : settings;
      await checkLevels(this.jobs(runSettings), runSettings, {
        ...{ threads, repeatable, totalTime, backlog, onFailure },
        signal: this.stopper.signal,
        onRecord: (record: LevelRecord, job: LevelJob, cutShort: boolean): void =>
          this.finishLevel(record, job, cutShort, listener),
        onProgress: onProgress && (({ level }: LevelJob, known: SolveResult): void => onProgress(level, known)),
      });
    } finally {
      signal?.removeEventListener('abort', stop);
      this.resumeFile?.close();
    }
    if (signal?.aborted) this.summary.stoppedBy = 'interrupt';
    this.summary.seconds = Math.round(performance.now() - this.startedAt) / 1000;
  }

  private *jobs(settings: CheckSettings): Generator<LevelJob> {
    const { solutions } = this.request;
    for (const levels of [this.firstLevels, this.laterLevels]) {
      for (const level of levels) {
        const { file, parsed, fileFaults } = level;
        const offered = parsed && solutions?.find(parsed);
        const stored = this.resumeFile?.stored.find(level, offered);
        const kept =
          stored?.record && this.proofFolder?.covers(level, stored.record) !== false ? stored.record : undefined;
        const record = parsed ? kept : emptyFileRecord(file, fileFaults, settings);
        const knownSolution = stored?.solution ?? stored?.record?.solution ?? offered;
        yield { file, parsed, knownSolution, record, level, settings: withParNames(settings, level.parNames) };
      }
    }
  }

  /** Adds what only the whole run knows to a level's record: the faults of its file, and its duplicates. */
  private finishLevel(own: LevelRecord, job: LevelJob, cutShort: boolean, listener: RunListener): void {
    const { summary } = this;
    const { settings, signal, failFast, solutions } = this.request;
    if (summary.stoppedBy === 'fail-fast') return;
    const { level } = job;
    const isNew = job.record === undefined;
    const wasInterrupted = isNew && signal?.aborted && !isSettled(own);
    const stoppedBy = wasInterrupted ? 'interrupt' : cutShort ? 'total-time' : undefined;
    const saved = (isNew && this.proofFolder?.store(level, own)) || own;
    const record = this.duplicates.mark(isNew ? withFileFaults(saved, level.fileFaults, settings) : own);
    const excerpt = (problem: Problem): Excerpt => level.excerpter.excerpt(problem, level.parsed);
    const stamps = (): Stamps => ({
      digest: this.digests.of(level, stoppedBy || record.reason === 'crashed' ? undefined : record),
      shard: this.shard && stampOf(this.shard, level, record.problems.map(excerpt), stoppedBy),
    });
    summary.add(record);
    summary.stoppedBy ??= stoppedBy;
    this.resumeFile?.add({ record, ...stamps() }, isNew);
    if (level.parsed) solutions?.remember?.(level.parsed, record);
    listener.onLevel({ record, parsed: level.parsed, excerpt, stamps }, level);
    if (failFast && summary.errors > 0) {
      summary.stoppedBy = 'fail-fast';
      this.stopper.abort();
    }
  }
}
