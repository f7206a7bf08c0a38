import type { Adviser } from '../adviser/adviser.ts';
import { copyOf, type Direction, type Level, neighbour } from '../game/level.ts';
import { directionOf } from '../game/lurd.ts';
import { routeOf, type WinningLine, winningLineOf } from '../game/route.ts';
import type { Timeline } from '../game/timeline.ts';
import type { SolveResult } from '../solver/types.ts';

/** What the adviser made of a position. Only a proof makes it `lost`; the boxes to blame come a moment later. */
export type Outlook =
  | { readonly status: 'solvable'; readonly line: WinningLine }
  | { readonly status: 'lost'; readonly boxes?: readonly number[] }
  | { readonly status: 'unknown' };

export type GameAdviser = Pick<Adviser, 'hint' | 'blame' | 'learn'>;

/** Asks the adviser about a game in play, and holds each answer for as long as it is true. */
export class Outlooks {
  /** By the number of pushes made: walking never changes an outlook, and undoing returns to an earlier one. */
  private readonly byPushes: Outlook[] = [];
  private question?: { readonly pushes: number; readonly drop: AbortController; readonly done: Promise<void> };

  /** `onChange` is called when an answer arrives. */
  constructor(
    private readonly timeline: Timeline,
    private readonly adviser: GameAdviser,
    private readonly onChange: () => void,
  ) {}

  get present(): Outlook | undefined {
    return this.byPushes[this.timeline.pushes];
  }

  /** The moves that win from the present position, if they are known. */
  get route(): string | undefined {
    const { present } = this;
    return present?.status === 'solvable' ? routeOf(this.timeline.game, present.line) : undefined;
  }

  get stuckBoxes(): readonly number[] {
    const { present } = this;
    return (present?.status === 'lost' && present.boxes) || [];
  }

  /** Call after each new push, so that what follows from the last outlook is there at once. */
  notePush(letter: string): void {
    const { game, pushes } = this.timeline;
    this.stop();
    this.byPushes.length = pushes;
    const before = this.byPushes[pushes - 1];
    if (before?.status === 'lost') this.byPushes[pushes] = { status: 'lost' };
    if (before?.status !== 'solvable' || before.line.moves[0] !== letter) return;
    if (neighbour(game, before.line.from, directionOf(letter) as Direction) !== game.player) return;
    this.byPushes[pushes] = { status: 'solvable', line: winningLineOf(game, before.line.moves.slice(1)) };
  }

  /** Takes what a longer search has found for the level's start. */
  async noteStart(level: Level, result: Pick<SolveResult, 'status' | 'solution'>): Promise<void> {
    if (result.status === 'unknown' || this.byPushes[0]?.status === 'lost') return;
    if (this.question?.pushes === 0) this.stop();
    this.byPushes[0] = outlookOf(level, result);
    this.onChange();
    if (result.solution !== undefined) await this.adviser.learn(level, result.solution);
  }

  /** Resolves when the present position has its whole outlook, or the game has left it. */
  async ask(): Promise<void> {
    const { pushes, game } = this.timeline;
    const { present } = this;
    if (this.question?.pushes !== pushes) this.stop();
    if (game.won || (present && (present.status !== 'lost' || present.boxes))) return;
    if (!this.question) {
      const drop = new AbortController();
      this.question = { pushes, drop, done: this.find(copyOf(game), pushes, drop.signal) };
    }
    await this.question.done;
  }

  /** Drops the question that is open. */
  stop(): void {
    this.question?.drop.abort();
    this.question = undefined;
  }

  private async find(position: Level, pushes: number, signal: AbortSignal): Promise<void> {
    const note = (outlook: Outlook): void => {
      if (signal.aborted) return;
      this.byPushes[pushes] = outlook;
      this.onChange();
    };
    if (!this.byPushes[pushes]) note(outlookOf(position, await this.adviser.hint(position, { signal })));
    if (signal.aborted || this.byPushes[pushes].status !== 'lost') return;
    note({ status: 'lost', boxes: (await this.adviser.blame(position, { signal })).boxes });
  }
}

function outlookOf(position: Level, { status, solution }: Pick<SolveResult, 'status' | 'solution'>): Outlook {
  if (solution !== undefined) return { status: 'solvable', line: winningLineOf(position, solution) };
  return { status: status === 'unsolvable' ? 'lost' : 'unknown' };
}
