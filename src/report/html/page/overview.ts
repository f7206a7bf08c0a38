import type { Problem } from '../../../check/record.ts';
import { count } from '../../../wording.ts';
import { spansFiles } from '../../analysis/pack-curves.ts';
import { card } from './card.ts';
import { ChartView } from './chart-view.ts';
import { byId, element } from './dom.ts';
import { errorsOf, isFailing, linkTo, type ReportLevel } from './levels.ts';
import { type ListOrder, ORDERS, sorted } from './orders.ts';
import { sign, VERDICTS } from './verdicts.ts';
import { failingSign, nameOf } from './wording.ts';

/** Cards are drawn this many at a time, as the reader scrolls, so that the size of a pack costs nothing. */
const BATCH = 60;

interface Filter {
  readonly name: string;
  readonly sign?: HTMLElement;
  readonly keeps: (level: ReportLevel) => boolean;
}

/** What the reader has chosen for the list. */
export interface ListChoices {
  readonly filter: string;
  readonly search: string;
  readonly order: string;
  readonly isReversed: boolean;
}

function filtersFor(levels: readonly ReportLevel[]): Filter[] {
  const verdicts = Object.entries(VERDICTS).map(
    ([status, verdict]: [string, { name: string; sign: string }]): Filter => ({
      name: verdict.name,
      sign: sign(status, verdict.sign),
      keeps: (level: ReportLevel): boolean => level.status === status,
    }),
  );
  const filters: Filter[] = [
    { name: 'Failing', sign: failingSign(), keeps: isFailing },
    { name: 'With warnings', keeps: (level: ReportLevel): boolean => level.problems.length > errorsOf(level) },
    ...verdicts.reverse(),
  ];
  const all = { name: 'All', keeps: (): boolean => true };
  return [all, ...filters.filter(({ keeps }: Filter): boolean => levels.some(keeps))];
}

/** The pack: its chart, and the grid of thumbnails with its filters and orders. */
export class Overview {
  private readonly cards = byId('cards');
  private readonly search = byId<HTMLInputElement>('search');
  private readonly sort = byId<HTMLSelectElement>('sort');
  private readonly severalFiles: boolean;
  private readonly filters: readonly Filter[];
  private readonly chart: ChartView;
  private filter: Filter;
  private isReversed = false;
  private listed: ReportLevel[] = [];
  private current?: ReportLevel;

  constructor(
    private readonly levels: readonly ReportLevel[],
    open: (level: ReportLevel) => void,
  ) {
    this.severalFiles = spansFiles(levels);
    this.filters = filtersFor(levels);
    this.filter = this.filters[0];
    byId('overview').hidden = levels.length < 2;
    this.chart = new ChartView(levels, open);
    byId('filters').append(...this.filters.map(this.filterButton, this));
    this.sort.append(...ORDERS.map(({ name }: ListOrder): HTMLElement => new Option(name)));
    this.search.oninput = this.sort.onchange = (): void => this.list();
    byId('reverse').onclick = (): void => {
      this.isReversed = !this.isReversed;
      this.list();
    };
    byId('more').onclick = (): void => this.drawMore();
    new IntersectionObserver(
      (entries: IntersectionObserverEntry[]): void => {
        if (entries.at(-1)?.isIntersecting) this.drawMore();
      },
      { rootMargin: '400px' },
    ).observe(byId('more'));
    this.list();
  }

  get choices(): ListChoices {
    return { filter: this.filter.name, search: this.search.value, order: this.sort.value, isReversed: this.isReversed };
  }

  /** The report may have been written anew since, and lack the filter. */
  set choices({ filter, search, order, isReversed }: ListChoices) {
    this.filter = this.filters.find(({ name }: Filter): boolean => name === filter) ?? this.filters[0];
    this.search.value = search;
    this.sort.selectedIndex = Math.max(
      ORDERS.findIndex(({ name }: ListOrder): boolean => name === order),
      0,
    );
    this.isReversed = isReversed;
    this.list();
  }

  /** The level so many places after the current one, as they are listed now. */
  beside(offset: 1 | -1): ReportLevel | undefined {
    return this.listed[this.listed.indexOf(this.current as ReportLevel) + offset];
  }

  select(level?: ReportLevel): void {
    this.current = level;
    this.chart.select(level);
    this.showSelection();
  }

  /** Draws as many cards as it takes to get there. */
  scrollTo(y: number): void {
    while (!byId('more').hidden && document.documentElement.scrollHeight < y + 2 * innerHeight) this.drawMore();
    scrollTo(0, y);
  }

  private get order(): ListOrder {
    return ORDERS[this.sort.selectedIndex];
  }

  private showSelection(): void {
    this.cards.querySelector('[aria-current]')?.removeAttribute('aria-current');
    if (this.current)
      this.cards.querySelector(`[href="${linkTo(this.current)}"]`)?.setAttribute('aria-current', 'true');
    byId('previous-level').ariaDisabled = String(!this.beside(-1));
    byId('next-level').ariaDisabled = String(!this.beside(1));
  }

  private filterButton(filter: Filter): HTMLElement {
    const total = element('b', '', this.levels.filter(filter.keeps).length.toLocaleString('en'));
    const button = element('button', '', filter.sign ?? '', `${filter.name} `, total);
    button.onclick = (): void => {
      this.filter = filter;
      this.list();
    };
    return button;
  }

  private list(): void {
    for (const [index, filter] of this.filters.entries())
      byId('filters').children[index].ariaPressed = String(filter === this.filter);
    byId('reverse').ariaPressed = String(this.isReversed);
    const sought = this.search.value.trim().toLowerCase();
    const kept = this.levels.filter(
      (level: ReportLevel): boolean => this.filter.keeps(level) && this.matches(level, sought),
    );
    this.listed = sorted(kept, this.order, this.isReversed);
    const all = kept.length === this.levels.length;
    byId('matches').textContent = all ? '' : `${kept.length} of ${count(this.levels.length, 'level')}`;
    this.cards.replaceChildren();
    this.drawMore();
  }

  private matches(level: ReportLevel, sought: string): boolean {
    if (sought === '' || sought === String(level.level)) return true;
    const texts = [
      nameOf(level),
      this.severalFiles ? level.file : '',
      ...level.problems.map(({ rule }: Problem): string => rule),
    ];
    return texts.some((text: string): boolean => text.toLowerCase().includes(sought));
  }

  private drawMore(): void {
    const drawn = this.cards.childElementCount;
    for (const level of this.listed.slice(drawn, drawn + BATCH))
      this.cards.append(card(level, this.order, this.severalFiles));
    byId('more').hidden = this.cards.childElementCount === this.listed.length;
    byId('bound-note').hidden = !this.cards.textContent.includes('≤');
    this.showSelection();
  }
}
