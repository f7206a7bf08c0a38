import { Command, CommanderError, type Option } from 'commander';
import yargsParser from 'yargs-parser';
import type { Contender } from '../../../bench/types.ts';
import { UsageError } from '../../../errors.ts';
import { addSearchFlags, type SearchFlags } from '../../flags.ts';

/** Reads a value of `--engine`: the search flags of `solve`, laid over `shared`, and an optional `--name`. */
export function parseEngine(text: string, shared: SearchFlags): Contender {
  const checker = addSearchFlags(new Command())
    .exitOverride()
    .configureOutput({ outputError: (): void => {} });
  const { options } = checker;
  const shortNames = options.flatMap((option: Option): [string, string][] =>
    option.short ? [[option.name(), option.short.slice(1)]] : [],
  );
  const known = ['name', ...options.map((option: Option): string => option.name())];
  const { _: strays, ...given } = yargsParser(text, {
    string: known,
    alias: Object.fromEntries(shortNames),
    configuration: {
      'camel-case-expansion': false,
      'dot-notation': false,
      'boolean-negation': false,
      'strip-aliased': true,
    },
  });
  const fail = (message: string): never => {
    throw new UsageError(`--engine '${text}': ${message}`);
  };
  const [unknown] = [...Object.keys(given).filter((flag: string): boolean => !known.includes(flag)), ...strays];
  if (unknown !== undefined) fail(`"${unknown}" is not one of --${known.join(', --')}`);

  const words = options.flatMap((option: Option): string[] => {
    const inherited = [shared[option.attributeName() as keyof SearchFlags] ?? []].flat();
    const values = [...inherited, ...[given[option.name()] ?? []].flat()];
    const kept = ['without', 'only'].includes(option.name()) ? values : values.slice(-1);
    return kept.flatMap((value: unknown): string[] => [`--${option.name()}`, String(value)]);
  });
  try {
    checker.parse(words, { from: 'user' });
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    fail(error.message.replace(/^error: /, ''));
  }
  return { name: [given.name].flat().at(-1) || text.trim() || 'sokoban-solve', kind: 'engine', words };
}
