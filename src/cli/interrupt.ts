import { EXIT } from './exit.ts';
import { exitIfReaderStalls, stopWaitingForReader } from './output.ts';

const SIGNALS = ['SIGINT', 'SIGTERM'] as const;
/** npm and other wrappers pass on a Ctrl-C that this process has also had from the terminal. */
const ECHO_MILLISECONDS = 500;

/** Runs a job that Ctrl-C, or a scheduler's SIGTERM, asks to wind up. A second one ends the process at once. */
export async function interruptible<Result>(job: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
  const controller = new AbortController();
  let firstAt: number | undefined;
  const onSignal = (): void => {
    firstAt ??= performance.now();
    if (performance.now() - firstAt > ECHO_MILLISECONDS) process.exit(EXIT.interrupted);
    controller.abort();
    stopWaitingForReader();
  };
  // Until the job first waits, no listener could run and nothing is known, so Ctrl-C is left to end the process.
  const running = job(controller.signal);
  for (const name of SIGNALS) process.on(name, onSignal);
  try {
    return await running;
  } finally {
    // After an interrupt the listeners stay, so that its echo cannot cut off the output that is still on its way.
    if (controller.signal.aborted) exitIfReaderStalls(EXIT.interrupted);
    else for (const name of SIGNALS) process.off(name, onSignal);
  }
}
