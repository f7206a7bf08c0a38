// A board that is not drawn as the others of its file are would pass for their notes.
import { WALL } from '../../game/level.ts';
import type { Alphabet } from '../alphabet.ts';
import { symbolFor, XSB } from '../dialects.ts';
import { firstStrayBoard } from '../stray-boards.ts';
import type { ReadFault } from '../types.ts';
import type { TextLine } from './sections.ts';

/** Gives the fault of the first board in the text between two levels, if there is one. */
export type UnreadBoardFinder = (text: readonly TextLine[]) => ReadFault | undefined;

const MESSAGE =
  'This looks like a board, but is not drawn as the others are. Draw it in their symbols with one row a line, or make it a comment.';

export function unreadBoardFinder(alphabet: Alphabet): UnreadBoardFinder {
  const walls = (symbolFor(alphabet.chosen ?? XSB, WALL) ?? '#').repeat(3);
  const isSearched = ({ isComment, note }: TextLine): boolean => !isComment && note.key !== 'Comment';
  const hasWalls = (line: TextLine): boolean => line.note.text.includes(walls) && isSearched(line);
  return (text: readonly TextLine[]): ReadFault | undefined => {
    if (!text.some(hasWalls)) return undefined;
    const lines = text.filter(isSearched);
    const joined = lines.map(({ note }: TextLine): string => note.text).join('\n');
    const stray = firstStrayBoard(joined, alphabet);
    if (!stray) return undefined;
    const { line, column } = lines[joined.slice(0, stray.start).split('\n').length - 1].note;
    return { rule: 'unread-file', message: MESSAGE, line, column };
  };
}
