import { BOX, GOAL, MAX_SIDE, playerArea, WALL } from '../../game/level.ts';
import { EXPORT_ADVICE, INIT_ADVICE } from '../advice.ts';
import { type BoardPart, faultyBoard } from '../board.ts';
import { type Layer, type PlacedPiece, stackLayers } from '../layers.ts';
import type { PositionFinder } from '../positions.ts';
import { positionInRow, type Row } from '../rows.ts';
import type { Legend, ParsedBoard, ReadFault, SourcePosition } from '../types.ts';
import type { BoardParts } from './board-parts.ts';
import { isOtherPieces, type WrittenPoint } from './points.ts';
import type { LevelSearch } from './search.ts';

type PointOrder = NonNullable<Legend['pointOrder']>;

/** How a game counts its points. The order is undefined where the config leaves it open. */
export interface PointConvention {
  readonly order?: PointOrder;
  readonly from: number;
  readonly yAxis?: Legend['yAxis'];
}

/** Enough levels to show which order a file's pairs are in. */
const LEVELS_SAMPLED = 200;
/** A remark or a setting that says so, or an engine in which y counts upwards. */
const SIGN_OF_Y_UP =
  /\by[ _-]?(?:axis|is|counts|points|goes|grows|increases|[ ":=_-]){0,9}up|origin.{0,20}(?:bottom|lower)|(?:bottom|lower).left.{0,20}(?:origin|0, ?0)|0, ?0.{0,20}(?:bottom|lower).left|from the bottom|UnityEngine|badlogic\.gdx|\bbevy::|SpriteKit|cocos2d|import (?:pyglet|arcade|turtle)/i;

/** Stacks the parts of one file's boards, and settles whether its pairs of numbers are x, y or row, column. */
export class PartsReader {
  private fileOrder?: { readonly order?: PointOrder };
  private hasSignOfYUp?: boolean;

  constructor(
    private readonly search: LevelSearch,
    private readonly finder: PositionFinder,
    private readonly convention: PointConvention,
    private readonly allParts: () => Iterable<BoardParts>,
  ) {}

  read(parts: BoardParts, at: SourcePosition): BoardPart {
    const fault = this.faultOf(parts, at);
    if (fault) return faultyBoard(at, fault);
    const { from } = this.convention;
    const order = this.convention.order ?? (hasPairs(parts) ? this.orderOfFile() : 'x,y');
    const board = this.stack(parts, at, order ?? 'x,y', from);
    if (order === undefined && board.board) {
      const swapped = this.stack(parts, at, 'row,column', from);
      if (swapped.board && !isSameBoard(board.board, swapped.board))
        return faultyBoard(at, bothOrdersFit(parts, this.finder));
    }
    if (board.board && this.mayCountUpwards(parts)) {
      const mirrored = this.stack(parts, at, order ?? 'x,y', from, 'up');
      if (mirrored.board && fitScore(mirrored) >= fitScore(board) && !isSameBoard(board.board, mirrored.board))
        return faultyBoard(at, bothDirectionsFit(this.finder.at(parts.points[0].offset)));
    }
    return board.faults[0]?.rule === 'syntax' ? this.withHint(board, parts, order ?? 'x,y') : board;
  }

  /** Points with no grid are mirrored all together, which changes no verdict. */
  private mayCountUpwards({ layers, points }: BoardParts): boolean {
    const hasY = points.some(({ labels }: WrittenPoint): boolean => labels !== 'row,column');
    if (this.convention.yAxis || layers.length === 0 || !hasY) return false;
    this.hasSignOfYUp ??= SIGN_OF_Y_UP.test(this.search.text);
    return this.hasSignOfYUp;
  }

  private faultOf({ layers, points, unread, width, height }: BoardParts, at: SourcePosition): ReadFault | undefined {
    const other = unread.find(isOtherPieces);
    if (other) {
      const message = `The level has "${other.key}", which classic Sokoban lacks, so it cannot be checked. List its file under "ignore" in the config.`;
      return { rule: 'other-rules', message, ...this.finder.at(other.offset) };
    }
    if (unread.length > 0) {
      const message =
        'This is not a wall, goal, box or player at a point such as {"x": 2, "y": 1}, with no size or colour of its own. Write it as one.';
      return { rule: this.search.inSource ? 'unread-file' : 'syntax', message, ...this.finder.at(unread[0].offset) };
    }
    if (layers.length > 0 || (width && height) || groundSpansPieces(points)) return undefined;
    const message = `These pieces have no grid or size that can be read, and no walls around them all. Write one beside them, or ${EXPORT_ADVICE}.`;
    return { rule: 'unread-file', message, ...at };
  }

  /** The order in which more of the file's levels fit. One mistyped point must not turn its level over. */
  private orderOfFile(): PointOrder | undefined {
    if (!this.fileOrder) {
      let [lead, sampled] = [0, 0];
      for (const parts of this.allParts()) {
        const fit = (order: PointOrder): number =>
          fitScore(this.stack(parts, { line: 1, column: 1 }, order, this.convention.from));
        if (hasPairs(parts)) lead += Math.sign(fit('x,y') - fit('row,column'));
        if (++sampled === LEVELS_SAMPLED) break;
      }
      this.fileOrder = { order: lead > 0 ? 'x,y' : lead < 0 ? 'row,column' : undefined };
    }
    return this.fileOrder.order;
  }

  /** Another convention is only suggested, since a slip in one point may fit it by chance. */
  private withHint(board: BoardPart, parts: BoardParts, order: PointOrder): BoardPart {
    const { from } = this.convention;
    const other = order === 'x,y' ? 'row,column' : 'x,y';
    const alternatives: [PointOrder, number][] = [
      [order, 1 - from],
      [other, from],
      [other, 1 - from],
    ];
    const fitting = alternatives.find(
      (each: [PointOrder, number]): boolean =>
        parts.points.length > 0 && fitScore(this.stack(parts, board, ...each)) === FITS_WELL,
    );
    const fitsUpwards = parts.points.length > 0 && fitScore(this.stack(parts, board, order, from, 'up')) === FITS_WELL;
    const settings = [
      ...(fitting ? [`"pointOrder": "${fitting[0]}" and "pointsFrom": ${fitting[1]}`] : []),
      ...(fitsUpwards ? ['"yAxis": "up"'] : []),
    ];
    if (settings.length === 0) return board;
    const [first, ...rest] = board.faults;
    const message = `${first.message} All points fit with ${settings.join(', or with ')} in the legend.`;
    return { ...board, faults: [{ ...first, message }, ...rest] };
  }

  private stack(
    parts: BoardParts,
    { line, column }: SourcePosition,
    order: PointOrder,
    from: number,
    yAxis = this.convention.yAxis,
  ): BoardPart {
    const { finder } = this;
    const { choice } = this.search;
    const lastRow = (parts.layers[0]?.grid.symbols.length ?? parts.height ?? 1) - 1;
    const points = parts.points.map(({ flags, first, second, labels, offset }: WrittenPoint): PlacedPiece => {
      const [x, y] = order === 'row,column' && labels !== 'row,column' ? [second, first] : [first, second];
      return { flags, x: x - from, y: yAxis === 'up' ? lastRow - (y - from) : y - from, ...finder.at(offset) };
    });
    if (parts.layers.length === 0)
      return stackLayers({ line, column, layers: [], ...withoutGrid(points, parts) }, choice);

    const layers: Layer[] = [];
    const marks: PlacedPiece[][] = [];
    const size = { width: 1, height: 1 };
    for (const { grid, name, blank, flags } of parts.layers) {
      const rows = grid.rows(finder, choice.dialect);
      if (flags) marks.push(piecesOfMask(rows, blank, flags));
      else layers.push({ rows, name, blank });
      size.height = Math.max(size.height, rows.length);
      size.width = Math.max(size.width, ...rows.map(({ symbols }: Row): number => symbols.length));
    }
    const pieces = [...marks.flat(), ...points];
    if (!choice.dialect && layers.length > 0 && hasDotsForFloor(layers, pieces))
      layers[0] = { ...layers[0], blank: '.' };
    return stackLayers({ line, column, layers, pieces, ...size }, choice);
  }
}

function groundSpansPieces(points: readonly WrittenPoint[]): boolean {
  const ground = points.filter(isGround);
  return (['first', 'second'] as const).every((axis: 'first' | 'second'): boolean => {
    const [all, spanned] = [points, ground].map((each: readonly WrittenPoint[]): string => `${extentOf(each, axis)}`);
    return all === spanned;
  });
}

function isGround({ flags }: { readonly flags: number }): boolean {
  return flags === WALL || flags === 0;
}

function extentOf<Axis extends string>(
  points: readonly Record<Axis, number>[],
  axis: Axis,
): [least: number, most: number] {
  let [least, most] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
  for (const point of points) [least, most] = [Math.min(least, point[axis]), Math.max(most, point[axis])];
  return [least, most];
}

function hasPairs({ points }: BoardParts): boolean {
  return points.some(({ labels }: WrittenPoint): boolean => labels === 'none');
}

function bothOrdersFit({ points }: BoardParts, finder: PositionFinder): ReadFault {
  const message = `These points fit both as x, y and as row, column. Set "pointOrder" in the legend to "x,y" or "row,column".${INIT_ADVICE}`;
  const pair = points.find(({ labels }: WrittenPoint): boolean => labels === 'none') as WrittenPoint;
  return { rule: 'ambiguous-dialect', message, ...finder.at(pair.offset) };
}

function bothDirectionsFit(at: SourcePosition): ReadFault {
  const message =
    'The file suggests that y counts upwards, and these points fit both ways. Set "yAxis" in the legend to "up" if y counts from the last row, or else to "down".';
  return { rule: 'ambiguous-dialect', message, ...at };
}

const FITS_WELL = 2;

/** 0 with a conflict, 1 without, and `FITS_WELL` if the player's room also holds every box and goal. */
function fitScore({ board }: BoardPart): number {
  if (!board) return 0;
  if (board.players.length !== 1) return 1;
  const area = playerArea({ ...board, player: board.players[0] });
  const isStranded = (flags: number, square: number): boolean => (flags === BOX || flags === GOAL) && !area[square];
  return board.squares.some(isStranded) ? 1 : FITS_WELL;
}

function isSameBoard(a: ParsedBoard, b: ParsedBoard): boolean {
  return a.width === b.width && `${a.squares} ${a.players}` === `${b.squares} ${b.players}`;
}

function piecesOfMask(rows: readonly Row[], blank: string | undefined, flags: number): PlacedPiece[] {
  return rows.flatMap((row: Row, y: number): PlacedPiece[] =>
    [...row.symbols].flatMap((symbol: string, x: number): PlacedPiece[] =>
      symbol === blank ? [] : [{ flags, x, y, ...positionInRow(row, x) }],
    ),
  );
}

/** XSB's `.` is a goal. A terrain that has more dots than the goals or pieces given apart means floor by it. */
function hasDotsForFloor([terrain, ...overlays]: readonly Layer[], pieces: readonly PlacedPiece[]): boolean {
  const symbols = terrain.rows.flatMap((row: Row): string[] => [...row.symbols]);
  const dots = symbols.filter((symbol: string): boolean => symbol === '.').length;
  const goals = pieces.filter(({ flags }: PlacedPiece): boolean => (flags & GOAL) !== 0).length;
  const marks = overlays.flatMap(({ rows, blank }: Layer): string[] =>
    rows.flatMap((row: Row): string[] => [...row.symbols].filter((symbol: string): boolean => symbol !== blank)),
  );
  return goals > 0 ? dots > goals : overlays[0]?.blank === '.' && dots > marks.length;
}

/** With no grid, the board has the size that is given, or else spans its walls and floor. */
function withoutGrid(
  points: readonly PlacedPiece[],
  { width, height }: BoardParts,
): { pieces: PlacedPiece[]; width: number; height: number } {
  const ground = points.filter(isGround);
  const span = (axis: 'x' | 'y', given?: number): [start: number, size: number] => {
    if (given) return [0, given];
    const [least, most] = extentOf(ground, axis);
    return ground.length > 0 ? [least, Math.ceil(most - least) + 1] : [0, 1];
  };
  const [[left, columns], [top, rows]] = [span('x', width), span('y', height)];
  const pieces = points.map((each: PlacedPiece): PlacedPiece => ({ ...each, x: each.x - left, y: each.y - top }));
  const hasOnlyFloor = ground.length > 0 && ground.every(({ flags }: PlacedPiece): boolean => flags === 0);
  if (!hasOnlyFloor || columns > MAX_SIDE || rows > MAX_SIDE) return { pieces, width: columns, height: rows };
  return { pieces: walledIn(pieces, columns, rows), width: columns + 2, height: rows + 2 };
}

/** Where a game lists its floor and no walls, every other square is a wall, and so is a ring around them. */
function walledIn(pieces: readonly PlacedPiece[], columns: number, rows: number): PlacedPiece[] {
  const moved = pieces.map((each: PlacedPiece): PlacedPiece => ({ ...each, x: each.x + 1, y: each.y + 1 }));
  const floor = new Set(
    moved.flatMap(({ flags, x, y }: PlacedPiece): string[] => (flags & ~GOAL ? [] : [`${x},${y}`])),
  );
  const walls: PlacedPiece[] = [];
  for (let y = 0; y < rows + 2; y++) {
    for (let x = 0; x < columns + 2; x++) if (!floor.has(`${x},${y}`)) walls.push({ ...moved[0], flags: WALL, x, y });
  }
  return [...walls, ...moved];
}
