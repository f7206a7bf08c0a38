import type { Command } from 'commander';
import type { Config } from '../../lint/config.ts';
import { ruleNamed } from '../../lint/rule-table.ts';
import { type CheckOptions, makeSettings } from '../../lint/settings.ts';
import { addReadFlags, addSearchFlags } from '../flags.ts';
import { examples } from '../help.ts';
import { expandPaths } from '../inputs.ts';
import { interruptible } from '../interrupt.ts';
import { LevelSource } from '../run/level-source.ts';
import { Run } from '../run/run.ts';
import { addRunFlags, checkOptionsOf, configOf, type RunFlags, readOptionsOf } from '../run/run-flags.ts';

export function define(command: Command): void {
  command
    .description('Find whether each level can be solved, in how few pushes, and what is wrong with its data.')
    .argument('<path...>', 'files, folders or globs; - for standard input')
    .option('-s, --show-solutions', "print the solutions of a pack's levels too");
  addReadFlags(command.optionsGroup('Reading:'));
  addSearchFlags(command.optionsGroup('Search:'));
  addRunFlags(command)
    .addHelpText(
      'after',
      examples({
        'level.txt': 'the fewest pushes, proved, with a solution',
        'level.txt --minimize moves --keys wasd': 'the fewest moves, as key presses for a game',
        'pack.slc --level 3,5-9 --time-limit 60': 'some levels of a pack, with a minute for each',
        'packs/ --minimize none --format jsonl': 'any solution to every level in a folder, for a script',
      }),
    )
    .action(solve);
}

async function solve(paths: readonly string[], flags: RunFlags): Promise<void> {
  const config = await configOf(flags);
  const settings = makeSettings('solve', gameRulesOf(config), checkOptionsOf(flags));
  const source = await LevelSource.open(await expandPaths(paths), readOptionsOf(flags, config), flags.level);
  process.exitCode = await interruptible(
    (signal: AbortSignal): Promise<number> => new Run({ source, settings, flags }, signal).exitCode(),
  );
}

/** A config's budgets and other rules are for `lint`. What its game accepts as a level holds here too. */
function gameRulesOf({ options: { rules = {}, memory } }: Config): CheckOptions {
  const ofData = Object.entries(rules).filter(
    ([name]: [string, unknown]): boolean => ruleNamed(name).dataFault === 'playable',
  );
  return { rules: Object.fromEntries(ofData), memory };
}
