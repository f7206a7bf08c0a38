// Looks through a project for the files that show a board.
import { statSync } from 'node:fs';
import { basename } from 'node:path';
import { isMarked } from '../config/solutions/layout.ts';
import { isCode, isDocument, mustHoldLevels, skipReasonOfName } from '../files/file-names.ts';
import type { Input } from '../files/inputs.ts';
import { isOutputOfThisRun, isReport } from '../files/own-files.ts';
import { HEAD_BYTES, isBinary, readHead } from '../files/read-file.ts';
import { unreadBinary, unreadDeadLink } from '../files/unread.ts';
import { EXPORT_ADVICE } from '../formats/advice.ts';
import { MIN_SIDE } from '../formats/classifier/likeness.ts';
import { formatOfName } from '../formats/format-table.ts';
import { readPack } from '../formats/read.ts';
import type { ReadOptions } from '../formats/types.ts';
import { MAX_SIDE } from '../game/level.ts';
import { symbolsOf } from './legend/symbol-board.ts';
import { isNamedForLevels, levelFolderOf, mentionsLevels } from './names.ts';
import { oneLineWidthOf } from './one-line-width.ts';
import { SearchBudget } from './search-budget.ts';
import { type SurveyedFile, type SurveyedLevel, survey } from './survey.ts';

/** A file whose levels, if it has any, cannot be read. */
export interface UnreadFile {
  readonly file: string;
  readonly fault?: string;
}

export interface SearchResult {
  readonly found: readonly SurveyedFile[];
  /** Text files that show no board. One that lies beside levels may show one under their legend. */
  readonly others: readonly SurveyedFile[];
  /** Files that show no board, though their names suggest levels; and those that cannot be opened. */
  readonly suspects: readonly UnreadFile[];
  /** The largest files, where there is too much text to search it all. */
  readonly unsearched: readonly string[];
}

interface QueuedFile {
  readonly input: Input;
  readonly size: number;
  readonly rank: number;
}

export type OnProgress = (status: string) => void;

const SCENE = /\.(?:tscn|escn|unity|prefab|asset|ldtk|fire|scene|yy|sks|umap)$/i;
/** As against the prefabs and resources that scenes are made of. */
const WHOLE_SCENE = /\.(?!asset|prefab|yy)\w+$|(?:^|\/)rooms\//i;
const SCENE_FAULT = `The scenes and assets of an engine are not read. Have the game ${EXPORT_ADVICE}.`;
const DATABASE = /\.(?:sql|sqlite3?|db|mwb|mdb|accdb)$/i;
const DATABASE_FAULT = `A database is not read. If it holds the levels, have the game ${EXPORT_ADVICE}.`;
/** Such as `3` or `room3.xml`. */
const NUMBERED = /^[a-z]{0,12}[ _-]?\d{1,3}(?:\.\w+)?$/i;
const MAX_FILES_READ_TWICE = 100;
/** Wall, floor, goal and the outside. */
const MAX_TERRAIN_SYMBOLS = 4;
const BARE_TERRAIN = `A walled grid has no player and no boxes, so the code seems to place them. Have the game ${EXPORT_ADVICE}.`;
const NO_BOARD =
  'No board with walls and pieces is drawn in it. Bare coordinates, or walls whose pieces the code places, are not read.';
const NO_LITERAL = `No board is written out in this code. If it builds the levels, have it ${EXPORT_ADVICE}.`;
/** Text that tools write, and that is not worth searching. */
const TOOL_OUTPUT = /\.(?:mat|xaml|fxml|log|rtf|map\.txt|d|min\.css)$/i;
/** Between them they have the strings and comments of most languages. */
const FORMATS_TRIED = ['javascript', 'python', 'lua', 'php', 'text'];

export function search(inputs: readonly Input[], read: ReadOptions, onProgress?: OnProgress): SearchResult {
  const [found, others]: SurveyedFile[][] = [[], []];
  // The last resorts are suspects only if no board is found anywhere.
  const [suspects, lastResorts]: UnreadFile[][] = [[], []];
  const unsearched: string[] = [];
  const budget = new SearchBudget(read.encoding);
  const queue = queueOf(inputs);
  for (const [done, { input, size }] of queue.entries()) {
    const { file, walked } = input;
    onProgress?.(`Searching file ${done + 1} of ${queue.length}: ${file}`);
    const isSuspect = !walked || (mentionsLevels(file) && !isCode(file) && !isDocument(file));
    const { fault, isFailure, isOwn } = whyUnread(input);
    if (isOwn) continue;
    if (fault) {
      if (isSuspect || isFailure) suspects.push({ file, fault });
      else if (DATABASE.test(file)) lastResorts.push({ file, fault: DATABASE_FAULT });
      else if (fault === SCENE_FAULT && WHOLE_SCENE.test(file)) lastResorts.push({ file, fault });
    } else if (!budget.admits(input, size)) unsearched.push(file);
    else {
      const surveyed = inBestFormat(withOneLineBoards(survey(file, read)));
      const isFound = surveyed.showsBoard || (surveyed.levels > 0 && (!walked || mustHoldLevels(file)));
      (isFound ? found : others).push(surveyed);
      if (isFound || surveyed.format === 'tileset') continue;
      if (isSuspect || mustHoldLevels(file)) suspects.push({ file, fault: NO_BOARD });
      else if (DATABASE.test(file)) lastResorts.push({ file, fault: DATABASE_FAULT });
      else if (isCode(file) ? mentionsLevels(basename(file)) : NUMBERED.test(basename(file)))
        lastResorts.push({ file, fault: isCode(file) ? NO_LITERAL : NO_BOARD });
    }
  }
  if (found.length === 0) {
    const terrains = withBareTerrain(others);
    suspects.push(...(terrains.length > 0 ? terrains : lastResorts));
  }
  const order = new Map(inputs.map(({ file }: Input, index: number): [string, number] => [file, index]));
  const inOrder = <File extends UnreadFile>(files: File[]): File[] =>
    files.sort((a: File, b: File): number => (order.get(a.file) as number) - (order.get(b.file) as number));
  return { found: inOrder(found), others: inOrder(others), suspects: inOrder(suspects), unsearched };
}

