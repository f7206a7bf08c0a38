import { int32s } from '../../analysis/arrays.ts';
import { type Bits, bitCount, lowestBit } from '../../analysis/bits.ts';
import { FAR } from '../../analysis/stances.ts';
import type { Meter } from '../meter.ts';
import { type Account, OutOfMemory } from '../store/account.ts';
import type { Group, Yard } from './yard.ts';

// A penalty is stored as these fields, then the cells of its boxes, then the words of the player's region.
const NEXT = 0;
const WASTE = 1;
const SIZE = 2;
const CELLS = 3;

const NONE = 0;
/** The waste of a penalty that a better one has replaced. */
const OBSOLETE = 0;
// Counts and offsets are kept in 32 bits.
const MOST_LOOKUPS = 1 << 30;
const MOST_WORDS = 1 << 30;
const MOST_MATCHES = 128;
const MOST_COMBINATIONS = 200;

/**
 * Proved facts of the form: boxes on these cells, with the player in this region, must waste at least so much.
 * Each is listed under one of its cells, and moves to another whenever it is found not to apply, like the watched
 * literals of a SAT solver. Penalties thus drift to cells where boxes seldom stand, and cost nothing there.
 */
export class Penalties {
  /** The boxes that the last `least` rests on. */
  reason: Group = 0;
  /** The first and the last penalty of that sum, as places among the matches. */
  private firstTerm = 0;
  private lastTerm = 0;
  private pool: Int32Array;
  private used = 1;
  /** By cell: the first penalty listed there. */
  private readonly lists: Int32Array;
  /** By cell: the last lookup at which it had a box. */
  private readonly lastSeen: Int32Array;
  private lookups = 0;
  private readonly region: Bits;
  // The penalties that apply now.
  private readonly matches = int32s(MOST_MATCHES);
  private readonly groups = int32s(MOST_MATCHES);
  private readonly wastes = int32s(MOST_MATCHES);
  private count = 0;
  // The search for the best combination of them.
  private enough = 0;
  private blamed: Group = 0;
  private combinations = 0;
  private bestWaste = 0;
  private bestMerit = 0;

  constructor(
    private readonly yard: Yard,
    private readonly account: Account,
    private readonly meter: Meter,
  ) {
    this.pool = account.allocate(1 << 10);
    this.lists = int32s(yard.grid.cells);
    this.lastSeen = int32s(yard.grid.cells);
    this.region = yard.grid.cellSet();
  }

  add(group: Group, player: number, waste: number): void {
    const { yard, region } = this;
    const { firstWord, endWord } = yard.grid;
    const at = this.used;
    const size = bitCount(group);
    this.used += CELLS + size + endWord - firstWord;
    if (this.used > MOST_WORDS) throw new OutOfMemory();
    if (this.used > this.pool.length) this.pool = this.account.enlarge(this.pool, this.used * 2);
    const { pool } = this;
    pool[at + WASTE] = waste;
    pool[at + SIZE] = size;
    let end = at + CELLS;
    for (let rest = group; rest !== 0; rest &= rest - 1) pool[end++] = yard.cells[lowestBit(rest)];
    yard.flood(region, group, player);
    for (let word = firstWord; word < endWord; word++) pool[end++] = region[word];
    this.list(at, pool[at + CELLS]);
    this.meter.states++;
  }

  /**
   * The least waste of the yard's boxes, as a sum of penalties that share no box. Once that exceeds `budget`, it looks
   * for a small reason instead of a larger sum, and favours boxes that are `blamed` already.
   */
  least(player: number, budget: number, blamed: Group): number {
    const { cells, present } = this.yard;
    if (this.lookups === MOST_LOOKUPS) {
      this.lastSeen.fill(0);
      this.lookups = 0;
    }
    this.lookups++;
    this.count = 0;
    for (let rest = present; rest !== 0; rest &= rest - 1) this.lastSeen[cells[lowestBit(rest)]] = this.lookups;
    for (let rest = present; rest !== 0; rest &= rest - 1) this.scan(cells[lowestBit(rest)], player);
    this.enough = Math.min(FAR, budget + 1);
    this.blamed = blamed;
    this.combinations = this.bestWaste = this.bestMerit = this.reason = this.firstTerm = this.lastTerm = 0;
    this.combine(-1, -1, 0, 0);
    this.meter.work += 0.5 + this.count * 0.1 + this.combinations * 0.03;
    return this.bestWaste;
  }

