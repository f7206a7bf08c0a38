import { int32s } from './arrays.ts';
import { type Bits, clear, include, lowestBit } from './bits.ts';

// Directions 0 to 3 are left, up, right and down. A step is one push or one pull, encoded in one integer.

export function opposite(direction: number): number {
  return direction ^ 2;
}

export function encodeStep(cell: number, direction: number): number {
  return cell * 4 + direction;
}

/** The cell that the box leaves. */
export function stepCell(step: number): number {
  return step >> 2;
}

export function stepDirection(step: number): number {
  return step & 3;
}

export const NO_STEP = -1;

/**
 * Numbers a rectangle's cells row by row, so that a set of cells is a bitboard and a move is a shift. One spare column
 * separates the rows, and spare words lie above and below, so no move needs a range check.
 */
export class Grid {
  readonly stride: number;
  /** The cell of the top left corner. */
  readonly origin: number;
  readonly words: number;
  /** The words from `firstWord` up to `endWord` hold the rectangle. */
  readonly firstWord: number;
  readonly endWord: number;
  readonly cells: number;
  /** By direction: what moving that way adds to a cell. */
  readonly offsets: Int32Array;
  /** The words that a flood fill has yet to visit. */
  private readonly pending: Bits;

  constructor(width: number, height: number) {
    // A shift by a whole word does nothing in JavaScript, so avoid strides that need one.
    this.stride = (width + 1) % 32 === 0 ? width + 2 : width + 1;
    const spareWords = (this.stride >> 5) + 1;
    this.origin = spareWords * 32;
    this.words = ((height * this.stride + 30) >> 5) + 2 * spareWords;
    this.firstWord = spareWords;
    this.endWord = this.words - spareWords;
    this.cells = this.words * 32;
    this.pending = int32s((this.words + 31) >> 5);
    this.offsets = int32s(4);
    this.offsets.set([-1, -this.stride, 1, this.stride]);
  }

  cellSet(cells: readonly number[] = []): Bits {
    const set = int32s(this.words);
    for (const cell of cells) include(set, cell);
    return set;
  }

  rowOf(cell: number): number {
    return Math.floor((cell - this.origin) / this.stride);
  }

  columnOf(cell: number): number {
    return (cell - this.origin) % this.stride;
  }

  /** The step between two neighbouring cells. */
  stepBetween(from: number, to: number): number {
    return encodeStep(from, this.offsets.indexOf(to - from));
  }

  /** The cell on which a step leaves its box. */
  destination(step: number): number {
    return stepCell(step) + this.offsets[stepDirection(step)];
  }

  /** The step that takes the box back. */
  reversed(step: number): number {
    return encodeStep(this.destination(step), opposite(stepDirection(step)));
  }

  /** One word of the set of cells that have a neighbour in `cells`. */
  neighbours(cells: Bits, word: number): number {
    const rowWords = this.stride >> 5;
    const shift = this.stride & 31;
    const beside = (cells[word] << 1) | (cells[word - 1] >>> 31) | (cells[word] >>> 1) | (cells[word + 1] << 31);
    const below = (cells[word - rowWords] << shift) | (cells[word - rowWords - 1] >>> (32 - shift));
    const above = (cells[word + rowWords] >>> shift) | (cells[word + rowWords + 1] << (32 - shift));
    return beside | below | above;
  }

  /** Flood fill: sets `region` to the cells of `open` that connect to `start`. */
  flood(region: Bits, open: Bits, start: number): void {
    clear(region);
    this.spread(region, open, start);
  }

  /** Adds to `region` the cells of `open` that connect to `start`. */
  spread(region: Bits, open: Bits, start: number): void {
    include(region, start);
    if (this.stride < 32) this.spreadNarrow(region, open, start >> 5);
    else this.spreadWide(region, open, start >> 5);
  }

  /** With rows shorter than a word, a word touches only the next and the previous. */
  private spreadNarrow(region: Bits, open: Bits, startWord: number): void {
    const { stride } = this;
    const across = 32 - stride;
    for (let word = startWord, last = startWord; word <= last; ) {
      const filled = fillWord(region[word], open[word], stride);
      region[word] = filled;
      const after = ((filled >>> 31) | (filled >>> across)) & open[word + 1] & ~region[word + 1];
      if (after !== 0) {
        region[word + 1] |= after;
        if (last === word) last++;
      }
      const before = ((filled << 31) | (filled << across)) & open[word - 1] & ~region[word - 1];
      if (before === 0) word++;
      else region[--word] |= before;
    }
  }

  private spreadWide(region: Bits, open: Bits, startWord: number): void {
    const { pending } = this;
    const rowWords = this.stride >> 5;
    const shift = this.stride & 31;
    include(pending, startWord);
    // Sweeps down the board, over and over, and visits only the words that have gained cells.
    for (let isDone = false; !isDone; ) {
      isDone = true;
      for (let group = 0; group < pending.length; group++) {
        while (pending[group] !== 0) {
          isDone = false;
          const word = (group << 5) + lowestBit(pending[group]);
          pending[group] &= pending[group] - 1;
          const filled = fillWord(region[word], open[word], 1);
          region[word] = filled;
          this.spill(region, open, word + 1, filled >>> 31);
          this.spill(region, open, word - 1, filled << 31);
          this.spill(region, open, word + rowWords, filled << shift);
          this.spill(region, open, word + rowWords + 1, filled >>> (32 - shift));
          this.spill(region, open, word - rowWords, filled >>> shift);
          this.spill(region, open, word - rowWords - 1, filled << (32 - shift));
        }
      }
    }
  }

  private spill(region: Bits, open: Bits, word: number, cells: number): void {
    const added = cells & open[word] & ~region[word];
    if (added === 0) return;
    region[word] |= added;
    include(this.pending, word);
  }
}

/** Grows `seed` through the open cells of one word. The addition's carry runs along a whole row at once. */
function fillWord(seed: number, open: number, stride: number): number {
  for (let filled = seed; ; ) {
    const grown =
      filled | ((((open + filled) ^ open) | (filled >>> 1) | (filled << stride) | (filled >>> stride)) & open);
    if (grown === filled) return filled;
    filled = grown;
  }
}
