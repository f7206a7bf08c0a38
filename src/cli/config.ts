// Lays a command's flags over the project's config.
import { parseRuleFlags } from '../check/rule-settings.ts';
import { type CheckOptions, type CheckSettings, makeSettings } from '../check/settings.ts';
import { type Config, loadConfig } from '../config/config.ts';
import { packOfFile, readInput } from '../files/read-file.ts';
import type { Pack, ReadOptions } from '../formats/types.ts';
import { ruleNamed } from '../lint/rule-table.ts';
import type { ReadFlags, RunFlags } from './flags.ts';

export type OpenFlags = ReadFlags & Pick<RunFlags, 'config'>;

const NO_CONFIG: Config = { paths: [], options: {}, read: {} };

export async function configOf({ config }: Pick<RunFlags, 'config'>): Promise<Config> {
  return config === false ? NO_CONFIG : await loadConfig(config);
}

export function checkOptionsOf(flags: Partial<RunFlags>): CheckOptions {
  const { minimize, algorithm, timeLimit, workLimit, memory, without, keys, suggest, rule = [] } = flags;
  return { minimize, algorithm, timeLimit, workLimit, memory, without, keys, suggest, rules: parseRuleFlags(rule) };
}

/** `--dialect` replaces the symbols of the config's legend, but not how it reads points. */
export function readOptionsOf({ dialect, encoding }: ReadFlags, { read }: Config): ReadOptions {
  const { pointOrder, pointsFrom, yAxis } = read.legend ?? {};
  const legend = read.legend && dialect && dialect !== 'auto' ? { pointOrder, pointsFrom, yAxis } : read.legend;
  return { ...read, legend, dialect: dialect ?? read.dialect, encoding: encoding ?? read.encoding };
}

/** A config's budgets and other rules are for `lint`. What its game accepts as a level holds here too. */
export function solveSettingsOf(flags: Partial<RunFlags>, { options: { rules = {}, memory } }: Config): CheckSettings {
  const ofData = Object.entries(rules).filter(
    ([name]: [string, unknown]): boolean => ruleNamed(name).dataFault === 'playable',
  );
  return makeSettings('solve', { rules: Object.fromEntries(ofData), memory }, checkOptionsOf(flags));
}

/** Reads one file, and keeps the levels that `--level` picks. */
export async function openPack(file: string, flags: OpenFlags): Promise<{ pack: Pack; config: Config }> {
  const config = await configOf(flags);
  const pack = packOfFile(file, await readInput(file), readOptionsOf(flags, config));
  return { pack: flags.level?.pick(pack, file) ?? pack, config };
}
