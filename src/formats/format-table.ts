import { EXPORT_ADVICE, INIT_ADVICE } from './advice.ts';
import { FormatOptionError } from './dialects.ts';
import { extensionOf } from './extensions.ts';
import { reshapedInJson, reshapedInSlc } from './foreign-fields.ts';
import type { FileSample, FormatDescriptor, PackWriter, WriteFormat } from './format.ts';
import { readJson } from './json/read-json.ts';
import { isJsonLines, readJsonLines } from './json/read-json-lines.ts';
import { isPuzzleScript, readPuzzleScript } from './puzzlescript/read-puzzlescript.ts';
import type { DialectChoice } from './recognise.ts';
import { readSlc } from './slc.ts';
import { LANGUAGE_NAMES, SOURCE_EXTENSIONS } from './source/languages.ts';
import { readNotebook } from './source/read-notebook.ts';
import { isSource, readSource } from './source/read-source.ts';
import { readOneLineBoards } from './text/one-line-boards.ts';
import { isTiledMap, isTileset, readTiled } from './tiled/read-tiled.ts';
import type { PackContent, PackFormat, ReadOptions } from './types.ts';
import { OTHER_CODE_EXTENSIONS, readOtherCode, readTextOrUnknown } from './unknown-syntax.ts';
import { writeJson } from './write/json.ts';
import type { PackToWrite, Style } from './write/pack-to-write.ts';
import { GAME_DIALECT, writePuzzleScript } from './write/puzzlescript.ts';
import { writeSlc } from './write/slc.ts';
import { writeText } from './write/text.ts';

const TILED: FormatDescriptor = {
  name: 'tiled',
  title: 'a Tiled map',
  levelExtensions: ['.tmx', '.tmj'],
  sharedExtensions: [],
  recognises: isTiledMap,
  read: readTiled,
  howToAddLevel: 'Draw one in Tiled.',
  writers: [],
};

/** It never holds a level, and is here so that it is not taken for a file that should. */
const TILESET: FormatDescriptor = {
  name: 'tileset',
  title: 'a Tiled tileset or template',
  levelExtensions: [],
  sharedExtensions: ['.tsj', '.tx', '.tj'],
  recognises: isTileset,
  read: (): PackContent => ({ faults: [], notes: [], levels: [] }),
  howToAddLevel: 'It is a Tiled tileset or template: name a map that uses it.',
  writers: [],
};

const SLC: FormatDescriptor = {
  name: 'slc',
  title: 'SLC',
  levelExtensions: ['.slc'],
  sharedExtensions: ['.xml'],
  recognises: ({ start, extension }: FileSample): boolean =>
    /^<(?:\?xml|!--|!DOCTYPE|SokobanLevels)/.test(start) || (hasExtension(SLC, extension) && start.startsWith('<')),
  read: readSlc,
  howToAddLevel: 'Add a <Level> with an <L> for each row.',
  lossOfReading: reshapedInSlc,
  writers: [{ name: 'slc', title: 'SLC', extensions: ['.slc'], write: writeSlc, hidesDetails: true }],
};

