import { MAX_SIDE } from '../../game/level.ts';
import { cellWidthOf, EMPTY_CELL, splitLine } from '../cells.ts';
import { XSB } from '../dialects.ts';
import { MAX_NOTE_LINES } from '../limits.ts';
import { keyedNote, noteOf, plainName } from '../notes.ts';
import { endOfLine } from '../positions.ts';
import type { Note } from '../types.ts';
import { BoardFinder } from './board-finder.ts';
import type { Line, Lines } from './lines.ts';

/** A line, or a comment block, outside the boards. */
export interface TextLine {
  readonly note: Note;
  readonly isComment: boolean;
  /** It is a heading of Markdown, whose marks are left out of `note`. */
  readonly isHeading: boolean;
  /** It states a par, under the usual name or the game's own. */
  readonly isPar: boolean;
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
  readonly separator?: string;
  readonly isDoubtful?: boolean;
}

/** Some text and the board after it. The last section of a file has no board. */
export interface Section {
  readonly text: readonly TextLine[];
  /** Lines were left out of `text`, past the limit. */
  readonly overflows: boolean;
  readonly board?: BoardText;
  /** No blank line parts the text from the board. */
  readonly touchesBoard: boolean;
  /** The board opens a code block of Markdown. */
  readonly isFenced: boolean;
}

/** Three or more walled XSB rows, then a line that is surely no row. Most boards are such, and need no closer look. */
const PLAIN_BOARD = /(?:[ $.*@+]{0,250}#[ #$.*@+]{0,249}\n){3,250}(?=\n|$|; ?\w|[A-Z][a-z]{3,}:)/y;
const ROW_AFTER_BREAK = /(?:(?:;.*)?\n){1,3}(?! *#+ *\n.)[ #*]/y;
const FENCE = /^(?:`{3,9}|~{3,9}) ?[\w-]{0,20}$/;
const HEADING_MARK = /^#{1,6} +(?=[^\s#])/;
const BLOCK_START = /^comments? {0,9}:$/i;
const BLOCK_MARK = /^[ \t]{0,99}comments?(?:([-_ ]end) {0,9}:?[ \t]*$| {0,9}:)/gim;

/** Cuts a text into boards and what stands between them. `parNames` are spelt as `plainName` spells them. */
export function* sectionsOf(lines: Lines, parNames: ReadonlySet<string>): Generator<Section> {
  const source = lines.text;
  const takesPlainBoards = (lines.alphabet.chosen ?? XSB) === XSB;
  let text: TextLine[] = [];
  let spaces: Line[] = [];
  let afterBlank = true;
  let overflows = false;
  let followsBoard = false;
  let fenceLine = -1;
  let cellSeparator: string | undefined;
  let offset = 0;
  let number = 1;
  const finder = new BoardFinder(lines);

  const addText = (note: Note, isComment: boolean, isHeading = false): void => {
    const key = note.key ?? (note.text.includes('=') ? note.text.split('=', 1)[0] : undefined);
    const isPar = key !== undefined && parNames.has(plainName(key));
    if (text.length < MAX_NOTE_LINES) text.push({ note, isComment, isHeading, isPar, opensParagraph: afterBlank });
    else overflows = true;
    afterBlank = false;
  };
  const addLine = (content: string, line: number): void => {
    const unpadded = withoutPadding(content, cellSeparator);
    const trimmed = unpadded.trimStart();
    const isComment = trimmed[0] === ';';
    const isFence = !isComment && FENCE.test(trimmed);
    // A fence that closes a board parts it from the text below. One that opens it leaves the title touching it.
    if (trimmed === '' || (isFence && text.length === 0)) afterBlank = true;
    if (isFence) fenceLine = line;
    if (trimmed === '' || isFence) return;
    const body = isComment ? trimmed.slice(1).trimStart() : trimmed.replace(HEADING_MARK, '');
    const isHeading = !isComment && body !== trimmed;
    const note = noteOf(isHeading ? body.replace(/ #{1,6}$/, '') : body, {
      line,
      column: unpadded.length - body.length + 1,
    });
    addText(note, isComment, isHeading);
  };
  const close = (board: BoardText): Section => {
    const section = { text, overflows, board, touchesBoard: !afterBlank, isFenced: fenceLine === board.line - 1 };
    text = [];
    spaces = [];
    followsBoard = true;
    cellSeparator = board.separator;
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
    if (takesPlainBoards && finder.mayStartAt(offset) && PLAIN_BOARD.test(source)) {
      const end = PLAIN_BOARD.lastIndex;
      const block = source.slice(offset, end - 1);
      const rows = block.split('\n');
      // A grid with spaces between its cells has no two walls side by side.
      if (block.includes('$') && block.includes('##') && !mayGoOn(source, block, end) && !cellWidthOf(rows)) {
        yield close({ line: number, rows });
        offset = end;
        number += rows.length;
        continue;
      }
    }
    const line = lines.at(offset, number) as Line;
    const found =
      finder.boardAt(line, spaces) ??
      (followsBoard && line.walls > 0 ? finder.cutOffBoardAt(line, endsWithTitle(text)) : undefined);
    if (found) {
      const { rows, last, intruder, separator, isDoubtful } = found;
      for (let title = line; title.number < rows[0].number; title = lines.after(title) as Line) {
        addLine(title.text, title.number);
      }
      yield close({
        line: rows[0].number,
        rows: rows.map((row: Line): string => row.text),
        lines: rows,
        intruder,
        separator,
        isDoubtful,
      });
      offset = last.next;
      number = last.number + 1;
      continue;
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
  yield { text, overflows, touchesBoard: false, isFenced: false };
}

/** The last line looks like the title of a level to come: it stands first in its paragraph, as a comment or with a number. */
function endsWithTitle(text: readonly TextLine[]): boolean {
  const last = text.at(-1);
  return last?.opensParagraph === true && last.note.key === undefined && (last.isComment || /\d/.test(last.note.text));
}

/**
 * Without white space and control characters at its end. A spreadsheet's row, which has empty cells at its end or
 * follows a grid with `separator`, is the text of its one cell, or `Key: value` if it has a name and then a value.
 */
function withoutPadding(line: string, separator?: string): string {
  let end = line.length;
  while (end > 0 && line[end - 1] <= ' ') end--;
  const text = line.slice(0, end).trimEnd();
  const between = (text[0] === '"' ? /.[,;]$/ : /,,$|;;$/).exec(text.slice(-2))?.[0][1] ?? separator;
  if (!between || between === ' ') return text;
  let filledEnd = text.length;
  while (filledEnd > 0 && text.endsWith(between, filledEnd)) filledEnd -= between.length;
  const filled = text.slice(0, filledEnd);
  if (/^"[^"]*"$/.test(filled)) return filled.slice(1, -1);
  const cells = filled.length < MAX_SIDE ? splitLine(filled, between).cells : [];
  const isPair = cells.length === 2 && /^[A-Za-z][\w ]*:?$/.test(cells[0]) && cells[1] !== EMPTY_CELL;
  return isPair && !filled.includes(`${between} `) ? `${cells[0].replace(/:$/, '')}: ${cells[1]}` : filled;
}

/** The block may be the upper half of a board: it does not end in a solid wall, and more rows follow a short break. */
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
