import type { BoardPart } from './board.ts';
import type { Note, ParsedLevel, StoredMoves } from './types.ts';

/** What a structured format says about a level, apart from its board. */
export interface LevelDetails {
  /** Its `text` is the title. */
  title?: Note;
  label?: string;
  readonly notes: Note[];
  readonly storedMoves: StoredMoves[];
}

export function assembleLevel(number: number, board: BoardPart, details: LevelDetails): ParsedLevel {
  const { label, notes, storedMoves } = details;
  const title = details.title?.text ? details.title : undefined;
  const titlePosition = title && { line: title.line, column: title.column };
  return { number, title: title?.text ?? String(number), titlePosition, label, ...board, notes, storedMoves };
}
