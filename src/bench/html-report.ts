import { style } from '../report/html/assets.ts';
import { DOCUMENT_END, documentStart } from '../report/html/document.ts';
import { curveSample, type TimeCurve, timeChart } from '../report/svg/time-chart.ts';
import { escapeMarkup } from '../report/wording.ts';
import { count } from '../wording.ts';
import { type BenchChart, type ChartEntry, chartGuide, chartsOf } from './curves.ts';
import { type RowGroup, type SummarySection, type SummaryTable, summarize } from './summary.ts';
import type { BenchReport } from './types.ts';

/** The HTML report of `bench`: all that the table says, and levels solved against time. It needs no script. */
export function benchHtml(report: BenchReport): string {
  const { packs, levels, series, version, machine } = report;
  const { caveats, sections } = summarize(report);
  const charts = chartsOf(report);
  const guide = charts.length > 0 ? [{ heading: 'How to read the curves', lines: chartGuide(report) }] : [];
  const source = `${packs.join(', ')} · version ${version} on ${machine.cpu}, ${count(machine.cores, 'core')}`;
  return `${documentStart('Sokoban benchmark', { style })}<header class="masthead"><div>
<p class="eyebrow">sokoban-solve bench</p>
<h1>${count(series.length, 'solver')} on ${count(levels, 'level')}</h1>
<p class="quiet">${escapeMarkup(source)}</p>
</div></header>
<main class="bench">
${caveats.length > 0 ? `<section class="panel caveats">${listHtml(caveats)}</section>` : ''}
<div class="charts">${charts.map((chart: BenchChart): string => chartHtml(chart, charts)).join('\n')}</div>
${[...guide, ...sections].map(sectionHtml).join('\n')}
</main>
${DOCUMENT_END}`;
}

function curvesOf({ entries }: BenchChart): TimeCurve[] {
  return entries.flatMap(({ curve }: ChartEntry): TimeCurve[] => (curve ? [curve] : []));
}

function chartHtml(chart: BenchChart, all: readonly BenchChart[]): string {
  const { heading, levels, entries } = chart;
  const legend = entries.map(
    ({ label, note, curve }: ChartEntry): string =>
      `<li>${curve ? curveSample(curve.style) : ''}<p><b>${escapeMarkup(label)}</b> ${escapeMarkup(note)}</p></li>`,
  );
  return `<section class="panel"><h2>${heading}</h2>${timeChart(curvesOf(chart), levels, all.flatMap(curvesOf))}
<ul class="curve-legend">${legend.join('')}</ul></section>`;
}

function sectionHtml({ heading, table, lines }: SummarySection): string {
  return `<section class="panel"><h2>${escapeMarkup(heading)}</h2>${table ? tableHtml(table) : ''}${listHtml(lines)}</section>`;
}

function listHtml(lines: readonly string[]): string {
  const items = lines.map(
    (line: string): string => `<li${line.startsWith(' ') ? ' class="detail"' : ''}>${escapeMarkup(line.trim())}</li>`,
  );
  return items.length > 0 ? `<ul class="lines">${items.join('\n')}</ul>` : '';
}

function tableHtml({ header, groups }: SummaryTable): string {
  const rowHtml = (cells: readonly string[]): string => {
    const [solver, ...figures] = cells.map(escapeMarkup);
    return `<tr><th scope="row">${solver}</th><td>${figures.join('</td><td>')}</td></tr>`;
  };
  const bodies = groups.map(({ pack = '', rows }: RowGroup): string => {
    const packRow = `<tr><th scope="rowgroup" colspan="${header.length}">${escapeMarkup(pack)}</th></tr>`;
    return `<tbody>${groups.length > 1 ? packRow : ''}${rows.map(rowHtml).join('\n')}</tbody>`;
  });
  return `<table><thead><tr><th>${header.join('</th><th>')}</th></tr></thead>${bodies.join('\n')}</table>`;
}
