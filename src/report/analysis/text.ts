import type { CheckedLevel } from '../../run/checked-level.ts';
import { isIncomplete, type Summary } from '../../run/summary.ts';
import { safePath, safeText } from '../../safe-text.ts';
import { count } from '../../wording.ts';
import type { ReportContext, Reporter } from '../reporter.ts';
import { textReporter } from '../text.ts';
import { describeLevel, describeSummary } from '../wording.ts';
import { analysisOf, describeAnalysis, type LevelAnalysis } from './facts.ts';
import { MEASURES_CAVEAT } from './measures.ts';
import {
  type ChartedLevel,
  type CurveBar,
  describeColumn,
  levelsPerColumn,
  type PackCurve,
  packCurves,
} from './pack-curves.ts';
import { PackMeasures } from './pack-measures.ts';

const MARKS = { dead: 'x', unusedFloor: '~', unusedBox: '=' };
/** Two boards stand side by side while they fit in this many columns. */
const COLUMNS = 80;
const GAP = 4;
const LABEL_COLUMNS = 16;
const CURVE_COLUMNS = 32;
const BLOCKS = '▁▂▃▄▅▆▇█';

function marked({ rows, width }: LevelAnalysis, marks: [squares: readonly number[], mark: string][]): string[] {
  const symbols = rows.map((row: string): string[] => [...row]);
  for (const [squares, mark] of marks) {
    for (const square of squares) symbols[Math.floor(square / width)][square % width] = mark;
  }
  return symbols.map((row: string[]): string => row.join(''));
}

function boards(facts: LevelAnalysis): string[] {
  const symbols = facts.rows.join('');
  // A piece says more than the mark that would hide it.
  const isBare = (square: number): boolean => symbols[square] === ' ';
  const { deadSquares, unusedFloor, unusedBoxes = [] } = facts;
  const dead = [`Dead squares: ${MARKS.dead}`, ...marked(facts, [[deadSquares.filter(isBare), MARKS.dead]])];
  if (!unusedFloor) return dead;
  const unused = [
    `Never used: ${MARKS.unusedFloor} floor, ${MARKS.unusedBox} box`,
    ...marked(facts, [
      [unusedFloor, MARKS.unusedFloor],
      [unusedBoxes, MARKS.unusedBox],
    ]),
  ];
  const left = Math.max(facts.width, dead[0].length) + GAP;
  if (left + facts.width > COLUMNS) return [...dead, '', ...unused];
  return dead.map((line: string, index: number): string => line.padEnd(left) + unused[index]);
}

/** Each measure as a row of block characters, with a caret under each spike. */
function acrossPack(levels: readonly ChartedLevel[]): string {
  const perColumn = levelsPerColumn(levels.length, CURVE_COLUMNS);
  const rows = packCurves(levels, perColumn).flatMap(
    ({ name, highest, highestAt, bars, spikes }: PackCurve): string[] => {
      const blocks = bars.map((bar?: CurveBar): string => (bar ? BLOCKS[Math.round(bar.height * 7)] : ' ')).join('');
      const marked = new Set(spikes.map(({ index }: CurveBar): number => Math.floor(index / perColumn)));
      const carets = bars.map((_: unknown, column: number): string => (marked.has(column) ? '^' : ' ')).join('');
      const row = `  ${name.padEnd(LABEL_COLUMNS)}${blocks}  ${highest}, ${highestAt}`;
      return carets.includes('^') ? [row, `  ${' '.repeat(LABEL_COLUMNS)}${carets}`.trimEnd()] : [row];
    },
  );
  if (rows.length === 0) return '';
  const notes = [
    `A bar is ${describeColumn(perColumn)}, and ^ marks a spike.`,
    'Work is on a logarithmic scale.',
    ...MEASURES_CAVEAT,
  ];
  const cutShort = levels.filter(({ isCutShort }: ChartedLevel): boolean => isCutShort === true).length;
  if (cutShort > 0) notes.push(`A limit ended the search of ${count(cutShort, 'level')}.`);
  return `Across the pack\n\n${rows.join('\n')}\n\n  ${notes.join('\n  ')}\n\n`;
}

export function analysisText(context: ReportContext): Reporter {
  const problems = textReporter({ ...context, style: 'problems' });
  const pack = new PackMeasures();
  return {
    head: '',
    entry(entry: CheckedLevel): string {
      const { record } = entry;
      const facts = analysisOf(entry);
      pack.add(record, facts);
      const rows = describeAnalysis(record, facts, context.minimize).map(
        ([label, text]: [string, string]): string => label.padEnd(LABEL_COLUMNS) + text,
      );
      const lines = [...(facts ? [...boards(facts), ''] : []), ...rows].map((line: string): string =>
        `  ${line}`.trimEnd(),
      );
      return `${safePath(record.file)}, ${safeText(describeLevel(record))}\n\n${lines.join('\n')}\n\n${problems.entry(entry)}`;
    },
    foot: (summary: Summary): string =>
      context.isSingle && !isIncomplete(summary)
        ? ''
        : `${acrossPack(pack.charted())}${describeSummary(summary, context).join('\n')}\n`,
  };
}
