// Reads the tokens between two commas or semicolons as a literal, with the name that it is given.
import { COMPUTED_PART } from '../literals/literal.ts';
import { applyFunction, applyMapping, applyMethod, applySlice } from './calls.ts';
import type { Language } from './languages.ts';
import type { Token } from './lexer.ts';
import { isWord, type NameUses } from './names.ts';
import { SourceLiteral } from './source-literal.ts';

const ASSIGNMENT = /^(?:=|:=|\+=|=>)$/;
const MEMBER_ACCESS = /^(?:\.|::|->|\?\.|:)$/;
/** Operators that leave the value after them as it is: `&[…]`, `.wall`, `:wall`, `(char *)`. */
const NEUTRAL_PREFIX = /^(?:[&*.:@]|::)$/;
/** Words after which a bracket opens a value, and is neither a call nor an index. */
const KEYWORD = /^(?:return|yield|default|const|in|of|await|mut|case|throw)$/;
const CONDITION = /^(?:if|else|for|or|and|not)$/;
const NEW_LINE = /^(?:NewLine|linesep|lineSeparator|PHP_EOL|EOL)$/;
/** Worlds, levels, layers, rows and columns. */
const MAX_DIMENSIONS = 5;

/** One statement, property, item or argument. Its tokens are used up, and bracketed groups stand among them as one. */
export function readItem(tokens: readonly Token[], language: Language, names: NameUses): SourceLiteral | undefined {
  if (tokens.length === 1 && typeof tokens[0] === 'object') return unwrapped(tokens[0]);
  const [first, infix, second] = tokens;
  if (tokens.length === 3 && isWord(infix, /^to$/) && isWord(first, /^\d/) && isWord(second)) {
    // Kotlin's pair.
    return SourceLiteral.list([first, second]);
  }
  if (tokens.some((token: Token): boolean => isWord(token, /^enum$/))) numberMembers(tokens.findLast(isBraces), names);
  const sign = indexOfAssignment(tokens);
  const expression = readExpression(tokens.slice(sign + 1), language);
  if (sign < 0) return expression;
  const value = expression && valueOfBlock(expression);
  const target = tokens.slice(0, sign);
  const name = nameIn(target, tokens[sign]);
  if (value && name) {
    // `levels = parse(load([…]), 2)` still names the one literal in it.
    const isSole = value.kind === 'code' && !value.bracket && value.items.length === 1 && !value.items[0].key;
    for (const each of isSole ? [value, value.items[0]] : [value]) [each.key, each.keyOffset] = [name.key, name.offset];
    // `Tile.WALL = 1`.
    const [owner, dot] = target;
    if (target.length === 3 && dot === '.' && isWord(owner)) value.owner = owner.content;
  }
  const sizes = indicesAtEnd(target);
  const isDeclaration = language.fillsArrays && target.length > sizes.length + 1;
  if (value?.bracket === '{' && isDeclaration && sizes.length > 0) value.declaredSizes = sizes;
  const before = target.length > 1 ? target.filter(holdsData) : [];
  if (before.length === 0) return value;
  return SourceLiteral.code(before[0], (value ?? before[0]).end, value ? [...before, value] : before);
}

/** The `[3][6]` of an array's type. */
function indicesAtEnd(tokens: readonly Token[]): SourceLiteral[] {
  const indices = tokens.slice(tokens.findLastIndex((token: Token): boolean => !isIndex(token)) + 1).filter(isIndex);
  return indices.length <= MAX_DIMENSIONS ? indices : [];
}

/** Makes a block of constants of an enumeration, whose members count on from 0 or from the last given number. */
function numberMembers(body: SourceLiteral | undefined, names: NameUses): void {
  if (!body || body.kind === 'code') return;
  // Among members with a number, the parser has gathered those without one into a list.
  const members = body.items
    .flatMap((item: SourceLiteral): readonly SourceLiteral[] =>
      item.kind === 'array' && !item.bracket ? item.items : [item],
    )
    .sort((a: SourceLiteral, b: SourceLiteral): number => a.offset - b.offset);
  if (members.some(({ kind }: SourceLiteral): boolean => kind === 'array' || kind === 'object')) return;
  let next = 0;
  let touchedBy: SourceLiteral['touchedBy'];
  for (const item of members) {
    // A member that some builds lack renumbers those after it.
    touchedBy ??= item.touchedBy;
    if (item.key === undefined && Number.isInteger(next)) {
      Object.assign(item, { key: item.content, content: String(next), touchedBy });
      names.assign(item);
    }
    next = item.kind === 'word' ? Number(item.content) + 1 : Number.NaN;
  }
  body.withItems(members).kind = 'code';
}

