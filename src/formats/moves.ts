import { quote } from '../wording.ts';
import { MAX_MOVES } from './limits.ts';
import { expandRunLengths } from './run-length.ts';
import type { StoredMoves } from './types.ts';

/** Each has a letter that is no move, so none can be mistaken for LURD. */
const DIRECTION_WORD = /(?:(?:push|move)[ _-]?)?(left|up|right|down|west|north|east|south)/gi;
const LETTER_OF_COMPASS_POINT: Readonly<Record<string, string>> = { west: 'l', north: 'u', east: 'r', south: 'd' };
const LIST_PUNCTUATION = /[\s,;|'"[\]]|-?>|(?<=[a-z] ?)→/gi;
const WORD_LIST_PUNCTUATION = /[\s,;|'"[\](){}>→.-]+/;
/** Of the words in a list. The rest are slips, which must fail when the moves are played. */
const MIN_DIRECTION_SHARE = 0.75;

const TAG = /<\/?[a-z][\w-]{0,40}>/i;

export type DecodedMoves = Pick<StoredMoves, 'moves' | 'written' | 'fault' | 'unsupported' | 'actions'>;

/** The moves are spelt out, as in `Right Right`. */
export function hasDirectionWords(text: string): boolean {
  return text.search(DIRECTION_WORD) >= 0;
}

function wordsOf(text: string): string[] {
  return text.replace(DIRECTION_WORD, ' $1 ').split(WORD_LIST_PUNCTUATION).filter(Boolean);
}

/** Moves as course work prints them: `Right Right`, `r, r` or `['Right', 'Right']`. */
export function isMoveList(text: string): boolean {
  if (!hasDirectionWords(text))
    return /[,|'"]/.test(text) && /^(?:\d*[lurd])+$/i.test(text.slice(0, 999).replace(LIST_PUNCTUATION, ''));
  const words = wordsOf(text);
  return words.filter(hasDirectionWords).length >= MIN_DIRECTION_SHARE * words.length;
}

function decodeWords(written: string): DecodedMoves {
  const words = wordsOf(written);
  const slip = words.find((word: string): boolean => !hasDirectionWords(word));
  if (slip !== undefined) {
    return { moves: '', written: words.join(' '), fault: `${quote(slip)} is not left, up, right or down.` };
  }
  const letterOf = (word: string): string => LETTER_OF_COMPASS_POINT[word.toLowerCase()] ?? word[0].toLowerCase();
  return { moves: words.map(letterOf).join('') };
}

/** One direction spelt out, and no more. */
export function isDirectionWord(text: string): boolean {
  return text.length < 20 && hasDirectionWords(text) && wordsOf(text).length === 1;
}

export function hasTag(text: string): boolean {
  return TAG.test(text);
}

export function isNumberList(text: string): boolean {
  return /\d/.test(text) && !/[^\d\s,;|'"[\]]/.test(text);
}

/** Games number their directions in many ways, so these are moves only to those who ask for `actions`. */
function decodeNumbers(written: string): DecodedMoves {
  const numbers = written.split(/\D+/).filter(Boolean);
  const actions = numbers.length === 1 && !written.includes('[') ? [...numbers[0]] : numbers;
  const stray = actions.find((action: string): boolean => !/^[0-8]$/.test(action));
  if (stray !== undefined)
    return { moves: '', written, fault: `${quote(stray)} is not one of gym-sokoban's actions, which are 0 to 8.` };
  return { moves: '', written, fault: 'It holds only numbers. Write it in LURD.', actions: actions.join('') };
}

/** Moves that are typed or sent on their own. Brackets around it all are a list's, even without commas: `[r]`. */
export function decodeTypedMoves(text: string): DecodedMoves {
  return decodeMoves(isNumberList(text) ? text : (/^\[([^[\]]*)\]$/.exec(text.trim())?.[1] ?? text));
}

/**
 * Moves as people store them: LURD that is wrapped, spaced or run-length coded, with `*` for a saved game's current
 * position; or a list of letters or words.
 */
export function decodeMoves(written: string, limit = MAX_MOVES): DecodedMoves {
  const tag = TAG.exec(written)?.[0];
  if (tag) return { moves: '', written, fault: `It holds the tag ${tag}. Give the moves alone, without tags.` };
  if (written.length <= limit && isNumberList(written)) return decodeNumbers(written);
  if (written.length <= limit && hasDirectionWords(written)) return decodeWords(written);
  // Without a comma or a quotation mark, brackets are those of reverse play.
  const code = written.replace(/[,;|'">→]/.test(written) ? LIST_PUNCTUATION : /\s+/g, '');
  if (/[[\]{}]/.test(code)) return { moves: code, unsupported: true };
  const letters = code.replaceAll('*', '');
  const marked = letters === code ? {} : { written: code };
  if (letters.length <= limit && !/[\d()]/.test(letters)) return { moves: letters, ...marked };
  const expansion = expandRunLengths(letters, limit);
  if ('text' in expansion) return { moves: expansion.text, ...marked };
  const tooLong = `It takes the level's stored moves past the limit of ${MAX_MOVES}.`;
  return { moves: '', written: code, fault: expansion.rule === 'too-large' ? tooLong : expansion.message };
}

/** Decodes one level's moves in turn, within one allowance for them all. */
export function movesDecoder(): (written: string) => DecodedMoves {
  let left = MAX_MOVES;
  return (written: string): DecodedMoves => {
    const decoded = decodeMoves(written, Math.max(0, left));
    left -= decoded.moves.length;
    return decoded;
  };
}
