import { Alphabet } from '../alphabet.ts';
import { BoardReader, faultyBoard } from '../board.ts';
import { assembleLevel } from '../level-details.ts';
import { exceedsLevelLimit, MAX_NOTE_LINES, tooManyLevels } from '../limits.ts';
import { hasKey, plainName } from '../notes.ts';
import type { DialectChoice } from '../recognise.ts';
import type { Row } from '../rows.ts';
import type { Note, PackContent, ParsedLevel, ReadFault, ReadOptions } from '../types.ts';
import type { WrittenLevel } from '../written-board.ts';
import { linesAsWritten, readBoardText, rowsOf } from './board-text.ts';
import { headingStart, type Layout, layoutOf, readHeading } from './headings.ts';
import { Lines } from './lines.ts';
import { withoutQuoteMarks } from './quoted-mail.ts';
import { type BoardText, type Section, sectionsOf, type TextLine } from './sections.ts';
import { readStoredMoves } from './stored-moves.ts';
import { type UnreadBoardFinder, unreadBoardFinder } from './unread-boards.ts';

/** Reads XSB, SOK, Boxoban, the tutorials' stages and separated grids: boards drawn in plain text, with notes between them. */
export function readText(text: string, choice: DialectChoice, { pars = {} }: ReadOptions = {}): PackContent {
  const lines = new Lines(withoutQuoteMarks(text), Alphabet.of(choice.dialect));
  const parNames = new Set(['pushes', 'moves', ...Object.keys(pars).map(plainName)]);
  const [first, second] = sectionsOf(lines, parNames);
  // A text with one board or none is scanned only once.
  const sections = (): Iterable<Section> =>
    second?.board ? sectionsOf(lines, parNames) : second ? [first, second] : [first];
  if (exceedsLevelLimit(text, boardsOf(sections()))) {
    return { faults: [tooManyLevels()], notes: [], levels: [] };
  }

  const layout = layoutOf(first, sections);
  const reader = new BoardReader(choice, function* (): Generator<Row[]> {
    for (const board of boardsOf(sections())) {
      const rows = rowsOf(board);
      if (Array.isArray(rows)) yield rows;
    }
  });
  const notes = first.text
    .slice(0, headingStart(first, true, layout))
    .flatMap(({ note }: TextLine): Note | never[] => (note.text === '' ? [] : note));
  const unreadIn = unreadBoardFinder(lines.alphabet);
  return {
    faults: first.overflows && first.board ? [tooManyNotes(1)] : [],
    notes,
    levels: { [Symbol.iterator]: (): Iterator<ParsedLevel> => levelsOf(sections(), reader, layout, unreadIn) },
  };
}

function* boardsOf(sections: Iterable<Section>): Generator<BoardText> {
  for (const { board } of sections) if (board) yield board;
}

function* levelsOf(
  sections: Iterable<Section>,
  reader: BoardReader,
  layout: Layout,
  unreadIn: UnreadBoardFinder,
): Generator<ParsedLevel> {
  let number = 0;
  let board: BoardText | undefined;
  let above: readonly TextLine[] = [];
  for (const section of sections) {
    const start = headingStart(section, !board, layout);
    if (board) {
      const level = levelOf(number, above, board, section.text.slice(0, start), reader);
      yield section.overflows ? { ...level, faults: [...level.faults, tooManyNotes(level.line)] } : level;
    }
    const fault = board || section.board ? unreadIn(section.text) : undefined;
    if (fault) yield assembleLevel(++number, faultyBoard(fault, fault), { notes: [], storedMoves: [] });
    above = section.text.slice(start);
    board = section.board;
    number++;
  }
}

function levelOf(
  number: number,
  above: readonly TextLine[],
  boardText: BoardText,
  below: readonly TextLine[],
  reader: BoardReader,
): WrittenLevel {
  const { line, column, dialect, board, faults, written } = readBoardText(boardText, reader);
  const heading = readHeading(above);
  const { notes: notesBelow, storedMoves } = readStoredMoves(below);
  const notes = heading.notes.concat(notesBelow);
  const titleIndex = notes.findIndex((note: Note): boolean => hasKey(note, 'title') && note.value !== '');
  const titleNote = titleIndex < 0 ? undefined : notes.splice(titleIndex, 1)[0];
  const titleSource = titleNote ?? heading.title;
  const title = titleNote?.value ?? heading.title?.text ?? String(number);
  const label = (heading.label ?? heading.title)?.text;
  let level: WrittenLevel = {
    number,
    title,
    titlePosition: titleSource && { line: titleSource.line, column: titleSource.column },
    label: label === title ? undefined : label,
    line,
    column,
    dialect,
    board,
    notes,
    storedMoves,
    faults,
  };
  if (faults.length > 0) level = { ...level, faultyRows: linesAsWritten(boardText) };
  if (boardText.isDoubtful) level = { ...level, isDoubtful: true };
  return written ? { ...level, written } : level;
}

function tooManyNotes(line: number): ReadFault {
  const message = `There are more than the limit of ${MAX_NOTE_LINES} lines of notes in one place. Remove some.`;
  return { rule: 'too-large', message, line, column: 1 };
}
