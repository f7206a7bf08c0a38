import { BOX, squaresWith } from '../../../game/level.ts';
import { boxShape, cornerOf, drawGround, type Picture, squareCentre, TILE, viewBoxOf } from '../../svg/board.ts';
import { svgElement } from './dom.ts';
import { type BoardMark, drawMarks } from './marks.ts';

/** The large board, whose pieces slide from one position to the next. */
export class BoardView {
  readonly svg: SVGElement;
  private readonly pieces = svgElement('g', { class: 'pieces' });
  private readonly markLayer = svgElement('g', { class: 'marks' });
  private readonly boxes = new Map<number, SVGElement>();
  private readonly players: SVGElement[];
  private highlighted?: BoardMark;
  private player?: number;

  constructor(
    private readonly picture: Picture,
    private readonly marks: readonly BoardMark[],
  ) {
    const label = `Board, ${picture.width} by ${picture.height}`;
    this.svg = svgElement('svg', { class: 'board', viewBox: viewBoxOf(picture), role: 'img', 'aria-label': label });
    this.svg.style.setProperty('--columns', String(picture.width));
    this.svg.style.setProperty('--rows', String(picture.height));
    this.svg.innerHTML = drawGround(picture);
    this.svg.append(this.pieces, this.markLayer);
    this.players = picture.players.map((): SVGElement => this.addPiece());
    this.show(picture.squares, picture.players, false);
  }

  /** The side of a square on the screen. */
  get squarePixels(): number {
    return this.toScreen.a * TILE;
  }

  /** The first marked square while marks are shown, or else the player's. */
  get squareOfInterest(): number | undefined {
    const marked = this.marks.find(({ squares }: BoardMark): boolean => squares.length > 0)?.squares[0];
    return this.markLayer.style.display === 'none' ? this.player : (marked ?? this.player);
  }

  /** Whether a point of the window is on the board. */
  covers(clientX: number, clientY: number): boolean {
    const { x, y } = this.centreOnScreen(this.squareAt(clientX, clientY));
    return Math.max(Math.abs(x - clientX), Math.abs(y - clientY)) <= this.squarePixels / 2 + 1;
  }

  /** The square nearest to a point of the window. */
  squareAt(clientX: number, clientY: number): number {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.toScreen.inverse());
    const { width, height } = this.picture;
    const along = (at: number, squares: number): number => Math.min(Math.max(Math.floor(at / TILE), 0), squares - 1);
    return along(y, height) * width + along(x, width);
  }

  centreOnScreen(square: number): DOMPoint {
    return new DOMPoint(...squareCentre(this.picture.width, square)).matrixTransform(this.toScreen);
  }

  /** Labels keep a legible size, so their places depend on the size at which the board is shown. */
  layOutMarks(): void {
    this.markLayer.replaceChildren(...drawMarks(this.marks, this.picture, this.toScreen.a));
    for (const group of this.markLayer.querySelectorAll('g'))
      group.classList.toggle('picked', group.dataset.mark === this.highlighted?.label);
  }

  highlight(mark: BoardMark): void {
    this.highlighted = mark;
    this.layOutMarks();
  }

  /** Problems are about the starting position, so their marks belong to it alone. */
  showMarks(shown: boolean): void {
    this.markLayer.style.display = shown ? '' : 'none';
  }

  show(squares: Uint8Array, players: readonly number[], slide: boolean): void {
    [this.player] = players;
    this.pieces.classList.toggle('sliding', slide);
    const moved: SVGElement[] = [];
    for (const [square, box] of this.boxes) {
      if (squares[square] & BOX) continue;
      this.boxes.delete(square);
      moved.push(box);
    }
    for (const square of squaresWith({ squares }, BOX)) {
      if (this.boxes.has(square)) continue;
      const box = moved.pop() ?? this.addPiece();
      this.boxes.set(square, box);
      this.put(box, boxShape(squares[square]), square);
    }
    for (const [index, square] of players.entries()) this.put(this.players[index], 'player', square);
  }

  private get toScreen(): DOMMatrix {
    return (this.svg as SVGSVGElement).getScreenCTM() ?? new DOMMatrix();
  }

  private addPiece(): SVGElement {
    return this.pieces.appendChild(svgElement('use', {}));
  }

  private put(piece: SVGElement, shape: string, square: number): void {
    const [x, y] = cornerOf(this.picture.width, square);
    piece.setAttribute('href', `#${shape}`);
    piece.style.transform = `translate(${x}px, ${y}px)`;
  }
}
