// Pieces that a level gives by their coordinates, in the shapes that games write them in.
import { BOX, GOAL, WALL } from '../../game/level.ts';
import { flagsOfName, wordsOf } from '../piece-names.ts';
import { contentOf, isComputed, type Literal } from './literal.ts';

/** A piece's two numbers as written. In the order `x,y` the first is its column. */
export interface WrittenPoint {
  readonly flags: number;
  readonly first: number;
  readonly second: number;
  /** How the numbers are labelled. `row` and `column` leave no doubt, and come as column first. */
  readonly labels: 'none' | 'x,y' | 'row,column';
  readonly offset: number;
}

/** The points among the properties of one level. */
export interface LevelPoints {
  readonly points: WrittenPoint[];
  /** Items that stand among points but cannot be read as a piece at a point. */
  readonly unread: Literal[];
  /** Properties that give a kind of piece by code or by indices, and not as points, by its flags. */
  readonly computed: Map<number, Literal>;
  /** The properties that they came from. */
  readonly used: Set<Literal>;
}

type Coordinates = Omit<WrittenPoint, 'flags'>;

const AXIS = /^(?:[xy]|r|row|c|col|column)$/;
const TYPE_KEY = /^(?:type|kind|name|class|entity|tile)$/i;
const MIXED_LIST_KEY = /^(?:entities|objects|pieces|actors|items|things|sprites|elements)$/i;
/** Pieces that classic Sokoban lacks. Without them the level would be another. */
const OTHER_PIECES_KEY = /^(?:(?:hole|pit|rock|portal|teleport(?:er)?|door|gate|trap|spike)s|ice|water|lava|enemies)$/i;
const COLOUR_KEY = /^colou?r$/i;
const SIZE_KEYS = [/^(?:w|width)$/i, /^(?:h|height)$/i];
const NUMBER = /^-?\d{1,9}(?:\.\d{1,9})?$/;

export function findPoints(properties: readonly Literal[]): LevelPoints {
  const found: LevelPoints = { points: [], unread: [], computed: new Map(), used: new Set() };
  /** Properties such as `playerX`, by the piece that they place. */
  const axes = new Map<number, Map<string, Literal>>();
  // Games call their boxes blocks, unless they have boxes too.
  const block = properties.some(({ key = '' }: Literal): boolean => flagsOfName(key) === BOX) ? 'wall' : 'box';
  // Beside goals, buttons have rules of their own.
  const button = properties.some(({ key = '' }: Literal): boolean => flagsOfName(key) === GOAL) ? 'button' : 'goal';
  for (const property of properties) {
    const { key = '' } = property;
    const words = wordsOf(key)
      .filter((word: string): boolean => !/^\d/.test(word))
      .map((word: string): string => word.replace(/^blocks?$/, block).replace(/^(?:buttons?|switch(?:es)?)$/, button));
    const axis = words.length > 1 && AXIS.test(words[words.length - 1]) ? words.pop() : undefined;
    const flags = flagsOfName(words.join(' '));
    if (flags === undefined) {
      if (MIXED_LIST_KEY.test(key)) addTypedPoints(property, found);
      else if (isOtherPieces(property)) found.unread.push(property);
    } else if (axis) axes.set(flags, (axes.get(flags) ?? new Map()).set(axis, property));
    else if (flags && isComputed(property) && !coordinatesOf(property)) found.computed.set(flags, property);
    else if (flags && isListOfIndices(property)) found.computed.set(flags, property);
    else addPoints(property, flags, found);
  }
  for (const [flags, byAxis] of axes) addSplitPoints(byAxis, flags, found);
  for (const { flags } of found.points) found.computed.delete(flags);
  return found;
}

/** One point or a list of them. A number is a count of pieces, not a point. */
function addPoints(property: Literal, flags: number, { points, unread, used }: LevelPoints): void {
  const single = coordinatesOf(property);
  if (!single && property.kind !== 'array') return;
  const items = single ? [property] : [...property.children()];
  const coordinates = single ? [single] : items.map((item: Literal): Coordinates | undefined => coordinatesOf(item));
  if (items.length > 0 && coordinates.every((each?: Coordinates): boolean => !each) && !items.some(holdsNumber)) return;
  used.add(property);
  const colourOf = (item: Literal): string | undefined => propertyOf(item, COLOUR_KEY)?.content;
  for (const [index, each] of coordinates.entries()) {
    const isOtherKind =
      flags === BOX ? colourOf(items[index]) !== colourOf(items[0]) : flags === WALL && spansSquares(items[index]);
    if (each && !isOtherKind) points.push({ ...each, flags });
    else unread.push(items[index]);
  }
}

export function isOtherPieces(property: Literal): boolean {
  return OTHER_PIECES_KEY.test(property.key ?? '') && listsPoints(property);
}

export function listsPoints(value: Literal): boolean {
  return value.kind === 'array' && value.firstChildren(1).some((item: Literal): unknown => coordinatesOf(item));
}

