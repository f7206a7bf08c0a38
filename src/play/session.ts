import { setTimeout as sleep } from 'node:timers/promises';
import type { Legend, ParsedLevel } from '../formats/types.ts';
import type { Direction, Level } from '../game/level.ts';
import { directionOf, type KeyLayout } from '../game/lurd.ts';
import { compareLengths } from '../game/replay.ts';
import { isPush, Timeline } from '../game/timeline.ts';
import type { SolveResult } from '../solver/types.ts';
import type { BackgroundSearch } from './background-solver.ts';
import { defaultLayout, type GameCommand } from './keys.ts';
import { Minima } from './minima.ts';
import { type GameAdviser, Outlooks } from './outlooks.ts';

/** One level and all that has been played on it. */
export interface PlayedLevel {
  readonly parsed: ParsedLevel;
  readonly timeline: Timeline;
  readonly outlooks: Outlooks;
  readonly minima: Minima;
  /** The shortest win so far, which a restart must not lose. */
  best?: Progress;
}

export type Progress = Pick<Timeline, 'pushes' | 'moves' | 'played'>;

interface SessionSettings {
  /** The level to play, or nothing if its data is wrong. */
  readonly check: (parsed: ParsedLevel) => Level | undefined;
  readonly adviser: GameAdviser;
  /** For the level's minima. */
  readonly search: BackgroundSearch;
  readonly timeLimit: number;
  readonly layout?: KeyLayout;
  /** The game's own symbols, if the file was read with them. */
  readonly legend?: Legend;
  readonly colour: boolean;
  /** Someone is watching, so the solver plays at a pace that can be followed. */
  readonly live: boolean;
}

const MILLISECONDS_A_MOVE = { slowest: 110, fastest: 15 };
/** The solver speeds up to play a long solution in about this time. */
const MILLISECONDS_A_SOLUTION = 15_000;

const SKIPPED = 'Skipped what cannot be played: lint says what is wrong with it.';

/** A game on a pack: what each key does, apart from how keys arrive and how the game is drawn. */
export class Session {
  current: PlayedLevel;
  colour: boolean;
  /** A hint stays up until the next push. */
  hinting = false;
  /** A message about the last key, such as why it did nothing. */
  notice = '';
  /** Called when the game changes between keys. */
  onChange = (): void => {};
  private readonly openedLevels = new Map<ParsedLevel, PlayedLevel>();
  /** Set while the solver plays. Its loop stops as soon as this is no longer the object that it set. */
  private playOut?: object;

  /** Starts on the first of `levels` that passes the check. One must. */
  constructor(
    readonly levels: readonly ParsedLevel[],
    private readonly settings: SessionSettings,
  ) {
    const first = levels.findIndex((parsed: ParsedLevel): unknown => this.open(parsed));
    this.current = this.open(levels[first]) as PlayedLevel;
    if (first > 0) this.notice = SKIPPED;
    this.colour = settings.colour;
  }

  get layout(): KeyLayout {
    return this.settings.layout ?? defaultLayout(this.current.parsed.dialect);
  }

  /** What the board is drawn in. */
  get symbols(): string | Legend {
    const { dialect } = this.current.parsed;
    return (dialect === 'legend' && this.settings.legend) || dialect;
  }

  get playingOut(): boolean {
    return this.playOut !== undefined;
  }

  /** The present level and the others that were won or on which moves stand, in the order of the file. */
  get played(): PlayedLevel[] {
    return [...this.openedLevels.values()]
      .filter(
        (opened: PlayedLevel): boolean =>
          opened === this.current || opened.timeline.moves > 0 || opened.best !== undefined,
      )
      .sort((a: PlayedLevel, b: PlayedLevel): number => a.parsed.number - b.parsed.number);
  }

  /** Takes effect at once. The promise is for what the solver then does; other keys need not wait for it. */
  async act(action: Direction | GameCommand): Promise<void> {
    const wasPlayingOut = this.playingOut;
    this.playOut = undefined;
    this.notice = '';
    const { timeline, outlooks } = this.current;
    if (typeof action === 'number') this.move(action);
    else if (action === 'undo') timeline.undo();
    else if (action === 'redo') timeline.redo();
    else if (action === 'restart') timeline.seek(0);
    else if (action === 'next') this.turnTo(1);
    else if (action === 'previous') this.turnTo(-1);
    else if (action === 'colour') this.colour = !this.colour;
    else if (action === 'hint') {
      this.hinting = true;
      await outlooks.ask();
    } else if (!wasPlayingOut) await this.finish();
  }

  /** Starts the searches for whatever is not known yet. */
  async startSearches(): Promise<void> {
    const { outlooks, minima } = this.current;
    await Promise.all([outlooks.ask(), minima.search()]);
  }

  end(): void {
    this.playOut = undefined;
    this.current.outlooks.stop();
    this.current.minima.stop();
  }

  private move(direction: Direction): void {
    const { timeline, outlooks, best } = this.current;
    // A win ends the game, unless the level was drawn that way.
    if (timeline.game.won && timeline.pushes > 0) return;
    const letter = timeline.move(direction);
    if (!letter || !isPush(letter)) return;
    this.hinting = false;
    outlooks.notePush(letter);
    if (timeline.game.won && (!best || compareLengths(timeline, best) < 0)) {
      const { pushes, moves, played } = timeline;
      this.current.best = { pushes, moves, played };
    }
  }

  private async finish(): Promise<void> {
    const { outlooks } = this.current;
    const playOut = {};
    this.playOut = playOut;
    await outlooks.ask();
    if (this.playOut !== playOut) return;
    const route = outlooks.route ?? '';
    this.hinting = route === '';
    const { slowest, fastest } = MILLISECONDS_A_MOVE;
    const pace = Math.max(fastest, Math.min(slowest, MILLISECONDS_A_SOLUTION / route.length));
    for (const letter of route) {
      if (this.settings.live) await sleep(pace);
      if (this.playOut !== playOut) return;
      this.move(directionOf(letter) as Direction);
      this.onChange();
    }
    this.playOut = undefined;
    this.onChange();
  }

  private turnTo(step: 1 | -1): void {
    const start = this.levels.indexOf(this.current.parsed) + step;
    for (let index = start; this.levels[index]; index += step) {
      const opened = this.open(this.levels[index]);
      if (!opened) continue;
      if (index !== start) this.notice = SKIPPED;
      this.end();
      this.current = opened;
      this.hinting = false;
      return;
    }
    this.notice = `There is no ${this.levels[start] ? 'playable ' : ''}level ${step > 0 ? 'after' : 'before'} this one.`;
  }

  private open(parsed: ParsedLevel): PlayedLevel | undefined {
    if (this.openedLevels.has(parsed)) return this.openedLevels.get(parsed);
    const { check, adviser, search, timeLimit } = this.settings;
    const level = check(parsed);
    if (!level) return undefined;
    const timeline = new Timeline(level);
    const onChange = (): void => this.onChange();
    const outlooks = new Outlooks(timeline, adviser, onChange);
    const onPushes = (result: SolveResult): Promise<void> => outlooks.noteStart(level, result);
    const opened = { parsed, timeline, outlooks, minima: new Minima(level, { search, timeLimit, onChange, onPushes }) };
    this.openedLevels.set(parsed, opened);
    return opened;
  }
}
