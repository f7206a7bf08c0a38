import { createHash } from 'node:crypto';
import { fstatSync, type Stats, statSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { CheckSettings } from '../check/settings.ts';
import type { SourceLevel } from '../files/level-source.ts';
import type { ParsedLevel } from '../formats/types.ts';

/** Polling sees every way of saving: in place, by renaming, through a link, or on a mounted folder. */
const POLL_MILLISECONDS = 100;
/** In a large tree the polls grow rarer: each is followed by a rest this many times as long. */
const REST_FACTOR = 10;
const LONGEST_REST_MILLISECONDS = 1000;

function stateOf(file: string, outputs: readonly Stats[]): string {
  try {
    const { dev, ino, size, mtimeMs, ctimeMs } = statSync(file);
    // Our own output may be sent into a watched folder, where each answer would pass for a save.
    if (outputs.some((output: Stats): boolean => output.dev === dev && output.ino === ino)) return '';
    return `${file} ${ino} ${size} ${mtimeMs} ${ctimeMs}`;
  } catch {
    return 'unreadable';
  }
}

/**
 * Runs `round` now and after each save, until `stop` aborts. A save aborts the round's signal at once; the next round
 * starts when that one has ended and the files have stopped changing. A round that throws ends the watch.
 * `listFiles` is asked at every poll, so a file that comes or goes counts as a save, as does a change in why the listing
 * fails. `referredFiles` are those that a round comes upon: only a change to them counts.
 */
export async function watchFiles(
  listFiles: () => Promise<readonly string[]>,
  stop: AbortSignal,
  round: (signal: AbortSignal) => Promise<void>,
  referredFiles: () => Iterable<string> = (): string[] => [],
): Promise<void> {
  const outputs = [fstatSync(1), fstatSync(2)];
  const stateOfAll = (files: readonly string[]): string =>
    files.map((file: string): string => stateOf(file, outputs)).join();
  const readListed = (): Promise<string> => listFiles().then(stateOfAll, String);
  let listed = await readListed();
  const referred = new Map<string, string>();
  const referredFileChanged = (): boolean => {
    const before = new Map(referred);
    for (const file of referredFiles()) referred.set(file, stateOf(file, outputs));
    return [...before].some(([file, state]: [string, string]): boolean => referred.get(file) !== state);
  };
  let rest = 0;
  const changes = async (): Promise<boolean> => {
    await sleep(Math.max(POLL_MILLISECONDS, Math.min(rest, LONGEST_REST_MILLISECONDS)));
    const [before, startedAt] = [listed, performance.now()];
    listed = await readListed();
    const hasChanged = referredFileChanged() || listed !== before;
    rest = REST_FACTOR * (performance.now() - startedAt);
    return hasChanged;
  };
  while (!stop.aborted) {
    const outdated = new AbortController();
    const abort = (): void => outdated.abort();
    stop.addEventListener('abort', abort);
    const running = round(outdated.signal);
    running.then((): unknown => referredFileChanged() && abort(), abort);
    while (!outdated.signal.aborted) if (await changes()) abort();
    stop.removeEventListener('abort', abort);
    await running;
    while (!stop.aborted && (await changes()));
  }
}

/** The levels that already have their answer, so that saving a pack solves only what was edited. */
export class ReportedLevels {
  private earlier = new Set<string>();
  private current = new Set<string>();
  private settings = '';

  /** Forgets the levels that the last round did not meet, so that taking an edit back is answered too. */
  nextRound(settings: CheckSettings): void {
    const text = JSON.stringify(settings);
    this.earlier = text === this.settings ? this.current : new Set();
    this.current = new Set();
    this.settings = text;
  }

  /** The faults of a file as a whole are reported with its first level, so that level is never left out. */
  has({ file, parsed, fileFaults }: SourceLevel): boolean {
    const digest = parsed && fileFaults.length === 0 ? digestOf(file, parsed) : undefined;
    if (digest === undefined || !this.earlier.has(digest)) return false;
    this.current.add(digest);
    return true;
  }

  add({ file, parsed, fileFaults }: SourceLevel): void {
    if (parsed && fileFaults.length === 0) this.current.add(digestOf(file, parsed));
  }
}

/** Leaves out a level's place in its file, which an edit above it shifts. */
function digestOf(file: string, { title, titlePosition, board, notes, storedMoves, faults }: ParsedLevel): string {
  const content = [file, titlePosition && title, board, notes, storedMoves, faults];
  const text = JSON.stringify(content, (key: string, value: unknown): unknown => {
    if (key === 'line' || key === 'positions') return undefined;
    return value instanceof Uint8Array ? value.join('') : value;
  });
  return createHash('sha1').update(text).digest('base64');
}
