import { posix } from 'node:path';
import { isMarked } from '../config/solutions/layout.ts';
import { hasLevels, showsBoard } from '../formats/shows-board.ts';
import type { Pack, ReadOptions } from '../formats/types.ts';
import { groupBy } from '../group-by.ts';
import { isCode, isDocument, mustHoldLevels, skipReasonOfName } from './file-names.ts';
import type { Input } from './inputs.ts';
import { isOutputOfThisRun, isReport } from './own-files.ts';
import { HEAD_BYTES, isBinary, readHead } from './read-file.ts';
import type { SkipReason } from './skipped.ts';
import { asLevelFile, isMalformed, unreadBinary, unreadDeadLink } from './unread.ts';

/** How the files of a run are read. */
interface PackReader {
  optionsOf(file: string): ReadOptions;
  /** `bytes` are all of the file's, if they have been read already. */
  parse(file: string, bytes?: Uint8Array): Pack;
}

/** A file that shows no board. In a folder of levels it is checked as `pack`. */
interface FileWithoutBoard {
  readonly pack: Pack;
  readonly reason: SkipReason;
}

/**
 * Decides which of the files that a walk meets are checked. In a folder of levels, a file is passed over only for its
 * name or type, and any other must give a level. Elsewhere, a file is checked if it shows a board.
 */
export class WalkRule {
  private readonly holdLevels = new Map<string, boolean>();
  private byFolder: Map<string, Input[]> | undefined;

  constructor(
    private readonly inputs: readonly Input[],
    private readonly reader: PackReader,
  ) {}

  /** The pack to check, or why the file is passed over. */
  open(input: Input): Pack | SkipReason {
    const { file } = input;
    // The boards of a document are examples, unless it lies among levels.
    if (isDocument(file) && !this.isInFolderOfLevels(input)) return 'document';
    const found = this.read(input);
    if (typeof found === 'string' || 'levels' in found) return found;
    if (mustHoldLevels(file)) return asLevelFile(found.pack);
    if (isDocument(file)) return 'document';
    if (isCode(file) && !input.isDeadLink && !isMalformed(found.pack)) return 'no-grid';
    return this.isInFolderOfLevels(input) ? asLevelFile(found.pack) : found.reason;
  }

  private read({ file, isDeadLink }: Input): Pack | FileWithoutBoard | SkipReason {
    const reason = skipReasonOfName(file);
    if (reason) return reason;
    if (isDeadLink) return { pack: unreadDeadLink(), reason: 'no-level' };
    if (isOutputOfThisRun(file)) return 'own-file';
    const head = readHead(file, HEAD_BYTES);
    if (!mustHoldLevels(file)) {
      if (isReport(head)) return 'own-file';
      if (isBinary(head)) return { pack: unreadBinary(file), reason: 'binary' };
    }
    const pack = this.reader.parse(file, head.length < HEAD_BYTES ? head : undefined);
    if (isMarked(pack)) return 'own-file';
    if (pack.format === 'tileset') return 'tileset';
    return showsBoard(pack, this.reader.optionsOf(file)) ? asLevelFile(pack) : { pack, reason: 'no-level' };
  }

  /** The folder is named for levels, or it has a file with a level and no code. */
  private isInFolderOfLevels({ file, isAmongLevels }: Input): boolean {
    if (isAmongLevels) return true;
    const folder = posix.dirname(file);
    this.byFolder ??= groupBy(this.inputs, (input: Input): string => posix.dirname(input.file));
    if (!this.holdLevels.has(folder)) {
      const files = (this.byFolder.get(folder) ?? []).filter(({ skipped }: Input): boolean => !skipped);
      const hasCode = files.some((input: Input): boolean => isCode(input.file));
      this.holdLevels.set(folder, !hasCode && files.some(this.givesLevel, this));
    }
    return this.holdLevels.get(folder) as boolean;
  }

  private givesLevel(input: Input): boolean {
    if (isDocument(input.file) || input.content !== undefined) return false;
    try {
      const found = this.read(input);
      return typeof found === 'object' && 'levels' in found && hasLevels(found);
    } catch {
      // The file's own turn will report it.
      return false;
    }
  }
}
