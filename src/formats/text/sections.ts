import { MAX_SIDE } from '../../game/level.ts';
import { MAX_NOTE_LINES } from '../limits.ts';
import { keyedNote, noteOf } from '../notes.ts';
import { endOfLine } from '../positions.ts';
import type { Note } from '../types.ts';
import { findBoardLines } from './board-lines.ts';
import { type Line, type Lines, mayBeRow } from './lines.ts';

/** A line, or a comment block, outside the boards. */
export interface TextLine {
  readonly note: Note;
  readonly isComment: boolean;
  /** A blank line, or the start of the file, comes just before it. */
  readonly opensParagraph: boolean;
}

/** A board as it stands in the file. */
export interface BoardText {
  readonly line: number;
  readonly rows: readonly string[];
  /** Absent for a plain board: consecutive rows of XSB symbols. */
  readonly lines?: readonly Line[];
  readonly intruder?: Line;
}

/** Some text and the board after it. The last section of a file has no board. */
export interface Section {
  readonly text: readonly TextLine[];
  /** Lines were left out of `text`, past the limit. */
  readonly overflows: boolean;
  readonly board?: BoardText;
  /** No blank line parts the text from the board. */
  readonly touchesBoard: boolean;
}

/** Three or more walled XSB rows, then a line that is surely no row. Most boards are such, and need no weighing. */
const PLAIN_BOARD = /(?:[ $.*@+]{0,250}#[ #$.*@+]{0,249}\n){3,250}(?=\n|$|; ?\w|[A-Z][a-z]{3,}:)/y;
const ROW_AFTER_BREAK = /(?:(?:;.*)?\n){1,3}(?! *#+ *\n.)[ #*]/y;
const BLOCK_START = /^comments? {0,9}:$/i;
const BLOCK_MARK = /^[ \t]{0,99}comments?(?:([-_ ]end) {0,9}:?[ \t]*$| {0,9}:)/gim;

/** Cuts a text into boards and what stands between them. */
export function* sectionsOf(lines: Lines, takesPlainBoards: boolean): Generator<Section> {
  const source = lines.text;
  let text: TextLine[] = [];
  let spaces: Line[] = [];
  let afterBlank = true;
  let overflows = false;
  let offset = 0;
  let number = 1;
  /** Lines before this offset have been weighed, and are no board. */
  let weighedUpTo = 0;

  const addText = (note: Note, isComment: boolean): void => {
    if (text.length < MAX_NOTE_LINES) text.push({ note, isComment, opensParagraph: afterBlank });
    else overflows = true;
    afterBlank = false;
  };
  const addLine = (content: string, line: number): void => {
    const trimmed = content.trim();
    if (trimmed === '') {
      afterBlank = true;
      return;
    }
    const isComment = trimmed[0] === ';';
    const body = isComment ? trimmed.slice(1).trimStart() : trimmed;
    addText(noteOf(body, { line, column: content.trimEnd().length - body.length + 1 }), isComment);
  };
  const close = (board: BoardText): Section => {
    const section = { text, overflows, board, touchesBoard: !afterBlank };
    text = [];
    spaces = [];
    afterBlank = overflows = false;
    return section;
  };

  while (offset < source.length) {
    if (source[offset] === '\n') {
      afterBlank = true;
      offset++;
      number++;
      continue;
    }
    PLAIN_BOARD.lastIndex = offset;
    if (takesPlainBoards && offset >= weighedUpTo && PLAIN_BOARD.test(source)) {
      const end = PLAIN_BOARD.lastIndex;
      const block = source.slice(offset, end - 1);
      if (block.includes('$') && !mayGoOn(source, block, end)) {
        const rows = block.split('\n');
        yield close({ line: number, rows });
        offset = end;
        number += rows.length;
        continue;
      }
    }
    const line = lines.at(offset, number) as Line;
    if (offset >= weighedUpTo && mayBeRow(line)) {
      const { rows, last, intruder } = findBoardLines(lines, line, spaces);
      weighedUpTo = last.next;
      if (rows.length > 0) {
        for (let title = line; title.number < rows[0].number; title = lines.after(title) as Line) {
          addLine(title.text, title.number);
        }
        yield close({ line: rows[0].number, rows: rows.map((row: Line): string => row.text), lines: rows, intruder });
        offset = last.next;
        number = last.number + 1;
        continue;
      }
    }
    const block = BLOCK_START.test(line.text.trim()) ? commentBlockAt(source, line.next) : undefined;
    if (block) {
      addText(keyedNote('Comment', block.content.trimEnd(), { line: number, column: 1 }), false);
      offset = block.next;
      number += countLineEnds(block.content) + 2;
      continue;
    }
    if (line.kind !== 'spaces' || spaces.at(-1)?.number !== number - 1) spaces = [];
    if (line.kind === 'spaces' && spaces.push(line) > MAX_SIDE) spaces.shift();
    addLine(line.text, number);
    offset = line.next;
    number++;
  }
  yield { text, overflows, touchesBoard: false };
}

/** The last row is not one wall, and a row that is not one wall either, or stands alone, comes after a break. */
function mayGoOn(source: string, block: string, end: number): boolean {
  ROW_AFTER_BREAK.lastIndex = end;
  return !/^ *#+ *$/.test(block.slice(block.lastIndexOf('\n') + 1)) && ROW_AFTER_BREAK.test(source);
}

/** A block that is not closed before the next `Comment:` is no block, or it would swallow the levels after it. */
function commentBlockAt(source: string, start: number): { content: string; next: number } | undefined {
  BLOCK_MARK.lastIndex = start;
  const mark = BLOCK_MARK.exec(source);
  if (!mark?.[1]) return undefined;
  return { content: source.slice(start, mark.index), next: endOfLine(source, mark.index) + 1 };
}

function countLineEnds(text: string): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++;
  return count;
}
