import type { Alphabet } from '../alphabet.ts';
import { likenessOf } from '../classifier/classify.ts';
import { Likeness } from '../classifier/likeness.ts';
import type { Row, SymbolRows } from '../rows.ts';
import { type Line, type Lines, MAX_LINES_KEPT } from './lines.ts';

/** How often lines that were no grid are tried again without their first, which may have been a heading. */
const MAX_RETRIES = 2;

/** Remembers the last run of lines that was no grid. Trying it from each of its lines would take quadratic time. */
export class FailedRun {
  private lastTried = 0;
  private end = 0;
  private retries = 0;

  allowsTry(first: Line): boolean {
    if (first.number > this.end) return true;
    if (first.number <= this.lastTried) return false;
    this.lastTried = first.number;
    return this.retries++ < MAX_RETRIES;
  }

  record(run: readonly Line[]): void {
    if (run[0].number <= this.end) return;
    this.lastTried = run[0].number;
    this.end = run[run.length - 1].number;
    this.retries = 0;
  }
}

/** `first` and the lines after it for which `belongs` holds. */
export function runFrom(lines: Lines, first: Line, belongs: (line: Line) => boolean): Line[] {
  const run = [first];
  for (let line = lines.after(first); line && belongs(line); line = lines.after(line)) {
    run[Math.min(run.length, MAX_LINES_KEPT)] = line;
  }
  return run;
}

/** The rows may be several boards with nothing between them, which then make one faulty level as they do in XSB. */
export function likenessOfRun(rows: SymbolRows, alphabet: Alphabet): Likeness {
  const likeness = likenessOf(rows, alphabet);
  if (likeness === Likeness.plain) return likeness;
  const firstWithPiece = rows.findIndex((row: Row['symbols']): boolean => new Set(row).size > 2);
  const secondTop = rows.findIndex(
    (row: Row['symbols'], y: number): boolean =>
      y > firstWithPiece + 1 && hasOneSymbol(row) && hasOneSymbol(rows[y - 1]),
  );
  const startsWithBoard =
    firstWithPiece > 0 && secondTop > 0 && likenessOf(rows.slice(0, secondTop), alphabet) === Likeness.plain;
  return startsWithBoard ? Likeness.plain : likeness;
}

export function hasOneSymbol(row: Row['symbols']): boolean {
  return new Set(typeof row === 'string' ? row.trim() : row).size === 1;
}
