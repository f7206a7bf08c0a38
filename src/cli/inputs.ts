import { readFileSync, type Stats, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileError, UsageError } from './exit.ts';

/** A file to read, or standard input. */
export interface Input {
  /** The path as it appears in reports: as the user gave it, or `-`. */
  readonly file: string;
  /** It was found in a folder rather than asked for, so it may well hold no levels. */
  readonly walked: boolean;
}

export const STANDARD_INPUT = '-';

/** Files, folders, globs and `-` as a list of inputs, each once, in an order that is the same on every machine. */
export async function expandPaths(paths: readonly string[]): Promise<Input[]> {
  const inputs = new Map<string, Input>();
  for (const path of paths) {
    for (const input of await expandPath(path)) {
      const key = input.file === STANDARD_INPUT ? input.file : resolve(input.file);
      if (inputs.get(key)?.walked ?? true) inputs.set(key, input);
    }
  }
  return [...inputs.values()];
}

async function expandPath(path: string): Promise<Input[]> {
  if (path === STANDARD_INPUT) return [{ file: path, walked: false }];
  const stats = statOf(path);
  if (stats && !stats.isDirectory()) return [{ file: path, walked: false }];
  const { glob, isDynamicPattern } = await import('tinyglobby');
  if (stats) {
    const names = await glob('**', { cwd: path, ignore: '**/node_modules/**' });
    return names.sort().map((name: string): Input => ({ file: join(path, name), walked: true }));
  }
  if (!isDynamicPattern(path)) throw new UsageError(`cannot read ${path}: no such file or directory`);
  const files = await glob(path, { expandDirectories: false, absolute: path.startsWith('/') });
  if (files.length === 0) throw new UsageError(`no file matches ${path}`);
  return files.sort().map((file: string): Input => ({ file, walked: false }));
}

function statOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch (error) {
    throw fileError('read', path, error);
  }
}

/** The bytes of a file, or of standard input for `-`. */
export async function readInput(file: string): Promise<Uint8Array> {
  try {
    if (file !== STANDARD_INPUT) return readFileSync(file);
    const { buffer } = await import('node:stream/consumers');
    return await buffer(process.stdin);
  } catch (error) {
    throw fileError('read', file, error);
  }
}
