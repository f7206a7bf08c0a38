// Puts the values of constants in place of their names: `W` in a row of cells, `TOP` among rows, `map: FIRST_MAP`.
import type { Dialect } from '../dialects.ts';
import { fold } from '../fold.ts';
import { titleAmong } from '../literals/details.ts';
import { AREA_READ, isSymbolName } from '../literals/grids.ts';
import { flagsOfName } from '../piece-names.ts';
import type { NameUses } from './names.ts';
import { MAX_VALUES } from './parser.ts';
import { SourceLiteral } from './source-literal.ts';

const LONGEST_ROW = 300;

/** A constant is a name that the file gives a value once, and a literal at that. */
export function resolveConstants(root: SourceLiteral, names: NameUses, legend?: Dialect): void {
  const [variables, members] = [new Map<string, SourceLiteral>(), new Map<string, SourceLiteral>()];
  forEachGroup(root, ({ kind, key, items }: SourceLiteral): void => {
    for (const item of items) {
      if (item.key === undefined || item.kind === 'code' || !names.isConstant(item.key)) continue;
      for (const owner of [key ?? item.owner, 'this', 'self', 'Self']) members.set(`${owner}.${item.key}`, item);
      if (kind === 'code') variables.set(item.key, item);
    }
  });
  const constantOf = ({ kind, qualifier, content }: SourceLiteral): SourceLiteral | undefined => {
    if (kind !== 'word') return undefined;
    return qualifier === undefined ? variables.get(content) : members.get(`${qualifier}.${content}`);
  };

  forEachGroup(root, (group: SourceLiteral): void => {
    if (group.kind === 'code') return;
    const sizeIn = ({ items: [size] }: SourceLiteral): number => Number(size && (constantOf(size) ?? size).content);
    if (group.declaredSizes) shapeAsDeclared(group, group.declaredSizes.map(sizeIn));
    for (const item of group.items) {
      const value = constantOf(item);
      const isRowOrCell = value?.isScalar && value.content.length < LONGEST_ROW && !/\n./.test(value.content);
      if (!isRowOrCell || (item.key === undefined && isSymbolName(item.content, legend))) continue;
      [item.kind, item.content] = [value.kind, value.content];
      item.touchedBy ??= value.touchedBy;
    }
  });
  moveIntoLevels(root, constantOf);
}

/** C lets `int map[2][3] = {1, 1, 1, 1, 0, 1}` leave out its inner braces. A size that is not known is no number. */
function shapeAsDeclared(list: SourceLiteral, [length, ...inner]: readonly number[]): void {
  const { items, text } = list;
  if (list.kind !== 'array' || items.length > AREA_READ) return;
  list.filledLength = length || 0;
  const isFlat = items.every(({ kind, offset }: SourceLiteral): boolean => kind === 'word' || text[offset] === "'");
  const cellsAnItem = inner.reduce((product: number, size: number): number => product * size, 1);
  if (isFlat && cellsAnItem > 1) list.withItems(fold(items, cellsAnItem).map(SourceLiteral.list));
  if (inner.length > 0) for (const item of list.items) shapeAsDeclared(item, inner);
}

/** A list or a text that a level's object refers to moves into that object, so that it is read there alone. */
function moveIntoLevels(root: SourceLiteral, constantOf: (name: SourceLiteral) => SourceLiteral | undefined): void {
  const groups: SourceLiteral[] = [];
  forEachGroup(root, (group: SourceLiteral): void => {
    if (group.kind === 'code' || (group.items.some(constantOf) && describesLevel(group))) groups.push(group);
  });
  const moved = new Set<SourceLiteral>();
  // Many levels may share one large grid, which is then read for each.
  let allowance = MAX_VALUES;
  for (const level of groups.filter(({ kind }: SourceLiteral): boolean => kind === 'object')) {
    level.items = level.items.map((item: SourceLiteral): SourceLiteral => {
      const value = constantOf(item);
      allowance -= value ? value.size + value.content.length : 0;
      if (!value || allowance < 0 || item.key === undefined || !isPlainData(value)) return item;
      moved.add(value);
      return value.renamed(item);
    });
  }
  for (const block of groups.filter(({ kind }: SourceLiteral): boolean => kind === 'code')) {
    block.items = block.items.filter((item: SourceLiteral): boolean => !moved.has(item));
  }
}

function forEachGroup(group: SourceLiteral, visit: (group: SourceLiteral) => void): void {
  visit(group);
  for (const item of group.items) if (item.items.length > 0) forEachGroup(item, visit);
}

function describesLevel({ kind, items }: SourceLiteral): boolean {
  const namesPiece = ({ key = '' }: SourceLiteral): boolean => flagsOfName(key) !== undefined;
  return kind === 'object' && (titleAmong(items) !== undefined || items.some(namesPiece));
}

/** A text, a point, or a list of rows or points. It holds no level's object, so nothing comes to hold itself. */
function isPlainData(value: SourceLiteral): boolean {
  const isFlat = ({ items }: SourceLiteral): boolean =>
    items.every((item: SourceLiteral): boolean => item.items.length === 0);
  const holdsNoLevel = (group: SourceLiteral): boolean => isFlat(group) && !describesLevel(group);
  return value.kind === 'array' ? value.items.every(holdsNoLevel) : holdsNoLevel(value);
}
