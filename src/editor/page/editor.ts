import type { Suggestion } from '../../check/record.ts';
import type { Level } from '../../game/level.ts';
import { Timeline } from '../../game/timeline.ts';
import { BoardFrame } from '../../report/html/page/board-frame.ts';
import { BoardView } from '../../report/html/page/board-view.ts';
import { byId, isInField } from '../../report/html/page/dom.ts';
import { type BoardMark, marksOf } from '../../report/html/page/marks.ts';
import { Playback } from '../../report/html/page/playback.ts';
import { type BoardData, packBoard, unpackBoard } from '../../report/html/report-data.ts';
import type { Picture } from '../../report/svg/board.ts';
import type { EditorData } from '../draft.ts';
import { withSuggestion } from '../edits.ts';
import type { Workspace } from '../workspace.ts';
import { Checker } from './checker.ts';
import { Drawing } from './drawing.ts';
import { showNotice } from './notice.ts';
import { Playing } from './playing.ts';
import { SettingsPanel } from './settings-panel.ts';
import { showProblems, showVerdict } from './verdict-panel.ts';
import type { WorkerClient } from './worker-client.ts';

const MODES = ['draw', 'play', 'watch'] as const;
type Mode = (typeof MODES)[number];

/** Shows the workspace's level in one of three modes, beside its verdict. */
export class Editor {
  private readonly frame = new BoardFrame({ zoomsOnClick: false });
  private readonly playback = new Playback(this.frame);
  private readonly checker: Checker;
  private readonly drawing: Drawing;
  private readonly settings: SettingsPanel;
  private mode: Mode = 'draw';
  private playing?: Playing;
  private shownBoard?: BoardData;
  /** The findings that the board and the list of problems show, as text. */
  private marked?: string;
  /** Moves of a game to take up as soon as the level is known to be valid. */
  private gameToResume?: string;

  /** `onWork` is called when there is something new to keep. */
  constructor(
    private readonly workspace: Workspace,
    private readonly worker: WorkerClient,
    { rules, played }: Pick<EditorData, 'rules'> & { readonly played?: string },
    private readonly onWork: () => void,
  ) {
    this.gameToResume = played;
    this.playback.load();
    this.checker = new Checker(worker, rules, (): void => this.showFindings(true));
    this.settings = new SettingsPanel(workspace, (): void => this.refresh());
    this.drawing = new Drawing(this.frame, {
      onStroke: (): void => {
        this.checker.forget();
        this.showFindings();
      },
      onDrawn: (board: Picture): void => this.edit(board),
    });
    for (const mode of MODES) byId(`mode-${mode}`).onclick = (): void => this.enter(mode);
    byId('undo').onclick = (): void => this.travel(-1);
    byId('redo').onclick = (): void => this.travel(1);
    byId('search-on').onclick = (): void => this.checker.searchWithoutLimit();
    addEventListener('keydown', (event: KeyboardEvent): unknown => this.takeKey(event) && event.preventDefault());
  }

  /** The moves of the game, if one is being played. */
  get played(): string | undefined {
    return this.playing?.timeline.played ?? this.gameToResume;
  }

  /** To be called after any change to the workspace. Another board is always shown for drawing. */
  refresh(): void {
    const { board } = this.workspace.draft;
    this.checker.check(board);
    if (this.shownBoard && board !== this.shownBoard) this.enter('draw');
    this.shownBoard = board;
    this.settings.show();
    this.showFindings();
    this.onWork();
  }

  private get picture(): Picture {
    return { ...unpackBoard(this.workspace.draft.board), deadSquares: this.checker.findings?.deadSquares };
  }

  private edit(board: Picture): void {
    this.workspace.edit({ board: packBoard(board) });
    this.refresh();
  }

  /** Undoes or redoes a move of the game, or else a change to the levels. */
  private travel(step: 1 | -1): void {
    const { playing, workspace } = this;
    if (playing) {
      playing.seek(playing.timeline.moves + step);
      return;
    }
    this.drawing.finish();
    if (step < 0) workspace.undo();
    else workspace.redo();
    this.refresh();
  }

  /** Why a mode cannot be entered now, if it cannot. */
  private obstacleTo(mode: Mode): string | undefined {
    const { findings } = this.checker;
    if (mode === 'draw') return undefined;
    if (!findings) return 'The level is still being checked.';
    if (findings.status === 'invalid') return 'Mend the faults of the level first.';
    if (mode === 'play' || findings.solution) return undefined;
    if (findings.solution === '') return 'Every box starts on a goal.';
    return findings.status === 'unsolvable' ? 'This level has no solution.' : 'No solution has been found yet.';
  }

