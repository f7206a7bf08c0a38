/**
 * - `word`: a number, `true`, `null` or a name.
 * - `code`: a block or an expression of source code. Its children are the literals in it, keyed by their variables.
 */
export type LiteralKind = 'object' | 'array' | 'string' | 'word' | 'code';

/** Of brackets, in JSON and in source code. */
export const MAX_NESTING = 200;

/** Stands in a string's content for a part that the program computes, such as `${name}`. */
export const COMPUTED_PART = '\ufffc';

/** Code that touches a value and is not fully understood, so that a board there is not read. */
export interface UnknownCode {
  readonly offset: number;
  /** What it does, and the first remedy. */
  readonly cause: string;
}

/** A value as written in JSON or in source code: the tree in which levels are looked for. */
export abstract class Literal {
  abstract readonly kind: LiteralKind;
  /** A string's text with its escapes decoded, or a word. */
  abstract readonly content: string;
  abstract readonly offset: number;
  /** The name of its property or variable. */
  abstract readonly key?: string;
  abstract readonly keyOffset: number;
  /** As written. */
  abstract get source(): string;
  /** The function or type that its brackets follow. */
  declare readonly callee?: string;
  /** For a string that was joined from parts, the index in its content of each part but the first. */
  declare readonly partStarts?: readonly number[];
  /** Of a string of several lines: the indent that the language, or a call, takes off each. */
  declare readonly margin?: number;
  /** Of a list that the language fills up with zeros: its declared length, or 0 if that is not known. */
  declare readonly filledLength?: number;

  abstract children(): Iterable<Literal>;

  /** The offset in the file of a UTF-16 unit of a string's content, or of the content's end. */
  abstract offsetAt(index: number): number;

  get isScalar(): boolean {
    return this.kind === 'string' || this.kind === 'word';
  }

  /** The first that touches it or anything in it. */
  unknownCode(): UnknownCode | undefined {
    return undefined;
  }

  firstChildren(count: number): Literal[] {
    const found: Literal[] = [];
    for (const child of this.children()) if (found.push(child) === count) break;
    return found;
  }
}

export function contentOf({ content }: Literal): string {
  return content;
}

/** A name whose value is not written here. */
export function isVariable({ kind, content }: Literal): boolean {
  return kind === 'word' && /^(?!(?:null|nil|none|undefined|true|false)$)[a-z_$]/i.test(content);
}

/** An expression, a name, or a call of something other than a collection with no list among its arguments. */
export function isComputed(value: Literal): boolean {
  const { kind, callee } = value;
  if (kind !== 'array' || callee === undefined) return kind === 'code' || isVariable(value);
  const holdsNoList = value.firstChildren(3).every((argument: Literal): boolean => argument.kind === 'word');
  return holdsNoList && !/list|set|vec|array|^of$|^new$|^int$/i.test(callee);
}
