import { printParseErrorCode, visit } from 'jsonc-parser';
import { MAX_LEVELS } from '../limits.ts';
import { Literal, type LiteralKind, MAX_NESTING } from '../literals/literal.ts';
import { endOfLine } from '../positions.ts';

interface JsonCheck {
  readonly error?: { readonly offset: number; readonly message: string; readonly isTooLong?: boolean };
  readonly comments: readonly { readonly offset: number; readonly text: string }[];
}

const ESCAPE = /\\(?:["\\/bfnrt]|u(?=[\da-fA-F]{4}))/g;
const CHUNK_LENGTH = 2 ** 16;
const WORD = /[\w.+-]+/y;

/** Comments and trailing commas pass, as games' loaders mostly let them. */
export function checkJson(text: string): JsonCheck {
  const comments: { offset: number; text: string }[] = [];
  const stop = new Error();
  let error: JsonCheck['error'];
  /** The commas so far in each open list or object. */
  const commas: number[] = [];
  const fail = (offset: number, message: string, isTooLong?: boolean): never => {
    error = { offset, message, isTooLong };
    throw stop;
  };
  const enter = (offset: number): void => {
    if (commas.push(0) > MAX_NESTING) fail(offset, `it nests over ${MAX_NESTING} deep`);
  };
  const leave = (): unknown => commas.pop();
  const visitor = {
    onArrayBegin: enter,
    onObjectBegin: enter,
    onArrayEnd: leave,
    onObjectEnd: leave,
    onSeparator: (separator: string, offset: number): void => {
      if (separator === ',' && ++commas[commas.length - 1] > MAX_LEVELS) fail(offset, 'a list is too long', true);
    },
    onComment: (offset: number, length: number): void => {
      const content = text.slice(offset + 2, offset + length).replace(/\*\/$/, '');
      if (comments.push({ offset, text: content }) > MAX_LEVELS) fail(offset, 'it has too many comments');
    },
    onError: (code: number, offset: number): void =>
      fail(
        offset,
        printParseErrorCode(code)
          .replace(/\B[A-Z]/g, ' $&')
          .toLowerCase(),
      ),
  };
  try {
    visit(withoutEscapes(text), visitor, { allowTrailingComma: true });
  } catch (thrown) {
    if (thrown !== stop) throw thrown;
  }
  return { error, comments };
}

/** Of the same length. The parser decodes every string, at some thirty bytes of memory an escape. */
function withoutEscapes(text: string): string {
  const chunks: string[] = [];
  for (let start = 0; start < text.length; start += chunks[chunks.length - 1].length) {
    const chunk = text.slice(start, start + CHUNK_LENGTH).replace(ESCAPE, '__');
    const cutsEscape = chunk.length === CHUNK_LENGTH && chunk.endsWith('\\');
    chunks.push(cutsEscape ? chunk.slice(0, -1) : chunk);
  }
  return chunks.join('');
}

/** A value in a text that has passed `checkJson`. Its children are scanned on demand, so no tree is ever built. */
export class JsonValue extends Literal {
  readonly kind: LiteralKind;
  readonly content: string;
  private readonly endOfToken: number;
  private contentOffsets?: number[];

  private constructor(
    private readonly document: JsonDocument,
    readonly offset: number,
    readonly key?: string,
    readonly keyOffset = offset,
  ) {
    super();
    const { text } = document;
    const first = text[offset];
    this.kind = first === '{' ? 'object' : first === '[' ? 'array' : first === '"' ? 'string' : 'word';
    this.endOfToken = first === '"' ? endOfString(text, offset + 1) : endOfWord(text, offset);
    const token = text.slice(offset, this.endOfToken);
    this.content = first === '"' ? contentOfString(token) : token;
  }

  /** The first value from `offset` on. */
  static at(text: string, offset: number): JsonValue {
    return new JsonValue(new JsonDocument(text), startOfToken(text, offset));
  }

  get source(): string {
    return this.document.text.slice(this.offset, this.end);
  }

  private get end(): number {
    return this.isScalar ? this.endOfToken : this.document.endOfContainer(this.offset);
  }

  *children(): Generator<JsonValue> {
    if (this.isScalar) return;
    const { document } = this;
    const { text } = document;
    for (let at = startOfToken(text, this.offset + 1); at < text.length && text[at] !== ']' && text[at] !== '}'; ) {
      const keyEnd = this.kind === 'object' ? endOfString(text, at + 1) : at;
      const key = keyEnd > at ? contentOfString(text.slice(at, keyEnd)) : undefined;
      const child = new JsonValue(document, startOfToken(text, keyEnd), key, at);
      yield child;
      at = startOfToken(text, child.end);
    }
  }

  offsetAt(index: number): number {
    const { content, document, offset } = this;
    if (this.endOfToken - offset === content.length + 2) return offset + 1 + index;
    if (!this.contentOffsets) {
      this.contentOffsets = [];
      for (let at = offset + 1; this.contentOffsets.push(at) <= content.length; ) {
        at += document.text[at] !== '\\' ? 1 : document.text[at + 1] === 'u' ? 6 : 2;
      }
    }
    return this.contentOffsets[index];
  }
}

/** Past white space, comments, commas and colons. */
function startOfToken(text: string, offset: number): number {
  for (let at = offset; ; at++) {
    const character = text[at];
    if (character === '/') at = text[at + 1] === '/' ? endOfLine(text, at) : text.indexOf('*/', at + 2) + 1;
    else if (character === undefined || (character > ' ' && character !== ',' && character !== ':')) return at;
  }
}

function endOfWord(text: string, offset: number): number {
  WORD.lastIndex = offset;
  return WORD.test(text) ? WORD.lastIndex : offset;
}

function contentOfString(token: string): string {
  return token.includes('\\') ? JSON.parse(token) : token.slice(1, -1);
}

/** A bracket, or the start of a string or comment, in which brackets do not count. */
const STRUCTURE = /[[\]{}"]|\/[/*]/g;
const SHORTEST_REMEMBERED = 32;
const MOST_REMEMBERED = 100_000;

/** Skips lists and objects. That is most of the work of reading lazily. */
class JsonDocument {
  /** The ends of recent containers by their starts, or each would be skipped again at every depth. */
  private readonly ends = new Map<number, number>();

  constructor(readonly text: string) {}

  endOfContainer(start: number): number {
    const { text, ends } = this;
    const known = ends.get(start);
    if (known !== undefined) return known;
    const open: number[] = [];
    let at = start;
    do {
      STRUCTURE.lastIndex = at;
      if (!STRUCTURE.test(text)) return text.length;
      at = STRUCTURE.lastIndex;
      const mark = text[at - 1];
      if (mark === '"') at = endOfString(text, at);
      else if (mark === '/') at = endOfLine(text, at);
      else if (mark === '*') at = text.indexOf('*/', at) + 2;
      else if (mark === '[' || mark === '{') open.push(at - 1);
      else {
        const opened = open.pop() as number;
        if (ends.size === MOST_REMEMBERED) ends.clear();
        if (at - opened >= SHORTEST_REMEMBERED) ends.set(opened, at);
      }
    } while (open.length > 0);
    return at;
  }
}

function endOfString(text: string, start: number): number {
  let at = start;
  while (at < text.length && text[at] !== '"') at += text[at] === '\\' ? 2 : 1;
  return at + 1;
}
