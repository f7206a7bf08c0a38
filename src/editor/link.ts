// A level as the part of a link after its `#`, such as `level=wwwww_wpbgw_wwwww&title=First`.

import { dialectFromLegend, PLAYER } from '../formats/dialects.ts';
import { drawSquares } from '../formats/draw.ts';
import { MAX_SIDE, squaresWith } from '../game/level.ts';
import { packBoard, unpackBoard } from '../report/html/report-data.ts';
import type { Draft } from './draft.ts';

/** Letters that need no escaping, and that no chat program takes for the end of a link. */
const LINK_DIALECT = dialectFromLegend({
  wall: 'w',
  floor: 'f',
  goal: 'g',
  box: 'b',
  boxOnGoal: 'B',
  player: 'p',
  playerOnGoal: 'P',
});

export function linkOf({ title, board }: Draft): string {
  const rows = drawSquares(unpackBoard(board), board.players, LINK_DIALECT);
  const level = rows.map((row: string[]): string => row.join('')).join('_');
  return String(new URLSearchParams(title ? { level, title } : { level }));
}

/** Nothing unless the link holds a whole board. */
export function draftOfLink(link: string): Draft | undefined {
  const fields = new URLSearchParams(link);
  const rows = (fields.get('level') ?? '').split('_');
  const [width, height] = [rows[0].length, rows.length];
  const isRow = (row: string): boolean => row.length === width && /^[wfgbBpP]+$/.test(row);
  if (width > MAX_SIDE || height > MAX_SIDE || !rows.every(isRow)) return undefined;
  const flags = Uint8Array.from(rows.join(''), (symbol: string): number => LINK_DIALECT.meanings.get(symbol) ?? 0);
  const squares = flags.map((each: number): number => each & ~PLAYER);
  const players = squaresWith({ squares: flags }, PLAYER);
  return { title: fields.get('title') ?? '', board: packBoard({ width, height, squares, players }) };
}
