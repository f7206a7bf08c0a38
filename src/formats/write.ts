import { type Dialect, dialectFromLegend, dialectNamed, FormatOptionError, XSB } from './dialects.ts';
import type { Legend } from './types.ts';
import type { PackToWrite } from './write/draft.ts';
import { writeJson } from './write/json.ts';
import { GAME_DIALECT, writePuzzleScript } from './write/puzzlescript.ts';
import { writeSlc } from './write/slc.ts';
import { writeText } from './write/text.ts';

export { drawRows } from './draw.ts';
export type { LevelToWrite, MovesToWrite, NoteToWrite, PackToWrite } from './write/draft.ts';

export const WRITE_FORMATS = ['xsb', 'sok', 'slc', 'json', 'puzzlescript'] as const;
export type WriteFormat = (typeof WRITE_FORMATS)[number];

export interface WriteOptions {
  readonly format: WriteFormat;
  /** The symbols to draw boards with: a dialect's name, or a legend. Default: `xsb`. */
  readonly dialect?: string | Legend;
  /** Shortens boards and moves with run lengths, in XSB and SOK. */
  readonly runLengths?: boolean;
}

/** @throws FormatOptionError for options that do not go together. */
export function dialectToWrite({ format, dialect, runLengths }: WriteOptions): Dialect {
  const chosen = typeof dialect === 'object' ? dialectFromLegend(dialect) : dialectNamed(dialect ?? XSB.name);
  if (runLengths && ((format !== 'xsb' && format !== 'sok') || chosen.meanings.get('-') !== 0)) {
    throw new FormatOptionError('Run lengths are for XSB and SOK files in their own symbols only.');
  }
  if (format === 'puzzlescript' && dialect !== undefined && dialect !== format) {
    throw new FormatOptionError('A PuzzleScript game is written with its standard legend. Leave out the dialect.');
  }
  return format === 'puzzlescript' ? GAME_DIALECT : chosen;
}

/** A pack as the text of a file. To learn what the format cannot hold, use `convertPack`. */
export function writePack(pack: PackToWrite, options: WriteOptions): string {
  const { format, runLengths = false } = options;
  const style = { dialect: dialectToWrite(options), runLengths };
  if (format === 'slc') return [...writeSlc(pack, style)].join('');
  if (format === 'json') return [...writeJson(pack, style)].join('');
  if (format === 'puzzlescript') return [...writePuzzleScript(pack)].join('');
  return [...writeText(pack, style, format === 'sok')].join('');
}
