import { decodeBuffer } from 'encoding-sniffer';
import { dialectFromLegend, dialectNamed, FormatOptionError } from './dialects.ts';
import { readJson } from './json/read-json.ts';
import { fileTooLarge } from './limits.ts';
import { PositionFinder } from './positions.ts';
import { isPuzzleScript, readPuzzleScript } from './puzzlescript.ts';
import type { DialectChoice } from './recognise.ts';
import { readSlc } from './slc.ts';
import { readText } from './text/read-text.ts';
import type { Pack, PackFormat, ReadFault, ReadOptions } from './types.ts';

const READERS = { text: readText, slc: readSlc, json: readJson, puzzlescript: readPuzzleScript };

/**
 * Reads a file of levels in any format. Whatever is wrong with the input comes back as faults.
 * @throws FormatOptionError for a dialect, encoding or legend that makes no sense.
 */
export function readPack(input: Uint8Array | string, options: ReadOptions = {}): Pack {
  const choice = dialectChoice(options);
  checkEncoding(options.encoding);
  const tooLarge = fileTooLarge(input.length);
  if (tooLarge) return { format: 'text', text: '', faults: [tooLarge], notes: [], levels: [] };

  const decoded =
    typeof input === 'string'
      ? input
      : decodeBuffer(input as Buffer, { userEncoding: options.encoding, defaultEncoding: 'utf8' });
  // Files that were joined end to end have byte order marks in the middle.
  const text = decoded.replaceAll('\r\n', '\n').replaceAll('\r', '\n').replaceAll('\ufeff', '');
  const format = formatOf(text, options.fileName);
  const { faults, notes, levels } = READERS[format](text, choice);
  const isEmpty = faults.length === 0 && levels[Symbol.iterator]().next().done;
  return { format, text, notes, levels, faults: [...(isEmpty ? [noLevel(text, format)] : faults), ...undecoded(text)] };
}

function formatOf(text: string, fileName = ''): PackFormat {
  const start = text.slice(0, 4096).replace(/^(?:\s|\/\/.*\n)+/, '');
  if (/^<(?:\?xml|!--|!DOCTYPE|SokobanLevels)/.test(start)) return 'slc';
  if (/^(?:\{\s*"|\[\s*[["{])/.test(start)) return 'json';
  if (/\.(?:slc|xml)$/i.test(fileName) && start.startsWith('<')) return 'slc';
  if (/\.jsonc?$/i.test(fileName) && /^[[{/]/.test(start)) return 'json';
  return isPuzzleScript(text) ? 'puzzlescript' : 'text';
}

function dialectChoice({ dialect, legend }: ReadOptions): DialectChoice {
  return {
    forced: dialect === undefined || dialect === 'auto' ? undefined : dialectNamed(dialect),
    legend: legend && dialectFromLegend(legend),
  };
}

/** @throws FormatOptionError unless the name is one of the WHATWG Encoding Standard. */
function checkEncoding(encoding: string | undefined): void {
  if (encoding === undefined) return;
  try {
    new TextDecoder(encoding);
  } catch {
    throw new FormatOptionError(`There is no encoding "${encoding}". Use a name such as utf-8, gbk or windows-1252.`);
  }
}

const HOW_TO_ADD_A_LEVEL = {
  text: 'Draw one with # wall, @ player, $ box and . goal, or give a legend for its symbols.',
  slc: 'Add a <Level> with an <L> for each row.',
  json: 'Add one as {"rows": ["#####", "#@$.#", "#####"]}, or give a legend for its symbols.',
  puzzlescript: 'Add one under LEVELS.',
};

function noLevel(text: string, format: PackFormat): ReadFault {
  let message = `The file holds no level. ${HOW_TO_ADD_A_LEVEL[format]}`;
  if (text.trim() === '') message = 'The file is empty. Put a level in it.';
  if (text.includes('\0')) message = 'The file is not text. If it is UTF-16, pass --encoding utf-16le or utf-16be.';
  return { rule: 'syntax', message, line: 1, column: 1 };
}

function undecoded(text: string): ReadFault[] {
  const offset = text.indexOf('\ufffd');
  if (offset < 0) return [];
  const message = "Some bytes do not decode. Name the file's encoding with --encoding, such as windows-1252 or gbk.";
  return [{ rule: 'encoding', message, ...new PositionFinder(text).at(offset) }];
}
