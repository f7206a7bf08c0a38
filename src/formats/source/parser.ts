// One parser for all languages. It knows brackets, commas and assignments, and so finds the literals in any code.

import { fold } from '../fold.ts';
import { AREA_READ } from '../literals/grids.ts';
import { MAX_NESTING, type UnknownCode } from '../literals/literal.ts';
import type { TextSpan } from '../stray-boards.ts';
import { markLoneCalls } from './calls.ts';
import { AssignedLiterals } from './edits.ts';
import { holdsData, readItem } from './expressions.ts';
import type { Language } from './languages.ts';
import { DIRECTIVE, END_OF_DIRECTIVE, Lexer, type LexerFindings, type Token } from './lexer.ts';
import { isWord, NameUses } from './names.ts';
import { SourceLiteral } from './source-literal.ts';

/** Of the values that are held in memory at once. */
export const MAX_VALUES = 4_000_000;

const BY_DIRECTIVE = 'This directive stands within a board. Move it out';
const BY_INDEX = 'The items of this list are placed by their indices. Write them all, in order';

const OPENERS: Record<string, string | undefined> = { ')': '(', ']': '[', '}': '{' };
/** After a closing brace or a string, any other word starts a statement. */
const INFIX_WORD = /^(?:as|satisfies|to|if|for|else|in|or|and)$/;
/** How many open brackets a closing one may end, where text that is no code has left them open. */
const MOST_BRACKETS_CLOSED = 3;
const MAX_NAMES_AT_ONCE = 20;

/** A bracket that is still open, or the file itself. */
interface OpenGroup {
  readonly bracket?: string;
  readonly offset: number;
  readonly items: SourceLiteral[];
  /** Of the item that is being read. */
  tokens: Token[];
  /** Its items are statements. */
  isBlock: boolean;
  /** The values in its items and tokens. */
  size: number;
  /** Of the last item that started a line. */
  indent?: number;
  assigned?: AssignedLiterals;
  /** How many of its items came before the statement that is being read. */
  statementStart: number;
  touchedBy?: UnknownCode;
}

export interface ParsedSource extends Omit<LexerFindings, 'skipped'> {
  readonly root: SourceLiteral;
  readonly names: NameUses;
  /** Comments, documentation, and code that is never compiled. */
  readonly skipped: readonly TextSpan[];
}

interface ExceededLimit {
  readonly limit: 'nesting' | 'values';
  readonly offset: number;
}

/** The literals of the code in the given spans of a text. */
export function parseSource(
  text: string,
  spans: readonly TextSpan[],
  language: Language,
): ParsedSource | ExceededLimit {
  const findings: LexerFindings = { skipped: [] };
  const parser = new Parser(text, language, findings);
  for (const { start, end } of spans) {
    const lexer = new Lexer(text.slice(0, end), language, start, findings);
    for (let token = lexer.next(); token !== undefined; token = lexer.next()) {
      parser.take(token, lexer.start, lexer.isOnNewLine);
      if (parser.open.length > MAX_NESTING + 1) return { limit: 'nesting', offset: lexer.start };
      if (parser.size > MAX_VALUES) return { limit: 'values', offset: lexer.start };
    }
    findings.unclosedAt ??= parser.open.slice(1).at(-1)?.offset;
    parser.closeAll(end);
  }
  const skipped = fold(findings.skipped, 2).map(([start, end]: number[]): TextSpan => ({ start, end }));
  const root = parser.groupOf(parser.open[0], text.length);
  return { ...findings, root, names: parser.names, skipped: skipped.concat(parser.documentation) };
}

class Parser {
  readonly open: OpenGroup[] = [{ offset: 0, items: [], tokens: [], isBlock: true, size: 0, statementStart: 0 }];
  readonly names: NameUses;
  readonly documentation: TextSpan[] = [];
  /** The values in all open groups. */
  size = 0;