const JSON_FORMAT: FormatDescriptor = {
  name: 'json',
  title: 'JSON',
  levelExtensions: [],
  sharedExtensions: ['.json', '.jsonc'],
  recognises: ({ start, extension }: FileSample): boolean =>
    /^(?:\{\s*"|\[\s*[["{])/.test(start) || (hasExtension(JSON_FORMAT, extension) && /^[[{/]/.test(start)),
  read: readJson,
  howToAddLevel: `Add one as {"rows": ["#####", "#@$.#", "#####"]}, or give a legend for its symbols.${INIT_ADVICE}`,
  lossOfReading: reshapedInJson,
  writers: [{ name: 'json', title: 'JSON', extensions: ['.json'], write: writeJson }],
};

const JSON_LINES: FormatDescriptor = {
  name: 'jsonl',
  title: 'JSON Lines',
  levelExtensions: [],
  sharedExtensions: ['.jsonl', '.ndjson'],
  recognises: ({ text, start, extension }: FileSample): boolean =>
    (hasExtension(JSON_LINES, extension) && /^[[{"]/m.test(start)) || isJsonLines(text),
  read: readJsonLines,
  howToAddLevel: 'Write one a line, as {"rows": ["#####", "#@$.#", "#####"]}.',
  lossOfReading: reshapedInJson,
  writers: [],
};

const SOURCE: FormatDescriptor = {
  name: 'source',
  title: 'source code',
  levelExtensions: [],
  sharedExtensions: SOURCE_EXTENSIONS,
  isCode: true,
  recognises: isSource,
  read: readSource,
  howToAddLevel: `Write one as a literal, such as ["#####", "#@$.#", "#####"].${INIT_ADVICE}`,
  lossOfReading: (): string => 'The code around the levels is left out',
  writers: [],
};

const NOTEBOOK: FormatDescriptor = {
  ...SOURCE,
  name: 'notebook',
  title: 'a notebook',
  sharedExtensions: ['.ipynb'],
  recognises: ({ extension }: FileSample): boolean => hasExtension(NOTEBOOK, extension),
  read: readNotebook,
};

const OTHER_CODE: FormatDescriptor = {
  ...SOURCE,
  name: 'other-code',
  sharedExtensions: OTHER_CODE_EXTENSIONS,
  recognises: ({ extension }: FileSample): boolean => hasExtension(OTHER_CODE, extension),
  read: readOtherCode,
  howToAddLevel: `Its language is not known. Give it a "format" in the config, or ${EXPORT_ADVICE}.`,
};

const PUZZLESCRIPT: FormatDescriptor = {
  name: 'puzzlescript',
  title: 'PuzzleScript',
  levelExtensions: [],
  sharedExtensions: [],
  recognises: ({ text }: FileSample): boolean => isPuzzleScript(text),
  read: readPuzzleScript,
  howToAddLevel: 'Add one under LEVELS.',
  lossOfReading: (): string => "The game's objects, rules, comments and closing message are left out",
  writers: [
    {
      name: 'puzzlescript',
      title: 'PuzzleScript',
      extensions: ['.puzzlescript'],
      write: writePuzzleScript,
      dialect: GAME_DIALECT,
    },
  ],
};

const TEXT: FormatDescriptor = {
  name: 'text',
  title: 'plain text',
  levelExtensions: ['.xsb', '.sok'],
  sharedExtensions: ['.txt', '.csv', '.tsv', '.md'],
  recognises: (): boolean => true,
  read(text: string, choice: DialectChoice, options: ReadOptions): PackContent {
    if (options.width !== undefined) return readOneLineBoards(text, choice, options.width);
    const extension = extensionOf(options.fileName ?? '');
    const isText = options.format === 'text' || extension === '' || hasExtension(TEXT, extension);
    return readTextOrUnknown(text, choice, options, isText);
  },
  howToAddLevel: `Draw one with # wall, @ player, $ box and . goal, or give a legend for its symbols.${INIT_ADVICE}`,
  writers: [
    {
      name: 'xsb',
      title: 'XSB',
      extensions: ['.xsb', '.txt'],
      write: (pack: PackToWrite, style: Style): Iterable<string> => writeText(pack, style, false),
      holdsRunLengths: true,
    },
    {
      name: 'sok',
      title: 'SOK',
      extensions: ['.sok'],
      write: (pack: PackToWrite, style: Style): Iterable<string> => writeText(pack, style, true),
      holdsRunLengths: true,
    },
  ],
};

/** A file is in the first of these that recognises it. */
const FORMATS: readonly FormatDescriptor[] = [
  NOTEBOOK,
  TILED,
  TILESET,
  SOURCE,
  SLC,
  JSON_LINES,
  JSON_FORMAT,
  PUZZLESCRIPT,
  OTHER_CODE,
  TEXT,
];

/** The values of `format` that are no language. */
const NAMED_FORMATS = [TEXT, SLC, JSON_FORMAT, JSON_LINES, PUZZLESCRIPT, TILED, NOTEBOOK];

export const WRITERS: readonly PackWriter[] = FORMATS.flatMap(
  (format: FormatDescriptor): readonly PackWriter[] => format.writers,
);

export function formatNamed(name: PackFormat): FormatDescriptor {
  return FORMATS.find((format: FormatDescriptor): boolean => format.name === name) as FormatDescriptor;
}

/** @throws FormatOptionError if `format` is no format and no language. */
export function formatOfOption(format: string): FormatDescriptor {
  const found = LANGUAGE_NAMES.includes(format)
    ? SOURCE
    : NAMED_FORMATS.find(({ name }: FormatDescriptor): boolean => name === format);
  if (found) return found;
  const names = [...NAMED_FORMATS.map(({ name }: FormatDescriptor): string => name), ...LANGUAGE_NAMES];
  throw new FormatOptionError(`There is no format "${format}" to read. Use one of ${names.sort().join(', ')}.`);
}

export function recogniseFormat(text: string, fileName = ''): FormatDescriptor {
  const start = text.slice(0, 4096).replace(/^(?:\s|\/\/.*\n)+/, '');
  const sample = { text, start, extension: extensionOf(fileName) };
  return FORMATS.find((format: FormatDescriptor): boolean => format.recognises(sample)) as FormatDescriptor;
}

/** The format that a file's name suggests, if any. */
export function formatOfName(fileName: string): FormatDescriptor | undefined {
  const extension = extensionOf(fileName);
  return FORMATS.find((format: FormatDescriptor): boolean => hasExtension(format, extension));
}

/** By its extension, the file holds levels or is broken. */
export function hasLevelExtension(fileName: string): boolean {
  return formatOfName(fileName)?.levelExtensions.includes(extensionOf(fileName)) ?? false;
}

/** How to write a file of this name, if its extension says. */
export function writeFormatOfName(fileName: string): WriteFormat | undefined {
  const extension = extensionOf(fileName);
  return WRITERS.find((writer: PackWriter): boolean => writer.extensions.includes(extension))?.name;
}

function hasExtension({ levelExtensions, sharedExtensions }: FormatDescriptor, extension: string): boolean {
  return levelExtensions.includes(extension) || sharedExtensions.includes(extension);
}
