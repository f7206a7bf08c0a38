import type { ParsedLevel, SourcePosition } from './types.ts';

/** Where a square of the level's board stands in its file. */
export function locate(level: ParsedLevel, square: number): SourcePosition {
  const { board, line, column } = level;
  if (!board) return { line, column };
  if (board.positions) return { line: board.positions[2 * square], column: board.positions[2 * square + 1] };
  return { line: line + Math.floor(square / board.width), column: column + (square % board.width) };
}

/** Turns offsets in a text into positions. It walks from the offset last asked for, so ask in about text order. */
export class PositionFinder {
  private line = 1;
  private lineStart = 0;
  private lineEnd: number;

  constructor(private readonly text: string) {
    this.lineEnd = endOfLine(text, 0);
  }

  at(offset: number): SourcePosition {
    while (offset < this.lineStart) {
      this.lineEnd = this.lineStart - 1;
      this.lineStart = this.lineEnd === 0 ? 0 : this.text.lastIndexOf('\n', this.lineEnd - 1) + 1;
      this.line--;
    }
    while (offset > this.lineEnd && this.lineEnd < this.text.length) {
      this.lineStart = this.lineEnd + 1;
      this.lineEnd = endOfLine(this.text, this.lineStart);
      this.line++;
    }
    return { line: this.line, column: offset - this.lineStart + 1 };
  }
}

export function endOfLine(text: string, offset: number): number {
  const end = text.indexOf('\n', offset);
  return end < 0 ? text.length : end;
}
