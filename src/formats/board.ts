import { MAX_SIDE } from '../game/level.ts';
import { type Dialect, LEGEND_MEANINGS, PLAYER, symbolFor, XSB } from './dialects.ts';
import { boardTooLarge } from './limits.ts';
import { type DialectChoice, type Reading, recognise, soundDialect, takeCensus } from './recognise.ts';
import { positionInRow, type Row, trimmedLength } from './rows.ts';
import type { ParsedLevel, ReadFault, SourcePosition } from './types.ts';

/** The part of a level that comes from its rows. */
export type BoardPart = Pick<ParsedLevel, 'line' | 'column' | 'dialect' | 'board' | 'faults'>;

const MAX_STRAYS_REPORTED = 10;
/** How many of a file's boards are asked for its dialect. */
const BOARDS_SAMPLED = 1000;

/** Gives meaning to the rows of one file's boards. */
export class BoardReader {
  private fileDialect?: { readonly dialect?: Dialect };

  constructor(
    private readonly choice: DialectChoice,
    private readonly allBoards: () => Iterable<readonly Row[]>,
  ) {}

  read(rows: readonly Row[]): BoardPart {
    const { line, column } = rows[0];
    if (isTooLarge(rows)) return faultyBoard(rows[0], boardTooLarge(rows[0]));
    const readings = recognise(takeCensus(rows), this.choice, (): Dialect | undefined => this.dialectOfFile());
    if (readings.length === 1) return readRows(rows, readings[0].dialect);
    const message = `The board is faulty in every dialect that has its symbols: ${readings.map(describe).join('; ')}. Mend it, or name its dialect with --dialect.`;
    return faultyBoard(rows[0], { rule: 'ambiguous-dialect', message, line, column });
  }

  private dialectOfFile(): Dialect | undefined {
    this.fileDialect ??= { dialect: this.firstSoundDialect() };
    return this.fileDialect.dialect;
  }

  private firstSoundDialect(): Dialect | undefined {
    let sampled = 0;
    for (const rows of this.allBoards()) {
      const dialect = isTooLarge(rows) ? undefined : soundDialect(takeCensus(rows), this.choice);
      if (dialect || ++sampled === BOARDS_SAMPLED) return dialect;
    }
    return undefined;
  }
}

export function faultyBoard({ line, column }: SourcePosition, fault: ReadFault): BoardPart {
  return { line, column, dialect: XSB.name, faults: [fault] };
}

function isTooLarge(rows: readonly Row[]): boolean {
  return rows.length > MAX_SIDE || rows.some((row: Row): boolean => trimmedLength(row) > MAX_SIDE);
}

function describe({ dialect, players, boxes, goals }: Reading): string {
  const counted = (count: number, one: string, many: string): string => `${count} ${count === 1 ? one : many}`;
  const pieces = `${counted(boxes, 'box', 'boxes')} and ${counted(goals, 'goal', 'goals')}`;
  return `as ${dialect.name} it has ${counted(players, 'player', 'players')}, ${pieces}`;
}

function readRows(rows: readonly Row[], dialect: Dialect): BoardPart {
  const { line, column } = rows[0];
  const lengths = rows.map((row: Row): number => significantLength(row, dialect));
  const width = Math.max(1, ...lengths);
  if (width > MAX_SIDE) return faultyBoard(rows[0], boardTooLarge(rows[0]));
  const squares = new Uint8Array(width * rows.length);
  const players: number[] = [];
  const faults: ReadFault[] = [];
  for (const [y, row] of rows.entries()) {
    for (let x = 0; x < lengths[y]; x++) {
      const flags = dialect.meanings.get(row.symbols[x]);
      if (flags === undefined) {
        if (faults.length < MAX_STRAYS_REPORTED) faults.push(unknownSymbol(row, x, dialect));
        if (row.symbols[x] === ';') break;
        continue;
      }
      if (flags & PLAYER) players.push(y * width + x);
      squares[y * width + x] = flags & ~PLAYER;
    }
  }
  if (faults.length > 0) return { line, column, dialect: dialect.name, faults };
  const { edgeIsWall } = dialect;
  const board = { width, height: rows.length, squares, players, edgeIsWall, positions: positionsOf(rows, width) };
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

const COMMON_STRAYS = new Map([
  ['\t', "A tab stands in the board, and its width is anyone's guess. Replace it with spaces."],
  [';', 'A semicolon stands in the board. Replace it, or give its comment a line above or below the board.'],
  ['"', 'A quotation mark stands in the board. Keep only the rows, or make the whole file valid JSON.'],
]);

function unknownSymbol(row: Row, index: number, dialect: Dialect): ReadFault {
  const symbol = row.symbols[index];
  const known = Object.values(LEGEND_MEANINGS)
    .flatMap((flags: number): string | never[] => symbolFor(dialect, flags) ?? [])
    .map((each: string): string => (each === ' ' ? 'space' : each));
  const source = dialect.name === 'legend' ? 'the legend' : `the ${dialect.name} dialect`;
  const message =
    COMMON_STRAYS.get(symbol) ??
    `${nameOf(symbol)} is not a symbol of ${source}. Replace it with one of: ${known.join(' ')}`;
  return { rule: 'unknown-symbol', message, ...positionInRow(row, index) };
}

function nameOf(symbol: string): string {
  if (/^[!-~]*$/.test(symbol)) return `"${symbol.slice(0, 20)}"`;
  const code = `U+${(symbol.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0')}`;
  return /[\p{C}\p{Z}]/u.test(symbol) ? `The character ${code}` : `"${symbol.slice(0, 20)}" (${code})`;
}
