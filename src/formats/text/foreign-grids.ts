import { MAX_SIDE } from '../../game/level.ts';
import { Likeness } from '../classifier/likeness.ts';
import { endOfLine } from '../positions.ts';
import { FailedRun, hasOneSymbol, likenessOfRun, runFrom } from './grid-runs.ts';
import { isComment } from './line-shape.ts';
import { type BoardLines, isBlank, type Line, type Lines, sharedDialects } from './lines.ts';

const MIN_WIDTH = 3;
/** The wall, the outside and one slip. */
const MAX_SYMBOLS_IN_TOP_ROW = 3;
/** A board's size, as some games put it above the rows. */
const SIZE_LINE = /^\d{1,3}(?:[ x,]\d{1,3}){1,2}$/;
/** Signs of a title or a note that touches the grid. */
const CAPITALISED_WORD_OR_KEY = /[A-Z][a-z]{2}|: /;
const WRAPPED_MOVES = /^[lurd]{20}/i;

/** Finds grids of one character a square that look like boards, whatever their symbols. */
export class ForeignGridFinder {
  private readonly failed = new FailedRun();

  constructor(private readonly lines: Lines) {}

  gridAt(first: Line): BoardLines | undefined {
    if (!this.mayStartGrid(first) || !this.failed.allowsTry(first)) return undefined;
    const runs = [this.walledRun(first), this.rectangularRun(first)];
    runs.sort((a: Line[], b: Line[]): number => b.length - a.length);
    const rows = runs.find(
      (run: Line[]): boolean =>
        likenessOfRun(
          run.map((row: Line): string => row.text),
          this.lines.alphabet,
        ) === Likeness.plain,
    );
    if (!rows) {
      this.failed.record(runs[0]);
      return undefined;
    }
    if (startsWithRule(rows) || (first.walls === 0 && this.isInKnownSymbols(rows))) return undefined;
    return { rows, last: rows[rows.length - 1], separator: '' };
  }

  private mayStartGrid(first: Line): boolean {
    const text = first.text.trim();
    if (text.length < MIN_WIDTH || text.length > 4 * MAX_SIDE || isComment(text) || WRAPPED_MOVES.test(text))
      return false;
    const nextIsAsWide = endOfLine(this.lines.text, first.next) - first.next === first.text.length;
    return nextIsAsWide || (!SIZE_LINE.test(text) && frameOf(text) !== undefined);
  }

  /** Rows that start and end with a symbol of the top row. One that does so at one end only has a gap in its wall. */
  private walledRun(first: Line): Line[] {
    const frame = frameOf(first.text);
    if (!frame) return [first];
    const framedEnds = (line?: Line): number => {
      const text = line?.text.trim() ?? '';
      return [[...text.slice(0, 2)][0], [...text.slice(-2)].at(-1) ?? ''].filter(frame.has, frame).length;
    };
    return runFrom(this.lines, first, (line: Line): boolean => {
      const ends = framedEnds(line);
      if (ends === 2) return !SIZE_LINE.test(line.text) || framedEnds(this.lines.after(line)) === 2;
      const isAsWide = line.text.length === first.text.length && [...line.text].some(frame.has, frame);
      return (
        !CAPITALISED_WORD_OR_KEY.test(line.text) && (isAsWide || (ends > 0 && framedEnds(this.lines.after(line)) === 2))
      );
    });
  }

  private rectangularRun(first: Line): Line[] {
    const belongs = (line: Line): boolean =>
      line.text.length === first.text.length && !isBlank(line) && !CAPITALISED_WORD_OR_KEY.test(line.text);
    return belongs(first) ? runFrom(this.lines, first, belongs) : [first];
  }

  /** Such rows are left to the search by line shapes, which better tells them from the text around them. */
  private isInKnownSymbols(rows: readonly Line[]): boolean {
    const isClean = (row: Line): boolean => row.kind === 'clean';
    if (rows.every(isClean) && sharedDialects(rows) & this.lines.alphabet.openDialects) return true;
    return rows.some((row: Line): boolean => isClean(row) && row.walls >= MIN_WIDTH && row.pieces === 0);
  }
}

/** The symbols of a row, if they are few enough for it to be the top of a walled board. */
function frameOf(text: string): Set<string> | undefined {
  const frame = new Set<string>();
  for (const symbol of text) if (symbol > ' ' && frame.add(symbol).size > MAX_SYMBOLS_IN_TOP_ROW) return undefined;
  return frame;
}

/** The first line underlines a title: it repeats a symbol that the rows below it do not have. */
function startsWithRule([{ text }, ...below]: readonly Line[]): boolean {
  return hasOneSymbol(text) && !below.some((row: Line): boolean => row.text.includes(text.trim()[0]));
}
