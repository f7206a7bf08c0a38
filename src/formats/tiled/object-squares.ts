import { MapError, numberOf, type TiledElement } from './elements.ts';
import type { TilesetEntry } from './tilesets.ts';

/** A block of squares, from 0. */
export interface MapArea {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

/** The size of a map's squares, and how far a layer is drawn from its place, in pixels. */
export interface PixelGrid {
  readonly tileWidth: number;
  readonly tileHeight: number;
  readonly offsetX: number;
  readonly offsetY: number;
}

/** What is placed by hand may miss the grid by this much of a square. */
export const GRID_TOLERANCE = 0.25;

/** The squares that an object covers, or else why it covers none exactly. */
export function areaOfObject(
  object: TiledElement,
  tile: TilesetEntry | undefined,
  grid: PixelGrid,
): MapArea | MapError {
  const refusal = (cause: string): MapError => new MapError('unread-file', `This object ${cause}.`, object.offset);
  const shape = object.children.find(({ tag }: TiledElement): boolean => /^(?:poly|ellipse|capsule)/.test(tag))?.tag;
  if (shape?.startsWith('poly')) return refusal(`is a ${shape}, which is not read. Draw it with tiles or rectangles`);
  const turns = numberOf(object, 'rotation', 0) / 90;
  if (!Number.isInteger(turns)) return refusal('is rotated by other than right angles. Straighten it');

  const width = numberOf(object, 'width', 0) || (tile ? grid.tileWidth : 0);
  const height = numberOf(object, 'height', 0) || (tile ? grid.tileHeight : 0);
  // A shape hangs from its top left corner. A tile stands on its bottom left, unless its tileset says otherwise.
  const anchor = !tile ? 'topleft' : tile.alignment?.replace('unspecified', '') || 'bottomleft';
  const [shiftX, shiftY] = tile?.shift ?? [0, 0];
  const left = shiftX - width * (anchor.endsWith('left') ? 0 : anchor.endsWith('right') ? 1 : 0.5);
  const top = shiftY - height * (anchor.startsWith('top') ? 0 : anchor.startsWith('bottom') ? 1 : 0.5);
  // A figure that is taller than a square stands on the one at its feet.
  const headroom = tile && width <= grid.tileWidth * (1 + GRID_TOLERANCE) ? Math.max(0, height - grid.tileHeight) : 0;
  let [x1, y1, x2, y2] = [left, top + headroom, left + width, top + height];
  for (let turn = turns & 3; turn > 0; turn--) [x1, y1, x2, y2] = [-y2, x1, -y1, x2];

  const [x, y] = [numberOf(object, 'x', 0) + grid.offsetX, numberOf(object, 'y', 0) + grid.offsetY];
  const columns = spanOf((x + x1) / grid.tileWidth, (x + x2) / grid.tileWidth);
  const rows = spanOf((y + y1) / grid.tileHeight, (y + y2) / grid.tileHeight);
  if (!columns || !rows) return refusal('stands between squares. Snap it to the grid');
  const isLarge = columns[1] * rows[1] > 1;
  if (isLarge && (shape || tile))
    return refusal(`is ${shape ? 'round' : 'a tile'}, and larger than a square. Shrink it`);
  return { x: columns[0], y: rows[0], width: columns[1], height: rows[1] };
}

/** The first square and the number of squares, if the extent keeps to one square or ends near the grid's lines. */
function spanOf(start: number, end: number): [number, number] | undefined {
  const middle = Math.floor((start + end) / 2);
  if (start >= middle - GRID_TOLERANCE && end <= middle + 1 + GRID_TOLERANCE) return [middle, 1];
  const [first, last] = [Math.round(start), Math.round(end)];
  const isNear = Math.abs(start - first) <= GRID_TOLERANCE && Math.abs(end - last) <= GRID_TOLERANCE;
  return isNear ? [first, last - first] : undefined;
}
