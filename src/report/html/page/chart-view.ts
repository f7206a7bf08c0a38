import { type CurveBar, chartLabel, describeSpike, type PackCurve } from '../../analysis/pack-curves.ts';
import { PackChart } from '../../svg/pack-chart.ts';
import { byId, element, svgElement } from './dom.ts';
import { linkTo, type ReportLevel } from './levels.ts';

/** How far to either side of a click or a tap a spike or the highest bar is looked for, in pixels. */
const REACH = { mouse: 2, finger: 10 };

/** The picture across the pack, which marks the level that is open and opens the one that is clicked. */
export class ChartView {
  private readonly frame = byId('pack-chart');
  private readonly cursor = svgElement('path', { class: 'chart-cursor' });
  private chart?: PackChart;
  private width?: number;
  private current?: ReportLevel;

  constructor(
    private readonly levels: readonly ReportLevel[],
    open: (level: ReportLevel) => void,
  ) {
    this.draw();
    new ResizeObserver((): number => requestAnimationFrame((): void => this.draw())).observe(this.frame);
    this.frame.onclick = ({ clientX, clientY }: MouseEvent): void => {
      const { left, top } = this.frame.getBoundingClientRect();
      const reach = REACH[matchMedia('(pointer: coarse)').matches ? 'finger' : 'mouse'];
      const index = this.chart?.levelAt(clientX - left, clientY - top, reach);
      if (index !== undefined) open(levels[index]);
    };
  }

  select(level?: ReportLevel): void {
    this.current = level;
    const { chart } = this;
    this.cursor.setAttribute('d', chart && level ? chart.cursorPath(level.index) : '');
  }

  private draw(): void {
    const width = this.frame.clientWidth;
    if (width === 0 || width === this.width) return;
    this.chart = new PackChart(this.levels, width);
    if (this.width === undefined) this.listSpikes(this.chart.curves);
    this.width = width;
    byId('across').hidden = this.chart.curves.length === 0;
    const svg = svgElement('svg', { height: this.chart.height });
    svg.innerHTML = this.chart.draw();
    svg.append(this.cursor);
    this.frame.replaceChildren(svg);
    this.select(this.current);
  }

  /** Links that name the spikes, and that a keyboard can reach. */
  private listSpikes(curves: readonly PackCurve[]): void {
    const { levels } = this;
    const rows = curves.flatMap(({ key, name, spikes }: PackCurve): HTMLElement[] => {
      const links = spikes.map((spike: CurveBar): HTMLElement => {
        const link = element('a', '', chartLabel(levels, spike.index).replace(/^level /, ''));
        const description = describeSpike(levels, key, spike);
        return Object.assign(link, { href: linkTo(levels[spike.index]), title: description, ariaLabel: description });
      });
      return links.length > 0 ? [element('dt', '', name), element('dd', '', ...links)] : [];
    });
    byId('spikes').hidden = rows.length === 0;
    byId('spike-list').replaceChildren(...rows);
  }
}