function spansSquares(item: Literal): boolean {
  return SIZE_KEYS.some((key: RegExp): boolean => (numberOf(propertyOf(item, key)) ?? 1) !== 1);
}

function propertyOf(item: Literal, pattern: RegExp): Literal | undefined {
  return item.kind === 'object'
    ? item.firstChildren(20).find(({ key = '' }: Literal): boolean => pattern.test(key))
    : undefined;
}

/** Two numbers are a point. */
function isListOfIndices(value: Literal): boolean {
  const items = value.kind === 'array' ? value.firstChildren(3) : [];
  return items.length % 2 === 1 && items.every((item: Literal): boolean => numberOf(item) !== undefined);
}

function holdsNumber(item: Literal): boolean {
  return item.firstChildren(2).some((child: Literal): boolean => numberOf(child) !== undefined);
}

/** `entities: [{ type: 'box', x: 2, y: 1 }]`. */
function addTypedPoints(list: Literal, { points, unread, used }: LevelPoints): void {
  if (list.kind !== 'array') return;
  const others: Literal[] = [];
  for (const item of list.children()) {
    const types = item.kind === 'object' ? item.firstChildren(20) : [];
    const flags = [...types.filter(({ key = '' }: Literal): boolean => TYPE_KEY.test(key)).map(contentOf), item.callee]
      .map((name = ''): number | undefined => flagsOfName(name))
      .find((each?: number): boolean => each !== undefined);
    const coordinates = flags === undefined ? undefined : coordinatesOf(item);
    if (flags === undefined || !coordinates) others.push(item);
    else {
      points.push({ ...coordinates, flags });
      used.add(list);
    }
  }
  if (used.has(list)) for (const item of others) unread.push(item);
}

/** `playerX: 1, playerY: 2`, or `boxRow: [1, 2], boxCol: [3, 3]`. */
function addSplitPoints(byAxis: ReadonlyMap<string, Literal>, flags: number, found: LevelPoints): void {
  const pair = axisPair(byAxis);
  if (!pair) return;
  const [firsts, seconds] = [pair.first, pair.second].map((each: Literal): Literal[] =>
    each.kind === 'array' ? [...each.children()] : [each],
  );
  if (numberOf(firsts[0]) === undefined) return;
  found.used.add(pair.first).add(pair.second);
  for (let index = 0; index < Math.max(firsts.length, seconds.length); index++) {
    const item = firsts[index] ?? seconds[index];
    const coordinates = pointAt(item.offset, pair.labels, firsts[index], seconds[index]);
    if (coordinates) found.points.push({ ...coordinates, flags });
    else found.unread.push(item);
  }
}

function axisPair(
  byAxis: ReadonlyMap<string, Literal>,
): { first: Literal; second: Literal; labels: Coordinates['labels'] } | undefined {
  const [x, y] = [byAxis.get('x'), byAxis.get('y')];
  if (x && y) return { first: x, second: y, labels: 'x,y' };
  const [column, row] = [
    byAxis.get('col') ?? byAxis.get('column') ?? byAxis.get('c'),
    byAxis.get('row') ?? byAxis.get('r'),
  ];
  return column && row && { first: column, second: row, labels: 'row,column' };
}

/** `[2, 1]`, `Vector2(2, 1)`, `"2,1"`, `{ x, y }` or `{ row, col }`, perhaps wrapped as in `{ position: … }`. */
export function coordinatesOf(value: Literal, mayUnwrap = true): Coordinates | undefined {
  const { kind, offset } = value;
  if (kind === 'string') {
    const match = /^\(?(-?\d{1,9}), ?(-?\d{1,9})\)?$/.exec(value.content);
    return match ? { first: Number(match[1]), second: Number(match[2]), labels: 'none', offset } : undefined;
  }
  if (kind !== 'array' && kind !== 'object') return undefined;
  const children = value.firstChildren(20);
  if (kind === 'array') {
    const labels = /^[iu]?vec/i.test(value.callee ?? '') && value.callee !== 'vec!' ? 'x,y' : 'none';
    return children.length === 2 ? pointAt(offset, labels, children[0], children[1]) : undefined;
  }
  const pair = axisPair(
    new Map(children.map((each: Literal): [string, Literal] => [each.key?.toLowerCase() ?? '', each])),
  );
  if (pair) return pointAt(offset, pair.labels, pair.first, pair.second);
  const inner = children.find(({ key = '' }: Literal): boolean => /^(?:pos|coord|loc|cell|point|start|at$)/i.test(key));
  return inner && mayUnwrap ? coordinatesOf(inner, false) : undefined;
}

function pointAt(offset: number, labels: Coordinates['labels'], a?: Literal, b?: Literal): Coordinates | undefined {
  const [first, second] = [numberOf(a), numberOf(b)];
  return first === undefined || second === undefined ? undefined : { first, second, labels, offset };
}

export function numberOf(value?: Literal): number | undefined {
  return value?.isScalar && NUMBER.test(value.content) ? Number(value.content) : undefined;
}
