// Finds a game's own names for its pars, and what each one counts.

import { plainName } from '../formats/notes.ts';
import { wordsOf } from '../formats/piece-names.ts';
import type { Note } from '../formats/types.ts';
import type { Level } from '../game/level.ts';
import { isCount, type Par, type ParNames, parsOfLevel } from '../lint/pars.ts';
import { solveSync } from '../solver/solve.ts';
import type { SurveyedLevel } from './survey.ts';

type KindOfPar = ParNames[string];

export interface ParProposal {
  readonly name: string;
  readonly kind: KindOfPar;
  /** Its name is plain, or the solver confirms it. Only then is it written. */
  readonly isSure: boolean;
}

interface StatedCount {
  readonly level: Level;
  readonly amount: number;
}

const MOVES = /^(?:moves?|steps?|turns)$/;
const PUSHES = /^push(?:es)?$/;
const LIMIT = /^(?:max|maximum|limits?|allowed|budget)$/;
const MINIMUM = /^(?:min|minimum|minimal|optimal|optimum|fewest|least|shortest)$/;
const UNCLEAR = /^(?:par|best|target|goal|record|gold|perfect|ideal|num|number|of|count|score|solution)$/;
const LEVELS_SOLVED = 8;
const SEARCH = { timeLimit: 0, workLimit: 20_000, memory: 128 } as const;

export function proposePars(levels: readonly SurveyedLevel[]): ParProposal[] {
  const names = new Map<string, string>();
  for (const { parsed } of levels) {
    for (const name of parsed.notes.flatMap(namesIn).filter(mayNamePar)) names.set(plainName(name), name);
  }
  // These two are pars without being listed.
  for (const plain of ['pushes', 'moves']) names.delete(plain);
  return [...names.values()].flatMap((name: string): ParProposal | never[] => proposalFor(name, levels) ?? []);
}

/** A note's key as a property is written, and the keys within its value. */
function namesIn({ key, value = '', text }: Note): string[] {
  const name = key ?? /^(\w[\w -]{0,40})=/.exec(text)?.[1].trim();
  if (name === undefined) return [];
  const own = name.replace(/^[A-Z](?![A-Z])/, (initial: string): string => initial.toLowerCase());
  if (!/^[{(]/.test(value)) return [own];
  const inner = value.match(/[A-Za-z_]\w{0,40}(?=["']?\s{0,9}[:=])/g) ?? [];
  return inner.map((each: string): string => (mayNamePar(`${own}.${each}`) ? `${own}.${each}` : each));
}

/** Every word of the name must suit a par. Otherwise `timeLimit` and `maxBoxes` would be taken for pars. */
function mayNamePar(name: string): boolean {
  const words = wordsOf(name);
  const suits = (word: string): boolean =>
    [MOVES, PUSHES, LIMIT, MINIMUM, UNCLEAR].some((each: RegExp): boolean => each.test(word));
  const saysEnough = (word: string): boolean =>
    MOVES.test(word) || PUSHES.test(word) || /^(?:par|best|optimal|optimum|limit)$/.test(word);
  return words.every(suits) && words.some(saysEnough);
}

function proposalFor(name: string, levels: readonly SurveyedLevel[]): ParProposal | undefined {
  const stated: StatedCount[] = [];
  let areAllCounts = true;
  for (const { parsed, level } of levels) {
    for (const par of parsOfLevel(parsed, { [name]: 'moves' }).filter((each: Par): boolean => each.name === name)) {
      // A game may write 0 or -1 for "no limit".
      if (!isCount(par) || par.amount === 0) areAllCounts = false;
      else if (level) stated.push({ level, amount: par.amount });
    }
  }
  if (stated.length === 0) return undefined;
  const says = (pattern: RegExp): boolean => wordsOf(name).some((word: string): boolean => pattern.test(word));
  const units = (['moves', 'pushes'] as const).filter(
    (unit: string): boolean => !says(unit === 'moves' ? PUSHES : MOVES),
  );
  if (units.length === 0) return undefined;
  const limit = units[0] === 'moves' ? 'move-limit' : 'push-limit';
  if (says(LIMIT)) return { name, kind: limit, isSure: areAllCounts && units.length === 1 };
  if (says(MINIMUM) && units.length === 1) return { name, kind: units[0], isSure: areAllCounts };

  const smallest = stated
    .sort((a: StatedCount, b: StatedCount): number => a.level.squares.length - b.level.squares.length)
    .slice(0, LEVELS_SOLVED);
  const surpluses = units.map((unit: 'moves' | 'pushes'): number[] => surplusOverMinimum(smallest, unit));
  const exact = units.filter((_: string, index: number): boolean => areMostlyZero(surpluses[index]));
  if (exact.length > 0) {
    const isConfirmed = exact.length === 1 && surpluses[units.indexOf(exact[0])].length > 1;
    return { name, kind: exact[0], isSure: areAllCounts && isConfirmed };
  }
  const isTooLow = surpluses[0].filter((surplus: number): boolean => surplus < 0).length > surpluses[0].length / 2;
  return { name, kind: isTooLow && units.length > 1 ? 'push-limit' : limit, isSure: false };
}

/** For the levels whose minimum is proved in a short search. */
function surplusOverMinimum(stated: readonly StatedCount[], unit: 'moves' | 'pushes'): number[] {
  return stated.flatMap(({ level, amount }: StatedCount): number[] => {
    const result = solveSync(level, { ...SEARCH, minimize: unit });
    return result.optimal ? [amount - (result[unit] as number)] : [];
  });
}

/** Not every par need equal its minimum, since `lint` is there to find the wrong ones. */
function areMostlyZero(surpluses: readonly number[]): boolean {
  return (
    surpluses.length > 0 &&
    3 * surpluses.filter((surplus: number): boolean => surplus === 0).length >= 2 * surpluses.length
  );
}
