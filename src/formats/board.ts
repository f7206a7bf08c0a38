import { MAX_SIDE, playerArea } from '../game/level.ts';
import { count } from '../wording.ts';
import { cellWidthOf, EMPTY_CELL, isTextRow, splitRows, type TextRow } from './cells.ts';
import { type Dialect, PLAYER, XSB } from './dialects.ts';
import { boardTooLarge } from './limits.ts';
import { flagsOfCellName } from './piece-names.ts';
import { closestFits, type DialectChoice, type DialectFit, fitOf, soundDialect, takeCensus } from './recognise.ts';
import { type Census, positionInRow, type Row, trimmedLength } from './rows.ts';
import { hasSpacedCells } from './spaced-cells.ts';
import type { ReadFault, SourcePosition } from './types.ts';
import {
  foreignSymbols,
  isInForeignSymbols,
  lacksManySymbols,
  spacedCells,
  straySymbol,
  symbolsNotIn,
  wideCells,
} from './unknown-symbols.ts';
import { type WrittenLevel, writtenBoard } from './written-board.ts';

/** The part of a level that comes from its rows. */
export type BoardPart = Pick<WrittenLevel, 'line' | 'column' | 'dialect' | 'board' | 'faults' | 'written'>;

const MAX_STRAYS_REPORTED = 10;
/** How many of a file's boards are asked for its dialect. */
const BOARDS_SAMPLED = 1000;

/** Gives meaning to the rows of one file's boards, whatever its format. */
export class BoardReader {
  readonly keepsWritten: boolean;
  private readonly chosen?: Dialect;
  private fileDialect?: { readonly dialect?: Dialect };

  constructor(
    choice: DialectChoice,
    private readonly allBoards: () => Iterable<readonly Row[]>,
  ) {
    this.chosen = choice.dialect;
    this.keepsWritten = choice.keepsWritten === true;
  }

  read(rows: readonly Row[]): BoardPart {
    const part = this.readSymbols(rows);
    if (!this.keepsWritten || part.faults[0]?.rule === 'too-large') return part;
    return { ...part, written: writtenBoard([{ rows }], [], this.chosen) };
  }

  private readSymbols(written: readonly Row[]): BoardPart {
    const { chosen } = this;
    const rows = asCells(written, chosen);
    if (isTooLarge(rows)) return faultyBoard(rows[0], boardTooLarge(rows[0]));
    if (rows.every(isTextRow)) {
      if (hasSpacedCells(rows, chosen)) return faultyBoard(rows[0], spacedCells(rows));
      const width = chosen ? undefined : cellWidthOf(rows.map((row: TextRow): string => row.symbols));
      if (width) return faultyBoard(rows[0], wideCells(rows[0], width));
    }
    const dialect = chosen ?? dialectOfNames(rows);
    return dialect ? readInChosenDialect(rows, dialect) : this.readInBuiltInDialect(rows, takeCensus(rows));
  }

  private readInBuiltInDialect(rows: readonly Row[], census: Census): BoardPart {
    const sound = soundDialect(census);
    if (sound) return readRows(rows, sound, false);
    const fits = closestFits(census, (): Dialect | undefined => this.dialectOfFile());
    if (isInForeignSymbols(rows, fits[0], census)) return faultyBoard(rows[0], foreignSymbols(rows[0], census));
    if (fits.length === 1) return readRows(rows, fits[0].dialect, false);
    const { line, column } = rows[0];
    const message = `The board is faulty in every dialect that has its symbols: ${fits.map(describe).join('; ')}. Mend it, or name its dialect with --dialect.`;
    return faultyBoard(rows[0], { rule: 'ambiguous-dialect', message, line, column });
  }

  private dialectOfFile(): Dialect | undefined {
    this.fileDialect ??= { dialect: this.firstSoundDialect() };
    return this.fileDialect.dialect;
  }

  private firstSoundDialect(): Dialect | undefined {
    let sampled = 0;
    for (const rows of this.allBoards()) {
      const dialect = isTooLarge(rows) ? undefined : soundDialect(takeCensus(rows));
      if (dialect || ++sampled === BOARDS_SAMPLED) return dialect;
    }
    return undefined;
  }
}

export function faultyBoard({ line, column }: SourcePosition, fault: ReadFault): BoardPart {
  return { line, column, dialect: XSB.name, faults: [fault] };
}

