import { BOX, GOAL } from '../game/level.ts';
import { type Dialect, PLAYER, RECOGNISED_DIALECTS, SOK, XSB } from './dialects.ts';
import { type Row, trimmedLength } from './rows.ts';

/** What the user has said about the symbols. */
export interface DialectChoice {
  /** Reads every board. */
  readonly forced?: Dialect;
  /** Reads every board that it has the symbols for. */
  readonly legend?: Dialect;
}

/** What a board holds if it is read in one dialect. */
export interface Reading {
  readonly dialect: Dialect;
  readonly strays: number;
  readonly players: number;
  readonly boxes: number;
  readonly goals: number;
}

/** How often each symbol occurs. */
export type Census = ReadonlyMap<string, number>;

export function takeCensus(rows: readonly Row[]): Census {
  const census = new Map<string, number>();
  for (const row of rows) {
    for (let index = trimmedLength(row) - 1; index >= 0; index--) {
      census.set(row.symbols[index], (census.get(row.symbols[index]) ?? 0) + 1);
    }
  }
  return census;
}

function readingIn(dialect: Dialect, census: Census): Reading {
  const reading = { dialect, strays: 0, players: 0, boxes: 0, goals: 0 };
  for (const [symbol, count] of census) {
    const flags = dialect.meanings.get(symbol);
    if (flags === undefined) reading.strays += count;
    else {
      if (flags & PLAYER) reading.players += count;
      if (flags & BOX) reading.boxes += count;
      if (flags & GOAL) reading.goals += count;
    }
  }
  return reading;
}

/** The dialect in which the board is a proper level. The built-in alphabets leave at most one way to be that. */
export function soundDialect(census: Census, { forced, legend }: DialectChoice): Dialect | undefined {
  const isSound = (dialect: Dialect): boolean => {
    const { strays, players, boxes, goals } = readingIn(dialect, census);
    return strays === 0 && players === 1 && boxes > 0 && boxes === goals;
  };
  if (forced) return isSound(forced) ? forced : undefined;
  if (legend && readingIn(legend, census).strays === 0) return isSound(legend) ? legend : undefined;
  return RECOGNISED_DIALECTS.find(isSound);
}

/**
 * The likeliest readings of a board; more than one means that it is ambiguous.
 * `dialectOfFile` is asked only about a board that is faulty in every dialect.
 */
export function recognise(census: Census, choice: DialectChoice, dialectOfFile: () => Dialect | undefined): Reading[] {
  const certain = choice.forced ?? soundDialect(census, choice);
  if (certain) return [readingIn(certain, census)];

  const candidates = choice.legend ? [choice.legend, ...RECOGNISED_DIALECTS] : RECOGNISED_DIALECTS;
  const readings = candidates.map((dialect: Dialect): Reading => readingIn(dialect, census));
  const fewestStrays = Math.min(...readings.map((reading: Reading): number => reading.strays));
  const closest = readings.filter((reading: Reading): boolean => reading.strays === fewestStrays);
  const among = (wanted: Dialect | undefined): Reading | undefined =>
    closest.find((reading: Reading): boolean => reading.dialect === wanted);

  const preferred = among(choice.legend) ?? (closest.length > 1 ? among(dialectOfFile()) : closest[0]);
  if (preferred) return [preferred];
  const community = among(XSB) ?? (census.has('$') ? among(SOK) : undefined);
  if (community) return [community];
  const agree = closest.every(({ dialect }: Reading): boolean =>
    [...census.keys()].every(
      (symbol: string): boolean => dialect.meanings.get(symbol) === closest[0].dialect.meanings.get(symbol),
    ),
  );
  // Where the symbols mean the same either way, the reading that asks for no walls raises no false alarm.
  if (agree) return [closest.find((reading: Reading): boolean => reading.dialect.edgeIsWall) ?? closest[0]];
  return fewestStrays > 0 ? [closest[0]] : closest;
}
