import { hasKey } from '../notes.ts';
import type { Note } from '../types.ts';
import type { Section, TextLine } from './sections.ts';
import { isMovesLine } from './snapshots.ts';

const KNOWN_KEY =
  /^(?:title|author.*|collection|set|copyright|licen[cs]e|comments?|date.*|description|difficulty|e-?mail|homepage|url|website|pushes|moves|lint|(?:best )?solution.*)$/i;

const NUMBERED = /^(?:(?:level|stage|puzzle) ?#?\d+\b|\d+$)/i;
const RULE = /^[-=_*#~+/ ]{3,}$/;

/** The line could be a title by itself, as `Level 2: The yard` could and `Author: Ann` could not. */
export function mayBeTitle({ note }: Pick<TextLine, 'note'>): boolean {
  if (note.key !== undefined && KNOWN_KEY.test(note.key)) return false;
  return note.text !== '' && !note.text.startsWith('::') && !RULE.test(note.text);
}

function isTitleNote({ note }: TextLine): boolean {
  return hasKey(note, 'title');
}

function isQuoted({ note: { text }, isComment }: TextLine): boolean {
  return !isComment && text.length > 2 && text.startsWith("'") && text.endsWith("'");
}

/** The notes that a file puts before their board, though their usual place is after it. */
export interface Layout {
  readonly titlesAbove: boolean;
  readonly parsAbove: boolean;
}

export function layoutOf(first: Section, sections: () => Iterable<Section>): Layout {
  return {
    titlesAbove: first.text.some(isTitleNote) && putsTitlesAbove(sections()),
    parsAbove: first.text.some(isPar) && !hasParBelow(sections()),
  };
}

/** Where a section's text stops belonging to the level above, or to the pack, and starts to head the board below. */
export function headingStart(section: Section, isFirst: boolean, { titlesAbove, parsAbove }: Layout): number {
  const { text, board, touchesBoard } = section;
  const end = text.length;
  if (!board || end === 0) return end;
  if (titlesAbove && text.some(isTitleNote)) return startAroundTitleNote(text, isFirst);

  const last = text[end - 1];
  if (isQuoted(last) && text[end - 2]?.isComment) return end - 2;
  const start = paragraphStart(text, end - 1);
  if (start === end - 1 && mayBeTitle(last)) return isFirst || touchesBoard || !isMovesLine(last) ? start : end;

  const paragraph = text.slice(start);
  if (paragraph[0].opensParagraph && !paragraph.some(isTitleNote) && !paragraph.some(isMovesLine)) {
    const titleLine = paragraph.findLastIndex(mayBeTitle);
    const isUnderlined = titleLine === 0 && paragraph.length === 2 && RULE.test(last.note.text);
    const isNumbered = titleLine === 0 && NUMBERED.test(paragraph[0].note.text);
    if (isUnderlined || isNumbered || ((isFirst || parsAbove) && paragraph.some(isPar))) return start;
    // Above the first board, the lines before the title are the pack's.
    if (touchesBoard) return isFirst ? start + Math.max(titleLine, 0) : start;
    if (titleLine === 0 && paragraph[0].isComment && !isFirst) return start;
  }
  return touchesBoard && mayBeTitle(last) && !isMovesLine(last) ? end - 1 : end;
}

function isPar({ note }: TextLine): boolean {
  return hasKey(note, 'pushes') || hasKey(note, 'moves');
}

function paragraphStart(text: readonly TextLine[], index: number): number {
  let start = index;
  while (start > 0 && !text[start].opensParagraph) start--;
  return start;
}

/** The paragraph of the last `Title:`, with a `; 2` that stands just above it. */
function startAroundTitleNote(text: readonly TextLine[], isFirst: boolean): number {
  const title = text.findLastIndex(isTitleNote);
  const paragraph = paragraphStart(text, title);
  const isOwn = text[paragraph].opensParagraph && !text.slice(paragraph, title).some(isTitleNote);
  const start = isOwn ? paragraph : title;
  const label = text[start - 1];
  return label?.isComment && label.opensParagraph && mayBeTitle(label) && !isFirst ? start - 1 : start;
}

/** Asked of a file with a `Title:` before its first board, which may as well be the title of the pack. */
function putsTitlesAbove(sections: Iterable<Section>): boolean {
  let [above, below] = [0, 0];
  let firstHasTitleLine: boolean | undefined;
  for (const section of sections) {
    const { text, board, touchesBoard } = section;
    const title = text.findLastIndex(isTitleNote);
    if (firstHasTitleLine === undefined)
      firstHasTitleLine = text
        .slice(headingStart(section, true, { titlesAbove: false, parsAbove: false }))
        .some(mayBeTitle);
    else if (title < 0) continue;
    else if (!board) return false;
    else if (!touchesBoard && !text[paragraphStart(text, title)].opensParagraph) below++;
    else above++;
  }
  return above === below ? !firstHasTitleLine : above > below;
}

/** Some par touches the board above it, or follows the last. */
function hasParBelow(sections: Iterable<Section>): boolean {
  for (const { text, board } of sections) {
    const par = text.findIndex(isPar);
    if (par >= 0 && !(board && text[paragraphStart(text, par)].opensParagraph)) return true;
  }
  return false;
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