/** Rows of text are cut at the legend's separator if they have it, or into cells as wide as all its symbols. */
function asCells(rows: readonly Row[], chosen?: Dialect): readonly Row[] {
  if (!chosen || !rows.every(isTextRow)) return rows;
  const { separator, cellWidth } = chosen;
  // White space around a row separates nothing.
  const isSeparated = ({ symbols }: TextRow): boolean =>
    separator === ' ' ? /\S\s+\S/.test(symbols) : symbols.includes(separator as string);
  if (separator && rows.some(isSeparated)) return splitRows(rows, separator);
  return cellWidth ? splitRows(rows, cellWidth) : rows;
}

/** Cells that are named `WALL`, `Tile.Box` and so on need no legend. Nothing if there are none. */
export function dialectOfNames(rows: readonly Row[]): Dialect | undefined {
  if (rows.every(isTextRow)) return undefined;
  const meanings = new Map(XSB.meanings);
  for (const symbol of takeCensus(rows).keys()) {
    const flags = flagsOfCellName(symbol);
    if (flags !== undefined) meanings.set(symbol, flags);
  }
  return meanings.size > XSB.meanings.size ? { ...XSB, meanings } : undefined;
}

function isTooLarge(rows: readonly Row[]): boolean {
  return rows.length > MAX_SIDE || rows.some((row: Row): boolean => trimmedLength(row) > MAX_SIDE);
}

function describe({ dialect, players, boxes, goals }: DialectFit): string {
  return `as ${dialect.name} it has ${count(players, 'player')}, ${count(boxes, 'box')} and ${count(goals, 'goal')}`;
}

function readInChosenDialect(rows: readonly Row[], dialect: Dialect): BoardPart {
  const part = readRows(rows, dialect, true);
  if (part.faults.length < 2) return part;
  const census = new Map(takeCensus(rows));
  if (!rows.some(isTextRow)) census.delete(EMPTY_CELL);
  if (!lacksManySymbols(fitOf(dialect, census), census)) return part;
  const { line, column } = part.faults[0];
  return { ...part, faults: [symbolsNotIn(dialect, census, { line, column })] };
}

function readRows(rows: readonly Row[], dialect: Dialect, isChosen: boolean): BoardPart {
  const { line, column } = rows[0];
  const lengths = rows.map((row: Row): number => significantLength(row, dialect));
  const width = Math.max(1, ...lengths);
  if (width > MAX_SIDE) return faultyBoard(rows[0], boardTooLarge(rows[0]));
  const squares = new Uint8Array(width * rows.length);
  const players: number[] = [];
  /** Squares whose symbol has no meaning. Empty cells are kept apart, since they are a fault only where play reaches. */
  let strays: number[] = [];
  const emptyCells: number[] = [];
  for (const [y, row] of rows.entries()) {
    for (let x = 0; x < lengths[y]; x++) {
      const symbol = row.symbols[x];
      const flags = dialect.meanings.get(symbol);
      if (flags === undefined) {
        (symbol === EMPTY_CELL && !isTextRow(row) ? emptyCells : strays).push(y * width + x);
        // The rest of the row is a comment.
        if (symbol === ';') break;
        continue;
      }
      if (flags & PLAYER) players.push(y * width + x);
      squares[y * width + x] = flags & ~PLAYER;
    }
  }
  const height = rows.length;
  if (strays.length === 0 && emptyCells.length > 0 && players.length > 0) {
    const area = playerArea({ width, height, squares, player: players[0] });
    strays = emptyCells.filter((square: number): boolean => area[square] > 0);
  }
  const faults = strays
    .slice(0, MAX_STRAYS_REPORTED)
    .map(
      (square: number): ReadFault => straySymbol(rows[Math.floor(square / width)], square % width, dialect, isChosen),
    );
  if (faults.length > 0) return { line, column, dialect: dialect.name, faults };
  const board = {
    width,
    height,
    squares,
    players,
    edgeIsWall: dialect.edgeIsWall,
    positions: positionsOf(rows, width),
  };
  return { line, column, dialect: dialect.name, board, faults };
}

/** Spaces at a row's end are squares where the edge is a wall, or where a legend makes them more than floor. */
function significantLength(row: Row, { edgeIsWall, meanings }: Dialect): number {
  let length = trimmedLength(row);
  if (edgeIsWall || meanings.get(' ')) while (meanings.has(row.symbols[length])) length++;
  return length;
}

function positionsOf(rows: readonly Row[], width: number): Uint32Array | undefined {
  const [{ line, column }] = rows;
  if (rows.every((row: Row, y: number): boolean => !row.positions && row.line === line + y && row.column === column)) {
    return undefined;
  }
  const positions = new Uint32Array(2 * width * rows.length);
  for (let square = 0; square < width * rows.length; square++) {
    const position = positionInRow(rows[Math.floor(square / width)], square % width);
    positions[2 * square] = position.line;
    positions[2 * square + 1] = position.column;
  }
  return positions;
}
