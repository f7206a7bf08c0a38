import { BOX, GOAL, playerArea, squaresWith, WALL } from '../../game/level.ts';

/** A board to draw. Unlike a `Level`, it may have any number of players. */
export interface Picture {
  readonly width: number;
  readonly height: number;
  readonly squares: Uint8Array;
  readonly players: readonly number[];
  readonly deadSquares?: readonly number[];
  /** Floor and boxes that a solution has no use for. */
  readonly unusedSquares?: readonly number[];
}

/** The side of a square, in SVG units. */
export const TILE = 20;

const tile = (fill: string): string => `<rect width="20" height="20" ${fill}/>`;
const crate = (paint: string): string => `<rect x="2.8" y="2.8" width="14.4" height="14.4" rx="2.2" ${paint}/>`;
const pattern = (id: string, content: string): string =>
  `<pattern id="${id}" width="20" height="20" patternUnits="userSpaceOnUse">${content}</pattern>`;

/**
 * The shapes that boards refer to; a document needs them once. Each thing has a shape of its own, so colour is never
 * needed to tell them apart. Colours are attributes, which every SVG program reads and a style sheet can override.
 */
export const BOARD_SHAPES = `<defs>${[
  pattern(
    'floor',
    tile('class="floor-joint" fill="#e2dac8"') +
      '<rect class="floor-tile" x=".3" y=".3" width="19.4" height="19.4" fill="#f6f1e5"/>',
  ),
  pattern(
    'wall',
    tile('class="brick" fill="#566175"') +
      '<path d="M0 4.7h20M0 14.7h20M5 5v9.4M15 0v4.4M15 15v5" stroke="#000" stroke-opacity=".16" stroke-width=".6"/>',
  ),
  pattern(
    'dead',
    tile('class="dead-tint" fill="#c2410c" fill-opacity=".1"') +
      '<path class="dead-cross" d="M8 8l4 4m0-4l-4 4" stroke="#b4532a" stroke-width=".9" stroke-linecap="round"/>',
  ),
  pattern(
    'unused',
    tile('fill="#fff" fill-opacity=".5"') +
      '<path d="M0 5l5-5M0 15l15-15M5 20l15-15M15 20l5-5" stroke="#5b4bc4" stroke-opacity=".7" stroke-width=".8"/>',
  ),
  '<g id="goal"><rect class="goal-ring" x="1.3" y="1.3" width="17.4" height="17.4" rx="3.6" fill="none" stroke="#15803d"' +
    ' stroke-width=".9" stroke-dasharray="2.3 1.66"/><circle class="goal-dot" cx="10" cy="10" r="2.6" fill="#15803d"/></g>',
  `<g id="box">${crate('fill="#eaa83e" stroke="#8f5711"')}<path d="M5.5 5.5h9v9h-9zM5.5 14.5l9-9" fill="none"` +
    ' stroke="#8f5711" stroke-linejoin="round"/></g>',
  `<g id="box-on-goal">${crate('fill="#22994f" stroke="#11592c"')}<path d="M6.2 10.3l2.7 2.7 5-5.7" fill="none"` +
    ' stroke="#fff" stroke-width="1.9" stroke-linecap="round" stroke-linejoin="round"/></g>',
  '<g id="player"><circle cx="10" cy="10" r="6.6" fill="#3b76f0" stroke="#1c3f94"/><path d="M7.7 8.1v1.2m4.6-1.2v1.2' +
    'M7.4 12.1q2.6 2.2 5.2 0" fill="none" stroke="#fff" stroke-width="1.3" stroke-linecap="round"/></g>',
].join('')}</defs>`;

/** The top left corner of a square. */
export function cornerOf(width: number, square: number): [x: number, y: number] {
  return [(square % width) * TILE, Math.floor(square / width) * TILE];
}

export function squareCentre(width: number, square: number): [x: number, y: number] {
  const [x, y] = cornerOf(width, square);
  return [x + TILE / 2, y + TILE / 2];
}

/** Path data that covers the squares, given in reading order, with one rectangle for each run along a row. */
export function areaPath(width: number, squares: readonly number[]): string {
  let path = '';
  for (let first = 0, last = 0; first < squares.length; first = ++last) {
    while (squares[last + 1] === squares[last] + 1 && squares[last + 1] % width !== 0) last++;
    const length = (last - first + 1) * TILE;
    path += `M${cornerOf(width, squares[first]).join(' ')}h${length}v${TILE}h-${length}z`;
  }
  return path;
}

/** The squares that a player could reach, boxes aside; all open ones where there is no player to say what is inside. */
function floorOf({ players, ...board }: Picture): number[] {
  const inside = new Uint8Array(board.squares.length).fill(players.length === 0 ? 1 : 0);
  for (const player of players) {
    if (inside[player]) continue;
    for (const square of squaresWith({ squares: playerArea({ ...board, player }) }, 1)) inside[square] = 1;
  }
  return squaresWith({ squares: inside }, 1).filter((square: number): boolean => !(board.squares[square] & WALL));
}

function place(shape: string, width: number, square: number): string {
  const [x, y] = cornerOf(width, square);
  return `<use href="#${shape}" x="${x}" y="${y}"/>`;
}

function area(name: string, width: number, squares: readonly number[] = []): string {
  return squares.length === 0 ? '' : `<path class="${name}" fill="url(#${name})" d="${areaPath(width, squares)}"/>`;
}

/** What never moves: floor, dead squares, walls and goals. */
export function drawGround(picture: Picture): string {
  const { width } = picture;
  const goals = squaresWith(picture, GOAL).map((square: number): string => place('goal', width, square));
  const walls = area('wall', width, squaresWith(picture, WALL));
  return area('floor', width, floorOf(picture)) + area('dead', width, picture.deadSquares) + walls + goals.join('');
}

export function boxShape(flags: number): string {
  return flags & GOAL ? 'box-on-goal' : 'box';
}

/** The whole board as SVG content. It is made of numbers alone, never of a user's text. */
export function drawBoard(picture: Picture): string {
  const { width, squares, players } = picture;
  return [
    drawGround(picture),
    ...squaresWith(picture, BOX).map((square: number): string => place(boxShape(squares[square]), width, square)),
    area('unused', width, picture.unusedSquares),
    ...players.map((square: number): string => place('player', width, square)),
  ].join('');
}

export function viewBoxOf({ width, height }: Pick<Picture, 'width' | 'height'>): string {
  return `0 0 ${width * TILE} ${height * TILE}`;
}