/** A file with no board that is what is left of a level: it is blank, or starts as the top of a board does. */
export function isCutShort({ file, levels }: SurveyedFile): boolean {
  if (levels > 0 || !levelFolderOf(file)) return levels > 0;
  const [firstLine] = readHead(file, MAX_SIDE).toString().trim().split('\n');
  return new Set(firstLine.replace(/[\s,]/g, '')).size <= 2 && !/^[[{]/.test(firstLine);
}

/** Files that are named, or named for levels, come first, and then the smallest. */
function queueOf(inputs: readonly Input[]): QueuedFile[] {
  const queue = inputs.filter(mayHoldLevels).map((input: Input): QueuedFile => {
    const size = statSync(input.file, { throwIfNoEntry: false })?.size ?? 0;
    return { input, size, rank: !input.walked ? 0 : isNamedForLevels(input.file) ? 1 : 2 };
  });
  return queue.sort((a: QueuedFile, b: QueuedFile): number => a.rank - b.rank || a.size - b.size);
}

/** Code or JSON with a walled grid that is too bare to be taken for a level. */
function withBareTerrain(files: readonly SurveyedFile[]): UnreadFile[] {
  const isTerrain = ({ parsed: { written } }: SurveyedLevel): boolean =>
    written !== undefined && written.layers[0].rows.length > MIN_SIDE && symbolsOf(written).size <= MAX_TERRAIN_SYMBOLS;
  return files
    .filter(({ format }: SurveyedFile): boolean => format === 'source' || format === 'json')
    .slice(0, MAX_FILES_READ_TWICE)
    .filter(({ file, read }: SurveyedFile): boolean => survey(file, { ...read, key: '*' }).sample.some(isTerrain))
    .map(({ file }: SurveyedFile): UnreadFile => ({ file, fault: BARE_TERRAIN }));
}

function mayHoldLevels({ file, walked, skipped, isAmongLevels }: Input): boolean {
  if (!walked) return true;
  return (
    !skipped && !skipReasonOfName(file) && !TOOL_OUTPUT.test(file) && (isAmongLevels === true || !isDocument(file))
  );
}

/** Told from the file's name and first bytes. It is empty for a file that can be searched. */
function whyUnread({ file, isDeadLink }: Input): { fault?: string; isFailure?: boolean; isOwn?: boolean } {
  if (isDeadLink) return { fault: unreadDeadLink().faults[0].message };
  if (SCENE.test(file)) return { fault: SCENE_FAULT };
  try {
    const head = readHead(file, HEAD_BYTES);
    if (isBinary(head)) return { fault: unreadBinary(file).faults[0].message };
    const isSolutionsFile = head.includes('sokoban-solve') && isMarked(readPack(head));
    return { isOwn: isReport(head) || isSolutionsFile || isOutputOfThisRun(file) };
  } catch (error) {
    return { fault: `${(error as Error).message}.`, isFailure: true };
  }
}

/** Lines that are whole boards give no level, or pass for the rows of one. */
function withOneLineBoards(surveyed: SurveyedFile): SurveyedFile {
  const { file, read, format, valid } = surveyed;
  const width = format === 'text' && valid === 0 ? oneLineWidthOf(file, read.encoding) : undefined;
  const folded = width === undefined ? surveyed : survey(file, { ...read, width });
  const boards = folded.sample.filter(({ parsed }: SurveyedLevel): unknown => parsed.written);
  return 2 * boards.length > folded.sample.length && folded.levels >= surveyed.levels ? folded : surveyed;
}

/** A file that shows a board under an unknown extension may be in a language that is like one of ours. */
function inBestFormat(surveyed: SurveyedFile): SurveyedFile {
  const { file, read, format, showsBoard, levels, valid, fault } = surveyed;
  const isUnknown = format === 'other-code' || (format === 'text' && formatOfName(file) === undefined);
  if (!isUnknown || read.width || !showsBoard || (fault === undefined && valid === levels)) return surveyed;
  const merit = (each: SurveyedFile): number => each.levels + (each.levels > 0 && each.fault === undefined ? 0.5 : 0);
  const [best] = FORMATS_TRIED.map((name: string): SurveyedFile => survey(file, { ...read, format: name }))
    // The file's own quotes are no symbols.
    .filter(({ sample }: SurveyedFile): boolean => !sample.some(hasQuotes))
    .sort((a: SurveyedFile, b: SurveyedFile): number => merit(b) - merit(a));
  if (!best?.levels || (best.read.format === 'text' && format === 'text')) return surveyed;
  return merit(best) > merit(surveyed) || best.valid > valid || surveyed.sample.some(hasQuotes) ? best : surveyed;
}

function hasQuotes({ parsed: { written } }: SurveyedLevel): boolean {
  return written !== undefined && [...symbolsOf(written)].some((symbol: string): boolean => /["']/.test(symbol));
}
