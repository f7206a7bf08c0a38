// Statements that edit a literal before the game can use it. Moves during play are in other blocks, and do not.
import { applyMapping, LONGEST_CODE, markAllChanged, markChanged } from './calls.ts';
import type { SourceLiteral } from './source-literal.ts';

/** A variable with its indices and properties: `map[1][GATE]`, `self.levels[0].rows`. */
const TARGET = String.raw`(?:this\.|self\.|\$)?(\w+)((?:\[(?:[^[\]\n]|\[\w*\])+\]|\.\w+)*?)`;
export const MUTATOR =
  'push|push_back|append|extend|add|unshift|insert|splice|pop|shift|remove|reverse|sort|fill|clear|swap|set|put';
/** `map[1][2] = `, `map[1][2]++`, `levels[0].rows.push(`, `map << `, `$map[] = ` or `map = `. */
const EDIT = new RegExp(
  String.raw`^${TARGET}(?:(\.(?:${MUTATOR})\(| << |\[\] *=)| *(?:\+\+|--|([-+*/|&^]?)=(?!=)(.*)))`,
  'i',
);
const EDITING_WORD = /^(?:del|delete|strn?cpy|memcpy|memset|table|Collections|Arrays?)$/;
const EDIT_BY_WORD = new RegExp(String.raw`^\w+(?:\.(?:${MUTATOR}))?[ (]${TARGET}(?:[,;)\n]|$)`, 'i');

interface IndentedBlock {
  /** Not known while its only statements are on the line of its bracket. */
  indent?: number;
  readonly values: Map<string, SourceLiteral>;
  readonly isMain: boolean;
}

/**
 * The literals that the statements of one bracket assign, by indentation, which is all that marks a block in Python or
 * Lua. A later statement of a literal's own block always runs, and so does one of `main`.
 */
export class AssignedLiterals {
  private readonly blocks: IndentedBlock[] = [];
  /** The last statement was Python's `if __name__ == '__main__':`. */
  private opensMain = false;

  /** `outer` is given for the body of `main`, and for a `static` block. */
  constructor(
    private readonly firstIndex: number,
    private readonly outer?: AssignedLiterals,
  ) {}

  /** Takes each statement in turn, with its first word and the value that it assigns. */
  take(first: SourceLiteral, indent: number | undefined, assigned?: SourceLiteral): void {
    const { blocks } = this;
    if (blocks.length > 0) blocks[0].indent ??= indent;
    while ((blocks.at(-1)?.indent ?? 0) > (indent ?? 0)) blocks.pop();
    if (blocks.length === 0 || blocks[blocks.length - 1].indent !== indent)
      blocks.push({ indent, values: new Map(), isMain: this.opensMain });
    this.opensMain = first.text.startsWith('if __name__', first.offset);
    const { values, isMain } = blocks[blocks.length - 1];
    const globals = (isMain ? blocks[0] : blocks.length === 1 ? this.outer?.blocks[0] : undefined)?.values;
    this.noteEdit(first, (name: string): SourceLiteral | undefined => values.get(name) ?? globals?.get(name));
    if (assigned?.key !== undefined && assigned.kind !== 'word' && assigned.kind !== 'code')
      values.set(assigned.key.replace('$', ''), assigned);
  }

  private noteEdit(
    { text, offset, content }: SourceLiteral,
    lookUp: (name: string) => SourceLiteral | undefined,
  ): void {
    const isByWord = EDITING_WORD.test(content);
    if (!isByWord && !lookUp(content.replace('$', '')) && content !== 'this' && content !== 'self') return;
    const [edit = '', variable = '', indices = '', method, operator, rest] =
      (isByWord ? EDIT_BY_WORD : EDIT).exec(text.slice(offset, offset + LONGEST_CODE)) ?? [];
    // A literal may have been assigned to `levels[0]`.
    const element = variable + indices.slice(0, indices.indexOf(']') + 1);
    const name = lookUp(element) ? element : variable;
    const path = indices.slice(name.length - variable.length);
    const value = lookUp(name);
    if (!value) return;
    const steps = Array.from(path.matchAll(/\[((?:[^[\]]|\[\w*\])+)\]|\.(\w+)/g), stepOf);
    if (method || operator || isByWord) this.markAlong(value, steps, offset);
    else if (path.endsWith(']')) this.markAlong(value, steps.slice(0, -1), offset);
    else if (path === '' && rest !== undefined) {
      const [expression] = rest.split(';');
      const start = offset + edit.length - rest.length;
      if (expression.split(/\W/).includes(name)) applyMapping(value, start, start + expression.length);
    }
  }

  /** An index that is no number may be that of any item. */
  private markAlong(value: SourceLiteral, [step, ...steps]: readonly string[], offset: number): void {
    if (step !== undefined && value.kind === 'array' && !/^-?\d+$/.test(step)) markAllChanged(value, offset);
    markChanged(value, offset);
    const child =
      value.kind === 'array'
        ? value.items.at(Number(step) - this.firstIndex)
        : value.items.slice(0, 1000).find(({ key }: SourceLiteral): boolean => key === step);
    if (step !== undefined && child) this.markAlong(child, steps, offset);
  }
}

function stepOf([, index, property]: RegExpExecArray): string {
  return property ?? index.replace(/["']/g, '');
}
