import { UsageError } from '../errors.ts';
import type { Pack, ParsedLevel } from '../formats/types.ts';

type Range = readonly [first: number, last: number];

/** The value of `--level`: positions in a file, from 1. */
export class LevelSelection {
  readonly last: number;

  private constructor(private readonly ranges: readonly Range[]) {
    this.last = ranges.reduce((highest: number, [, last]: Range): number => Math.max(highest, last), 0);
  }

  /** Reads a list such as `3,5-9`, or throws a `UsageError`. */
  static parse(text: string): LevelSelection {
    const ranges = text.split(',').map((part: string): Range => {
      const [, first, last = first] = /^\s*(\d+)\s*(?:-\s*(\d+)\s*)?$/.exec(part) ?? [];
      if (Number(first) >= 1 && Number(first) <= Number(last)) return [Number(first), Number(last)];
      throw new UsageError('Give positions from 1 and rising ranges, such as 3,5-9.');
    });
    return new LevelSelection(ranges);
  }

  /** Some level is first named after a later one. */
  get isOutOfOrder(): boolean {
    // The rank changes only where a range starts, or just after one ends.
    const starts = this.ranges.flatMap(([first, last]: Range): number[] => [first, last + 1]);
    const ranks = starts
      .sort((a: number, b: number): number => a - b)
      .map((number: number): number => this.rankOf(number))
      .filter((rank: number): boolean => rank >= 0);
    return ranks.some((rank: number, index: number): boolean => rank < ranks[index - 1]);
  }

  /** The lowest level that is named more than once. */
  get repeated(): number | undefined {
    const sorted = this.ranges.toSorted(([a]: Range, [b]: Range): number => a - b);
    return sorted.find(([first]: Range, index: number): boolean => index > 0 && first <= sorted[index - 1][1])?.[0];
  }

  /** The index of the first range that names a level, or -1. */
  private rankOf(number: number): number {
    return this.ranges.findIndex(([first, last]: Range): boolean => first <= number && number <= last);
  }

  /** As `pick`, but with each level where the list first names it. */
  pickInOrderGiven(pack: Pack, file: string): Pack {
    const levels = [...this.pick(pack, file).levels];
    levels.sort((a: ParsedLevel, b: ParsedLevel): number => this.rankOf(a.number) - this.rankOf(b.number));
    return { ...pack, levels };
  }

  /** The pack with just the chosen levels, in file order. Throws if it is too short to have them all. */
  pick(pack: Pack, file: string): Pack {
    const levels: ParsedLevel[] = [];
    let seen = 0;
    for (const level of pack.levels) {
      seen = level.number;
      if (this.rankOf(seen) >= 0) levels.push(level);
      if (seen >= this.last) return { ...pack, levels };
    }
    // A file with no level at all has a fault that says more than "no such level".
    if (seen === 0) return pack;
    throw new UsageError(`${file} has no level ${this.last}: it holds ${seen} level${seen === 1 ? '' : 's'}`);
  }
}
