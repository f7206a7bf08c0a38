import { posix } from 'node:path';
import { UsageError } from '../errors.ts';
import type { Pack } from '../formats/types.ts';
import { classify, type FileClass } from './classify.ts';
import * as names from './file-names.ts';
import type { Input } from './inputs.ts';
import type { SkipReason } from './skipped.ts';
import { hasLevels } from './unread.ts';

const { dirname } = posix;

interface FolderCensus {
  /** Level files are at least as many as those that are plainly something else. */
  readonly areMostlyLevels: boolean;
  readonly areAllDamaged: boolean;
}

/**
 * Decides which of the files met in folders are checked. A file that is empty or broken does not say what it was, so
 * its neighbours decide: they are read ahead, and only then is a file read twice.
 */
export class FolderReader {
  private readonly kinds = new Map<Input, FileClass['kind']>();
  private readonly reasons = new Map<Input, SkipReason>();
  private readonly levelFiles = new Map<string, Map<string, Input[]>>();
  private readonly censuses = new Map<string, FolderCensus>();
  private byFolder: Map<string, Input[]> | undefined;

  constructor(
    private readonly inputs: readonly Input[],
    private readonly read: (file: string, bytes: Uint8Array) => Pack,
  ) {}

  /** The pack to check, or why the file is passed over. */
  open(input: Input): Pack | SkipReason {
    const known = this.reasons.get(input);
    if (known) return known;
    const found = this.classify(input);
    if (found.kind === 'levels' || (found.kind === 'damaged' && this.isAmongLevels(input, found))) return found.pack;
    this.reasons.set(input, found.reason);
    return found.reason;
  }

  private classify(input: Input): FileClass {
    const found = classify(input, (bytes: Uint8Array): Pack => this.read(input.file, bytes));
    // A file that fails for want of levels is no evidence that its neighbours should have any.
    this.kinds.set(input, found.kind === 'levels' && !hasLevels(found.pack) ? 'damaged' : found.kind);
    if (found.kind === 'other') this.reasons.set(input, found.reason);
    return found;
  }

  private kindOf(input: Input): FileClass['kind'] {
    if (!input.walked) return 'levels';
    try {
      if (!this.kinds.has(input)) this.classify(input);
      return this.kinds.get(input) as FileClass['kind'];
    } catch (error) {
      // The file's own turn will report it.
      if (error instanceof UsageError) return 'damaged';
      throw error;
    }
  }

  private isAmongLevels({ file, isDeadLink }: Input, { reason, isEmpty }: FileClass & { kind: 'damaged' }): boolean {
    const folder = dirname(file);
    const extension = names.extensionKeyOf(file);
    if (names.isArchive(file)) {
      if (names.levelFolderOf(file) || this.census(folder).areMostlyLevels) return true;
      const inner = names.extensionKeyOf(names.unpackedName(file));
      return inner !== '' && this.levelFilesWith(inner).has(folder);
    }
    if (isDeadLink && extension === '' && this.mayBeLevelFolder(file)) return true;
    // An empty module beside `levels.py` is no lost level, but one among files of a level each is.
    if (names.isCode(file)) return this.census(folder, extension).areMostlyLevels;

    // The only file of its extension has no like to be compared with.
    if (isEmpty && extension !== '' && names.isData(file) && this.census(folder).areMostlyLevels) return true;

    const levelFiles = this.levelFilesWith(extension);
    if (levelFiles.has(folder)) return true;
    const isNamesake = (other: Input): boolean => patternOf(other.file) === patternOf(file);
    for (const [other, files] of levelFiles) {
      // A folder such as `levels` holds all its levels, at any depth, and what lies around it is something else.
      const levelFolder = names.levelFolderOf(files[0].file);
      if (levelFolder) {
        if (file.startsWith(`${levelFolder}/`)) return true;
      } else if (areAdjacent(folder, other)) {
        if (files.some(isNamesake) || (reason !== 'no-grid' && this.census(folder).areAllDamaged)) return true;
      }
    }
    return false;
  }

  /** Such as `world2` beside `world1`, which has levels. */
  private mayBeLevelFolder(link: string): boolean {
    const isInNamesake = (input: Input): boolean => {
      const folder = dirname(input.file);
      const isNamesake = dirname(folder) === dirname(link) && patternOf(folder) === patternOf(link);
      return isNamesake && !input.skipped && this.kindOf(input) === 'levels';
    };
    return names.levelFolderOf(link) !== undefined || this.inputs.some(isInNamesake);
  }

  /** Of a folder's files, or of its modules with one extension but for those such as `levels.py`. */
  private census(folder: string, codeExtension?: string): FolderCensus {
    const key = `${codeExtension}/${folder}`;
    const known = this.censuses.get(key);
    if (known) return known;
    const counts = { levels: 0, other: 0, damaged: 0 };
    for (const input of this.filesIn(folder)) {
      const isCounted =
        !codeExtension || (names.extensionKeyOf(input.file) === codeExtension && !isWholePack(input.file));
      if (isCounted) counts[!codeExtension && names.isCode(input.file) ? 'other' : this.kindOf(input)]++;
    }
    const { levels, other } = counts;
    const census = { areMostlyLevels: levels >= Math.max(1, other), areAllDamaged: levels + other === 0 };
    this.censuses.set(key, census);
    return census;
  }

  /** Without what a level folder may hold besides: documents, pictures and settings. */
  private filesIn(folder: string): readonly Input[] {
    this.byFolder ??= groupByFolder(
      this.inputs.filter(
        ({ file, skipped }: Input): boolean =>
          !skipped && !names.skipReasonOfName(file) && !names.isNamedAsDocument(file) && !names.isSupportFile(file),
      ),
    );
    return this.byFolder.get(folder) ?? [];
  }

  /** By folder. */
  private levelFilesWith(extension: string): ReadonlyMap<string, readonly Input[]> {
    const isOne = (input: Input): boolean =>
      !input.skipped && names.extensionKeyOf(input.file) === extension && this.kindOf(input) === 'levels';
    const files = this.levelFiles.get(extension) ?? groupByFolder(this.inputs.filter(isOne));
    this.levelFiles.set(extension, files);
    return files;
  }
}

function groupByFolder(inputs: readonly Input[]): Map<string, Input[]> {
  const groups = new Map<string, Input[]>();
  for (const input of inputs) {
    const folder = dirname(input.file);
    if (!groups.get(folder)?.push(input)) groups.set(folder, [input]);
  }
  return groups;
}

function isWholePack(file: string): boolean {
  return /(?:level|stage|puzzle|map)s$/i.test(names.stemOf(file));
}

/** A file's name without its numbers: `room1.txt` and `room2.txt` are of one series. */
function patternOf(file: string): string {
  return posix.basename(file).replace(/\d+/g, '0');
}

/** One folder is in the other, or both are in the same one. */
function areAdjacent(a: string, b: string): boolean {
  return dirname(a) === b || dirname(b) === a || dirname(a) === dirname(b);
}
