// How fast each format is read, and that ten times the text takes about ten times as long, whatever it holds.
import { mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Finished } from '../../src/bench/process.ts';
import { readPack } from '../../src/formats/read.ts';
import { showsBoard } from '../../src/formats/shows-board.ts';
import type { WriteOptions } from '../../src/formats/write.ts';
import { builtCommand, hold, longPack, scratchFolder, timeNode } from './support.ts';

const MIB = 2 ** 20;
const LEVELS = 5000;
const FORMS: Record<string, WriteOptions> = {
  XSB: { format: 'xsb' },
  'tutorial symbols': { format: 'xsb', dialect: 'o' },
  'run lengths': { format: 'sok', runLengths: true },
  SLC: { format: 'slc' },
  JSON: { format: 'json' },
  PuzzleScript: { format: 'puzzlescript' },
};

/** Each character that some pattern cares about, and some that are repeated together. */
const UNITS = [
  ...' \t\n#@$.*-_|\\/"\'`<>()[]{},;:=!?&%+~0aAl',
  ...[
    'lurd',
    '1,',
    'a ',
    '# ',
    '"a"',
    '\\n',
    '\\1',
    '\\\n',
    '#\n',
    '###\n',
    '1,1,1\n',
    '"###",',
    '> ',
    '<a>',
    '${',
    'a.',
    '/*',
  ],
];
/** What stands around a run: a file's name, and the text before and after. */
const PLACES = [
  ['a.txt', '', ''],
  ['a.txt', '#####\n#@', '$.#\n#####\n'],
  ['a.txt', '#####\n#@$.#\n#####\nSolution: ', 'x\n'],
  ['a.yaml', 'a: "', '"\n'],
  ['a.json', '{"levels": ["', '"]}'],
  ['a.js', 'x = ', ';\n'],
  ['a.js', 'level = "', '";\n'],
  ['a.py', 'level = """', '""".strip()\n'],
  ['a.c', 'int level[] = {', '};\n'],
  ['a.html', '<p>', '</p>'],
  ['a.xml', '<?xml version="1.0"?><Level><L>', '</L></Level>'],
  ['a.sh', '', '\n'],
] as const;
const RUN_LENGTH = 20_000;
/** Below this many microseconds, a time is mostly noise. */
const SHORTEST_TIME = 5000;

/** Files that once crashed a walk, or made it crawl. */
const LONG_FILES: Record<string, (length: number) => string> = {
  'moves.txt': (length: number): string => 'lurd'.repeat(length / 4),
  'row.txt': (length: number): string => `#${'@'.repeat(length)}\n`,
  'backslashes.js': (length: number): string => `a = "${'\\'.repeat(length)}";\n`,
  'octal.c': (length: number): string => `char a[] = "${'\\123'.repeat(length / 4)}";\n`,
  'lines.js': (length: number): string => `a = "${'\\n'.repeat(length / 2)}";\n`,
  'lines.json': (length: number): string => `["${'\\n'.repeat(length / 2)}"]\n`,
  'music.js': (length: number): string => `a = ${dataUri(length)};\n`,
  'music.html': (length: number): string => `<audio src=${dataUri(length)}></audio>\n`,
  'music.json': (length: number): string => `{"music": ${dataUri(length)}}\n`,
  'music.tscn': (length: number): string => `[resource]\ndata = ${dataUri(length)}\n`,
};

function dataUri(length: number): string {
  const noise = Buffer.alloc(0.75 * length).map((_: number, index: number): number => Math.imul(index, index) >>> 7);
  return `"data:audio/ogg;base64,${Buffer.from(noise).toString('base64')}"`;
}

/** The best of some tries, in CPU microseconds. */
function timeOf(work: () => void, tries: number): number {
  const once = (): number => {
    const before = process.cpuUsage();
    work();
    const { user, system } = process.cpuUsage(before);
    return user + system;
  };
  return Math.min(...Array.from({ length: tries }, once));
}

function timeToRead(levels: number, form: WriteOptions): number {
  const bytes = Buffer.from(longPack(levels, form));
  return timeOf((): void => {
    let read = 0;
    for (const { board } of readPack(bytes).levels) if (board) read++;
    if (read !== levels) throw new Error(`Read ${read} of ${levels} levels.`);
  }, 3);
}

function measureFormats(): void {
  for (const [name, form] of Object.entries(FORMS)) {
    const [short, long] = [timeToRead(LEVELS, form), timeToRead(10 * LEVELS, form)];
    const title = `${name}, ${(long / (10 * LEVELS)).toFixed(1)} µs a level; time for ten times as many`;
    hold(title, long / short, 'at most', 15);
  }
}

/** Linear time gives 10, and quadratic time 100. */
function measureRuns(): void {
  for (const [fileName, before, after] of PLACES) {
    const growthOf = (unit: string, tries: number): number => {
      const [short, long] = [RUN_LENGTH, 10 * RUN_LENGTH].map((length: number): number => {
        const text = before + unit.repeat(length / unit.length) + after;
        return timeOf((): unknown => showsBoard(readPack(text, { fileName }), {}), tries);
      });
      return long / Math.max(short, SHORTEST_TIME);
    };
    // Noise makes a single try look worse, and never better.
    const growths = UNITS.map((unit: string): number => {
      const first = growthOf(unit, 1);
      return first > 15 ? growthOf(unit, 3) : first;
    });
    const worst = Math.max(...growths);
    const run = `${JSON.stringify(UNITS[growths.indexOf(worst)])} in ${fileName} after ${JSON.stringify(before)}`;
    hold(`the worst run, ${run}; time for ten times the length`, worst, 'at most', 30);
  }
}

async function measureWalks(): Promise<void> {
  const root = scratchFolder();
  const walk = (name: string, text: string): Promise<Finished> => {
    const folder = mkdtempSync(join(root, name));
    const files = { 'a.xsb': longPack(1), 'game.js': '', [name]: text };
    for (const [file, content] of Object.entries(files)) writeFileSync(join(folder, file), content);
    return timeNode(builtCommand(), 'lint', folder, '--no-config');
  };
  const bare = await walk('empty.txt', '');
  for (const [name, textOf] of Object.entries(LONG_FILES)) {
    const [short, long] = [await walk(name, textOf(MIB)), await walk(name, textOf(10 * MIB))];
    hold(`a walk over ${name} of 1 MiB, in seconds`, short.seconds, 'at most', 2);
    hold('  time for ten times the size', long.seconds / short.seconds, 'at most', 15);
    hold('  its memory, in sizes of the file', ((long.peakMiB ?? 0) - (bare.peakMiB ?? 0)) / 10, 'at most', 10);
  }
}

measureRuns();
await measureWalks();
measureFormats();
