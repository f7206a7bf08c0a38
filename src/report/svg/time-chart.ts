const WIDTH = 600;
const HEIGHT = 360;
const PLOT = { left: 56, right: WIDTH - 20, top: 12, bottom: HEIGHT - 48 };
/** Times below this are drawn at the chart's left edge. */
const SHORTEST_SECONDS = 1e-5;

// Curves differ in dashes and in marker as well as in colour.
const COLOURS = 6;
const DASHES = ['none', '7 4', '2 3', '10 3 2 3', '14 5'];
const MARKERS = [
  'm-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0',
  'm-4.5-4.5h9v9h-9z',
  'm0-6l6 10.5h-12z',
  'm0-6.5l6.5 6.5l-6.5 6.5l-6.5-6.5z',
  'm0 6l6-10.5h-12z',
  'm-2-6h4v4h4v4h-4v4h-4v-4h-4v-4h4z',
  'm6 0l-10.5 6v-12z',
];

function curve(series: number, path: string, markerAt: string): string {
  const line = `<path class="curve" stroke-dasharray="${DASHES[series % DASHES.length]}" d="${path}"/>`;
  const marker = `<path class="marker" d="M${markerAt}${MARKERS[series % MARKERS.length]}"/>`;
  return `<g class="series-${series % COLOURS}">${line}${marker}</g>`;
}

/** A piece of a series' curve, for a legend. */
export function curveSample(series: number): string {
  return `<svg viewBox="0 0 48 20" aria-hidden="true">${curve(series, 'M0 10h48', '24 10')}</svg>`;
}

/** 1, 2 or 5 times a power of ten, giving at most six steps up to `most`. */
function roundStep(most: number): number {
  for (let power = 1; ; power *= 10) {
    for (const step of [power, 2 * power, 5 * power]) if (most / step <= 6) return step;
  }
}

function secondsLabel(exponent: number): string {
  if (exponent < -3) return `${10 ** (exponent + 6)} µs`;
  return exponent < 0 ? `${10 ** (exponent + 3)} ms` : `${10 ** exponent} s`;
}

/** For each series of times, how many levels took no longer than each time, which runs on a logarithmic scale. */
export function timeChart(series: readonly (readonly number[])[], levels: number, timeLimit: number): string {
  const sorted = series.map((times: readonly number[]): number[] =>
    times.toSorted((a: number, b: number): number => a - b),
  );
  const longest = Math.max(timeLimit, 0.01, ...sorted.map((times: number[]): number => times.at(-1) ?? 0));
  const shortest = Math.min(longest / 10, ...sorted.map((times: number[]): number => times[0] ?? Infinity));
  const first = Math.floor(Math.log10(Math.max(shortest, SHORTEST_SECONDS)));
  const last = Math.log10(longest);
  const xOf = (exponent: number): number =>
    Math.round(PLOT.left + ((PLOT.right - PLOT.left) * Math.max(exponent - first, 0)) / (last - first));
  const yOf = (count: number): string =>
    (PLOT.bottom - ((PLOT.bottom - PLOT.top) * count) / Math.max(levels, 1)).toFixed(1);

  let grid = `M${PLOT.left} ${PLOT.top}H${PLOT.right}V${PLOT.bottom}`;
  let labels = `<text x="${(PLOT.left + PLOT.right) / 2}" y="${HEIGHT - 4}" text-anchor="middle">Time allowed for each level</text>`;
  for (let exponent = first; exponent <= last; exponent++) {
    grid += `M${xOf(exponent)} ${PLOT.top}V${PLOT.bottom}`;
    labels += `<text x="${xOf(exponent)}" y="${PLOT.bottom + 20}" text-anchor="middle">${secondsLabel(exponent)}</text>`;
  }
  for (let count = 0; count <= levels; count += roundStep(levels)) {
    grid += `M${PLOT.left} ${yOf(count)}H${PLOT.right}`;
    labels += `<text x="${PLOT.left - 8}" y="${yOf(count)}" dy="4" text-anchor="end">${count.toLocaleString('en')}</text>`;
  }

  const curves = sorted.map((times: number[], index: number): string => {
    // One step for each column of the picture, however many levels fall in it.
    const countAt = new Map(
      times.map((seconds: number, before: number): [number, number] => [xOf(Math.log10(seconds)), before + 1]),
    );
    const steps = Array.from(countAt, ([x, count]: [number, number]): string => `H${x}V${yOf(count)}`).join('');
    const lastStep = `${[...countAt.keys()].at(-1) ?? PLOT.right} ${yOf(times.length)}`;
    return curve(index, `M${PLOT.left} ${PLOT.bottom}${steps}H${PLOT.right}`, lastStep);
  });
  const frame = `class="chart" viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label="Levels against time; the table has the totals"`;
  return `<svg ${frame}><path class="grid" d="${grid}"/>${labels}${curves.join('')}</svg>`;
}
