import type { Dialect } from './dialects.ts';
import type { DialectChoice } from './recognise.ts';
import type { PackContent, PackFormat, ReadOptions } from './types.ts';
import type { PackToWrite, Style } from './write/pack-to-write.ts';

/** What a file's format is recognised by. */
export interface FileSample {
  readonly text: string;
  /** The first few thousand characters, without leading white space and `//` comments. */
  readonly start: string;
  /** Of the file's name, in lower case and with its dot; empty if it has none. */
  readonly extension: string;
}

/** All that the rest of the program knows about one file format. */
export interface FormatDescriptor {
  readonly name: PackFormat;
  /** Its name in messages. */
  readonly title: string;
  /** Only level files have these extensions, so such a file without a level is broken. */
  readonly levelExtensions: readonly string[];
  /** Level files share these extensions with other kinds of file. */
  readonly sharedExtensions: readonly string[];
  /** It is a program's source, which need not hold any level. */
  readonly isCode?: boolean;
  readonly recognises: (file: FileSample) => boolean;
  readonly read: (text: string, choice: DialectChoice, options: ReadOptions) => PackContent;
  /** The remedy for a file that holds no level. */
  readonly howToAddLevel: string;
  /** Says what this file holds that reading drops or reshapes, so that any conversion loses it. */
  readonly lossOfReading?: (text: string) => string | undefined;
  /** None if the format is input only: such a file is never overwritten. */
  readonly writers: readonly PackWriter[];
}

export type WriteFormat = 'xsb' | 'sok' | 'slc' | 'json' | 'puzzlescript';

/** One way to write a format. What it cannot hold is found by reading its output back. */
export interface PackWriter {
  readonly name: WriteFormat;
  /** Its name in messages. */
  readonly title: string;
  /** An output file with one of these extensions is written this way. */
  readonly extensions: readonly string[];
  readonly write: (pack: PackToWrite, style: Style) => Iterable<string>;
  /** The only symbols that it draws with, if it has no choice of them. */
  readonly dialect?: Dialect;
  readonly holdsRunLengths?: boolean;
  /** A level's notes, but for its author, and its solutions go into comments that only this program reads. */
  readonly hidesDetails?: boolean;
}
