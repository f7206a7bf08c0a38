import { countSquares } from '../classifier/classify.ts';
import { Likeness } from '../classifier/likeness.ts';
import { type BoardParts, findBoardParts } from './board-parts.ts';
import { titleAmong } from './details.ts';
import { LiteralBoardFinder, type Surroundings } from './find-boards.ts';
import type { LiteralGrid } from './grids.ts';
import {
  isBoardKey,
  isBoardVariable,
  isLevelsKey,
  isMisspeltBoardKey,
  isWidthKey,
  misspeltClaimKey,
  stemOf,
} from './keys.ts';
import { type BoardSource, type LevelEntry, refusedFor, unreadBoard } from './level-entry.ts';
import type { Literal } from './literal.ts';
import { holdsLoosePieces } from './loose-pieces.ts';
import { numberOf } from './points.ts';
import type { LevelSearch } from './search.ts';
import { SiblingLevels } from './siblings.ts';
import { findRowStatements, listPairs, variableGroups } from './statements.ts';

const TILED_EXPORT = 'This is a map that Tiled exported as code. Check the .tmx or .tmj file, and ignore this one.';
const LOOSE_PIECES =
  "This terrain's pieces are unnamed, in parallel lists or added by code, and are not read. Write each level as { map, player, boxes, goals }";
const ROW_BY_ROW = 'These statements build a board row by row, and no code is run. Write the rows as one list';
const TOP_LEVEL: Surroundings = { widths: [], isWholeFile: true };
const MAX_WIDTHS = 8;
/** Wall, floor, goal and the outside. */
const MAX_TERRAIN_SYMBOLS = 4;
/** Enough levels of a list to show which keys they use. */
const SIBLINGS_SAMPLED = 20;
/** Of a list that is one level: its layers, or a constructor's arguments. */
const MAX_ITEMS_OF_LEVEL = 8;

/** Finds the levels in a tree of literals, in the order of the file, wherever and however they are kept. */
export class LevelFinder {
  private readonly boards: LiteralBoardFinder;

  constructor(private readonly search: LevelSearch) {
    this.boards = new LiteralBoardFinder(search);
  }

  *entriesIn(value: Literal, around = TOP_LEVEL): Generator<LevelEntry> {
    const own = this.entryOf(value, around);
    if (own) yield* this.withNestedLevels({ ...own, nearestKey: own.boardKey ?? value.key ?? around.key }, around);
    else if (!value.isScalar && !isOwnRecord(value)) yield* this.entriesAmongChildren(value, around);
  }

  /** The level that a value is by itself, as against those that it holds. */
  entryOf(value: Literal, around = TOP_LEVEL): LevelEntry | undefined {
    if (value.kind === 'object') return this.entryOfObject(value, around);
    const board = this.boards.boardOf(value, around);
    if (board) return { value, board, properties: [] };
    return value.kind === 'array' ? this.entryOfItems(value, around) : undefined;
  }

  private entryOfObject(value: Literal, outside: Surroundings): LevelEntry | undefined {
    const properties = [...value.children()];
    const hasKey = (wanted: string): boolean => properties.some(({ key }: Literal): boolean => key === wanted);
    if (hasKey('tiledversion') && hasKey('layers'))
      return { value, board: unreadBoard(value.offset, TILED_EXPORT), properties: [] };
    const around = this.inside(value, properties, outside);
    const parts = this.partsAmong('object', properties, around);
    if (parts) {
      const others = properties.filter((each: Literal): boolean => !parts.used.has(each));
      return { value, board: { kind: 'parts', parts }, boardKey: parts.layers[0]?.grid.value.key, properties: others };
    }
    const holder = this.boardProperty(properties, around);
    if (!holder || (isLevelsKey(value.key) && !this.isBoardKey(holder.value.key) && !titleAmong(properties)))
      return undefined;
    const others = properties.filter((each: Literal): boolean => each !== holder.value);
    const isPack = others.some((each: Literal): boolean =>
      isLevelsKey(each.key) || each.key === 'worlds'
        ? each.firstChildren(1).some((item: Literal): boolean => !item.isScalar || !!this.boards.boardOf(item, around))
        : stemOf(each.key) === stemOf(holder.value.key) && !!this.boards.boardOf(each, around),
    );
    return isPack ? undefined : { value, board: holder.board, boardKey: holder.value.key, properties: others };
  }

