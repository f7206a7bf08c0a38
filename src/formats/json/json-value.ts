import { createScanner, type JSONScanner, printParseErrorCode, visit } from 'jsonc-parser';
import { MAX_LEVELS } from '../limits.ts';
import { endOfLine } from '../positions.ts';

export interface JsonCheck {
  readonly error?: { readonly offset: number; readonly message: string; readonly isTooLong?: boolean };
  readonly comments: readonly { readonly offset: number; readonly text: string }[];
}

const MAX_DEPTH = 200;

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
    if (commas.push(0) > MAX_DEPTH) fail(offset, `it nests over ${MAX_DEPTH} deep`);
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
    visit(text, visitor, { allowTrailingComma: true });
  } catch (thrown) {
    if (thrown !== stop) throw thrown;
  }
  return { error, comments };
}

/** A value in a text that has passed `checkJson`. Its children are scanned on demand, so no tree is ever built. */
export class JsonValue {
  readonly kind: 'object' | 'array' | 'string' | 'literal';
  readonly offset: number;
  /** A string's content, or a literal as written. */
  readonly content: string;
  private end: number;

  /** The value that `scanner` has just read the first token of. `key` and `keyOffset` are of its property. */
  private constructor(
    private readonly text: string,
    scanner: JSONScanner,
    readonly key?: string,
    readonly keyOffset = scanner.getTokenOffset(),
  ) {
    this.offset = scanner.getTokenOffset();
    this.end = scanner.getPosition();
    const first = text[this.offset];
    this.kind = first === '{' ? 'object' : first === '[' ? 'array' : first === '"' ? 'string' : 'literal';
    this.content = scanner.getTokenValue();
  }

  static at(text: string, offset: number): JsonValue {
    const scanner = createScanner(text, true);
    scanner.setPosition(offset);
    scanner.scan();
    return new JsonValue(text, scanner);
  }

  get isScalar(): boolean {
    return this.kind === 'string' || this.kind === 'literal';
  }

  /** As written. Known for a container once its parent's loop has moved past it. */
  get source(): string {
    return this.text.slice(this.offset, this.end);
  }

  *children(): Generator<JsonValue> {
    if (this.isScalar) return;
    const scanner = createScanner(this.text, true);
    scanner.setPosition(this.offset + 1);
    const nextToken = (): string => {
      scanner.scan();
      return this.text[scanner.getTokenOffset()] ?? ']';
    };
    for (let token = nextToken(); token !== ']' && token !== '}'; token = nextToken()) {
      if (token === ',') continue;
      const keyOffset = scanner.getTokenOffset();
      const key = this.kind === 'object' ? scanner.getTokenValue() : undefined;
      if (key !== undefined) {
        nextToken();
        nextToken();
      }
      const child = new JsonValue(this.text, scanner, key, keyOffset);
      yield child;
      if (child.isScalar) continue;
      child.end = endOfContainer(this.text, child.offset);
      scanner.setPosition(child.end);
    }
  }

  firstChildren(count: number): JsonValue[] {
    const found: JsonValue[] = [];
    for (const child of this.children()) if (found.push(child) === count) break;
    return found;
  }

  /** The offset in the text of each UTF-16 unit of a string's content, escapes allowed for. */
  contentOffsets(): number[] {
    const offsets: number[] = [];
    for (let at = this.offset + 1; offsets.length < this.content.length; ) {
      offsets.push(at);
      at += this.text[at] !== '\\' ? 1 : this.text[at + 1] === 'u' ? 6 : 2;
    }
    return offsets;
  }
}

/** A bracket, or the start of a string or comment, in which brackets do not count. */
const STRUCTURE = /[[\]{}"]|\/[/*]/g;

/** Skipping is most of the work of reading lazily, and the scanner would decode every string on the way. */
function endOfContainer(text: string, start: number): number {
  let [at, depth] = [start, 0];
  do {
    STRUCTURE.lastIndex = at;
    if (!STRUCTURE.test(text)) return text.length;
    at = STRUCTURE.lastIndex;
    const mark = text[at - 1];
    if (mark === '"') at = endOfString(text, at);
    else if (mark === '/') at = endOfLine(text, at);
    else if (mark === '*') at = text.indexOf('*/', at) + 2;
    else depth += mark === '[' || mark === '{' ? 1 : -1;
  } while (depth > 0);
  return at;
}

function endOfString(text: string, start: number): number {
  let at = start;
  while (at < text.length && text[at] !== '"') at += text[at] === '\\' ? 2 : 1;
  return at + 1;
}
