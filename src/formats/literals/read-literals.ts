import { EXPORT_ADVICE } from '../advice.ts';
import { type BoardPart, BoardReader, faultyBoard } from '../board.ts';
import { assembleLevel, type LevelDetails } from '../level-details.ts';
import { PositionFinder } from '../positions.ts';
import type { Row } from '../rows.ts';
import { readText } from '../text/read-text.ts';
import type { ParsedLevel, ReadFault } from '../types.ts';
import type { WrittenLevel } from '../written-board.ts';
import type { BoardParts, GridLayer } from './board-parts.ts';
import { readDetails } from './details.ts';
import { levelInFile, textOfRows } from './embedded-text.ts';
import type { LiteralGrid, StringRow } from './grids.ts';
import { isBoardKey } from './keys.ts';
import { type BoardSource, type LevelEntry, literalsOf, refusedFor } from './level-entry.ts';
import type { Literal, UnknownCode } from './literal.ts';
import { PartsReader, type PointConvention } from './read-parts.ts';
import type { LevelSearch } from './search.ts';

/** The entries of a shorter text are found once and kept. Those of a longer one are found afresh in each loop. */
const LONGEST_TEXT_KEPT = 2 ** 20;
const COMPUTED = 'The program computes this part of a board, and no code is run. Write it out';

interface LiteralPack {
  readonly faults: readonly ReadFault[];
  readonly levels: Iterable<ParsedLevel>;
  /** The first entry that is surely a level. Without one there are no levels. */
  readonly first?: LevelEntry;
}

/**
 * Turns the entries of a file into its levels. A file whose boards are all unread has a fault for each, and no level.
 * @param firstIndex that of the language's own lists, which its points are taken to share.
 */
export function readEntries(findEntries: () => Iterable<LevelEntry>, search: LevelSearch, firstIndex = 0): LiteralPack {
  const { pointOrder, pointsFrom, yAxis } = search.options.legend ?? {};
  const convention = { order: pointOrder, from: pointsFrom ?? firstIndex, yAxis };
  const kept = search.inSource || search.text.length <= LONGEST_TEXT_KEPT ? [...findEntries()] : undefined;
  const entries = (): Iterable<LevelEntry> => kept ?? findEntries();
  const reader = new EntryReader(entries, search, convention);
  const faults: ReadFault[] = [];
  for (const entry of entries()) {
    if (entry.isPresumed) continue;
    const fault = reader.faultOf(entry.board);
    // A lone level, as a question to `serve` is, would otherwise be read again in each loop.
    if (fault?.rule !== 'unread-file')
      return {
        faults: [],
        levels: kept?.length === 1 && entry.board.kind !== 'text' ? [...reader] : reader,
        first: entry,
      };
    faults.push(fault);
  }
  return { faults, levels: [] };
}

class EntryReader implements Iterable<ParsedLevel> {
  private readonly finder: PositionFinder;
  private readonly boards: BoardReader;
  private readonly parts: PartsReader;

  constructor(
    private readonly entries: () => Iterable<LevelEntry>,
    private readonly search: LevelSearch,
    convention: PointConvention,
  ) {
    this.finder = new PositionFinder(search.text);
    this.boards = new BoardReader(search.choice, function* (): Generator<Row[]> {
      const finder = new PositionFinder(search.text);
      for (const { board } of entries()) if (board.kind === 'grid') yield board.grid.rows(finder);
    });
    this.parts = new PartsReader(search, this.finder, convention, function* (): Generator<BoardParts> {
      for (const { board } of entries()) if (board.kind === 'parts') yield board.parts;
    });
  }

  *[Symbol.iterator](): Generator<ParsedLevel> {
    let number = 0;
    for (const entry of this.entries()) {
      for (const level of this.levelsOf(entry)) yield numbered(level, ++number, entry);
    }
  }

