// Boards that a game keeps as one line each, and cuts into rows by a width that only its code knows.
import { BoardReader, faultyBoard } from '../board.ts';
import { SEPARATORS, splitRows } from '../cells.ts';
import { fold } from '../fold.ts';
import { assembleLevel } from '../level-details.ts';
import { boardTooLarge, exceedsLevelLimit, tooManyLevels } from '../limits.ts';
import { endOfLine } from '../positions.ts';
import type { DialectChoice } from '../recognise.ts';
import { positionInRow, type Row, rowOfText } from '../rows.ts';
import type { PackContent, ParsedLevel, SourcePosition } from '../types.ts';

/** The largest board, with a separator after each cell of three characters. */
const LONGEST_LINE = 4 * 256 * 256;

/** Each line that is not blank is a board. */
export function readOneLineBoards(text: string, choice: DialectChoice, width: number): PackContent {
  if (exceedsLevelLimit(text, linesOf(text))) return { faults: [tooManyLevels()], notes: [], levels: [] };
  const reader = new BoardReader(choice, (): Row[][] => []);
  const boardOf = (written: string, line: number): ReturnType<BoardReader['read']> => {
    const at = { line, column: 1 };
    if (written.length > LONGEST_LINE) return faultyBoard(at, boardTooLarge(at));
    const run = squaresOfLine(written, line);
    const { length } = run.symbols;
    if (length % width === 0) return reader.read(rowsOf(run, width));
    const message = `This line has ${length} squares, which make no whole rows of ${width}. Mend it, or the config's "width".`;
    return faultyBoard(at, { rule: 'syntax', message, ...at });
  };
  function* levels(): Generator<ParsedLevel> {
    let number = 0;
    for (const { written, line } of linesOf(text))
      yield assembleLevel(++number, boardOf(written, line), { notes: [], storedMoves: [] });
  }
  return { faults: [], notes: [], levels: { [Symbol.iterator]: levels } };
}

/** A separator stands after every cell. Otherwise each character is a square. */
export function squaresOfLine(text: string, line = 1): Row {
  const isSeparated = (separator: string): boolean =>
    text
      .trimEnd()
      .split(separator)
      .every((cell: string, x: number, cells: string[]): boolean =>
        (x < cells.length - 1 ? /^ ?[^\s,;]{1,3}$/ : /^ ?[^\s,;]{0,3}$/).test(cell),
      );
  const separator = SEPARATORS.find(isSeparated);
  if (separator === undefined) return rowOfText(text, line, 1);
  return splitRows([{ symbols: text.trimEnd().replace(/[,;]$/, ''), line, column: 1 }], separator)[0];
}

function rowsOf(run: Row, width: number): Row[] {
  return fold(run.symbols, width).map((symbols: Row['symbols'], y: number): Row => {
    const at = (_: unknown, x: number): SourcePosition => positionInRow(run, y * width + x);
    const positions = Array.from({ length: width }, at);
    return { symbols, ...positions[0], positions };
  });
}

function* linesOf(text: string): Generator<{ written: string; line: number }> {
  for (let [start, line] = [0, 1]; start < text.length; line++) {
    const written = text.slice(start, endOfLine(text, start));
    if (written.trim() !== '') yield { written, line };
    start += written.length + 1;
  }
}
