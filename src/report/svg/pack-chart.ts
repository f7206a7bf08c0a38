import { escapeXml } from '../../formats/write/escape-xml.ts';
import type { MeasureKey } from '../analysis/measures.ts';
import {
  type ChartedLevel,
  type CurveBar,
  chartLabel,
  describeColumn,
  describeSpike,
  levelsPerColumn,
  type PackCurve,
  packCurves,
  spansFiles,
} from '../analysis/pack-curves.ts';
import { roundStep } from './round-step.ts';

/** Pixels. */
const CAPTION = 23;
const PLOT = 30;
const AXIS = 24;
/** The strip under a row that belongs to its triangles, and how far a triangle reaches to either side. */
const TRIANGLE_STRIP = 12;
const TRIANGLE_SIDE = 4;
const LEAST_COLUMN = 2;
const WIDEST_BAR = 28;
const TICK_SPACING = 48;
const LEGEND_LINE = 18;
/** About the width of a character, and of the longest name of a row. */
const CHARACTER = 7;
const NAME_WIDTH = 130;

/** Colours are attributes, as on the boards, so that a style sheet can override them. */
const PAINTS = {
  plain: 'class="plain-bar" fill="#8794ab"',
  spike: 'class="spike-bar" fill="#d9480f"',
  note: 'class="chart-note" fill="#596377"',
  rule: 'class="chart-rule" stroke="#d9dde4"',
};
const CUT_SHORT = 'fill-opacity=".5"';

/** The measures across a pack: a row of bars for each, drawn at its true size so that its words stay legible. */
export class PackChart {
  readonly curves: readonly PackCurve[];
  private readonly perColumn: number;
  private readonly columnWidth: number;

  /** The levels' file labels must be safe to show, as `safeText` makes them. */
  constructor(
    private readonly levels: readonly ChartedLevel[],
    private readonly width: number,
  ) {
    this.perColumn = levelsPerColumn(levels.length, width / LEAST_COLUMN);
    this.columnWidth = width / Math.ceil(levels.length / this.perColumn);
    this.curves = packCurves(levels, this.perColumn);
  }

  private get plotHeight(): number {
    return this.curves.length * (CAPTION + PLOT);
  }

  get height(): number {
    return this.plotHeight + AXIS + 2 * LEGEND_LINE;
  }

  /** Path data for a line through a level's bars. */
  cursorPath(index: number): string {
    const line = (_: PackCurve, row: number): string =>
      `M${this.xOf(index)} ${row * (CAPTION + PLOT) + CAPTION}v${PLOT}`;
    return this.curves.map(line).join('');
  }

  /** The middle of a level's share of its column. */
  private xOf(index: number): number {
    return Math.round(((index + 0.5) / this.perColumn) * this.columnWidth * 10) / 10;
  }

  /** The level that a click means: the nearest spike within `reach` pixels, or else the highest bar there. */
  levelAt(x: number, y: number, reach: number): number | undefined {
    const row = Math.max(Math.floor((y - TRIANGLE_STRIP) / (CAPTION + PLOT)), 0);
    if (row >= this.curves.length) return undefined;
    const { bars, spikes } = this.curves[row];
    const columnAt = (at: number): number => Math.max(Math.floor(at / this.columnWidth), 0);
    // A wide column is easy to hit, so its neighbours play no part.
    const margin = this.columnWidth > reach ? 0 : reach;
    const isOnTriangles = y >= (row + 1) * (CAPTION + PLOT);
    const spikeMargin = Math.max(this.columnWidth / 2, isOnTriangles ? Math.max(reach, TRIANGLE_SIDE) : margin);
    const distanceTo = ({ index }: CurveBar): number => Math.abs(this.xOf(index) - x);
    const [nearest] = spikes.toSorted((a: CurveBar, b: CurveBar): number => distanceTo(a) - distanceTo(b));
    if (nearest && distanceTo(nearest) <= spikeMargin) return nearest.index;
    const [highest] = bars
      .slice(columnAt(x - margin), columnAt(x + margin) + 1)
      .filter((bar?: CurveBar): bar is CurveBar => bar !== undefined)
      .sort((a: CurveBar, b: CurveBar): number => b.height - a.height);
    return highest?.index ?? Math.min(columnAt(x) * this.perColumn, this.levels.length - 1);
  }

