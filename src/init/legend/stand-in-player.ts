// Boards that show no player get one for the time being, so that play can tell what their other symbols mean.
import { PLAYER } from '../../formats/dialects.ts';
import { countSymbols, type SymbolRows } from '../../formats/rows.ts';
import type { WrittenBoard } from '../../formats/written-board.ts';

interface Square {
  readonly x: number;
  readonly y: number;
  readonly symbol: string;
}

/** Pieces are the two rarest symbols that most boards have, and floor is what most often lies beside them. */
export function withStandInPlayers(boards: readonly WrittenBoard[]): WrittenBoard[] {
  const rowsOf = ({ layers }: WrittenBoard): SymbolRows => layers[0].rows;
  const boardsBySymbol = countSymbols(boards.map((board: WrittenBoard) => [...countSymbols(rowsOf(board)).keys()]));
  const pieces = rarestFirst(boards.flatMap(rowsOf))
    .filter((symbol: string): boolean => 2 * (boardsBySymbol.get(symbol) ?? 0) > boards.length)
    .slice(0, 2);
  const beside = boards.map((board: WrittenBoard): Square[] => squaresBeside(rowsOf(board), pieces));
  const floor = rarestFirst([beside.flat().map(({ symbol }: Square): string => symbol)]).at(-1);
  return boards.flatMap((board: WrittenBoard, index: number): WrittenBoard[] => {
    const start = beside[index].find(({ symbol }: Square): boolean => symbol === floor);
    return start ? [{ ...board, pieces: [...board.pieces, { x: start.x, y: start.y, flags: PLAYER }] }] : [];
  });
}

function rarestFirst(rows: SymbolRows): string[] {
  return [...countSymbols(rows)]
    .sort((a: [string, number], b: [string, number]): number => a[1] - b[1])
    .map(([symbol]: [string, number]): string => symbol);
}

function squaresBeside(rows: SymbolRows, pieces: readonly string[]): Square[] {
  return rows.flatMap((row: SymbolRows[0], y: number): Square[] =>
    [...row].flatMap((symbol: string, x: number): Square[] => {
      const neighbours = [row[x - 1], row[x + 1], rows[y - 1]?.[x], rows[y + 1]?.[x]];
      const isBeside = neighbours.some((each: string): boolean => pieces.includes(each));
      return isBeside && !pieces.includes(symbol) ? [{ x, y, symbol }] : [];
    }),
  );
}
