import { COMPUTED_PART } from '../literals/literal.ts';
import { endOfLine } from '../positions.ts';
import { indentOf } from '../rows.ts';
import type { Language, StringForm } from './languages.ts';

/** Where a string starts, and how it is written. */
export interface StringStart {
  readonly text: string;
  /** Of its first character. */
  readonly offset: number;
  readonly close: string;
  readonly form: StringForm;
  readonly language: Language;
  /** Gives the end of an interpolation whose code starts at an offset. */
  readonly skipCode: (offset: number) => number;
}

interface DecodedString {
  readonly content: string;
  /** After the closing quote, or else where the line or the text ends. */
  readonly end: number;
  readonly isClosed: boolean;
  /** The content is the text as it stands. */
  readonly isVerbatim: boolean;
  /** The index in the content of each line that a backslash joined on. */
  readonly partStarts: number[];
}

/** Takes the text from `start` to `end` to mean `content`. */
type OnEscape = (start: number, end: number, content: string) => void;

const NAMED_ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t', '\\': '\\', '"': '"', "'": "'" };
const HEX_ESCAPE = /x([\da-fA-F]{2})|u([\da-fA-F]{4})|u\{([\da-fA-F]{1,6})\}|U([\da-fA-F]{8})/y;
const OCTAL_ESCAPE = /[0-7]{1,3}/y;
const DECIMAL_ESCAPE = /\d{1,3}/y;
/** Web pages that print a C program put blank lines into a continued string. */
const C_CONTINUATION = /[ \t]{0,80}\n+/y;
const WHITE_SPACE = /\s*/y;
/** Parts are joined this many at a time, since each costs far more memory than its characters. */
const PARTS_A_CHUNK = 4096;
/** More lines than a board has rows. */
const MAX_PART_STARTS = 1000;

/** The end of a sticky pattern's match at `offset`, or -1. */
export function endOfMatch(pattern: RegExp, text: string, offset: number): number {
  pattern.lastIndex = offset;
  return pattern.test(text) ? pattern.lastIndex : -1;
}

export function decodeString(start: StringStart): DecodedString {
  const { text } = start;
  const [chunks, parts, partStarts]: [string[], string[], number[]] = [[], [], []];
  let [length, plainStart] = [0, start.offset];
  const { at, isClosed } = scan(start, (from: number, end: number, content: string): void => {
    length += from - plainStart + content.length;
    if (parts.push(text.slice(plainStart, from), content) >= PARTS_A_CHUNK) chunks.push(parts.splice(0).join(''));
    if (content === '' && partStarts.length < MAX_PART_STARTS) partStarts.push(length);
    plainStart = end;
  });
  const rest = text.slice(plainStart, at);
  const isVerbatim = plainStart === start.offset;
  const content = isVerbatim ? rest : chunks.concat(parts, rest).join('');
  return { content, end: isClosed ? at + start.close.length : at, isClosed, isVerbatim, partStarts };
}

/** Pairs of an index in the content and an offset in the text, from which both run on together. */
export function anchorsOf(start: StringStart): number[] {
  const anchors = [0, start.offset];
  scan(start, (from: number, end: number, content: string): void => {
    const [index, offset] = anchors.slice(-2);
    anchors.push(index + from - offset + content.length, end);
  });
  return anchors;
}

/** The indent that the language itself takes off each line of a string. */
export function marginOf(content: string, { margin }: StringForm): number | undefined {
  if (!margin) return undefined;
  const closingIndent = content.length - content.lastIndexOf('\n') - 1;
  const isClosedOnOwnLine = content.slice(content.length - closingIndent).trim() === '';
  const least = indentOfLines(content);
  return margin === 'to-closing-quote' && isClosedOnOwnLine ? Math.min(least, closingIndent) : least;
}

/** That of the first lines, which are more than a board has. */
export function indentOfLines(content: string): number {
  return indentOf(content.split('\n', MAX_PART_STARTS));
}

/** Walks to the closing quote. */
function scan(start: StringStart, onEscape: OnEscape): { at: number; isClosed: boolean } {
  const { text, close, language, skipCode } = start;
  const { escapes = 'backslash', isMultiline, interpolation } = start.form;
  let at = start.offset;
  const replace = (content: string, end: number): void => {
    onEscape(at, end, content);
    at = end;
  };
  while (at < text.length && (isMultiline || text[at] !== '\n')) {
    const character = text[at];
    const mayInterpolate = character === '$' || character === '{' || character === '#' || character === '\\';
    const afterInterpolation = interpolation && mayInterpolate ? endOfMatch(interpolation, text, at) : -1;
    if (afterInterpolation >= 0) {
      const opensCode = text.startsWith('${', afterInterpolation - 2);
      replace(COMPUTED_PART, opensCode ? skipCode(afterInterpolation) : afterInterpolation);
    } else if (character === close[0] && text.startsWith(close, at)) {
      if (escapes !== 'doubled' || text[at + 1] !== close) return { at, isClosed: true };
      replace(close, at + 2);
    } else if (character !== '\\' || escapes === 'none' || escapes === 'doubled') at++;
    else if (escapes === 'kept') at += 2;
    else replace(...decodeEscape(text, at + 1, language));
  }
  return { at: Math.min(at, text.length), isClosed: false };
}

/** What follows a backslash means, and where it ends. An escape that we do not know is a computed part. */
function decodeEscape(text: string, offset: number, language: Language): [content: string, end: number] {
  const character = text[offset] ?? '';
  const { escapes = {} } = language;
  const named = escapes.named?.[character] ?? NAMED_ESCAPES[character];
  if (named !== undefined) return [named, offset + 1];
  if (character === escapes.skipsWhiteSpace) return ['', endOfMatch(WHITE_SPACE, text, offset + 1)];
  const nextLine = language.hasPreprocessor ? endOfMatch(C_CONTINUATION, text, offset) : -1;
  if (nextLine >= 0 || character === '\n') return ['', Math.max(nextLine, endOfLine(text, offset) + 1)];

  const [digits, radix] = escapes.areDecimal ? [DECIMAL_ESCAPE, 10] : [OCTAL_ESCAPE, 8];
  const end = endOfMatch(digits, text, offset);
  if (end >= 0) return [String.fromCharCode(Number.parseInt(text.slice(offset, end), radix)), end];
  HEX_ESCAPE.lastIndex = offset;
  const hex = HEX_ESCAPE.exec(text);
  if (hex) {
    const code = Number.parseInt(hex[1] ?? hex[2] ?? hex[3] ?? hex[4], 16);
    const runsOn = hex[1] && escapes.hexRunsOn && /[\da-f]/i.test(text[HEX_ESCAPE.lastIndex] ?? '');
    return [runsOn || code > 0x10ffff ? COMPUTED_PART : String.fromCodePoint(code), HEX_ESCAPE.lastIndex];
  }
  if (/[A-Za-z]/.test(character)) return [COMPUTED_PART, offset + 1];
  return [escapes.keepBackslash ? `\\${character}` : character, offset + 1];
}
