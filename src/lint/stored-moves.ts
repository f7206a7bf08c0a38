import type { ParsedLevel, StoredMoves } from '../formats/types.ts';
import type { Level } from '../game/level.ts';
import { type Replay, replay } from '../game/replay.ts';

/** Moves from a level's notes, and what came of playing them. */
export interface PlayedMoves {
  readonly stored: StoredMoves;
  readonly outcome: Replay;
}

/** Reverse and several-player moves are left out: they cannot be judged by our rules. */
export function playStoredMoves(parsed: ParsedLevel, level: Level): PlayedMoves[] {
  return parsed.storedMoves
    .filter((stored: StoredMoves): boolean => !stored.unsupported)
    .map((stored: StoredMoves): PlayedMoves => ({ stored, outcome: replay(level, stored.moves) }));
}
