import { locate, PositionFinder } from '../formats/positions.ts';
import type { Pack, ParsedLevel, ReadFault } from '../formats/types.ts';
import { BOX, GOAL, MAX_SIDE, WALL } from '../game/level.ts';
import { extensionKeyOf, isCode, isLog, isMarkup } from './file-names.ts';
import { type GridPlace, gridsIn } from './grid-scan.ts';
import { hasLevels, isMalformed, UNREAD, unread, unreadAsReaderSays } from './unread.ts';

/** A board in plain text with more faults than this may be a comment in a frame. */
const MAX_SLIPS = 3;

/** The pack to check, if a file met in a folder plainly holds a board, whether or not that can be read. */
export function packWithBoards(file: string, pack: Pack): Pack | undefined {
  const { format, text } = pack;
  if (isWideText(text)) return gridsIn(text.replaceAll('\0', '')).next().done ? undefined : unread(UNREAD.notText);
  const readerHasLevels = hasLevels(pack);
  if (readerHasLevels && format !== 'text') return pack;
  if (readerHasLevels) {
    // In a script, comments that start with `#` pass for boards.
    const isLevel =
      !isCode(file) && hasLevelWith(pack, extensionKeyOf(file) === '.txt' ? 'player-or-box' : 'player-and-box');
    return isLevel || firstGrid(file, pack) ? withUnreadGrid(file, pack) : undefined;
  }
  if (hidesLevels(pack)) return unreadAsReaderSays(pack);
  const grid = firstGrid(file, pack);
  if (!grid) return undefined;
  if (format === 'json' && isMalformed(pack)) return unreadAsReaderSays(pack);
  return unread(UNREAD.grid, pack, new PositionFinder(text).at(grid.offset));
}

/** UTF-16 without a byte order mark, or UTF-32, is ASCII among zeros. */
function isWideText(text: string): boolean {
  const sample = text.slice(0, 300);
  return 3 * (sample.split('\0').length - 1) > sample.length;
}

/** In plain text a banner of `#` passes for a level, with faults or without pieces, so pieces are asked of it. */
export function hasLevelWith(pack: Pack, wanted: 'player-and-box' | 'player-or-box' | 'any-piece'): boolean {
  let lines: string[] | undefined;
  const rowsOf = ({ line }: ParsedLevel): string => {
    lines ??= pack.text.split('\n');
    return lines
      .slice(line - 1, line + MAX_SIDE)
      .join('\n')
      .split('\n\n', 1)[0];
  };
  for (const level of pack.levels) {
    const { board, faults } = level;
    if (faults[0]?.isOfWholeBoard && isPlainGrid(rowsOf(level))) return true;
    if (!board && level.dialect === 'legend' && isRectangle(rowsOf(level))) return true;
    if (!board && faults.length > MAX_SLIPS) continue;
    const has = (flags: number): boolean =>
      board?.squares.some((square: number): boolean => (square & flags) > 0) === true;
    // A word such as "op" is spelt in a tutorial's symbols.
    if (board?.height === 1 && !has(GOAL | WALL) && wanted !== 'any-piece') continue;
    // Of a board with a fault there is only the text.
    const rows = board ? '' : rowsOf(level);
    const isWalled = /^[ _-]*###/.test(rows);
    const hasPlayer = board ? board.players.length > 0 : isWalled && /^ *#.*@.*#/m.test(rows);
    const hasBox = board ? has(BOX) : isWalled && /^ *#.*\$.*#/m.test(rows);
    if (wanted === 'player-and-box' ? hasPlayer && hasBox : hasPlayer || hasBox) return true;
    if (wanted === 'any-piece' && has(GOAL)) return true;
  }
  return false;
}

/** Its top row repeats a cell, and no row may be a comment or a table's rule. Boards with walls of `#` are left to `gridsIn`. */
function isPlainGrid(rows: string): boolean {
  return /^.{0,999}?(\S{1,16})([ ,;\t]{0,3})\1\2\1/.test(rows) && !/^\s*(?:#|\+-{3})/m.test(rows);
}

/** Its first three rows are equally wide, and none may be a comment. */
function isRectangle(rows: string): boolean {
  const [first, second, third] = rows.split('\n', 3);
  return first.length === second?.length && first.length === third?.length && !/^\s*#+ +\w\w/m.test(rows);
}

/** A fault keeps the file's levels from being read, as against there being none. */
export function hidesLevels(pack: Pack): boolean {
  const { format, text, faults } = pack;
  if (faults.some(({ rule }: ReadFault): boolean => rule === 'unread-file' || rule === 'too-large')) return true;
  if (format === 'slc') return /<SokobanLevels\b/.test(text.slice(0, 4096));
  if (format === 'json') return isMalformed(pack) && /"[ _-]*###|"(?:rows|board|levels)"\s*:\s*\[/.test(text);
  return format === 'puzzlescript' || format === 'tiled';
}

/** In code or a log, a board on one line that no reader took is quoted in a message. */
function firstGrid(file: string, { format, text }: Pack): GridPlace | undefined {
  const quotesBoards = (format === 'source' && !isMarkup(file)) || isLog(file);
  for (const grid of gridsIn(format === 'source' || isCode(file) ? withoutComments(text) : text)) {
    if (grid.isDrawn || !quotesBoards) return grid;
  }
  return undefined;
}

/** A board in a comment is no level. Comments are blanked, so that all else keeps its place. */
function withoutComments(code: string): string {
  const comments = /^[ \t]*(?:\/\*[\s\S]*?(?:\*\/|$(?![\s\S]))|--\[\[[\s\S]*?(?:\]\]|$(?![\s\S]))|(?:\/\/|--|# ).*)/gm;
  return code.replace(comments, (comment: string): string => ' '.repeat(comment.length));
}

/** The plain-text reader finds the boards that YAML or TOML holds as blocks of lines, and may miss others beside them. */
function withUnreadGrid(file: string, pack: Pack): Pack {
  if (extensionKeyOf(file) === '.txt') return pack;
  const isRead = new Uint8Array(pack.text.split('\n').length + 1);
  for (const level of pack.levels) {
    // A level that could not be read fails the run already.
    if (!level.board) return pack;
    isRead.fill(1, level.line, locate(level, level.board.squares.length - 1).line + 1);
  }
  const finder = new PositionFinder(pack.text);
  for (const { offset, lastRow = offset } of gridsIn(pack.text)) {
    const at = finder.at(offset);
    // The reader leaves out rows of padding around a board.
    const isLevel = isRead.subarray(at.line, finder.at(lastRow).line + 1).includes(1);
    if (!isLevel) return { ...pack, faults: [...pack.faults, ...unread(UNREAD.grid, pack, at).faults] };
  }
  return pack;
}
