export interface Expansion {
  readonly text: string;
  /** For each character of `text`, the index that it came from, if asked for. */
  readonly origins: readonly number[];
}

export interface RunLengthFault {
  readonly rule: 'syntax' | 'too-large';
  readonly index: number;
  readonly message: string;
}

/** A symbol or a group, and how often it is repeated. */
interface Item {
  readonly index: number;
  readonly count: number;
  text: string;
}

const MAX_NESTING = 100;

/** Expands `3#` and `2(l2u)`. It refuses before it grows past `limit` characters. */
export function expandRunLengths(code: string, limit: number, withOrigins = false): Expansion | RunLengthFault {
  const open: Item[] = [{ index: 0, count: 1, text: '' }];
  const origins: number[] = [];
  let length = 0;
  let countStart = -1;
  for (let index = 0; index < code.length; index++) {
    const symbol = code[index];
    if (symbol >= '0' && symbol <= '9') {
      if (countStart < 0) countStart = index;
      continue;
    }
    if (symbol === ')' && countStart >= 0) break;
    const count = countStart < 0 ? 1 : Number(code.slice(countStart, index));
    let item: Item = { index: countStart < 0 ? index : countStart, count, text: symbol === '(' ? '' : symbol };
    countStart = -1;
    if (count === 0) return syntax(item.index, 'A run length is zero. Remove it and what it repeats.');
    if (symbol === '(') {
      if (open.push(item) > MAX_NESTING) return syntax(index, `Groups nest over ${MAX_NESTING} deep. Flatten them.`);
      continue;
    }
    if (symbol === ')') {
      if (open.length === 1) return syntax(index, 'This ")" closes no group. Remove it, or add its "(".');
      item = open.pop() as Item;
      if (item.text === '') return syntax(item.index, 'This group is empty. Remove it.');
    } else {
      length++;
      if (withOrigins) origins.push(index);
    }
    length += item.text.length * (item.count - 1);
    if (length > limit) return { rule: 'too-large', index: item.index, message: 'It is too long.' };
    open[open.length - 1].text += item.text.repeat(item.count);
    while (withOrigins && origins.length < length) origins.push(origins[origins.length - item.text.length]);
  }
  if (countStart >= 0) return syntax(countStart, 'This run length has nothing to repeat. Put a symbol after it.');
  if (open.length > 1) return syntax(open[1].index, 'This group is never closed. Add its ")".');
  return { text: open[0].text, origins };
}

function syntax(index: number, message: string): RunLengthFault {
  return { rule: 'syntax', index, message };
}

export function compressRuns(text: string): string {
  let code = '';
  for (let start = 0, end = 0; start < text.length; start = end) {
    while (text[end] === text[start]) end++;
    code += end - start > 1 ? `${end - start}${text[start]}` : text[start];
  }
  return code;
}
