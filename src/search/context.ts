import type { Puzzle } from '../analysis/puzzle.ts';
import type { Proofs, Solutions } from './findings.ts';
import type { Meter } from './meter.ts';
import type { Account } from './store/account.ts';
import type { StateCodec } from './store/state-codec.ts';

/** What a search works with. One that cuts corners has no way to report a bound. */
export interface Context<Report extends Solutions = Solutions> {
  readonly puzzle: Puzzle;
  readonly codec: StateCodec;
  readonly meter: Meter;
  readonly account: Account;
  readonly findings: Report;
}

export type ExactContext = Context<Proofs>;
