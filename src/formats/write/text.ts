import { WALL } from '../../game/level.ts';
import { Alphabet } from '../alphabet.ts';
import { drawSquares } from '../draw.ts';
import { LETTER } from '../letters.ts';
import { noteOf } from '../notes.ts';
import { compressRuns } from '../run-length.ts';
import { mayBeTitle } from '../text/headings.ts';
import { shapeOf } from '../text/line-shape.ts';
import { kindOfMoves } from '../text/stored-moves.ts';
import {
  boardFor,
  isOpen,
  type LevelToWrite,
  type MovesToWrite,
  type NoteToWrite,
  type PackToWrite,
  type Style,
  textRows,
} from './pack-to-write.ts';

const MOVES_PER_LINE = 70;
/** Festival ends a board at a shorter line, and at one that has spaces but no wall. Such rows are filled with `-`. */
const SHORTEST_ROW = 3;
const SHORTEST_ROW_WITHOUT_WALL = 5;
const WORD_START = new RegExp(`^[${LETTER}\\d]`);
const NOWHERE = { line: 1, column: 1 };

/** XSB puts `; title` above a board; SOK puts the bare title there. Both repeat it as `Title:` below. */
export function* writeText({ notes = [], levels }: PackToWrite, style: Style, isSok: boolean): Generator<string> {
  const alphabet = Alphabet.of(style.dialect);
  // Above the first board, `Title:` would be taken for that board's.
  const packNotes = notes.map((note: NoteToWrite): NoteToWrite => {
    return note.key?.toLowerCase() === 'title'
      ? { ...note, key: 'Collection', text: `Collection: ${note.value}` }
      : note;
  });
  if (notes.length > 0) yield `${linesOfNotes(packNotes, alphabet).join('\n')}\n\n`;
  let number = 0;
  for (const level of levels) {
    const lines = [headingOf(level, ++number, alphabet, isSok), '', ...boardLines(level, style)];
    if (level.title !== undefined) lines.push(`Title: ${oneLine(level.title)}`);
    const moves = (level.storedMoves ?? []).flatMap((each: MovesToWrite): string[] =>
      movesLines(each, style, alphabet),
    );
    yield `${number > 1 ? '\n' : ''}${lines.concat(linesOfNotes(level.notes ?? [], alphabet), moves).join('\n')}\n`;
  }
}

export function oneLine(text: string): string {
  return text.replace(/[\r\n]+/g, ' ').trim();
}

function headingOf({ label, title }: LevelToWrite, number: number, alphabet: Alphabet, isSok: boolean): string {
  const wanted = oneLine(label ?? title ?? '');
  const heading = mayBeTitle({ note: noteOf(wanted, NOWHERE) }) ? wanted : String(number);
  const standsBare = isSok && WORD_START.test(heading) && !/^[lurd\d\s()*[\]{}]*$/i.test(heading.replace(/^\d+$/, '#'));
  return standsBare && shapeOf(heading, alphabet).kind === 'note' ? heading : `; ${heading}`;
}

function boardLines({ board, faultyRows }: LevelToWrite, { dialect, runLengths }: Style): readonly string[] {
  if (faultyRows) return faultyRows;
  if (dialect.separator) {
    const drawn = boardFor(board, dialect);
    return drawSquares(drawn, drawn.players, dialect).map((row: string[]): string => row.join(dialect.separator));
  }
  const rows = textRows(board, dialect);
  if (runLengths) return [rows.map((row: string): string => compressRuns(row.replaceAll(' ', '-'))).join('|')];
  if (dialect.meanings.get('-') !== 0 || dialect.meanings.get('#') !== WALL) return rows;
  // Floor that is added beside an open board could be walked on.
  const width = isOpen(boardFor(board, dialect)) ? board.width : Math.max(board.width, SHORTEST_ROW_WITHOUT_WALL);
  return rows.map((row: string): string =>
    row.includes('#') && row.length >= SHORTEST_ROW ? row : row.replaceAll(' ', '-').padEnd(width, '-'),
  );
}

/** Any line that could be read as a row, a title or moves is written as a comment. */
function linesOfNotes(notes: readonly NoteToWrite[], alphabet: Alphabet): string[] {
  return notes.flatMap(({ text, key, value = '' }: NoteToWrite): string[] => {
    const isBlock = key?.toLowerCase() === 'comment' && value.includes('\n') && !/^\s{0,99}comment/im.test(value);
    if (isBlock) return ['Comment:', value, 'Comment-End:'];
    return text.split(/\r\n?|\n/).flatMap((line: string, index: number): string[] => {
      const hasKey = index === 0 && value !== '' && shapeOf(line, alphabet).kind === 'note';
      if (line.trim() === '') return [];
      return [hasKey || line.startsWith('::') ? line : `; ${line}`];
    });
  });
}

function movesLines(
  { kind, title, moves, written, notes = [] }: MovesToWrite,
  style: Style,
  alphabet: Alphabet,
): string[] {
  const plain = kind === 'solution' ? 'Solution' : 'Saved game';
  const own = oneLine(title ?? '');
  const heading = own === '' ? plain : kindOfMoves(own) === kind ? own : `${plain} (${own})`;
  const code = written ?? (style.runLengths && !/\d/.test(moves) ? compressRuns(moves) : moves);
  const wrapped = code.match(new RegExp(`.{1,${MOVES_PER_LINE}}`, 'g')) ?? [];
  return ['', heading].concat(wrapped, linesOfNotes(notes, alphabet));
}
