// What stands among levels but is none takes a level's place, so that it is reported and renumbers no other.
import { quote } from '../../wording.ts';
import { EXPORT_ADVICE } from '../advice.ts';
import { Likeness } from '../classifier/likeness.ts';
import { titleAmong } from './details.ts';
import { gridOfRows, type LiteralGrid } from './grids.ts';
import {
  isBoardKey,
  isLevelsKey,
  isMetadataKey,
  isMisspelling,
  isSureBoardKey,
  isTextKey,
  misspeltClaimKey,
  stemOf,
} from './keys.ts';
import type { BoardSource, LevelEntry } from './level-entry.ts';
import { isComputed, isVariable, type Literal } from './literal.ts';
import type { LevelSearch } from './search.ts';

const MAX_KEYS = 100;
const NO_BOARD = 'This stands among levels but has no board. Give it "rows", or move it out.';

/** What the levels of one list or object have in common, by which its other members are judged. */
export class SiblingLevels {
  private readonly stems = new Set<string>();
  private readonly boardKeys = new Set<string>();
  private readonly otherKeys = new Set<string>();
  private readonly kinds = new Set<Literal['kind']>();

  constructor(
    private readonly parent: Literal,
    levels: Iterable<LevelEntry>,
    private readonly search: LevelSearch,
  ) {
    for (const { value, boardKey, properties } of levels) {
      this.stems.add(stemOf(value.key));
      if (value !== parent) this.kinds.add(value.kind);
      if (boardKey && this.boardKeys.size < MAX_KEYS) this.boardKeys.add(boardKey);
      for (const { key } of properties) if (key && this.otherKeys.size < MAX_KEYS) this.otherKeys.add(key);
    }
  }

  /** Faults a member's level if its board is under a misspelling of the others' key: the game cannot load it. */
  checkKey(member: Literal, entry: LevelEntry, key: string): LevelEntry {
    const board = this.misspeltKey([...member.children()].filter((each: Literal): boolean => each.key === key));
    return board ? { ...entry, value: member, board } : entry;
  }

  /** Faults a level that misspells a par or solution of the others, which would otherwise pass as a note. */
  checkClaims(entry: LevelEntry): LevelEntry {
    const hasKey = (wanted: string): boolean => entry.properties.some(({ key }: Literal): boolean => key === wanted);
    for (const property of entry.properties) {
      const intended = misspeltClaimKey(property.key);
      if (intended && this.otherKeys.has(intended) && !hasKey(intended))
        return { ...entry, board: misspelling(property, intended) };
    }
    return entry;
  }

  /** The entry for a member in which no level was found, if it was meant as one. */
  presume(value: Literal): LevelEntry | undefined {
    if (value.kind === 'code') return undefined;
    if (this.isGeneratedLevel(value)) return { value, properties: [], isPresumed: true, board: notWritten(value) };
    const properties = value.kind === 'object' ? [...value.children()] : [];
    const boardValue =
      value.kind === 'object' ? properties.find((each: Literal): boolean => this.isBoardSlot(each)) : value;
    const found = boardValue && gridOfRows(boardValue, this.search.alphabet);
    const grid = found && found.symbols.length > 1 && found.symbols[0].length > 2 ? found : undefined;
    const misspelt = boardValue ? undefined : this.misspeltKey(properties);
    if (!this.isMeantAsLevel(value, properties, boardValue, grid, misspelt !== undefined)) return undefined;
    const entry = {
      value,
      properties: properties.filter((each: Literal): boolean => each !== boardValue),
      isPresumed: true,
    };
    // A grid in JSON's `levels` is one, however unlike a board it is.
    const isListed = !this.search.inSource && isLevelsKey(this.parent.key) && grid?.mayBeLayer === true;
    if (grid) return { ...entry, board: { kind: 'grid', grid }, isPresumed: !isListed };
    if (this.search.inSource && boardValue && boardValue !== value && isComputed(boardValue))
      return { ...entry, board: notWritten(boardValue) };
    return { ...entry, board: misspelt ?? { kind: 'fault', rule: 'syntax', message: NO_BOARD, offset: value.offset } };
  }

