// How fast each format is read, and that ten times the levels take about ten times as long.
import { readPack } from '../../src/formats/read.ts';
import type { WriteOptions } from '../../src/formats/write.ts';
import { hold, longPack } from './support.ts';

const LEVELS = 5000;
const FORMS: Record<string, WriteOptions> = {
  XSB: { format: 'xsb' },
  'tutorial symbols': { format: 'xsb', dialect: 'o' },
  'run lengths': { format: 'sok', runLengths: true },
  SLC: { format: 'slc' },
  JSON: { format: 'json' },
  PuzzleScript: { format: 'puzzlescript' },
};

/** The best of three, in CPU microseconds. */
function timeToRead(levels: number, form: WriteOptions): number {
  const bytes = Buffer.from(longPack(levels, form));
  const once = (): number => {
    const before = process.cpuUsage();
    let read = 0;
    for (const { board } of readPack(bytes).levels) if (board) read++;
    if (read !== levels) throw new Error(`Read ${read} of ${levels} levels.`);
    const { user, system } = process.cpuUsage(before);
    return user + system;
  };
  return Math.min(once(), once(), once());
}

for (const [name, form] of Object.entries(FORMS)) {
  const [short, long] = [timeToRead(LEVELS, form), timeToRead(10 * LEVELS, form)];
  hold(
    `${name}, ${(long / (10 * LEVELS)).toFixed(1)} µs a level; time for ten times as many`,
    long / short,
    'at most',
    15,
  );
}
