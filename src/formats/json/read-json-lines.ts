import { exceedsLevelLimit, tooManyLevels } from '../limits.ts';
import { LevelFinder } from '../literals/find-levels.ts';
import type { LevelEntry } from '../literals/level-entry.ts';
import { readEntries } from '../literals/read-literals.ts';
import { searchOf } from '../literals/search.ts';
import { endOfLine, PositionFinder } from '../positions.ts';
import type { DialectChoice } from '../recognise.ts';
import type { PackContent, ReadFault, ReadOptions } from '../types.ts';
import { checkJson, JsonValue } from './json-value.ts';

const NO_BOARD = 'This line has no board. Write a level as {"rows": ["#####", "#@$.#", "#####"]}, or delete the line.';

/** The first line is a whole list or object, and more follows, so the text is not one JSON value. */
export function isJsonLines(text: string): boolean {
  const start = text.search(/\S/);
  if (text[start] !== '{' && text[start] !== '[') return false;
  const end = endOfLine(text, start);
  const line = text.slice(start, end).trimEnd();
  return /^\s*[[{]/.test(text.slice(end, end + 100)) && /^[[{]\s*["[{].*[\]}]$/s.test(line) && !checkJson(line).error;
}

/** Reads one level from each line. A line that holds none is a fault in its place, unless no line holds one. */
export function readJsonLines(text: string, choice: DialectChoice, options: ReadOptions): PackContent {
  if (exceedsLevelLimit(text, linesOf(text))) return { faults: [tooManyLevels()], notes: [], levels: [] };
  const search = searchOf(text, choice, options, false);
  const levelFinder = new LevelFinder(search);
  let firstBadLine: ReadFault | undefined;
  function* entries(): Generator<LevelEntry> {
    for (const { line, start } of linesOf(text)) {
      const { error } = checkJson(line);
      // A line that is no JSON has a place, but no value.
      const value = JsonValue.at(error ? '' : text, start);
      let isFound = false;
      for (const entry of error ? [] : levelFinder.entriesIn(value)) {
        isFound = true;
        yield entry;
      }
      if (isFound) continue;
      const message = error ? `This line is not valid JSON: ${error.message}. Mend it here or just before.` : NO_BOARD;
      const offset = start + (error?.offset ?? 0);
      if (error) firstBadLine ??= { rule: 'syntax', message, ...new PositionFinder(text).at(offset) };
      yield { value, board: { kind: 'fault', rule: 'syntax', message, offset }, properties: [], isPresumed: true };
    }
  }
  const { faults, levels, first } = readEntries(entries, search);
  return { faults: first || !firstBadLine ? faults : [...faults, firstBadLine], notes: [], levels };
}

function* linesOf(text: string): Generator<{ line: string; start: number }> {
  for (let start = 0; start < text.length; ) {
    const line = text.slice(start, endOfLine(text, start));
    if (!/^\s*(?:$|\/\/)/.test(line)) yield { line, start };
    start += line.length + 1;
  }
}