  /** A call such as `makeLevel(3)` in a list of levels. One that takes a name refers to a level written elsewhere. */
  private isGeneratedLevel(value: Literal): boolean {
    const isInListOfLevels = this.parent.kind === 'array' && this.parent.callee === undefined && this.stems.size > 0;
    if (!isInListOfLevels || value.callee === undefined) return false;
    return isComputed(value) && !value.firstChildren(3).some(isVariable);
  }

  private isMeantAsLevel(
    value: Literal,
    properties: readonly Literal[],
    boardValue: Literal | undefined,
    grid: LiteralGrid | undefined,
    isMisspelt: boolean,
  ): boolean {
    const { parent, stems } = this;
    const { inSource } = this.search;
    const isLikeLevels = stems.has(stemOf(value.key)) && (value.key !== undefined || parent.kind === 'array');
    if (parent.kind === 'code') return isLikeLevels && grid !== undefined;
    // Source code lists references and empty placeholders among its levels.
    if (inSource && !grid && (properties.length === 0 || stems.size === 0)) return false;
    if (isLikeLevels) return !inSource || !!grid || !!boardValue || isMisspelt || !!titleAmong(properties);
    if (isMetadataKey(value.key)) return false;
    if (value.isScalar && !grid) return !inSource && this.isEmptiedString(value);
    // Among levels that are named by their keys, `{}` or `[]` is one that was emptied.
    if (!inSource && this.kinds.has(value.kind) && value.firstChildren(1).length === 0) return true;
    if (isLevelsKey(parent.key) && (stems.size > 0 || (parent.kind === 'array' && !inSource))) return true;
    if (value.kind !== 'object') return stems.size > 0 && grid !== undefined && this.mayBeBoard(value);
    if (stems.size === 0) return !inSource && isSureBoardKey(boardValue?.key) && boardValue?.kind === 'array';
    return boardValue !== undefined || isMisspelt || this.hasTheirKeys(properties);
  }

  /** `""` among levels that have names of their own. Beside `level1` and `level2` it is a setting. */
  private isEmptiedString({ kind, content, key = '' }: Literal): boolean {
    if (kind !== 'string' || content.trim() !== '' || isTextKey(key)) return false;
    return this.stems.size > (isLevelsKey(this.parent.key) ? 0 : 1);
  }

  /** Settings have `"rows": 10` and `"grid": [8, 8]` too. */
  private isBoardSlot(property: Literal): boolean {
    const { key = '', kind, content } = property;
    if (this.boardKeys.has(key) && !/^(?:-?\d|true|false)/.test(kind === 'word' ? content : '')) return true;
    return isBoardKey(key) && this.mayBeBoard(property);
  }

  /** It has the keys of a level, but for the board, or with the board under another key. */
  private hasTheirKeys(properties: readonly Literal[]): boolean {
    const others = properties.filter(({ key = '' }: Literal): boolean => !this.otherKeys.has(key));
    if (others.length === 0) return properties.length > 0 && properties.length >= Math.min(2, this.otherKeys.size);
    return others.length === 1 && properties.length > 1 && this.mayBeBoard(others[0]);
  }

  /** An empty list may be a board that was wiped. */
  private mayBeBoard(value: Literal): boolean {
    if (value.kind === 'array' && value.firstChildren(1).length === 0) return true;
    const { alphabet } = this.search;
    return (gridOfRows(value, alphabet)?.likeness(alphabet) ?? Likeness.none) >= Likeness.possible;
  }

  private misspeltKey(properties: readonly Literal[]): BoardSource | undefined {
    for (const property of properties) {
      const { key = '', isScalar, content } = property;
      // A camera's `"row": 3` is a setting.
      const isSetting = isScalar && content.length < 9 && content !== '' && content !== 'null';
      if (isSetting || this.otherKeys.has(key)) continue;
      const intended = [...this.boardKeys].find((each: string): boolean => isMisspelling(key, each));
      if (intended !== undefined) return misspelling(property, intended);
    }
    return undefined;
  }
}

function notWritten({ offset }: Literal): BoardSource {
  const message = `This level's board is not written here, and no code is run. Write it out, or ${EXPORT_ADVICE}.`;
  return { kind: 'fault', rule: 'unread-file', message, offset };
}

function misspelling({ key, keyOffset: offset }: Literal, intended: string): BoardSource {
  const message = `The other levels have ${quote(intended)}, and this one has ${quote(key)}. Correct the key.`;
  return { kind: 'fault', rule: 'syntax', message, offset };
}
