import { MAX_MOVES } from './limits.ts';
import { expandRunLengths } from './run-length.ts';
import type { StoredMoves } from './types.ts';

/** LURD as people store it: wrapped, spaced, run-length coded, with `*` for a saved game's current position. */
export function decodeMoves(written: string): Pick<StoredMoves, 'moves' | 'written' | 'fault' | 'unsupported'> {
  const code = written.replace(/\s+/g, '');
  if (/[[\]{}]/.test(code)) return { moves: code, unsupported: true };
  const letters = code.replaceAll('*', '');
  const marked = letters === code ? {} : { written: code };
  if (letters.length <= MAX_MOVES && !/[\d()]/.test(letters)) return { moves: letters, ...marked };
  const expansion = expandRunLengths(letters, MAX_MOVES);
  if ('text' in expansion) return { moves: expansion.text, ...marked };
  return { moves: '', written: code, fault: expansion.message };
}