/** A block such as Rust's `{ use Tile::*; [Wall, …] }`, or a lambda called at once, is the list that ends it. */
function valueOfBlock(value: SourceLiteral): SourceLiteral {
  const block = value.kind === 'code' && !value.bracket && value.items.length === 1 ? value.items[0] : value;
  const last = block.kind === 'code' && block.bracket === '{' ? block.items.at(-1) : undefined;
  const isSmall = (statement: SourceLiteral): boolean => statement === last || statement.size < 12;
  return last?.kind === 'array' && last.key === undefined && block.items.every(isSmall) ? last : value;
}

function isBraces(token: Token): token is SourceLiteral {
  return typeof token === 'object' && token.bracket === '{';
}

function isIndex(token: Token): token is SourceLiteral {
  return typeof token === 'object' && token.bracket === '[';
}

/** It is long enough to hold a row or a point. */
export function holdsData(token: Token | undefined): token is SourceLiteral {
  if (typeof token !== 'object') return false;
  return token.kind === 'string' ? token.content.length > 2 : token.size > 1 && token.end - token.offset > 10;
}

function indexOfAssignment(tokens: readonly Token[]): number {
  const colon = isWord(tokens[0], /^case$/) ? tokens.indexOf(':') : tokens[1] === ':' ? 1 : -1;
  const last = tokens.findLastIndex((token: Token): boolean => typeof token === 'string' && ASSIGNMENT.test(token));
  if (last < 0 && isWord(tokens[1], /^to$/)) return 1;
  return last < 0 ? colon : last;
}

/** The name in `const a: T =`, `int a[3] =`, `var a []T =`, `self.a =`, `a[2] =`, `["a"] =` and `"a":`. */
function nameIn(target: readonly Token[], sign: Token): { key: string; offset: number } | undefined {
  const colon = target.indexOf(':');
  const isTyped = colon > 0 && !isWord(target[0], /^(?:case|default|if|elif|else|public|private)$/);
  const tokens = (isTyped ? target.slice(0, colon) : target).filter(
    (each: Token): each is SourceLiteral => typeof each === 'object',
  );
  const last = tokens.at(-1);
  if (!last || (sign === '=>' && last.bracket)) return undefined;
  if (tokens.length === 1) {
    const { content, isScalar, offset } = last.bracket === '[' ? (last.items[0] ?? last) : last;
    return isScalar ? { key: content, offset } : undefined;
  }
  const words = tokens.filter((each: SourceLiteral): boolean => each.kind === 'word');
  const name = isWord(words[0], /^var$/) ? words[1] : words.at(-1);
  if (!name) return undefined;
  const isElement = last.bracket === '[' && (words.length === 1 || target[target.indexOf(name) - 1] === '.');
  const key = isElement ? name.text.slice(name.offset, Math.min(last.end, name.offset + 80)) : name.content;
  return { key: key.replace(/^\$/, ''), offset: name.offset };
}

function readExpression(all: readonly Token[], language: Language): SourceLiteral | undefined {
  const cast = all.findIndex(
    (token: Token, index: number): boolean => index > 0 && isWord(token, /^(?:as|satisfies)$/),
  );
  const tokens = cast < 0 || all.slice(cast).some(holdsData) ? all : all.slice(0, cast);
  const operands: SourceLiteral[] = [];
  for (let start = 0; start < tokens.length; ) {
    const found = tokens.indexOf(language.join ?? '+', start);
    const end = found < 0 ? tokens.length : found;
    const operand = readOperand(tokens.slice(start, end), language);
    if (operand) operands.push(operand);
    start = end + 1;
  }
  return operands.length > 1 ? joined(operands) : operands[0];
}

