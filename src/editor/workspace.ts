import type { Draft } from './draft.ts';

/** One step that can be undone: at `index`, some levels gave way to others. */
interface WorkspaceChange {
  readonly index: number;
  readonly removed: readonly Draft[];
  readonly added: readonly Draft[];
}

/** Plain JSON. */
export interface WorkspaceState {
  readonly drafts: readonly Draft[];
  readonly index: number;
  readonly past?: readonly WorkspaceChange[];
  readonly future?: readonly WorkspaceChange[];
}

const MOST_CHANGES = 500;
/** A stored state keeps as many steps of undo, and of redo, as have this many squares in all. */
const MOST_SQUARES_STORED = 100_000;

/** The levels that are open, the one that is shown, and their history. There is always at least one level. */
export class Workspace {
  drafts: readonly Draft[];
  index: number;
  private readonly past: WorkspaceChange[];
  private readonly future: WorkspaceChange[];

  constructor({ drafts, index, past = [], future = [] }: WorkspaceState) {
    this.drafts = drafts;
    this.index = index;
    this.past = [...past];
    this.future = [...future];
  }

  get draft(): Draft {
    return this.drafts[this.index];
  }

  get canUndo(): boolean {
    return this.past.length > 0;
  }

  get canRedo(): boolean {
    return this.future.length > 0;
  }

  /** With as much of the history as is quick to store. */
  get state(): WorkspaceState {
    return { drafts: this.drafts, index: this.index, past: latestOf(this.past), future: latestOf(this.future) };
  }

  /** Changes the level that is shown. `continues` joins this to the last change, as for the letters of a title. */
  edit(changes: Partial<Draft>, continues = false): void {
    const draft = { ...this.draft, ...changes };
    if (JSON.stringify(draft) === JSON.stringify(this.draft)) return;
    if (continues) this.undo();
    this.splice(this.index, 1, [draft]);
  }

  /** Puts `added` in the place of `count` levels, and shows the first of them. */
  splice(index: number, count: number, added: readonly Draft[]): void {
    const change = { index, removed: this.drafts.slice(index, index + count), added };
    this.past.push(change);
    if (this.past.length > MOST_CHANGES) this.past.shift();
    this.future.length = 0;
    this.apply(change);
  }

  undo(): void {
    const change = this.past.pop();
    if (!change) return;
    this.future.push(change);
    this.apply({ index: change.index, removed: change.added, added: change.removed });
  }

  redo(): void {
    const change = this.future.pop();
    if (!change) return;
    this.past.push(change);
    this.apply(change);
  }

  private apply({ index, removed, added }: WorkspaceChange): void {
    this.drafts = this.drafts.toSpliced(index, removed.length, ...added);
    this.index = Math.min(index, this.drafts.length - 1);
  }
}

function latestOf(changes: readonly WorkspaceChange[]): WorkspaceChange[] {
  let room = MOST_SQUARES_STORED;
  const lastTooMany = changes.findLastIndex(({ removed, added }: WorkspaceChange): boolean => {
    for (const { board } of [...removed, ...added]) room -= board.squares.length;
    return room < 0;
  });
  return changes.slice(lastTooMany + 1);
}
