import { Command, CommanderError } from 'commander';
import { safeText } from '../safe-text.ts';
import { VERSION } from '../version.ts';
import { COMMANDS } from './commands.ts';
import { EXIT, isUsersFault } from './exit.ts';
import { examples } from './flags.ts';
import { printError, writeOutput } from './output.ts';

const OWN_FLAGS = ['-h', '--help', '-V', '--version'];

/** Runs a command line, given without `node` and the script, and returns its exit code. */
export async function runProgram(args: readonly string[]): Promise<number> {
  try {
    const line = withCommand(args);
    const program = await createProgram(line[0] === 'help' ? line[1] : line[0]);
    await program.parseAsync(line, { from: 'user' });
    return Number(process.exitCode ?? EXIT.ok);
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.ok : EXIT.usage;
    const message = error instanceof Error ? error.message : String(error);
    printError(message, isUsersFault(error) ? 'error' : 'internal error');
    return EXIT.usage;
  }
}

/** Commander puts its suggestion on a line of its own. Any other line break is the user's. */
function asOneLine(error: string): string {
  return `${safeText(error.trimEnd().replace('\n(Did you mean', ' (Did you mean'))}\n`;
}

/** `solve` is the command where none is named. */
function withCommand(args: readonly string[]): readonly string[] {
  const at = args[0] === 'help' ? 1 : 0;
  // The library spells it so.
  if (args[at] === 'analyse') return args.with(at, 'analyze');
  const named =
    args.length === 0 || args[0] === 'help' || OWN_FLAGS.includes(args[0]) || Object.hasOwn(COMMANDS, args[0]);
  return named ? args : ['solve', ...args];
}

async function createProgram(chosen: string | undefined): Promise<Command> {
  const program = new Command('sokoban-solve')
    .description("Is a Sokoban level's data right? Can it be solved? In how few pushes?")
    .usage('[command] <path...> [options]')
    .version(VERSION)
    .exitOverride()
    .configureOutput({
      writeOut: writeOutput,
      outputError: (text: string, write: (text: string) => void): void => write(asOneLine(text)),
    })
    .addHelpText(
      'after',
      examples({
        'level.txt': 'solve, the default command',
        'lint levels/': 'check every level in a folder',
        'help solve': "list a command's options",
      }),
    );
  for (const [name, { summary, load }] of Object.entries(COMMANDS)) {
    const command = program.command(name).summary(summary);
    if (name === chosen) (await load()).define(command);
  }
  return program;
}
