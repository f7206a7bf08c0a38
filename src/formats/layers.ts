import { BOX, GOAL, MAX_SIDE, WALL } from '../game/level.ts';
import { type BoardPart, BoardReader, dialectOfNames, faultyBoard } from './board.ts';
import { type Dialect, PLAYER, XSB } from './dialects.ts';
import { boardTooLarge } from './limits.ts';
import { type DialectChoice, fitOf, takeCensus } from './recognise.ts';
import { positionInRow, type Row } from './rows.ts';
import type { ParsedBoard, ReadFault, SourcePosition } from './types.ts';
import { foreignSymbols, lacksManySymbols } from './unknown-symbols.ts';
import { writtenBoard } from './written-board.ts';

/** A grid of symbols that covers a board from its top left corner. */
export interface Layer {
  readonly rows: readonly Row[];
  /** A legend's `name:symbol` gives the symbol a meaning in this layer alone. */
  readonly name?: string;
  /** The symbol for "nothing in this layer", whatever the legend says of it. */
  readonly blank?: string;
}

/** A wall, goal, box or player that is given by its coordinates, from 0. Positioned where the file says so. */
export interface PlacedPiece extends SourcePosition {
  readonly x: number;
  readonly y: number;
  /** `WALL`, `GOAL`, `BOX` and `PLAYER` flags. */
  readonly flags: number;
}

/** The parts of one board, positioned where the level starts. */
interface LayerStack extends SourcePosition {
  readonly layers: readonly Layer[];
  readonly pieces: readonly PlacedPiece[];
  /** The least size of the board. A larger layer enlarges it, but a piece does not. */
  readonly width?: number;
  readonly height?: number;
}

const MAX_CONFLICTS_REPORTED = 10;

/**
 * Stacks layers and placed pieces into one board, in which each square is positioned at what stands on it.
 * The symbols are XSB unless a legend or dialect is given: one layer's counts cannot tell a dialect.
 */
export function stackLayers(stack: LayerStack, choice: DialectChoice): BoardPart {
  const part = stackedBoard(
    stack,
    choice.dialect ?? dialectOfNames(stack.layers.flatMap(({ rows }: Layer): readonly Row[] => rows)),
  );
  if (!choice.keepsWritten || stack.layers.length === 0 || part.faults[0]?.rule === 'too-large') return part;
  return { ...part, written: writtenBoard(stack.layers, stack.pieces, choice.dialect) };
}

function stackedBoard(stack: LayerStack, chosen?: Dialect): BoardPart {
  const dialect = chosen ?? XSB;
  const { line, column, layers } = stack;
  const { width, height } = sizeOfStack(stack);
  if (width > MAX_SIDE || height > MAX_SIDE) return faultyBoard(stack, boardTooLarge(stack));

  const board = new StackedBoard(width, height, stack);
  for (const layer of layers) {
    if (layer.rows.length === 0) continue;
    const reader = new BoardReader({ dialect: dialectOfLayer(layer, dialect) }, (): never[] => []);
    const part = reader.read(layer.rows);
    if (!part.board) {
      const census = takeCensus(layer.rows);
      // Nobody chose XSB, so it is not to blame.
      const isForeign =
        !chosen && part.faults[0].rule === 'unknown-symbol' && lacksManySymbols(fitOf(XSB, census), census);
      return { ...part, line, column, faults: isForeign ? [foreignSymbols(layer.rows[0], census)] : part.faults };
    }
    board.addLayer(part.board, layer.rows, layer === layers[0]);
  }
  for (const piece of stack.pieces) board.addPiece(piece);
  const { faults } = board;
  if (faults.length > 0) return { line, column, dialect: dialect.name, faults };
  return { line, column, dialect: dialect.name, board: board.finish(dialect.edgeIsWall), faults };
}

function sizeOfStack({ layers, width = 1, height = 1 }: LayerStack): { width: number; height: number } {
  const size = { width, height };
  for (const { rows } of layers) {
    size.height = Math.max(size.height, rows.length);
    for (const { symbols } of rows) size.width = Math.max(size.width, symbols.length);
  }
  return size;
}