  /** A board under a usual key, or under any key if all else describes it. Otherwise its key is a level's name. */
  private boardProperty(
    properties: readonly Literal[],
    around: Surroundings,
  ): { value: Literal; board: BoardSource } | undefined {
    for (const value of properties) {
      const board = this.isBoardKey(value.key) && this.boards.boardOf(value, around);
      if (board) return { value, board };
    }
    if (properties.length < 2) return undefined;
    const hasTitle = titleAmong(properties) !== undefined;
    let found: { value: Literal; board: BoardSource } | undefined;
    for (const value of properties) {
      const board = this.isBoardKey(value.key) ? undefined : this.boards.boardOf(value, around);
      if (board ? found : !(value.isScalar || value.kind === 'code' || (hasTitle && isPlainList(value))))
        return undefined;
      if (board) found = { value, board };
    }
    return found;
  }

  private isBoardKey(key?: string): boolean {
    return isBoardKey(key) || (this.search.isDeclaredKey?.(key) ?? false);
  }

  /** A list is one level if it holds that level's layers or, in source code, its board beside a title and numbers. */
  private entryOfItems(value: Literal, outside: Surroundings): LevelEntry | undefined {
    const isDeclared = outside.isDeclared || this.search.isDeclaredKey?.(value.key);
    const around = { ...outside, isDeclared, isWholeFile: false };
    const items = value.firstChildren(MAX_ITEMS_OF_LEVEL + 1);
    if (items.length < 2 || items.length > MAX_ITEMS_OF_LEVEL) return undefined;
    const parts = this.partsAmong('array', items, around);
    if (parts?.used.size === items.length) return { value, board: { kind: 'parts', parts }, properties: [] };
    if (!this.search.inSource) return undefined;
    const isDetail = ({ kind, content }: Literal): boolean =>
      kind === 'word' || (kind === 'string' && !/\n|(.)\1\1/.test(content));
    const [boardValue, another] = items.filter((each: Literal): boolean => !isDetail(each));
    if (!boardValue || another) return undefined;
    const widths = [...items.flatMap((each: Literal): number[] => widthOf(each) ?? []), ...around.widths];
    const board = this.boards.boardOf(boardValue, { ...around, widths });
    const title = items.find((each: Literal): boolean => each !== boardValue && each.kind === 'string');
    return board && { value, board, properties: [], title };
  }

  private partsAmong(
    holder: Literal['kind'],
    values: readonly Literal[],
    around: Surroundings,
  ): BoardParts | undefined {
    const gridOf = (value: Literal): LiteralGrid | undefined => this.boards.gridOf(value, around);
    return findBoardParts(holder, values, gridOf, this.search.alphabet);
  }

  /** A board within a level, or beside its rows, is a level too, and so is no note of it. */
  private *withNestedLevels(own: LevelEntry, around: Surroundings): Generator<LevelEntry> {
    const [properties, nested]: [Literal[], LevelEntry[][]] = [[], []];
    let siblings: SiblingLevels | undefined;
    for (const property of own.properties) {
      const entries = [...this.entriesIn(property, this.inside(own.value, [], around))];
      if (entries.length === 0 && property.kind === 'object') {
        siblings ??= new SiblingLevels(own.value, [{ ...own, properties: [] }], this.search);
        const presumed = siblings.presume(property);
        if (presumed) entries.push(presumed);
      }
      if (entries.length === 0) properties.push(property);
      else nested.push(entries);
    }
    yield { ...own, properties };
    yield* nested.flat();
  }

  private *entriesAmongChildren(parent: Literal, outside: Surroundings): Generator<LevelEntry> {
    const children = parent.kind === 'array' ? [] : [...parent.children()];
    const around = this.inside(parent, children, outside);
    const statements = parent.kind === 'code' ? this.entriesOfStatements(children, around) : undefined;
    let siblings: SiblingLevels | undefined;
    const siblingLevels = (): SiblingLevels => {
      siblings ??= new SiblingLevels(parent, this.levelsAmongChildren(parent, around), this.search);
      return siblings;
    };
    const hasLoosePieces = holdsLoosePieces(
      parent.kind === 'array' ? parent.firstChildren(MAX_ITEMS_OF_LEVEL) : children,
    );
    for (const child of parent.kind === 'array' ? parent.children() : children) {
      let isFound = statements?.has(child) ?? false;
      if (!isFound && hasLoosePieces && this.holdsTerrain(child, around)) {
        yield { value: child, board: refusedFor({ offset: child.offset, cause: LOOSE_PIECES }), properties: [] };
        continue;
      }
      for (const entry of statements?.get(child) ?? this.entriesIn(child, around)) {
        isFound = true;
        const key = entry.value === child ? entry.boardKey : entry.value.key;
        const isMisspelt = ({ key: each }: Literal): boolean => misspeltClaimKey(each) !== undefined;
        if (child.kind === 'object' && key && isMisspeltBoardKey(key))
          yield siblingLevels().checkKey(child, entry, key);
        else
          yield entry.value === child && entry.properties.some(isMisspelt) ? siblingLevels().checkClaims(entry) : entry;
      }
      const mayBeLevel =
        child.kind === 'object' ||
        (this.boards.mayHoldBoard(child, around) && !(this.search.inSource && child.kind === 'word'));
      const presumed = !isFound && mayBeLevel ? siblingLevels().presume(child) : undefined;
      if (presumed) yield presumed;
    }
  }

