import { stripVTControlCharacters } from 'node:util';
import { drawRows } from '../formats/draw.ts';
import { BOX, GOAL, type Level, playerArea, WALL } from '../game/level.ts';
import { safeText } from '../safe-text.ts';
import { keyHelp } from './keys.ts';
import type { Session } from './session.ts';
import { countsOf, headingOf, statusOf } from './status.ts';

interface ScreenSize {
  readonly columns: number;
  readonly rows: number;
}

/** In a very low window the help gives way to the board. */
const MIN_BOARD_ROWS = 5;

/** Select Graphic Rendition codes. */
const STYLES = { bold: '1', quiet: '2', good: '1;32', bad: '1;31', hint: '36', plain: '0' };

function styled(codes: string, text: string): string {
  return `\x1b[${codes}m${text}\x1b[0m`;
}

function tile(background: number, foreground: number, text: string): string {
  return styled(`1;48;5;${background};38;5;${foreground}`, text);
}

/** Two columns wide, which is about square. Each piece has its own characters too. */
const TILES = {
  wall: tile(60, 60, '##'),
  floor: tile(236, 236, '  '),
  goal: tile(236, 78, '::'),
  box: tile(214, 94, '[]'),
  stuckBox: tile(160, 231, '><'),
  boxOnGoal: tile(35, 231, '{}'),
  player: tile(33, 231, '()'),
  playerOnGoal: tile(37, 231, '<>'),
  outside: '  ',
};

function tileOf({ squares, player }: Level, square: number, inside: Uint8Array): string {
  const flags = squares[square];
  if (flags & WALL) return TILES.wall;
  if (square === player) return flags & GOAL ? TILES.playerOnGoal : TILES.player;
  if (flags & BOX) return flags & GOAL ? TILES.boxOnGoal : TILES.box;
  if (flags & GOAL) return TILES.goal;
  return inside[square] ? TILES.floor : TILES.outside;
}

/** The places along one side that fit in `room`, with the player's in the middle where it can be. */
function visible(length: number, player: number, room: number): number[] {
  const count = Math.min(length, Math.max(room, 1));
  const first = Math.max(0, Math.min(player - (count >> 1), length - count));
  return Array.from({ length: count }, (_: unknown, index: number): number => first + index);
}

/** The board, or the part of it around the player that fits. With `styles`, the boxes that are stuck stand out. */
export function drawBoard(
  { current, colour, symbols }: Session,
  { columns, rows }: ScreenSize,
  styles = false,
): string[] {
  const { game } = current.timeline;
  const xs = visible(game.width, game.player % game.width, colour ? Math.floor(columns / 2) : columns);
  const ys = visible(game.height, Math.floor(game.player / game.width), rows);
  const stuck = new Set(current.outlooks.stuckBoxes);
  const inside = playerArea(game);
  const drawn = colour ? [] : drawRows(game, symbols).map((row: string): string[] => [...row]);
  const drawSquare = (x: number, y: number): string => {
    const square = y * game.width + x;
    if (colour) return stuck.has(square) ? TILES.stuckBox : tileOf(game, square, inside);
    const symbol = safeText(drawn[y][x]);
    return styles && stuck.has(square) ? styled(STYLES.bad, symbol) : symbol;
  };
  return ys.map((y: number): string => xs.map((x: number): string => drawSquare(x, y)).join(''));
}

/** Joins the items into lines that fit. */
function wrap(items: readonly string[], gap: string, columns: number): string[] {
  const lines: string[] = [];
  for (const item of items) {
    const longer = `${lines.at(-1)}${gap}${item}`;
    if (lines.length > 0 && stripVTControlCharacters(longer).length <= columns) lines[lines.length - 1] = longer;
    else lines.push(item);
  }
  return lines;
}

/** Every line of the screen. */
export function drawScreen(session: Session, { columns, rows }: ScreenSize, styles: boolean): string[] {
  const paint = (style: keyof typeof STYLES, text: string): string => (styles ? styled(STYLES[style], text) : text);
  const { text, tone } = statusOf(session);
  const keys = keyHelp(session.layout, session.levels.length > 1).map(
    ([key, purpose]: [string, string]): string => `${paint('bold', key)} ${paint('quiet', purpose)}`,
  );
  const status = wrap(text.split(' '), ' ', columns).map((line: string): string => paint(tone, line));
  const above = [paint('bold', headingOf(session.current)), ''];
  const below = [
    '',
    ...wrap(countsOf(session.current), '   ', columns),
    ...status,
    ...(status.length > 1 ? [] : ['']),
    ...wrap(keys, '   ', columns),
  ];
  const boardRows = Math.max(rows - above.length - below.length, MIN_BOARD_ROWS);
  const board = drawBoard(session, { columns, rows: boardRows }, styles);
  return [...above, ...board, ...below].slice(0, rows);
}
