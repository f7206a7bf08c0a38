// Every named file is written here, whole or not at all. A failure throws a `UsageError` that names its cause.
// write-file-atomic would not do: it takes a short write, as on a full disk, for a whole one.
import {
  closeSync,
  existsSync,
  fchmodSync,
  fstatSync,
  fsyncSync,
  ftruncateSync,
  lstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  readlinkSync,
  readSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { hostname } from 'node:os';
import { basename, dirname, isAbsolute, sep } from 'node:path';
import { fileError, UsageError } from './errors.ts';

/** No write takes this long, so a lock of this age was left by a run that died on another machine. */
const ABANDONED_MILLISECONDS = 30_000;
/** A lock names no holder only for an instant, as it is taken or released. */
const EMPTY_MILLISECONDS = 2_000;
const RETRY_MILLISECONDS = 20;
/** On Windows a virus scanner or an indexer keeps a new file open for a moment, which blocks a change to it. */
const BUSY_CODES = ['EPERM', 'EBUSY'];
const BUSY_RETRIES = 100;
const LINE_FEED = 0x0a;

/** Writes a command's result. A file that exists is refused unless `replace` is set; a pipe or device is written to. */
export function writeFile(path: string, text: string, { replace = false }: { replace?: boolean } = {}): void {
  writing(path, (): void => {
    if (statSync(path, { throwIfNoEntry: false })?.isFile() === false) writeFileSync(path, text);
    else {
      writeByRenaming(path, (): string => {
        if (replace || !lstatSync(path, { throwIfNoEntry: false })) return text;
        throw new UsageError(`${path} exists already. Name a new file.`);
      });
    }
  });
}

/**
 * Rewrites a file that runs share, making it and its folder if need be. `makeText` is called under the file's lock, so
 * no other run changes what it reads from the file.
 */
export function replaceFile(path: string, makeText: () => string): void {
  writing(path, (): void => {
    mkdirSync(dirname(targetOf(path)), { recursive: true });
    writeByRenaming(path, makeText);
  });
}

/** Adds lines to a file that runs share. Adds none and gives false if the file ends in mid-line, as a kill may leave it. */
export function appendLines(path: string, lines: string): boolean {
  const append = (descriptor: number): boolean => {
    const { size } = fstatSync(descriptor);
    const lastByte = Uint8Array.of(LINE_FEED);
    if (size > 0) readSync(descriptor, lastByte, 0, 1, size - 1);
    if (lastByte[0] !== LINE_FEED) return false;
    try {
      writeFileSync(descriptor, lines);
      return true;
    } catch (error) {
      ftruncateSync(descriptor, size);
      throw error;
    }
  };
  return writing(path, (): boolean => withLock(path, (target: string): boolean => withOpen(target, 'a+', append)));
}

function writing<Result>(path: string, write: () => Result): Result {
  try {
    return write();
  } catch (error) {
    throw (error as NodeJS.ErrnoException).syscall ? fileError('write', path, error) : error;
  }
}

/** A kill or a full disk at any moment leaves the old file or the new one. */
function writeByRenaming(path: string, makeText: () => string): void {
  withLock(path, (target: string, draft: string): void => {
    withOpen(draft, 'w', (descriptor: number): void => {
      writeFileSync(descriptor, makeText());
      if (existsSync(target)) fchmodSync(descriptor, statSync(target).mode);
      fsyncSync(descriptor);
    });
    whenNotBusy((): void => renameSync(draft, target));
  });
}

function withOpen<Result>(path: string, flags: string, use: (descriptor: number) => Result): Result {
  const descriptor = openSync(path, flags);
  try {
    return use(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** The lock is a folder beside the file. It holds one draft, named for its holder, which goes when the lock does. */
function withLock<Result>(path: string, use: (target: string, draft: string) => Result): Result {
  const target = targetOf(path);
  const lock = beside(target, `.${basename(target)}.lock`);
  const draft = `${lock}${sep}${process.pid}@${hostname()}`;
  const release = (): void => whenNotBusy((): void => rmSync(lock, { recursive: true, force: true }));
  while (failsWith(['EEXIST'], (): void => whenNotBusy((): void => mkdirSync(lock)))) {
    // The holder may release it while we look.
    failsWith(['ENOENT'], (): void => {
      if (!lstatSync(lock).isDirectory())
        throw new UsageError(`cannot write ${path}: ${lock} is in the place of its lock. Remove that.`);
      if (isAbandoned(lock)) release();
      else pause();
    });
  }
  try {
    closeSync(openSync(draft, 'wx'));
    return use(target, draft);
  } finally {
    release();
  }
}

/** The file that a path names once its links are followed. Unlike `realpath`, it need not exist. */
function targetOf(path: string): string {
  // This throws for links that form a loop.
  statSync(path, { throwIfNoEntry: false });
  if (!lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return path;
  const linked = readlinkSync(path);
  return targetOf(isAbsolute(linked) ? linked : beside(path, linked));
}

/** `path.join` would resolve a `..` by the names alone, which goes wrong after a linked folder. */
function beside(path: string, name: string): string {
  return `${dirname(path)}${sep}${name}`;
}

function isAbandoned(lock: string): boolean {
  const [pid, host] = readdirSync(lock)[0]?.split('@') ?? [];
  const age = Math.abs(Date.now() - statSync(lock).mtimeMs);
  if (host === hostname() && !isRunning(Number(pid))) return true;
  return age > (pid === undefined ? EMPTY_MILLISECONDS : ABANDONED_MILLISECONDS);
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'ESRCH';
  }
}

function whenNotBusy(change: () => void): void {
  for (let retries = 0; retries < BUSY_RETRIES; retries++) {
    if (!failsWith(BUSY_CODES, change)) return;
    pause();
  }
  change();
}

function pause(): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_MILLISECONDS);
}

function failsWith(codes: readonly string[], action: () => unknown): boolean {
  try {
    action();
    return false;
  } catch (error) {
    if (codes.includes((error as NodeJS.ErrnoException).code ?? '')) return true;
    throw error;
  }
}
