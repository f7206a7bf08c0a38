import { Alphabet } from '../alphabet.ts';
import type { DialectChoice } from '../recognise.ts';
import type { ReadOptions } from '../types.ts';

/** What holds for all the literals of one file while its levels are looked for. */
export interface LevelSearch {
  readonly text: string;
  readonly choice: DialectChoice;
  readonly options: ReadOptions;
  readonly alphabet: Alphabet;
  /** As against JSON. Code lists references and placeholders among its levels. */
  readonly inSource: boolean;
  /** Absent unless the config names the keys that hold boards. */
  readonly isDeclaredKey?: (key?: string) => boolean;
}

export function searchOf(text: string, choice: DialectChoice, options: ReadOptions, inSource: boolean): LevelSearch {
  const isDeclaredKey = options.key === undefined ? undefined : keyTest([options.key].flat());
  return { text, choice, options, alphabet: Alphabet.of(choice.dialect), inSource, isDeclaredKey };
}

function keyTest(keys: readonly string[]): (key?: string) => boolean {
  const patterns = keys.map((key: string): string => key.replace(/[^\w*]/g, '\\$&').replace(/\*+/g, '.{0,99}'));
  // A board that is assigned to `levels[2]`, or to PHP's `$levels`, is under the key `levels`.
  const matcher = new RegExp(`^\\$?(?:${patterns.join('|')})(?:\\[|$)`);
  return (key?: string): boolean => key !== undefined && matcher.test(key);
}
