import { faultsOfFile } from '../check/check-file.ts';
import { Excerpter } from '../check/excerpts.ts';
import type { Fault } from '../check/problem-list.ts';
import { UsageError } from '../errors.ts';
import { readPack } from '../formats/read.ts';
import type { Pack, ParsedLevel, ReadOptions } from '../formats/types.ts';
import type { ParNames } from '../lint/pars.ts';
import type { FolderReader } from './folder-reader.ts';
import type { Input } from './inputs.ts';
import type { LevelSelection } from './level-selection.ts';
import { isStream, packOfFile, readInput, readPlainFile } from './read-file.ts';
import type { SkippedFile, SkipReason } from './skipped.ts';

/** A level of a run, or a file that has none. */
export interface SourceLevel {
  readonly file: string;
  readonly parsed: ParsedLevel | undefined;
  /** Its place in the whole run, from 1. */
  readonly position: number;
  /** The faults of its file as a whole, if it is the first level taken from that file. */
  readonly fileFaults: readonly Fault[];
  readonly excerpter: Excerpter;
}

/** Told what becomes of each file. */
export interface FileListener {
  onRead?(file: string, pack: Pack): void;
  onSkipped?(skipped: SkippedFile): void;
  /** Without this, a file that fails ends the reading. */
  onFailed?(error: UsageError): void;
}

const NO_FAULTS: readonly Fault[] = [];

/** The levels of a run, read one file at a time and as often as need be. */
export class LevelSource {
  /** The files that those read so far refer to, such as the tilesets of maps. */
  readonly referredFiles = new Set<string>();
  private folderReader: FolderReader | undefined;

  /** Inputs that are streams, or were met in folders, need `open`. */
  constructor(
    private readonly inputs: readonly Input[],
    private readonly options: ReadOptions,
    private readonly selection?: LevelSelection,
  ) {}

  /** Reads streams into memory, and loads the code that judges a folder's files only if there are any. */
  static async open(inputs: readonly Input[], options: ReadOptions, selection?: LevelSelection): Promise<LevelSource> {
    const repeatable: Input[] = [];
    for (const input of inputs) {
      const isOnceOnly = !input.walked && !input.skipped && input.content === undefined && isStream(input.file);
      repeatable.push(isOnceOnly ? { ...input, content: await readInput(input.file) } : input);
    }
    const source = new LevelSource(repeatable, options, selection);
    if (inputs.some((input: Input): boolean => input.walked)) {
      const { FolderReader } = await import('./folder-reader.ts');
      source.folderReader = new FolderReader(repeatable, source.parse.bind(source));
    }
    return source;
  }

  /** `parNames` are a game's own names for its pars, which a pack's header may misuse. */
  *levels(listener: FileListener = {}, parNames?: ParNames): Generator<SourceLevel> {
    let position = 0;
    for (const input of this.inputs) {
      const { file } = input;
      const content = this.read(input, listener);
      if (!content) continue;
      const excerpter = new Excerpter(content.pack.text);
      let fileFaults = faultsOfFile(content.pack, parNames);
      const before = position;
      for (const parsed of content.levels) {
        yield { file, parsed, position: ++position, fileFaults, excerpter };
        fileFaults = NO_FAULTS;
      }
      if (position === before) yield { file, parsed: undefined, position: ++position, fileFaults, excerpter };
    }
  }

  private read(input: Input, listener: FileListener): { pack: Pack; levels: Iterable<ParsedLevel> } | undefined {
    const { file } = input;
    try {
      const pack = this.packOf(input);
      if (typeof pack === 'string') {
        listener.onSkipped?.({ file, reason: pack });
        return undefined;
      }
      const { levels } = this.selection?.pick(pack, file) ?? pack;
      listener.onRead?.(file, pack);
      return { pack, levels };
    } catch (error) {
      if (!(error instanceof UsageError && listener.onFailed)) throw error;
      listener.onFailed(error);
      return undefined;
    }
  }

  /** The pack to check, or why the file is passed over. */
  private packOf(input: Input): Pack | SkipReason {
    const { file, walked, content, skipped } = input;
    if (skipped) return skipped;
    if (content !== undefined) return readPack(content, { ...this.options, fileName: file });
    return walked ? (this.folderReader as FolderReader).open(input) : this.parse(file, readPlainFile(file));
  }

  private parse(file: string, bytes: Uint8Array): Pack {
    return packOfFile(file, bytes, this.options, (path: string): unknown => this.referredFiles.add(path));
  }
}
