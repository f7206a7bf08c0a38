import { prepareForExit } from '../safe-exit.ts';
import { EXIT } from './exit.ts';
import { printError } from './output.ts';
import { runProgram } from './program.ts';

const LONG_RUN_MILLISECONDS = 400;

// Node would print a stack and exit with 1, which says that a level is at fault. Standard error's failures come here too.
process.on('uncaughtException', (error: NodeJS.ErrnoException): void => {
  if (error.syscall !== 'write') printError(error.message, 'internal error');
  process.exit(error.code === 'EPIPE' ? EXIT.brokenPipe : EXIT.usage);
});

// With every core searching, V8's threads for collecting garbage only get in the way. The flag comes late, since code
// that is loaded after it, as by a new worker, can use no bytecode that was kept.
const onLongRun = async (): Promise<void> => (await import('node:v8')).setFlagsFromString('--no-parallel-scavenge');
setTimeout(onLongRun, LONG_RUN_MILLISECONDS).unref();

process.on('exit', prepareForExit);
void runProgram(process.argv.slice(2)).then((exitCode: number): void => {
  process.exitCode = exitCode;
  prepareForExit();
});
