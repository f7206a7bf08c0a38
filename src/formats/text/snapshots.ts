import { movesDecoder } from '../moves.ts';
import type { Note, StoredMoves } from '../types.ts';
import type { TextLine } from './sections.ts';

const MOVE_SYMBOLS = /^[lurd\d()*[\]{}\s]+$/i;
const SOLUTION_TITLE = /^(?:[^\s:]{1,20} ){0,2}solutions?\b/i;
const SAVED_GAME_TITLE = /^(?:saved?[ -]?game|snapshot)\b/i;
/** Not every title is a key: `Solution (3 moves): RRR`. */
const TITLED_MOVES = /^(.{1,99})[:：]\s*(\S.*)/;
/** These describe the level even when they follow its moves. */
const LEVEL_KEY = /^(?:title|author|collection|copyright|lint)$/i;

function isMoves(text: string): boolean {
  return MOVE_SYMBOLS.test(text) && /[lurd]/i.test(text);
}

export function isMovesLine({ note, isComment }: TextLine): boolean {
  return !isComment && isMoves(note.text);
}

/** Moves with a slip in them. Under a solution's title they must fail when played, not pass as a note. */
function isMistypedMoves(text: string): boolean {
  const slips = text.replace(/[lurd\d()\s]/gi, '').length;
  return slips <= 2 && text.length > 2 * slips && /[lurd]/i.test(text) && !text.includes(':');
}

interface Snapshot {
  readonly title?: string;
  readonly start: Note;
  readonly code: string[];
  readonly notes: Note[];
}

/** Parts the text below a board into the level's notes and its stored moves, each with their own title and notes. */
export function readSnapshots(lines: readonly TextLine[]): { notes: Note[]; storedMoves: StoredMoves[] } {
  const levelNotes: Note[] = [];
  const snapshots: Snapshot[] = [];
  let index = 0;
  while (index < lines.length) {
    const found = snapshotAt(lines, index);
    if (!found) {
      const { note } = lines[index++];
      const owner = LEVEL_KEY.test(note.key ?? '') ? undefined : snapshots.at(-1);
      if (note.text !== '') (owner?.notes ?? levelNotes).push(note);
      continue;
    }
    snapshots.push(found.snapshot);
    for (index = found.next; index < lines.length && continuesMoves(lines[index]); index++) {
      found.snapshot.code.push(lines[index].note.text);
    }
  }
  return { notes: levelNotes, storedMoves: toStoredMoves(snapshots) };
}

function continuesMoves({ note: { text }, isComment, opensParagraph }: TextLine): boolean {
  return !opensParagraph && !isComment && (MOVE_SYMBOLS.test(text) || (text.length > 8 && isMistypedMoves(text)));
}

const MAX_NOTES_BEFORE_MOVES = 8;

function snapshotAt(lines: readonly TextLine[], index: number): { snapshot: Snapshot; next: number } | undefined {
  const { note, opensParagraph } = lines[index];
  const startingAt = (first: number, title?: string, notes: Note[] = []): { snapshot: Snapshot; next: number } => ({
    snapshot: { title, start: lines[first].note, code: [lines[first].note.text], notes },
    next: first + 1,
  });
  if (isMovesLine(lines[index])) return startingAt(index);

  const isDeclared = SOLUTION_TITLE.test(note.text) || SAVED_GAME_TITLE.test(note.text);
  const [, key, code] = (isDeclared && TITLED_MOVES.exec(note.text)) || [];
  if (code && (isMoves(code) || isMistypedMoves(code))) {
    const start = { ...note, column: note.column + note.text.length - code.length };
    return { snapshot: { title: key.trimEnd(), start, code: [code], notes: [] }, next: index + 1 };
  }
  const title = note.text.replace(/:$/, '');
  if (!isDeclared) {
    const isTitle = (opensParagraph || index === 0) && note.key === undefined;
    return isTitle && lines[index + 1] && isMovesLine(lines[index + 1]) ? startingAt(index + 1, title) : undefined;
  }
  const notes: Note[] = [];
  for (const [distance, line] of lines.slice(index + 1, index + 2 + MAX_NOTES_BEFORE_MOVES).entries()) {
    if (isMovesLine(line) || (!line.isComment && isMistypedMoves(line.note.text))) {
      return startingAt(index + 1 + distance, title, notes);
    }
    if (line.note.key === undefined || LEVEL_KEY.test(line.note.key) || SOLUTION_TITLE.test(line.note.text)) break;
    notes.push(line.note);
  }
  return undefined;
}

function toStoredMoves(snapshots: readonly Snapshot[]): StoredMoves[] {
  if (snapshots.length === 0) return [];
  const decode = movesDecoder();
  return snapshots.map(({ title, start: { line, column }, code, notes }: Snapshot): StoredMoves => {
    return { kind: kindOfMoves(title ?? ''), title, ...decode(code.join('')), notes, line, column };
  });
}

/** Only moves that are titled a solution have to win. */
export function kindOfMoves(title: string): StoredMoves['kind'] {
  return SOLUTION_TITLE.test(title) && !SAVED_GAME_TITLE.test(title) ? 'solution' : 'saved-game';
}
