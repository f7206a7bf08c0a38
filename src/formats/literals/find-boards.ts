import { EXPORT_ADVICE } from '../advice.ts';
import { countSquares, isSound, SMALLEST_WALLED_AREA } from '../classifier/classify.ts';
import { Likeness } from '../classifier/likeness.ts';
import { isPuzzleScript } from '../puzzlescript/read-puzzlescript.ts';
import { strayBoardsIn } from '../stray-boards.ts';
import { isEmbeddedText } from './embedded-text.ts';
import { FlatGrid } from './flat-grid.ts';
import { gridOfRows, type LiteralGrid, textRowsOf } from './grids.ts';
import { isBoardKey, isBoardVariable, isSureBoardKey } from './keys.ts';
import { type BoardSource, unreadBoard } from './level-entry.ts';
import type { Literal } from './literal.ts';
import type { LevelSearch } from './search.ts';

/** What the values around a literal say about it. */
export interface Surroundings {
  /** The `width` of the object that holds it. */
  readonly ownWidth?: number;
  /** Widths that are declared further out, nearest first. */
  readonly widths: readonly number[];
  /** The nearest key around it. */
  readonly key?: string;
  /** It is in a list with a name such as `levels`, or with a declared key. */
  readonly isListedAsLevel?: boolean;
  /** It is somewhere under a declared key. */
  readonly isDeclared?: boolean;
  /** It is all that a JSON file or line holds. */
  readonly isWholeFile?: boolean;
}

const NO_WIDTH = `This looks like a board, but nothing says where its rows end. Write one row a line, put a "width" beside it, or ${EXPORT_ADVICE}.`;
const PUZZLESCRIPT = "This string holds a PuzzleScript game. Save the game's source as a .txt file, and check that.";
const JSON_STRING = 'This string holds levels as JSON. Write them without the quotes, or move them to a .json file.';
const MIXED_LIST = 'This list of lines holds a value that is no line of text. Remove that value.';
/** How the writer of JSON keeps a comment block of plain text, whose boards are no levels there either. */
const COMMENT_BLOCK = /^Comment: /;

/** Finds the board that one value holds by itself, in whichever shape. */
export class LiteralBoardFinder {
  constructor(private readonly search: LevelSearch) {}

  boardOf(value: Literal, around: Surroundings): BoardSource | undefined {
    const { kind, content, key, offset } = value;
    if (kind !== 'array' && (kind !== 'string' || content.length < 3 || COMMENT_BLOCK.test(content))) return undefined;
    if (!this.mayHoldBoard(value, around)) return undefined;
    if (content.length > 100 && isPuzzleScript(content)) return unreadBoard(offset, PUZZLESCRIPT);
    if (holdsBoardAsJson(content, this.search)) return unreadBoard(offset, JSON_STRING);
    const { alphabet } = this.search;
    const needed = this.likenessNeeded(value, around);
    const flat = FlatGrid.of(value);
    // Any long line of a picture looks like a board in unknown symbols at some width.
    const isLooseString = kind === 'string' && needed === Likeness.plain && !value.partStarts && !around.ownWidth;
    for (const grid of flat ? this.foldsOf(flat, around) : []) {
      if (grid.likeness(alphabet) >= needed && (!isLooseString || countSquares(grid.census, alphabet).players > 0))
        return { kind: 'grid', grid };
    }
    const grid = gridOfRows(value, alphabet);
    const isOneRow = !grid || grid.symbols.length === 1;
    if (isOneRow && flat && this.isBoardAtSomeWidth(flat)) return unreadBoard(offset, NO_WIDTH);
    if (!grid || this.listsFlatBoards(grid, around)) return undefined;
    if (isEmbeddedText(grid, this.search)) {
      const rows = textRowsOf(value, alphabet, Number.POSITIVE_INFINITY);
      return rows ? { kind: 'text', value, rows } : unreadBoard(offset, MIXED_LIST);
    }
    // The strings of a list called `levels` may be the rows of one level.
    const isRowOfList = isOneRow && around.isListedAsLevel && key === undefined;
    if (grid.likeness(alphabet) >= (isRowOfList ? Likeness.plain : needed)) return { kind: 'grid', grid };
    return !isOneRow && flat && this.isBoardAtSomeWidth(flat) ? unreadBoard(offset, NO_WIDTH) : undefined;
  }

  /** The likeliest grid in a value that need not be a whole board. */
  gridOf(value: Literal, around: Surroundings): LiteralGrid | undefined {
    if (!this.mayHoldBoard(value, around)) return undefined;
    const flat = FlatGrid.of(value);
    const grid = gridOfRows(value, this.search.alphabet);
    const hasRows =
      grid && grid.symbols.length > 1 && grid.symbols.some(({ length }: { length: number }): boolean => length > 1);
    // A sentence beside a width is no grid.
    if (hasRows || !flat || (value.kind === 'string' && !/(\S)\1\1/.test(value.content))) return grid;
    const [folded] = this.foldsOf(flat, around);
    return folded;
  }

  /** Where the config declares keys, nothing else holds a board. */
  mayHoldBoard({ key }: Literal, { isDeclared }: Surroundings): boolean {
    return isDeclared || (this.search.isDeclaredKey?.(key) ?? true);
  }

  /** A list of boards that are each one run of cells has the shape of a grid too. */
  private listsFlatBoards({ value, written, symbols }: LiteralGrid, { widths }: Surroundings): boolean {
    const flat = value.kind === 'array' && symbols[0].length >= SMALLEST_WALLED_AREA && FlatGrid.of(written[0].literal);
    if (!flat) return false;
    const isBoard = (grid: LiteralGrid): boolean => grid.likeness(this.search.alphabet) === Likeness.plain;
    return [...this.foldsOf(flat, { widths })].some(isBoard) || this.isBoardAtSomeWidth(flat);
  }

  private likenessNeeded({ key, kind }: Literal, around: Surroundings): Likeness {
    const { inSource, isDeclaredKey } = this.search;
    if (isDeclaredKey?.(key) || (around.isDeclared && around.isListedAsLevel)) return Likeness.possible;
    if (!inSource && kind === 'array' && (around.isWholeFile || isSureBoardKey(key))) return Likeness.possible;
    const isNamed = isBoardVariable(key) || around.isListedAsLevel || (!inSource && isBoardKey(key));
    return isNamed ? Likeness.likely : Likeness.plain;
  }

  private *foldsOf(flat: FlatGrid, { ownWidth, widths }: Surroundings): Generator<LiteralGrid> {
    if (ownWidth && ownWidth < flat.length) yield flat.foldedAt(ownWidth);
    const asWritten = flat.foldedAsWritten(this.search.text);
    if (asWritten) yield asWritten;
    for (const width of widths) if (flat.length % width === 0 && width < flat.length) yield flat.foldedAt(width);
  }

  private isBoardAtSomeWidth(flat: FlatGrid): boolean {
    const { alphabet } = this.search;
    for (const grid of flat.framedFolds()) {
      // `======== Keys ========` is a heading.
      const isHeading = grid.value.kind === 'string' && !isSound(grid.census, alphabet);
      if (!isHeading && grid.likeness(alphabet) === Likeness.plain) return true;
    }
    return false;
  }
}

function holdsBoardAsJson(content: string, { alphabet }: LevelSearch): boolean {
  return /^\s*[[{]\s*["[{]/.test(content) && !strayBoardsIn(content, alphabet).next().done;
}
