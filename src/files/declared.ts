// The files that the items of a config's `paths` declare, and the number of levels that they must hold.
import { resolve } from 'node:path';
import type { Config } from '../config/config.ts';
import type { Declaration } from '../config/declarations.ts';
import { LintError } from '../errors.ts';
import type { ReadOptions } from '../formats/types.ts';
import { count, listOf, quote } from '../wording.ts';
import { expandPaths, type Input, type LevelCount } from './inputs.ts';

export class DeclaredFiles {
  /** By absolute path. */
  private readonly options = new Map<string, ReadOptions>();

  private constructor(private readonly matches: ReadonlyMap<Declaration, readonly Input[]>) {
    for (const [{ read }, inputs] of matches) for (const { file } of inputs) this.addOptions(file, read);
  }

  /** A glob that matches nothing is no error here: it matters only to a run that covers it. */
  static async of({ paths, ignore }: Pick<Config, 'paths' | 'ignore'>): Promise<DeclaredFiles> {
    const matches = new Map<Declaration, Input[]>();
    for (const item of paths) {
      if (typeof item === 'string') continue;
      matches.set(item, await expandPaths(item.files, { ignore, ignoresNamed: true, onFailed(): void {} }));
    }
    return new DeclaredFiles(matches);
  }

  /** What the items say of how the file is read. A later one overrides an earlier one, key by key. */
  optionsOf(file: string): ReadOptions | undefined {
    return this.options.size > 0 ? this.options.get(resolve(file)) : undefined;
  }

  /**
   * Marks the inputs that are declared. After the last file of each item that has a count, and that `covers` accepts,
   * comes an input that stands for the count.
   */
  apply(inputs: readonly Input[], covers: (item: Declaration) => boolean): Input[] {
    if (this.matches.size === 0) return [...inputs];
    const marked = [...inputs];
    const indexes = new Map(inputs.map(({ file }: Input, index: number): [string, number] => [resolve(file), index]));
    const countsAfter = new Map<number, Input[]>();
    for (const [item, matches] of this.matches) {
      let last = -1;
      const files = new Set<string>();
      for (const { file, walked, skipped } of matches) {
        const index = indexes.get(resolve(file));
        if (index === undefined) continue;
        // The files of a declared folder are those of a folder of levels.
        marked[index] = { ...marked[index], ...(walked ? { isAmongLevels: true } : { walked, isDeclared: true }) };
        if (!walked && marked[index].skipped === 'hidden') marked[index] = { ...marked[index], skipped };
        files.add(marked[index].file);
        last = Math.max(last, index);
      }
      if (item.levels === undefined || !covers(item)) continue;
      const after = last < 0 ? inputs.length - 1 : last;
      const input = { file: item.config.file, walked: false, count: levelCountOf(item, files) };
      countsAfter.set(after, [...(countsAfter.get(after) ?? []), input]);
    }
    const following = (index: number): Input[] => countsAfter.get(index) ?? [];
    return [
      ...following(-1),
      ...marked.flatMap((input: Input, index: number): Input[] => [input, ...following(index)]),
    ];
  }

  private addOptions(file: string, read: ReadOptions): void {
    const earlier = this.options.get(resolve(file));
    // The file is read once, so the levels under the first key would be lost.
    if (earlier?.key !== undefined && read.key !== undefined && `${earlier.key}` !== `${read.key}`)
      throw new LintError(`Two items of "paths" give ${file} a "key". Give one of them a list of both keys.`);
    this.options.set(resolve(file), { ...earlier, ...read });
  }
}

function levelCountOf({ levels = 0, written, config }: Declaration, files: ReadonlySet<string>): LevelCount {
  const { text, line, column } = config;
  return {
    files,
    packIfShort(found: number): ReturnType<LevelCount['packIfShort']> {
      if (found >= levels) return undefined;
      const message = `The config declares ${count(levels, 'level')} in ${listOf(written.map(quote))}, but ${found} ${found === 1 ? 'was' : 'were'} found. Restore the others, or lower "levels" if they were removed on purpose.`;
      return {
        format: 'json',
        text,
        faults: [{ rule: 'missing-levels', message, line, column }],
        notes: [],
        levels: [],
      };
    },
  };
}
