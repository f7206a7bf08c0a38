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

interface Group {
  readonly index: number;
  readonly count: number;
  /** Where its content starts in the output. */
  readonly start: number;
}

const MAX_NESTING = 100;

/** Expands `3#` and `2(l2u)`. It refuses before it grows past `limit` characters. */
export function expandRunLengths(code: string, limit: number, withOrigins = false): Expansion | RunLengthFault {
  const output: string[] = [];
  const origins: number[] = [];
  const groups: Group[] = [];
  let countStart = -1;
  for (let index = 0; index < code.length; index++) {
    const symbol = code[index];
    if (symbol >= '0' && symbol <= '9') {
      if (countStart < 0) countStart = index;
      continue;
    }
    if (symbol === ')' && countStart >= 0) break;
    let item: Group | undefined = {
      index: countStart < 0 ? index : countStart,
      count: countStart < 0 ? 1 : Number(code.slice(countStart, index)),
      start: output.length,
    };
    countStart = -1;
    if (item.count === 0) return syntax(item.index, 'A run length is zero. Remove it and what it repeats.');
    if (symbol === '(') {
      if (groups.push(item) > MAX_NESTING) return syntax(index, `Groups nest over ${MAX_NESTING} deep. Flatten them.`);
      continue;
    }
    if (symbol === ')') {
      item = groups.pop();
      if (!item) return syntax(index, 'This ")" closes no group. Remove it, or add its "(".');
      if (item.start === output.length) return syntax(item.index, 'This group is empty. Remove it.');
    } else {
      output.push(symbol);
      if (withOrigins) origins.push(index);
    }
    const length = output.length - item.start;
    const end = item.start + length * item.count;
    if (end > limit)
      return { rule: 'too-large', index: item.index, message: `It is longer than the limit of ${limit}.` };
    while (output.length < end) {
      if (withOrigins) origins.push(origins[output.length - length]);
      output.push(output[output.length - length]);
    }
  }
  if (countStart >= 0) return syntax(countStart, 'This run length has nothing to repeat. Put a symbol after it.');
  if (groups.length > 0) return syntax(groups[0].index, 'This group is never closed. Add its ")".');
  return { text: output.join(''), origins };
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
