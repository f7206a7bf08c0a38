import { faultsOfFile } from '../check/check-file.ts';
import { Excerpter } from '../check/excerpts.ts';
import type { Fault } from '../check/problem-list.ts';
import { UsageError } from '../errors.ts';
import { FormatOptionError } from '../formats/dialects.ts';
import { readPack } from '../formats/read.ts';
import type { Pack, ParsedLevel, ReadOptions } from '../formats/types.ts';
import type { ParNames } from '../lint/pars.ts';
import type { Input } from './inputs.ts';
import type { LevelSelection } from './level-selection.ts';
import { isStream, packOfFile, readInput, readPlainFile } from './read-file.ts';
import type { SkippedFile, SkipReason } from './skipped.ts';
import { asLevelFile, unreadDeadLink } from './unread.ts';
import type { WalkRule } from './walk-rule.ts';

/** The same for all files, or by file. */
export type OptionsOfFiles = ReadOptions | ((file: string) => ReadOptions);

/** A level of a run, or a file that has none. */
export interface SourceLevel {
  readonly file: string;
  readonly parsed: ParsedLevel | undefined;
  /** Its place in the whole run, from 1. */
  readonly position: number;
  /** The faults of its file as a whole, if it is the first level taken from that file. */
  readonly fileFaults: readonly Fault[];
  readonly excerpter: Excerpter;
  /** The game's own names for the pars of its file. */
  readonly parNames?: ParNames;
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
  private walkRule: WalkRule | undefined;

  /** Inputs that are streams, or were met in folders, need `open`. */
  constructor(
    private readonly inputs: readonly Input[],
    private readonly options: OptionsOfFiles,
    private readonly selection?: LevelSelection,
  ) {}

  /** Reads streams into memory, and loads the code that judges a folder's files only if there are any. */
  static async open(
    inputs: readonly Input[],
    options: OptionsOfFiles,
    selection?: LevelSelection,
  ): Promise<LevelSource> {
    const repeatable: Input[] = [];
    for (const input of inputs) {
      const isOnceOnly =
        !input.walked && !input.skipped && !input.count && input.content === undefined && isStream(input.file);
      repeatable.push(isOnceOnly ? { ...input, content: await readInput(input.file) } : input);
    }
    const source = new LevelSource(repeatable, options, selection);
    if (inputs.some((input: Input): boolean => input.walked)) {
      const { WalkRule } = await import('./walk-rule.ts');
      source.walkRule = new WalkRule(repeatable, source);
    }
    return source;
  }

  *levels(listener: FileListener = {}): Generator<SourceLevel> {
    let position = 0;
    const levelsByFile = new Map<string, number>();
    for (const input of this.inputs) {
      const { file } = input;
      try {
        const pack = this.packOf(input, levelsByFile);
        if (typeof pack === 'string') listener.onSkipped?.({ file, reason: pack });
        if (typeof pack !== 'object') continue;
        const { levels } = this.selection?.pick(pack, file) ?? pack;
        listener.onRead?.(file, pack);
        const { pars: parNames } = this.optionsOf(file);
        const excerpter = new Excerpter(pack.text);
        let fileFaults = faultsOfFile(pack, parNames);
        const before = position;
        for (const parsed of levels) {
          yield { file, parsed, position: ++position, fileFaults, excerpter, parNames };
          fileFaults = NO_FAULTS;
        }
        levelsByFile.set(file, position - before);
        if (position === before) yield { file, parsed: undefined, position: ++position, fileFaults, excerpter };
      } catch (error) {
        const failure = asFailureOf(file, error);
        if (!listener.onFailed) throw failure;
        listener.onFailed(failure);
      }
    }
  }

  /** The names that `pars` gives for any of the files. */
  get parNames(): Set<string> {
    return new Set(
      this.inputs.flatMap(({ file, skipped, count }: Input): string[] =>
        skipped || count ? [] : Object.keys(this.optionsOf(file).pars ?? {}),
      ),
    );
  }

  optionsOf(file: string): ReadOptions {
    return typeof this.options === 'function' ? this.options(file) : this.options;
  }

  /** Of a plain file. */
  parse(file: string, bytes = readPlainFile(file)): Pack {
    return packOfFile(file, bytes, this.optionsOf(file), (path: string): unknown => this.referredFiles.add(path));
  }

  /** The pack to check, or why the file is passed over. Nothing for a count that is met. */
  private packOf(input: Input, levelsByFile: ReadonlyMap<string, number>): Pack | SkipReason | undefined {
    const { file, walked, content, skipped, count, isDeclared, isDeadLink } = input;
    if (skipped) return skipped;
    if (count) {
      const found = [...count.files].reduce(
        (sum: number, each: string): number => sum + (levelsByFile.get(each) ?? 0),
        0,
      );
      return count.packIfShort(found);
    }
    if (content !== undefined) return readPack(content, { ...this.optionsOf(file), fileName: file });
    if (walked) return (this.walkRule as WalkRule).open(input);
    return isDeclared ? asLevelFile(isDeadLink ? unreadDeadLink() : this.parse(file)) : this.parse(file);
  }
}

/** No file ends a run, even if a reader fails on it. A bad option is no fault of the file. */
function asFailureOf(file: string, error: unknown): UsageError {
  if (error instanceof FormatOptionError) throw error;
  if (error instanceof UsageError) return error;
  return new UsageError(`cannot read ${file}: internal error: ${(error as Error).message}`, { cause: error });
}
