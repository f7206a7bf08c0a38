// A board that is written as one run of cells or characters.
import { MAX_SIDE } from '../game/level.ts';

const MIN_SIDE = 3;

/** Rows of `width`. The last may be short. */
export function fold<Run extends { readonly length: number; slice(start: number, end: number): Run }>(
  run: Run,
  width: number,
): Run[] {
  const rows: Run[] = [];
  for (let start = 0; start < run.length; start += width) rows.push(run.slice(start, start + width));
  return rows;
}

/** The widths at which a run folds into a rectangle whose top, bottom and sides are all one symbol. */
export function* framingWidths(run: string | readonly string[]): Generator<number> {
  const { length } = run;
  const edge = run[0];
  for (let width = 1; width <= MAX_SIDE && MIN_SIDE * width <= length; width++) {
    if (run[width - 1] !== edge || run[length - width] !== edge) return;
    if (width < MIN_SIDE || length % width !== 0 || length / width > MAX_SIDE) continue;
    if (fold(run, width).every((row: typeof run): boolean => row[0] === edge && row[width - 1] === edge)) yield width;
  }
}
