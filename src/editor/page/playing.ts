import { BOX, DIRECTIONS, type Direction, type Level, neighbour } from '../../game/level.ts';
import { directionOf, letterOf } from '../../game/lurd.ts';
import { toFirstPush, walkTo } from '../../game/route.ts';
import { isPush, Timeline } from '../../game/timeline.ts';
import { type GameAdviser, Outlooks } from '../../play/outlooks.ts';
import { describeHint, describeLoss, describeWin } from '../../play/wording.ts';
import type { BoardFrame } from '../../report/html/page/board-frame.ts';
import { BoardView } from '../../report/html/page/board-view.ts';
import { byId, svgElement } from '../../report/html/page/dom.ts';
import { areaPath, type Picture, squareCentre } from '../../report/svg/board.ts';
import { count, DIRECTION_NAMES } from '../../wording.ts';
import type { Findings } from '../messages.ts';
import { ARROWS } from './keys.ts';
import { showFailure } from './notice.ts';

const LETTER_KEYS: Readonly<Partial<Record<string, Direction>>> = { a: 0, w: 1, d: 2, s: 3 };

type Tone = 'solvable' | 'unsolvable' | 'edit' | 'quiet';

/** One game on the level as it was drawn, with the adviser watching. */
export class Playing {
  readonly timeline: Timeline;
  private readonly outlooks: Outlooks;
  private readonly view: BoardView;
  /** The walk lies under the pieces, and the rest over them. */
  private readonly walk = svgElement('path', { class: 'walk' });
  private readonly advice = svgElement('g', { class: 'advice' });
  private readonly listeners = new AbortController();
  private showsHints = false;
  private findings?: Findings;
  private isStartNoted = false;

  /** `onMove` is called when the position has changed. */
  constructor(
    private readonly level: Level & Picture,
    played: string,
    private readonly frame: BoardFrame,
    adviser: GameAdviser,
    private readonly onMove: () => void,
  ) {
    this.timeline = new Timeline(level, played);
    this.timeline.seek(Infinity);
    this.outlooks = new Outlooks(this.timeline, adviser, (): void => this.showAdvice());
    this.view = new BoardView(level, []);
    this.view.svg.querySelector('.pieces')?.before(this.walk);
    this.view.svg.append(this.advice);
    frame.replace(this.view);
    const onClick = (id: string, act: (event: MouseEvent) => void): void =>
      byId(id).addEventListener('click', act, { signal: this.listeners.signal });
    onClick('hint', (): void => this.toggleHints());
    onClick('restart', (): void => this.seek(0));
    onClick('large-board', ({ clientX, clientY }: MouseEvent): void => this.goTo(this.view.squareAt(clientX, clientY)));
    for (const direction of DIRECTIONS)
      onClick(`go-${DIRECTION_NAMES[direction]}`, (): void => this.play(letterOf(direction, false)));
    this.showPosition(false);
  }

  /** Takes what is known of the level's start. */
  learn(findings: Findings | undefined, isFinal: boolean): void {
    this.findings = findings;
    if (findings && findings.status !== 'invalid' && isFinal && !this.isStartNoted) {
      this.isStartNoted = true;
      this.outlooks.noteStart(this.level, { ...findings, status: findings.status }).catch(showFailure);
      this.outlooks.ask().catch(showFailure);
    }
    this.showAdvice();
  }

  seek(moves: number): void {
    const isOneStep = Math.abs(moves - this.timeline.moves) === 1;
    this.timeline.seek(moves);
    this.showPosition(isOneStep);
    this.onMove();
  }

  leave(): void {
    this.listeners.abort();
    this.outlooks.stop();
  }

  /** Returns whether the key was one of the game's. */
  takeKey({ key }: KeyboardEvent): boolean {
    const letter = key.toLowerCase();
    const direction = ARROWS[key] ?? LETTER_KEYS[letter];
    if (direction !== undefined) this.play(letterOf(direction, false));
    else if (letter === 'u' || key === 'Backspace') this.seek(this.timeline.moves - 1);
    else if (letter === 'y') this.seek(this.timeline.moves + 1);
    else if (letter === 'r') this.seek(0);
    else if (letter === 'h') this.toggleHints();
    else return false;
    return true;
  }

