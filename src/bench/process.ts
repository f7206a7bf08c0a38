import { spawn } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import type { Readable } from 'node:stream';

interface ProcessOptions {
  readonly cwd: string;
  /** Seconds until it is killed; 0 is never. */
  readonly timeLimit: number;
  readonly signal: AbortSignal;
  readonly onOutput: (text: string) => void;
}

export interface Finished {
  readonly seconds: number;
  /** Null if a signal ended it. */
  readonly exitCode: number | null;
  /** We killed it at its time limit. */
  readonly isLate: boolean;
  readonly stderr: string;
  /** How it ended, with what it said, unless it exited with 0 or we killed it. */
  readonly failure?: string;
  readonly peakMiB?: number;
}

const POLL_MILLISECONDS = 25;
/** A peak up to this may be only that of a wrapper script, whose solver ended before it was sampled. */
const SHELL_KIBIBYTES = 5 * 1024;
const STDERR_KEPT = 4096;
const GIST_LENGTH = 200;
const PEAK_LINE = /VmHWM:\s*(\d+)/;

/**
 * Node flags that make a process tell its own peak memory, in KiB, as it exits: polling would miss a quick one.
 * On Linux `maxRSS` starts at the parent's size, so it serves only elsewhere.
 */
export const REPORT_PEAK_MEMORY = [
  '--import',
  `data:text/javascript,${encodeURIComponent(`process.on('exit', () => {
    const fs = process.getBuiltinModule('fs');
    const peak = process.platform === 'linux'
      ? ${PEAK_LINE}.exec(fs.readFileSync('/proc/self/status', 'latin1'))[1]
      : process.resourceUsage().maxRSS;
    fs.writeSync(3, peak + ' ');
  })`)}`,
];

/** Runs a command without a shell, and times it from start to exit. Nothing that it starts outlives it. */
export function timeProcess([program, ...args]: readonly string[], options: ProcessOptions): Promise<Finished> {
  const { cwd, timeLimit, signal, onOutput } = options;
  return new Promise((resolve: (finished: Finished) => void, reject: (error: Error) => void): void => {
    const hasGroups = process.platform !== 'win32';
    const started = performance.now();
    const child = spawn(program, args, { cwd, detached: hasGroups, stdio: ['ignore', 'pipe', 'pipe', 'pipe'] });
    let [seconds, peakKiB, stderr, told] = [0, 0, '', ''];
    let isLate = false;
    const kill = (): void => {
      try {
        if (child.pid) process.kill(hasGroups ? -child.pid : child.pid, 'SIGKILL');
      } catch {
        // It has already gone.
      }
    };
    const poll = setInterval((): void => {
      peakKiB = Math.max(peakKiB, child.pid ? peakKiBUnder(child.pid) : 0);
      isLate = timeLimit > 0 && performance.now() - started > timeLimit * 1000;
      if (isLate) kill();
    }, POLL_MILLISECONDS);
    const stopWatching = (): void => {
      clearInterval(poll);
      signal.removeEventListener('abort', kill);
    };
    signal.addEventListener('abort', kill);
    child.stdout?.setEncoding('utf8').on('data', onOutput);
    child.stderr?.setEncoding('utf8').on('data', (text: string): void => {
      stderr = (stderr + text).slice(-STDERR_KEPT);
    });
    (child.stdio[3] as Readable | null)?.setEncoding('utf8').on('data', (text: string): void => {
      told = (told + text).slice(-STDERR_KEPT);
    });
    child.on('error', (error: Error): void => {
      stopWatching();
      reject(error);
    });
    child.on('exit', (): void => {
      seconds = (performance.now() - started) / 1000;
      stopWatching();
      if (hasGroups) kill();
    });
    child.on('close', (exitCode: number | null, endedBy: string | null): void => {
      const peak = Math.max(peakKiB > SHELL_KIBIBYTES ? peakKiB : 0, ...(told.match(/\d+/g) ?? []).map(Number));
      const hasFailed = exitCode !== 0 && !isLate && !signal.aborted;
      const failure = hasFailed
        ? [endedBy ?? `exit code ${exitCode}`, gistOf(stderr)].filter(Boolean).join(': ')
        : undefined;
      resolve({ seconds, exitCode, isLate, stderr, failure, peakMiB: peak > 0 ? Math.round(peak / 1024) : undefined });
    });
  });
}

function gistOf(stderr: string): string {
  return stderr.trim().replace(/\s+/g, ' ').slice(0, GIST_LENGTH);
}

/** The highest peak of a process and all that it has started. 0 where the system does not tell, or it has just ended. */
function peakKiBUnder(pid: number | string): number {
  const read = (file: string): string => readFileSync(`/proc/${pid}/${file}`, 'latin1');
  let peak = 0;
  try {
    peak = Number(PEAK_LINE.exec(read('status'))?.[1] ?? 0);
    for (const thread of readdirSync(`/proc/${pid}/task`))
      for (const child of read(`task/${thread}/children`).match(/\d+/g) ?? [])
        peak = Math.max(peak, peakKiBUnder(child));
    return peak;
  } catch {
    return peak;
  }
}
