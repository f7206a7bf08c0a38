import type { Command } from 'commander';
import { Adviser } from '../../adviser/adviser.ts';
import { checkData } from '../../check/check-data.ts';
import { emptyFileRecord } from '../../check/check-file.ts';
import { checkLevel } from '../../check/check-level.ts';
import { type Excerpt, Excerpter } from '../../check/excerpts.ts';
import type { LevelRecord, Problem } from '../../check/record.ts';
import { UsageError } from '../../errors.ts';
import { STANDARD_INPUT } from '../../files/read-file.ts';
import type { Pack, ParsedLevel } from '../../formats/types.ts';
import type { Level } from '../../game/level.ts';
import { BackgroundSolver } from '../../play/background-solver.ts';
import { playPiped } from '../../play/piped.ts';
import { drawBoard } from '../../play/screen.ts';
import { Session } from '../../play/session.ts';
import { recordOf, statusOf } from '../../play/status.ts';
import { playOnTerminal } from '../../play/terminal.ts';
import { textReporter } from '../../report/text.ts';
import { safeText } from '../../safe-text.ts';
import { DEFAULT_TIME_LIMIT } from '../../solver/types.ts';
import { openPack, solveSettingsOf } from '../config.ts';
import { EXIT } from '../exit.ts';
import {
  addConfigFlags,
  addReadFlags,
  examples,
  keysOption,
  parseSeconds,
  type RunFlags,
  ruleOption,
} from '../flags.ts';
import { printError, writeOutput } from '../output.ts';

interface PlayFlags extends RunFlags {
  readonly color?: boolean;
  readonly timeLimit: number;
}

export function define(command: Command): void {
  addReadFlags(command)
    .description('Play a level in the terminal, with the solver at hand. Keys may also come from a pipe.')
    .argument('<file>', 'a level or a pack')
    .addOption(keysOption('the letters that move; arrows always do (default: wasz for the o dialect, else wasd)'))
    .option('--color', "draw coloured tiles in place of the level's own symbols")
    .option(
      '-t, --time-limit <seconds>',
      "time for each of the solver's searches; 0 is no limit",
      parseSeconds,
      DEFAULT_TIME_LIMIT,
    )
    .addOption(ruleOption());
  addConfigFlags(command)
    .addHelpText(
      'after',
      examples({
        'play level.txt': 'play; the keys are listed on the screen',
        'play pack.xsb --level 12-20 --color': 'play a part of a pack in colour',
        'play level.txt --keys wasd < keys.txt': 'exit with 0 if the keys win, and 1 if not',
      }),
    )
    .action(async (file: string, flags: PlayFlags): Promise<void> => {
      process.exitCode = await play(file, flags);
    });
}

async function play(file: string, flags: PlayFlags): Promise<number> {
  if (file === STANDARD_INPUT)
    throw new UsageError('play reads its keys from standard input, so the level must be in a file');
  const { pack, config } = await openPack(file, flags);
  const settings = solveSettingsOf({ rule: flags.rule }, config);
  const levels = [...pack.levels];
  const check = (parsed: ParsedLevel): Level | undefined => checkData(parsed, settings).level;
  // Piped keys are meant for the first level, so only a person is started on a later one.
  if (!(process.stdin.isTTY ? levels : levels.slice(0, 1)).some(check)) {
    const record = levels[0] ? checkLevel(file, levels[0], settings) : emptyFileRecord(file, pack.faults, settings);
    printProblems(record, pack, levels[0]);
    return EXIT.errors;
  }

  const solver = new BackgroundSolver();
  const session = new Session(levels, {
    check,
    adviser: new Adviser({ timeLimit: flags.timeLimit, memory: solver.memory }),
    search: solver.search,
    timeLimit: flags.timeLimit,
    layout: flags.keys,
    legend: config.read.legend,
    colour: flags.color ?? false,
    live: process.stdin.isTTY,
  });
  try {
    return await (process.stdin.isTTY ? onTerminal(session) : fromPipe(session, flags));
  } finally {
    session.end();
    writeOutput(session.played.map(recordOf).join('\n'));
    await solver.close();
  }
}

function printProblems(record: LevelRecord, { text }: Pack, parsed?: ParsedLevel): void {
  const colour = process.stderr.isTTY === true && process.stderr.hasColors();
  const reporter = textReporter({ style: 'problems', minimize: 'none', isSingle: true, showSolutions: false, colour });
  const excerpter = new Excerpter(text);
  const excerpt = (problem: Problem): Excerpt => excerpter.excerpt(problem, parsed);
  process.stderr.write(reporter.entry({ record, excerpt, stamps: (): object => ({}) }));
}

async function onTerminal(session: Session): Promise<number> {
  // With `play level.txt > moves.txt` the game is still drawn, and the file gets only the record.
  const screen = [process.stdout, process.stderr].find(({ isTTY }: NodeJS.WriteStream): boolean => isTTY);
  if (!screen)
    throw new UsageError('play has no terminal to draw on; leave standard output or standard error as it is');
  return (await playOnTerminal(session, process.stdin, screen)) ?? EXIT.ok;
}

async function fromPipe(session: Session, flags: PlayFlags): Promise<number> {
  const { interrupted, ignored, pressedS } = await playPiped(session, process.stdin);
  const { game } = session.current.timeline;
  if (ignored.size > 0) {
    const keys = safeText([...ignored].slice(0, 20).join(' '));
    printError(`these keys do nothing under --keys ${session.layout}: ${keys}`, 'warning');
  }
  if (!game.won && pressedS && flags.keys === undefined) {
    const [way, other] = session.layout === 'wasz' ? ['right', 'wasd'] : ['down', 'wasz'];
    printError(
      `s moved ${way}, as it does by default in this dialect. For ${other} keys, add --keys ${other}.`,
      'note',
    );
  }
  const status = game.won ? '' : statusOf(session).text;
  const board = drawBoard(session, { columns: Infinity, rows: Infinity });
  writeOutput(`${board.join('\n')}\n\n${status && `${status}\n\n`}`);
  if (interrupted) return EXIT.interrupted;
  return game.won ? EXIT.ok : EXIT.errors;
}