  private toggleHints(): void {
    this.showsHints = !this.showsHints;
    this.showAdvice();
  }

  /** Walks to a square. A box is pushed if the hint says how, or if the player is beside it. */
  private goTo(square: number): void {
    const { game } = this.timeline;
    const hint = this.showsHints ? toFirstPush(this.outlooks.route ?? '') : '';
    const beside = DIRECTIONS.find((side: Direction): boolean => neighbour(game, game.player, side) === square);
    if (!(game.squares[square] & BOX)) this.play(walkTo(game, square) ?? '');
    else if (this.squaresAlong(hint).at(-1) === square) this.play(hint);
    else if (beside !== undefined) this.play(letterOf(beside, false));
  }

  private play(moves: string): void {
    const { timeline, outlooks } = this;
    // A win ends the game, unless the level was drawn that way.
    if (timeline.game.won && timeline.pushes > 0) return;
    for (const move of moves) {
      const letter = timeline.move(directionOf(move) as Direction);
      if (letter && isPush(letter)) outlooks.notePush(letter);
    }
    this.showPosition(moves.length === 1);
    this.onMove();
  }

  private showPosition(slides: boolean): void {
    const { game, pushes, moves } = this.timeline;
    this.view.show(game.squares, [game.player], slides);
    this.frame.reveal(game.player);
    byId('game-counts').textContent = `${count(pushes, 'push')} · ${count(moves, 'move')}`;
    this.outlooks.ask().catch(showFailure);
    this.showAdvice();
  }

  private showAdvice(): void {
    if (this.listeners.signal.aborted) return;
    const { timeline, outlooks, level, showsHints } = this;
    const [text, tone] = this.status;
    byId('hint').ariaPressed = String(showsHints);
    byId('game-status').textContent = text;
    byId('game-status').className = tone;
    byId('large-board').dataset.outcome = timeline.game.won ? 'won' : (outlooks.present?.status ?? '');
    const hint = showsHints && !timeline.game.won ? toFirstPush(outlooks.route ?? '') : '';
    const stuck = outlooks.stuckBoxes.map(
      (box: number): SVGElement =>
        svgElement('path', { class: 'stuck', d: areaPath(level.width, [box]), 'data-square': box }),
    );
    this.advice.replaceChildren(...stuck);
    this.drawHint(hint);
  }

  private get status(): [text: string, tone: Tone] {
    const { timeline, outlooks } = this;
    const { present, route, stuckBoxes } = outlooks;
    if (timeline.game.won) return [describeWin(timeline.pushes, this.findings), 'solvable'];
    if (present?.status === 'lost') {
      const blame = stuckBoxes.length > 1 ? ' The marked boxes are stuck together.' : ' The marked box is stuck.';
      return [describeLoss(timeline.pushes) + (stuckBoxes.length > 0 ? blame : ''), 'unsolvable'];
    }
    if (!this.showsHints) return ['Push every box onto a goal.', 'quiet'];
    if (route) return [describeHint(route), 'edit'];
    return [present ? 'The solver found no way in its time.' : 'The solver is thinking…', 'quiet'];
  }

  /** A dotted line for the walk, and an arrow for the push. */
  private drawHint(hint: string): void {
    const { game } = this.timeline;
    const squares = [game.player, ...this.squaresAlong(hint)];
    const points = squares.map((square: number): string => squareCentre(game.width, square).join(' '));
    this.walk.setAttribute('d', `M${points.join('L')}`);
    this.walk.dataset.hint = hint;
    const direction = directionOf(hint.slice(-1));
    if (direction === undefined) return;
    const transform = `translate(${points.at(-1)}) rotate(${(direction - 2) * 90})`;
    this.advice.append(svgElement('path', { class: 'push', d: 'M5 0h11m-4.5-4.5L16 0l-4.5 4.5', transform }));
  }

  /** The player's square after each of these moves. */
  private squaresAlong(moves: string): number[] {
    const { game } = this.timeline;
    let square = game.player;
    return Array.from(moves, (move: string): number => {
      square = neighbour(game, square, directionOf(move) as Direction);
      return square;
    });
  }
}
