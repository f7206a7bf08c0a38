// Finds where a game says what its symbols mean: `WALL = 1`, `'#': 'wall'`, `// W = Wall`, `enum { Floor, Wall }`.
import { flagsOfName } from '../../formats/piece-names.ts';
import type { SymbolNames } from './hints.ts';
import { inEnglish } from './translations.ts';

interface Naming {
  readonly symbol: string;
  readonly flags: number;
  readonly offset: number;
}

const NAME_THEN_SYMBOL =
  /\b([A-Za-z_]\w{2,40})["']?(?: ?: ?\w{1,10})?[ \t]{0,20}[:= (][ \t]{0,20}(?:(["'])([^"'\n]{1,2})\2|(\d{1,3})(?![\w.]))/g;
const SYMBOL_THEN_NAME =
  /(?:(["'])([^"'\n])\1|(?<!\S)(\d{1,3}|[^\s"']))[ \t]{0,3}(?:=>|->|[:=-]| )[ \t]{0,3}["']?(?:\w{1,20}(?:\.|::))?([A-Za-z_]{3,20}(?: on [a-z]{3,12})?)["']?(?=[,;]|[ \t]*$)/gm;
/** `case 'W': walls.add(new Wall(x, y))`, or `put('W', new WallFactory())`. */
const SYMBOL_THEN_NEW =
  /(?:case |== ?|put\()(?:(["'])([^"'\n])\1|(\d{1,3})\b)(?:(?!case |==)[^"']){1,120}?\bnew (\w{3,20}?)(?:Creator|Factory|Object|Entity|Sprite)?\(/g;
const ENUM = /\benum\b[\w :]{0,60}\{([\w\s,]{1,600})\}/g;
/** Namings that are further apart than this are not one list. */
const MAX_GAP = 200;
const MIN_MEANINGS = 3;

/** The meanings that all lists in these texts agree on. `score = 0` beside `boxes = 0` is no list. */
export function namesInCode(texts: Iterable<string>): SymbolNames {
  const [names, disputed] = [new Map<string, number>(), new Set<string>()];
  for (const written of texts) {
    const text = inEnglish(written);
    if (!/wall/i.test(text)) continue;
    for (const { symbol, flags } of namingsIn(text).flatMap(listsOf).filter(isLegend).flat()) {
      if ((names.get(symbol) ?? flags) !== flags) disputed.add(symbol);
      names.set(symbol, flags);
    }
  }
  for (const symbol of disputed) names.delete(symbol);
  return names;
}

/** By the way that they are written. */
function namingsIn(text: string): Naming[][] {
  const naming = (name: string, symbol: string, offset: number): Naming[] => {
    const flags = flagsOfName(name);
    return flags === undefined ? [] : [{ symbol, flags, offset }];
  };
  type Match = RegExpExecArray;
  const members = ({ 1: list, index }: Match): Naming[] =>
    list.split(',').flatMap((name: string, value: number): Naming[] => naming(name.trim(), String(value), index));
  return [
    [...text.matchAll(NAME_THEN_SYMBOL)].flatMap((m: Match): Naming[] => naming(m[1], m[3] ?? m[4], m.index)),
    [...text.matchAll(SYMBOL_THEN_NAME)].flatMap((m: Match): Naming[] => naming(m[4], m[2] ?? m[3], m.index)),
    [...text.matchAll(SYMBOL_THEN_NEW)].flatMap((m: Match): Naming[] => naming(m[4], m[2] ?? m[3], m.index)),
    ...[...text.matchAll(ENUM)].map(members),
  ];
}

function listsOf(namings: readonly Naming[]): Naming[][] {
  const lists: Naming[][] = [];
  for (const [index, naming] of namings.entries()) {
    if (index === 0 || naming.offset - namings[index - 1].offset > MAX_GAP) lists.push([]);
    lists[lists.length - 1].push(naming);
  }
  return lists;
}

function isLegend(list: readonly Naming[]): boolean {
  const distinct = (key: (naming: Naming) => unknown): number => new Set(list.map(key)).size;
  const hasOneMeaningEach =
    distinct(({ symbol }: Naming): string => symbol) ===
    distinct(({ symbol, flags }: Naming): string => symbol + flags);
  return hasOneMeaningEach && distinct(({ flags }: Naming): number => flags) >= MIN_MEANINGS;
}
