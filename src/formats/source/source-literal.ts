import { COMPUTED_PART, Literal, type LiteralKind, type UnknownCode } from '../literals/literal.ts';

const NO_ITEMS: readonly SourceLiteral[] = [];

/** A stretch of a string's content that one token gave. */
interface StringPart {
  /** Where it starts in the content, and in the file. */
  readonly index: number;
  readonly offset: number;
  /** For a token with escapes. It is slow and its result large, so it is called only for a string that holds a board. */
  readonly findAnchors?: () => number[];
  anchors?: number[];
}

/** A node of the tree that the parser builds. It also stands for a token or a bracketed group while that is parsed. */
export class SourceLiteral extends Literal {
  key?: string = undefined;
  keyOffset: number;
  override callee?: string = undefined;
  override partStarts?: number[] = undefined;
  override margin?: number = undefined;
  override filledLength?: number = undefined;
  /** What touches this value itself, as against those in it. */
  touchedBy?: UnknownCode = undefined;
  /** Of an array in C or Go: the brackets of its declaration. */
  declaredSizes?: readonly SourceLiteral[] = undefined;
  content = '';
  items: readonly SourceLiteral[] = NO_ITEMS;
  /** The bracket that opened it, if one did. */
  bracket?: string = undefined;
  /** Of a string: the function that it is the one argument of. */
  wrapper?: string = undefined;
  /** Of a word: what stands before its `.` or `::`. */
  qualifier?: string = undefined;
  /** Of a value with a key: the class, enumeration or object that it is a member of. */
  owner?: string = undefined;
  /** The nodes in its tree. */
  size = 1;
  private parts?: StringPart[] = undefined;

  constructor(
    readonly text: string,
    public kind: LiteralKind,
    readonly offset: number,
    public end: number,
  ) {
    super();
    this.keyOffset = offset;
  }

  /** An expression or a block that is no literal, with the literals in it. */
  static code(first: SourceLiteral, end: number, items: readonly SourceLiteral[] = NO_ITEMS): SourceLiteral {
    return new SourceLiteral(first.text, 'code', first.offset, end).withItems(items);
  }

  /** Items that belong together, though no bracket holds them. */
  static list(items: readonly SourceLiteral[]): SourceLiteral {
    return new SourceLiteral(items[0].text, 'array', items[0].offset, items[items.length - 1].end).withItems(items);
  }

  get source(): string {
    return this.text.slice(this.offset, this.end);
  }

  children(): readonly SourceLiteral[] {
    return this.items;
  }

  override firstChildren(count: number): Literal[] {
    return this.items.slice(0, count);
  }

  override unknownCode(): UnknownCode | undefined {
    let found = this.touchedBy;
    for (const item of this.items) found ??= item.unknownCode();
    return found;
  }

  withItems(items: readonly SourceLiteral[]): this {
    this.items = items;
    this.size = items.reduce((sum: number, { size }: SourceLiteral): number => sum + size, 1);
    return this;
  }

  /** The same value under the key of another. */
  renamed({ key, keyOffset }: SourceLiteral): SourceLiteral {
    return Object.assign(new SourceLiteral(this.text, this.kind, this.offset, this.end), this, { key, keyOffset });
  }

  offsetAt(index: number): number {
    const { parts } = this;
    if (!parts) return this.offset;
    const part = parts[lastAtOrBefore(parts.length, (at: number): number => parts[at].index, index)];
    part.anchors ??= part.findAnchors?.();
    const { anchors = [0, part.offset] } = part;
    const inPart = index - part.index;
    const at = 2 * lastAtOrBefore(anchors.length / 2, (each: number): number => anchors[2 * each], inPart);
    return Math.min(anchors[at + 1] + inPart - anchors[at], this.end);
  }

  /** Adds text to a string, from `offset` in the file. */
  append(content: string, offset: number, findAnchors?: () => number[]): void {
    const part = { index: this.content.length, offset, findAnchors };
    if (!this.parts?.push(part)) this.parts = [part];
    this.content += content;
  }

  /** Adds another operand to a string. What is not a string is computed. */
  join(other: SourceLiteral): void {
    const { length } = this.content;
    this.partStarts ??= [];
    this.partStarts.push(length);
    this.end = other.end;
    this.touchedBy ??= other.touchedBy;
    if (other.kind !== 'string' || !other.parts) {
      this.append(other.kind === 'string' ? other.content : COMPUTED_PART, other.offset);
      return;
    }
    // Lines with different margins are not worth keeping apart.
    if (length === 0) this.margin = other.margin;
    else if (other.margin !== this.margin && other.content.trim() !== '') this.append(COMPUTED_PART, other.offset);
    for (const start of other.partStarts ?? []) this.partStarts.push(length + start);
    this.parts ??= [];
    for (const part of other.parts) this.parts.push({ ...part, index: this.content.length + part.index });
    this.content += other.content;
  }
}

/** The last of some rising values that is at most `wanted`. */
function lastAtOrBefore(count: number, valueAt: (index: number) => number, wanted: number): number {
  let [low, high] = [0, count - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (valueAt(middle) <= wanted) low = middle;
    else high = middle - 1;
  }
  return low;
}
