import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { MOST_CERTIFICATE_BYTES } from '../../../certificate/validate.ts';
import { fileError } from '../../../errors.ts';
import { STANDARD_INPUT } from '../../../files/read-file.ts';
import { decodeText } from '../../../formats/decode.ts';

/** A certificate's text. Reading ends past the size limit, and blank text then stands for it, for the checker to refuse. */
export async function readProof(file: string): Promise<string> {
  const range = { end: MOST_CERTIFICATE_BYTES, fd: file === STANDARD_INPUT ? 0 : undefined };
  try {
    const bytes = await buffer(createReadStream(file, range));
    return bytes.length > MOST_CERTIFICATE_BYTES ? ' '.repeat(bytes.length) : decodeText(bytes);
  } catch (error) {
    throw fileError('read', file, error);
  }
}
