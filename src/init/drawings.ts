// The boards and tables that `init` prints.
import { XSB } from '../formats/dialects.ts';
import { drawSquares } from '../formats/draw.ts';
import type { Legend } from '../formats/types.ts';
import type { WrittenBoard } from '../formats/written-board.ts';
import { quote } from '../wording.ts';
import { boardsWith, indexSymbols, occurrences, symbolsOf } from './legend/symbol-board.ts';
import { type SurveyedFile, type SurveyedLevel, sampleOf } from './survey.ts';

const LONGEST_SIDE_PREFERRED = 20;
const SYMBOLS_LISTED = 24;
const GAP = '    ';

/** JSON on one line. */
export function inline(value: unknown): string {
  return JSON.stringify(value, undefined, 1)
    .replace(/(?<=\[)\n *|\n *(?=\])/g, '')
    .replace(/\n */g, ' ');
}

/** Each symbol, commonest first, with how often it occurs and in how many of the different boards. */
export function drawSymbolCounts(files: readonly SurveyedFile[]): string[] {
  const written = sampleOf(files).flatMap(({ parsed }: SurveyedLevel): WrittenBoard | never[] => parsed.written ?? []);
  const { symbols, boards } = indexSymbols(written);
  const counts = symbols.map((_: string, symbol: number): number => occurrences(symbol, boards));
  const listed = [...symbols.keys()]
    .sort((a: number, b: number): number => counts[b] - counts[a])
    .slice(0, SYMBOLS_LISTED);
  const column = (title: string, cell: (symbol: number) => string): string[] => [title, ...listed.map(cell)];
  const table = sideBySide([
    column('Symbol', (symbol: number): string => quote(symbols[symbol])),
    column('Count', (symbol: number): string => String(counts[symbol])),
    column('Boards', (symbol: number): string => `${boardsWith(symbol, boards).length} of ${boards.length}`),
  ]);
  return symbols.length > listed.length ? [...table, `and ${symbols.length - listed.length} more`] : table;
}

/** A small level with many symbols: as it is written, as it is read, and the legend. */
export function drawExample(files: readonly SurveyedFile[], legend: Legend = {}): string[] {
  const merit = ({ parsed: { board, written }, level }: SurveyedLevel): number => {
    if (!board) return Number.NEGATIVE_INFINITY;
    const isLarge = Math.max(board.width, board.height) > LONGEST_SIDE_PREFERRED;
    return (
      (level ? 100 : 0) - (isLarge ? 50 : 0) + (written ? symbolsOf(written).size : 0) - board.squares.length / 250
    );
  };
  const example = sampleOf(files).reduce<SurveyedLevel | undefined>(
    (best: SurveyedLevel | undefined, each: SurveyedLevel): SurveyedLevel =>
      best && merit(best) >= merit(each) ? best : each,
    undefined,
  );
  const key = Object.entries(legend).map(([name, value]: [string, unknown]): string => `${name}: ${inline(value)}`);
  if (!example?.parsed.board) return key;
  const { board, written, number } = example.parsed;
  const drawn = drawSquares(board, board.players, XSB).map((row: string[]): string => row.join(''));
  const columns = [key.length > 0 && written ? drawWritten(written) : [], drawn, key];
  return [
    `${example.file}, level ${number}`,
    '',
    ...sideBySide(columns.filter((column: string[]): boolean => column.length > 0)),
  ];
}

/** Nothing for a board in several parts. */
function drawWritten({ layers, pieces }: WrittenBoard): string[] {
  if (layers.length > 1 || pieces.length > 0) return [];
  const rows = layers[0].rows.map((row: string | readonly string[]): string[] => [...row]);
  const widest = rows.flat().reduce((most: number, cell: string): number => Math.max(most, [...cell].length), 1);
  return rows.map((row: string[]): string =>
    widest === 1 ? row.join('') : row.map((cell: string): string => cell.padStart(widest)).join(' '),
  );
}

function sideBySide(columns: readonly (readonly string[])[]): string[] {
  const widths = columns.map((column: readonly string[]): number =>
    Math.max(...column.map((line: string): number => line.length)),
  );
  const height = Math.max(...columns.map((column: readonly string[]): number => column.length));
  return Array.from({ length: height }, (_: unknown, y: number): string =>
    columns.map((column: readonly string[], x: number): string => (column[y] ?? '').padEnd(widths[x])).join(GAP),
  );
}