  /** SVG content. */
  draw(): string {
    const rows = this.curves.map((curve: PackCurve, row: number): string => this.row(curve, row * (CAPTION + PLOT)));
    return `<g font-size="12">${rows.join('')}${this.axis()}${this.legend()}</g>`;
  }

  private row({ key, name, highest, highestAt, bars, spikes }: PackCurve, top: number): string {
    const base = top + CAPTION + PLOT;
    const whole = `${highest}, ${highestAt}`;
    const peak = NAME_WIDTH + whole.length * CHARACTER <= this.width ? whole : highest;
    const scale = key === 'work' ? `<tspan font-weight="normal" ${PAINTS.note}> (log)</tspan>` : '';
    return [
      `<g data-measure="${key}"><text y="${top + 19}" font-weight="bold">${name}${scale}</text>`,
      `<text x="${this.width}" y="${top + 19}" text-anchor="end" ${PAINTS.note}>${escapeXml(peak)}</text>`,
      `<path d="M0 ${base + 0.5}h${this.width}" ${PAINTS.rule}/>`,
      ...bars.map((bar: CurveBar | undefined, column: number): string =>
        bar && !spikes.includes(bar)
          ? `<path d="${this.barShape(bar, (column + 0.5) * this.columnWidth, base)}" ${paintOf(bar, 'plain')}/>`
          : '',
      ),
      ...spikes.map((spike: CurveBar): string => this.spike(spike, key, base)),
      '</g>',
    ].join('');
  }

  private barShape({ height }: CurveBar, x: number, base: number): string {
    const width = Math.min(this.columnWidth * 0.8, WIDEST_BAR);
    // A level with a count of 0 still differs from one with no count.
    const tall = Math.max(Math.round(height * PLOT), 1);
    return `M${(x - width / 2).toFixed(1)} ${base}v${-tall}h${width.toFixed(1)}v${tall}z`;
  }

  private spike(spike: CurveBar, key: MeasureKey, base: number): string {
    const x = this.xOf(spike.index);
    const title = `<title>${escapeXml(describeSpike(this.levels, key, spike))}</title>`;
    return `<path d="${this.barShape(spike, x, base)}${triangle(x, base + 1)}" ${paintOf(spike, 'spike')}>${title}</path>`;
  }

  private axis(): string {
    const { levels, width, perColumn } = this;
    const label = (x: number, anchor: string, text: string): string =>
      `<text x="${x}" y="${this.plotHeight + AXIS - 6}" text-anchor="${anchor}" ${PAINTS.note}>${escapeXml(text)}</text>`;
    if (spansFiles(levels))
      return label(0, 'start', chartLabel(levels, 0)) + label(width, 'end', chartLabel(levels, levels.length - 1));

    const spacing = levels.length < 100 ? TICK_SPACING / 2 : TICK_SPACING;
    const step = roundStep((spacing * perColumn) / this.columnWidth);
    let ticks = '';
    for (let index = step - 1; index < levels.length; index += step) {
      const [x, text] = [this.xOf(index), String(levels[index].level)];
      ticks += x + (text.length * CHARACTER) / 2 > width ? label(width, 'end', text) : label(x, 'middle', text);
    }
    return ticks;
  }

  private legend(): string {
    const words = (x: number, y: number, text: string): string =>
      `<text x="${x}" y="${y}" ${PAINTS.note}>${text}</text>`;
    const y = this.height - 4;
    return [
      words(0, y - LEGEND_LINE, `A bar is ${describeColumn(this.perColumn)}, in file order.`),
      `<path d="${triangle(5, y - 7)}" ${PAINTS.spike}/>${words(14, y, 'Spike')}`,
      `<path d="M64 ${y}h8v-10h-8z" ${PAINTS.plain} ${CUT_SHORT}/>${words(78, y, 'A limit ended the search')}`,
    ].join('');
  }
}

function paintOf({ isCutShort }: CurveBar, kind: 'plain' | 'spike'): string {
  return isCutShort ? `${PAINTS[kind]} ${CUT_SHORT}` : PAINTS[kind];
}

/** Marks a spike by shape as well as by colour. */
function triangle(x: number, y: number): string {
  return `M${x} ${y}l${TRIANGLE_SIDE} 5h${-2 * TRIANGLE_SIDE}z`;
}
