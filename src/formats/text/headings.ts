import { isGameNote } from '../game-note.ts';
import { hasKey } from '../notes.ts';
import type { Note } from '../types.ts';
import { isNumberPair } from './line-shape.ts';
import type { Section, TextLine } from './sections.ts';
import { isAnnounced, isMovesLine } from './stored-moves.ts';

const KNOWN_KEY =
  /^(?:title|author.*|collection|set|copyright|licen[cs]e|comments?|date.*|description|difficulty|e-?mail|homepage|url|website|pushes|moves|lint|(?:best |own )?solution.*|saved? ?game)$/i;
/** Some packs write credits with no colon: `;AUTHOR Ann`. */
const CREDIT = /^(?:[Aa]uthor|[Cc]opyright|AUTHOR|COPYRIGHT|DATE|E-?MAIL|WEBSITE|COMMENT|DIFFICULTY)(?::|\s+\S)/;

const NUMBERED = /^(?:(?:level|stage|puzzle) ?#?\d+\b|\d+$)/i;
const ONLY_NUMBER = /^(?:(?:level|stage|puzzle) ?#?)?\d+[.:]?$/i;
const RULE = /^[-=_*#~+/ ]{3,}$/;
/** The line with which a spreadsheet names its separator. */
const SEPARATOR_LINE = /^sep=.?$/;
/** Words such as `Dull` are spelt in moves. Capitals are pushes, so as moves they would end with an idle walk. */
/** What some games put between all their boards. */
const MARKER = /^\[?(?:level|stage|map|next|begin|end|break|LEVEL|STAGE|MAP|END)\]?$/;
const CAPITALISED_WORDS = /^(?:[A-Z][a-z]{1,7} ?){1,2}\d{0,3}$/;
const MAX_TITLE_LIKE_MOVES = 12;

/** The line could be a title by itself, as `Level 2: The yard` could and `Author: Ann` could not. */
export function mayBeTitle({ note, isPar }: Pick<TextLine, 'note'> & Partial<TextLine>): boolean {
  if (isPar || (note.key !== undefined && KNOWN_KEY.test(note.key))) return false;
  const { text } = note;
  if (text === '' || text.startsWith('::') || RULE.test(text) || CREDIT.test(text) || MARKER.test(text)) return false;
  if (isNumberPair(text)) return false;
  const mayHaveKey = note.key !== undefined || text.includes('=');
  return !mayHaveKey || !(isGameNote(text) || SEPARATOR_LINE.test(text));
}

function isTitleNote({ note }: TextLine): boolean {
  return hasKey(note, 'title');
}

function isQuoted({ note: { text }, isComment }: TextLine): boolean {
  return !isComment && text.length > 2 && text.startsWith("'") && text.endsWith("'");
}

/** What a file puts above its boards. The usual place of `Title:` notes and pars is below. */
export interface Layout {
  readonly titlesAbove: boolean;
  readonly parsAbove: boolean;
  /** Its first board has a bare title line, as in SOK. */
  readonly titleLines: boolean;
}

const USUAL_LAYOUT: Layout = { titlesAbove: false, parsAbove: false, titleLines: false };

export function layoutOf(first: Section, sections: () => Iterable<Section>): Layout {
  const last = first.text.at(-1);
  return {
    titleLines: last?.opensParagraph === true && !last.isComment && mayBeTitle(last),
    titlesAbove: first.text.some(isTitleNote) && putsTitlesAbove(sections()),
    parsAbove: first.text.some(statesPar) && !hasParBelow(sections()),
  };
}

/** Where a section's text stops belonging to the level above, or to the pack, and starts to head the board below. */
export function headingStart(
  section: Section,
  isFirst: boolean,
  { titlesAbove, parsAbove, titleLines }: Layout,
): number {
  const { text, board, touchesBoard } = section;
  const end = text.length;
  if (!board || end === 0) return end;
  if (titlesAbove && text.some(isTitleNote)) return startAroundTitleNote(text, isFirst);

  const last = text[end - 1];
  if (isQuoted(last) && text[end - 2]?.isComment) return end - 2;
  if (!isFirst && !last.isComment && isAnnounced(text, end - 1)) return end;
  const heading = section.isFenced ? text.findLastIndex((line: TextLine): boolean => line.isHeading) : -1;
  if (heading >= 0 && text.slice(heading).every(isDescription)) return heading;
  const start = paragraphStart(text, end - 1);
  if (start === end - 1 && mayBeTitle(last)) {
    const isLikeOtherTitles = titleLines && last.opensParagraph && last.note.text.length <= MAX_TITLE_LIKE_MOVES;
    return isFirst || touchesBoard || isLikeOtherTitles || !holdsMoves(last) ? start : end;
  }

  const paragraph = text.slice(start);
  const hasMoves = paragraph.some(holdsMoves) || isAnnounced(text, start);
  if (paragraph[0].opensParagraph && !paragraph.some(isTitleNote) && !hasMoves) {
    const titleLine = paragraph.findLastIndex(mayBeTitle);
    const isUnderlined = titleLine === 0 && paragraph.length === 2 && RULE.test(last.note.text);
    const isNumbered =
      (titleLine === 0 || (paragraph.length === 2 && ONLY_NUMBER.test(paragraph[0].note.text))) &&
      NUMBERED.test(paragraph[0].note.text);
    if (isUnderlined || isNumbered || ((isFirst || parsAbove) && paragraph.some(statesPar))) return start;
    // Above the first board, the lines before the title are the pack's.
    if (touchesBoard) return isFirst ? start + Math.max(titleLine, 0) : start;
    if (titleLine === 0 && paragraph[0].isComment && !isFirst) return start;
  }
  const aboveCredits = text.findLastIndex((line: TextLine): boolean => !line.isComment || !CREDIT.test(line.note.text));
  const title = text[aboveCredits];
  const isTitle =
    touchesBoard && title && (title === last || title.isComment) && mayBeTitle(title) && !holdsMoves(title);
  return isTitle ? aboveCredits : end;
}

function holdsMoves(line: TextLine): boolean {
  return isMovesLine(line) && !CAPITALISED_WORDS.test(line.note.text);
}

/** Text under a Markdown heading that is no claim about the level above it. */
function isDescription(line: TextLine): boolean {
  return mayBeTitle(line) && !holdsMoves(line);
}

function statesPar(line: TextLine): boolean {
  return line.isPar;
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
      firstHasTitleLine = text.slice(headingStart(section, true, USUAL_LAYOUT)).some(mayBeTitle);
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
    const par = text.findIndex(statesPar);
    if (par >= 0 && !(board && text[paragraphStart(text, par)].opensParagraph)) return true;
  }
  return false;
}

interface Heading {
  readonly title?: Note;
  /** The `; 44` above a name. */
  readonly label?: Note;
  readonly notes: readonly Note[];
}

export function readHeading(lines: readonly TextLine[]): Heading {
  if (lines.length === 2 && isQuoted(lines[1]) && lines[0].isComment) {
    const { note } = lines[1];
    return { title: { ...note, text: note.text.slice(1, -1) }, label: lines[0].note, notes: [] };
  }
  // `Level 1` above `The attic`.
  const [number, name] = lines;
  if (lines.length === 2 && ONLY_NUMBER.test(number.note.text) && !name.isComment && mayBeTitle(name) && !name.note.key)
    return { title: name.note, label: number.note, notes: [] };
  const title = lines.find(mayBeTitle);
  const notes: Note[] = [];
  for (const line of lines) if (line !== title && line.note.text !== '') notes.push(line.note);
  return { title: title?.note, notes };
}
