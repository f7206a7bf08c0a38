import { PLAYER, XSB } from '../../formats/dialects.ts';
import { BOX, GOAL, neighbour, WALL } from '../../game/level.ts';
import type { BoardFrame } from '../../report/html/page/board-frame.ts';
import { BoardView } from '../../report/html/page/board-view.ts';
import { byId, svgElement } from '../../report/html/page/dom.ts';
import type { BoardMark } from '../../report/html/page/marks.ts';
import { areaPath, type Picture, TILE } from '../../report/svg/board.ts';
import { flagsAt, lineBetween, looksTheSame, withAdded, withMoved, withRemoved, withSquare } from '../edits.ts';
import { ARROWS } from './keys.ts';

/** In the order of their keys. */
const TOOLS = { wall: WALL, floor: 0, box: BOX, goal: GOAL, player: PLAYER, move: 0 } as const;
type Tool = keyof typeof TOOLS;
const TOOL_NAMES = Object.keys(TOOLS) as Tool[];
const RIGHT_BUTTON = 2;

/** Gives the board as it is when a stroke has come from one square to another. */
type Brush = (board: Picture, from: number, to: number) => Picture;

interface Stroke {
  readonly brush: Brush;
  /** Absent for the keyboard. */
  readonly pointerId?: number;
  board: Picture;
  square: number;
}

interface DrawingListener {
  /** The board on the screen is no longer the one that was last shown. */
  readonly onStroke: () => void;
  readonly onDrawn: (board: Picture) => void;
}

/** Drawing on the board by mouse, touch or keyboard. */
export class Drawing {
  view?: BoardView;
  private board?: Picture;
  private tool: Tool = 'wall';
  private stroke?: Stroke;
  private cursor = 0;
  private readonly cursorOutline = svgElement('path', { class: 'cursor' });

  constructor(
    private readonly frame: BoardFrame,
    private readonly listener: DrawingListener,
  ) {
    for (const tool of TOOL_NAMES) byId(`tool-${tool}`).onclick = (): void => this.choose(tool);
    this.choose('wall');
    const element = byId('large-board');
    element.addEventListener('pointerdown', (event: PointerEvent): void => this.press(event));
    element.addEventListener('pointermove', (event: PointerEvent): void => this.drag(event));
    element.addEventListener('pointerup', ({ pointerId }: PointerEvent): void => {
      if (pointerId === this.stroke?.pointerId) this.finish();
    });
    // The browser has taken the touch, to scroll or zoom with two fingers.
    element.addEventListener('pointercancel', (): void => this.finish(this.board));
    element.addEventListener('contextmenu', (event: Event): unknown => this.board && event.preventDefault());
  }

  show(board: Picture, marks: readonly BoardMark[]): void {
    if (this.stroke) return;
    const before = this.board ?? board;
    const [x, y] = [this.cursor % before.width, Math.floor(this.cursor / before.width)];
    this.cursor = Math.min(y, board.height - 1) * board.width + Math.min(x, board.width - 1);
    this.board = board;
    this.render(board, marks);
  }

  /** Ends a stroke that is under way, with what it has drawn. */
  finish(board = this.stroke?.board): void {
    if (!this.stroke || !board) return;
    this.stroke = undefined;
    this.listener.onDrawn(board);
  }

  /** Takes no input until the next `show`. */
  leave(): void {
    this.board = undefined;
  }

  /** Returns whether the key was one for drawing. */
  takeKey({ key, shiftKey }: KeyboardEvent): boolean {
    const { board, cursor } = this;
    const [direction, typed, tool] = [ARROWS[key], XSB.meanings.get(key), TOOL_NAMES[Number(key) - 1]];
    if (!board) return false;
    if (direction !== undefined) {
      const next = neighbour(board, cursor, direction);
      if (shiftKey && next >= 0) {
        const brush = this.brushOf(board, cursor, false);
        this.listener.onDrawn(brush(brush(board, cursor, cursor), cursor, next));
      }
      this.moveCursorByKey(next);
    } else if (key === ' ' || key === 'Enter') {
      this.listener.onDrawn(this.brushOf(board, cursor)(board, cursor, cursor));
      this.moveCursorByKey(cursor);
    } else if (typed !== undefined || key === 'Delete' || key === 'Backspace') {
      this.listener.onDrawn(withSquare(board, cursor, typed ?? 0));
      this.moveCursorByKey(typed === undefined ? cursor : cursor + 1);
    } else if (tool) this.choose(tool);
    else return false;
    return true;
  }

