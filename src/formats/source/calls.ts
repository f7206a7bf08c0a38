// What a call or a slice does to the literal that it is written on. A method that is not known leaves it unread.
import { COMPUTED_PART } from '../literals/literal.ts';
import { indentOf } from '../rows.ts';
import type { SourceLiteral } from './source-literal.ts';
import { indentOfLines } from './strings.ts';

const CHANGED = 'This code changes a board after it is written, and no code is run. Write the board as it is played';
const TRIMMED =
  'This takes the indent off some rows and not off others, which shifts them. Write the rows with no indent';

/** They cut a board into rows or cells, copy it, or change its type. */
const KEEPING_METHOD =
  /^(?:split\w*|lines|each_line|components|chars|characters|bytes|join(?:ed|tostring)?|mkstring|(?:to|as|into)_?(?:s|a|str|string|owned|vec|slice|bytes|iter|(?:mutable)?list|(?:typed|char|int|byte)?array)|into|iter|stream|collect|clone|cloned|copy|copied|parse|unwrap|expect|freeze|astype|encode|decode|foreach|each|rstrip|trim_?(?:end|right)|chomp)$/i;
/** A function is taken to decode its argument, unless it has a name such as these. */
const CHANGING_FUNCTION =
  /^(?:rev$|(?:array_|to)?reversed?$|zip$|sort|shuffle|transpose|flip|mirror|rotate|rot90|(?:str_)?replace|g?sub$)/i;
