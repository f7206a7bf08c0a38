// Lays a command's flags over the project's config.
import { parseRuleFlags } from '../check/rule-settings.ts';
import { type CheckOptions, type CheckSettings, makeSettings } from '../check/settings.ts';
import { type Config, loadConfig } from '../config/config.ts';
import { withDeclared } from '../config/declarations.ts';
import { DeclaredFiles } from '../files/declared.ts';
import type { Input } from '../files/inputs.ts';
import { LevelSource } from '../files/level-source.ts';
import { packOfFile, readInput } from '../files/read-file.ts';
import type { Pack, ReadOptions } from '../formats/types.ts';
import { ruleNamed } from '../lint/rule-table.ts';
import { type ReadFlags, type RunFlags, searchesLeftOut } from './flags.ts';

export type OpenFlags = ReadFlags & Pick<RunFlags, 'config'>;

/** A config, with the files that it declares. */
export interface Project extends Config {
  readonly declared: DeclaredFiles;
}

const NO_CONFIG: Config = { paths: [], options: {}, read: {} };

export async function configOf(flags: Pick<RunFlags, 'config'>): Promise<Project> {
  const config = flags.config === false ? NO_CONFIG : await loadConfig(flags.config);
  return { ...config, declared: await DeclaredFiles.of(config) };
}

export function checkOptionsOf(flags: Partial<RunFlags>): CheckOptions {
  const { minimize, algorithm, timeLimit, workLimit, memory, keys, suggest, rule = [] } = flags;
  const without = searchesLeftOut(flags);
  return { minimize, algorithm, timeLimit, workLimit, memory, without, keys, suggest, rules: parseRuleFlags(rule) };
}

/** `--dialect` replaces the symbols of the config's legend, but not how it reads points. */
export function readOptionsOf({ dialect, encoding }: ReadFlags, project: Project, file?: string): ReadOptions {
  const read = withDeclared(project.read, file === undefined ? undefined : project.declared.optionsOf(file));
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

/** Each file is read as the config says of it. */
export function openInputs(inputs: readonly Input[], flags: ReadFlags, project: Project): Promise<LevelSource> {
  return LevelSource.open(inputs, (file: string): ReadOptions => readOptionsOf(flags, project, file), flags.level);
}

/** Reads one file, and keeps the levels that `--level` picks. */
export async function openPack(file: string, flags: OpenFlags): Promise<{ pack: Pack; config: Config }> {
  const config = await configOf(flags);
  const pack = packOfFile(file, await readInput(file), readOptionsOf(flags, config, file));
  return { pack: flags.level?.pick(pack, file) ?? pack, config };
}
