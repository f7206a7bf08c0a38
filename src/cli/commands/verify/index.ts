import { type Command, Option } from 'commander';
import { Grader } from '../../../check/grader.ts';
import { parseRuleFlags } from '../../../check/rule-settings.ts';
import { type CheckSettings, makeSettings } from '../../../check/settings.ts';
import {
  type GivenMoves,
  type GivenProof,
  type VerifyOptions,
  type VerifyRecord,
  verifyLevel,
} from '../../../check/verify-level.ts';
import { UsageError } from '../../../errors.ts';
import { STANDARD_INPUT } from '../../../files/read-file.ts';
import { decodeTypedMoves } from '../../../formats/moves.ts';
import type { Pack, ParsedLevel, ReadFault } from '../../../formats/types.ts';
import { BLOCKED_MOVES, type BlockedMoves, withSolutionsOfNotes } from '../../../formats/verify.ts';
import type { CountUnit } from '../../../game/replay.ts';
import { fitResources } from '../../../run/threads/machine.ts';
import { safeJson, safePath, safeText } from '../../../safe-text.ts';
import { DEFAULT_TIME_LIMIT } from '../../../solver/types.ts';
import { count } from '../../../wording.ts';
import { openPack } from '../../config.ts';
import { EXIT } from '../../exit.ts';
import { examples, parseSeconds, wholeNumber } from '../../flags.ts';
import { outputBacklog, writeOutput } from '../../output.ts';
import { addMovesArguments, givenMoves, type MovesFlags } from './arguments.ts';
import { readProof } from './read-proof.ts';

interface VerifyFlags extends MovesFlags {
  readonly proof?: string;
  readonly blockedMoves: BlockedMoves;
  readonly grade?: boolean;
  readonly minimize?: CountUnit;
  readonly timeLimit?: number;
  readonly workLimit?: number;
  readonly memory?: number;
}

/** A missing answer is graded as an empty one, so that it fails. */
const NO_ANSWER: GivenMoves = { moves: decodeTypedMoves(''), layout: 'lurd' };

export function define(command: Command): void {
  addMovesArguments(command)
    .description('Play a solution and name its first bad move. With no moves given, play those stored in the file.')
    .option('--proof <file>', 'check a certificate of solve --proofs instead; - for standard input')
    .addOption(
      new Option('--blocked-moves <effect>', 'skip lets a move into a wall or a blocked box do nothing')
        .choices(BLOCKED_MOVES)
        .default('fail'),
    )
    .optionsGroup('Grading:')
    .addOption(new Option('--grade', 'add the minimum, and the move at which an answer was lost').conflicts('proof'))
    .addOption(new Option('-m, --minimize <unit>', "the minimum's unit (default: pushes)").choices(['pushes', 'moves']))
    .option('-t, --time-limit <seconds>', 'wall time for each answer; 0 is no limit (default: 10)', parseSeconds)
    .option('--work-limit <units>', 'work for each answer; 0 is no limit (default: none)', wholeNumber(0))
    .option('--memory <mib>', 'search memory (default: fitted to the machine)', wholeNumber(1))
    .addHelpText(
      'after',
      examples({
        'verify level.txt ddllUdlU': 'check a solution',
        'verify pack.xsb --level 3 --keys wasd ssaawsaw': 'check key presses on the third level',
        'verify pack.sok': 'check every solution that the pack holds',
        'verify answers.jsonl --grade --minimize moves --blocked-moves skip': "grade a model's answers",
        'verify pack.xsb --level 3 --proof proof.json': 'check that no solution is shorter than a certificate claims',
      }),
    )
    .action(async (file: string, moves: string[], flags: VerifyFlags): Promise<void> => {
      process.exitCode = await verify(file, moves, flags);
    });
}

async function verify(file: string, words: readonly string[], flags: VerifyFlags): Promise<number> {
  const grader = graderOf(flags);
  const given = (await givenProof(file, words, flags)) ?? (await givenMoves(file, words, flags));
  const { pack, config } = await openPack(file, flags);
  const settings = makeSettings('solve', config.options, { rules: parseRuleFlags(flags.rule ?? []) });
  function* levels(): Generator<ParsedLevel> {
    for (const level of pack.levels) yield withSolutionsOfNotes(level);
  }
  const options = { given, grader, blockedMoves: flags.blockedMoves };
  const records = recordsOf(file, { ...pack, levels: levels() }, settings, options);
  let [total, failed] = [0, 0];
  // Grading takes time, so each record is written as soon as it is ready.
  for (const record of records) {
    if (flags.format === 'json') writeOutput(`${total === 0 ? '[' : ','}${safeJson(record)}`);
    else writeOutput(`${flags.format === 'text' ? textOf(record) : safeJson(record)}\n`);
    total++;
    if (!record.ok) failed++;
    await outputBacklog();
  }
  if (flags.format === 'json') writeOutput(']\n');
  if (flags.format === 'text' && total > 1) writeOutput(`\n${total - failed} passed, ${failed} failed.\n`);
  return failed > 0 ? EXIT.errors : EXIT.ok;
}

function graderOf({ grade, minimize, timeLimit, workLimit, memory }: VerifyFlags): Grader | undefined {
  if (!grade && (minimize ?? timeLimit ?? workLimit ?? memory) !== undefined)
    throw new UsageError('--minimize, --time-limit, --work-limit and --memory need --grade');
  if (!grade) return undefined;
  return new Grader({
    minimize: minimize ?? 'pushes',
    timeLimit: timeLimit ?? DEFAULT_TIME_LIMIT,
    workLimit: workLimit ?? 0,
    memory: fitResources(1, memory).memory,
  });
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

export function* recordsOf(
  file: string,
  pack: Pack,
  settings: CheckSettings,
  options: VerifyOptions,
): Generator<VerifyRecord> {
  const { given } = options;
  const [first, second] = given ? pack.levels : [];
  if (second) throw new UsageError(`${file} holds several levels. Pick one with --level.`);
  const faults = pack.faults.filter(({ rule }: ReadFault): boolean => rule !== 'encoding');
  for (const { message, line, column } of faults)
    yield { file, level: null, title: '', status: 'invalid', ok: false, message, line, column };
  let [checked, bare] = [faults.length, 0];
  for (const level of first ? [first] : pack.levels) {
    // In a level that could not be read, a stored solution may have been overlooked too.
    const isBare = !given && level.board !== undefined && level.storedMoves.length === 0;
    if (isBare && !options.grader) bare++;
    else {
      checked++;
      yield* verifyLevel(file, level, settings, isBare ? { ...options, given: NO_ANSWER } : options);
    }
  }
  if (checked === 0) throw new UsageError(`${file} stores no solution to check. Give the moves after its name.`);
  if (bare > 0) process.stderr.write(`${safePath(file)}: no stored solution for ${count(bare, 'level')}\n`);
}

export function textOf({ file, level, ok, message, line, column, board = [] }: VerifyRecord): string {
  const place = safePath(file) + (ok ? ': ok' : `:${line}:${column}: error`);
  const picture = ok ? [] : board.map((row: string): string => `    ${row}`.trimEnd());
  return [`${place}: ${level === null ? '' : `Level ${level}. `}${message}`, ...picture].map(safeText).join('\n');
}
