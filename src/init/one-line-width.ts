// Works out where the rows end in a file that has one board a line.
import { readHead } from '../files/read-file.ts';
import { decodeText } from '../formats/decode.ts';
import { framingWidths } from '../formats/fold.ts';
import { squaresOfLine } from '../formats/text/one-line-boards.ts';

const BYTES_READ = 16 * 1024;
const MIN_WIDTH = 5;
/** Wall, floor, player, box and goal; and no more than a game's tiles. */
const [MIN_SYMBOLS, MAX_SYMBOLS] = [5, 9];

/** The width at which a mark ends each row, or a wall frames the board, or else the board is square. */
export function oneLineWidthOf(file: string, encoding?: string): number | undefined {
  const [first] = decodeText(readHead(file, BYTES_READ), encoding)
    .replace(/^[\r\n]+/, '')
    .split(/[\r\n]/, 1);
  const squares = [...squaresOfLine(first).symbols];
  const kinds = new Set(squares).size;
  if (kinds < MIN_SYMBOLS || kinds > MAX_SYMBOLS) return undefined;
  const { length } = squares;
  const mark = squares[length - 1];
  const marked = squares.indexOf(mark) + 1;
  const isMarked = squares.every((each: string, at: number): boolean => (each === mark) === ((at + 1) % marked === 0));
  return [isMarked ? marked : 0, ...framingWidths(squares), Math.sqrt(length)].find(
    (width: number): boolean => Number.isInteger(width) && width >= MIN_WIDTH && length > 2 * width,
  );
}
