// Files whose syntax no reader knows: YAML, an engine's scene, or code in a language that we lack.
import { EXPORT_ADVICE, INIT_ADVICE } from './advice.ts';
import { Alphabet } from './alphabet.ts';
import { extensionOf } from './extensions.ts';
import { locate, PositionFinder } from './positions.ts';
import type { DialectChoice } from './recognise.ts';
import { strayBoardsIn, type TextSpan } from './stray-boards.ts';
import { withoutRowBrackets } from './text/bracketed-rows.ts';
import { readText } from './text/read-text.ts';
import type { PackContent, ReadFault, ReadOptions } from './types.ts';

export const OTHER_CODE_EXTENSIONS = (
  '.as .asm .bas .bash .bat .clj .cljs .cmake .cmd .coffee .cr .css .d .el .elm .erl .ex .exs .f90 .frag .fs .glsl ' +
  '.gml .gradle .groovy .hlsl .hs .jl .less .lisp .mk .ml .nim .pas .pl .pm .ps1 .qml .r .rkt .s .scm .scss .sh ' +
  '.shader .sql .st .tcl .v .vb .vert .vhd .zig'
).split(' ');

const COMMENT_START = /^[ \t]{0,99}(?:\/\/|--|# |;|%|\* |rem |' )/i;

/** No level is read from it, since its strings and comments are not known. A board outside a comment is a fault. */
export function readOtherCode(text: string, { dialect }: DialectChoice, { fileName }: ReadOptions): PackContent {
  for (const stray of strayBoardsIn(text, Alphabet.of(dialect))) {
    // Only the top row tells, since the others may start with a wall and a space.
    const lineStart = text.lastIndexOf('\n', stray.start) + 1;
    if (!COMMENT_START.test(text.slice(lineStart, lineStart + 200)))
      return { faults: [unknownSyntax(text, stray, fileName)], notes: [], levels: [] };
  }
  return { faults: [], notes: [], levels: [] };
}

/** Reads plain text. In a file that may be in some other syntax, a board that is not drawn as plain text is a fault. */
export function readTextOrUnknown(
  text: string,
  choice: DialectChoice,
  options: ReadOptions,
  isText: boolean,
): PackContent {
  const content = readText(isText ? withoutRowBrackets(text) : text, choice, options);
  const [first] = content.levels;
  if (isText && first && !first.isDoubtful) return content;
  const finder = new PositionFinder(text);
  let isRead: Uint8Array | undefined;
  for (const stray of strayBoardsIn(text, Alphabet.of(choice.dialect))) {
    isRead ??= linesOfBoards(content, finder.at(text.length).line);
    // The reader leaves out rows of padding around a board.
    if (isRead.subarray(finder.at(stray.start).line, finder.at(stray.end).line + 1).includes(1)) continue;
    return { ...content, faults: [...content.faults, unknownSyntax(text, stray, isText ? '' : options.fileName)] };
  }
  return content;
}

/** A 1 for each line that a board of these levels stands on. */
function linesOfBoards({ levels }: PackContent, lineCount: number): Uint8Array {
  const isRead = new Uint8Array(lineCount + 1);
  for (const level of levels) {
    const { line, board, faultyRows = [], isDoubtful } = level;
    const end = board ? locate(level, board.squares.length - 1).line + 1 : line + faultyRows.length;
    if (board || !isDoubtful) isRead.fill(1, line, end);
  }
  return isRead;
}

function unknownSyntax(text: string, { start }: TextSpan, fileName = ''): ReadFault {
  const extension = extensionOf(fileName);
  const cause = /^(?:|\.json|\.xml)$/.test(extension)
    ? 'its syntax is not known'
    : `the extension ${extension} is not known`;
  const message = `This looks like a board, but ${cause}. In the config, give the file the "format" of a language that is like its own, such as "javascript", "python" or "lua", or ${EXPORT_ADVICE}.${INIT_ADVICE}`;
  return { rule: 'unread-file', message, ...new PositionFinder(text).at(start) };
}
