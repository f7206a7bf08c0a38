import type { Suggestion } from '../../check/record.ts';
import { byId, element } from '../../report/html/page/dom.ts';
import type { BoardMark } from '../../report/html/page/marks.ts';
import { problemItems } from '../../report/html/page/problem-list.ts';
import { sign, VERDICTS } from '../../report/html/page/verdicts.ts';
import type { Findings } from '../messages.ts';
import type { Checker } from './checker.ts';

interface VerdictActions {
  readonly pick: (mark: BoardMark) => void;
  readonly apply: (suggestion: Suggestion) => void;
}

const STOPS: Record<NonNullable<Findings['reason']>, string> = {
  time: 'The search ran out of time.',
  work: 'The search ran out of work.',
  memory: 'The search ran out of memory.',
  exhausted: 'No search was left.',
  interrupted: 'The search was stopped.',
  crashed: 'The search failed.',
};

/** The verdict and its range of pushes. */
export function showVerdict({ findings, isSearching }: Checker): void {
  const isOpen = !findings || (findings.status === 'unknown' && isSearching);
  const status = isOpen ? 'checking' : findings.status;
  const panel = byId('verdict');
  // It keeps its height while a stroke is checked, or the controls below it would jump.
  if (status !== panel.dataset.status) panel.style.minHeight = isOpen ? `${panel.offsetHeight}px` : '';
  panel.ariaBusy = String(isSearching);
  // A screen reader would say it again with each new figure.
  if (panel.dataset.status !== status) {
    panel.dataset.status = status;
    panel.className = `panel ${status}`;
    const heading =
      status === 'checking'
        ? [element('span', 'spinner'), 'Checking…']
        : [sign(status, VERDICTS[status].sign), VERDICTS[status].name];
    byId('verdict-name').replaceChildren(...heading);
  }
  showFigures(findings, isSearching);
  byId('verdict-note').textContent = findings ? noteOf(findings, isSearching) : '';
  byId('search-on').hidden = isSearching || findings?.reason !== 'time';
}

function showFigures(findings: Findings | undefined, isSearching: boolean): void {
  const { lowerBound, pushes, moves, optimal, solution } = findings ?? {};
  byId('figures').hidden = lowerBound === undefined;
  const range = pushes === undefined ? `${lowerBound} or more` : `${lowerBound} to ${pushes}`;
  byId('pushes').textContent = lowerBound === undefined ? '' : optimal ? `${pushes}` : range;
  byId('pushes-note').textContent = optimal ? 'proved' : isSearching ? 'still searching…' : 'as far as is proved';
  byId('solution-text').hidden = !solution;
  if (byId('solution-text').textContent !== solution) byId('solution-text').textContent = solution ?? '';
  byId('moves').textContent = `${moves ?? '–'}`;
  byId('moves-note').textContent = moves === undefined ? 'no solution yet' : 'in the solution found';
}

function noteOf({ status, reason, suggestions = [] }: Findings, isSearching: boolean): string {
  if (status === 'invalid') return 'Mend this, and the solver takes over.';
  if (status !== 'unsolvable') return reason && !isSearching ? STOPS[reason] : '';
  if (isSearching) return 'No moves can win this level. Looking for the cause, and for an edit that mends it…';
  return `No moves can win this level. ${suggestions.length > 0 ? 'Each edit below makes it solvable.' : 'No edit of one square was found that mends it.'}`;
}

export function showProblems(
  findings: Findings | undefined,
  marks: readonly BoardMark[],
  { pick, apply }: VerdictActions,
): void {
  const { problems = [], suggestions: edits = [] } = findings ?? {};
  const items = problemItems({ problems, edits }, marks, pick);
  for (const [index, suggestion] of edits.entries()) {
    const button = element('button', 'primary', 'Apply');
    button.ariaLabel = `Apply edit ${marks[problems.length + index].label}`;
    button.onclick = (): void => apply(suggestion);
    items[problems.length + index].querySelector('button')?.replaceWith(button);
  }
  byId('problems').replaceChildren(...items);
}
