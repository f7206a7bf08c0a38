import type { ExcerptLine } from '../../../check/excerpts.ts';
import { safeText } from '../../../safe-text.ts';
import type { EditData, LevelData, ProblemData } from '../report-data.ts';
import { element } from './dom.ts';
import type { BoardMark } from './marks.ts';

/** An item for each of a level's marks: its problems, then its suggested edits. With `pick`, it has a button. */
export function problemItems(
  { problems, edits = [] }: Pick<LevelData, 'problems' | 'edits'>,
  marks: readonly BoardMark[],
  pick?: (mark: BoardMark) => void,
): HTMLElement[] {
  const bodies = [
    ...problems.map(describeProblem),
    ...edits.map(({ message }: EditData): HTMLElement[] => [element('p', '', `Suggested edit: ${safeText(message)}.`)]),
  ];
  return marks.map((mark: BoardMark, index: number): HTMLElement => {
    const body = element('div', '', ...bodies[index]);
    if (pick && mark.squares.length > 0) {
      const button = element('button', '', 'Show');
      button.ariaLabel = `Show ${mark.label} on the board`;
      button.onclick = (): void => pick(mark);
      body.prepend(button);
    }
    return element('li', mark.kind, element('span', 'sign', mark.label), body);
  });
}

function describeProblem({ rule, severity, message, line, column, excerpt = [] }: ProblemData): HTMLElement[] {
  const source = [
    `${severity} · `,
    element('code', '', safeText(rule)),
    element('span', 'place', ` · line ${line}, column ${column}`),
  ];
  return [element('p', '', safeText(message)), element('p', 'quiet', ...source), ...excerpt.map(sourceLine)];
}

/** A line of the file, with the characters at fault marked. */
function sourceLine({ text, marks }: ExcerptLine): HTMLElement {
  const line = element('code', 'source');
  let shown = 0;
  for (const at of marks) {
    const [character = ' '] = text.slice(at);
    line.append(safeText(text.padEnd(at).slice(shown, at)), element('mark', '', safeText(character)));
    shown = at + character.length;
  }
  line.append(safeText(text.slice(shown)));
  return line;
}
