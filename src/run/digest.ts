import { withParNames } from '../check/check-file.ts';
import { isSettled, type LevelRecord } from '../check/record.ts';
import type { CheckSettings } from '../check/settings.ts';
import type { SourceLevel } from '../files/level-source.ts';
import type { ParsedBoard } from '../formats/types.ts';
import { VERSION } from '../version.ts';

/** 64 bits that tell one input from another. Every record needs one, and a `node:crypto` hash costs ten times more. */
export class Digest {
  private low = 0x811c9dc5 | 0;
  private high = 0x2545f491;

  addNumber(value: number): this {
    const low = Math.imul(this.low ^ value, 0x9e3779b1);
    this.low = low ^ (low >>> 15);
    const high = Math.imul(this.high + this.low, 0x85ebca6b);
    this.high = high ^ (high >>> 13);
    return this;
  }

  addNumbers(values: ArrayLike<number>): this {
    for (let index = 0; index < values.length; index++) this.addNumber(values[index]);
    return this.addNumber(values.length);
  }

  addText(text: string): this {
    for (let index = 0; index < text.length; index++) this.addNumber(text.charCodeAt(index));
    return this.addNumber(text.length);
  }

  /** The pieces and where they stand, whatever the symbols and the place in the file. */
  addBoard(board: ParsedBoard | undefined): this {
    return board ? this.addNumber(board.width).addNumbers(board.squares).addNumbers(board.players) : this;
  }

  toString(): string {
    return hex(this.high >>> 16) + hex(this.high & 0xffff) + hex(this.low >>> 16) + hex(this.low & 0xffff);
  }
}

function hex(half: number): string {
  return half.toString(16).padStart(4, '0');
}

/** The settings that shape a record, whatever the machine. */
export function describeSettings(settings: CheckSettings): string {
  const rules = Object.entries(settings.rules).sort();
  return JSON.stringify([VERSION, { ...settings, memory: undefined, certifies: undefined, rules }]);
}

/**
 * The `digest` of a record, for `--resume`: `BOARD-REST`. The first part finds a board's solutions wherever it moves.
 * The second ties the record's claims to the level and the settings that they came from.
 */
export class RecordDigests {
  private readonly settingsButLimits: string;
  /** A level that a limit left open is tried again under another limit. */
  private readonly settingsWithLimits: string;

  constructor(private readonly settings: CheckSettings) {
    const unlimited = { ...settings, timeLimit: 0, workLimit: 0 };
    this.settingsButLimits = String(new Digest().addText(describeSettings(unlimited)));
    this.settingsWithLimits = String(new Digest().addText(`${describeSettings(settings)} ${settings.memory}`));
  }

  /** Without a record the second part is empty, and matches none. */
  of({ parsed, fileFaults, parNames }: SourceLevel, record?: LevelRecord): string {
    const digest = new Digest().addBoard(parsed?.board);
    const boardPart = `${digest.toString()}-`;
    if (!record) return boardPart;
    const { status, pushes = -1, moves = -1, lowerBound = -1, optimal = false } = record;
    digest.addText(isSettled(record) ? this.settingsButLimits : this.settingsWithLimits).addText(status);
    digest.addNumber(pushes).addNumber(moves).addNumber(lowerBound).addNumber(Number(optimal));
    if (withParNames(this.settings, parNames) !== this.settings) digest.addText(JSON.stringify(parNames));
    if (fileFaults.length > 0) digest.addText(JSON.stringify(fileFaults));
    if (parsed) {
      const { title, titlePosition, dialect, line, column, board, notes, storedMoves, faults } = parsed;
      digest.addText(title).addText(dialect).addNumber(line).addNumber(column);
      digest.addNumber(titlePosition?.line ?? 0).addNumber(Number(board?.edgeIsWall ?? false));
      if (board?.positions) digest.addNumbers(board.positions);
      if (notes.length + storedMoves.length + faults.length > 0)
        digest.addText(JSON.stringify([notes, storedMoves, faults]));
    }
    return boardPart + digest.toString();
  }
}

/** Nothing for the digests of version 0.1.0, which have one part. */
export function boardDigestIn(digest: string | undefined): string | undefined {
  return digest?.includes('-') ? digest.slice(0, digest.indexOf('-')) : undefined;
}
