import { MAX_SIDE, WALL } from '../../game/level.ts';
import type { Alphabet } from '../alphabet.ts';
import { EMPTY_CELL, SEPARATORS, splitLine, splitRows, type TextRow } from '../cells.ts';
import { Likeness } from '../classifier/likeness.ts';
import { XSB } from '../dialects.ts';
import { symbolsOfRow } from '../rows.ts';
import { hasSpacedCells } from '../spaced-cells.ts';
import { FailedRun, likenessOfRun, runFrom } from './grid-runs.ts';
import { isComment, isNumberPair } from './line-shape.ts';
import type { BoardLines, Line, Lines } from './lines.ts';

const MIN_CELLS = 3;
const MAX_EDGE_NUMBERS = 3;
const MAX_CELL_LENGTH = 32;
/** A longer line is no row even of a board that is too large, and is not cut into cells. */
const MAX_LINE_LENGTH = 4 * MAX_SIDE * MAX_CELL_LENGTH;
/** Quick tests of a first line, which spare cutting most notes into cells. */
const SHORT_OR_REPEATED_WORDS =
  /^\s*(?:(\S{1,32}) +\1(?: |$)|\S{1,3}(?: +\S{1,3}(?!\S)){2}(?:\s*$| +\S{1,3}(?:\s*$| +\S{1,3}(?!\S))))/;
const PHRASE = /[a-z]{2} [a-z]{2}/i;

interface SeparatorSearch {
  readonly separator: string;
  readonly failed: FailedRun;
}

/** Finds grids with commas, semicolons, tabs, spaces or the legend's separator between their cells. */
export class SeparatedGridFinder {
  private readonly alphabet: Alphabet;
  private readonly searches: readonly SeparatorSearch[];

  constructor(private readonly lines: Lines) {
    this.alphabet = lines.alphabet;
    const { separator, meanings } = this.alphabet.chosen ?? XSB;
    const usual = SEPARATORS.filter((each: string): boolean => each === ' ' || !meanings.has(each));
    // Spaces come last, since they may also follow commas.
    const separators = separator && separator !== ' ' ? [...new Set([separator, ...usual])] : usual;
    this.searches = separators.map((each: string): SeparatorSearch => ({ separator: each, failed: new FailedRun() }));
  }

  gridAt(first: Line): BoardLines | undefined {
    for (const { separator, failed } of this.searches) {
      if (!this.mayStartGrid(first.text, separator) || !failed.allowsTry(first)) continue;
      const rows = this.withoutEdgeNumbers(this.runOfRows(first, separator), separator);
      if (rows.length === 0) continue;
      const likeness = this.likenessOfLines(rows, separator);
      if (likeness > Likeness.none) {
        // Spaces that no legend names are left in the rows, and the board is refused for them.
        const isCut = separator !== ' ' || this.alphabet.chosen?.separator === ' ';
        return {
          rows,
          last: rows[rows.length - 1],
          separator: isCut ? separator : '',
          isDoubtful: likeness === Likeness.possible,
        };
      }
      failed.record(rows);
    }
    return undefined;
  }

  private mayStartGrid(text: string, separator: string): boolean {
    if (!text.includes(separator)) return false;
    if (separator === this.alphabet.chosen?.separator) return true;
    return separator === ' ' ? SHORT_OR_REPEATED_WORDS.test(text) : !PHRASE.test(text);
  }

  /** Lines of cells, each of which has a symbol that is known or occurs above it. Empty if `first` is no row. */
  private runOfRows(first: Line, separator: string): Line[] {
    const { chosen } = this.alphabet;
    // In a game without outer walls whose floor is an empty cell, a line of separators is floor, not a gap.
    const hasEmptyRows = separator !== ' ' && chosen?.edgeIsWall === true && chosen.meanings.has(EMPTY_CELL);
    const filledCells = (line: Line): string[] | undefined => this.filledCells(line, separator, hasEmptyRows);
    const top = filledCells(first);
    if (!top || this.isHeading(top, first, separator)) return [];
    const seen = new Set(top);
    const isFamiliar = (cell: string): boolean => seen.has(cell) || chosen?.meanings.has(cell) === true;
    let above = top;
    return runFrom(this.lines, first, (line: Line): boolean => {
      const cells = filledCells(line);
      if (!cells) return false;
      const belongs = cells.length === 0 ? !this.isWallRow(above) : cells.some(isFamiliar);
      for (const cell of cells) seen.add(cell);
      above = cells;
      return belongs || (cells.length === top.length && cells.length > 0 && separator !== ' ');
    });
  }

