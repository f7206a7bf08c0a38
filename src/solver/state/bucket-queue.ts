import type { MemoryAccount } from './memory-account.ts';
import { PagedRecords } from './paged-records.ts';

const NONE = -1;
const VALUE = 0;
const NEXT = 1;

/** A bucket queue: a priority queue of integers with small whole priorities. Ties are last in, first out. */
export class BucketQueue {
  size = 0;
  private readonly links: PagedRecords;
  private spareLink = NONE;
  /** By priority: the first link, plus one. */
  private heads: Int32Array;
  private sizes: Int32Array;
  private cursor = 0;
  private highest = 0;

  constructor(private readonly account: MemoryAccount) {
    this.links = new PagedRecords(account, 2);
    this.heads = account.allocate(128);
    this.sizes = account.allocate(128);
  }

  /** The lowest priority in the queue, or `Infinity`. */
  get lowest(): number {
    if (this.size === 0) return Infinity;
    while (this.heads[this.cursor] === 0) this.cursor++;
    return this.cursor;
  }

  /** How many entries have the lowest priority. */
  get lowestCount(): number {
    return this.size === 0 ? 0 : this.sizes[this.lowest];
  }

  push(priority: number, value: number): void {
    const { links } = this;
    if (priority >= this.heads.length) {
      this.heads = this.account.enlarge(this.heads, priority * 2);
      this.sizes = this.account.enlarge(this.sizes, priority * 2);
    }
    let link = this.spareLink;
    if (link === NONE) link = links.append();
    else this.spareLink = links.get(link, NEXT);
    links.set(link, VALUE, value);
    links.set(link, NEXT, this.heads[priority] - 1);
    this.heads[priority] = link + 1;
    this.sizes[priority]++;
    // Priorities can arrive as floats, and one float would make the engine keep the cursor as one for good.
    if (this.size++ === 0 || priority < this.cursor) this.cursor = priority | 0;
    if (priority > this.highest) this.highest = priority | 0;
  }

  /** Keeps its memory for the next entries. */
  clear(): void {
    this.heads.fill(0, this.cursor, this.highest + 1);
    this.sizes.fill(0, this.cursor, this.highest + 1);
    this.size = this.highest = this.links.count = 0;
    this.spareLink = NONE;
  }

  /** Takes out an entry of the lowest priority. The queue must not be empty. */
  pop(): number {
    const { links } = this;
    const priority = this.lowest;
    const link = this.heads[priority] - 1;
    this.heads[priority] = links.get(link, NEXT) + 1;
    this.sizes[priority]--;
    this.size--;
    links.set(link, NEXT, this.spareLink);
    this.spareLink = link;
    return links.get(link, VALUE);
  }
}
