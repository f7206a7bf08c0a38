import { WALL } from '../../game/level.ts';
import type { Alphabet } from '../alphabet.ts';
import { PLAYER } from '../dialects.ts';
import { LETTER } from '../letters.ts';

/**
 * How much a line looks like a row of a board.
 * - `note`: a title, a comment or any other text.
 * - `clean`: board symbols only.
 * - `coded`: board symbols with run lengths.
 * - `damaged`: mostly board symbols.
 * - `doubtful`: a row only if it stands between rows.
 */
export type LineKind = 'empty' | 'spaces' | 'note' | 'doubtful' | 'damaged' | 'coded' | 'clean';

export interface LineShape {
  readonly kind: LineKind;
  readonly walls: number;
  readonly players: number;
  /** Players, boxes and goals. */
  readonly pieces: number;
  /** A bit for each dialect that has all of the line's board symbols. */
  readonly dialects: number;
}

const MISTYPED_WALL = /^;[ #$.*@+]*#$/;
/** The rows that are run-length coded even among plain ones: `3-#|`, `-|` and `2-5#`. No slip looks so. */
const CODED_ROW = /^(?=[^|]{0,999}\d|[-_ ]{1,999}\|)[-_ #$.*@+\d()]{1,999}\|$|^(?:\d{0,3}[-_]){0,9}\d{1,3}#$/;
const NUMBER_TITLE = /^# ?\d+$/;
/** A size or a start, which may well be spelt with a legend's digits. */
const NUMBER_PAIR = /^\d{1,2}[ ,\t]{1,9}\d{1,2}$/;
/** A header, such as a level's number and size. */
const NUMBERS = /^\d{1,3}(?: {1,9}\d{1,3}){1,3}$/;
const OPENING_WORD = /^[A-Za-z]{3,9}/;
const WORDS = new RegExp(`[${LETTER}]{3,100}`, 'g');
const LETTERS = new RegExp(`[${LETTER}]`, 'g');
const NOT_A_ROW = { walls: 0, players: 0, pieces: 0, dialects: -1 };
const EMPTY: LineShape = { kind: 'empty', ...NOT_A_ROW };
const SPACES: LineShape = { kind: 'spaces', ...NOT_A_ROW };
const NOTE: LineShape = { kind: 'note', ...NOT_A_ROW };
const DOUBTFUL: LineShape = { kind: 'doubtful', ...NOT_A_ROW };

/** Slashes at both ends of a line without words pad a row. */
export function isComment(line: string): boolean {
  return /^\s*(?:;|::|\/\/(?![^a-z]{0,250}\/$))/i.test(line);
}

export function isNumberPair(line: string): boolean {
  return NUMBER_PAIR.test(line.trim());
}

export function isCodedRow(line: string): boolean {
  return CODED_ROW.test(line.trim());
}

export function shapeOf(line: string, alphabet: Alphabet): LineShape {
  const text = line.trim();
  if (text === '') return line === '' ? EMPTY : SPACES;
  if (isComment(text) && !alphabet.has(text[0])) {
    return MISTYPED_WALL.test(text) ? { ...shapeOf(text.slice(1), alphabet), kind: 'doubtful' } : NOTE;
  }
  if (opensWithWord(text, alphabet)) return NOTE;
  let [walls, players, pieces, strays, codes, dialects] = [0, 0, 0, 0, 0, -1];
  for (const symbol of text) {
    const known = alphabet.classOf(symbol);
    if (!known) {
      strays++;
      if ('0123456789()|'.includes(symbol)) codes++;
      continue;
    }
    dialects &= known.dialects;
    if (known.flags & WALL) walls++;
    else if (known.flags) pieces++;
    if (known.flags & PLAYER) players++;
  }
  const shape = (kind: LineKind): LineShape => ({ kind, walls, players, pieces, dialects });
  if (walls === 0 && strays > 0 && NUMBERS.test(text) && !alphabet.chosen?.edgeIsWall) return NOTE;
  if (NUMBER_PAIR.test(text) && !alphabet.chosen?.meanings.has(' ')) return DOUBTFUL;
  if (strays === 0) return shape('clean');
  // A title such as `#9` has no floor around it.
  if (NUMBER_TITLE.test(text)) return line === text ? NOTE : shape('doubtful');
  if (CODED_ROW.test(text)) return shape('coded');
  const isWalled = walls >= 2 && alphabet.flagsOf(text[0]) === WALL;
  const word = firstWord(text, alphabet);
  if (word >= 0) return isWalled ? shapeBeforeRemark(text.slice(0, word), alphabet) : NOTE;
  const hasRowEnds = text.includes('|') && walls + pieces > strays - codes;
  const isCoded = walls > 0 && (hasRowEnds || (strays === codes && !/\d$/.test(text)));
  // No row ends before it starts, so a line that starts with a bar is in a frame.
  if (isCoded && text[0] !== '|') return shape('coded');
  if (walls + pieces > strays && (walls > 0 || !hasStrayLetter(text, alphabet))) return shape('damaged');
  // No wall shows where such a game's board ends, so a row that passed for a note would leave a smaller board.
  const mayBeOpenRow = alphabet.chosen?.edgeIsWall === true && strays < text.length && !/\s/.test(text);
  return isWalled || mayBeOpenRow || (strays <= 2 && line.length > strays) ? shape('doubtful') : NOTE;
}

/** A quick test that rules out most notes and all moves, before their symbols are counted. */
function opensWithWord(text: string, alphabet: Alphabet): boolean {
  const word = OPENING_WORD.exec(text)?.[0] ?? '';
  let strays = 0;
  for (let index = 0; index < word.length && strays < 2; index++) if (!alphabet.has(word[index])) strays++;
  return strays === 2 && alphabet.flagsOf(text[0]) !== WALL;
}

/** The index of three or more letters of which at least two are no symbols, or -1. */
export function firstWord(text: string, alphabet: Alphabet): number {
  for (const { 0: word, index } of text.matchAll(WORDS)) {
    if ([...word].filter((letter: string): boolean => !alphabet.has(letter)).length >= 2) return index;
  }
  return -1;
}

/** Words between walls are a banner's, but words after a whole row with pieces in it leave it a row. */
function shapeBeforeRemark(start: string, alphabet: Alphabet): LineShape {
  const shape = shapeOf(start, alphabet);
  const endsInWall =
    alphabet.flagsOf(
      start
        .slice(-20)
        .replace(/[\s;/]+$/, '')
        .at(-1) ?? '',
    ) === WALL;
  return endsInWall && shape.pieces > 0 ? { ...shape, kind: 'damaged' } : DOUBTFUL;
}

function hasStrayLetter(text: string, alphabet: Alphabet): boolean {
  for (const [letter] of text.matchAll(LETTERS)) if (!alphabet.has(letter)) return true;
  return false;
}
