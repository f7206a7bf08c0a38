import { findBoardLines } from './board-lines.ts';
import { ForeignGridFinder } from './foreign-grids.ts';
import { type BoardLines, isSolidWall, type Line, type Lines, mayBeRow } from './lines.ts';
import { SeparatedGridFinder } from './separated-grids.ts';

/** Lines such as `1` and `-----` could be rows by their shape, though they only head a grid. */
const MAX_LINES_ABOVE_GRID = 2;
const BLANK_END = /\s*$/y;
/** Most of a pack's text, which is no row of any kind: a comment, or a note with a key. */
const NOTE = /^(?:;[^;]*$|[A-Z][a-z]{3,20}: )/;

/** Finds the boards of a text, of whatever kind. Ask it about lines in their order. */
export class BoardFinder {
  private readonly separated: SeparatedGridFinder;
  private readonly foreign: ForeignGridFinder;
  /** No board in known symbols starts before this offset. */
  private searchedUpTo = 0;
  /** The last line of walls alone that was no board. */
  private lastRule?: string;

  constructor(private readonly lines: Lines) {
    this.separated = new SeparatedGridFinder(lines);
    this.foreign = new ForeignGridFinder(lines);
  }

  mayStartAt(offset: number): boolean {
    return offset >= this.searchedUpTo;
  }

  /** The board that starts at `line` or just below it. `spacesAbove` are the lines of spaces just above it. */
  boardAt(line: Line, spacesAbove: readonly Line[]): BoardLines | undefined {
    if (line.kind === 'note' && NOTE.test(line.text)) return undefined;
    const isUnsearched = mayBeRow(line) && this.mayStartAt(line.next - line.text.length - 1);
    const grid = this.gridAt(line) ?? (isUnsearched ? this.gridBelow(line) : undefined);
    if (grid) return grid;
    if (isUnsearched) {
      const known = findBoardLines(this.lines, line, spacesAbove);
      this.searchedUpTo = known.last.next;
      if (known.rows.length > 0) return known;
    }
    // Known walls may stand around pieces that are all unknown.
    return line.walls > 0 ? this.foreign.gridAt(line) : undefined;
  }

  /**
   * The top of a board at the end of a file that was cut short. A rule drawn with walls differs from it: that has no
   * title, ends its line, or was seen before.
   */
  cutOffBoardAt(first: Line, hasTitle: boolean): BoardLines | undefined {
    const { text } = this.lines;
    const isRepeated = first.text === this.lastRule;
    if (isSolidWall(first)) this.lastRule = first.text;
    const second = this.lines.after(first);
    const rows = second?.walls && second.text !== first.text ? [first, second] : [first];
    const last = rows[rows.length - 1];
    BLANK_END.lastIndex = Math.min(last.next, text.length);
    if (!rows.every((row: Line): boolean => row.kind === 'clean') || !BLANK_END.test(text)) return undefined;
    const isCut = rows.length > 1 || (!isRepeated && (hasTitle || last.next > text.length));
    return isCut ? { rows, last, isDoubtful: true } : undefined;
  }

  /** Grids are tried first, since some of their rows may by chance be in known symbols. */
  private gridAt(line: Line): BoardLines | undefined {
    return this.separated.gridAt(line) ?? (line.walls === 0 ? this.foreign.gridAt(line) : undefined);
  }

  private gridBelow(first: Line): BoardLines | undefined {
    let line: Line | undefined = first;
    for (let above = 0; above < MAX_LINES_ABOVE_GRID && (line.walls === 0 || line.text.length < 3); above++) {
      line = this.lines.after(line);
      if (!mayBeRow(line)) break;
      const grid = this.gridAt(line);
      if (grid) return grid;
    }
    return undefined;
  }
}
