import type { Problem } from '../../../lint/record.ts';
import { Timeline } from '../../../play/timeline.ts';
import { duration } from '../duration.ts';
import { byId, element } from './dom.ts';
import { pictureOf, type ReportLevel } from './levels.ts';
import { Playback } from './playback.ts';
import { Stage } from './stage.ts';
import { fullResult, nameOf, verdictBadge } from './wording.ts';

/** The panel that shows one level. */
export class Viewer {
  private readonly playback = new Playback();

  constructor() {
    const showDead = byId<HTMLInputElement>('show-dead');
    showDead.onchange = (): void => void byId('stage').classList.toggle('hide-dead', !showDead.checked);
  }

  show(level: ReportLevel): void {
    const { board, problems, solution } = level;
    const place = [
      level.file,
      level.level !== null && `level ${level.level}`,
      board && `${board.width}×${board.height}`,
      level.status !== 'invalid' && duration(level.seconds),
    ];
    byId('viewer').hidden = false;
    byId('level-title').textContent = nameOf(level);
    byId('level-place').textContent = place.filter(Boolean).join(' · ');
    byId('level-verdict').replaceChildren(verdictBadge(level), element('span', '', fullResult(level)));
    byId('problems').replaceChildren(...problems.map(problemItem));
    byId('solution').hidden = !solution;
    byId('solution-text').textContent = solution ?? '';
    byId('stage').hidden = byId('legend').hidden = !board;
    byId('dead-switch').hidden = !board?.deadSquares;
    this.playback.load();
    if (!board) return;

    const picture = pictureOf(board);
    const stage = new Stage(picture, problems);
    byId('stage').replaceChildren(stage.svg);
    if (!solution) return;
    const timeline = new Timeline({ ...picture, player: picture.players[0] }, solution);
    this.playback.load({ timeline, stage, pushes: level.pushes ?? 0 });
  }
}

function problemItem({ rule, severity, message, line, column }: Problem, index: number): HTMLElement {
  const source = element(
    'span',
    'quiet',
    `${severity} · `,
    element('code', '', rule),
    ` · line ${line}, column ${column}`,
  );
  return element('li', '', element('span', `sign ${severity}`, String(index + 1)), element('p', '', message, source));
}
