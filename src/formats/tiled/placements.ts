import { quote } from '../../wording.ts';
import { MAX_MAP_LAYERS, MAX_MAP_TILE_KINDS, MAX_MAP_TILES } from '../limits.ts';
import { childrenOf, MapError, numberOf, sizeOf, type TiledElement, type TiledProperty } from './elements.ts';
import { areaOfObject, GRID_TOLERANCE, type PixelGrid } from './object-squares.ts';
import { tilesOf } from './tile-data.ts';
import { classOf, type TilesetEntry, type Tilesets, withInherited } from './tilesets.ts';

/** A tile as the layers of one name use it, or one object. It has no meaning yet. */
export interface MapSymbol {
  /** The global tile id, or else the first name. */
  readonly text: string;
  /** All that a legend may list it as, the most telling first. A name such as "2" is none, since it is no tile id. */
  readonly keys: readonly string[];
  /** All that it is called, the most telling first. */
  readonly names: readonly string[];
  /** A class says what something is; an object's name may only say which one. */
  readonly hasClass: boolean;
  readonly layer: string;
  readonly isObject: boolean;
  /** Its other custom properties, as one text to compare. */
  readonly traits: string;
  /** Of its first use. */
  readonly offset: number;
  /** Why its tileset cannot be read. */
  readonly tilesetError?: MapError;
  /** Why it stands on no square, which is harmless if it is only floor. */
  placeError?: MapError;
}

/** One symbol on one square. An empty square of a tile layer has none. */
export interface MapPlacement {
  readonly x: number;
  readonly y: number;
  readonly symbol?: MapSymbol;
  readonly offset: number;
  readonly layer: TiledElement;
  readonly isHidden: boolean;
}

/** What a layer has from the groups around it. */
interface LayerContext extends PixelGrid {
  readonly isHidden: boolean;
}

/** The tile id of an empty square. */
export const NO_TILE = '0';

const BETWEEN_SQUARES = 0.5;
const NAMING_PROPERTY = /^(?:type|class|name|kind)$/i;
/** Of a property's value, which is copied at each use of its tile. */
const TEXT_KEPT = 100;

/** All that a map's layers put on its squares, from the bottom layer up. */
export class MapPlacements {
  readonly placements: MapPlacement[] = [];
  readonly symbols: MapSymbol[] = [];
  private readonly tileSymbols = new Map<string, Map<number, MapSymbol>>();
  private layerCount = 0;
  private tileKindCount = 0;

  constructor(
    private readonly map: TiledElement,
    private readonly tilesets: Tilesets,
  ) {
    const [tileWidth, tileHeight] = [sizeOf(map, 'tilewidth', 1), sizeOf(map, 'tileheight', 1)];
    this.addGroup(map, { tileWidth, tileHeight, offsetX: 0, offsetY: 0, isHidden: false });
  }

  private addGroup(group: TiledElement, outer: LayerContext): void {
    for (const layer of group.children) {
      if (!/^(?:layer|objectgroup|group)$/.test(layer.tag)) continue;
      if (++this.layerCount > MAX_MAP_LAYERS) throw pastLimit(`${MAX_MAP_LAYERS} layers`, layer.offset);
      const context = {
        ...outer,
        offsetX: outer.offsetX + numberOf(layer, 'offsetx', 0),
        offsetY: outer.offsetY + numberOf(layer, 'offsety', 0),
        isHidden: outer.isHidden || isHidden(layer),
      };
      if (layer.tag === 'group') this.addGroup(layer, context);
      else if (layer.tag === 'layer') this.addTileLayer(layer, context);
      else for (const object of childrenOf(layer, 'object')) this.addObject(object, layer, context);
    }
  }

  private addTileLayer(layer: TiledElement, context: LayerContext): void {
    const [shiftX, shiftY] = this.squaresOfOffset(context);
    const isOffGrid = [shiftX, shiftY].some((by: number): boolean => Math.abs(by - Math.round(by)) > GRID_TOLERANCE);
    const message = `The offset of the layer ${quote(nameOf(layer))} puts its tiles between squares. Make it whole squares.`;
    const placeError = isOffGrid ? new MapError('unread-file', message, layer.offset) : undefined;
    for (const part of isInfinite(this.map) && !layer.data ? childrenOf(layer, 'chunk') : [layer]) {
      const width = sizeOf(part, 'width', numberOf(this.map, 'width', 0));
      const area = width * sizeOf(part, 'height', numberOf(this.map, 'height', 0));
      this.reserve(area, part);
      const [left, top] = [Math.round(numberOf(part, 'x', 0) + shiftX), Math.round(numberOf(part, 'y', 0) + shiftY)];
      let index = 0;
      for (const [id, offset] of tilesOf(part, layer, area)) {
        const symbol = id === 0 ? undefined : this.symbolOfTile(id, nameOf(layer), offset);
        if (symbol) symbol.placeError ??= placeError;
        const [x, y] = [left + (index % width), top + Math.floor(index++ / width)];
        this.placements.push({ x, y, symbol, offset, layer, isHidden: context.isHidden });
      }
    }
  }

