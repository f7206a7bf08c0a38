import { quote } from '../../wording.ts';
import { textOfFile } from '../decode.ts';
import { MAX_FILES_BESIDE, MAX_TREE_LENGTH } from '../limits.ts';
import type { ReadOptions } from '../types.ts';
import { childrenOf, MapError, numberOf, parseTiled, type TiledElement, type TiledProperty } from './elements.ts';
import { tileIdOf } from './tile-data.ts';

/** What a tileset says of one tile. */
export interface TilesetEntry {
  /** Its global id. Absent for the tile of a template whose tileset the map does not list. */
  readonly id?: number;
  readonly className?: string;
  readonly properties: readonly TiledProperty[];
  /** The point of an object with this tile that its x and y give, such as `bottomleft`. */
  readonly alignment?: string;
  /** How far the tileset draws its tiles from their place, in pixels. */
  readonly shift?: readonly [x: number, y: number];
  /** Why the tileset cannot be read. That is no fault of a tile layer that a legend explains. */
  readonly error?: MapError;
}

interface MapObject {
  readonly object: TiledElement;
  readonly tile?: TilesetEntry;
}

/** Of the properties, and the like, that each use takes from a tile or template. Real ones have a few. */
const ITEMS_INHERITED = 100;

/** A tileset as a map or template lists it. */
interface ListedTileset {
  readonly firstId: number;
  readonly element: TiledElement;
  /** From the map's folder; absent if the tileset is embedded. */
  readonly path?: string;
}

/** The tilesets and object templates of one map. Those in other files are read when they are first needed. */
export class Tilesets {
  private readonly listed: ListedTileset[];
  private readonly templates = new Map<string, MapObject>();
  private readonly files = new Map<string, TiledElement | MapError>();
  private readonly tilesById = new Map<TiledElement, Map<number, TiledElement[]>>();
  private readonly shifts = new Map<TiledElement, TilesetEntry['shift']>();
  private lengthRead = 0;

  constructor(
    map: TiledElement,
    private readonly readBeside: ReadOptions['readBeside'],
  ) {
    this.listed = childrenOf(map, 'tileset').map((element: TiledElement): ListedTileset => listing(element, '.'));
    if (this.listed.length > MAX_FILES_BESIDE) throw tooManyFiles(map.offset);
    this.listed.sort((a: ListedTileset, b: ListedTileset): number => a.firstId - b.firstId);
  }

  tile(id: number): TilesetEntry {
    const tileset = this.listed.findLast(({ firstId }: ListedTileset): boolean => firstId <= id);
    return tileset ? { id, ...this.entryIn(tileset, id, tileset.element.offset) } : { id, properties: [] };
  }

  /** An object with what its template adds, and its tile if it has one. */
  resolve(own: TiledElement): MapObject {
    const id = tileIdIn(own, own.offset);
    const tile = id > 0 ? this.tile(id) : undefined;
    const source = own.attributes.get('template');
    if (source === undefined) return { object: own, tile };
    const template = this.templates.get(source) ?? this.readTemplate(pathFrom('.', source), own.offset);
    this.templates.set(source, template);
    const { attributes, properties, children } = template.object;
    const object = {
      ...own,
      attributes: new Map([...attributes, ...own.attributes]).set(
        'class',
        classOf(own) ?? classOf(template.object) ?? '',
      ),
      properties: withInherited(own.properties, properties),
      children: own.children.concat(children),
    };
    return { object, tile: tile ?? template.tile };
  }

  private readTemplate(path: string, offset: number): MapObject {
    if (this.templates.size >= MAX_FILES_BESIDE) throw tooManyFiles(offset);
    const template = this.file(path, 'template', offset);
    if (template instanceof MapError) throw template;
    const [[base = template], [element]] = [childrenOf(template, 'object'), childrenOf(template, 'tileset')];
    const object = {
      ...base,
      attributes: new Map([...base.attributes].slice(0, ITEMS_INHERITED)),
      properties: base.properties.slice(0, ITEMS_INHERITED),
      children: base.children.slice(0, ITEMS_INHERITED),
    };
    const ownId = tileIdIn(base, offset);
    if (!element || ownId === 0) return { object };
    // A template numbers its tile by its own list of tilesets.
    const tileset = listing({ ...element, offset }, `${path}/..`);
    const inMap = this.listed.find((each: ListedTileset): boolean => !!each.path && each.path === tileset.path);
    const id = inMap && inMap.firstId + ownId - tileset.firstId;
    return { object, tile: { id, ...this.entryIn(tileset, ownId, offset) } };
  }

