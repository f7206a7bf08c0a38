import { posix } from 'node:path';
import { CONFIG_FILE } from '../config/config.ts';
import { isMarked } from '../config/solutions/layout.ts';
import type { Pack } from '../formats/types.ts';
import { damagedPack, isUndecodable } from './damage.ts';
import * as names from './file-names.ts';
import { hidesLevels, packWithBoards } from './find-boards.ts';
import { gridsIn } from './grid-scan.ts';
import type { Input } from './inputs.ts';
import { isOutputOfThisRun, isReport } from './own-files.ts';
import { readHead, readPlainFile } from './read-file.ts';
import type { SkipReason } from './skipped.ts';
import { hasLevels, UNREAD, unread, unreadAsReaderSays } from './unread.ts';

/** What a file met in a folder is, as far as can be told without its neighbours. */
export type FileClass =
  /** It is to be checked. If no level could be read, the pack has an `unread-file` fault. */
  | { readonly kind: 'levels'; readonly pack: Pack }
  | { readonly kind: 'other'; readonly reason: SkipReason }
  /** Nothing shows what it was. Among level files it is checked as `pack`, and elsewhere passed over for `reason`. */
  | { readonly kind: 'damaged'; readonly pack: Pack; readonly reason: SkipReason; readonly isEmpty: boolean };

const HEAD_BYTES = 64 * 1024;
const LONGEST_BYTE_ORDER_MARK = 4;
/** A document with more words than this for each board is a text about levels. */
const MAX_WORDS_A_BOARD = 15;
const LFS_POINTER = /^version https:\/\/git-lfs\./;
/** The first bytes of programs that have no extension: ELF and Mach-O. */
const PROGRAM_MARKS = ['7f454c46', 'cffaedfe', 'cafebabe'];

/** Tells what a file met in a folder is: by its name, else by its first bytes, else by what `read` makes of it. */
export function classify({ file, isDeadLink }: Input, read: (bytes: Uint8Array) => Pack): FileClass {
  const reason = posix.basename(file) === CONFIG_FILE ? 'own-file' : names.skipReasonOfName(file);
  if (reason) return other(reason);
  if (names.isNamedAsDocument(file)) {
    const found = isDeadLink ? undefined : classifyContent(file, read);
    return found?.kind === 'levels' && hasLevels(found.pack) && !isMostlyProse(found.pack) ? found : other('document');
  }
  if (isDeadLink) return damaged(file, unread(UNREAD.deadLink), 'no-content');
  if (names.isArchive(file)) return damaged(file, unread(UNREAD.archive), 'binary');
  const found = classifyContent(file, read);
  return found.kind !== 'other' && isOutputOfThisRun(file) ? other('own-file') : found;
}

function classifyContent(file: string, read: (bytes: Uint8Array) => Pack): FileClass {
  const head = readHead(file, HEAD_BYTES);
  const start = head.toString('latin1');
  if (LFS_POINTER.test(start)) {
    const pack = unread(UNREAD.pointer);
    // Where one level file is a pointer all are, so there may be none to compare it with.
    return names.isData(file) || names.levelFolderOf(file)
      ? { kind: 'levels', pack }
      : damaged(file, pack, 'no-content');
  }
  const isWhole = head.length < HEAD_BYTES;
  if (!names.mustHoldLevels(file)) {
    if (PROGRAM_MARKS.includes(head.toString('hex', 0, 4))) return other('media');
    if (isReport(head)) return other('own-file');
    if (!isWhole && isBinary(start) && gridsIn(start).next().done)
      return damaged(file, unread(UNREAD.notText), 'binary');
  }
  const pack = read(isWhole ? head : readPlainFile(file));
  // The file is too large, or declares an encoding that cannot be decoded.
  if (pack.text === '' && head.length > LONGEST_BYTE_ORDER_MARK)
    return { kind: 'levels', pack: unreadAsReaderSays(pack) };
  return classifyPack(file, pack);
}

/** Text in UTF-16 has zero bytes too, and so do packs with one between levels, but few other control characters. */
function isBinary(start: string): boolean {
  if (/^(?:\xff\xfe|\xfe\xff)/.test(start) || !start.includes('\0')) return false;
  return start.includes('\0'.repeat(8)) || 100 * start.split(/[^\0\t-\r -\xff]/).length > start.length;
}

function classifyPack(file: string, pack: Pack): FileClass {
  if (isMarked(pack)) return other('own-file');
  if (names.mustHoldLevels(file)) return { kind: 'levels', pack: hasLevels(pack) ? pack : unreadAsReaderSays(pack) };
  if (pack.format === 'tileset') return other('tileset');
  const withBoards = packWithBoards(file, pack);
  if (withBoards) return drawsExamples(file, pack) ? other('document') : { kind: 'levels', pack: withBoards };
  if (isUndecodable(pack.text)) return damaged(file, unread(UNREAD.notText), 'binary');
  const broken = damagedPack(file, pack);
  if (!broken) return other(names.isMarkup(file) ? 'document' : 'no-grid');
  // A line or two that end properly may be a title that lost its board, or just a short note.
  const mayBeNote = pack.format === 'text' && /\S *\n$/.test(pack.text.slice(-99)) && !hasLevels(pack);
  return damaged(file, broken, mayBeNote ? 'no-grid' : 'no-content', pack.text.trim() === '');
}

/** Markup whose boards illustrate its prose, as against a pack with headings and fences, or a page's scripts. */
function drawsExamples(file: string, pack: Pack): boolean {
  if (!names.isMarkup(file) || (pack.format === 'source' && (hasLevels(pack) || hidesLevels(pack)))) return false;
  if (names.isSupportFile(file)) return true;
  return !names.levelFolderOf(file) && isMostlyProse(pack);
}

function isMostlyProse(pack: Pack): boolean {
  const prose = pack.text.replace(/<[^<>]*>/g, ' ');
  const words = prose.split(/[A-Za-z]{2,}|[\u0400-\u1fff]{2,}|[\u3040-\ud7a3]{2}/).length - 1;
  return words > MAX_WORDS_A_BOARD * Math.max(1, [...pack.levels].length);
}

function other(reason: SkipReason): FileClass {
  return { kind: 'other', reason };
}

/** A damaged file's name may still tell what it was. */
function damaged(file: string, pack: Pack, reason: SkipReason, isEmpty = false): FileClass {
  const name = names.unpackedName(file);
  // An engine's binary scene may well be called `level1`, and only load its level.
  const mayBeScene = reason === 'binary' && name === file && !names.isData(file) && !names.isCode(file);
  if (names.isNamedForLevels(name) && (!mayBeScene || names.levelFolderOf(file))) return { kind: 'levels', pack };
  return names.isSupportFile(name) ? other('no-grid') : { kind: 'damaged', pack, reason, isEmpty };
}
