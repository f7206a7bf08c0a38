import { BOX, GOAL } from '../game/level.ts';
import { type Dialect, PLAYER, RECOGNISED_DIALECTS, SOK_WITH_HASH, SOK_WITH_W, XSB } from './dialects.ts';
import { type Census, countSymbols, type Row, trimmedLength } from './rows.ts';

/** What the user has said about the symbols. */
export interface DialectChoice {
  /** The legend, or else a dialect that was named. It reads every board, and no other is tried. */
  readonly dialect?: Dialect;
  /** Each board is to be kept as it is written, too. */
  readonly keepsWritten?: boolean;
}

/** What a board holds if it is read in one dialect. */
export interface DialectFit {
  readonly dialect: Dialect;
  /** Squares whose symbol the dialect lacks. */
  readonly strays: number;
  readonly players: number;
  readonly boxes: number;
  readonly goals: number;
}

/** Without the white space at the rows' ends. */
export function takeCensus(rows: readonly Row[]): Census {
  return countSymbols(rows.map((row: Row): Row['symbols'] => row.symbols.slice(0, trimmedLength(row))));
}

export function fitOf(dialect: Dialect, census: Census): DialectFit {
  const fit = { dialect, strays: 0, players: 0, boxes: 0, goals: 0 };
  for (const [symbol, count] of census) {
    const flags = dialect.meanings.get(symbol);
    if (flags === undefined) fit.strays += count;
    else {
      if (flags & PLAYER) fit.players += count;
      if (flags & BOX) fit.boxes += count;
      if (flags & GOAL) fit.goals += count;
    }
  }
  return fit;
}

/** In XSB, a `W` beside `#` is likelier a slip than a wall. Beside capitals alone, it is one of a game's own symbols. */
function candidatesFor(census: Census): readonly Dialect[] {
  const mayBeWall = census.has('W') && (census.has('b') || (census.has('$') && !census.has('#')));
  return mayBeWall ? [SOK_WITH_W, ...RECOGNISED_DIALECTS] : RECOGNISED_DIALECTS;
}

/** The built-in dialect in which the board is a proper level. Their alphabets leave at most one way to be that. */
export function soundDialect(census: Census): Dialect | undefined {
  return candidatesFor(census).find((dialect: Dialect): boolean => {
    const { strays, players, boxes, goals } = fitOf(dialect, census);
    return strays === 0 && players === 1 && boxes > 0 && boxes === goals;
  });
}

/**
 * The built-in dialects that best fit a board which is sound in none; more than one means that it is ambiguous.
 * `dialectOfFile` is asked only to break a tie.
 */
export function closestFits(census: Census, dialectOfFile: () => Dialect | undefined): DialectFit[] {
  // Among XSB's symbols, a `B` is as likely a game's own box as SOK's box on a goal.
  const mayBeSok = ['b', 'p', 'P'].some(census.has, census);
  const fits = candidatesFor(census)
    .filter((dialect: Dialect): boolean => dialect !== SOK_WITH_HASH || mayBeSok)
    .map((dialect: Dialect): DialectFit => fitOf(dialect, census));
  const fewestStrays = Math.min(...fits.map((fit: DialectFit): number => fit.strays));
  const closest = fits.filter((fit: DialectFit): boolean => fit.strays === fewestStrays);
  const among = (wanted: Dialect | undefined): DialectFit | undefined =>
    closest.find((fit: DialectFit): boolean => fit.dialect === wanted);

  const preferred = closest.length > 1 ? among(dialectOfFile()) : closest[0];
  if (preferred) return [preferred];
  const common = among(XSB) ?? (census.has('$') ? among(SOK_WITH_HASH) : undefined);
  if (common) return [common];
  const agree = closest.every(({ dialect }: DialectFit): boolean =>
    [...census.keys()].every(
      (symbol: string): boolean => dialect.meanings.get(symbol) === closest[0].dialect.meanings.get(symbol),
    ),
  );
  // Where the symbols mean the same either way, the dialect that asks for no walls raises no false alarm.
  if (agree) return [closest.find((fit: DialectFit): boolean => fit.dialect.edgeIsWall) ?? closest[0]];
  return fewestStrays > 0 ? [closest[0]] : closest;
}
