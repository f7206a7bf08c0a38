import { posix } from 'node:path';
import { formatOfName, hasLevelExtension } from '../formats/format-table.ts';
import type { SkipReason } from './skipped.ts';

// What the name of a file met in a folder says about it. All paths have forward slashes.

const MEDIA =
  /\.(?:png|jpe?g|gif|bmp|webp|avif|svgz?|ico|icns|tga|tiff?|x[pb]m|p[bgp]m|psd|xcf|kra|ase|aseprite|dds|ktx2?|exr|hdr|pdf|eps|wav|ogg|mp[34]|flac|aac|m4a|opus|midi?|xm|webm|mov|avi|ttf|otf|woff2?|eot|fbx|glb|gltf|blend|obj|exe|dll|so|dylib|[ao]|lib|pdb|class|jar|py[cod]|mo|wasm|node|apk)$/i;
const GENERATED =
  /\.(?:[cm]?[jt]s|css)\.map$|\.min\.(?:js|css)$|\.(?:lock|tsbuildinfo|meta|import)$|[-.]lock\.(?:json|yaml)$|\/go\.sum$/i;
const MARKUP = /\.(?:md|mdx|markdown|rst|adoc|org|tex|docbook|html?)$/i;
/** With markup any ending will do, as in `README_zh.md`. In plain text only a language, since `readme-first.txt` may be a level. */
const README = /^read_?me(?:[-_.][a-z]{2}(?:[-_][a-z]{2})?)?(?:\.txt)?$/i;
const DOCUMENT_STEM = /^(?:read_?me|licen[cs]e|copying|copyright|change(?:log|s)|contributing|news)$/i;
const ARCHIVE = /\.(?:zip|7z|rar|tar|tgz|gz|bz2|xz|zst)$/i;
/** Languages that the reader of source code lacks. */
const OTHER_CODE = /\.(?:css|p[lm]|hs|elm|clj[sc]?|exs?|zig|nim|sh|bat)$/i;
/** Those of level files that no format claims. */
const DATA = /^(?:|\.(?:lvl|lev|level|map|stage|dat|csv|tsv|ya?ml|toml|ini|tscn|tres|ldtk))$/;
/** Files that projects keep beside their data, and that may well be empty. */
const SUPPORT_STEM =
  /^(?:package|composer|manifest|(?:[tj]s)?config|settings?|options|preferences|meta(?:data)?|index|requirements|cmakelists|makefile|dockerfile|robots|version|notes?|todo|credits|authors|licen[cs]e|copying|read_?me|(?:high)?scores?|saves?|progress|log|report|results?|output|resume|shard)(?:[-_]?\d+|-dev)?(?:\.|$)/i;
const SUPPORT_MODULE = /^(?:__\w+__|main|mod|lib|init|utils?|types|conftest|setup)\./i;
const NUMBERED_LEVEL = /^(?:level|stage|puzzle)[ _-]?\d+(?:\.txt)?$/i;
const LEVEL_STEM = /^(?:(?:level|stage|puzzle|map)(?:s|[ _-]?\d+)|level)$/i;
const LEVEL_FOLDER = /^(?:.*\/)?(?:level|stage|puzzle|map)s(?=(?:\/[^/]+){0,2}$)/i;

/** In lower case, with its dot; empty if there is none. `screen.1` and `screen.2` have the same. */
export function extensionKeyOf(file: string): string {
  return posix
    .extname(file)
    .toLowerCase()
    .replace(/^\.\d+$/, '.0');
}

export function stemOf(file: string): string {
  return posix.basename(file).split('.')[0];
}

/** Why the file need not even be opened, if its name says so. */
export function skipReasonOfName(file: string): SkipReason | undefined {
  if (hasLevelExtension(file)) return undefined;
  if (MEDIA.test(file)) return 'media';
  if (GENERATED.test(`/${file}`)) return 'generated';
  const name = posix.basename(file);
  if (README.test(name) || (isMarkup(file) && /^read_?me/i.test(name))) return 'document';
  return isMarkup(file) && DOCUMENT_STEM.test(stemOf(file)) ? 'document' : undefined;
}

/** Such as `LICENSE` or `changes.txt`, which may also be a level that is named by its title. */
export function isNamedAsDocument(file: string): boolean {
  return ['', '.txt'].includes(extensionKeyOf(file)) && DOCUMENT_STEM.test(stemOf(file));
}

/** The file holds levels or is broken, whatever is in it. */
export function mustHoldLevels(file: string): boolean {
  return hasLevelExtension(file) || NUMBERED_LEVEL.test(posix.basename(file));
}

/** Such as `levels.js` or `map3.json`. It may be code that only loads levels. */
export function isNamedForLevels(file: string): boolean {
  return mustHoldLevels(file) || LEVEL_STEM.test(stemOf(file));
}

/** The nearest of the three folders around the file that has a name such as `levels`. */
export function levelFolderOf(file: string): string | undefined {
  return LEVEL_FOLDER.exec(posix.dirname(file))?.[0];
}

export function isMarkup(file: string): boolean {
  return MARKUP.test(file);
}

export function isLog(file: string): boolean {
  return /\.log$|(?:^|[/_-])log\.txt$/i.test(file);
}

export function isCode(file: string): boolean {
  return formatOfName(file)?.name === 'source' || OTHER_CODE.test(file);
}

/** Games keep levels in files of this extension, among other things. */
export function isData(file: string): boolean {
  return !isCode(file) && (formatOfName(file) !== undefined || DATA.test(extensionKeyOf(file)));
}

export function isArchive(file: string): boolean {
  return ARCHIVE.test(file);
}

/** `cave.txt` for `cave.txt.gz`. */
export function unpackedName(file: string): string {
  return file.replace(ARCHIVE, '');
}

export function isSupportFile(file: string): boolean {
  const name = posix.basename(file);
  return SUPPORT_STEM.test(name) || /\.(?:config|schema)\./i.test(name) || (isCode(file) && SUPPORT_MODULE.test(name));
}