  /** If the last `least` was a sum of several penalties: one of them that leaves out `box`. */
  termWithout(box: Group): { group: Group; waste: number } | undefined {
    if (this.firstTerm === this.lastTerm) return undefined;
    const term = (this.groups[this.firstTerm] & box) === 0 ? this.firstTerm : this.lastTerm;
    return { group: this.groups[term], waste: this.wastes[term] };
  }

  private list(at: number, cell: number): void {
    this.pool[at + NEXT] = this.lists[cell];
    this.lists[cell] = at;
  }

  private scan(cell: number, player: number): void {
    const { pool, lastSeen } = this;
    const playerWord = (player >> 5) - this.yard.grid.firstWord;
    let at = this.lists[cell];
    let scanned = 0;
    this.lists[cell] = NONE;
    for (let next = NONE; at !== NONE; at = next) {
      next = pool[at + NEXT];
      scanned++;
      if (pool[at + WASTE] === OBSOLETE) continue;
      const end = at + CELLS + pool[at + SIZE];
      let stalest = cell;
      let seen = this.lookups;
      for (let index = at + CELLS; index < end; index++) {
        if (lastSeen[pool[index]] >= seen) continue;
        stalest = pool[index];
        seen = lastSeen[stalest];
      }
      this.list(at, stalest);
      if (stalest === cell && (pool[end + playerWord] & (1 << player)) !== 0) this.noteMatch(at, end);
    }
    this.meter.work += scanned * 0.04;
  }

  /** Of two that apply, one with fewer boxes and no less waste applies wherever the other does. */
  private noteMatch(at: number, end: number): void {
    const { pool, matches, groups, wastes } = this;
    const waste = pool[at + WASTE];
    let group = 0;
    for (let index = at + CELLS; index < end; index++) group |= this.yard.boxAt[pool[index]];
    for (let index = this.count - 1; index >= 0; index--) {
      if ((groups[index] & ~group) === 0 && wastes[index] >= waste) {
        pool[at + WASTE] = OBSOLETE;
        return;
      }
      if ((group & ~groups[index]) !== 0 || waste < wastes[index]) continue;
      pool[matches[index] + WASTE] = OBSOLETE;
      this.count--;
      matches[index] = matches[this.count];
      groups[index] = groups[this.count];
      wastes[index] = wastes[this.count];
    }
    let place = this.count;
    if (place < MOST_MATCHES) this.count++;
    else place = wastes.indexOf(Math.min(...wastes));
    matches[place] = at;
    groups[place] = group;
    wastes[place] = waste;
  }

  private combine(first: number, last: number, group: Group, waste: number): void {
    const { groups, wastes } = this;
    const size = bitCount(group) + 8 * bitCount(group & ~this.blamed);
    const merit = (waste === FAR ? FAR : Math.min(waste, this.enough)) * 512 - size;
    if (merit > this.bestMerit) {
      this.bestMerit = merit;
      this.bestWaste = waste;
      this.reason = group;
      this.firstTerm = first;
      this.lastTerm = last;
    }
    if (waste >= this.enough) return;
    for (let index = last + 1; index < this.count; index++) {
      if ((groups[index] & group) !== 0 || (group !== 0 && this.combinations++ >= MOST_COMBINATIONS)) continue;
      this.combine(first < 0 ? index : first, index, group | groups[index], Math.min(FAR, waste + wastes[index]));
    }
  }
}
