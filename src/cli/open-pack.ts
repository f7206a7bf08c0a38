import { readPack } from '../formats/read.ts';
import type { Legend, Pack } from '../formats/types.ts';
import { loadConfig } from '../lint/config.ts';
import type { ReadFlags } from './flags.ts';
import { readInput } from './inputs.ts';

export interface OpenFlags extends ReadFlags {
  /** A config file's path, or false for none. Default: the nearest. */
  readonly config?: string | false;
}

/** Reads one file as the flags and the project's config say, and keeps the levels that `--level` picks. */
export async function openPack(file: string, flags: OpenFlags): Promise<{ pack: Pack; legend?: Legend }> {
  const configured = flags.config === false ? {} : (await loadConfig(flags.config)).read;
  const { dialect = configured.dialect, encoding = configured.encoding } = flags;
  const { legend } = configured;
  const pack = readPack(await readInput(file), { dialect, encoding, legend, fileName: file });
  // A file with no level at all has a fault that says more than "no such level".
  const isEmpty = pack.levels[Symbol.iterator]().next().done;
  return { pack: flags.level && !isEmpty ? { ...pack, levels: flags.level.pick(pack.levels, file) } : pack, legend };
}
