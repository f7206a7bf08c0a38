// Tiled saves the same things as XML or as JSON. Both become one tree here, with the names that the XML uses.
// https://doc.mapeditor.org/en/stable/reference/tmx-map-format/ and .../json-map-format/
import { XmlElement } from '@rgrove/parse-xml';
import { quote } from '../../wording.ts';
import { checkJson, JsonValue } from '../json/json-value.ts';
import { MAX_MAP_DEPTH, MAX_MAP_ELEMENTS, MAX_TREE_LENGTH } from '../limits.ts';
import type { ReadFault, SourcePosition } from '../types.ts';
import { parseElement } from '../xml.ts';

/** Ends the reading of a map. */
export class MapError extends Error {
  constructor(
    readonly rule: ReadFault['rule'],
    message: string,
    readonly offset: number,
  ) {
    super(message);
  }
}

/** A value as written, and its offset in the text. */
export interface TiledValue {
  readonly content: string;
  readonly offset: number;
}

export interface TiledProperty extends TiledValue {
  readonly name: string;
}

export interface TiledElement {
  tag: string;
  readonly offset: number;
  readonly attributes: Map<string, string>;
  readonly properties: TiledProperty[];
  readonly children: TiledElement[];
  /** The tiles of a layer or chunk: numbers one by one, or one text of base64. */
  data?: Iterable<TiledValue> | TiledValue;
}

/** Real names, paths and numbers are shorter. A cut keeps a long one from costing time at each use of its template. */
const VALUE_LENGTH = 500;

