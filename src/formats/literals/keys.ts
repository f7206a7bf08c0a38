// What the names of properties and variables say about their values.
import { wordsOf } from '../piece-names.ts';

const BOARD_KEYS = ['rows', 'board', 'grid', 'map', 'layout', 'tiles', 'cells', 'data', 'level', 'stage', 'xsb'];
const CLAIM_KEYS = ['pushes', 'moves', 'solution'];
const BOARD_WORD = /^(?:level|lvl|stage|puzzle|board|map|xsb)s?$/;
const SUFFIX_WORD = /^(?:data|rows|string|str|text|layout|grid|list|[a-z]|\d+)$/;

export function isBoardKey(key = ''): boolean {
  return BOARD_KEYS.includes(key.toLowerCase());
}

export function isMisspeltBoardKey(key = ''): boolean {
  return !isBoardKey(key) && !/\d/.test(key) && BOARD_KEYS.some((usual: string): boolean => isMisspelling(key, usual));
}

/** The key of a par or solution, if this misspells one and is no word itself. */
export function misspeltClaimKey(key = ''): string | undefined {
  if (/^(?:pushe[dr]|move[dr]?s?|mo[dl]es|movies|solutions)$/i.test(key)) return undefined;
  return CLAIM_KEYS.find((usual: string): boolean => isMisspelling(key, usual));
}

/** Unlike `data` or `tiles`, these can mean little else. */
export function isSureBoardKey(key = ''): boolean {
  return /^(?:rows|board|grid|xsb)$/i.test(key);
}

export function isLevelsKey(key = ''): boolean {
  return /^(?:levels|stages|puzzles)$/i.test(key);
}

/** Such as `level1`, `gStageData` or `MAPS`, but not `LEVEL_SYMBOLS`. */
export function isBoardVariable(key = ''): boolean {
  return BOARD_WORD.test(wordsOf(key).findLast((word: string): boolean => !SUFFIX_WORD.test(word)) ?? '');
}

/** An empty string under one of these is no emptied level. */
export function isTextKey(key = ''): boolean {
  return /^(?:title|name|id|label|author|description|comment|solution|copyright|licen[cs]e|e-?mail|url|homepage|website|source|date|version)$/i.test(
    key,
  );
}

/** What is under one of these may hold levels, but is not taken for a level that lost its board. */
export function isMetadataKey(key = ''): boolean {
  return /^[_$]?(?:meta(?:data)?|info|about|header|pack|collection|authors?|credits|settings|config|options|defaults?|themes?|tags|schema|legend|notes|comments|solutions?)$/i.test(
    key,
  );
}

export function isWidthKey(key = ''): boolean {
  return /^(?:w|width|cols|columns)$/.test(dimensionWord(key));
}

export function isHeightKey(key = ''): boolean {
  return /^(?:h|height|rows)$/.test(dimensionWord(key));
}

/** `MAP_WIDTH` and `numCols` measure a board, and `SCREEN_WIDTH` does not. */
function dimensionWord(key: string): string {
  const isQualifier = (word: string): boolean => BOARD_WORD.test(word) || /^(?:grid|num|[gkmn]|\d+)$/.test(word);
  return wordsOf(key)
    .filter((word: string): boolean => !isQualifier(word))
    .join(' ');
}

/** A key without its number: `level1` and `level2` name things of one kind. */
export function stemOf(key = ''): string {
  return key.replace(/[\d _-]/g, '');
}

/** The keys differ by one letter that is added, left out or changed, or by two neighbours swapped. */
export function isMisspelling(key: string, intended: string): boolean {
  const [a, b] = [key.toLowerCase(), intended.toLowerCase()];
  if (a === b || b.length < 3 || Math.abs(a.length - b.length) > 1) return false;
  let same = 0;
  while (a[same] === b[same]) same++;
  const matchesAfter = (inA: number, inB: number): boolean => a.slice(same + inA) === b.slice(same + inB);
  const isSwap = a[same] === b[same + 1] && a[same + 1] === b[same] && matchesAfter(2, 2);
  return isSwap || matchesAfter(1, 1) || matchesAfter(1, 0) || matchesAfter(0, 1);
}
