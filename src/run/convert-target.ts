import { type BigIntStats, existsSync, fstatSync, realpathSync, statSync } from 'node:fs';
import { isatty } from 'node:tty';
import { fileError, UsageError } from '../errors.ts';
import { readPlainFile, STANDARD_INPUT } from '../files/read-file.ts';
import { textOfFile } from '../formats/decode.ts';
import type { FormatDescriptor } from '../formats/format.ts';
import { formatOfName, recogniseFormat } from '../formats/format-table.ts';
import type { Pack } from '../formats/types.ts';

const [STDIN, STDOUT] = [0, 1];

/** Where a converted pack is written, and what it would destroy there. Without a path, that is standard output. */
export class ConvertTarget {
  /** Absent unless a plain file is there already. */
  private readonly existing?: BigIntStats;

  constructor(private readonly path: string | undefined) {
    try {
      this.existing = plainFileAt(path ?? STDOUT);
    } catch (error) {
      throw fileError('write', path ?? 'standard output', error);
    }
  }

  /** It is one already, or will be made as one. */
  get isPlainFile(): boolean {
    return this.existing !== undefined || (this.path !== undefined && !existsSync(this.path));
  }

  get isTerminal(): boolean {
    return this.path === undefined && isatty(STDOUT);
  }

  /** @throws UsageError for a file that must stay. */
  checkReplaceable(isForced = false): void {
    const { path } = this;
    if (path === undefined || !this.existing) return;
    const name = realpathSync(path);
    const kept = [formatOfName(name), recogniseFormat(this.text() ?? '', name)].find(
      (format: FormatDescriptor | undefined): boolean => format?.writers.length === 0,
    );
    if (kept) throw new UsageError(`${path} is ${kept.title}, which is read but never overwritten. Name another file.`);
    if (!isForced) throw new UsageError(`${path} exists already. Pass --force to replace it.`);
  }

  /** @throws UsageError if standard output is redirected to the pack's own file. */
  checkNotRedirectedToSource(file: string, pack: Pack): void {
    if (this.path !== undefined || !this.isSource(file, pack)) return;
    const remedy =
      pack.text === '' ? 'The shell empties a file before ">" writes to it: restore it, and write' : 'Write';
    throw new UsageError(`standard output is ${file} itself. ${remedy} to another file.`);
  }

  /** The pack came from this very file: by any name or link, as standard input, or through a pipe. */
  isSource(file: string, pack: Pack, encoding?: string): boolean {
    if (!this.existing) return false;
    const source = plainFileAt(file === STANDARD_INPUT ? STDIN : file);
    if (source) return source.ino === this.existing.ino && source.dev === this.existing.dev;
    return this.text(encoding) === pack.text;
  }

  private text(encoding?: string): string | undefined {
    const text = this.path && textOfFile(readPlainFile(this.path), encoding);
    return typeof text === 'string' ? text : undefined;
  }
}

/** The numbers of files outgrow a double on Windows. */
function plainFileAt(place: string | number): BigIntStats | undefined {
  const stats =
    typeof place === 'number'
      ? fstatSync(place, { bigint: true })
      : statSync(place, { bigint: true, throwIfNoEntry: false });
  return stats?.isFile() ? stats : undefined;
}
