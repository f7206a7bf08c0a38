import { BOX, GOAL, WALL } from '../game/level.ts';
import { PLAYER } from './dialects.ts';

const PIECE_WORDS: readonly (readonly [pattern: RegExp, flags: number])[] = [
  [/^(?:wall|obstacle|solid|collision)s?$/, WALL],
  [/^(?:floors?|empty|space|blank|ground|outside|decor|decorations?)$/, 0],
  [/^(?:goal|target|dock|storage|destination|dest|spot|dot)s?$/, GOAL],
  [/^(?:box|boxe|crate|cargo|cargoe)s?$/, BOX],
  [/^(?:player|hero|man|worker|pusher|keeper|character|avatar)s?$/, PLAYER],
];
const FILLER =
  /^(?:pos|positions?|locs?|locations?|coords?|coordinates?|points?|cells?|squares?|tiles?|list|set|layer|map|grid|mask|init|initial|starting|outer|inner|level|xy|[kmt]|\d+)$/;
const START = /^(?:start|spawn)$/;
const LONGEST_NAME = 60;

/** The words of a name in any case style, in lower case: `playerStart2` has `player`, `start` and `2`. */
export function wordsOf(name: string): string[] {
  const words = name.slice(-LONGEST_NAME).match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g) ?? [];
  return words.map((word: string): string => word.toLowerCase());
}

function flagsOfWord(word: string): number | undefined {
  for (const [pattern, flags] of PIECE_WORDS) if (pattern.test(word)) return flags;
  return undefined;
}

/** What a name such as `WALL`, `boxOnGoal`, `player_start` or `targetPositions` stands for, as flags. */
export function flagsOfName(name: string): number | undefined {
  const words = wordsOf(name).filter((word: string): boolean => !FILLER.test(word));
  const isOn = (word: string): boolean => word === 'on' || word === 'in';
  const pieces = words.filter((word: string): boolean => !START.test(word) && !isOn(word)).map(flagsOfWord);
  if (pieces.length === 0) return words.length === 1 && START.test(words[0]) ? PLAYER : undefined;
  if (pieces.length === 1) return pieces[0];
  const [first, second] = pieces;
  const mover = first === GOAL ? second : second === GOAL ? first : undefined;
  if (pieces.length > 2 || (mover !== BOX && mover !== PLAYER)) return undefined;
  // `boxTargets` are goals, while `targetBoxes` and `boxesOnTargets` are boxes on goals.
  if (second === GOAL && !words.some(isOn)) return mover === BOX && words.at(-1)?.endsWith('s') ? GOAL : undefined;
  return mover | GOAL;
}

/** As a cell, `BOX_TARGET` is a box on a goal, whatever it would mean as a key. */
export function flagsOfCellName(symbol: string): number | undefined {
  if (symbol.length < 3) return undefined;
  return flagsOfName(symbol) ?? flagsOfName(`${symbol} on`);
}
