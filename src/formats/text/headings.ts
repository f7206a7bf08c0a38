import { hasKey } from '../notes.ts';
import type { Note } from '../types.ts';
import type { Section, TextLine } from './sections.ts';
import { isMovesLine } from './snapshots.ts';

const KNOWN_KEY =
  /^(?:title|author.*|collection|set|copyright|licen[cs]e|comments?|date.*|description|difficulty|e-?mail|homepage|url|website|pushes|moves|lint|(?:best )?solution.*)$/i;

/** The line could be a title by itself, as `Level 2: The yard` could and `Author: Ann` could not. */
export function mayBeTitle({ note }: Pick<TextLine, 'note'>): boolean {
  if (note.key !== undefined && KNOWN_KEY.test(note.key)) return false;
  return note.text !== '' && !note.text.startsWith('::') && !/^[-=_*#~+/ ]{3,}$/.test(note.text);
}

export function isTitleNote({ note }: TextLine): boolean {
  return hasKey(note, 'title');
}

function isQuoted({ note: { text }, isComment }: TextLine): boolean {
  return !isComment && text.length > 2 && text.startsWith("'") && text.endsWith("'");
}

/**
 * Where a section's text stops belonging to the level above, or to the pack, and starts to head the board below.
 * `titlesAbove` says that this file puts `Title:` before its board.
 */
export function headingStart({ text, board, touchesBoard }: Section, isFirst: boolean, titlesAbove: boolean): number {
  const end = text.length;
  if (!board || end === 0) return end;
  const paragraphOf = (index: number): number => {
    let start = index;
    while (start > 0 && !text[start].opensParagraph) start--;
    return start;
  };
  const titleNote = titlesAbove ? text.findLastIndex(isTitleNote) : -1;
  if (titleNote >= 0) {
    const start = paragraphOf(titleNote);
    const isOwnParagraph = text[start].opensParagraph && text.findIndex(isTitleNote) >= Math.min(titleNote, end);
    const opening = isOwnParagraph || text.slice(0, start).some(isTitleNote) ? start : titleNote;
    const label = text[opening - 1];
    return label?.isComment && label.opensParagraph && mayBeTitle(label) && !isFirst ? opening - 1 : opening;
  }

  const last = text[end - 1];
  if (isQuoted(last) && text[end - 2]?.isComment) return end - 2;
  const start = paragraphOf(end - 1);
  if (start === end - 1 && mayBeTitle(last) && (last.opensParagraph || end === 1)) {
    return isFirst || touchesBoard || !isMovesLine(last) ? start : end;
  }
  const paragraph = text.slice(start);
  const titleLine = paragraph.findLastIndex(mayBeTitle);
  const standsApart = text[start].opensParagraph && !paragraph.some(isTitleNote) && !paragraph.some(isMovesLine);
  if (standsApart && touchesBoard) return isFirst ? start + Math.max(titleLine, 0) : start;
  if (standsApart && titleLine === 0 && paragraph[0].isComment && !isFirst) return start;
  return touchesBoard && mayBeTitle(last) && !isMovesLine(last) ? end - 1 : end;
}

export interface Heading {
  readonly title?: Note;
  /** The `; 44` above a quoted name. */
  readonly label?: Note;
  readonly notes: readonly Note[];
}

export function readHeading(lines: readonly TextLine[]): Heading {
  if (lines.length === 2 && isQuoted(lines[1]) && lines[0].isComment) {
    const { note } = lines[1];
    return { title: { ...note, text: note.text.slice(1, -1) }, label: lines[0].note, notes: [] };
  }
  const title = lines.find(mayBeTitle);
  const notes: Note[] = [];
  for (const line of lines) if (line !== title && line.note.text !== '') notes.push(line.note);
  return { title: title?.note, notes };
}