  private entryIn({ firstId, element, path }: ListedTileset, id: number, offset: number): TilesetEntry {
    const tileset = path === undefined ? element : this.file(path, 'tileset', offset);
    if (tileset instanceof MapError) return { properties: [], error: tileset };
    const tiles = this.tilesOf(tileset).get(id - firstId) ?? [];
    return {
      className: tiles.map(classOf).find(Boolean),
      properties: tiles.flatMap((tile: TiledElement): TiledProperty[] => tile.properties.slice(0, ITEMS_INHERITED)),
      alignment: tileset.attributes.get('objectalignment'),
      shift: this.shiftOf(tileset),
    };
  }

  private shiftOf(tileset: TiledElement): TilesetEntry['shift'] {
    if (!this.shifts.has(tileset)) {
      const [offset] = childrenOf(tileset, 'tileoffset');
      this.shifts.set(tileset, offset && [numberOf(offset, 'x', 0), numberOf(offset, 'y', 0)]);
    }
    return this.shifts.get(tileset);
  }

  private tilesOf(tileset: TiledElement): Map<number, TiledElement[]> {
    let tiles = this.tilesById.get(tileset);
    if (tiles) return tiles;
    tiles = new Map();
    for (const tile of childrenOf(tileset, 'tile')) {
      const id = Number(tile.attributes.get('id'));
      // Old JSON has one entry for a tile's class, and one for its properties.
      tiles.set(id, [...(tiles.get(id) ?? []).slice(0, 1), tile]);
    }
    this.tilesById.set(tileset, tiles);
    return tiles;
  }

  /** Its faults point at `offset`, where the map names it. */
  private file(path: string, kind: 'tileset' | 'template', offset: number): TiledElement | MapError {
    if (!this.files.has(path)) this.files.set(path, this.readFile(path, kind, offset));
    return this.files.get(path) as TiledElement | MapError;
  }

  private readFile(path: string, kind: string, offset: number): TiledElement | MapError {
    const unread = (cause: string): MapError =>
      new MapError('unread-file', `The ${kind} ${quote(path)} ${cause}. Mend it or its path, or embed it.`, offset);
    const bytes = this.readBeside?.(path);
    if (bytes === undefined) return unread('cannot be opened');
    this.lengthRead += bytes.length;
    if (this.lengthRead > MAX_TREE_LENGTH) throw tooManyFiles(offset);
    try {
      const text = textOfFile(bytes);
      const root = typeof text === 'string' ? parseTiled(text) : undefined;
      const isOfKind = root?.attributes.has('tilewidth') || root?.tag === kind || root?.attributes.get('type') === kind;
      return root && isOfKind ? root : unread(`is no Tiled ${kind}`);
    } catch (error) {
      if (error instanceof MapError) return unread('is not well-formed');
      throw error;
    }
  }
}

/** Tiled 1.9 saved it as `class`; all other versions as `type`. */
export function classOf({ attributes }: TiledElement): string | undefined {
  return attributes.get('class') || attributes.get('type') || undefined;
}

/** An object's own property replaces the one of that name in its template or tile. */
export function withInherited(own: readonly TiledProperty[], inherited: readonly TiledProperty[]): TiledProperty[] {
  const names = new Set(own.map(({ name }: TiledProperty): string => name));
  return own.concat(inherited.filter(({ name }: TiledProperty): boolean => !names.has(name)));
}

function tileIdIn({ attributes }: TiledElement, offset: number): number {
  return tileIdOf({ content: attributes.get('gid') ?? '0', offset });
}

function listing(element: TiledElement, folder: string): ListedTileset {
  const source = element.attributes.get('source');
  return { firstId: numberOf(element, 'firstgid', 1), element, path: source && pathFrom(folder, source) };
}

function pathFrom(folder: string, source: string): string {
  const path = source.replaceAll('\\', '/');
  if (/^(?:[a-z]:)?\//i.test(path)) return path;
  const names: string[] = [];
  for (const name of `${folder}/${path}`.split('/')) {
    if (name === '..' && (names.at(-1) ?? '..') !== '..') names.pop();
    else if (name !== '.') names.push(name);
  }
  return names.join('/');
}

function tooManyFiles(offset: number): MapError {
  const message = `The map is past the limit of ${MAX_FILES_BESIDE} tilesets or templates, or of ${MAX_TREE_LENGTH / 2 ** 20} MiB in them. Use fewer.`;
  return new MapError('too-large', message, offset);
}
