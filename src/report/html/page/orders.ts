import { describeMeasure, MEASURE_KEYS, MEASURE_NAMES, type MeasureKey } from '../../analysis/measures.ts';
import type { ReportLevel } from './levels.ts';
import { VERDICTS } from './verdicts.ts';
import { describeLength, duration, failsThoughSolvable, nameOf } from './wording.ts';

export interface ListOrder {
  readonly name: string;
  /** Levels that have no key come last, whichever way the order runs. */
  readonly keyOf: (level: ReportLevel) => number | string | undefined;
  /** The key in words, for a level that has one, unless every card shows it anyway. */
  readonly describe?: (level: ReportLevel) => string;
}

function byMeasure(key: MeasureKey): ListOrder {
  return {
    name: MEASURE_NAMES[key],
    keyOf: (level: ReportLevel): number | undefined => level[key],
    describe: (level: ReportLevel): string =>
      key === 'pushes' || key === 'moves' ? describeLength(level, key) : describeMeasure(key, level[key] ?? 0),
  };
}

export const ORDERS: readonly ListOrder[] = [
  { name: 'File order', keyOf: (level: ReportLevel): number => level.index },
  {
    name: 'Verdict',
    keyOf: (level: ReportLevel): number =>
      2 * Object.keys(VERDICTS).indexOf(level.status) - Number(failsThoughSolvable(level)),
  },
  ...MEASURE_KEYS.map(byMeasure),
  {
    name: 'Search time',
    keyOf: (level: ReportLevel): number => level.seconds,
    describe: (level: ReportLevel): string => duration(level.seconds),
  },
  {
    name: 'Board size',
    keyOf: ({ board }: ReportLevel): number | undefined => board && board.width * board.height,
    describe: ({ board }: ReportLevel): string => `${board?.width}×${board?.height}`,
  },
  { name: 'Title', keyOf: nameOf },
];

const collator = new Intl.Collator(undefined, { numeric: true });

export function sorted(levels: readonly ReportLevel[], { keyOf }: ListOrder, isReversed: boolean): ReportLevel[] {
  return levels.toSorted((first: ReportLevel, second: ReportLevel): number => {
    const [a, b] = [keyOf(first), keyOf(second)];
    if (a === undefined || b === undefined) return Number(a === undefined) - Number(b === undefined);
    return (isReversed ? -1 : 1) * (typeof a === 'string' ? collator.compare(a, String(b)) : a - Number(b));
  });
}
