// Apart from the readers and writers, so that a game which only draws rows need not carry them.

import { READ_CHECKS } from '../config/option-checks.ts';
import { aName, failingWith, isObject } from '../config/value-checks.ts';
import { dialectNamed, FormatOptionError } from '../formats/dialects.ts';
import * as drawing from '../formats/draw.ts';
import type { Legend } from '../formats/types.ts';
import type { Level } from '../game/level.ts';
import { checkedLevel } from './game.ts';

export function aDialect(value: unknown, name: string): void {
  (isObject(value) ? READ_CHECKS.legend : aName)(value, name);
}

/** A position as rows of full width, in a named dialect or a legend. XSB stands in for a symbol that these lack. */
export function drawRows(level: Level, dialect: string | Legend = 'xsb'): string[] {
  const position = checkedLevel(level);
  failingWith(FormatOptionError, (): void => aDialect(dialect, 'dialect'));
  // A level that was read with a legend has "legend" for its dialect, and is drawn in XSB.
  if (typeof dialect === 'string' && dialect !== 'legend') dialectNamed(dialect);
  return drawing.drawRows(position, dialect);
}
