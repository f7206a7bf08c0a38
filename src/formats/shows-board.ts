import { Alphabet } from './alphabet.ts';
import { dialectChoice } from './read.ts';
import { firstStrayBoard } from './stray-boards.ts';
import type { Pack, ReadFault, ReadOptions } from './types.ts';

export function hasLevels({ levels }: Pack): boolean {
  return !levels[Symbol.iterator]().next().done;
}

/** Whatever the file was meant for, it holds a board, which may be one that cannot be read. */
export function showsBoard(pack: Pack, options: ReadOptions): boolean {
  const { format, text, faults, levels } = pack;
  for (const { isDoubtful } of levels) if (!isDoubtful) return true;
  const hidesBoard = ({ rule, isDoubtful }: ReadFault): boolean =>
    !isDoubtful && (rule === 'unread-file' || rule === 'too-large');
  if (faults.some(hidesBoard) || format === 'tiled' || format === 'puzzlescript') return true;
  // These readers stop where the syntax is broken, or is not theirs.
  const mayHaveStopped = format === 'json' || format === 'jsonl' || format === 'slc';
  return mayHaveStopped && firstStrayBoard(text, Alphabet.of(dialectChoice(options).dialect)) !== undefined;
}
