import type { BoardView } from './board-view.ts';
import { byId } from './dom.ts';

/** The side of a square on a zoomed board, in pixels. A board whose squares are nearly as large has no zoom. */
const ZOOMED_SQUARE = 32;
const LEAST_UNZOOMED_SQUARE = 22;

/** Holds the large board, either whole or zoomed in and scrolling. */
export class BoardFrame {
  private readonly frame = byId('large-board');
  private readonly button = byId('zoom');
  private view?: BoardView;

  constructor({ zoomsOnClick = true } = {}) {
    this.frame.style.setProperty('--zoomed-square', `${ZOOMED_SQUARE}px`);
    this.button.onclick = (): void => this.zoom(!this.isZoomed);
    this.frame.onclick = ({ clientX, clientY }: MouseEvent): void => {
      if (zoomsOnClick && !this.isZoomed) this.zoom(true, this.view?.squareAt(clientX, clientY));
    };
    new ResizeObserver((): number => requestAnimationFrame((): void => this.fit())).observe(this.frame);
  }

  get isZoomed(): boolean {
    return this.frame.classList.contains('zoomed');
  }

  show(view?: BoardView): void {
    this.view = view;
    this.frame.hidden = !view;
    this.frame.replaceChildren(view?.svg ?? '');
    this.zoom(false);
  }

  /** Shows another picture of the same level, zoomed and scrolled as the last. */
  replace(view: BoardView): void {
    this.view = view;
    this.frame.replaceChildren(view.svg);
    this.fit();
  }

  /** Zooms in on a square, by default the first that is marked or else the player's; or out. */
  zoom(wanted: boolean, square = this.view?.squareOfInterest): void {
    const isZoomed = wanted && !this.button.hidden;
    this.frame.classList.toggle('zoomed', isZoomed);
    this.button.ariaPressed = String(isZoomed);
    this.fit();
    if (square !== undefined) this.reveal(square, 0.5);
  }

  /** Scrolls a zoomed board until a square is at least `margin` of the frame's size away from each edge. */
  reveal(square: number, margin = 0.2): void {
    if (!this.view || !this.isZoomed) return;
    const { x, y } = this.view.centreOnScreen(square);
    const { left, top, width, height } = this.frame.getBoundingClientRect();
    const overshoot = (at: number, size: number): number =>
      at - Math.min(Math.max(at, margin * size), (1 - margin) * size);
    this.frame.scrollBy(overshoot(x - left, width), overshoot(y - top, height));
  }

  private fit(): void {
    const { view } = this;
    this.button.hidden = !view || (!this.isZoomed && view.squarePixels >= LEAST_UNZOOMED_SQUARE);
    this.frame.classList.toggle('zoomable', !this.button.hidden);
    view?.layOutMarks();
  }
}
