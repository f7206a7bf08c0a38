/** A place in a file, counted from 1. */
export interface SourcePosition {
  readonly line: number;
  readonly column: number;
}

/** Something wrong with the text itself, found while reading it. */
export interface ReadFault extends SourcePosition {
  readonly rule: 'syntax' | 'too-large' | 'unknown-symbol' | 'ambiguous-dialect' | 'size-attribute' | 'encoding';
  /** The fault and its remedy. */
  readonly message: string;
}

/** A line of text that belongs to a level or a pack. `Key: value` lines have both parts. */
export interface Note extends SourcePosition {
  readonly text: string;
  readonly key?: string;
  readonly value?: string;
}

/** Moves stored with a level: a declared solution, or a saved game that need not win. */
export interface StoredMoves extends SourcePosition {
  readonly kind: 'solution' | 'saved-game';
  readonly title?: string;
  /** LURD in the case that it was written in, with run lengths expanded and spaces removed. */
  readonly moves: string;
  /** Why `moves` is empty, where the text could not be decoded. */
  readonly fault?: string;
  /** Reverse or several-player moves, which are kept but not played. */
  readonly unsupported?: boolean;
  /** Its own notes. Counts here are not the level's par. */
  readonly notes: readonly Note[];
}

/** A board as written, which may have any number of players. */
export interface ParsedBoard {
  readonly width: number;
  readonly height: number;
  /** `WALL`, `GOAL` and `BOX` flags, as in a `Level`. */
  readonly squares: Uint8Array;
  readonly players: readonly number[];
  /** The dialect lets the grid's edge stand for a wall. */
  readonly edgeIsWall: boolean;
}

/** One level of a file, positioned at its board's first row. Plain data, so it crosses threads as it is. */
export interface ParsedLevel extends SourcePosition {
  /** Its place in the file, from 1. */
  readonly number: number;
  readonly title: string;
  readonly dialect: string;
  /** Absent where a fault left no board to read. */
  readonly board?: ParsedBoard;
  readonly notes: readonly Note[];
  readonly storedMoves: readonly StoredMoves[];
  readonly faults: readonly ReadFault[];
}
