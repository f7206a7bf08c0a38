import { MAX_MOVES } from './limits.ts';
import { expandRunLengths } from './run-length.ts';
import type { StoredMoves } from './types.ts';

/** LURD as people store it: wrapped, spaced, run-length coded, with `*` for a saved game's current position. */
export function decodeMoves(
  written: string,
  limit = MAX_MOVES,
): Pick<StoredMoves, 'moves' | 'written' | 'fault' | 'unsupported'> {
  const code = written.replace(/\s+/g, '');
  if (/[[\]{}]/.test(code)) return { moves: code, unsupported: true };
  const letters = code.replaceAll('*', '');
  const marked = letters === code ? {} : { written: code };
  if (letters.length <= limit && !/[\d()]/.test(letters)) return { moves: letters, ...marked };
  const expansion = expandRunLengths(letters, limit);
  if ('text' in expansion) return { moves: expansion.text, ...marked };
  const tooLong = `It takes the level's stored moves past the limit of ${MAX_MOVES}.`;
  return { moves: '', written: code, fault: expansion.rule === 'too-large' ? tooLong : expansion.message };
}

/** Decodes one level's moves in turn, within one allowance for them all. */
export function movesDecoder(): (written: string) => ReturnType<typeof decodeMoves> {
  let left = MAX_MOVES;
  return (written: string): ReturnType<typeof decodeMoves> => {
    const decoded = decodeMoves(written, Math.max(0, left));
    left -= decoded.moves.length;
    return decoded;
  };
}
