import { checkJson, JsonValue } from '../json/json-value.ts';
import { readJson } from '../json/read-json.ts';
import { levelInFile, placedInFile, textOfRows } from '../literals/embedded-text.ts';
import type { StringRow } from '../literals/grids.ts';
import type { Literal } from '../literals/literal.ts';
import { PositionFinder } from '../positions.ts';
import type { DialectChoice } from '../recognise.ts';
import type { PackContent, ParsedLevel, ReadFault, ReadOptions } from '../types.ts';
import { readSource } from './read-source.ts';

/** Reads the code cells of a Jupyter notebook as one Python program. Its text and its outputs hold no levels. */
export function readNotebook(text: string, choice: DialectChoice, options: ReadOptions): PackContent {
  if (checkJson(text).error) return readJson(text, choice, options);
  const rows = [...(propertyOf(JsonValue.at(text, 0), 'cells')?.children() ?? [])].flatMap(linesOfCode);
  if (rows.length === 0) return { faults: [], notes: [], levels: [] };
  const code = readSource(textOfRows(rows), choice, { ...options, format: 'python' });
  const finder = new PositionFinder(text);
  return {
    faults: code.faults.map((fault: ReadFault): ReadFault => placedInFile(fault, rows, finder)),
    notes: [],
    levels: Array.from(code.levels, (level: ParsedLevel): ParsedLevel => levelInFile(level, rows, finder)),
  };
}

function propertyOf(object: Literal, name: string): Literal | undefined {
  return [...object.children()].find(({ key }: Literal): boolean => key === name);
}

/** A cell's source is one string, or a list of them with a line each. */
function linesOfCode(cell: Literal): StringRow[] {
  const source = propertyOf(cell, 'cell_type')?.content === 'code' ? propertyOf(cell, 'source') : undefined;
  if (!source) return [];
  return (source.isScalar ? [source] : [...source.children()]).flatMap((literal: Literal): StringRow[] =>
    Array.from(
      literal.content.matchAll(/([^\n]*)\n|[^\n]+/g),
      ({ 0: line, 1: text = line, index: start }: RegExpExecArray): StringRow => ({ literal, text, start }),
    ),
  );
}
