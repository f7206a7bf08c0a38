import { MAX_SIDE } from '../../game/level.ts';
import type { Alphabet } from '../alphabet.ts';
import { endOfLine } from '../positions.ts';
import { type LineShape, shapeOf } from './line-shape.ts';

export interface Line extends LineShape {
  readonly text: string;
  /** From 1. */
  readonly number: number;
  /** The offset of the line after it. */
  readonly next: number;
}

/** The outcome of looking for a board at some line. */
export interface BoardLines {
  /** The lines that make the board; none if there is no board. */
  readonly rows: readonly Line[];
  /** The last line that was looked at as a row. */
  readonly last: Line;
  /** The first line that stands inside the board and is no row. */
  readonly intruder?: Line;
  /** What stands between the cells of a grid; empty if each character is a cell, and no digit a run length. */
  readonly separator?: string;
  /** Outside a file of levels, it might be something else. */
  readonly isDoubtful?: boolean;
}

/** More lines than this are not kept: the board is too large whatever the rest holds. */
export const MAX_LINES_KEPT = 2 * MAX_SIDE;

/** Reads a text line by line without splitting it, so that memory does not grow with the file. */
export class Lines {
  constructor(
    readonly text: string,
    readonly alphabet: Alphabet,
  ) {}

  at(offset: number, number: number): Line | undefined {
    if (offset >= this.text.length) return undefined;
    const end = endOfLine(this.text, offset);
    const text = this.text.slice(offset, end);
    const { kind, walls, players, pieces, dialects } = shapeOf(text, this.alphabet);
    return { text, number, next: end + 1, kind, walls, players, pieces, dialects };
  }

  after(line: Line): Line | undefined {
    return this.at(line.next, line.number + 1);
  }
}

export function isBlank(line: Line | undefined): boolean {
  return line?.kind === 'empty' || line?.kind === 'spaces';
}

export function mayBeRow(line: Line | undefined): line is Line {
  return line !== undefined && line.kind !== 'note' && !isBlank(line);
}

export function isSolidWall(line: Line): boolean {
  return line.walls === line.text.trim().length;
}

export function total(lines: readonly Line[], what: 'walls' | 'players' | 'pieces'): number {
  return lines.reduce((sum: number, line: Line): number => sum + line[what], 0);
}

/** Bits of the dialects that have the symbols of all these lines. */
export function sharedDialects(lines: readonly Line[]): number {
  return lines.reduce((bits: number, line: Line): number => bits & line.dialects, -1);
}
