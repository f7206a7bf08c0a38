import type { UnknownCode } from '../literals/literal.ts';
import { endOfLine } from '../positions.ts';
import { Conditions, conditionAt, truthOfAttribute } from './conditions.ts';
import { JsxElement, startsElement } from './jsx.ts';
import type { Language, StringForm } from './languages.ts';
import { SourceLiteral } from './source-literal.ts';
import { anchorsOf, decodeString, endOfMatch, marginOf } from './strings.ts';

/** A string or a word, or else a bracket or an operator as written. */
export type Token = SourceLiteral | string;

/** Stands for `#include` and `#define`, whose line is a statement of its own up to `END_OF_DIRECTIVE`. */
export const DIRECTIVE = '#directive';
export const END_OF_DIRECTIVE = '#end';

/** What the lexers of one file learn beside its tokens. */
export interface LexerFindings {
  /** The start and end of each comment, and of other text that is no part of the program, in turn. */
  readonly skipped: number[];
  /** The first place where it may have taken code for a comment or a string, or the other way round. */
  unsureAt?: number;
  /** The start of a string, a comment or a bracket that runs to the end of the text. */
  unclosedAt?: number;
}

const WORD = /[A-Za-z_$\u0080-\uffff][\w$\u0080-\uffff]*(?:!(?=\s?[[({]))?/y;
const NUMBER = /\d\w*(?:'\d\w*){0,9}(?:\.\d\w*)?/y;
const OPERATOR = /\.\.\.?|::|:=|=>|->|\?\.|[=!]==?|(?:<<|>>|[-+*/%&|^<>])=|&&|\|\||\+\+|--|./sy;
/** Type arguments say nothing about a value, and their commas separate no items. */
const TYPE_ARGUMENTS = /(?:::)?<(?:[\w ,.:<>?&*]|\[\]){0,120}>/y;
const REGEX_LITERAL = /\/(?:[^\\/[\n]|\\.|\[(?:[^\\\]\n]|\\.){0,200}\]){1,1000}\//y;
const BEFORE_OPERAND = /^(?:return|typeof|case|when|if|in|of|and|or|not|yield|await|void|else|do|default)$/;
const DIRECTIVE_NAME = /#[ \t]*([a-z]+)(?:(?<=define)[ \t]+(\w+))?/y;
const NEXT_DIRECTIVE = /^[ \t]{0,99}#/gm;
const ATTRIBUTE = /#!?\[[^\]\n]{0,200}\]/y;
/** C++'s `"…"s` and `"…"sv`. */
const STRING_SUFFIX = /sv?\b/y;
const MAX_INTERPOLATION_NESTING = 20;
const LONGEST_CONDITION = 400;

/** Cuts code into tokens, past comments and what is never compiled. It accepts any text, and never goes back. */
export class Lexer {
  /** Where the last token starts. */
  start = 0;
  /** A line has ended since the token before it. */
  isOnNewLine = false;
  private previous?: Token;
  private readonly pending: Token[] = [];
  /** Up to where a quote or a slash has been seen not to close, so that no line is searched twice. */
  private readonly unclosedUntil = new Map<string, number>();
  private readonly conditions = new Conditions();
  private isInDirective = false;
  /** The Rust item that a `#[cfg]` applies to. With `#![cfg]` it is all that is left of the block. */
  private item?: { readonly start: number; readonly holds?: boolean; readonly isInner: boolean; depth: number };
  private readonly elements: JsxElement[] = [];
  /** For each open round bracket, whether it follows `if`, `for` or `while`, so that a statement starts after it. */
  private readonly areHeads: boolean[] = [];
  private followsHead = false;

  constructor(
    private readonly text: string,
    private readonly language: Language,
    public offset: number,
    private readonly findings: LexerFindings,
    private readonly depth = 0,
  ) {}

  next(): Token | undefined {
    this.isOnNewLine = false;
    let token = this.scan();
    while (token !== undefined && this.item && !this.isInGame(token, this.item)) token = this.scan();
    if (typeof token === 'object') token.touchedBy = this.unknownCondition();
    const { previous } = this;
    if (token === '(') this.areHeads.push(typeof previous === 'object' && /^(?:if|for|while)$/.test(previous.content));
    this.followsHead = token === ')' && this.areHeads.pop() === true;
    this.previous = token;
    return token;
  }

  private unknownCondition(): UnknownCode | undefined {
    return this.item ? conditionAt(this.item.start) : this.conditions.unknown;
  }

  /** Also notes where the item ends: at its semicolon, comma or closing brace, or with the bracket around it. */
  private isInGame(token: Token, item: NonNullable<Lexer['item']>): boolean {
    if (typeof token === 'string') item.depth += '([{'.includes(token) ? 1 : ')]}'.includes(token) ? -1 : 0;
    const isLast = !item.isInner && item.depth === 0 && (token === ';' || token === ',' || token === '}');
    if (isLast || item.depth < 0) this.item = undefined;
    if (item.holds === false) this.noteSkipped(item.start);
    return item.holds !== false || item.depth < 0;
  }

  private scan(): Token | undefined {
    const { text, language } = this;
    if (this.elements.at(-1)?.openBraces === 0) return this.scanMarkup();
    this.skipToToken();
    if (this.pending.length > 0) return this.pending.shift();
    const start = this.offset;
    this.start = start;
    if (start >= text.length) return undefined;
    const character = text[start];
    if (character === '{' || character === '}') {
      const element = this.elements.at(-1);
      if (element) element.openBraces += character === '{' ? 1 : -1;
    }
    if (',;(){}]'.includes(character)) return text[this.offset++];
    if (language.unknownSyntax && endOfMatch(language.unknownSyntax, text, start) >= 0) this.noteUnsure();
    const string = this.scanString();
    if (string) return string;
    if (this.skip(WORD)) return this.word(text.slice(start, this.offset));
    if (this.skip(NUMBER)) return this.word(plainNumber(text.slice(start, this.offset), language));
    if (character === '/' && this.skipRegex()) return new SourceLiteral(text, 'code', start, this.offset);
    if (this.isAtElement()) {
      this.elements.push(new JsxElement(text));
      return this.scanMarkup();
    }
    this.skip(OPERATOR);
    return text.slice(start, this.offset);
  }

  private word(content: string): SourceLiteral {
    const word = new SourceLiteral(this.text, 'word', this.start, this.offset);
    word.content = content;
    return word;
  }

  private skip(pattern: RegExp): boolean {
    const end = endOfMatch(pattern, this.text, this.offset);
    if (end >= 0) this.offset = end;
    return end >= 0;
  }

  /** From `start` up to here. */
  private noteSkipped(start: number): void {
    const { skipped } = this.findings;
    while (skipped.length > 0 && skipped[skipped.length - 2] >= start) skipped.length -= 2;
    skipped.push(start, this.offset);
  }

  private noteUnsure(): void {
    this.findings.unsureAt ??= this.offset;
  }

  private skipToToken(): void {
    const { text } = this;
    while (this.offset < text.length && this.pending.length === 0) {
      const start = this.offset;
      const character = text[start];
      if (character === '\n') this.endLine();
      if (character <= ' ' || character === '\u00a0') this.offset++;
      else if (character === '\\' && text[start + 1] === '\n') this.offset += 2;
      else if (character === '<' || character === ':') {
        if (this.isAtElement() || !this.skipTypeArguments()) return;
      } else if (character !== '#' || !(this.skipDirective() || this.skipAttribute())) {
        if (!'/#-='.includes(character) || !(this.skipBlockComment() || this.skipLineComment())) return;
        this.noteSkipped(start);
      }
    }
  }

  private endLine(): void {
    this.isOnNewLine = true;
    if (this.isInDirective) this.pending.push(END_OF_DIRECTIVE);
    this.isInDirective = false;
  }

  /** They follow a name directly, or stand before a list as in Dart. */
  private skipTypeArguments(): boolean {
    const { text, offset } = this;
    const end = endOfMatch(TYPE_ARGUMENTS, text, offset);
    if (end < 0 || !(/\w/.test(text[offset - 1] ?? '') || text[end] === '[')) return false;
    this.offset = end;
    return true;
  }

  private skipLineComment(): boolean {
    const { text, language } = this;
    if (!this.skip(language.lineComment)) return false;
    while (language.continuesLines && text[this.offset - 1] === '\\') this.offset = endOfLine(text, this.offset + 1);
    return true;
  }

  private skipBlockComment(): boolean {
    const { text, language } = this;
    if (!language.blockComment) return false;
    const { open, close, nests } = language.blockComment;
    open.lastIndex = this.offset;
    const match = open.exec(text);
    if (!match) return false;
    const closer = closerOf(close, match);
    let [at, depth] = [open.lastIndex, 1];
    while (depth > 0 && at < text.length) {
      const found = text.indexOf(closer, at);
      const end = found < 0 ? text.length : found;
      if (nests) depth += text.slice(at, end).split(match[0]).length - 1;
      at = end + closer.length;
      depth--;
    }
    if (depth > 0 || at > text.length) this.noteUnclosed(this.offset);
    this.offset = Math.min(at, text.length);
    return true;
  }

  private noteUnclosed(start: number): void {
    this.findings.unclosedAt ??= start;
  }

  /** `#define NAME` reads as `NAME =`. Lines that are never compiled are skipped with it. */
  private skipDirective(): boolean {
    const { text, conditions, offset: start } = this;
    DIRECTIVE_NAME.lastIndex = start;
    const match = this.language.hasPreprocessor && !this.isInDirective ? DIRECTIVE_NAME.exec(text) : null;
    // Swift's `#available(…)` is an expression.
    if (!match || (text[DIRECTIVE_NAME.lastIndex] === '(' && !match[2] && !match[1].endsWith('if'))) return false;
    const [, directive, name] = match;
    this.offset = DIRECTIVE_NAME.lastIndex;
    this.start = start;
    if (name !== undefined) {
      this.start = this.offset - name.length;
      this.pending.push(DIRECTIVE, this.word(name), '=');
      this.isInDirective = true;
      return true;
    }
    if (/^(?:include|embed|undef)$/.test(directive)) this.pending.push(DIRECTIVE, END_OF_DIRECTIVE);
    conditions.take(directive, text.slice(this.offset, this.offset + LONGEST_CONDITION), start);
    this.offset = endOfLine(text, this.offset);
    while (conditions.areFalse && this.offset < text.length) {
      NEXT_DIRECTIVE.lastIndex = this.offset;
      this.offset = NEXT_DIRECTIVE.test(text) ? NEXT_DIRECTIVE.lastIndex - 1 : text.length;
      const [head = '', inner] = /^#[ \t]*([a-z]*)/.exec(text.slice(this.offset, this.offset + 99)) ?? [];
      const rest = this.offset + head.length;
      conditions.take(inner ?? '', text.slice(rest, rest + LONGEST_CONDITION), this.offset);
      this.offset = endOfLine(text, this.offset);
      this.noteSkipped(start);
    }
    return true;
  }

  /** Those such as `#[rustfmt::skip]` stand before lists, and say nothing of them. */
  private skipAttribute(): boolean {
    const { text, offset: start } = this;
    if (!this.language.hasAttributes || !this.skip(ATTRIBUTE)) return false;
    const holds = truthOfAttribute(text.slice(start, this.offset));
    if (holds !== true) this.item ??= { start, holds, isInner: text[start + 1] === '!', depth: 0 };
    return true;
  }

  /** A quote that is not closed on its line is no string. */
  private scanString(): SourceLiteral | undefined {
    const { text, language, start } = this;
    for (const form of language.strings) {
      form.open.lastIndex = start;
      const match = form.open.exec(text);
      if (!match) continue;
      const close = closerOf(form.close, match);
      if (!form.isMultiline && start < (this.unclosedUntil.get(close) ?? 0)) return undefined;
      return this.stringFrom(form.open.lastIndex, close, form);
    }
    return undefined;
  }

  private stringFrom(offset: number, close: string, form: StringForm): SourceLiteral | undefined {
    const { text, language, start } = this;
    const written = { text, offset, close, form, language, skipCode: this.endOfInterpolation };
    const { content, end, isClosed, isVerbatim, partStarts } = decodeString(written);
    if (!isClosed && !form.isMultiline) {
      this.noteUnsure();
      this.unclosedUntil.set(close, end);
      return undefined;
    }
    if (!isClosed) this.noteUnclosed(start);
    const string = new SourceLiteral(text, 'string', start, end);
    string.append(content, offset, isVerbatim ? undefined : (): number[] => anchorsOf(written));
    string.margin = marginOf(content, form);
    if (partStarts.length > 0) string.partStarts = partStarts;
    this.offset = end;
    if (language.continuesLines) this.skip(STRING_SUFFIX);
    return string;
  }

  private readonly endOfInterpolation = (offset: number): number => {
    if (this.depth === MAX_INTERPOLATION_NESTING) return offset;
    const inner = new Lexer(this.text, this.language, offset, { skipped: [] }, this.depth + 1);
    for (let open = 1; open > 0; ) {
      const token = inner.next();
      if (token === '{') open++;
      else if (token === '}' || token === undefined) open--;
    }
    return inner.offset;
  };

  /** As against an operator: a slash then opens a regular expression, and `<` a tag. */
  private expectsOperand(): boolean {
    const { previous = ';' } = this;
    if (typeof previous === 'object') return previous.kind === 'word' && BEFORE_OPERAND.test(previous.content);
    return this.followsHead || ![')', ']', '++', '--', '<'].includes(previous);
  }

  private skipRegex(): boolean {
    const { start } = this;
    if (!this.language.hasRegexLiterals || !this.expectsOperand() || start < (this.unclosedUntil.get('/') ?? 0))
      return false;
    if (this.skip(REGEX_LITERAL)) return true;
    this.noteUnsure();
    this.unclosedUntil.set('/', start + 1000);
    return false;
  }

  private isAtElement(): boolean {
    const { text, offset } = this;
    return (
      this.language.hasJsx === true && text[offset] === '<' && this.expectsOperand() && startsElement(text, offset)
    );
  }

  /** The markup up to the next brace is one token of code. */
  private scanMarkup(): Token | undefined {
    const { text, elements, offset: start } = this;
    const element = elements[elements.length - 1];
    this.start = start;
    const skipped = element.skipMarkup(start);
    if (!skipped) this.noteUnclosed(start);
    this.offset = skipped?.end ?? text.length;
    if (skipped?.isClosed ?? true) elements.pop();
    else {
      element.openBraces = 1;
      this.pending.push(text[this.offset++]);
    }
    return new SourceLiteral(text, 'code', start, this.offset);
  }
}

function closerOf(template: string, opening: RegExpExecArray): string {
  return template.length === 1 ? template : template.replace('$1', (): string => opening[1]);
}

/** `0x0A`, `10u8`, `10L` and `10.0` are all `10`, and so is `012` in most languages. */
function plainNumber(written: string, { hasOctalNumbers }: Language): string {
  if (written.length === 1 || written.length > 40) return written;
  const [digits] =
    /^(?:0x[\da-f]+|0o[0-7]+|0b[01]+|\d+(?:\.\d+)?)(?=(?:[iuf](?:\d+|size)|[ulfd]{0,3})$)/i.exec(
      written.replace(/[_']/g, ''),
    ) ?? [];
  if (digits === undefined) return written;
  return String(hasOctalNumbers && /^0[0-7]+$/.test(digits) ? Number.parseInt(digits, 8) : Number(digits));
}