/** Strings or lists that are added together. */
function joined(operands: readonly SourceLiteral[]): SourceLiteral {
  const [{ text, offset }, { end }] = [operands[0], operands[operands.length - 1]];
  const has = (wanted: string): boolean => operands.some(({ kind }: SourceLiteral): boolean => kind === wanted);
  if (has('string')) {
    const string = new SourceLiteral(text, 'string', offset, end);
    for (const operand of operands) {
      if (NEW_LINE.test(operand.callee ?? operand.content) && operand.kind !== 'string')
        string.append('\n', operand.offset);
      else string.join(operand);
    }
    const others = operands.filter(
      (each: SourceLiteral): boolean => each.kind !== 'string' && holdsData(each) && each.size > 4,
    );
    return others.length === 0 ? string : SourceLiteral.code(string, end, [string, ...others]);
  }
  const isList = ({ kind, callee }: SourceLiteral): boolean => kind === 'array' && callee === undefined;
  if (!operands.some(isList)) return SourceLiteral.code(operands[0], end, operands.filter(holdsData));
  const items = operands.flatMap((each: SourceLiteral): readonly SourceLiteral[] =>
    isList(each) ? each.items : [SourceLiteral.code(each, each.end, [each].filter(holdsData))],
  );
  const list = new SourceLiteral(text, 'array', offset, end).withItems(items);
  list.touchedBy = operands.find(({ touchedBy }: SourceLiteral): unknown => touchedBy)?.touchedBy;
  return list;
}

/** A literal with the types, calls and methods around it taken off. Anything else is code, with the literals in it. */
function readOperand(tokens: readonly Token[], language: Language): SourceLiteral | undefined {
  let value: SourceLiteral | undefined;
  let isLiteral = true;
  const others: SourceLiteral[] = [];
  const setAside = (): void => {
    if (holdsData(value)) others.push(value);
    value = undefined;
  };
  for (let index = 0; index < tokens.length; index++) {
    const [token, next] = [tokens[index], tokens[index + 1]];
    if (typeof token === 'string') {
      if (value && isWord(next) && MEMBER_ACCESS.test(token)) {
        const group = tokens[index + 2];
        const call = typeof group === 'object' && group.bracket === '(' && isData(value) ? group : undefined;
        index += call ? 2 : 1;
        value = isData(value) ? afterMethod(value, next, call, others) : member(value, next, others);
      } else if (!value && token === '-' && isWord(next, /^\d/)) next.content = `-${next.content}`;
      else if (value && isData(value) && (token === '*' || token === '%')) {
        markComputed(value);
        for (const rest of tokens.slice(index)) if (holdsData(rest) && rest.size > 4) others.push(rest);
        break;
      } else if (value || !NEUTRAL_PREFIX.test(token) || token === language.spread) {
        isLiteral = false;
        setAside();
      }
    } else if (token.kind === 'string' && value?.kind === 'string' && language.joinsAdjacentStrings) value.join(token);
    else if (token.bracket === '[' && value && !isWord(value, /!$|^new$/)) {
      // An index, a slice, or the size in a type.
      if (holdsData(token)) others.push(token);
      if (value.kind === 'word') value = SourceLiteral.code(value, token.end);
      else applySlice(value, token);
    } else {
      const callee = isWord(value) && token.bracket ? value.content : undefined;
      const argument = token.bracket === '(' || callee?.endsWith('!') ? token.items[0] : token;
      if (isWord(value) && argument?.kind !== 'word' && argument) applyFunction(argument, value);
      // Go writes an array's size before its type: `[3][6]int{…}`.
      const sizes =
        language.fillsArrays && token.bracket === '{' ? indicesAtEnd(tokens.slice(0, index - 1).slice(-9)) : [];
      if (sizes.some((size: SourceLiteral): boolean => size.items.length > 0)) token.declaredSizes = sizes;
      isLiteral &&= !isWord(token, CONDITION);
      setAside();
      if (callee !== undefined) token.callee = callee;
      if (!isWord(token, KEYWORD) || !next) value = unwrapped(token);
      if (value?.kind === 'string' && callee !== undefined) value.wrapper = callee;
    }
  }
  if (isLiteral && others.length === 0) return value;
  const [first, last] = [tokens.find(isNode), tokens.findLast(isNode)];
  setAside();
  const loop = tokens.find((token: Token): token is SourceLiteral => isWord(token, /^for$/));
  if (first && loop) for (const each of others) applyMapping(each, first.offset, loop.offset);
  others.sort((a: SourceLiteral, b: SourceLiteral): number => a.offset - b.offset);
  return first && last && SourceLiteral.code(first, last.end, others);
}

