// A declared key also holds the boards that its value names, and those that statements add to it.
import { MUTATOR } from './edits.ts';
import type { SourceLiteral } from './source-literal.ts';

const ADDED_TO = new RegExp(String.raw`(\w{1,60})\.(?:${MUTATOR})\(\s{0,60}$`, 'i');
const LONGEST_CALL = 140;

/** Gives a value in `levels.push(…)` its key, and returns the names under the keys, such as `bonus` in `[…, bonus]`. */
export function followDeclaredKeys(root: SourceLiteral, isDeclaredKey: (key?: string) => boolean): Set<string> {
  const names = new Set<string>();
  const visit = (value: SourceLiteral, isUnderKey: boolean): void => {
    const { kind, text, offset, items } = value;
    if (!isUnderKey && value.key === undefined && kind !== 'word') {
      const list = ADDED_TO.exec(text.slice(Math.max(0, offset - LONGEST_CALL), offset))?.[1];
      if (isDeclaredKey(list)) value.key = `${list}[]`;
    }
    const isDeclared = isUnderKey || isDeclaredKey(value.key);
    if (isDeclared && kind !== 'string' && items.length === 0)
      for (const name of value.source.slice(0, LONGEST_CALL).match(/[A-Za-z_]\w*/g) ?? []) names.add(name);
    for (const item of items) visit(item, isDeclared);
  };
  visit(root, false);
  return names;
}
