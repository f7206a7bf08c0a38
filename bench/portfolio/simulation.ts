// Works out from recorded runs how long a portfolio would take. A group of strategies takes the same course whatever
// runs beside it, so this is exact but for the FESS variants, which help each other a little when they run together.

import type { Checkpoint, LevelRuns, SoloRun } from './runs.ts';

/** As in `Strategy`. A weight of 0 leaves the strategy out. */
export interface Share {
  readonly weight: number;
  readonly delay: number;
  readonly headStart: number;
}

export type Shares = Readonly<Record<string, Share>>;

/** `Infinity` if no strategy settled the level in its record. */
export function secondsToSettle({ strategies }: LevelRuns, shares: Shares): number {
  const running = Object.entries(strategies).filter(([name]: [string, SoloRun]): boolean => shares[name]?.weight > 0);
  // The portfolio's virtual time at the end. It is negative if a head start is enough.
  let end = Infinity;
  for (const [name, { settles, checkpoints }] of running) {
    const { weight, delay, headStart } = shares[name];
    if (settles) end = Math.min(end, delay + ((checkpoints.at(-1) as Checkpoint).virtualTime - headStart) / weight);
  }
  if (end === Infinity) return Infinity;
  let seconds = 0;
  for (const [name, record] of running) {
    const { weight, delay, headStart } = shares[name];
    seconds += secondsAt(record, headStart > 0 ? headStart + end * weight : (end - delay) * weight);
  }
  return seconds;
}

/** Between checkpoints it interpolates. After the last, the strategy goes on at its mean pace, unless it had ended. */
function secondsAt({ checkpoints, ends }: SoloRun, virtualTime: number): number {
  if (virtualTime <= 0) return 0;
  let before: Checkpoint = { virtualTime: 0, work: 0, seconds: 0 };
  for (const after of checkpoints) {
    if (after.virtualTime >= virtualTime) {
      const part = (virtualTime - before.virtualTime) / (after.virtualTime - before.virtualTime);
      return before.seconds + part * (after.seconds - before.seconds);
    }
    before = after;
  }
  return ends ? before.seconds : (before.seconds * virtualTime) / before.virtualTime;
}