  /** It is a terrain that shows no box, or a list of them. */
  private holdsTerrain(value: Literal, around: Surroundings): boolean {
    const { alphabet } = this.search;
    const candidates = value.kind === 'array' ? [value, ...value.firstChildren(1)] : [value];
    return candidates.some((each: Literal): boolean => {
      const grid = this.boards.gridOf(each, around);
      if (!grid?.mayBeLayer || grid.likeness(alphabet) < Likeness.possible) return false;
      return grid.census.size <= MAX_TERRAIN_SYMBOLS && countSquares(grid.census, alphabet).boxes === 0;
    });
  }

  private *levelsAmongChildren(parent: Literal, around: Surroundings): Generator<LevelEntry> {
    let count = 0;
    for (const child of parent.children()) {
      const entry = this.entryOf(child, around);
      if (entry) yield entry;
      if (entry && parent.kind === 'array' && ++count === SIBLINGS_SAMPLED) return;
    }
  }

  /** The levels that take several statements, each listed under its first. Its other statements get an empty list. */
  private entriesOfStatements(statements: readonly Literal[], around: Surroundings): Map<Literal, LevelEntry[]> {
    const entries = new Map<Literal, LevelEntry[]>();
    const add = (members: readonly Literal[], entry: LevelEntry): void => {
      for (const member of members) entries.set(member, member === members[0] ? [entry] : []);
    };
    for (const group of [...variableGroups(statements), ...listPairs(statements)]) {
      const parts = this.partsAmong(group.at(-1)?.key === undefined ? 'array' : 'code', group, around);
      if (!parts || group.some((each: Literal): boolean => entries.has(each))) continue;
      const members = group.filter((each: Literal): boolean => parts.used.has(each));
      add(members, {
        value: parts.layers[0]?.grid.value ?? members[0],
        board: { kind: 'parts', parts },
        properties: [],
      });
    }
    const searched = statements.filter((each: Literal): boolean => this.boards.mayHoldBoard(each, around));
    for (const run of findRowStatements(searched, this.search.alphabet)) {
      add(run, { value: run[0], board: refusedFor({ offset: run[0].offset, cause: ROW_BY_ROW }), properties: [] });
    }
    return entries;
  }

  /** The surroundings of a value's children. */
  private inside(parent: Literal, properties: readonly Literal[], outside: Surroundings): Surroundings {
    const { kind, key } = parent;
    const own = properties.flatMap((each: Literal): number[] =>
      each.isScalar && widthOf(each) && isWidthKey(each.key) ? (widthOf(each) as number[]) : [],
    );
    const hasDeclaredKey = this.search.isDeclaredKey?.(key) ?? false;
    return {
      ownWidth: kind === 'object' ? own[0] : undefined,
      widths: own.length > 0 ? [...new Set([...own, ...outside.widths])].slice(0, MAX_WIDTHS) : outside.widths,
      key: key ?? outside.key,
      isListedAsLevel: kind === 'array' && (hasDeclaredKey || (/s$/i.test(key ?? '') && isBoardVariable(key))),
      isDeclared: outside.isDeclared || hasDeclaredKey,
    };
  }
}

function widthOf(value?: Literal): number[] | undefined {
  const width = numberOf(value);
  return width !== undefined && Number.isInteger(width) && width > 0 ? [width] : undefined;
}

/** Tags and the like, as against a broken board. */
function isPlainList(value: Literal): boolean {
  const items = value.kind === 'array' ? value.firstChildren(3) : [];
  return (
    items.length > 0 && items.every(({ isScalar, content }: Literal): boolean => isScalar && !/(.)\1\1/.test(content))
  );
}

/** A record that this program wrote. It may quote the board that it is about. */
function isOwnRecord(value: Literal): boolean {
  const keys =
    value.kind === 'object' ? value.firstChildren(30).map(({ key }: Literal): string | undefined => key) : [];
  return keys.includes('status') && keys.includes('seconds') && keys.includes('problems');
}