function isNode(token: Token): token is SourceLiteral {
  return typeof token === 'object';
}

function isData({ kind }: SourceLiteral): boolean {
  return kind !== 'word' && kind !== 'code';
}

/** `Tile.Wall` and `Tile::Wall` are the word `Wall`. */
function member(owner: SourceLiteral, name: SourceLiteral, others: SourceLiteral[]): SourceLiteral {
  if (holdsData(owner)) others.push(owner);
  name.qualifier = owner.content;
  name.touchedBy ??= owner.touchedBy;
  return name;
}

function afterMethod(
  value: SourceLiteral,
  name: SourceLiteral,
  call: SourceLiteral | undefined,
  others: SourceLiteral[],
): SourceLiteral {
  if (value.kind === 'string' && name.content === 'join' && call) return unwrapped(call);
  applyMethod(value, name, call);
  if (call && (call.size > 30 || call.items.some(holdsRows))) others.push(unwrapped(call));
  return value;
}

/** As against the short arguments of `split("\n")` or `map((row) => row.split(""))`. */
function holdsRows(value: SourceLiteral): boolean {
  return value.kind === 'string' ? value.content.length > 4 : value.size > 12 || value.items.some(holdsRows);
}

function markComputed(value: SourceLiteral): void {
  if (value.kind === 'string') value.append(COMPUTED_PART, value.offset);
  else if (value.items.at(-1)?.kind !== 'code') value.withItems([...value.items, SourceLiteral.code(value, value.end)]);
}

/** In `Level("Porch", "#####", "#@$.#", "#####")` the rows after the title become one list. */
function withRowsGathered(call: SourceLiteral): SourceLiteral {
  const [title, top] = call.items;
  const isTitle = title.kind === 'string' && /^[A-Za-z\d]/.test(title.content) && top.kind === 'string';
  const wall = /^ *(\S)\1\1(?:\1| )*$/.exec(top.content.slice(0, 300))?.[1];
  if (!isTitle || call.items.length < 4 || wall === undefined || title.content.includes(wall)) return call;
  if (title.content.length === top.content.length && !/[A-Z][a-z]/.test(title.content)) return call;
  return call.withItems([title, SourceLiteral.list(call.items.slice(1))]);
}

/** `(x)`, `list(x)` and C++'s `{{…}}` are the one string or list in them, and so are `join(x, "\n")` and its like. */
function unwrapped(group: SourceLiteral): SourceLiteral {
  const { bracket, items, kind } = group;
  const [inner] = items;
  if (!inner || inner.key !== undefined || kind === 'code' || group.touchedBy) return group;
  if (items.length === 1 && bracket === '[' && isSpreadString(inner)) return inner.items[0];
  if (items.length === 2 && /^(?:join|concat|implode|split)$/i.test(group.callee ?? '')) {
    const isSeparator = ({ content }: SourceLiteral): boolean =>
      content === '\n' || content === '|' || NEW_LINE.test(content);
    if (items.some(isSeparator)) return items[isSeparator(inner) ? 1 : 0];
  }
  if (items.length > 1) return group.callee === undefined ? group : withRowsGathered(group);
  if (bracket === '(') return inner.kind === 'word' && group.callee !== undefined ? group : inner;
  return bracket === '{' && inner.bracket === '{' && inner.kind === 'array' ? inner : group;
}

/** `..."#@$.#"` or `*"#@$.#"`, which gives a list its characters. */
function isSpreadString({ kind, items, text, offset, end }: SourceLiteral): boolean {
  const isOneString = kind === 'code' && items.length === 1 && items[0].kind === 'string' && items[0].end === end;
  return (
    isOneString && items[0].offset === offset && /(?:\.\.\.|\*)$/.test(text.slice(Math.max(0, offset - 3), offset))
  );
}
