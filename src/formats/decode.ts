// Node's own TextDecoder reads windows-1252 as Latin-1, and lacks most encodings in a build without ICU.
// In a browser, this import is the browser's decoder.
import { legacyHookDecode, normalizeEncoding } from '@exodus/bytes/encoding-browser.js';
import { fileTooLarge } from './limits.ts';
import type { ReadFault } from './types.ts';

/** Bytes as text. A byte order mark outranks `encoding`, and bytes that do not decode become U+FFFD. */
export function decodeText(bytes: Uint8Array, encoding = 'utf-8'): string {
  return legacyHookDecode(bytes, encoding);
}

/** The WHATWG Encoding Standard has a decoder of this name. It calls those that it has dropped "replacement". */
export function isEncoding(name: string): boolean {
  return (normalizeEncoding(name) ?? 'replacement') !== 'replacement';
}

/** A file as the readers take it, with `\n` for every line end. `encoding` outranks an XML declaration. */
export function textOfFile(input: Uint8Array | string, encoding?: string): string | ReadFault {
  const tooLarge = fileTooLarge(input.length);
  if (tooLarge) return tooLarge;
  if (typeof input === 'string') return withPlainLineEnds(input);
  const name = encoding ?? encodingOfXml(input) ?? 'utf-8';
  if (isEncoding(name)) return withPlainLineEnds(decodeText(input, name));
  const message = `The file declares the encoding ${name}, which cannot be decoded. Save it as UTF-8, or name its real encoding with --encoding.`;
  return { rule: 'syntax', message, line: 1, column: 1 };
}

function encodingOfXml(bytes: Uint8Array): string | undefined {
  const head = String.fromCharCode(...bytes.subarray(0, 200));
  if (head.startsWith('<\0?\0')) return 'utf-16le';
  if (head.startsWith('\0<\0?')) return 'utf-16be';
  const declared = /^\s*<\?xml\s[^>]*?encoding\s*=\s*["']([\w.:-]+)["']/.exec(head)?.[1];
  // A declaration that reads as ASCII is not in UTF-16, though .NET often says so.
  return declared && normalizeEncoding(declared)?.startsWith('utf-16') ? undefined : declared;
}

/** Also drops byte order marks, which files that were joined end to end have in the middle. */
function withPlainLineEnds(text: string): string {
  return text.replaceAll('\r\n', '\n').replaceAll('\r', '\n').replaceAll('\ufeff', '');
}
