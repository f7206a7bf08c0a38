import { closeSync, createReadStream, fstatSync, openSync, readFileSync, readSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { fileError } from '../errors.ts';
import { MAX_FILE_BYTES } from '../formats/limits.ts';
import { readPack } from '../formats/read.ts';
import type { Pack, ReadOptions } from '../formats/types.ts';

export const STANDARD_INPUT = '-';
/** Enough to tell text from other data. */
export const HEAD_BYTES = 16 * 1024;

/** Runs a file operation, and turns its failure into a `UsageError` that names the path. */
export function reading<Result>(path: string, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    throw fileError('read', path, error);
  }
}

/** Standard input, a pipe or a device: it can be read only once, and only by `readInput`. */
export function isStream(file: string): boolean {
  return (
    file === STANDARD_INPUT ||
    reading(file, (): boolean => statSync(file, { throwIfNoEntry: false })?.isFile() === false)
  );
}

/** The bytes of a plain file. One past the size limit is not read: blank bytes stand for it, for `readPack` to refuse. */
export function readPlainFile(file: string): Uint8Array {
  return reading(
    file,
    (): Uint8Array => (statSync(file).size > MAX_FILE_BYTES ? new Uint8Array(MAX_FILE_BYTES + 1) : readFileSync(file)),
  );
}

/** The first bytes of a plain file. */
export function readHead(file: string, maxBytes: number): Buffer {
  return reading(file, (): Buffer => {
    const descriptor = openSync(file, 'r');
    try {
      const head = Buffer.allocUnsafe(Math.min(fstatSync(descriptor).size, maxBytes));
      return head.subarray(0, readSync(descriptor, head));
    } finally {
      closeSync(descriptor);
    }
  });
}

/** Text in UTF-16 has zero bytes too, and so do packs with one between levels, but few other control characters. */
export function isBinary(head: Buffer): boolean {
  if (!head.includes(0) || /^(?:fffe|feff)/.test(head.toString('hex', 0, 2))) return false;
  const controls = head.filter((byte: number): boolean => byte < 9 || (byte > 13 && byte < 32)).length;
  const separators = head.toString('latin1').split(/\n\0\r?\n/).length - 1;
  return 100 * (controls - separators) > head.length;
}

/** The bytes of a file, or of standard input for `-`. Reading ends once they are past the size limit. */
export async function readInput(file: string): Promise<Uint8Array> {
  if (!isStream(file)) return readPlainFile(file);
  const chunks: Buffer[] = [];
  let length = 0;
  try {
    for await (const chunk of file === STANDARD_INPUT ? process.stdin : createReadStream(file)) {
      chunks.push(chunk);
      length += chunk.length;
      if (length > MAX_FILE_BYTES) return new Uint8Array(length);
    }
  } catch (error) {
    throw fileError('read', file, error);
  }
  return Buffer.concat(chunks);
}

/**
 * The pack in the bytes of a file on disk. The files that it refers to, such as a map's tileset, are read from beside
 * it, and `onReferred` learns their paths.
 */
export function packOfFile(
  file: string,
  bytes: Uint8Array,
  options: ReadOptions,
  onReferred?: (path: string) => void,
): Pack {
  const readBeside = (name: string): Uint8Array | undefined => {
    const path = resolve(dirname(file), name);
    onReferred?.(path);
    try {
      const stats = statSync(path);
      return stats.isFile() && stats.size <= MAX_FILE_BYTES ? readFileSync(path) : undefined;
    } catch {
      // The reader reports it, at the line that names the file.
      return undefined;
    }
  };
  return readPack(bytes, { ...options, fileName: file, readBeside });
}
