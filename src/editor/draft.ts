import { XSB } from '../formats/dialects.ts';
import type { Note, ParsedBoard, ParsedLevel } from '../formats/types.ts';
import { boardFor, type LevelToWrite, type NoteToWrite } from '../formats/write/pack-to-write.ts';
import { writeText } from '../formats/write/text.ts';
import type { RuleSettings } from '../lint/rule-table.ts';
import { type BoardData, packBoard, unpackBoard } from '../report/html/report-data.ts';

/** A level as it is being drawn, which may have any fault. It is plain JSON, and never changed in place. */
export interface Draft {
  readonly title: string;
  readonly board: BoardData;
  /** Those that it came with, such as its author. */
  readonly notes?: readonly NoteToWrite[];
}

/** What the command puts into the page. */
export interface EditorData {
  readonly drafts: readonly Draft[];
  /** For downloads, without an extension. */
  readonly name?: string;
  /** What the project's config accepts as a level. */
  readonly rules?: RuleSettings;
  /** Differs between pages that open with different levels. */
  readonly digest: string;
  readonly workerScript: string;
}

/** The page lists its levels in one menu, and stores them all after each stroke. */
export const MOST_DRAFTS = 2000;

/** A level that leans on the grid's edge gets walls there. One with no readable board gives nothing. */
export function draftOf({ board, title, titlePosition, notes }: ParsedLevel): Draft | undefined {
  return (
    board && {
      title: titlePosition ? title : '',
      board: packBoard(boardFor(board, XSB)),
      notes: notes.map(({ text, key, value }: Note): NoteToWrite => ({ text, key, value })),
    }
  );
}

export function parsedBoardOf(board: BoardData): ParsedBoard {
  return { ...unpackBoard(board), edgeIsWall: false };
}

export function xsbOf(drafts: readonly Draft[]): string {
  const levels = drafts.map(
    ({ title, board, notes }: Draft): LevelToWrite => ({
      title: title || undefined,
      board: parsedBoardOf(board),
      notes,
    }),
  );
  return [...writeText({ levels }, { dialect: XSB, runLengths: false }, false)].join('');
}