function dialectOfLayer({ name, blank }: Layer, dialect: Dialect): Dialect {
  const meanings = new Map(dialect.meanings);
  if (blank !== undefined) meanings.set(blank, 0);
  const prefix = `${name}:`;
  for (const [symbol, flags] of dialect.meanings) {
    if (name !== undefined && symbol.startsWith(prefix)) meanings.set(symbol.slice(prefix.length), flags);
  }
  return { ...dialect, meanings };
}

function nameOfPiece(flags: number): string {
  if (flags & WALL) return 'wall';
  if (flags & PLAYER) return 'player';
  return flags & BOX ? 'box' : 'goal';
}

/** A board under construction, with the conflicts among what has been put on it. */
class StackedBoard {
  readonly faults: ReadFault[] = [];
  /** With the `PLAYER` flag, until the board is finished. */
  private readonly squares: Uint8Array;
  private readonly positions: Uint32Array;
  /** Squares with a placed box. A layer may show that box again, but a second placed one is a slip. */
  private readonly placedBoxes = new Set<number>();

  constructor(
    private readonly width: number,
    private readonly height: number,
    start: SourcePosition,
  ) {
    this.squares = new Uint8Array(width * height);
    this.positions = new Uint32Array(2 * width * height);
    for (let square = 0; square < width * height; square++) this.setPosition(square, start);
  }

  /** Bare floor is positioned in the bottom layer, where a missing wall would be drawn. */
  addLayer({ width, squares, players }: ParsedBoard, rows: readonly Row[], isBottom: boolean): void {
    const flags = squares.slice();
    for (const player of players) flags[player] |= PLAYER;
    for (const [y, row] of rows.entries()) {
      for (let x = 0; x < this.width; x++) {
        const here = x < width ? flags[y * width + x] : 0;
        if (here || isBottom) this.put(y * this.width + x, here, positionInRow(row, x));
      }
    }
  }

  addPiece(piece: PlacedPiece): void {
    const { x, y, flags } = piece;
    const name = nameOfPiece(flags);
    const square = y * this.width + x;
    if (!Number.isInteger(x) || !Number.isInteger(y)) {
      this.report(piece, `This ${name} stands between squares. Move it onto one.`);
    } else if (x < 0 || y < 0 || x >= this.width || y >= this.height) {
      this.report(piece, `This ${name} is off the grid of ${this.width} columns and ${this.height} rows. Move it in.`);
    } else if (flags & BOX && this.placedBoxes.has(square)) {
      this.report(piece, 'This box is on the same square as another. Move one of them.');
    } else {
      if (flags & BOX) this.placedBoxes.add(square);
      this.put(square, flags, piece);
    }
  }

  finish(edgeIsWall: boolean): ParsedBoard {
    const { width, height, squares, positions } = this;
    const players: number[] = [];
    for (let square = 0; square < squares.length; square++) {
      if (squares[square] & PLAYER) players.push(square);
      squares[square] &= ~PLAYER;
    }
    return { width, height, squares, players, edgeIsWall, positions };
  }

  private put(square: number, flags: number, at: SourcePosition): void {
    const below = this.squares[square];
    const both = below | flags;
    if ((both & WALL && both !== WALL) || (both & PLAYER && both & BOX)) {
      this.report(at, `This ${nameOfPiece(flags)} is on the same square as a ${nameOfPiece(below)}. Move one of them.`);
      return;
    }
    this.squares[square] = both;
    // Problems point at a box or player rather than at the goal under it.
    if (below === 0 || (flags & (BOX | PLAYER) && below === GOAL)) this.setPosition(square, at);
  }

  private setPosition(square: number, { line, column }: SourcePosition): void {
    this.positions[2 * square] = line;
    this.positions[2 * square + 1] = column;
  }

  private report({ line, column }: SourcePosition, message: string): void {
    if (this.faults.length < MAX_CONFLICTS_REPORTED) this.faults.push({ rule: 'syntax', message, line, column });
  }
}
