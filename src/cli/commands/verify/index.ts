import { existsSync } from 'node:fs';
import { type Command, Option } from 'commander';
import { decodeBuffer } from 'encoding-sniffer';
import { decodeMoves } from '../../../formats/moves.ts';
import type { Pack, ReadFault } from '../../../formats/types.ts';
import { KEY_LAYOUTS, type KeyLayout } from '../../../game/lurd.ts';

import { parseRuleFlags } from '../../../lint/rule-table.ts';
import { type CheckSettings, makeSettings } from '../../../lint/settings.ts';
import { count } from '../../../lint/wording.ts';
import { safeJson, safeText } from '../../../report/safe-text.ts';
import { EXIT, UsageError } from '../../exit.ts';
import { addReadFlags, collect } from '../../flags.ts';
import { examples } from '../../help.ts';
import { readInput, STANDARD_INPUT } from '../../inputs.ts';
import { type OpenFlags, openPack } from '../../open-pack.ts';
import { type GivenMoves, type VerifyRecord, verifyLevel } from './records.ts';

interface VerifyFlags extends OpenFlags {
  readonly movesFile?: string;
  readonly keys: KeyLayout;
  readonly rule?: readonly string[];
  readonly format: 'text' | 'json' | 'jsonl';
}

export function define(command: Command): void {
  command
    .description('Play a solution and name its first bad move. With no moves given, play those stored in the file.')
    .argument('<file>', 'the level or pack; - for standard input')
    .argument('[moves...]', 'LURD in either case, run lengths allowed; - for standard input')
    .option('--moves-file <file>', 'read the moves from a file')
    .addOption(
      new Option('--keys <layout>', 'the letters that the moves are in')
        .choices(Object.keys(KEY_LAYOUTS))
        .default('lurd'),
    )
    .option('--rule <name=severity>', 'lower a data rule, such as box-goal-count=off; repeatable', collect)
    .addOption(
      new Option('-f, --format <name>', 'the form of the output').choices(['text', 'json', 'jsonl']).default('text'),
    )
    .option('--config <file>', 'the config file, for its legend and rules (default: the nearest)')
    .option('--no-config', 'read no config file');
  addReadFlags(command)
    .addHelpText(
      'after',
      examples({
        'verify level.txt ddllUdlU': 'check a solution',
        'verify pack.xsb --level 3 --keys wasd ssaawsaw': 'check key presses on the third level',
        'verify pack.sok': 'check every solution that the pack holds',
      }),
    )
    .action(async (file: string, moves: string[], flags: VerifyFlags): Promise<void> => {
      process.exitCode = await verify(file, moves, flags);
    });
}

async function verify(file: string, words: readonly string[], flags: VerifyFlags): Promise<number> {
  const given = await givenMoves(file, words, flags);
  const { pack, config } = await openPack(file, flags);
  const settings = makeSettings('solve', config.options, { rules: parseRuleFlags(flags.rule ?? []) });
  const records = recordsOf(file, pack, settings, given);
  const failed = records.filter((record: VerifyRecord): boolean => !record.ok).length;
  const lineOf = flags.format === 'text' ? textOf : safeJson;
  const lines = flags.format === 'json' ? [safeJson(records)] : records.map(lineOf);
  if (flags.format === 'text' && records.length > 1)
    lines.push(`\n${records.length - failed} passed, ${failed} failed.`);
  process.stdout.write(`${lines.join('\n')}\n`);
  return failed > 0 ? EXIT.errors : EXIT.ok;
}

export async function givenMoves(
  file: string,
  words: readonly string[],
  flags: Pick<VerifyFlags, 'movesFile' | 'keys'>,
): Promise<GivenMoves | undefined> {
  if (words.length > 0 && flags.movesFile !== undefined)
    throw new UsageError('give the moves or --moves-file, not both');
  const namesFile =
    words.length === 1 && (words[0] === STANDARD_INPUT || (/[./\\]/.test(words[0]) && existsSync(words[0])));
  const source = namesFile ? words[0] : flags.movesFile;
  if (source === undefined)
    return words.length > 0 ? { moves: decodeMoves(words.join('')), layout: flags.keys } : undefined;
  if (source === STANDARD_INPUT && file === source)
    throw new UsageError('only one of the level and the moves can be -');
  const text = decodeBuffer((await readInput(source)) as Buffer, { defaultEncoding: 'utf8' });
  return { moves: decodeMoves(text), layout: flags.keys };
}

export function recordsOf(file: string, pack: Pack, settings: CheckSettings, given?: GivenMoves): VerifyRecord[] {
  const records = pack.faults
    .filter(({ rule }: ReadFault): boolean => rule !== 'encoding')
    .map(({ message, line, column }: ReadFault): VerifyRecord => {
      return { file, level: null, title: '', status: 'invalid', ok: false, message, line, column };
    });
  let [levels, bare] = [0, 0];
  for (const level of pack.levels) {
    if (given && ++levels > 1) throw new UsageError(`${file} holds several levels. Pick one with --level.`);
    // In a level that could not be read, a stored solution may have been overlooked too.
    if (!given && level.board && level.storedMoves.length === 0) bare++;
    else for (const record of verifyLevel(file, level, settings, given)) records.push(record);
  }
  if (records.length === 0) throw new UsageError(`${file} stores no solution to check. Give the moves after its name.`);
  if (bare > 0) process.stderr.write(`${safeText(file)}: no stored solution for ${count(bare, 'level')}\n`);
  return records;
}

export function textOf({ file, level, ok, message, line, column, board = [] }: VerifyRecord): string {
  const place = ok ? `${file}: ok` : `${file}:${line}:${column}: error`;
  const picture = ok ? [] : board.map((row: string): string => `    ${row}`.trimEnd());
  return [`${place}: ${level === null ? '' : `Level ${level}. `}${message}`, ...picture].map(safeText).join('\n');
}
