import { formatOfName } from '../formats/format-table.ts';
import type { Pack } from '../formats/types.ts';
import { isCode, isMarkup } from './file-names.ts';
import { hasLevelWith } from './find-boards.ts';
import { hasLevels, isMalformed, UNREAD, unread, unreadAsReaderSays } from './unread.ts';

/** The notes that stand above a pack's first board. */
const HEADER_LINE =
  /^\s*(?:;|::|(?:title|author|homepage) |(?:title|author|collection|set|copyright|e-?mail|url|homepage|date|comment|description)\s*:)/i;
const COMMENT_LINE = /^\s*(?:\/[/*]|\*|#(?![a-z])|--)/;
const WALL_ROW = /^\s*(\S)(?:[ ,;\t]?\1){2,}[ ,;]*$/;
const SETTING = /^\s*[a-z][\w.-]*\s*[:=]\s*[^\s=]/i;
const MOVES = /^[\dlurd ]*[lurd][\dlurd ]*$/i;
const START_OF_PUZZLESCRIPT = /^OBJECTS$/m;
const LEVEL_DETAIL = /^(?:title|name|levelName|id|author|difficulty|par|pushes|moves|solution|width|height)$/i;
const PACK_DESCRIPTION = /(?:meta(?:data)?|info|about|pack|collection|world|index|manifest)\.json$/i;
const BASE64_LINE = /^[A-Za-z\d+/]{24,}={0,2}$/;

/**
 * The pack to report for a file without a plain board, if the file seems damaged. Nothing if it is whole as code,
 * settings or notes. A level file that was cut short before its first board is told from those by its form.
 */
export function damagedPack(file: string, pack: Pack): Pack | undefined {
  const { text, format } = pack;
  if (text.trim() === '') return unread(UNREAD.empty);
  if (isMarkup(file) || /\.(?:vue|svelte)$/i.test(file)) return undefined;
  const noLevel = hasLevels(pack) ? pack : unread(UNREAD.noLevel);
  if (isCode(file)) return isWholeCode(text) ? undefined : noLevel;
  const isText = format === 'text' || format === 'source';
  const named = formatOfName(file)?.name;
  // Such as a server's error page that was saved as `cave.txt`, or as `cave.json`.
  if (named && (named === 'text') !== isText) return noLevel;
  if (isText) return isWholeText(pack) && !hasLevelWith(pack, 'any-piece') ? undefined : noLevel;
  if (format === 'json' && isTitleAlone(file, text)) return unreadAsReaderSays(pack);
  const isWhole = text.trimStart().startsWith('<') ? isWholeXml(text) : !isMalformed(pack) && hasJsonContent(text);
  return isWhole ? undefined : unreadAsReaderSays(pack);
}

/** Prose in an older encoding has a few bytes that do not decode, and is still prose. */
export function isUndecodable(text: string): boolean {
  const sample = text.slice(0, 4096);
  return sample.includes('\0') || 4 * (sample.split(/[^\t\n\f\x20-\ufffc]/).length - 1) > sample.length;
}

function linesOf(text: string): string[] {
  return text.split('\n').filter((line: string): boolean => line.trim() !== '');
}

function isWholeCode(text: string): boolean {
  const code = text.replace(/(["'])(?:\\.|(?!\1)[^\\\n]){1,200}\1/g, '');
  const isOpen = (quote: string): boolean =>
    text.split(quote).length % 2 === 0 && text[text.lastIndexOf(quote) + quote.length] === '\n';
  const isUnclosed = code.split(/[[{]/).length > code.split(/[\]}]/).length || ['"""', "'''", '`'].some(isOpen);
  // Comments and patterns may hold a lone bracket, so a last line that closes a statement outranks the count.
  if (isUnclosed && !/[;})]\n+$/.test(text.slice(-99))) return false;
  // Data or markup that was saved over the code.
  if (/^\s*(?:<[^?]|"[^"].*\\n.*"\s*$)/.test(text)) return false;
  if (!/[a-z]/i.test(text) || linesOf(text).every((line: string): boolean => COMMENT_LINE.test(line))) return false;
  return text.endsWith('\n') || /[)\]}>;]/.test(text);
}

function isWholeText(pack: Pack): boolean {
  const { text } = pack;
  const lines = linesOf(text).filter((line: string): boolean => !HEADER_LINE.test(line));
  const last = lines.at(-1);
  const endsLine = text.endsWith('\n');
  if (last === undefined || (!endsLine && /^[ _-]*#[ #@+$*._-]*$/.test(last))) return false;
  if (START_OF_PUZZLESCRIPT.test(text)) return false;
  if (lines.some((line: string): boolean => isSentence(line, endsLine || line !== last))) return true;
  if (lines.every((line: string): boolean => MOVES.test(line) || SETTING.test(line))) return true;
  // With no sentence beside it, what the reader takes for a board is no banner.
  if (hasLevels(pack)) return false;
  return lines.length > 1 && !lines.some((line: string): boolean => WALL_ROW.test(line) || BASE64_LINE.test(line));
}

/** A few words may be a title that was cut off, unless something ends them. Scripts without spaces count by character. */
function isSentence(line: string, isEnded: boolean): boolean {
  const words =
    line.match(/(?<!\S)(?=\S{0,20}[aeiouy])[a-z][a-z'’-]*[.,:!?]?(?!\S)|[\u00c0-\u1fff]{2,}|[\u3040-\ud7a3]{2}/gi) ??
    [];
  return words.length >= 6 || (words.length >= 3 && isEnded) || (words.length >= 2 && /[.!?。]$/.test(line));
}

function isWholeXml(text: string): boolean {
  const root = /<([\w:.-]+)/.exec(text)?.[1];
  return (
    root !== undefined && (text.includes(`</${root}`) || /^[^>]*\/>\s*$/.test(text.slice(text.indexOf(`<${root}`))))
  );
}

/** It has a level's title and perhaps its details, but no board. A file such as `pack.json` describes the others. */
function isTitleAlone(file: string, json: string): boolean {
  if (json.length > 1000 || !/^\s*\{[^[{]*$/.test(json) || PACK_DESCRIPTION.test(file)) return false;
  const keys = json.match(/\w+(?="\s*:)/g) ?? [];
  return /"(?:title|name|levelName)"/i.test(json) && keys.every((key: string): boolean => LEVEL_DETAIL.test(key));
}

/** It holds some value, and has no list for levels or rows that was left empty. */
function hasJsonContent(text: string): boolean {
  const hasValue = /[^\s[\]{},]/.test(text.replace(/"[^"\n]*"\s*:|\bnull\b/g, ''));
  return hasValue && !/"(?:levels|stages|puzzles|rows|board|grid|map)"\s*:\s*(?:\[\s*\]|"")/.test(text);
}
