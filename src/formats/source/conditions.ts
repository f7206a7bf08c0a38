// Conditional compilation. Only a condition that is the same in every build is worked out.
import type { UnknownCode } from '../literals/literal.ts';

const CONDITIONAL =
  'Whether this is compiled depends on the build. Move the board, and all its parts, out of the condition';

interface OpenCondition {
  /** Of the branch that is being read. Undefined if it depends on the build. */
  holds: boolean | undefined;
  /** The same for "an earlier branch was taken". */
  wasTaken: boolean | undefined;
  readonly offset: number;
}

/** The `#if` directives that are open at a place in C, C# or Swift. */
export class Conditions {
  private readonly open: OpenCondition[] = [];
  /** How many of the open branches are never compiled, and the outermost that may not be. */
  private falseCount = 0;
  private outermostUnknown?: OpenCondition;

  get areFalse(): boolean {
    return this.falseCount > 0;
  }

  get unknown(): UnknownCode | undefined {
    return this.outermostUnknown && conditionAt(this.outermostUnknown.offset);
  }

  /** `rest` is the text after the directive's name, with the lines below it. */
  take(directive: string, rest: string, offset: number): void {
    if (/^if(?:n?def)?$/.test(directive)) {
      this.enter({ holds: truthOf(directive, rest), wasTaken: false, offset });
      return;
    }
    const condition = /^(?:el\w+|endif)$/.test(directive) ? this.open.pop() : undefined;
    if (!condition) return;
    if (condition.holds === false) this.falseCount--;
    if (condition === this.outermostUnknown) this.outermostUnknown = undefined;
    if (directive === 'endif') return;
    const wasTaken = condition.wasTaken === false ? condition.holds : condition.wasTaken;
    const own = directive === 'else' || truthOf(directive, rest);
    this.enter({ holds: wasTaken === false ? own : wasTaken && false, wasTaken, offset });
  }

  private enter(condition: OpenCondition): void {
    this.open.push(condition);
    if (condition.holds === false) this.falseCount++;
    if (condition.holds === undefined) this.outermostUnknown ??= condition;
  }
}

export function conditionAt(offset: number): UnknownCode {
  return { offset, cause: CONDITIONAL };
}

/** An include guard holds, since its name is defined only within it. */
function truthOf(directive: string, rest: string): boolean | undefined {
  const [line, ...below] = rest.replace(/\/\/.*|\/\*.*?\*\//g, '').split('\n');
  const condition = line.replace(/[\s()]/g, '');
  if (!directive.endsWith('def') && /^(?:0|false|1)$/.test(condition)) return condition === '1';
  const guard = directive === 'ifndef' ? condition : /^!defined(\w+)$/.exec(condition)?.[1];
  const next = below.find((each: string): boolean => each.trim() !== '') ?? '';
  return (guard !== undefined && /^\s*#\s*define\s+(\w+)(?:\s+1)?\s*$/.exec(next)?.[1] === guard) || undefined;
}

/** Whether a Rust attribute keeps the next item in the game. Undefined if that depends on the build. */
export function truthOfAttribute(attribute: string): boolean | undefined {
  const name = attribute.replace(/[\s#![\]]/g, '');
  if (name === 'test' || name === 'cfg(test)') return false;
  return name.startsWith('cfg(') && name !== 'cfg(not(test))' ? undefined : true;
}
