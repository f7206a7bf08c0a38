import { BOX, GOAL, WALL } from '../game/level.ts';
import type { Legend } from './types.ts';

/** Joins `WALL`, `GOAL` and `BOX` in the meaning of a symbol. A board keeps its players apart from its squares. */
export const PLAYER = 8;

export const LEGEND_MEANINGS = {
  wall: WALL,
  floor: 0,
  goal: GOAL,
  box: BOX,
  boxOnGoal: BOX | GOAL,
  player: PLAYER,
  playerOnGoal: PLAYER | GOAL,
} as const;

/** Consoles draw a square this many characters wide, to make it look square. */
export const CELL_WIDTHS = [2, 3];

/** One way to spell the squares of a board. */
export interface Dialect {
  readonly name: string;
  /** Symbol to flags. The first symbol of each meaning is the one to write. */
  readonly meanings: ReadonlyMap<string, number>;
  readonly edgeIsWall: boolean;
  /** The text between the cells of a row. */
  readonly separator?: string;
  /** The characters that each square takes in a row of text, if they are several and no separator parts them. */
  readonly cellWidth?: number;
}

/** An option of a reader or writer is wrong, as opposed to the text. */
export class FormatOptionError extends TypeError {
  override readonly name = 'FormatOptionError';
}

/** A legend with no symbols, but `edgeIsWall` or `separator`, has those of `base`. */
export function dialectFromLegend(legend: Legend, base = XSB): Dialect {
  const meanings = new Map<string, number>();
  for (const [piece, flags] of Object.entries(LEGEND_MEANINGS)) {
    const entry = legend[piece as keyof typeof LEGEND_MEANINGS] ?? [];
    for (const symbol of [entry].flat().map(String)) {
      if ((meanings.get(symbol) ?? flags) !== flags) {
        throw new FormatOptionError(`The legend gives ${JSON.stringify(symbol)} two meanings. Keep one.`);
      }
      meanings.set(symbol, flags);
    }
  }
  // An empty cell of a separated grid reads as a space.
  if (meanings.has('') && !meanings.has(' ')) meanings.set(' ', meanings.get('') as number);
  const { edgeIsWall, separator } = legend;
  const name = 'legend';
  if (meanings.size > 0 || (!edgeIsWall && separator === undefined))
    return { name, meanings, edgeIsWall: edgeIsWall ?? false, separator, cellWidth: commonWidth(meanings) };
  return { name, meanings: base.meanings, edgeIsWall: edgeIsWall ?? base.edgeIsWall, separator };
}

function commonWidth(meanings: Dialect['meanings']): number | undefined {
  const [width, other] = new Set(Array.from(meanings.keys(), (symbol: string): number => [...symbol].length));
  return other === undefined && CELL_WIDTHS.includes(width) ? width : undefined;
}

/** `symbols` lists the spellings of each meaning, in the order of `LEGEND_MEANINGS`. */
function builtIn(name: string, edgeIsWall: boolean, ...symbols: string[]): Dialect {
  const meanings = new Map<string, number>();
  for (const [index, flags] of Object.values(LEGEND_MEANINGS).entries()) {
    for (const symbol of symbols[index]) meanings.set(symbol, flags);
  }
  return { name, meanings, edgeIsWall };
}

// Boards copied from web pages have no-break spaces for floor.
const SPACES = ' \u00a0';

export const XSB = builtIn('xsb', false, '#', `${SPACES}-_`, '.', '$', '*', '@', '+');
const sokWith = (walls: string): Dialect => builtIn('sok', false, walls, `${SPACES}-_`, '.', 'b$', 'B*', 'p@', 'P+');
/** SOK has a second symbol for a wall, which is recognised only where it can be no slip. */
export const SOK_WITH_HASH = sokWith('#');
export const SOK_WITH_W = sokWith('W#');
const TUTORIAL_O = builtIn('o', true, '#', SPACES, '.', 'o', 'O', 'p', 'P');
const TUTORIAL_XYZ = builtIn('xyz', true, '#', SPACES, 'X', 'Y', 'Z', 'p', 'P');
export const PUZZLESCRIPT = builtIn('puzzlescript', true, '#', '.', 'O', '*', '@', 'P', '');

/** The dialects that are recognised without being named, likeliest first. */
export const RECOGNISED_DIALECTS: readonly Dialect[] = [
  XSB,
  SOK_WITH_HASH,
  TUTORIAL_O,
  TUTORIAL_XYZ,
  PUZZLESCRIPT,
  builtIn('bx', false, '#', SPACES, '.', 'B', 'X', '&', ''),
];

/** Those of environments for machine learning. Games give their symbols many other meanings. */
export const NAMED_ONLY_DIALECTS: readonly Dialect[] = [
  builtIn('gym', false, '0', '1', '2', '4', '3', '5', '6'),
  { ...builtIn('ragen', false, '#', '_', 'O', 'X', '√', 'P', 'S'), separator: ' ' },
  { ...builtIn('reasoning-gym', false, '+', '-', 'X', '@', '$', '*', '%'), separator: ' ' },
];

const DIALECTS = [
  ...RECOGNISED_DIALECTS.map((dialect: Dialect): Dialect => (dialect === SOK_WITH_HASH ? sokWith('#W') : dialect)),
  ...NAMED_ONLY_DIALECTS,
];

export const DIALECT_NAMES: readonly string[] = DIALECTS.map((dialect: Dialect): string => dialect.name);

export function findDialect(name: string): Dialect | undefined {
  return DIALECTS.find((dialect: Dialect): boolean => dialect.name === name.toLowerCase());
}

export function dialectNamed(name: string): Dialect {
  const dialect = findDialect(name);
  if (!dialect) throw new FormatOptionError(`There is no dialect "${name}". Use one of ${DIALECT_NAMES.join(', ')}.`);
  return dialect;
}

/** The symbol to write for these flags, if the dialect has one. */
export function symbolFor(dialect: Dialect, flags: number): string | undefined {
  for (const [symbol, meaning] of dialect.meanings) if (meaning === flags) return symbol;
  return undefined;
}