  /** A few numbers above a wider rectangle, or below its wall, are a size or a start. */
  private withoutEdgeNumbers(run: Line[], separator: string): Line[] {
    if (run.length < 3) return run;
    const cellsAt = (y: number): string[] => splitLine((run.at(y) as Line).text, separator).cells;
    const isNumbers = (y: number, inner: number): boolean =>
      cellsAt(y).length <= MAX_EDGE_NUMBERS &&
      cellsAt(y).length < cellsAt(inner).length &&
      cellsAt(inner).length === cellsAt(2 * inner - y).length &&
      cellsAt(y).every((cell: string): boolean => /^\d+$/.test(cell));
    const hasHeader = isNumbers(0, 1) && !this.isWallRow(cellsAt(0));
    const hasFooter = isNumbers(-1, -2) && this.isWallRow(cellsAt(-2));
    return run.slice(Number(hasHeader), run.length - Number(hasFooter));
  }

  /** The cells of a line that are not empty, if it could be a row. Titles and notes have few cells, or phrases in them. */
  private filledCells({ text }: Line, separator: string, hasEmptyRows: boolean): string[] | undefined {
    if (text.length > MAX_LINE_LENGTH || !text.includes(separator)) return undefined;
    if (isComment(text) && separator !== ';' && !this.alphabet.has(text.trim()[0])) return undefined;
    const { cells } = splitLine(text, separator);
    const filled = cells.filter((cell: string): boolean => cell !== EMPTY_CELL);
    const areKnown = filled.every((cell: string): boolean => this.alphabet.chosen?.meanings.has(cell) === true);
    if (hasEmptyRows && areKnown) return filled;
    const width = cells.findLastIndex((cell: string): boolean => cell !== EMPTY_CELL) + 1;
    const mayBeNarrow =
      filled.length === 2 &&
      ((filled[0] === filled[1] && !isNumberPair(text)) || (areKnown && this.alphabet.chosen?.edgeIsWall));
    if (width < MIN_CELLS && !mayBeNarrow) return undefined;
    const symbols = filled.filter((cell: string): boolean => cell.length <= MAX_CELL_LENGTH && !/\s|.:/.test(cell));
    const isNote = separator === ' ' && !areKnown && /^[A-Za-z]\w+:|^[A-Z][a-z]{2,} \d/.test(text);
    return 2 * symbols.length > filled.length && !isNote ? filled : undefined;
  }

  /** Column names or a size: all different, and above the top wall. Where a game needs no wall, it may be a row. */
  private isHeading(top: readonly string[], first: Line, separator: string): boolean {
    const { chosen } = this.alphabet;
    if (new Set(top).size < MIN_CELLS || top.length !== new Set(top).size) return false;
    if (chosen?.edgeIsWall && top.some((cell: string): boolean => chosen.meanings.has(cell))) return false;
    const next = this.lines.after(first);
    return next !== undefined && new Set(this.filledCells(next, separator, false) ?? top).size <= 2;
  }

  private isWallRow(cells: readonly string[]): boolean {
    return cells.length >= MIN_CELLS && cells.every((cell: string): boolean => this.alphabet.flagsOf(cell) === WALL);
  }

  private likenessOfLines(run: readonly Line[], separator: string): Likeness {
    const { chosen } = this.alphabet;
    const rows = run.map(({ text, number }: Line): TextRow => ({ symbols: text, line: number, column: 1 }));
    // One line of cells is as often a list of moves or of symbols.
    if (run.length === 1 && !chosen) return Likeness.none;
    if (separator === ' ' && chosen?.separator !== ' ' && !(run.length > 1 && hasSpacedCells(rows, chosen)))
      return Likeness.none;
    return likenessOfRun(splitRows(rows, separator).map(symbolsOfRow), this.alphabet);
  }
}
