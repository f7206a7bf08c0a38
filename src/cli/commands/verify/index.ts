import type { Command } from 'commander';
import { parseRuleFlags } from '../../../check/rule-settings.ts';
import { type CheckSettings, makeSettings } from '../../../check/settings.ts';
import { type GivenMoves, type GivenProof, type VerifyRecord, verifyLevel } from '../../../check/verify-level.ts';
import { UsageError } from '../../../errors.ts';
import { STANDARD_INPUT } from '../../../files/read-file.ts';
import type { Pack, ParsedLevel, ReadFault } from '../../../formats/types.ts';
import { withEmptySolutions } from '../../../formats/verify.ts';
import { safeJson, safePath, safeText } from '../../../safe-text.ts';
import { count } from '../../../wording.ts';
import { openPack } from '../../config.ts';
import { EXIT } from '../../exit.ts';
import { examples } from '../../flags.ts';
import { writeOutput } from '../../output.ts';
import { addMovesArguments, givenMoves, type MovesFlags } from './arguments.ts';
import { readProof } from './read-proof.ts';

interface VerifyFlags extends MovesFlags {
  readonly proof?: string;
}

export function define(command: Command): void {
  addMovesArguments(command)
    .description('Play a solution and name its first bad move. With no moves given, play those stored in the file.')
    .option('--proof <file>', 'check a certificate of solve --proofs instead; - for standard input')
    .addHelpText(
      'after',
      examples({
        'verify level.txt ddllUdlU': 'check a solution',
        'verify pack.xsb --level 3 --keys wasd ssaawsaw': 'check key presses on the third level',
        'verify pack.sok': 'check every solution that the pack holds',
        'verify pack.xsb --level 3 --proof proof.json': 'check that no solution is shorter than a certificate claims',
      }),
    )
    .action(async (file: string, moves: string[], flags: VerifyFlags): Promise<void> => {
      process.exitCode = await verify(file, moves, flags);
    });
}

async function verify(file: string, words: readonly string[], flags: VerifyFlags): Promise<number> {
  const given = (await givenProof(file, words, flags)) ?? (await givenMoves(file, words, flags));
  const { pack, config } = await openPack(file, flags);
  const settings = makeSettings('solve', config.options, { rules: parseRuleFlags(flags.rule ?? []) });
  function* levels(): Generator<ParsedLevel> {
    for (const level of pack.levels) yield withEmptySolutions(level);
  }
  const records = recordsOf(file, { ...pack, levels: levels() }, settings, given);
  const failed = records.filter((record: VerifyRecord): boolean => !record.ok).length;
  const lineOf = flags.format === 'text' ? textOf : safeJson;
  const lines = flags.format === 'json' ? [safeJson(records)] : records.map(lineOf);
  if (flags.format === 'text' && records.length > 1)
    lines.push(`\n${records.length - failed} passed, ${failed} failed.`);
  writeOutput(`${lines.join('\n')}\n`);
  return failed > 0 ? EXIT.errors : EXIT.ok;
}

async function givenProof(
  file: string,
  words: readonly string[],
  { proof, movesFile }: VerifyFlags,
): Promise<GivenProof | undefined> {
  if (proof === undefined) return undefined;
  if (words.length > 0 || movesFile !== undefined) throw new UsageError('give moves or --proof, not both');
  if (proof === '') throw new UsageError('--proof needs the name of a file');
  if (proof === STANDARD_INPUT && file === proof) throw new UsageError('only one of the level and the proof can be -');
  return { certificate: await readProof(proof) };
}

export function recordsOf(
  file: string,
  pack: Pack,
  settings: CheckSettings,
  given?: GivenMoves | GivenProof,
): VerifyRecord[] {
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
  if (bare > 0) process.stderr.write(`${safePath(file)}: no stored solution for ${count(bare, 'level')}\n`);
  return records;
}

export function textOf({ file, level, ok, message, line, column, board = [] }: VerifyRecord): string {
  const place = safePath(file) + (ok ? ': ok' : `:${line}:${column}: error`);
  const picture = ok ? [] : board.map((row: string): string => `    ${row}`.trimEnd());
  return [`${place}: ${level === null ? '' : `Level ${level}. `}${message}`, ...picture].map(safeText).join('\n');
}
