// Which names of a file stand for one value throughout.
import type { Language } from './languages.ts';
import type { Token } from './lexer.ts';
import type { SourceLiteral } from './source-literal.ts';

const UPDATE = /^(?:\+\+|--|(?:<<|>>|[-+*/%&|^])=)$/;
/** The word after one of these gets a value. */
const BINDER = /^(?:for|foreach|as|import|global|nonlocal|lambda|let|var|const|auto|undef)$/;
const FUNCTION = /^(?:def|function|func|fn|fun)$/;
const NOT_A_FUNCTION = /^(?:if|while|switch|for|match|when)$/;
const TYPE = /^(?:class|enum|struct|object|namespace|interface|module|impl)$/;

/** Takes each statement, property, item and argument of a file in turn. */
export class NameUses {
  private readonly assignments = new Map<string, number>();
  /** Names that also get a value in some other way: by `++`, in a loop's head, as a parameter, or several at once. */
  private readonly rebound = new Set<string>();
  /** The class or enumeration that was declared last. */
  private type?: string;

  constructor(private readonly language: Language) {}

  isConstant(name: string): boolean {
    return this.assignments.get(name) === 1 && !this.rebound.has(name);
  }

  /** Call it with each word, since a type's members are read before its statement ends. */
  takeWord({ content }: SourceLiteral, before?: Token): void {
    if (isWord(before, TYPE) && !TYPE.test(content)) this.type = content;
  }

  /** `listed` are the items before this one in its statement, such as `A` in `A, B = 0, 1`. */
  takeItem(tokens: readonly Token[], item: SourceLiteral | undefined, listed: readonly SourceLiteral[]): void {
    if (item?.key !== undefined) this.assign(item);
    for (const [index, token] of tokens.entries()) {
      if (typeof token !== 'object') continue;
      const [before, after] = [tokens[index - 1], tokens[index + 1]];
      if (token.bracket ? bindsNames(tokens, index) : isRebinding(token, before, after, item)) this.rebind(token);
    }
    const assignsSeveral = listed.length > 0 && item?.key !== undefined;
    if (assignsSeveral && this.language.assignsSeveral) for (const each of [...listed, tokens[0]]) this.rebind(each);
  }

  assign(item: SourceLiteral): void {
    item.owner ??= this.type;
    this.assignments.set(item.key as string, (this.assignments.get(item.key as string) ?? 0) + 1);
  }

  private rebind(token: Token): void {
    if (typeof token !== 'object') return;
    if (token.kind === 'word') this.rebound.add(token.content);
    if (token.key !== undefined) this.rebound.add(token.key);
    for (const item of token.items) if (item.size < 99) this.rebind(item);
  }
}

export function isWord(token: Token | undefined, pattern?: RegExp): token is SourceLiteral & { kind: 'word' } {
  return typeof token === 'object' && token.kind === 'word' && (pattern?.test(token.content) ?? true);
}

function isRebinding(word: SourceLiteral, before?: Token, after?: Token, item?: SourceLiteral): boolean {
  if (word.kind !== 'word') return false;
  if ((typeof after === 'string' && UPDATE.test(after)) || before === '++' || before === '--') return true;
  // A loop's head, as in `(X of all)`, or `X in all` after a comma.
  if (before === undefined && isWord(after, /^(?:of|in)$/)) return true;
  return word.offset !== item?.keyOffset && (after === '=' || after === '=>' || isWord(before, BINDER));
}

/** The bracket at `index` holds parameters, or the names of `[A, B] = …` or of an import. */
function bindsNames(tokens: readonly Token[], index: number): boolean {
  const [keyword, before, after] = [tokens[index - 2], tokens[index - 1], tokens[index + 1]];
  if (isWord(before, BINDER) || (after === '=' && before === undefined)) return true;
  if ((tokens[index] as SourceLiteral).bracket !== '(') return false;
  const hasBody =
    typeof after === 'object' && after.bracket === '{' && isWord(before) && !isWord(before, NOT_A_FUNCTION);
  return hasBody || after === '=>' || isWord(before, FUNCTION) || isWord(keyword, FUNCTION);
}
