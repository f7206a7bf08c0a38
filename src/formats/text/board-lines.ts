import { MAX_SIDE } from '../../game/level.ts';
import type { Alphabet } from '../alphabet.ts';
import { likenessOf } from '../classifier/classify.ts';
import { Likeness } from '../classifier/likeness.ts';
import { firstWord, isComment } from './line-shape.ts';
import {
  type BoardLines,
  isBlank,
  isSolidWall,
  type Line,
  type Lines,
  MAX_LINES_KEPT,
  mayBeRow,
  sharedDialects,
  total,
} from './lines.ts';
import { areHalves } from './split-board.ts';

/** The most breaks in one board, and lines in each, that are taken for a slip. */
const MAX_BREAKS = 8;
const MAX_BREAK_LINES = 3;
const WALL_WITH_COMMENT = /^ *#{3}[ #]*;/;
/** Such as `Pop`. */
const TITLE_IN_SYMBOLS = /^[#\s]*(?:[A-Z][a-z]{2,}|XYZ)\.?\s*$/;
const SHORT_NUMBER = /^\d{1,2}$/;
const LONGEST_LINE_JUDGED = 8 * MAX_SIDE;

/** Decides whether a board starts at or just after `first`, and where it ends. */
export function findBoardLines(lines: Lines, first: Line, spacesAbove: readonly Line[]): BoardLines {
  if (isOneLineBoard(first)) {
    const next = lines.after(first);
    if (!mayBeRow(next) || isOneLineBoard(next)) return { rows: [first], last: first };
  }
  const run = touchingLines(lines, first);
  if (run.length > MAX_LINES_KEPT) {
    return {
      rows: total(run, 'walls') + total(run, 'pieces') > 0 ? run : [],
      last: run[run.length - 1],
      isDoubtful: total(run, 'players') !== 1,
    };
  }
  let joined = acrossRowsOfSpaces(lines, run);
  if (joined.length === 1) joined = doubleSpacedLines(lines, first);
  let rows = withoutEdgeText(joined, lines.alphabet);
  const split = rows.length > 0 && splitBoard(lines, rows);
  if (split) return split;
  const likeness = likenessOfLines(rows, lines.alphabet);
  if (likeness === Likeness.none) return { rows: [], last: joined[joined.length - 1] };
  if (sharedDialects(rows) & lines.alphabet.openDialects) rows = withEdgeSpaces(lines, rows, spacesAbove);
  return {
    rows,
    last: rows[rows.length - 1],
    isDoubtful: likeness < (total(rows, 'pieces') > 0 ? Likeness.likely : Likeness.plain),
  };
}

function isOneLineBoard(line: Line): boolean {
  return line.kind === 'coded' && line.players > 0 && line.text.indexOf('|') < line.text.lastIndexOf('|');
}

function touchingLines(lines: Lines, first: Line): Line[] {
  const run = [first];
  for (let line = lines.after(first); mayBeRow(line); line = lines.after(line)) {
    run[Math.min(run.length, MAX_LINES_KEPT)] = line;
  }
  return run;
}

/** In the tutorials a line of spaces is floor, unless it plainly parts two stages. */
function acrossRowsOfSpaces(lines: Lines, run: readonly Line[]): readonly Line[] {
  const rows = [...run];
  while (rows.length <= MAX_SIDE && sharedDialects(rows) & lines.alphabet.openDialects) {
    const above = rows[rows.length - 1];
    const spaces = spacesBelow(lines, above, above.walls > 0 ? above.text.trimEnd().length : 1);
    const below = spaces.length > 0 ? lines.after(spaces[spaces.length - 1]) : undefined;
    if (!mayBeRow(below) || below.kind === 'doubtful' || (isSolidWall(above) && isSolidWall(below))) break;
    const longer = [...rows, ...spaces, ...touchingLines(lines, below)];
    if (total(longer, 'players') > 1 || !(sharedDialects(longer) & lines.alphabet.openDialects)) break;
    rows.push(...longer.slice(rows.length));
  }
  return rows;
}

function spacesBelow(lines: Lines, row: Line, width: number): Line[] {
  const spaces: Line[] = [];
  let line = lines.after(row);
  while (line?.kind === 'spaces' && line.text.length >= width && spaces.length <= MAX_SIDE) {
    spaces.push(line);
    line = lines.after(line);
  }
  return spaces;
}

/**
 * Lone rows with one blank line after each, as web pages print them. They are one board if the first is a wall, or
 * if they hold no second player; otherwise each stands alone.
 */
function doubleSpacedLines(lines: Lines, first: Line): Line[] {
  const rows = [first];
  const isWalled = first.walls > 0 && first.pieces === 0;
  const mayJoin = (row: Line): boolean => (row.kind !== 'doubtful' || isWalled) && !isOneLineBoard(row);
  let players = first.players;
  let gap = mayJoin(first) && first.kind !== 'doubtful' ? lines.after(first) : undefined;
  while (gap && isBlank(gap) && rows.length <= MAX_SIDE) {
    const row = lines.after(gap);
    if (!mayBeRow(row) || !mayJoin(row)) break;
    gap = lines.after(row);
    if (mayBeRow(gap)) break;
    players += row.players;
    if (players > 1 && !isWalled) return first.players > 0 ? [first] : rows;
    rows.push(row);
  }
  return rows;
}

/** These rows and those that carry on after blank lines or comments. Read apart, each would pass for a level. */
function splitBoard(lines: Lines, top: readonly Line[]): BoardLines | undefined {
  let rows = top;
  for (let breaks = 0; breaks < MAX_BREAKS; breaks++) {
    const below = rowsAfterBreak(lines, rows[rows.length - 1]);
    if (below.length === 0 || !fits(rows) || !fits(below) || !areHalves(rows, below, lines.alphabet)) break;
    rows = [...rows, ...below];
  }
  if (rows === top || total(rows, 'players') === 0) return undefined;
  return { rows, last: rows[rows.length - 1], intruder: lines.after(top[top.length - 1]) };
}

function rowsAfterBreak(lines: Lines, above: Line): readonly Line[] {
  let line = lines.after(above);
  let skipped = 0;
  while (line && (isBlank(line) || (line.kind === 'note' && isComment(line.text))) && skipped++ < MAX_BREAK_LINES) {
    line = lines.after(line);
  }
  if (skipped === 0 || !mayBeRow(line) || line.walls === 0) return [];
  return withoutEdgeText(touchingLines(lines, line), lines.alphabet);
}

function fits(rows: readonly Line[]): boolean {
  return rows.length <= MAX_SIDE && rows.every((row: Line): boolean => row.text.length <= MAX_SIDE);
}

/** A size or a count is too short for a row of a rectangle. Below an open edge it may be a row that was cut short. */
function withoutEdgeNumbers(run: readonly Line[]): readonly Line[] {
  const isDrawn = ({ text }: Line): boolean => !SHORT_NUMBER.test(text);
  const [start, last] = [run.findIndex(isDrawn), run.findLastIndex(isDrawn)];
  if (start === last || (start === 0 && last === run.length - 1)) return run;
  const rows = run.slice(start, last + 1);
  if (rows.some(({ text }: Line): boolean => text.length !== rows[0].text.length)) return run;
  return isSolidWall(run[last]) ? rows : run.slice(start);
}

/** Drops titles and rules that touch the board and happen to be spelt with its symbols. */
function withoutEdgeText(touching: readonly Line[], alphabet: Alphabet): readonly Line[] {
  const run = withoutEdgeNumbers(touching);
  const walled = run.filter((line: Line): boolean => line.walls > 0 && line.kind !== 'doubtful');
  const hasLetter = (line: Line): boolean => /[a-z]/i.test(line.text);
  const lettersAreText = total(walled, 'players') > 0 && !walled.some(hasLetter);
  const dialects = sharedDialects(walled) || -1;
  const needsNoWalls = (dialects & alphabet.openDialects) !== 0;
  const isRow = (line: Line, index: number): boolean => {
    const inner: Line | undefined = run[index === 0 ? 1 : index - 1];
    const linesUp = inner?.text.length === line.text.length;
    if (inner?.walls && !isSolidWall(inner) && WALL_WITH_COMMENT.test(line.text)) return true;
    const isOutsideWall = inner !== undefined && inner.walls >= 3 && isSolidWall(inner);
    const mayLackWalls = alphabet.chosen?.edgeIsWall === true || (needsNoWalls && !isOutsideWall);
    if (line.kind === 'doubtful') return linesUp && (line.walls > 1 || mayLackWalls);
    if (line.walls > 0) return true;
    // Where the edge is a wall, a row of bare floor is part of the board.
    const isFloor = needsNoWalls && line.kind === 'clean' && (line.dialects & dialects & alphabet.openDialects) !== 0;
    if (line.pieces === 0) return isFloor && (linesUp || run[index + 1]?.text.length === line.text.length);
    if (line.kind === 'damaged' && !needsNoWalls) return !hasLetter(line) && !/\d/.test(line.text);
    return !(lettersAreText && hasLetter(line)) && (line.dialects & dialects) !== 0;
  };
  const start = run.findIndex(isRow);
  return start < 0 ? [] : run.slice(start, run.findLastIndex(isRow) + 1);
}

/** The classifier is shown the rows without run lengths and remarks. */
function likenessOfLines(rows: readonly Line[], alphabet: Alphabet): Likeness {
  const hasWord = ({ kind, text }: Line): boolean => kind !== 'clean' && firstWord(text, alphabet) >= 0;
  const isBanner = total(rows, 'pieces') === 0 && rows.some(hasWord);
  if (isBanner || (rows.length === 1 && TITLE_IN_SYMBOLS.test(rows[0].text.slice(0, MAX_SIDE)))) return Likeness.none;
  const drawn = rows.flatMap((line: Line): string | string[] => {
    const text = line.text.slice(0, LONGEST_LINE_JUDGED).replaceAll('\t', ' ');
    if (line.kind === 'coded') return withShortRuns(text).split('|');
    return hasWord(line) ? text.slice(0, firstWord(line.text, alphabet)) : text;
  });
  if (rows.every(isDoubtful)) return Likeness.none;
  // The strays of a doubtful row must not outweigh the rows around it.
  const withoutStrays = (): string[] =>
    drawn.map((row: string): string => [...row].filter(alphabet.has, alphabet).join(''));
  const likeness = likenessOf(drawn, alphabet);
  return likeness || !rows.some(isDoubtful)
    ? likeness
    : (Math.min(likenessOf(withoutStrays(), alphabet), Likeness.possible) as Likeness);
}

function isDoubtful({ kind }: Line): boolean {
  return kind === 'doubtful';
}

/** Near enough to the row that a code stands for, even if the code is faulty or huge. */
function withShortRuns(code: string): string {
  return code.replace(/\d+([^\d()|]?)|[()]|\|$/g, '$1$1$1');
}

/** Lines of spaces as wide as the board, just above or below it, are floor too. */
function withEdgeSpaces(lines: Lines, rows: readonly Line[], spacesAbove: readonly Line[]): readonly Line[] {
  const width = Math.max(...rows.map((row: Line): number => row.text.length));
  const [top, bottom] = [rows[0], rows[rows.length - 1]];
  const touches = spacesAbove.at(-1)?.number === top.number - 1 && !isSolidWall(top);
  const narrow = spacesAbove.findLastIndex((line: Line): boolean => line.text.length < width);
  const above = touches ? spacesAbove.slice(narrow + 1) : [];
  return [...above, ...rows, ...(isSolidWall(bottom) ? [] : spacesBelow(lines, bottom, width))];
}
