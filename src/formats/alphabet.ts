import { BOX, GOAL } from '../game/level.ts';
import { type Dialect, PLAYER, RECOGNISED_DIALECTS, SOK_WITH_HASH, XSB } from './dialects.ts';
import { flagsOfCellName } from './piece-names.ts';

interface SymbolClass {
  readonly flags: number;
  /** A bit for each dialect that has the symbol. */
  readonly dialects: number;
}

const FULL_WIDTH_OFFSET = 0xfee0;
const alphabets = new WeakMap<object, Alphabet>();

/** The symbols of every dialect that a file may be in. A board in the wrong one is then faulty, not overlooked. */
export class Alphabet {
  /** Bits of the dialects whose boards need no walls and may have rows of spaces. */
  readonly openDialects: number = 0;
  private readonly symbols = new Map<string, SymbolClass>();

  /** `chosen` is the legend, or a dialect that was named. */
  private constructor(readonly chosen?: Dialect) {
    const dialects: readonly Dialect[] = chosen ? [chosen, ...RECOGNISED_DIALECTS] : RECOGNISED_DIALECTS;
    for (const [index, dialect] of dialects.entries()) {
      if (dialect.edgeIsWall && (dialect === chosen || dialect.meanings.has(' '))) this.openDialects |= 1 << index;
      for (const [symbol, flags] of dialect.meanings) {
        const known = this.symbols.get(symbol);
        this.symbols.set(symbol, { flags: known?.flags ?? flags, dialects: (known?.dialects ?? 0) | (1 << index) });
      }
    }
    // East Asian input methods type these for XSB's. They are in no dialect, but must not make a board pass for notes.
    for (const [symbol, flags] of XSB.meanings) {
      const fullWidth = flags ? String.fromCharCode(symbol.charCodeAt(0) + FULL_WIDTH_OFFSET) : '\u3000';
      if (!this.has(fullWidth)) this.symbols.set(fullWidth, { flags, dialects: 0 });
    }
  }

  static of(chosen?: Dialect): Alphabet {
    const key = chosen ?? RECOGNISED_DIALECTS;
    // Were SOK's `W` a wall here, titles such as "Wow" would be rows. Boards walled with it are found as grids.
    if (!alphabets.has(key))
      alphabets.set(key, new Alphabet(chosen?.name === SOK_WITH_HASH.name ? SOK_WITH_HASH : chosen));
    return alphabets.get(key) as Alphabet;
  }

  has(symbol: string): boolean {
    return this.symbols.has(symbol);
  }

  classOf(symbol: string): SymbolClass | undefined {
    return this.symbols.get(symbol);
  }

  /** What the symbol means in the likeliest dialect that has it. Without a legend, a name such as `WALL` is one too. */
  flagsOf(symbol: string): number | undefined {
    return this.symbols.get(symbol)?.flags ?? (this.chosen ? undefined : flagsOfCellName(symbol));
  }

  isPiece(symbol: string): boolean {
    return ((this.flagsOf(symbol) ?? 0) & (PLAYER | BOX | GOAL)) !== 0;
  }
}
