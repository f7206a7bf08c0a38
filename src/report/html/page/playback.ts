import type { Timeline } from '../../../game/timeline.ts';
import type { BoardFrame } from './board-frame.ts';
import type { BoardView } from './board-view.ts';
import { byId } from './dom.ts';

const PLAY_ICON = 'M8 5v14l11-7z';
const PAUSE_ICON = 'M7 5h3.5v14H7zm6.5 0H17v14h-3.5z';

interface SolutionView {
  readonly timeline: Timeline;
  readonly board: BoardView;
  readonly pushes: number;
}

/** The controls that run a solution on the board. */
export class Playback {
  private readonly scrubber = byId<HTMLInputElement>('scrubber');
  private readonly speed = byId<HTMLSelectElement>('speed');
  private solution?: SolutionView;
  private timer?: ReturnType<typeof setTimeout>;

  constructor(private readonly frame: BoardFrame) {
    byId('play').onclick = (): void => this.toggle();
    byId('to-start').onclick = (): void => this.step(-Infinity);
    byId('step-back').onclick = (): void => this.step(-1);
    byId('step-forward').onclick = (): void => this.step(1);
    byId('to-end').onclick = (): void => this.step(Infinity);
    this.scrubber.oninput = (): void => this.seek(this.scrubber.valueAsNumber);
  }

  /** How many moves have been played. */
  get move(): number {
    return this.solution?.timeline.moves ?? 0;
  }

  seek(move: number): void {
    this.step(move - this.move);
  }

  /** Without a solution, the controls are hidden. */
  load(solution?: SolutionView): void {
    this.pause();
    this.solution = solution;
    byId('playback').hidden = !solution;
    this.scrubber.max = String(solution?.timeline.length);
    this.advance(0);
  }

  private step(moves: number): void {
    this.pause();
    this.advance(moves);
  }

  private toggle(): void {
    if (this.timer !== undefined) {
      this.pause();
      return;
    }
    if (this.atEnd) this.advance(-Infinity);
    this.showPlaying(true);
    this.scheduleMove();
  }

  private get atEnd(): boolean {
    return this.solution?.timeline.moves === this.solution?.timeline.length;
  }

  private get millisecondsPerMove(): number {
    return 1000 / Number(this.speed.value);
  }

  private scheduleMove(): void {
    this.timer = setTimeout((): void => {
      this.advance(1);
      if (this.atEnd) this.pause();
      else this.scheduleMove();
    }, this.millisecondsPerMove);
  }

  private pause(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.showPlaying(false);
  }

  private showPlaying(playing: boolean): void {
    const button = byId('play');
    button.ariaLabel = playing ? 'Pause' : 'Play';
    button.title = `${button.ariaLabel} (Space)`;
    button.querySelector('path')?.setAttribute('d', playing ? PAUSE_ICON : PLAY_ICON);
  }

  private advance(moves: number): void {
    if (!this.solution) return;
    const { timeline, board, pushes } = this.solution;
    timeline.seek(timeline.moves + moves);
    board.svg.style.setProperty('--move-time', `${Math.min(this.millisecondsPerMove, 140)}ms`);
    board.show(timeline.game.squares, [timeline.game.player], Math.abs(moves) === 1);
    board.showMarks(timeline.moves === 0);
    if (moves !== 0) this.frame.reveal(timeline.game.player);
    const counts = `Move ${timeline.moves} of ${timeline.length} · push ${timeline.pushes} of ${pushes}`;
    byId('counter').textContent = counts;
    this.scrubber.value = String(timeline.moves);
    this.scrubber.ariaValueText = counts;
  }
}
