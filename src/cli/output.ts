import { fstatSync, writeFileSync } from 'node:fs';
import { isatty } from 'node:tty';
import { fileError } from '../errors.ts';
import { fitResources } from '../run/threads/machine.ts';
import type { Job } from '../run/threads/queue.ts';
import { safeText } from '../safe-text.ts';
import { EXIT } from './exit.ts';

const STANDARD_OUTPUT = 1;
const ERASE_LINE = '\r\x1b[2K';
const STALL_MILLISECONDS = 1000;

let waitsForReader = true;
let isStatusShown = false;
let send: ((text: string) => unknown) | undefined;

/** The one way to write standard output. A write that fails, even in part, ends the process. */
export function writeOutput(text: string): void {
  showStatus('');
  try {
    send ??= openOutput();
    send(text);
  } catch (error) {
    exitOnFailedOutput(error as NodeJS.ErrnoException);
  }
}

function openOutput(): (text: string) => unknown {
  const stats = fstatSync(STANDARD_OUTPUT);
  // On a file, Node's stream takes a short write for a whole one. `writeFileSync` goes on, and so meets the error.
  if (!stats.isFIFO() && !stats.isSocket() && !isatty(STANDARD_OUTPUT))
    return (text: string): void => writeFileSync(STANDARD_OUTPUT, text);
  process.stdout.on('error', exitOnFailedOutput);
  return (text: string): boolean => process.stdout.write(text);
}

function exitOnFailedOutput(error: NodeJS.ErrnoException): never {
  if (error.code === 'EPIPE') process.exit(EXIT.brokenPipe);
  printError(fileError('write', 'the output', error).message);
  process.exit(EXIT.usage);
}

/** A line on standard error. */
export function printError(message: string, label = 'error'): void {
  showStatus('');
  process.stderr.write(`${label}: ${safeText(message)}\n`);
}

/** Puts a line on the terminal that the next call replaces, and that any other output erases. Empty text shows none. */
export function showStatus(text: string): void {
  if (text === '' && !isStatusShown) return;
  // A line that wrapped could not be erased.
  const width = (process.stderr.columns || 80) - 1;
  process.stderr.write(ERASE_LINE + safeText(text).slice(0, width).trimEnd());
  isStatusShown = text !== '';
}

/** Says that a thread failed, and on which level if it was on one. */
export function warnOfFailure(error: unknown, job?: Job): void {
  const subject = job ? `the check of ${job.file}, level ${job.parsed?.number}` : 'a worker thread';
  printError(`${subject} failed: ${error instanceof Error ? error.message : error}`, 'warning');
}

/** Says so if the memory that was asked for does not fit under `ulimit -v`. */
export function warnOfLoweredMemory(wanted: number | undefined): void {
  if (wanted === undefined) return;
  const { memory } = fitResources(1, wanted);
  if (memory < wanted) printError(`ulimit -v leaves room for ${memory} MiB of search memory, not ${wanted}`, 'warning');
}

/** While the reader of standard output lags, a promise that it catches up. */
export function outputBacklog(): Promise<void> | undefined {
  const { stdout } = process;
  if (!stdout.writableNeedDrain || !waitsForReader) return undefined;
  return new Promise((resolve: () => void): unknown => stdout.once('drain', resolve));
}

/** After an interrupt the job must wind up, and save its files, whether or not its output is read. */
export function stopWaitingForReader(): void {
  waitsForReader = false;
  process.stdout.emit('drain');
}

/** Output that is not read would keep the process alive. Ends it once a reader has taken nothing for a while. */
export function exitIfReaderStalls(exitCode: number): void {
  for (const stream of [process.stdout, process.stderr]) {
    // The stream of a file has no timeout, and never waits.
    stream.setTimeout?.(STALL_MILLISECONDS).on('timeout', (): void => {
      if (stream.writableLength > 0) process.exit(exitCode);
    });
  }
}
