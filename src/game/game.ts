import { BOX, type Direction, GOAL, type Level, neighbour, WALL } from './level.ts';

export type Outcome = 'walk' | 'push' | 'wall' | 'blocked-box';

/** A level in play, by the plain rules. It shares no code with the searches, so it can check them. */
export class Game implements Level {
  readonly width: number;
  readonly height: number;
  readonly squares: Uint8Array;
  player: number;
  boxesOffGoal = 0;

  constructor(level: Level) {
    this.width = level.width;
    this.height = level.height;
    this.squares = new Uint8Array(level.squares);
    this.player = level.player;
    for (let square = 0; square < this.squares.length; square++) {
      if ((this.squares[square] & (BOX | GOAL)) === BOX) this.boxesOffGoal++;
    }
  }

  get won(): boolean {
    return this.boxesOffGoal === 0;
  }

  /** Steps the player, pushing a box that is in the way. A refused move changes nothing. */
  move(direction: Direction): Outcome {
    const { squares } = this;
    const next = neighbour(this, this.player, direction);
    if (next < 0 || squares[next] & WALL) return 'wall';
    if (!(squares[next] & BOX)) {
      this.player = next;
      return 'walk';
    }
    const beyond = neighbour(this, next, direction);
    if (beyond < 0 || squares[beyond] & (WALL | BOX)) return 'blocked-box';
    squares[next] ^= BOX;
    squares[beyond] ^= BOX;
    if (squares[next] & GOAL) this.boxesOffGoal++;
    if (squares[beyond] & GOAL) this.boxesOffGoal--;
    this.player = next;
    return 'push';
  }
}
