import type { Command } from 'commander';
import { makeSettings } from '../../check/settings.ts';
import { readPack } from '../../formats/read.ts';
import { serve } from '../../run/serve/serve.ts';
import { checkOptionsOf, configOf, readOptionsOf } from '../config.ts';
import { EXIT } from '../exit.ts';
import { addConfigFlags, addRecordFlags, addSearchFlags, examples, type RunFlags } from '../flags.ts';
import { interruptible } from '../interrupt.ts';
import { outputBacklog, warnOfFailure, warnOfLoweredMemory, writeOutput } from '../output.ts';

export function define(command: Command): void {
  command
    .description(
      'Answer questions until standard input ends. Each is a JSON level on a line, such as ' +
        '{"id":7,"rows":["#####","#@$.#","#####"]}, and may add played, blockedMoves, next, dialect, legend, minimize, timeLimit and workLimit. ' +
        'Its answer is a record with the same id, written as soon as it is ready.',
    )
    .option('--dialect <name>', "the board's symbols (default: recognised from the text)");
  addConfigFlags(addSearchFlags(addRecordFlags(command)))
    .addHelpText(
      'after',
      examples({
        serve: 'the fewest pushes for each question',
        'serve --minimize none --time-limit 1': 'any solution, within a second unless a question says otherwise',
      }),
    )
    .action(async (flags: RunFlags): Promise<void> => {
      process.exitCode = await run(flags);
    });
}

async function run(flags: RunFlags): Promise<number> {
  const config = await configOf(flags);
  const { rules, pars, memory } = config.options;
  const settings = makeSettings('solve', { rules, pars, memory }, checkOptionsOf(flags));
  const read = readOptionsOf(flags, config);
  // A dialect or legend that makes no sense ends the process now, and is not blamed on each question.
  readPack('', read);
  warnOfLoweredMemory(settings.memory);
  return interruptible(async (signal: AbortSignal): Promise<number> => {
    const { threads } = flags;
    await serve(process.stdin, settings, {
      read,
      threads,
      signal,
      write: writeOutput,
      backlog: outputBacklog,
      onFailure: warnOfFailure,
    });
    return signal.aborted ? EXIT.interrupted : EXIT.ok;
  });
}
