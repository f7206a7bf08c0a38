import { mustHoldLevels } from '../files/file-names.ts';
import type { Input } from '../files/inputs.ts';
import { readHead } from '../files/read-file.ts';
import { Alphabet } from '../formats/alphabet.ts';
import { decodeText } from '../formats/decode.ts';
import { firstStrayBoard } from '../formats/stray-boards.ts';
import { isNamedForLevels } from './names.ts';

/** So much text is read in full, which takes a few seconds. */
const MAX_BYTES_READ = 3 * 2 ** 20;
/** Of the rest, so much gets a quick look for a board. */
const MAX_BYTES_LOOKED_AT = 16 * 2 ** 20;
const BYTES_A_LOOK = 256 * 1024;

/** Keeps the search of a large project short. It counts bytes and not time, so that the result is always the same. */
export class SearchBudget {
  private bytesRead = 0;
  private bytesLookedAt = 0;

  constructor(private readonly encoding?: string) {}

  /** Whether to read the file in full. If so, its size is spent. */
  admits({ file, walked }: Input, size: number): boolean {
    const isAdmitted =
      !walked || mustHoldLevels(file) || this.bytesRead + size <= MAX_BYTES_READ || this.startsWithBoard(file, size);
    if (isAdmitted) this.bytesRead += size;
    return isAdmitted;
  }

  private startsWithBoard(file: string, size: number): boolean {
    this.bytesLookedAt += Math.min(size, BYTES_A_LOOK);
    const isTooLarge = !isNamedForLevels(file) && this.bytesRead + size > 2 * MAX_BYTES_READ;
    if (isTooLarge || this.bytesLookedAt > MAX_BYTES_LOOKED_AT) return false;
    return firstStrayBoard(decodeText(readHead(file, BYTES_A_LOOK), this.encoding), Alphabet.of()) !== undefined;
  }
}
