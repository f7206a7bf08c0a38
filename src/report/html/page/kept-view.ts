// A page that is left may be loaded anew on Back. Browsers then refill some controls and tell the page nothing, so
// the layout turns that off with `autocomplete`, and the page itself restores the controls along with what they control.
import { byId } from './dom.ts';
import type { ListChoices, Overview } from './overview.ts';
import { withStorage } from './storage.ts';
import type { Viewer, ViewerChoices } from './viewer.ts';

interface KeptView {
  readonly hash: string;
  readonly theme?: string;
  readonly showsChart: boolean;
  readonly list: ListChoices;
  readonly viewer: ViewerChoices;
  readonly scrollY: number;
}

export function keepViewAcrossLoads(viewer: Viewer, overview: Overview): void {
  const { dataset } = document.documentElement;
  const chart = byId<HTMLDetailsElement>('across');
  const key = `sokoban-solve ${location.pathname}`;
  addEventListener('pagehide', (): void => {
    const view: KeptView = {
      hash: location.hash,
      theme: dataset.theme,
      showsChart: chart.open,
      list: overview.choices,
      viewer: viewer.choices,
      scrollY,
    };
    withStorage((storage: Storage): void => storage.setItem(key, JSON.stringify(view)));
  });

  const [{ type }] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  const text = type !== 'navigate' && withStorage((storage: Storage): string | null => storage.getItem(key));
  if (!text) return;
  const view: KeptView = JSON.parse(text);
  const isSameLevel = view.hash === location.hash;
  if (view.theme) dataset.theme = view.theme;
  chart.open = view.showsChart;
  overview.choices = view.list;
  viewer.choices = isSameLevel ? view.viewer : { ...view.viewer, move: 0, isZoomed: false };
  overview.scrollTo(isSameLevel ? view.scrollY : (history.state?.scrollY ?? 0));
}
