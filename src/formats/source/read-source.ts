import { EXPORT_ADVICE } from '../advice.ts';
import type { FileSample } from '../format.ts';
import { LevelFinder } from '../literals/find-levels.ts';
import { type LevelEntry, literalsOf } from '../literals/level-entry.ts';
import { type Literal, MAX_NESTING } from '../literals/literal.ts';
import { readEntries } from '../literals/read-literals.ts';
import { type LevelSearch, searchOf } from '../literals/search.ts';
import { PositionFinder } from '../positions.ts';
import type { DialectChoice } from '../recognise.ts';
import { firstStrayBoard, type TextSpan } from '../stray-boards.ts';
import { readText } from '../text/read-text.ts';
import type { PackContent, ReadFault, ReadOptions } from '../types.ts';
import { resolveConstants } from './constants.ts';
import { followDeclaredKeys } from './declared-keys.ts';
import { isPage, languageOf, SOURCE_EXTENSIONS } from './languages.ts';
import { partsOfPage } from './page.ts';
import { MAX_VALUES, type ParsedSource, parseSource } from './parser.ts';
import type { SourceLiteral } from './source-literal.ts';

const COMMENT_LINES = /^(?:\s|#!.*\n|# [A-Za-z]{2}.*\n|--.*\n|\/\*[\s\S]*?\*\/)*/;
const FIRST_STATEMENT =
  /^(?:(?:export|const|let|var|val|local|import|from|package|using|use|pub|public|private|static|class|extends|def|func|fn|function|return) .*(?:[;{([`'":]|=.*|import .*|^package \w+|^(?:import|extends) [\w.]+)$|#\s?(?:include|define|pragma) |<\?php|["']use strict|[\w.]+(?: [\w*[\]]+){0,3} ?= ?(?:[[({`]|"""|'''|"\\|$))/;
/** What a file of plain levels lacks, and hardly any code does. */
const SIGN_OF_CODE = /[={]|\/\*|--\[|"""|'''|^[ \t]{0,20}(?:import|from|def|package|use|#include) /m;
const STRAY_BOARD = `This looks like a board, but is not written in a way that is read. Write it as a list of rows, name the boards with "key" in the config if it is none, or ${EXPORT_ADVICE}.`;
const UNCLOSED = 'This is never closed, so the file may be cut short and levels missing. Close it.';

/** By its extension or, for standard input and other texts without one, by its first statement. */
export function isSource({ start, extension }: FileSample): boolean {
  if (extension !== '') return SOURCE_EXTENSIONS.includes(extension);
  const [firstLine] = start.replace(COMMENT_LINES, '').split('\n', 1);
  return FIRST_STATEMENT.test(firstLine.slice(0, 200).trimEnd());
}

/** Reads the boards in the literals of a program. None of its code is run. */
export function readSource(text: string, choice: DialectChoice, options: ReadOptions): PackContent {
  const language = languageOf(options, text);
  const page = isPage(options) ? partsOfPage(text) : undefined;
  const faultAt = (offset: number, rule: ReadFault['rule'], message: string): ReadFault => ({
    rule,
    message,
    ...new PositionFinder(text).at(offset),
  });
  let search = searchOf(text, choice, options, true);
  const parsed = parseSource(text, page?.scripts ?? [{ start: 0, end: text.length }], language);
  if ('limit' in parsed) {
    const excess =
      parsed.limit === 'nesting'
        ? `nests over the limit of ${MAX_NESTING} deep`
        : `has over the limit of ${MAX_VALUES} values`;
    const fault = faultAt(parsed.offset, 'too-large', `The code ${excess}. Move its levels to a file of their own.`);
    const showsBoard = firstStrayBoard(text, search.alphabet) !== undefined;
    return { faults: [showsBoard ? fault : { ...fault, isDoubtful: true }], notes: [], levels: [] };
  }
  const { root, names, unclosedAt, unsureAt } = parsed;
  const byOffset = (a: SourceLiteral, b: SourceLiteral): number => a.offset - b.offset;
  if (page?.texts.length) root.withItems([...root.items, ...page.texts].sort(byOffset));
  resolveConstants(root, names, choice.dialect);
  const { isDeclaredKey } = search;
  if (isDeclaredKey) {
    const named = followDeclaredKeys(root, isDeclaredKey);
    search = { ...search, isDeclaredKey: (key?: string): boolean => isDeclaredKey(key) || named.has(key ?? '') };
  }
  const entries = [...new LevelFinder(search).entriesIn(root)];
  const { faults, levels, first } = readEntries((): LevelEntry[] => entries, search, language.firstIndex);
  if (faults.length > 0) return { faults, notes: [], levels };
  const plain = first ? undefined : asPlainLevels(text, choice, options);
  if (plain) return plain;

  const known = [
    ...(first ? entries.flatMap(spansOf) : []),
    ...withoutLevels(parsed, search),
    ...(page?.comments ?? []),
  ];
  const stray = firstStrayBoard(text, search.alphabet, known);
  // Where the lexer was unsure, it may only have missed the closing bracket.
  if (unclosedAt !== undefined && (first || (unsureAt === undefined && !stray && !page)))
    return { faults: [faultAt(unclosedAt, 'syntax', UNCLOSED)], notes: [], levels };
  if (!stray) return { faults: [], notes: [], levels };
  const fault = faultAt(stray.start, 'unread-file', STRAY_BOARD);
  const isInMarkup = page?.scripts.every(({ start, end }: TextSpan): boolean => stray.end < start || end < stray.start);
  return { faults: [isInMarkup && !first ? { ...fault, isDoubtful: true } : fault], notes: [], levels };
}

function spansOf({ value, board }: LevelEntry): TextSpan[] {
  const spanOf = ({ offset, source }: Literal): TextSpan => ({ start: offset, end: offset + source.length });
  return (board.kind === 'fault' ? [value] : literalsOf(board)).map(spanOf);
}

/** Where a board is no level: in a comment or, with declared keys, under no key. That is sure only while the lexer is. */
function withoutLevels(
  { skipped, unsureAt, unclosedAt }: ParsedSource,
  { text, isDeclaredKey }: LevelSearch,
): TextSpan[] {
  const sureUntil = Math.min(unsureAt ?? text.length, unclosedAt ?? text.length);
  if (isDeclaredKey) return [{ start: 0, end: sureUntil }];
  return skipped.filter(({ start }: TextSpan): boolean => start < sureUntil);
}

/** A file that has the extension of a program, but no code, may be levels in plain text. */
function asPlainLevels(text: string, choice: DialectChoice, options: ReadOptions): PackContent | undefined {
  if (SIGN_OF_CODE.test(text) || /^\s*</.test(text)) return undefined;
  const content = readText(text, choice, options);
  for (const { board } of content.levels) if (board?.players.length) return content;
  return undefined;
}