  private enter(mode: Mode, played = ''): void {
    const obstacle = this.obstacleTo(mode);
    if (obstacle) showNotice(obstacle);
    if (obstacle || mode === this.mode) return;
    this.mode = mode;
    this.drawing.leave();
    this.playing?.leave();
    this.playing = undefined;
    this.playback.load();
    const { picture, frame } = this;
    const level: Level & Picture = { ...picture, player: picture.players[0] };
    if (mode === 'play') {
      this.playing = new Playing(level, played, frame, this.worker, (): void => {
        this.showControls();
        this.onWork();
      });
    } else if (mode === 'watch') {
      const { solution, pushes = 0 } = this.checker.findings ?? {};
      const board = new BoardView(picture, []);
      frame.replace(board);
      this.playback.load({ timeline: new Timeline(level, solution), board, pushes });
      byId('play').click();
    }
    this.showFindings();
    this.onWork();
  }

  /** `isProgress` says that only the findings are new. */
  private showFindings(isProgress = false): void {
    const { checker, gameToResume } = this;
    const { findings } = checker;
    // A long search reports often. A board or a button that was replaced each time would be hard to use.
    const marked = JSON.stringify([findings?.problems, findings?.suggestions, findings?.deadSquares]);
    showVerdict(checker);
    if (!isProgress || marked !== this.marked) this.showMarks();
    this.marked = marked;
    this.playing?.learn(findings, !checker.isSearching);
    this.showControls();
    if (findings && gameToResume !== undefined) {
      this.gameToResume = undefined;
      this.enter('play', gameToResume);
    }
  }

  private showMarks(): void {
    const { findings } = this.checker;
    const marks = marksOf({ problems: findings?.problems ?? [], edits: findings?.suggestions });
    if (this.mode === 'draw') this.drawing.show(this.picture, marks);
    showProblems(findings, marks, {
      pick: (mark: BoardMark): void => {
        this.enter('draw');
        this.drawing.view?.highlight(mark);
        this.frame.zoom(true, mark.squares[0]);
        byId('large-board').scrollIntoView({ block: 'nearest' });
      },
      apply: (suggestion: Suggestion): void => this.edit(withSuggestion(this.picture, suggestion)),
    });
  }

  private showControls(): void {
    const { mode, workspace } = this;
    const timeline = this.playing?.timeline;
    // While a stroke is checked, the modes look as they did, so as not to flicker.
    const hasVerdict = this.checker.findings?.lowerBound !== undefined || !this.checker.isSearching;
    byId('stage').dataset.mode = mode;
    for (const each of MODES) {
      byId(`mode-${each}`).ariaPressed = String(each === mode);
      if (hasVerdict) byId(`mode-${each}`).classList.toggle('unavailable', this.obstacleTo(each) !== undefined);
      byId(`${each}-keys`).hidden = each !== mode;
    }
    byId('tools').hidden = mode !== 'draw';
    byId('game').hidden = mode !== 'play';
    const [canUndo, canRedo] = timeline
      ? [timeline.moves > 0, timeline.moves < timeline.length]
      : [workspace.canUndo, workspace.canRedo];
    byId('undo').ariaDisabled = String(mode === 'watch' || !canUndo);
    byId('redo').ariaDisabled = String(mode === 'watch' || !canRedo);
  }

  /** Returns whether the key was taken. Those for watching are the report's shortcuts. */
  private takeKey(event: KeyboardEvent): boolean {
    const { key, ctrlKey, metaKey, altKey, shiftKey } = event;
    if (isInField(event) || this.mode === 'watch') return false;
    // On many keyboards, `@` and `#` need AltGr, which may come as Ctrl and Alt.
    if ((ctrlKey && !altKey) || metaKey) {
      if (!/^[zy]$/i.test(key)) return false;
      this.travel(key.toLowerCase() === 'y' || shiftKey ? 1 : -1);
      return true;
    }
    const focused = event.target as Element;
    const isForControl = focused.matches('select') || (/^(?: |Enter)$/.test(key) && focused.matches('button, input'));
    if (isForControl || (altKey && key.length > 1)) return false;
    return (this.playing ?? this.drawing).takeKey(event);
  }
}