/** @throws MapError if the text is not well-formed, or is past a limit. */
export function parseTiled(text: string): TiledElement {
  if (text.length > MAX_TREE_LENGTH || text.split(/<[^/]|\{/, MAX_MAP_ELEMENTS + 2).length > MAX_MAP_ELEMENTS + 1) {
    const message = `The file is past the limit of ${MAX_TREE_LENGTH / 2 ** 20} MiB, or of ${MAX_MAP_ELEMENTS} elements. Make it smaller.`;
    throw new MapError('too-large', message, 0);
  }
  if (text.trimStart().startsWith('<')) {
    // With the whole text as one line, a fault's column is its offset.
    const root = parseElement(text, (offset: number): SourcePosition => ({ line: 1, column: offset }));
    if (root instanceof XmlElement) return fromXml(root, 0);
    throw new MapError(root.rule, root.message, root.column);
  }
  const { error } = checkJson(text);
  if (!error) return fromJson(JsonValue.at(text, 0), 'root', 0);
  const message = `This is not valid JSON: ${error.message}. Mend it here or just before.`;
  throw new MapError(error.isTooLong ? 'too-large' : 'syntax', message, error.offset);
}

/** @throws MapError if the attribute is no number, or is absent and has no `fallback`. */
export function numberOf({ attributes, offset }: TiledElement, name: string, fallback?: number): number {
  const written = attributes.get(name);
  const value = written === undefined ? fallback : Number(written.trim() || Number.NaN);
  if (value !== undefined && Number.isFinite(value)) return value;
  const fault = written === undefined ? 'is missing' : `is ${quote(written)}, which is no number`;
  throw new MapError('syntax', `The ${name} ${fault}. Mend it, or save the map again from Tiled.`, offset);
}

/** @throws MapError unless the attribute is a whole number above 0. */
export function sizeOf(element: TiledElement, name: string, fallback?: number): number {
  const size = numberOf(element, name, fallback);
  if (Number.isInteger(size) && size > 0) return size;
  throw new MapError('syntax', `The ${name} is ${size}. Make it a whole number above 0.`, element.offset);
}

export function childrenOf({ children }: TiledElement, tag: string): TiledElement[] {
  return children.filter((child: TiledElement): boolean => child.tag === tag);
}

function emptyElement(tag: string, offset: number, depth: number): TiledElement {
  if (depth <= MAX_MAP_DEPTH) return { tag, offset, attributes: new Map(), properties: [], children: [] };
  throw new MapError('too-large', `This nests deeper than the limit of ${MAX_MAP_DEPTH}. Use fewer groups.`, offset);
}

function elementsIn(xml: XmlElement): XmlElement[] {
  return xml.children.filter((child: unknown): child is XmlElement => child instanceof XmlElement);
}

function fromXml(xml: XmlElement, depth: number): TiledElement {
  const element = emptyElement(xml.name, xml.start, depth);
  for (const [name, value] of Object.entries(xml.attributes))
    element.attributes.set(name, value.slice(0, VALUE_LENGTH));
  for (const child of elementsIn(xml)) {
    if (child.name === 'data') addXmlData(element, child, depth);
    else if (child.name !== 'properties') element.children.push(fromXml(child, depth + 1));
    else {
      for (const property of elementsIn(child)) {
        element.properties.push({
          name: property.attributes.name ?? '',
          content: valueOfXml(property),
          offset: property.start,
        });
      }
    }
  }
  return element;
}

/** That of a class is its members' names and values. */
function valueOfXml(property: XmlElement): string {
  const members = elementsIn(property).flatMap(elementsIn);
  const describe = (member: XmlElement): string => `${member.attributes.name}=${valueOfXml(member)}`;
  return property.attributes.value ?? (members.length > 0 ? members.map(describe).join() : property.text.trim());
}

/** As in JSON, the encoding and the chunks become the layer's own. */
function addXmlData(layer: TiledElement, data: XmlElement, depth: number): void {
  const { encoding, compression } = data.attributes;
  if (encoding) layer.attributes.set('encoding', encoding);
  if (compression) layer.attributes.set('compression', compression);
  const tilesIn = (xml: XmlElement): TiledElement['data'] => {
    const text = { content: xml.text, offset: (xml.children[0] ?? xml).start };
    if (encoding) return encoding === 'csv' ? csvValues(text) : text;
    return elementsIn(xml).map(({ attributes, start }: XmlElement): TiledValue => {
      return { content: attributes.gid ?? '0', offset: start };
    });
  };
  const chunks = elementsIn(data).filter((child: XmlElement): boolean => child.name === 'chunk');
  for (const chunk of chunks) layer.children.push({ ...fromXml(chunk, depth + 1), data: tilesIn(chunk) });
  if (chunks.length === 0) layer.data = tilesIn(data);
}

function* csvValues({ content, offset }: TiledValue): Generator<TiledValue> {
  for (const match of content.matchAll(/[^\s,]+/g)) yield { content: match[0], offset: offset + match.index };
}

/** The tag of the items under each key. Before version 1.2, tiles and their properties were keyed by id. */
const JSON_LISTS = new Map([
  ['layers', 'layer'],
  ['tilesets', 'tileset'],
  ['tiles', 'tile'],
  ['objects', 'object'],
  ['chunks', 'chunk'],
]);

function fromJson(json: JsonValue, tag: string, depth: number): TiledElement {
  const element = emptyElement(tag, json.offset, depth);
  if (tag === 'tile' && json.key !== undefined) element.attributes.set('id', json.key);
  for (const child of json.children()) {
    const key = child.key ?? '';
    const itemTag = JSON_LISTS.get(key);
    if (key === 'data') element.data = child.kind === 'array' ? child.children() : child;
    else if (key === 'properties') addJsonProperties(element, child);
    else if (child.isScalar) element.attributes.set(key, child.content.slice(0, VALUE_LENGTH));
    else if (itemTag) for (const item of child.children()) element.children.push(fromJson(item, itemTag, depth + 1));
    else if (key === 'tileproperties') {
      for (const item of child.children()) {
        const tile = emptyElement('tile', item.offset, depth + 1);
        tile.attributes.set('id', item.key ?? '');
        addJsonProperties(tile, item);
        element.children.push(tile);
      }
    } else if (/^(?:object|tileset|tileoffset)$/.test(key)) element.children.push(fromJson(child, key, depth + 1));
    else element.children.push(emptyElement(key, child.offset, depth));
  }
  const type = element.attributes.get('type');
  if (tag === 'layer' && type !== undefined && type !== 'tilelayer') element.tag = type;
  if (element.attributes.get('ellipse') === 'true') element.children.push(emptyElement('ellipse', json.offset, depth));
  return element;
}

/** They are a list of names and values or, before version 1.2, one object. */
function addJsonProperties({ properties }: TiledElement, list: JsonValue): void {
  for (const item of list.children()) {
    const fields = item.key === undefined ? [...item.children()] : [];
    const name = item.key ?? fields.find(({ key }: JsonValue): boolean => key === 'name')?.content ?? '';
    const value = fields.find(({ key }: JsonValue): boolean => key === 'value') ?? item;
    properties.push({
      name,
      content: value.isScalar ? value.content : value.source.replace(/\s/g, ''),
      offset: item.keyOffset,
    });
  }
}
