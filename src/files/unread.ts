import type { Pack, SourcePosition } from '../formats/types.ts';

const LEGEND = 'a legend ("sokoban-solve init" works one out)';

/** Each is a fault and its first remedy. `unread` adds the last one. */
export const UNREAD = {
  empty: 'The file is empty. Put a level in it',
  pointer: 'The file is a Git LFS pointer. Fetch its content with "git lfs pull"',
  deadLink: 'The file is a link that leads nowhere. Mend the link',
  archive: 'Levels in an archive are not read. Unpack it',
  notText: 'The file is binary, or is text in another encoding than UTF-8. Save it as UTF-8, pass --encoding',
  noLevel: `The file holds no level that can be read. Restore it if it was cut short, give ${LEGEND}`,
  grid: `This looks like a board, in symbols or a syntax that cannot be read. Give ${LEGEND}, export the file's levels as JSON Lines`,
} as const;

const NO_PACK: Pack = { format: 'text', text: '', faults: [], notes: [], levels: [] };

/** A pack with no level and one `unread-file` fault. */
export function unread(
  advice: string,
  pack = NO_PACK,
  { line, column }: SourcePosition = { line: 1, column: 1 },
): Pack {
  const message = /\bignore\b/.test(advice) ? `${advice}.` : `${advice}, or list it under "ignore" in the config.`;
  return { ...pack, levels: [], notes: [], faults: [{ rule: 'unread-file', message, line, column }] };
}

/** The same in the words of the reader that found no level, at the place where it stopped. */
export function unreadAsReaderSays(pack: Pack): Pack {
  const [fault] = pack.faults;
  return unread(fault.message.replace(/\.$/, ''), pack, fault);
}

export function hasLevels(pack: Pack): boolean {
  return !pack.levels[Symbol.iterator]().next().done;
}

/** The reader stopped at a place in the file, rather than finding no level in it. */
export function isMalformed({ faults: [{ line, column }] }: Pack): boolean {
  return line > 1 || column > 1;
}
