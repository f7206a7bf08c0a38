// What the names of a project's files suggest. All paths have forward slashes.
import { posix } from 'node:path';

const LEVEL_FOLDER = /^(?:.*\/)?(?:level|stage|puzzle|map)s(?=(?:\/[^/]+){0,2}$)/i;
const LEVEL_NAME = /^(?:(?:level|lvl|stage|puzzle|map)(?:s|[ _-]?\d+)|level)(?:\.|$)/i;

/** The nearest of the three folders around the file that has a name such as `levels`. */
export function levelFolderOf(file: string): string | undefined {
  return LEVEL_FOLDER.exec(posix.dirname(file))?.[0];
}

/** Such as `levels.zip`, `map3.bin`, or any file in a folder such as `levels`. */
export function isNamedForLevels(file: string): boolean {
  return LEVEL_NAME.test(posix.basename(file)) || levelFolderOf(file) !== undefined;
}

/** Such as `maps_enc.txt`, `levelData/a.js` or `niveau1.txt`. */
export function mentionsLevels(file: string): boolean {
  return /(?:level|lvl|stage|puzzle|nivea?u|nivel|livell|poziom|关卡|(?<![a-z])(?:map|fase))[^/]*(?:\/[^/]*)?$/i.test(
    file.replace(/\.[^./]*$/, ''),
  );
}

/** With its dot; empty if there is none. `screen.1` and `screen.2` have the same. */
export function extensionPatternOf(file: string): string {
  return posix.extname(file).replace(/^\.\d+$/, '.[0-9]*');
}

/** Files that have it in common are most likely loaded by the same code. */
export function folderAndExtension(file: string): string {
  return `${posix.dirname(file)}/*${extensionPatternOf(file)}`;
}

/** The path without the numbers in its name: `room1.txt` and `room2.txt` are of one series. */
export function seriesOf(file: string): string {
  return file.replace(/\d+(?=[^/]*$)/g, '*');
}
