// What a symbol's own spelling suggests, and what the game's code calls it.
import { type Dialect, PLAYER, RECOGNISED_DIALECTS } from '../../formats/dialects.ts';
import { flagsOfName } from '../../formats/piece-names.ts';
import { BOX, GOAL, WALL } from '../../game/level.ts';
import { AGAINST_CONVENTION, AGAINST_NAME } from './costs.ts';
import type { SymbolMeanings } from './symbol-board.ts';

/** Symbol to flags, as a game's constants and comments have them. */
export type SymbolNames = ReadonlyMap<string, number>;

/** XSB's symbols as games borrow them, and the initials of the pieces. */
const CONVENTIONS: readonly (readonly [symbols: string, meanings: readonly number[]])[] = [
  ['#Ww', [WALL]],
  [' -_', [0]],
  ['.', [GOAL, 0]],
  ['$', [BOX]],
  ['BbCc', [BOX, BOX | GOAL]],
  ['GgTt', [GOAL, 0]],
  ['@', [PLAYER]],
  ['Pp', [PLAYER, PLAYER | GOAL]],
  ['*', [BOX | GOAL, BOX, GOAL]],
];

export class SymbolHints {
  constructor(
    private readonly symbols: readonly string[],
    private readonly names: SymbolNames,
  ) {}

  /** The cost of giving the symbol these flags. */
  costOf(symbol: number, flags: number): number {
    const named = this.namedFlags(symbol);
    if (named !== undefined) return named === flags ? 0 : AGAINST_NAME;
    const text = this.symbols[symbol];
    const usual = CONVENTIONS.find(
      ([each]: (typeof CONVENTIONS)[0]): boolean => text.length === 1 && each.includes(text),
    );
    return usual && !usual[1].includes(flags) ? AGAINST_CONVENTION : 0;
  }

  /** The cost of the symbol being anything but a box on a goal, where the box and the goal are as in `meanings`. */
  costUnlessOnGoal(symbol: number, meanings: SymbolMeanings): number {
    const [box, goal] = [BOX, GOAL].map((piece: number): string | undefined => this.symbols[meanings.indexOf(piece)]);
    return likenessToBoxOnGoal(this.symbols[symbol], box, goal);
  }

  isNamed(symbol: number): boolean {
    return this.namedFlags(symbol) !== undefined;
  }

  private namedFlags(symbol: number): number | undefined {
    const text = this.symbols[symbol];
    return this.names.get(text) ?? (text.length > 2 ? flagsOfName(text) : undefined);
  }
}

/** Games make the symbol of a box on a goal from those of the two. */
function likenessToBoxOnGoal(symbol: string, box = '', goal = ''): number {
  const isInDialect = RECOGNISED_DIALECTS.some(
    ({ meanings }: Dialect): boolean =>
      meanings.get(box) === BOX && meanings.get(goal) === GOAL && meanings.get(symbol) === (BOX | GOAL),
  );
  const isJoined = symbol === box + goal || symbol === goal + box;
  const isNamedAfterBox = box.length > 2 && flagsOfName(symbol.replace(box, 'box')) === (BOX | GOAL);
  if (isInDialect || isJoined || isNamedAfterBox) return AGAINST_NAME;
  const isSum = [symbol, box, goal].every((each: string): boolean => /^\d+$/.test(each)) && +symbol === +box + +goal;
  const areBits = isSum && [+box, +goal].every((each: number): boolean => (each & (each - 1)) === 0);
  if (areBits) return 2 * AGAINST_CONVENTION;
  return isSum || symbol.toLowerCase() === box.toLowerCase() ? AGAINST_CONVENTION : 0;
}
