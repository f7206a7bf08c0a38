import { fold, framingWidths } from '../fold.ts';
import { AREA_READ, type CellRow, cellsOf, LiteralGrid, SIDE_READ, type StringRow } from './grids.ts';
import { contentOf, type Literal } from './literal.ts';

const SHORTEST_STRING = 9;

/** A board as one run of cells or characters, which must be folded into rows. */
export class FlatGrid {
  readonly length: number;

  private constructor(
    private readonly value: Literal,
    private readonly cells?: readonly Literal[],
  ) {
    this.length = (cells ?? value.content).length;
  }

  static of(value: Literal): FlatGrid | undefined {
    const { kind, content } = value;
    if (kind === 'string') {
      const isFlat = content.length >= SHORTEST_STRING && content.length <= AREA_READ && !content.includes('\n');
      return isFlat ? new FlatGrid(value) : undefined;
    }
    const cells = kind === 'array' ? cellsOf(value, AREA_READ) : undefined;
    const isRow = (cell: Literal): boolean => cell.kind === 'string' && /^(.)\1\1/.test(cell.content);
    return cells && cells.length >= 3 && !cells.some(isRow) ? new FlatGrid(value, cells) : undefined;
  }

  foldedAt(width: number): LiteralGrid {
    const { value: literal, cells } = this;
    const end = width * SIDE_READ;
    const rows = cells
      ? fold(cells.slice(0, end), width).map((row: Literal[]): CellRow => ({ literal, cells: row }))
      : fold(literal.content.slice(0, end), width).map(
          (text: string, y: number): StringRow => ({ literal, text, start: y * width }),
        );
    return new LiteralGrid(literal, rows);
  }

  /** One row for each part of a joined string, or for each line of a list if they all hold as many cells. */
  foldedAsWritten(text: string): LiteralGrid | undefined {
    const { cells, value: literal, length } = this;
    if (!cells) {
      const starts = [...new Set([0, ...(literal.partStarts ?? []), length])];
      const rowAt = (start: number, y: number): StringRow => ({
        literal,
        start,
        text: literal.content.slice(start, starts[y + 1]),
      });
      const rows = starts.slice(0, -1).map(rowAt);
      return rows.length > 1 && rows.length <= SIDE_READ ? new LiteralGrid(literal, rows) : undefined;
    }
    const startsLine = (cell: Literal, index: number): boolean =>
      index === 0 || text.slice(cells[index - 1].offset, cell.offset).includes('\n');
    const starts = cells.flatMap((cell: Literal, index: number): number[] => (startsLine(cell, index) ? [index] : []));
    const width = length / starts.length;
    const isEven = starts.every((start: number, y: number): boolean => start === y * width);
    return isEven && starts.length > 1 && width > 1 ? this.foldedAt(width) : undefined;
  }

  /** Each way to fold it so that one symbol frames it. */
  *framedFolds(): Generator<LiteralGrid> {
    for (const width of framingWidths(this.cells?.map(contentOf) ?? this.value.content)) yield this.foldedAt(width);
  }
}
