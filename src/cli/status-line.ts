import { isatty } from 'node:tty';
import type { SourceLevel } from '../files/level-source.ts';
import { describeCounts } from '../report/wording.ts';
import type { Minimize, SolveResult } from '../solver/types.ts';
import { count } from '../wording.ts';
import { showStatus } from './output.ts';

type LevelInRun = Pick<SourceLevel, 'position' | 'parsed'>;

const TICK_MILLISECONDS = 100;
/** The share of each tick that goes to counting the run's levels, until their number is known. */
const COUNTING_MILLISECONDS = 10;
const BAR_CELLS = 16;

/** The live line on a terminal: how many levels are done, and what is known of the earliest that is being searched. */
export class StatusLine {
  private readonly startedAt = performance.now();
  private readonly timer = setInterval((): void => this.tick(), TICK_MILLISECONDS);
  private done = 0;
  private counted = 0;
  private total: number | undefined;
  private searched: { readonly level: LevelInRun; readonly known: SolveResult } | undefined;

  private constructor(
    private readonly levels: Iterator<unknown> | undefined,
    private readonly minimize: Minimize,
  ) {}

  /** Nothing unless standard error is a terminal. `levels` serves only to count them; a single level needs none. */
  static open(levels: Iterator<unknown> | undefined, minimize: Minimize): StatusLine | undefined {
    // Asking `process.stderr` would set up a stream that most runs never use.
    return isatty(2) && process.env.TERM !== 'dumb' ? new StatusLine(levels, minimize) : undefined;
  }

  onProgress(level: LevelInRun, known: SolveResult): void {
    if (!this.searched || level.position <= this.searched.level.position) this.searched = { level, known };
  }

  onDone(level?: LevelInRun): void {
    this.done++;
    if (this.searched?.level === level) this.searched = undefined;
  }

  close(): void {
    clearInterval(this.timer);
    showStatus('');
  }

  private tick(): void {
    this.countMoreLevels();
    const seconds = `${((performance.now() - this.startedAt) / 1000).toFixed(1)} s`;
    showStatus([...(this.levels ? [this.progress()] : []), seconds, this.describeSearch()].join('  '));
  }

  private countMoreLevels(): void {
    const deadline = performance.now() + COUNTING_MILLISECONDS;
    while (this.levels && this.total === undefined && performance.now() < deadline) {
      if (this.levels.next().done) this.total = this.counted;
      else this.counted++;
    }
  }

  private progress(): string {
    const { total, done } = this;
    if (total === undefined) return count(done, 'level');
    const filled = Math.floor(Math.min(done / total, 1) * BAR_CELLS);
    return `${'█'.repeat(filled).padEnd(BAR_CELLS, '░')} ${done}/${total}`;
  }

  private describeSearch(): string {
    if (!this.searched) return '';
    const { level, known } = this.searched;
    const counts = describeCounts(known, this.minimize);
    const state = known.status === 'solvable' ? `solvable: ${counts}` : `searching${counts && `: ${counts}`}`;
    if (this.levels) return `level ${level.parsed?.number} ${state}`;
    return known.solution ? `${state}  ${known.solution}` : state;
  }
}
