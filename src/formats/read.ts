import { isEncoding, textOfFile } from './decode.ts';
import { dialectFromLegend, dialectNamed, FormatOptionError } from './dialects.ts';
import type { FormatDescriptor } from './format.ts';
import { formatOfOption, recogniseFormat } from './format-table.ts';
import { withoutOtherGames } from './game-note.ts';
import { withPlayerStarts } from './player-starts.ts';
import { PositionFinder } from './positions.ts';
import type { DialectChoice } from './recognise.ts';
import type { Pack, ReadFault } from './types.ts';
import type { WrittenReadOptions } from './written-board.ts';

/**
 * Reads a file of levels in any format. Whatever is wrong with the input comes back as faults.
 * @throws FormatOptionError for a dialect, encoding, format or legend that makes no sense.
 */
export function readPack(input: Uint8Array | string, options: WrittenReadOptions = {}): Pack {
  const choice = dialectChoice(options);
  checkEncoding(options.encoding);
  const named = options.format === undefined ? undefined : formatOfOption(options.format);
  const text = textOfFile(input, options.encoding);
  if (typeof text !== 'string') return { format: 'text', text: '', faults: [text], notes: [], levels: [] };

  const format = named ?? recogniseFormat(text, options.fileName);
  const content = withoutOtherGames(withPlayerStarts(format.read(text, choice, options), text, options));
  const isEmpty = content.faults.length === 0 && content.levels[Symbol.iterator]().next().done;
  const faults = [...(isEmpty ? [noLevel(text, format)] : content.faults), ...undecoded(text)];
  return { ...content, format: format.name, text, faults };
}

export function dialectChoice({ dialect, legend, keepsWritten }: WrittenReadOptions): DialectChoice {
  const named = dialect === undefined || dialect === 'auto' ? undefined : dialectNamed(dialect);
  const own = legend && dialectFromLegend(legend, named);
  return { dialect: own?.meanings.size ? own : named, keepsWritten };
}

function checkEncoding(encoding: string | undefined): void {
  if (encoding === undefined || isEncoding(encoding)) return;
  throw new FormatOptionError(`There is no encoding "${encoding}". Use a name such as utf-8, gbk or windows-1252.`);
}

function noLevel(text: string, format: FormatDescriptor): ReadFault {
  let message = `The file holds no level. ${format.howToAddLevel}`;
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
