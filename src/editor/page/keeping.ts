// The address holds the level that is shown, and the tab's storage holds all the rest, for a reload or Back.

import { withStorage } from '../../report/html/page/storage.ts';
import type { WorkspaceState } from '../workspace.ts';

export interface KeptWork {
  readonly workspace: WorkspaceState;
  /** The moves of the game, if one is being played. */
  readonly played?: string;
  readonly theme?: string;
}

/** Browsers limit how often a page may change its address. */
const ADDRESS_MILLISECONDS = 400;

export class Keeper {
  private readonly key: string;
  private link = '';
  private timer?: ReturnType<typeof setTimeout>;

  constructor(digest: string) {
    this.key = `sokoban-solve editor ${digest} ${location.pathname}`;
  }

  load(): KeptWork | undefined {
    return withStorage(
      (storage: Storage): KeptWork | undefined => JSON.parse(storage.getItem(this.key) ?? 'null') ?? undefined,
    );
  }

  /** Whether this page wrote the address. If so, the stored work counts, since the address may be a stroke behind. */
  get ownsAddress(): boolean {
    return history.state?.key === this.key;
  }

  keep(work: KeptWork, link: string): void {
    withStorage((storage: Storage): void => {
      // If the new work does not fit, the old must not come back in its place.
      storage.removeItem(this.key);
      storage.setItem(this.key, JSON.stringify(work));
    });
    this.link = link;
    // An address that the user went to is claimed at once: a late write could cancel a press of Back.
    if (this.timer === undefined || !this.ownsAddress) this.writeAddress();
  }

  private writeAddress(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    if (location.hash === `#${this.link}` && this.ownsAddress) return;
    history.replaceState({ key: this.key }, '', `#${this.link}`);
    this.timer = setTimeout((): void => this.writeAddress(), ADDRESS_MILLISECONDS);
  }
}
