// A project may keep levels in several alphabets, such as maps and the text that they were made from.
import type { WrittenBoard } from '../../formats/written-board.ts';
import { groupBy } from '../../group-by.ts';
import { folderAndExtension } from '../names.ts';
import { type SurveyedFile, type SurveyedLevel, sampleOf, totalOf } from '../survey.ts';
import { symbolsOf } from './symbol-board.ts';

interface FileFamily {
  readonly files: SurveyedFile[];
  readonly symbols: Set<string>;
}

/** With fewer boards, none can be called the odd one out. */
const MIN_BOARDS_TO_COMPARE = 4;

/**
 * Files that share an alphabet, the family with most levels first. Files of one kind in one folder are loaded by the
 * same code, so they are one family even if one is in other symbols, which is then its fault.
 */
export function familiesOf(files: readonly SurveyedFile[]): SurveyedFile[][] {
  const groups = groupBy(files, ({ file }: SurveyedFile): string => folderAndExtension(file));
  const families: FileFamily[] = [];
  for (const group of largestFirst([...groups.values()])) {
    const symbols = new Set(boardsOf(group).flatMap((board: WrittenBoard): string[] => [...symbolsOf(board)]));
    symbols.delete(' ');
    const family = families.find(
      (other: FileFamily): boolean =>
        arePainted(other.files) === arePainted(group) &&
        2 * [...symbols].filter(other.symbols.has, other.symbols).length > Math.min(symbols.size, other.symbols.size),
    );
    if (family) for (const surveyed of group) family.files.push(surveyed);
    else families.push({ files: group, symbols });
  }
  return largestFirst(families.map((family: FileFamily): SurveyedFile[] => family.files));
}

function largestFirst(groups: SurveyedFile[][]): SurveyedFile[][] {
  return groups.sort((a: SurveyedFile[], b: SurveyedFile[]): number => totalOf(b, 'levels') - totalOf(a, 'levels'));
}

/** Made in a map editor, where no symbol is mistyped and each world may have tiles of its own. */
export function arePainted(family: readonly SurveyedFile[]): boolean {
  return family[0].format === 'tiled';
}

/** Without the odd board that is mostly in symbols which few others have. */
export function boardsOf(family: readonly SurveyedFile[]): WrittenBoard[] {
  const boards = sampleOf(family).flatMap(({ parsed }: SurveyedLevel): WrittenBoard | never[] => parsed.written ?? []);
  if (boards.length < MIN_BOARDS_TO_COMPARE || arePainted(family)) return boards;
  const alphabets = boards.map((board: WrittenBoard): string[] => [...symbolsOf(board)]);
  const uses = new Map<string, number>();
  for (const symbol of alphabets.flat()) uses.set(symbol, (uses.get(symbol) ?? 0) + 1);
  const isRare = (symbol: string): boolean => 3 * (uses.get(symbol) ?? 0) < boards.length;
  const usual = boards.filter(
    (_: WrittenBoard, index: number): boolean => 2 * alphabets[index].filter(isRare).length <= alphabets[index].length,
  );
  return usual.length > 0 ? usual : boards;
}
