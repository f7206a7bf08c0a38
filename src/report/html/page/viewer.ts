import { Timeline } from '../../../game/timeline.ts';
import { describeMeasures } from '../../analysis/measures.ts';
import { unpackBoard } from '../report-data.ts';
import { BoardFrame } from './board-frame.ts';
import { BoardView } from './board-view.ts';
import { byId, element } from './dom.ts';
import type { ReportLevel } from './levels.ts';
import { type BoardMark, marksOf } from './marks.ts';
import { Playback } from './playback.ts';
import { problemItems } from './problem-list.ts';
import { duration, nameOf, verdictBadge } from './wording.ts';

/** What the reader has chosen in the level's panel. */
export interface ViewerChoices {
  readonly move: number;
  readonly speed: string;
  readonly showsDead: boolean;
  readonly isZoomed: boolean;
}

/** The panel that shows one level. */
export class Viewer {
  private readonly frame = new BoardFrame();
  private readonly playback = new Playback(this.frame);
  private readonly showDead = byId<HTMLInputElement>('show-dead');
  private readonly speed = byId<HTMLSelectElement>('speed');

  constructor() {
    this.showDead.onchange = (): void => this.showDeadSquares(this.showDead.checked);
  }

  get choices(): ViewerChoices {
    const { playback, speed, showDead, frame } = this;
    return { move: playback.move, speed: speed.value, showsDead: showDead.checked, isZoomed: frame.isZoomed };
  }

  set choices({ move, speed, showsDead, isZoomed }: ViewerChoices) {
    this.speed.value = speed;
    this.showDeadSquares(showsDead);
    this.frame.zoom(isZoomed);
    this.playback.seek(move);
  }

  /** Without a level, the panel is hidden. */
  show(level?: ReportLevel): void {
    byId('viewer').hidden = !level;
    this.playback.load();
    if (!level) return;
    const { board, solution } = level;
    const picture = board && unpackBoard(board);
    const marks = marksOf(level);
    const view = picture && new BoardView(picture, marks);
    showWords(level);
    byId('viewer').scrollTop = 0;
    const pick = view && ((mark: BoardMark): void => this.pick(mark, view));
    byId('problems').replaceChildren(...problemItems(level, marks, pick));
    byId('legend').hidden = !picture;
    byId('dead-switch').hidden = byId('dead-note').hidden = !picture || level.status === 'invalid';
    this.frame.show(view);
    if (!picture || !view || !solution) return;
    const timeline = new Timeline({ ...picture, player: picture.players[0] }, solution);
    this.playback.load({ timeline, board: view, pushes: level.pushes ?? 0 });
  }

  private showDeadSquares(shown: boolean): void {
    this.showDead.checked = shown;
    byId('large-board').classList.toggle('hide-dead', !shown);
  }

  private pick(mark: BoardMark, view: BoardView): void {
    this.playback.seek(0);
    view.highlight(mark);
    this.frame.zoom(true, mark.squares[0]);
    byId('large-board').scrollIntoView({ block: 'nearest' });
  }
}

function showWords(level: ReportLevel): void {
  const { board, solution, keys } = level;
  const place = [
    level.level !== null && `level ${level.level}`,
    board && `${board.width}×${board.height}`,
    level.status !== 'invalid' && duration(level.seconds),
  ];
  const measures = describeMeasures(level, ['boxLines', 'boxChanges', 'pushesAway', 'work']);
  byId('level-title').textContent = nameOf(level);
  // A path in a right-to-left script must not draw the numbers after it into its own order.
  byId('level-place').replaceChildren(element('bdi', '', level.file), ['', ...place.filter(Boolean)].join(' · '));
  byId('level-verdict').replaceChildren(verdictBadge(level), element('span', '', level.result));
  byId('measures').hidden = measures.length === 0;
  byId('measures-line').textContent = measures
    .map((words: string): string => words.replaceAll(' ', '\u00a0'))
    .join(' · ');
  byId('solution').hidden = !solution;
  byId('solution-text').textContent = solution ?? '';
  byId('keys').hidden = !keys;
  byId('keys-text').textContent = keys ?? '';
}
