import { count, quote } from '../../wording.ts';
import { MapError, type TiledElement, type TiledValue } from './elements.ts';

const BYTES_A_TILE = 4;
/** The four bits above these say how a tile is flipped or turned. */
const ID_BITS = 0x0fffffff;

/** A global tile id without its flags; 0 is no tile. */
export function tileIdOf({ content, offset }: TiledValue): number {
  // Some exporters write the flags as a sign.
  if (/^-?\d{1,10}$/.test(content) && Math.abs(Number(content)) < 2 ** 32) return Number(content) & ID_BITS;
  throw new MapError('syntax', `${quote(content)} is no tile id. Mend it, or save the map again from Tiled.`, offset);
}

/**
 * The tiles of a layer, or of one of its chunks, row by row, each with its offset in the text.
 * @throws MapError unless there are exactly `area` of them. No more than that is ever unpacked.
 */
export function* tilesOf(part: TiledElement, layer: TiledElement, area: number): Generator<[number, number]> {
  const { data = [] } = part;
  let found = 0;
  if ('content' in data) {
    const bytes = unpack(data, layer, area * BYTES_A_TILE);
    found = bytes.length / BYTES_A_TILE;
    const words = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    const offset = data.offset + data.content.search(/\S/);
    for (let at = 0; found === area && at < bytes.length; at += BYTES_A_TILE) {
      yield [words.getUint32(at, true) & ID_BITS, offset];
    }
  } else for (const value of data) if (++found <= area) yield [tileIdOf(value), value.offset];
  if (found === area) return;
  const message = `This layer has ${count(Math.floor(found), 'tile')}, and its size needs ${area}. Correct the one that is wrong.`;
  throw new MapError('syntax', message, part.offset);
}

function unpack({ content, offset }: TiledValue, { attributes }: TiledElement, length: number): Uint8Array {
  const [encoding = 'base64', compression = ''] = [attributes.get('encoding'), attributes.get('compression')];
  const unread = encoding !== 'base64' ? encoding : /^(?:zlib|gzip|)$/.test(compression) ? undefined : compression;
  if (unread !== undefined) {
    const message = `Tiles stored as ${quote(unread)} cannot be read. In the map's properties, set the Tile Layer Format to CSV or zlib.`;
    throw new MapError('unread-file', message, offset);
  }
  const damaged = new MapError('syntax', "These tiles are damaged, or more than the layer's size holds.", offset);
  if (/[^\sA-Za-z\d+/=]/.test(content)) throw damaged;
  // Loaded here, so that no other file waits for it. A browser has none.
  const zlib = compression === '' ? undefined : globalThis.process?.getBuiltinModule?.('node:zlib');
  if (compression !== '' && !zlib) {
    const message =
      "A browser cannot read compressed tiles. In the map's properties, set the Tile Layer Format to CSV.";
    throw new MapError('unread-file', message, offset);
  }
  try {
    const bytes = Uint8Array.from(atob(content), (byte: string): number => byte.charCodeAt(0));
    return zlib ? zlib.unzipSync(bytes, { maxOutputLength: length }) : bytes;
  } catch {
    throw damaged;
  }
}
