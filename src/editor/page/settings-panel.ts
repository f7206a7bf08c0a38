import { MAX_SIDE } from '../../game/level.ts';
import { byId } from '../../report/html/page/dom.ts';
import { packBoard, unpackBoard } from '../../report/html/report-data.ts';
import type { Picture } from '../../report/svg/board.ts';
import { safeText } from '../../safe-text.ts';
import { type Draft, MOST_DRAFTS } from '../draft.ts';
import { emptyRoom, reframed, trimmed, withMargin } from '../edits.ts';
import type { Workspace } from '../workspace.ts';

const SIDES = ['width', 'height'] as const;
const NEW_ROOM = { width: 9, height: 7 };

/** The level's title and size, and the list of levels. */
export class SettingsPanel {
  private readonly title = byId<HTMLInputElement>('title');
  private readonly menu = byId<HTMLSelectElement>('level');
  /** The level as the last letter of its title left it. */
  private retitled?: Draft;

  /** `onChange` is called after each change to the workspace. */
  constructor(
    private readonly workspace: Workspace,
    onChange: () => void,
  ) {
    const { title, menu } = this;
    const on = (id: string, event: string, change: () => void): void =>
      byId(id).addEventListener(event, (): void => {
        change();
        onChange();
      });
    on('title', 'input', (): void => {
      workspace.edit({ title: title.value }, workspace.draft === this.retitled);
      this.retitled = workspace.draft;
    });
    for (const side of SIDES) {
      on(side, 'change', (): void => this.resize(side, byId<HTMLInputElement>(side).valueAsNumber));
      on(`${side}-less`, 'click', (): void => this.resize(side, workspace.draft.board[side] - 1));
      on(`${side}-more`, 'click', (): void => this.resize(side, workspace.draft.board[side] + 1));
    }
    on('margin', 'click', (): void => this.reshape(withMargin));
    on('trim', 'click', (): void => this.reshape(trimmed));
    on('level', 'change', (): void => {
      workspace.index = menu.selectedIndex;
    });
    const blank = (): Draft => ({ title: '', board: packBoard(emptyRoom(NEW_ROOM.width, NEW_ROOM.height)) });
    on('new', 'click', (): void => workspace.splice(workspace.drafts.length, 0, [blank()]));
    on('remove', 'click', (): void =>
      workspace.splice(workspace.index, 1, workspace.drafts.length > 1 ? [] : [blank()]),
    );
  }

  show(): void {
    const { draft, drafts, index } = this.workspace;
    const { title, menu } = this;
    if (title.value !== draft.title) title.value = draft.title;
    document.title = `${safeText(draft.title) || 'Untitled level'} · Sokoban editor`;
    for (const side of SIDES) byId<HTMLInputElement>(side).valueAsNumber = draft.board[side];
    menu.length = drafts.length;
    for (const [place, { title: name }] of drafts.entries()) {
      const label = `${place + 1}. ${safeText(name) || 'Untitled'}`;
      if (menu.options[place].textContent !== label) menu.options[place].textContent = label;
    }
    menu.selectedIndex = index;
    byId<HTMLButtonElement>('new').disabled = drafts.length >= MOST_DRAFTS;
  }

  private resize(side: (typeof SIDES)[number], wanted: number): void {
    if (Number.isNaN(wanted)) return;
    const size = { ...this.workspace.draft.board, [side]: Math.min(Math.max(Math.round(wanted), 1), MAX_SIDE) };
    this.reshape((board: Picture): Picture => reframed(board, size.width, size.height));
  }

  private reshape(change: (board: Picture) => Picture): void {
    this.workspace.edit({ board: packBoard(change(unpackBoard(this.workspace.draft.board))) });
  }
}
