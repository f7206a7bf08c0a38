// The readers and writers as the library exports them. These check their arguments, so that `formats/` need not.

import {
  aBoolean,
  aName,
  checkKeys,
  failingWith,
  type KeyChecks,
  mustBe,
  oneOf,
  wholeNumber,
} from '../config/value-checks.ts';
import * as converter from '../formats/convert.ts';
import { FormatOptionError } from '../formats/dialects.ts';
import * as positions from '../formats/positions.ts';
import * as reader from '../formats/read.ts';
import type { Pack, ParsedLevel, ReadOptions, SourcePosition } from '../formats/types.ts';
import * as writer from '../formats/write.ts';
import { aDialect } from './draw-rows.ts';
import { checkedGrid, checkPlayer } from './game.ts';
import { checkReadArguments } from './pack-arguments.ts';

const WRITE_CHECKS: KeyChecks = { format: aName, dialect: aDialect, runLengths: aBoolean };

function checkWriteOptions(options: writer.WriteOptions): void {
  failingWith(FormatOptionError, (): void => {
    checkKeys(options, WRITE_CHECKS);
    oneOf(...writer.WRITE_FORMATS)(options.format, 'format');
  });
}

function checkHasLevels(pack: writer.PackToWrite | Pack): void {
  if (typeof pack?.levels === 'object' && pack.levels?.[Symbol.iterator]) return;
  throw new TypeError(mustBe('pack', 'an object with levels, as readPack gives', pack));
}

function checkedLevelToWrite(level: writer.LevelToWrite, index: number): writer.LevelToWrite {
  const name = `pack.levels[${index}].board`;
  const board = level?.board;
  if (!Array.isArray(board?.players))
    throw new TypeError(mustBe(name, 'an object with width, height, squares and a list of players', board));
  const squares = checkedGrid(board, name);
  for (const player of board.players) checkPlayer(player, squares, `${name}.players`);
  // The caller may have mended the board of a level that was read with faults.
  return { ...level, board: { ...board, squares }, faultyRows: undefined };
}

/**
 * Reads a file of levels in any format. Whatever is wrong with its content comes back as faults.
 * @throws FormatOptionError for a bad option.
 */
export function readPack(input: string | Uint8Array, options: ReadOptions = {}): Pack {
  checkReadArguments(input, options);
  return reader.readPack(input, options);
}

/** Where a square of the level's board stands in its file. */
export function locate(level: ParsedLevel, square: number): SourcePosition {
  if (!Number.isInteger(level?.line) || !Number.isInteger(level.column))
    throw new TypeError(mustBe('level', 'one of the levels of a pack from readPack', level));
  const { board } = level;
  wholeNumber(0, board && board.width * board.height - 1)(square, 'square');
  return positions.locate(level, square);
}

/** A pack as the text of a file. To learn what the format cannot hold, use `convertPack`. */
export function writePack(pack: writer.PackToWrite, options: writer.WriteOptions): string {
  checkHasLevels(pack);
  checkWriteOptions(options);
  return writer.writePack({ ...pack, levels: Array.from(pack.levels, checkedLevelToWrite) }, options);
}

/** Writes a pack in another format, then reads the result back, so that nothing is lost unseen. */
export function convertPack(pack: Pack, options: writer.WriteOptions): converter.Conversion {
  checkHasLevels(pack);
  if (!Array.isArray(pack.faults) || !Array.isArray(pack.notes))
    throw new TypeError(mustBe('pack', 'a pack from readPack, with its faults and notes', pack));
  checkWriteOptions(options);
  // The levels are gone through several times, which would find a generator empty.
  return converter.convertPack('next' in pack.levels ? { ...pack, levels: [...pack.levels] } : pack, options);
}
