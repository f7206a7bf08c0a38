// The faults of a file that must give a level, and gives none.
import { EXPORT_ADVICE, INIT_ADVICE } from '../formats/advice.ts';
import { hasLevels } from '../formats/shows-board.ts';
import type { Pack, ReadFault } from '../formats/types.ts';

const ARCHIVE = /\.(?:zip|7z|rar|tar|tgz|gz|bz2|xz|zst)$/i;
const LFS_POINTER = /^version https:\/\/git-lfs\./;
const IGNORE_ADVICE = ' If it is no level file, list it under "ignore" in the config.';

/** If the pack has no level, its faults become `unread-file`, in the words of the reader and at the place where it stopped. */
export function asLevelFile(pack: Pack): Pack {
  if (hasLevels(pack)) return pack;
  const [first, ...others] = LFS_POINTER.test(pack.text)
    ? packWithFault('The file is a Git LFS pointer. Fetch its content with "git lfs pull".').faults
    : pack.faults;
  const message =
    first.message.replace(INIT_ADVICE, '') + IGNORE_ADVICE + (first.message.endsWith(INIT_ADVICE) ? INIT_ADVICE : '');
  const more = others.filter(({ rule }: ReadFault): boolean => rule === 'unread-file');
  return { ...pack, notes: [], faults: [{ ...first, rule: 'unread-file', message }, ...more] };
}

export function unreadDeadLink(): Pack {
  return packWithFault('The file is a link that leads nowhere. Mend the link.');
}

export function unreadBinary(file: string): Pack {
  return packWithFault(
    ARCHIVE.test(file)
      ? 'Levels in an archive are not read. Unpack it.'
      : `The file is binary, or is UTF-16 with no byte order mark. Save it as UTF-8, or ${EXPORT_ADVICE}.`,
  );
}

/** The reader stopped at a place in the file, rather than finding no level in it. */
export function isMalformed({ faults: [fault] }: Pack): boolean {
  return fault !== undefined && fault.rule !== 'encoding' && (fault.line > 1 || fault.column > 1);
}

function packWithFault(message: string): Pack {
  return {
    format: 'text',
    text: '',
    faults: [{ rule: 'unread-file', message, line: 1, column: 1 }],
    notes: [],
    levels: [],
  };
}