  /** Why the board cannot be read at all, if so. */
  faultOf(board: BoardSource): ReadFault | undefined {
    const unknown = this.search.inSource ? unknownCodeIn(board) : undefined;
    const source = unknown ? refusedFor(unknown) : board;
    if (source.kind !== 'fault') return undefined;
    return { rule: source.rule, message: source.message, ...this.finder.at(source.offset) };
  }

  private levelsOf(entry: LevelEntry): Iterable<WrittenLevel> {
    const { board, value } = entry;
    const fault = this.faultOf(board);
    const at = this.finder.at(value.offset);
    const levelWith = (part: BoardPart): WrittenLevel[] => [assembleLevel(0, part, this.detailsOf(entry))];
    if (fault || board.kind === 'fault') return levelWith(faultyBoard(at, fault as ReadFault));
    if (board.kind === 'text') return this.levelsOfText(entry, board.rows);
    const { choice, inSource } = this.search;
    const part =
      board.kind === 'parts'
        ? this.parts.read(board.parts, at)
        : this.boards.read(board.grid.rows(this.finder, choice.dialect));
    return levelWith(inSource ? this.withoutUnknownNames(part, board) : part);
  }

  /** The board is still kept as written, since a legend may list such a name. */
  private withoutUnknownNames(part: BoardPart, board: BoardSource): BoardPart {
    const [name] = gridsOf(board).flatMap(
      (grid: LiteralGrid): Literal | never[] => grid.unknownName(this.search.alphabet) ?? [],
    );
    if (!name) return part;
    const message = `The value of ${name.content} is not plainly written in this file. Write the value here, list the name in a legend, or ${EXPORT_ADVICE}.`;
    return { ...part, board: undefined, faults: [{ rule: 'unread-file', message, ...this.finder.at(name.offset) }] };
  }

  private detailsOf({ value, properties, title }: LevelEntry): LevelDetails {
    const details = readDetails(properties, this.finder);
    if (title) details.title = { text: title.content, ...this.finder.at(title.offset) };
    const { key, keyOffset } = value;
    if (!key || isBoardKey(key)) return details;
    if (details.title) details.label ??= key;
    else details.title = { text: key, ...this.finder.at(keyOffset) };
    return details;
  }

  /** What stands around the text describes its level if it has only one. */
  private *levelsOfText(entry: LevelEntry, rows: readonly StringRow[]): Generator<ParsedLevel> {
    const { choice, options } = this.search;
    const { levels } = readText(textOfRows(rows), choice, options);
    const [, second] = levels;
    for (const each of levels) {
      const level = levelInFile(each, rows, this.finder);
      if (second) {
        yield level;
        continue;
      }
      const { line, column, dialect, faults } = level;
      const around = assembleLevel(0, { line, column, dialect, faults }, this.detailsOf(entry));
      const { title, titlePosition, label } = level.titlePosition ? level : around;
      const [notes, storedMoves] = [level.notes.concat(around.notes), level.storedMoves.concat(around.storedMoves)];
      yield { ...level, title, titlePosition, label, notes, storedMoves };
    }
  }
}

function gridsOf(board: BoardSource): LiteralGrid[] {
  if (board.kind === 'parts') return board.parts.layers.map(({ grid }: GridLayer): LiteralGrid => grid);
  return board.kind === 'grid' ? [board.grid] : [];
}

function unknownCodeIn(board: BoardSource): UnknownCode | undefined {
  const [touching] = literalsOf(board).flatMap((value: Literal): UnknownCode | never[] => value.unknownCode() ?? []);
  const computed = gridsOf(board).find((grid: LiteralGrid): boolean => grid.isComputed);
  return touching ?? (computed && { offset: computed.computedOffset, cause: COMPUTED });
}

function numbered(level: WrittenLevel, number: number, { nearestKey: key }: LevelEntry): WrittenLevel {
  const { written, title, titlePosition } = level;
  return {
    ...level,
    number,
    title: titlePosition ? title : String(number),
    ...(written && { written: { ...written, key } }),
  };
}
