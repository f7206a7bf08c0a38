import type { CountUnit } from '../game/replay.ts';
import type { Contender } from './types.ts';

/** A peer's time to start and to write its answer, on top of the time limit. */
export const GRACE_SECONDS = 0.5;

/** What an engine's flags ask for. A limit of 0 is none. */
interface EngineSettings {
  /** What it minimizes, with the count that breaks ties last. Empty if it stops at its first solution. */
  readonly units: readonly CountUnit[];
  readonly timeLimit: number;
  readonly workLimit: number;
  readonly memory: number;
  readonly threads: number;
  /** The flags that choose among the searches. */
  readonly searchFlags: readonly string[];
}

/** An engine's words are pairs of a long flag and its value, and always hold the time limit and the threads. */
export function engineSettings({ words }: Contender): EngineSettings {
  const valuesOf = (flag: string): string[] =>
    words.filter((_: string, index: number): boolean => words[index - 1] === flag);
  const numberOf = (flag: string): number => Number(valuesOf(flag)[0] ?? 0);
  const [minimize = 'pushes'] = valuesOf('--minimize');
  return {
    units: minimize === 'none' ? [] : (minimize.split(',') as CountUnit[]),
    timeLimit: numberOf('--time-limit'),
    workLimit: numberOf('--work-limit'),
    memory: numberOf('--memory'),
    threads: numberOf('--threads'),
    searchFlags: ['--algorithm', '--without', '--only'].flatMap((flag: string): string[] =>
      valuesOf(flag).map((value: string): string => `${flag} ${value}`),
    ),
  };
}

/** The seconds after which a peer is killed; 0 is never. */
export function peerDeadline(timeLimit: number): number {
  return timeLimit && timeLimit + GRACE_SECONDS;
}
