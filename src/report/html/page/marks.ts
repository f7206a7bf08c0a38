import type { Problem } from '../../../check/record.ts';
import { areaPath, type Picture, squareCentre, TILE } from '../../svg/board.ts';
import type { EditData, LevelData } from '../report-data.ts';
import { svgElement } from './dom.ts';

/** A problem or a suggested edit, as the board shows it. */
export interface BoardMark {
  /** Its number or letter in the list. */
  readonly label: string;
  readonly kind: Problem['severity'] | 'edit';
  /** For an edit, the square to change and then where its box or goal goes. */
  readonly squares: readonly number[];
}

type Spot = readonly [x: number, y: number];

/** A label's radius: in SVG units on a board with large squares, and never less than so many pixels. */
const LABEL_RADIUS = { units: 4, pixels: 9 };
/** A problem with more squares than this has a label only on the first. */
const MOST_LABELS = 8;

/** Problems are numbered and edits lettered, in the order of their lists. */
export function marksOf({ problems, edits = [] }: Pick<LevelData, 'problems' | 'edits'>): BoardMark[] {
  return [
    ...problems.map(
      ({ severity, squares = [] }: Problem, index: number): BoardMark => ({
        label: `${index + 1}`,
        kind: severity,
        squares,
      }),
    ),
    ...edits.map(
      ({ squares = [] }: EditData, index: number): BoardMark => ({
        label: String.fromCharCode(65 + index),
        kind: 'edit',
        squares,
      }),
    ),
  ];
}

/** Outlines the marks' squares and labels them, at `scale` pixels to an SVG unit. No label covers another. */
export function drawMarks(marks: readonly BoardMark[], board: Picture, scale: number): SVGElement[] {
  const radius = Math.max(LABEL_RADIUS.units, LABEL_RADIUS.pixels / scale);
  const centreOf = (square: number): Spot => squareCentre(board.width, square);
  const spots = new FreeSpots(board, radius, marks.flatMap(labelledSquares).map(centreOf));
  const [outlines, labels]: SVGElement[][] = [[], []];
  for (const mark of marks) {
    const { label, kind, squares } = mark;
    const [outline, named] = [outlines, labels].map((layer: SVGElement[]): SVGElement => {
      layer.push(svgElement('g', { class: kind, 'data-mark': label }));
      return layer[layer.length - 1];
    });
    const outlined = kind === 'edit' ? squares.slice(-1) : squares;
    for (const square of outlined)
      outline.append(
        svgElement('path', { class: 'outline', d: areaPath(board.width, [square]), 'data-square': square }),
      );
    if (kind === 'edit' && squares.length > 0)
      outline.append(svgElement('path', { class: 'change', d: changePath(squares.map(centreOf)) }));
    for (const centre of labelledSquares(mark).map(centreOf)) {
      const [x, y] = spots.take(centre);
      const text = svgElement('text', { x, y, 'font-size': (label.length > 1 ? 1.15 : 1.35) * radius });
      text.textContent = label;
      outline.append(svgElement('path', { class: 'leader', d: `M${x} ${y}L${edgeToward(centre, [x, y]).join(' ')}` }));
      named.append(svgElement('circle', { cx: x, cy: y, r: radius }), text);
    }
  }
  return [...outlines, ...labels];
}

function labelledSquares({ kind, squares }: BoardMark): readonly number[] {
  if (kind === 'edit') return squares.slice(-1);
  return squares.length > MOST_LABELS ? squares.slice(0, 1) : squares;
}

/** A cross on a wall to remove, or an arrow from a box or goal to its new square. */
function changePath([[x, y], to]: readonly Spot[]): string {
  if (!to) return `M${x - 4} ${y - 4}l8 8m0-8l-8 8`;
  const angle = Math.atan2(y - to[1], x - to[0]);
  const back = (turn: number): string => `${to[0] + 5 * Math.cos(angle + turn)} ${to[1] + 5 * Math.sin(angle + turn)}`;
  return `M${x} ${y}L${to.join(' ')}M${back(0.6)}L${to.join(' ')}L${back(-0.6)}`;
}

/** The point of a square that is nearest to a spot. */
function edgeToward(centre: Spot, spot: Spot): number[] {
  return centre.map((middle: number, axis: number): number =>
    Math.min(Math.max(spot[axis], middle - TILE / 2), middle + TILE / 2),
  );
}

/** Hands out places for labels of one radius, on the board and clear of each other and of the labelled squares' centres. */
class FreeSpots {
  private readonly taken: Spot[] = [];

  constructor(
    private readonly board: Picture,
    private readonly radius: number,
    private readonly centres: readonly Spot[],
  ) {}

  /** Tries a square's corners first, then wider and wider rings around it. */
  take([x, y]: Spot): Spot {
    const { radius, board } = this;
    // Within a large square, but beside a small one, which the label would hide.
    const nearest = Math.max(0.43 * TILE, 1.6 * radius);
    for (let distance = nearest; distance < TILE * (board.width + board.height); distance += radius) {
      const tries = distance === nearest ? 4 : 16;
      for (let turn = 0; turn < tries; turn++) {
        const angle = -Math.PI / 4 - (2 * Math.PI * turn) / tries;
        const spot: Spot = [x + distance * Math.cos(angle), y + distance * Math.sin(angle)];
        if (!this.isFree(spot)) continue;
        this.taken.push(spot);
        return spot;
      }
    }
    return [x, y];
  }

  private isFree([x, y]: Spot): boolean {
    const { radius, board } = this;
    const isWithin = (spots: readonly Spot[], distance: number): boolean =>
      spots.some((other: Spot): boolean => Math.hypot(other[0] - x, other[1] - y) < distance);
    const isOnBoard = x > 0 && y > 0 && x < board.width * TILE && y < board.height * TILE;
    return isOnBoard && !isWithin(this.taken, 2 * radius) && !isWithin(this.centres, radius + 3);
  }
}
