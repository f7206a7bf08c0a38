import type { RuleSettings } from '../../lint/rule-table.ts';
import type { BoardData } from '../../report/html/report-data.ts';
import type { Findings } from '../messages.ts';
import { showFailure } from './notice.ts';
import type { WorkerClient } from './worker-client.ts';

const TIME_LIMIT = 20;
const FAILED: Findings = { status: 'unknown', reason: 'crashed', problems: [], deadSquares: [] };

/** Has the worker check one board at a time. What it holds is always about the latest. */
export class Checker {
  findings?: Findings;
  isSearching = false;
  private board?: BoardData;
  private stop?: AbortController;

  constructor(
    private readonly worker: WorkerClient,
    private readonly rules: RuleSettings | undefined,
    private readonly onChange: () => void,
  ) {}

  /** Does nothing if this is the board that it has. */
  check(board: BoardData): void {
    if (board === this.board) return;
    this.forget();
    this.board = board;
    this.start(board, TIME_LIMIT);
  }

  /** For a board that is changing. */
  forget(): void {
    this.stop?.abort();
    this.board = this.findings = undefined;
    this.isSearching = true;
  }

  searchWithoutLimit(): void {
    if (!this.board || this.isSearching) return;
    this.isSearching = true;
    this.start(this.board, 0);
    this.onChange();
  }

  private start(board: BoardData, timeLimit: number): void {
    this.stop = new AbortController();
    const { signal } = this.stop;
    const take = (findings: Findings, isLast = false): void => {
      if (signal.aborted) return;
      this.findings = findings;
      this.isSearching = !isLast;
      this.onChange();
    };
    const input = { board, rules: this.rules, timeLimit, startFrom: this.findings?.solution };
    this.worker.run('check', input, { signal, onAnswer: take }).then(
      (findings: Findings): void => take(findings, true),
      (error: unknown): void => {
        take(FAILED, true);
        showFailure(error);
      },
    );
  }
}