const CONVERSION = /^(?:list|tuple|str|string|from)$/i;
const TRIM = /^(?:l?trim|l?strip|trim_?(?:start|left|space)|trimmingcharacters)$/i;
const DEDENT = /^(?:dedent|outdent|cleandoc|indoc!|(?:trim|strip)_?indent)$/i;
const DROPS_MARGIN = /^(?:trim|strip)Margin$/;
/** Arguments of `replace` or `strip` that only drop line ends. */
const LINE_ENDS_DROPPED = /\((?=[^,]{0,9}\\[nr])["'/](?:\\[nr]|[$^|?+*]){1,9}["'/][gm]{0,2}(?:, ?(?:""|''))?\)/g;
const BLANK_LINES_DROPPED =
  /^\((?:Boolean|[^()]{0,9}\(?\w+\)? ?(?:=>|\|) ?!?\w+(?:\.trim\(\))?(?:\.length(?: > 0)?|\.is_empty\(\)| !==? (?:""|''))?)\)$/;
/** On a row itself, as in `row.split("").reverse()`, and not on a property such as `level.name`. */
const REDRAWING_CALL =
  /(?<![.\w])(?:\w+|\[\.\.\.\w+\])(?:\.\w+\([^()]{0,20}\))*(?:\.(?:replace\w*|g?sub|reversed?|translate|(?:to)?(?:upper|lower)(?:case)?)\(|\[::-1\])/i;
const ADDED_WALL = /["']#+["'] ?\+ ?\w+ ?\+ ?["']#|`#+\$\{\w+\}#/;
const CUT_ROW = /(?<![.\w])\w+(?:\.(?:slice|substr(?:ing)?)\((?:[1-9]|0, ?-\d)|\[(?:[1-9]\d*:|:-\d))/;
const BOUNDS = /^[[(](?:\.\.|(-?\d*)(?:[:,] ?(-?\d*)(?::(-?\d*))?|(?=\))))[\])]$/;
export const LONGEST_CODE = 300;

/** For `value.name` or `value.name(…)`. On a list of levels, one that is not known changes only the list. */
export function applyMethod(value: SourceLiteral, name: SourceLiteral, call?: SourceLiteral): void {
  const method = name.content;
  const written = call?.source.slice(0, LONGEST_CODE) ?? '()';
  if (/^(?:replace\w*|l?strip|trim\w*)$/i.test(method) && written.replace(LINE_ENDS_DROPPED, '') === '') return;
  if (method === 'filter' && BLANK_LINES_DROPPED.test(written)) return;
  if (call && /^(?:slice|substring)$/.test(method)) applySlice(value, call);
  else if (call && /^(?:map|select)$/i.test(method)) applyMapping(value, call.offset, call.end);
  else if (/^split(?:_whitespace)?$/.test(method) && written === '()') splitAtWhiteSpace(value, name.offset);
  else if (!KEEPING_METHOD.test(method) && !(!/["']/.test(written) && applyIndentCall(value, name))) {
    markChanged(value, name.offset);
    // What is left of a row such as `"#".repeat(9)` is not to be taken for the row.
    if (value.kind === 'string' && !value.content.includes('\n')) value.append(COMPUTED_PART, value.offset);
  }
}

/** For `name(value, …)`, and for a tag before a template. */
export function applyFunction(value: SourceLiteral, name: SourceLiteral): void {
  if (!applyIndentCall(value, name) && CHANGING_FUNCTION.test(name.content))
    for (const each of value.kind === 'code' ? value.items : [value]) markChanged(each, name.offset);
}

/** A call around every row or cell of a list only wraps them. One around some alone makes those differ from the rest. */
export function markLoneCalls(items: readonly SourceLiteral[]): void {
  const isRow = ({ kind, content }: SourceLiteral): boolean => kind === 'string' && /^[^\n|]{3,300}\n?$/.test(content);
  const isWrapped = (item: SourceLiteral): boolean => item.wrapper !== undefined && !CONVERSION.test(item.wrapper);
  const hasBareRow = items.some((item: SourceLiteral): boolean => isRow(item) && item.wrapper === undefined);
  const hasBareCell = items.length > 2 && items.some(({ kind }: SourceLiteral): boolean => kind === 'word');
  for (const item of items) {
    const isCell = item.callee !== undefined && item.size === 2;
    if (isCell ? hasBareCell : hasBareRow && isRow(item) && isWrapped(item)) markChanged(item, item.offset);
  }
}

/** For `[1:]`, `[::-1]` or the arguments of `slice`. A string's blank first and last lines may be cut off. */
export function applySlice(value: SourceLiteral, bounds: SourceLiteral): void {
  const match = BOUNDS.exec(bounds.source.slice(0, 20));
  const [, start, end, step] = (match ?? []).map(Number);
  const isTrimmed = /strip|trim/i.test(value.text.slice(value.end, Math.min(bounds.offset, value.end + LONGEST_CODE)));
  const keepsStart = !start || (start === 1 && !isTrimmed && /^[ \t]*\n/.test(value.content));
  const keepsEnd = !end || (end === -1 && !isTrimmed && /\n[ \t]*$/.test(value.content.slice(-99)));
  if (!match || !keepsStart || !keepsEnd || (step && step !== 1)) markChanged(value, bounds.offset);
}

/** For the code from `start` to `end` that each item of a value passes through, as in `map` or a comprehension. */
export function applyMapping(value: SourceLiteral, start: number, end: number): void {
  const code = value.text.slice(start, Math.min(end, start + LONGEST_CODE)).replace(LINE_ENDS_DROPPED, '');
  if (REDRAWING_CALL.test(code) || ADDED_WALL.test(code)) markAllChanged(value, start);
  else if (value.kind === 'array' && CUT_ROW.test(code)) markChanged(value, start);
  const trims = code.match(/(?<!\.\w{1,20})\.(?:trim(?:_?start|left)?|l?strip)\b/gi) ?? [];
  if (trims.length === 0) return;
  const blocks = value.items.filter(({ content }: SourceLiteral): boolean => content.trim().includes('\n'));
  if (blocks.length === 0) trimRows(value, start);
  const trimsRows = /(?:split|lines).*\.(?:trim|l?strip)|\.l?strip\(\).* for /s.test(code);
  for (const block of blocks) (trimsRows ? trimRows : trimStart)(block, start);
}

export function markChanged(value: SourceLiteral, offset: number): void {
  value.touchedBy ??= { offset, cause: CHANGED };
}

export function markAllChanged(value: SourceLiteral, offset: number): void {
  // A chain of calls must not walk the same items again for each.
  if (value.touchedBy && value.items.at(-1)?.touchedBy) return;
  markChanged(value, offset);
  for (const item of value.items) markAllChanged(item, offset);
}

/** False if the name is not that of a call which deals with a string's indent. */
function applyIndentCall(value: SourceLiteral, { content: name, offset }: SourceLiteral): boolean {
  if (TRIM.test(name)) trimStart(value, offset);
  else if (DEDENT.test(name)) value.margin = indentOfLines(value.content);
  else if (DROPS_MARGIN.test(name)) {
    const margin = indentOfLines(value.content);
    if (rowsIn(value).every((row: string): boolean => row[margin] === '|')) value.margin = margin + 1;
    else markChanged(value, offset);
  } else return false;
  return true;
}

/** The first lines of a string, or strings of a list, that are not blank. */
function rowsIn({ kind, content, items }: SourceLiteral): string[] {
  const rows =
    kind === 'string'
      ? content.split('\n', LONGEST_CODE)
      : items.slice(0, LONGEST_CODE).map((item: SourceLiteral): string => item.content);
  return rows.filter((row: string): boolean => row.trim() !== '');
}

/** Trimming a whole string also takes the indent of its first row. */
function trimStart(value: SourceLiteral, offset: number): void {
  const rows = value.kind === 'string' ? rowsIn(value) : [];
  if (indentOf(rows.slice(0, 1)) > (value.margin ?? 0)) value.touchedBy ??= { offset, cause: TRIMMED };
}

/** If the rows are all indented alike, trimming each makes up for a first row that was trimmed alone. */
function trimRows(value: SourceLiteral, offset: number): void {
  const rows = rowsIn(value);
  const margin = indentOf(rows);
  if (value.touchedBy?.cause === TRIMMED) value.touchedBy = undefined;
  if (rows.some((row: string): boolean => indentOf([row]) > margin)) value.touchedBy ??= { offset, cause: TRIMMED };
  else for (const string of value.kind === 'string' ? [value] : value.items) string.margin = margin;
}

function splitAtWhiteSpace(value: SourceLiteral, offset: number): void {
  if (rowsIn(value).some((row: string): boolean => /\s/.test(row.trim()))) markChanged(value, offset);
  else trimRows(value, offset);
}