  constructor(
    private readonly text: string,
    private readonly language: Language,
    private readonly findings: LexerFindings,
  ) {
    this.names = new NameUses(language);
  }

  take(token: Token, offset: number, isOnNewLine: boolean): void {
    const group = this.open[this.open.length - 1];
    if (token === ';' || this.startsStatement(group, token, isOnNewLine)) {
      this.endItem(group);
      group.isBlock = true;
      group.statementStart = group.items.length;
    }
    if (isOnNewLine && group.tokens.length === 0) group.indent = offset - this.text.lastIndexOf('\n', offset) - 1;
    if (typeof token === 'object') this.addToken(group, token);
    else if (token === ',') this.takeComma(group, offset);
    else if (token === '(' || token === '[' || token === '{') this.openBracket(group, token, offset);
    else if (token === ')' || token === ']' || token === '}') this.closeBracket(token, offset + 1);
    else if (token === DIRECTIVE) this.takeDirective(group, offset);
    else if (token === END_OF_DIRECTIVE) this.endItem(group);
    else if (token !== ';') this.addToken(group, token);
  }

  closeAll(end: number): void {
    while (this.open.length > 1) this.closeGroup(end);
    this.endItem(this.open[0]);
  }

  /** A list, an object or a block, by whether its items have names and what separates them. */
  groupOf({ bracket, offset, items, isBlock, touchedBy }: OpenGroup, end: number): SourceLiteral {
    const group = Object.assign(new SourceLiteral(this.text, 'array', offset, end), { bracket, touchedBy });
    if (isBlock) {
      group.kind = 'code';
      return group.withItems(items.filter(mayDescribeLevel));
    }
    // A struct's arrays are declared elsewhere.
    if (bracket === '{' && this.language.fillsArrays) group.filledLength = 0;
    // NumPy's `dtype` is no property of a level.
    const kept = items.filter(({ key }: SourceLiteral): boolean => key !== 'dtype');
    if (kept.every(({ key }: SourceLiteral): boolean => key === undefined || /^\d+$/.test(key))) {
      const { firstIndex = 0, fillsArrays } = this.language;
      const first = fillsArrays ? 0 : Number(kept[0]?.key ?? firstIndex);
      const misplaced = kept.find(
        ({ key }: SourceLiteral, at: number): boolean => (key ?? `${first + at}`) !== `${first + at}`,
      );
      if (misplaced) group.touchedBy ??= { offset: misplaced.keyOffset, cause: BY_INDEX };
      markLoneCalls(kept);
      return group.withItems(kept);
    }
    group.kind = 'object';
    const unnamed = kept.filter(({ key }: SourceLiteral): boolean => key === undefined);
    if (unnamed.length < 3) return group.withItems(kept);
    // Lua keeps a list and named fields in one table.
    const list = SourceLiteral.list(unnamed);
    list.touchedBy = touchedBy;
    return group.withItems([...kept.filter(({ key }: SourceLiteral): boolean => key !== undefined), list]);
  }

  /** Many languages need no semicolon, so a statement also ends where no expression could go on. */
  private startsStatement({ tokens, bracket }: OpenGroup, token: Token, isOnNewLine: boolean): boolean {
    const previous = tokens.at(-1);
    if (previous === undefined) return false;
    if (isOnNewLine && this.language.hasLineStatements && !bracket) return true;
    if (typeof previous !== 'object' || typeof token !== 'object' || token.kind !== 'word') return false;
    return (isOnNewLine || previous.bracket === '{' || previous.kind === 'string') && !INFIX_WORD.test(token.content);
  }

  /** Nothing before a comma is a hole, as in `[1, , 0]`. */
  private takeComma(group: OpenGroup, offset: number): void {
    if (group.tokens.length === 0 && group.bracket === '[')
      this.addToken(group, new SourceLiteral(this.text, 'code', offset, offset));
    this.endItem(group);
  }

