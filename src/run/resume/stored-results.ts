import { withCurrentPuzzle } from '../../check/duplicates.ts';
import type { LevelRecord } from '../../check/record.ts';
import type { CheckSettings } from '../../check/settings.ts';
import type { SourceLevel } from '../../files/level-source.ts';
import type { ParsedLevel } from '../../formats/types.ts';
import { type CountUnit, compareLengths, type Replay, replay } from '../../game/replay.ts';
import { hasBothCounts, unitOf } from '../../solver/types.ts';
import { boardDigestIn, RecordDigests } from '../digest.ts';
import type { RecordLine, StoredRecord } from '../record-lines.ts';

/** For a level, the most solutions to try because their title matches, and the most from nearby places in its file. */
const MAX_GUESSES = 100;

export function placeKey({ file, level }: Pick<LevelRecord, 'file' | 'level'>): string {
  return `${level} ${file}`;
}

/** A line's own record, and then the others that it holds. */
export function recordsOf({ record, digest, others = [] }: RecordLine): StoredRecord[] {
  return [{ ...record, digest }, ...others];
}

export function addTo<Value>(lists: Map<string, Value[]>, key: string, value: Value): void {
  if (!lists.get(key)?.push(value)) lists.set(key, [value]);
}

/** The records of earlier runs. Their claims hold only where the digest matches; their solutions, wherever they win. */
export class StoredResults {
  private readonly byPlace = new Map<string, StoredRecord[]>();
  /** For each board, its solutions, with the number of records that have each and are not yet kept for a level. */
  private readonly solutionsByBoard = new Map<string, Map<string, number>>();
  /** Of records whose digest names no board, as those of version 0.1.0. */
  private readonly solutionsByTitle = new Map<string, string[]>();
  private readonly digests: RecordDigests;
  private readonly unit: CountUnit;
  private readonly breaksTies: boolean;

  constructor(lines: readonly RecordLine[], settings: CheckSettings) {
    this.digests = new RecordDigests(settings);
    this.unit = unitOf(settings.minimize);
    this.breaksTies = hasBothCounts(settings.minimize);
    for (const record of lines.flatMap(recordsOf)) {
      addTo(this.byPlace, placeKey(record), record);
      const { solution, title, digest } = record;
      if (solution !== undefined && !boardDigestIn(digest)) addTo(this.solutionsByTitle, title, solution);
      this.countSolution(record, 1);
    }
  }

  /** The level's record if it still holds, and its shortest solution among the stored ones and the one `offered`. */
  find(level: SourceLevel, offered?: string): { record?: LevelRecord; solution?: string } {
    const { file, parsed } = level;
    if (!parsed) return {};
    const here = this.byPlace.get(placeKey({ file, level: parsed.number })) ?? [];
    const ofBoard = this.solutionsByBoard.get(boardDigestIn(this.digests.of(level)) ?? '')?.keys() ?? [];
    const candidates = [offered, ...here.map(({ solution }: StoredRecord): string | undefined => solution), ...ofBoard];
    let wins = winsAmong(candidates, parsed);
    if (wins.length === 0) wins = winsAmong(this.guesses(file, parsed), parsed);
    const { unit } = this;
    const best = wins.sort((a: Replay, b: Replay): number => compareLengths(a, b, unit)).at(0);

    const isShortest = (win: Replay, shortest: Replay): boolean =>
      this.breaksTies ? compareLengths(win, shortest) === 0 : win[unit] === shortest[unit];
    const isShortestWin = ({ solution }: StoredRecord): boolean =>
      best ? wins.some((win: Replay): boolean => win.played === solution && isShortest(win, best)) : !solution;
    const kept = here.findLast(
      (each: StoredRecord): boolean => each.digest === this.digests.of(level, each) && isShortestWin(each),
    );
    if (!kept) return { solution: best?.played };
    // A copy of this level gets its own search, as it would have had in a run that was never cut off.
    this.countSolution(kept, -1);
    const { digest: _, ...record } = kept;
    return { record: withCurrentPuzzle(record, parsed.board) };
  }

  private countSolution({ solution, digest }: StoredRecord, change: 1 | -1): void {
    const board = boardDigestIn(digest);
    if (solution === undefined || board === undefined) return;
    const counts = this.solutionsByBoard.get(board) ?? new Map<string, number>();
    this.solutionsByBoard.set(board, counts.set(solution, (counts.get(solution) ?? 0) + change));
    if (counts.get(solution) === 0) counts.delete(solution);
  }

  /** Solutions that may be the level's although no digest says so: those of its title, and of the places around it. */
  private guesses(file: string, { title, number }: ParsedLevel): (string | undefined)[] {
    if (this.solutionsByTitle.size === 0) return [];
    const guesses: (string | undefined)[] = this.solutionsByTitle.get(title)?.slice(0, MAX_GUESSES) ?? [];
    for (let level = number - MAX_GUESSES / 2; level <= number + MAX_GUESSES / 2; level++) {
      for (const { solution } of this.byPlace.get(placeKey({ file, level })) ?? []) guesses.push(solution);
    }
    return guesses;
  }
}

function winsAmong(candidates: readonly (string | undefined)[], { board }: ParsedLevel): Replay[] {
  if (board?.players.length !== 1) return [];
  const level = { width: board.width, height: board.height, squares: board.squares, player: board.players[0] };
  return [...new Set(candidates)]
    .flatMap((moves: string | undefined): Replay[] => (moves === undefined ? [] : [replay(level, moves)]))
    .filter(({ won }: Replay): boolean => won);
}