  private choose(tool: Tool): void {
    this.tool = tool;
    byId('large-board').dataset.tool = tool;
    for (const name of TOOL_NAMES) byId(`tool-${name}`).ariaPressed = String(name === tool);
  }

  /** A stroke that begins on the tool's own thing takes that thing away. */
  private brushOf(start: Picture, first: number, mayErase = true, tool = this.tool): Brush {
    const flag = TOOLS[tool];
    if (tool === 'move') {
      // It stays on the last square that could take it.
      return (board: Picture, _from: number, to: number): Picture => {
        const moved = withMoved(start, first, to);
        return moved === start && to !== first ? board : moved;
      };
    }
    // Dragging the player leaves no trail.
    if (tool === 'player') return (_board: Picture, _from: number, to: number): Picture => withAdded(start, to, flag);
    const erases = mayErase && (flagsAt(start, first) & flag) !== 0;
    const paint = (board: Picture, square: number): Picture =>
      flag === 0 ? withSquare(board, square, 0) : (erases ? withRemoved : withAdded)(board, square, flag);
    return (board: Picture, from: number, to: number): Picture =>
      (from === to ? [to] : lineBetween(board.width, from, to)).reduce(paint, board);
  }

  private press(event: PointerEvent): void {
    const { board, view } = this;
    const { clientX, clientY, pointerId, button } = event;
    if (!board || !view?.covers(clientX, clientY) || this.stroke || (button !== 0 && button !== RIGHT_BUTTON)) return;
    const element = byId('large-board');
    const isOnScrollBar = event.offsetX > element.clientWidth || event.offsetY > element.clientHeight;
    if (isOnScrollBar) return;
    element.setPointerCapture(pointerId);
    const square = view.squareAt(clientX, clientY);
    const brush = this.brushOf(board, square, true, button === RIGHT_BUTTON ? 'floor' : this.tool);
    this.stroke = { brush, pointerId, board, square };
    this.extend(this.stroke, square);
  }

  private drag({ clientX, clientY, pointerId }: PointerEvent): void {
    const { board, view, stroke } = this;
    if (!board || !view) return;
    const square = view.squareAt(clientX, clientY);
    if (!stroke) this.moveCursor(square);
    else if (pointerId === stroke.pointerId && square !== stroke.square) this.extend(stroke, square);
  }

  private extend(stroke: Stroke, square: number): void {
    const before = stroke.board;
    stroke.board = stroke.brush(before, stroke.square, square);
    stroke.square = square;
    this.moveCursor(square);
    if (looksTheSame(before, stroke.board)) return;
    this.listener.onStroke();
    this.render({ ...stroke.board, deadSquares: [] }, []);
  }

  private moveCursor(square: number): void {
    if (!this.board) return;
    this.cursor = square;
    this.cursorOutline.setAttribute('d', areaPath(this.board.width, [square]));
  }

  private moveCursorByKey(square: number): void {
    const { board } = this;
    if (!board) return;
    if (square >= 0 && square < board.squares.length) this.moveCursor(square);
    const { cursor } = this;
    byId('large-board').focus({ focusVisible: true } as FocusOptions);
    this.frame.reveal(cursor);
    const things = TOOL_NAMES.filter((name: Tool): number => flagsAt(board, cursor) & TOOLS[name]);
    const place = `Row ${Math.floor(cursor / board.width) + 1}, column ${(cursor % board.width) + 1}`;
    byId('spoken').textContent = `${place}: ${things.join(' and ') || 'floor'}`;
  }

  private render(board: Picture, marks: readonly BoardMark[]): void {
    this.view = new BoardView(board, marks);
    const size = { width: board.width * TILE, height: board.height * TILE };
    this.view.svg.prepend(svgElement('rect', { class: 'canvas', fill: 'url(#grid)', ...size }));
    this.view.svg.append(this.cursorOutline);
    this.moveCursor(this.cursor);
    this.frame.replace(this.view);
  }
}
