import { endOfLine, locate } from '../formats/positions.ts';
import type { ParsedLevel, SourcePosition } from '../formats/types.ts';
import type { Problem } from './record.ts';

/** A line of a file, or the part of a long one that matters. */
export interface ExcerptLine {
  readonly line: number;
  readonly text: string;
  /** The offsets in `text` to point at, rising. */
  readonly marks: readonly number[];
}

export type Excerpt = readonly ExcerptLine[];

/** These rules get a caret only if they name squares. One at the corner of the board would blame a wall. */
const ABOUT_WHOLE_LEVEL = [
  'undecided',
  'unsolvable',
  'duplicate-level',
  'duplicate-title',
  'solved-at-start',
  'no-player',
  'no-boxes',
  'box-goal-count',
];
const MAX_LINES = 12;
const MAX_WIDTH = 100;

/** Cuts from a file's text the lines that its problems point at. */
export class Excerpter {
  private lineStarts: number[] | undefined;

  constructor(private readonly text: string) {}

  excerpt(problem: Problem, parsed?: ParsedLevel): Excerpt {
    const isAboutFile = !parsed && problem.line === 1 && problem.column === 1;
    if (isAboutFile || (ABOUT_WHOLE_LEVEL.includes(problem.rule) && !problem.squares)) return [];
    const squares = (parsed && problem.squares) ?? [];
    const places = [problem, ...squares.map((square: number): SourcePosition => locate(parsed as ParsedLevel, square))];
    const columnsByLine = new Map<number, Set<number>>();
    for (const { line, column } of places)
      columnsByLine.set(line, (columnsByLine.get(line) ?? new Set<number>()).add(column));
    return [...columnsByLine]
      .slice(0, MAX_LINES)
      .map(([line, columns]: [number, Set<number>]): ExcerptLine => this.cut(line, columns))
      .filter(({ text }: ExcerptLine): boolean => text.trim() !== '' || squares.length > 0)
      .sort((a: ExcerptLine, b: ExcerptLine): number => a.line - b.line);
  }

  private cut(line: number, columns: ReadonlySet<number>): ExcerptLine {
    const starts = this.starts();
    const whole = line < starts.length ? this.text.slice(starts[line - 1], starts[line] - 1) : '';
    const offsets = [...columns]
      .map((column: number): number => column - 1)
      .sort((a: number, b: number): number => a - b);
    const from = offsets[0] < MAX_WIDTH ? 0 : offsets[0] - MAX_WIDTH / 2;
    const to = from + MAX_WIDTH;
    const lead = from > 0 ? '…' : '';
    return {
      line,
      text: lead + whole.slice(from, to) + (whole.length > to ? '…' : ''),
      marks: offsets.filter((at: number): boolean => at < to).map((at: number): number => at - from + lead.length),
    };
  }

  /** Where each line starts, and where one more would. */
  private starts(): number[] {
    if (!this.lineStarts) {
      this.lineStarts = [0];
      for (let at = 0; at <= this.text.length; this.lineStarts.push(at)) at = endOfLine(this.text, at) + 1;
    }
    return this.lineStarts;
  }
}
