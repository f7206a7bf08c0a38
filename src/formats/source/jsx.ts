// The tags and text of JSX, in which quotes and slashes open no string and no comment.

/** `<T,>` and `<T extends U>` declare a type. */
const ELEMENT_START = /<(?:>|[A-Za-z][\w.:-]{0,99}(?![\w.:-]|\s{0,9},|\s{1,9}extends\s))/y;
const IN_TAG = /[{"'<>]/g;
const IN_TEXT = /[{<]/g;

export function startsElement(text: string, offset: number): boolean {
  ELEMENT_START.lastIndex = offset;
  return ELEMENT_START.test(text);
}

/** One element with all that is in it. The lexer reads the code in its braces. */
export class JsxElement {
  /** The braces that are open in its code. */
  openBraces = 0;
  private openTags = 0;
  private tag?: 'opening' | 'closing';

  constructor(private readonly text: string) {}

  /** Skips to the next `{`, or else past the element's end. Gives nothing if the text ends first. */
  skipMarkup(offset: number): { end: number; isClosed: boolean } | undefined {
    const { text } = this;
    for (let at = offset; ; ) {
      const marks = this.tag ? IN_TAG : IN_TEXT;
      marks.lastIndex = at;
      const mark = marks.exec(text)?.[0];
      if (mark === undefined) return undefined;
      at = marks.lastIndex;
      if (mark === '{') return { end: at - 1, isClosed: false };
      if (mark === '<' && !this.tag) this.tag = text[at] === '/' ? 'closing' : 'opening';
      // Type arguments, as in `<List<Row>>`, are passed as a string is.
      else if (mark !== '>') at = text.indexOf(mark === '<' ? '>' : mark, at) + 1 || text.length;
      else {
        this.openTags += this.tag === 'closing' ? -1 : text[at - 2] === '/' ? 0 : 1;
        this.tag = undefined;
        if (this.openTags <= 0) return { end: at, isClosed: true };
      }
    }
  }
}
