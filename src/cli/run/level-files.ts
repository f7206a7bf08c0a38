import { basename, extname } from 'node:path';
import type { Pack, ParsedLevel } from '../../formats/types.ts';
import { BOX, GOAL } from '../../game/level.ts';

/** Files with these endings hold levels or are broken. */
const LEVEL_ENDINGS = ['.xsb', '.sok', '.slc'];
/** Files with these endings often hold levels, so a broken one among them still counts. */
const PLAIN_ENDINGS = ['', '.txt', '.json', '.dat', '.lvl', '.lev', '.level', '.map', '.stage'];
/** Prose may draw a level as an example. */
const PROSE =
  /^(readme|licen[cs]e|copying|copyright|notice|authors|credits|changelog|changes|contributing)([.\-_]|$)|\.(md|markdown|rst|adoc|html?)$/i;

function endingOf(file: string): string {
  return extname(file).toLowerCase();
}

/** A file met in a folder that need not even be read. */
export function isProse(file: string): boolean {
  return !LEVEL_ENDINGS.includes(endingOf(file)) && PROSE.test(basename(file));
}

/** Whether a file met in a folder is meant to hold levels, be they ever so broken. */
export function holdsLevels(file: string, pack: Pack): boolean {
  const ending = endingOf(file);
  if (LEVEL_ENDINGS.includes(ending)) return true;
  const isPlain = PLAIN_ENDINGS.includes(ending) || /^\.\d+$/.test(ending);
  const isBinary = pack.text.includes('\0');
  if (isBinary) return ending === '.txt';
  let isEmpty = true;
  for (const level of pack.levels) {
    if (isPlain ? hasPiece(level) : hasPlayerAndBox(level)) return true;
    isEmpty = false;
  }
  return isEmpty && isUnreadable(pack, isPlain);
}

/** A banner or a rule of `#` reads as a board with nothing on it. */
function hasPiece({ board }: ParsedLevel): boolean {
  return (
    !board || board.players.length > 0 || board.squares.some((flags: number): boolean => (flags & (BOX | GOAL)) > 0)
  );
}

function hasPlayerAndBox({ board }: ParsedLevel): boolean {
  return (
    board !== undefined && board.players.length > 0 && board.squares.some((flags: number): boolean => (flags & BOX) > 0)
  );
}

/** A fault that hides a file's levels, as against there being none. */
function isUnreadable({ format, text, faults }: Pack, isPlain: boolean): boolean {
  if (faults[0]?.rule === 'too-large') return isPlain;
  if (format === 'slc') return text.includes('<SokobanLevels');
  if (format === 'json') return !isJson(text) && /"[ _-]*###|\[\s*\[\s*\d/.test(text);
  return false;
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}
