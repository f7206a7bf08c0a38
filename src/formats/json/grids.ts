import { MAX_SIDE, WALL } from '../../game/level.ts';
import { PLAYER } from '../dialects.ts';
import type { PositionFinder } from '../positions.ts';
import { type Row, rowOfText } from '../rows.ts';
import type { Alphabet } from '../text/line-shape.ts';
import type { SourcePosition } from '../types.ts';
import type { JsonValue } from './json-value.ts';

/** One more than fits, so that a board past the limit is seen to be. */
const SIDE_READ = MAX_SIDE + 1;
const AREA_READ = SIDE_READ * SIDE_READ;
const ROW_END = /\r?\n|\|/;

/** A board in JSON: rows as strings, rows as arrays, one string of lines, or one flat array beside a width. */
export interface Grid {
  readonly value: JsonValue;
  readonly width?: number;
}

/**
 * Tells a board from other data, such as the lists in a `package.json`.
 * Less is asked of a value whose key, such as `rows`, says that it is one.
 */
export function looksLikeBoard({ value, width }: Grid, alphabet: Alphabet, isNamed: boolean): boolean {
  const rows = sampleRows(value, width);
  if (value.kind === 'array' && rows.length >= (isNamed ? 1 : 3) && rows[0].length >= 3 && isNumberGrid(rows))
    return true;
  const kinds = new Set<string>();
  let [symbols, known, walls, players] = [0, 0, 0, 0];
  for (const row of rows) {
    for (const symbol of row) {
      const flags = alphabet.flagsOf(symbol);
      symbols++;
      if (flags !== undefined) known++;
      if (!flags) continue;
      kinds.add(symbol);
      if (flags === WALL) walls++;
      if (flags & PLAYER) players++;
    }
  }
  if (known < 0.6 * symbols) return false;
  return isNamed ? kinds.size > 0 : (walls >= 4 && rows.length > 1) || (players > 0 && kinds.size >= 3);
}

export function isNumberGrid(rows: readonly (string | readonly string[])[]): boolean {
  const isNumber = (symbol: string): boolean => /^-?\d{1,3}$/.test(symbol);
  return rows.length > 0 && rows.every((row: string | readonly string[]): boolean => [...row].every(isNumber));
}

function sampleRows(value: JsonValue, width?: number): Row['symbols'][] {
  const symbolsOf = (text: string): string => text.slice(0, SIDE_READ);
  const contents = (cells: JsonValue[]): string[] => cells.map((cell: JsonValue): string => cell.content);
  if (value.kind === 'string') return value.content.split(ROW_END, SIDE_READ).map(symbolsOf);
  if (value.kind !== 'array') return [];
  const rows: Row['symbols'][] = [];
  for (const row of value.children()) {
    if (row.kind === 'object' || row.content.includes('\n') || /\|.*\|/.test(row.content.slice(0, 999))) return [];
    if (row.kind === 'literal' && rows.length === 0) return width ? [contents(value.firstChildren(AREA_READ))] : [];
    const cells = row.isScalar ? [] : row.firstChildren(SIDE_READ);
    if (!cells.every((cell: JsonValue): boolean => cell.isScalar)) return [];
    if (rows.push(row.isScalar ? symbolsOf(row.content) : contents(cells)) === SIDE_READ) break;
  }
  return rows;
}

export function rowsOfGrid({ value, width }: Grid, finder: PositionFinder): Row[] {
  if (value.kind === 'string') return rowsOfLines(value, finder);
  if (width && value.firstChildren(1)[0]?.kind === 'literal') {
    const cells = value.firstChildren(AREA_READ);
    const height = Math.min(SIDE_READ, Math.ceil(cells.length / width));
    return Array.from({ length: height }, (_: unknown, y: number): Row => {
      return rowOfCells(cells.slice(y * width, (y + 1) * width), value, finder);
    });
  }
  return value.firstChildren(SIDE_READ).map((row: JsonValue): Row => {
    if (row.kind === 'string') return rowOfString(row, finder);
    return rowOfCells(row.isScalar ? [row] : row.firstChildren(SIDE_READ), row, finder);
  });
}

function rowOfCells(cells: readonly JsonValue[], row: JsonValue, finder: PositionFinder): Row {
  const start = finder.at((cells[0] ?? row).offset);
  const positions = cells.map((cell: JsonValue): SourcePosition => finder.at(cell.offset));
  return { symbols: cells.map((cell: JsonValue): string => cell.content), ...start, positions };
}

function rowOfString(row: JsonValue, finder: PositionFinder): Row {
  const { line, column } = finder.at(row.offset + 1);
  if (row.content.length > 2 * SIDE_READ) return { symbols: row.content, line, column };
  if (row.source.length === row.content.length + 2) return rowOfText(row.content, line, column);
  const positions = row.contentOffsets().map((offset: number): SourcePosition => finder.at(offset));
  return rowOfText(row.content, line, column, positions);
}

function rowsOfLines(value: JsonValue, finder: PositionFinder): Row[] {
  if (value.content.length > 2 * AREA_READ) return [{ symbols: value.content, ...finder.at(value.offset) }];
  const offsets = value.contentOffsets();
  const rows: Row[] = [];
  let start = 0;
  for (const text of value.content.split(/[\n|]/)) {
    const { line, column } = finder.at(offsets[start] ?? offsets[start - 1]);
    const symbols = text.replace(/\r$/, '');
    const positions = offsets.slice(start, start + symbols.length).map((at: number): SourcePosition => finder.at(at));
    if (symbols !== '' || rows.length > 0) rows.push(rowOfText(symbols, line, column, positions));
    start += text.length + 1;
  }
  while (rows.length > 1 && rows[rows.length - 1].symbols.length === 0) rows.pop();
  return rows;
}