  private openBracket(outer: OpenGroup, bracket: string, offset: number): void {
    const isMain = outer.tokens.slice(-4).some((token: Token): boolean => isWord(token, /^main$/i));
    const alwaysRuns = bracket === '{' && (isMain || isWord(outer.tokens.at(-1), /^static$/));
    const assigned = alwaysRuns ? new AssignedLiterals(0, outer.assigned) : undefined;
    this.open.push({ bracket, offset, items: [], tokens: [], isBlock: false, size: 0, statementStart: 0, assigned });
  }

  private takeDirective(group: OpenGroup, offset: number): void {
    const touchedBy = { offset, cause: BY_DIRECTIVE };
    const previous = group.tokens.at(-1);
    if (typeof previous === 'object') previous.touchedBy ??= touchedBy;
    group.touchedBy ??= touchedBy;
    this.endItem(group);
  }

  private addToken(group: OpenGroup, token: Token): void {
    if (isWord(token)) this.names.takeWord(token, group.tokens.at(-1));
    group.tokens.push(token);
    this.grow(group, typeof token === 'object' ? token.size : 1);
  }

  private grow(group: OpenGroup, values: number): void {
    group.size += values;
    this.size += values;
  }

  private endItem(group: OpenGroup): void {
    const { tokens, items, bracket } = group;
    if (tokens.length === 0) return;
    group.tokens = [];
    for (const token of tokens) this.grow(group, typeof token === 'object' ? -token.size : -1);
    const item = readItem(tokens, this.language, this.names);
    const [first] = tokens;
    if (tokens.length > 1 && typeof first === 'object' && first.kind === 'word' && (!bracket || bracket === '{')) {
      group.assigned ??= new AssignedLiterals(this.language.firstIndex ?? 0);
      group.assigned.take(first, group.indent, item);
    }
    const isComputedIndex =
      typeof first === 'object' &&
      first.bracket === '[' &&
      tokens.includes('=') &&
      !/^\[\s*(?:\d+|".*"|'.*')\s*\]$/.test(first.source.slice(0, 99));
    if (isComputedIndex) group.touchedBy ??= { offset: first.offset, cause: BY_INDEX };
    const listed = group.isBlock ? items.slice(Math.max(group.statementStart, items.length - MAX_NAMES_AT_ONCE)) : [];
    if (tokens.length > 1) this.names.takeItem(tokens, item, listed);
    if (!item) return;
    if (
      this.language.hasLineStatements &&
      !bracket &&
      tokens.length === 1 &&
      item.kind === 'string' &&
      listed.length === 0
    ) {
      this.documentation.push({ start: item.offset, end: item.end });
      return;
    }
    // Past the area of the largest board, more numbers change nothing.
    if (item.kind === 'word' && item.key === undefined && items.length > AREA_READ) return;
    items.push(item);
    this.grow(group, item.size);
  }

  private closeBracket(bracket: string, end: number): void {
    const nearest = this.open.slice(-MOST_BRACKETS_CLOSED);
    const index = nearest.findLastIndex((group: OpenGroup): boolean => group.bracket === OPENERS[bracket]);
    if (index !== nearest.length - 1) this.findings.unsureAt ??= nearest[nearest.length - 1].offset;
    for (let count = index < 0 ? 0 : nearest.length - index; count > 0; count--) this.closeGroup(end);
  }

  private closeGroup(end: number): void {
    const group = this.open.pop() as OpenGroup;
    this.endItem(group);
    this.size -= group.size;
    this.addToken(this.open[this.open.length - 1], this.groupOf(group, end));
  }
}

/** Most statements hold no literal, and are dropped as soon as their block ends. */
function mayDescribeLevel(statement: SourceLiteral): boolean {
  const { kind, key, items } = statement;
  if (kind === 'code') return items.length > 0;
  return key !== undefined || (kind === 'string' ? holdsData(statement) : items.length > 8 || items.some(holdsData));
}
