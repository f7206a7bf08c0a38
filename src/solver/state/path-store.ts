import { type MemoryAccount, OutOfMemory } from './memory-account.ts';
import { PagedRecords } from './paged-records.ts';

/** A macro move: a box goes `from` one cell `to` another, and the player ends on `side` of it. */
export interface MacroMove {
  readonly from: number;
  readonly to: number;
  readonly side: number;
  /** The box then leaves the board. */
  readonly vanishes: boolean;
}

export interface MacroPath {
  /** It starts from the solved board. */
  readonly pulls: boolean;
  /** Where the player starts. */
  readonly player: number;
  readonly moves: readonly MacroMove[];
}

export const NO_MEETING = 0;
const ROOT = 0;

// The fields of an entry.
/** `parent * 8 + (vanishes ? 4 : 0) + side` */
const LINK = 0;
/** `from * 65536 + to` */
const CELLS = 1;
/** A link has no room for a later parent. */
const MOST_ENTRIES = 1 << 28;
const SLOTS = 1 << 20;

/**
 * The path by which a group's FESS searches reached each of their positions, and the meeting table: a lossy hash table
 * through which a forward and a backward search find a common position. Hashes can collide, so a meeting is only a hint
 * until both paths have been played.
 */
export class PathStore {
  private readonly entries: PagedRecords;
  /** Pairs of a check word and an entry. */
  private readonly meetings: Int32Array;

  constructor(account: MemoryAccount) {
    this.meetings = account.allocate(SLOTS * 2);
    this.entries = new PagedRecords(account, 2);
    // The first entry is `ROOT`.
    this.entries.append();
  }

  start(player: number, pulls: boolean): number {
    return this.extend(ROOT, pulls ? 1 : 0, player, 0);
  }

  extend(parent: number, from: number, to: number, side: number, vanishes = false): number {
    const { entries } = this;
    if (entries.count === MOST_ENTRIES) throw new OutOfMemory();
    const entry = entries.append();
    entries.set(entry, LINK, parent * 8 + (vanishes ? 4 : 0) + side);
    entries.set(entry, CELLS, (from << 16) | to);
    return entry;
  }

  pathTo(entry: number): MacroPath {
    const moves: MacroMove[] = [];
    for (let at = entry; ; ) {
      const [link, cells] = [this.entries.get(at, LINK), this.entries.get(at, CELLS)];
      if (link >> 3 === ROOT) return { pulls: cells >>> 16 === 1, player: cells & 0xffff, moves: moves.reverse() };
      moves.push({ from: cells >>> 16, to: cells & 0xffff, side: link & 3, vanishes: (link & 4) !== 0 });
      at = link >> 3;
    }
  }

  /** `hash` and `check` are independent hashes of a position. */
  post(hash: number, check: number, pulls: boolean, entry: number): void {
    const slot = (hash & (SLOTS - 1)) * 2;
    this.meetings[slot] = pulls ? ~check : check;
    this.meetings[slot + 1] = entry;
  }

  /** The entry at which a search of the other direction may have had this position. */
  meet(hash: number, check: number, pulls: boolean): number {
    const slot = (hash & (SLOTS - 1)) * 2;
    return this.meetings[slot] === (pulls ? check : ~check) ? this.meetings[slot + 1] : NO_MEETING;
  }
}
