/** A place in a file, counted from 1. */
export interface SourcePosition {
  readonly line: number;
  readonly column: number;
}

/** Something wrong with the text itself, found while reading it. */
export interface ReadFault extends SourcePosition {
  readonly rule:
    | 'syntax'
    | 'unread-file'
    | 'missing-levels'
    | 'other-rules'
    | 'too-large'
    | 'unknown-symbol'
    | 'ambiguous-dialect'
    | 'size-attribute'
    | 'encoding';
  /** The fault and its remedy. */
  readonly message: string;
  /** It is about something that may be no level, such as a drawing in the markup of a page. */
  readonly isDoubtful?: true;
}

/** A line of text that belongs to a level or a pack. `Key: value` lines have both parts. */
export interface Note extends SourcePosition {
  /** Without its `;`. A `Comment:` block is one note of several lines. */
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
  /** The text as written, where `moves` does not say it all: it is faulty, or marks a position with `*`. */
  readonly written?: string;
  /** Why `moves` is empty, where the text could not be decoded. */
  readonly fault?: string;
  /** Where the text is gym-sokoban's action numbers: a digit for each. Only `verify` and `serve` play them. */
  readonly actions?: string;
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
  /** Line and column of each square in turn, where rows are not simply one under the other. Read it with `locate`. */
  readonly positions?: Uint32Array;
  /** Its game does not win with spare boxes or goals as Sokoban does. This applies if `box-goal-count` lets it pass. */
  readonly unequalCountsFault?: ReadFault;
}

/** One level of a file, positioned at its board's first row. Plain data, so it crosses threads as it is. */
export interface ParsedLevel extends SourcePosition {
  /** Its place in the file, from 1. */
  readonly number: number;
  /** Its number, where the file gives it no title. */
  readonly title: string;
  /** Absent where the file gives it no title. */
  readonly titlePosition?: SourcePosition;
  /** The line above the board, such as `; 44`, where the title came from elsewhere. */
  readonly label?: string;
  readonly dialect: string;
  /** Absent where a fault left no board to read. */
  readonly board?: ParsedBoard;
  /** The lines of a board in plain text that has faults, as they stand in the file. */
  readonly faultyRows?: readonly string[];
  /** It is a level in a file of levels, but in another file it might be a banner. */
  readonly isDoubtful?: true;
  readonly notes: readonly Note[];
  readonly storedMoves: readonly StoredMoves[];
  readonly faults: readonly ReadFault[];
}

export type PackFormat =
  'text' | 'slc' | 'json' | 'jsonl' | 'source' | 'notebook' | 'other-code' | 'puzzlescript' | 'tiled' | 'tileset';

/** A file of levels. */
export interface Pack {
  readonly format: PackFormat;
  /** The decoded file with `\n` for every line end. Positions count its lines and UTF-16 columns. */
  readonly text: string;
  /** Faults of the whole file. There is a `syntax` or `too-large` fault whenever there are no levels. */
  readonly faults: readonly ReadFault[];
  /** The pack's own title (key `Title` or `Collection`), credits and description. */
  readonly notes: readonly Note[];
  /** Parsed as they are asked for, afresh in each loop, so that a huge pack stays small in memory. */
  readonly levels: Iterable<ParsedLevel>;
}

/** What the reader of one format finds in a text. */
export type PackContent = Pick<Pack, 'faults' | 'notes' | 'levels'>;

/** One character, or one value of a JSON grid; or a list of them, of which the first is used for writing. */
export type LegendEntry = string | number | readonly (string | number)[];

/** A game's own symbols. */
export interface Legend {
  readonly wall?: LegendEntry;
  readonly floor?: LegendEntry;
  readonly goal?: LegendEntry;
  readonly box?: LegendEntry;
  readonly boxOnGoal?: LegendEntry;
  readonly player?: LegendEntry;
  readonly playerOnGoal?: LegendEntry;
  /** The game stops the player and boxes at the grid's edge. Default: false. */
  readonly edgeIsWall?: boolean;
  /** The text between the cells of a row. Commas, semicolons and tabs are recognised without it; spaces are not. */
  readonly separator?: string;
  /** What the two numbers of a piece's point are. Default: `x,y` if they are named so, else the order that fits. */
  readonly pointOrder?: 'x,y' | 'row,column';
  /** The number of the first row and column in points. Default: 1 in Lua, else 0. */
  readonly pointsFrom?: 0 | 1;
  /** Whether the y of points counts down from the first row, or up from the last. Default: `down`. */
  readonly yAxis?: 'down' | 'up';
}

export interface ReadOptions {
  /** One of `DIALECT_NAMES`. Default: recognised from each board. */
  readonly dialect?: string;
  /** Such as `gbk` or `windows-1252`. Default: what a byte order mark or XML declaration says, else UTF-8. */
  readonly encoding?: string;
  readonly legend?: Legend;
  /** A game's own names for its pars. In plain text a note with such a name is no title. */
  readonly pars?: Readonly<Record<string, 'pushes' | 'moves' | 'push-limit' | 'move-limit'>>;
  /** A format or a language, where the file's extension does not tell, such as `json` or `python`. */
  readonly format?: string;
  /** In JSON and code, the properties or variables that hold boards. No other grid is a level. A `*` matches any text. */
  readonly key?: string | readonly string[];
  /** Where boards show no player: a point for each level of a file, or the side of each on which a line ends in one. */
  readonly playerStarts?: 'above' | 'below' | readonly (readonly [number, number])[];
  /** In plain text, each line is a whole board, whose rows have this many squares. */
  readonly width?: number;
  /** Its extension settles the format where the text leaves doubt. */
  readonly fileName?: string;
  /**
   * Supplies a file that this one refers to, as a Tiled map does to its tileset. `path` has forward slashes and is
   * relative to this file's folder, unless it is absolute. Gives nothing if there is no such file to read.
   */
  readonly readBeside?: (path: string) => Uint8Array | string | undefined;
}