  /** A layer's offset is in pixels of the screen, on which the rows and columns of some maps run aslant. */
  private squaresOfOffset({ offsetX, offsetY, tileWidth, tileHeight }: LayerContext): [x: number, y: number] {
    const [x, y] = [offsetX / tileWidth, offsetY / tileHeight];
    const orientation = this.map.attributes.get('orientation');
    if (orientation === 'isometric') return [y + x, y - x];
    return orientation === 'oblique' && (x !== 0 || y !== 0) ? [BETWEEN_SQUARES, BETWEEN_SQUARES] : [x, y];
  }

  private symbolOfTile(id: number, layer: string, offset: number): MapSymbol {
    const known = this.tileSymbols.get(layer) ?? new Map<number, MapSymbol>();
    if (!known.has(id) && ++this.tileKindCount > MAX_MAP_TILE_KINDS) {
      throw pastLimit(`${MAX_MAP_TILE_KINDS} different tiles`, offset);
    }
    const symbol = known.get(id) ?? this.addSymbol(layer, offset, this.tilesets.tile(id));
    this.tileSymbols.set(layer, known.set(id, symbol));
    return symbol;
  }

  private addObject(own: TiledElement, layer: TiledElement, context: LayerContext): void {
    const { object, tile } = this.tilesets.resolve(own);
    if (childrenOf(object, 'text').length > 0) return;
    // Its tileset says where on its square the object is anchored.
    if (tile?.error) throw tile.error;
    const { offset } = object;
    const symbol = this.addSymbol(nameOf(layer), offset, tile, object);
    const orientation = this.map.attributes.get('orientation') ?? 'orthogonal';
    const area =
      orientation === 'orthogonal'
        ? areaOfObject(object, tile, context)
        : new MapError('unread-file', `Objects on an ${orientation} map are not read. Use tile layers.`, offset);
    if (area instanceof MapError) {
      symbol.placeError = area;
      return;
    }
    this.reserve(area.width * area.height, object);
    for (let index = 0; index < area.width * area.height; index++) {
      const [x, y] = [area.x + (index % area.width), area.y + Math.floor(index / area.width)];
      this.placements.push({ x, y, symbol, offset, layer, isHidden: context.isHidden || isHidden(object) });
    }
  }

  private addSymbol(layer: string, offset: number, tile?: TilesetEntry, object?: TiledElement): MapSymbol {
    const given = (name: string | undefined): string | never[] => name?.slice(0, TEXT_KEPT) || [];
    const properties = withInherited(object?.properties ?? [], tile?.properties ?? []);
    const namesIt = ({ name }: TiledProperty): boolean => NAMING_PROPERTY.test(name);
    const contentOf = ({ content }: TiledProperty): string => content;
    const ownClass = object && classOf(object);
    const replacesClass = ownClass !== undefined && tile?.className !== undefined && ownClass !== tile.className;
    // What the tile's properties call it is replaced with its class.
    const naming = (replacesClass ? (object as TiledElement).properties : properties).filter(namesIt);
    const classes = [ownClass ?? tile?.className, ...naming.map(contentOf)];
    const names = [ownClass, object?.attributes.get('name'), ...classes]
      .flatMap(given)
      .filter((name: string): boolean => !/^\d+$/.test(name));
    const id = replacesClass ? undefined : tile?.id;
    const text = String(id ?? names[0] ?? 'object');
    const symbol = {
      text,
      // An object's own class outranks the tile that it is drawn with.
      keys: ownClass === undefined ? [text, ...names] : [...names.slice(0, 1), text, ...names],
      names,
      hasClass: classes.some(Boolean),
      layer,
      isObject: object !== undefined,
      traits: properties
        .flatMap((each: TiledProperty): string | never[] =>
          namesIt(each) || each.content === '' ? [] : `${each.name}=${each.content}`.slice(0, TEXT_KEPT),
        )
        .sort()
        .join(),
      offset,
      tilesetError: tile?.error,
    };
    this.symbols.push(symbol);
    return symbol;
  }

  /** Refuses squares past the limit before they are unpacked. */
  private reserve(area: number, { offset }: TiledElement): void {
    if (this.placements.length + area > MAX_MAP_TILES) throw tooManyTiles(offset);
  }
}

export function isInfinite({ attributes }: TiledElement): boolean {
  return /^(?:1|true)$/.test(attributes.get('infinite') ?? '');
}

function isHidden({ attributes }: TiledElement): boolean {
  return /^(?:0|false)$/.test(attributes.get('visible') ?? '');
}

export function nameOf({ attributes }: TiledElement): string {
  return attributes.get('name') ?? '';
}

export function tooManyTiles(offset: number): MapError {
  return pastLimit(`${MAX_MAP_TILES} squares in all its layers`, offset);
}

function pastLimit(limit: string, offset: number): MapError {
  return new MapError('too-large', `The map has more than the limit of ${limit}. Make it smaller.`, offset);
}
