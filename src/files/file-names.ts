// What the name of a file or folder that a walk meets says about it. All paths have forward slashes.
import { posix } from 'node:path';
import { CONFIG_FILE } from '../config/config.ts';
import { formatOfName, hasLevelExtension } from '../formats/format-table.ts';
import type { SkipReason } from './skipped.ts';

const MEDIA =
  /\.(?:png|jpe?g|gif|bmp|webp|avif|svgz?|ico|icns|tga|tiff?|x[pb]m|p[bgp]m|psd|xcf|kra|ase|aseprite|dds|ktx2?|exr|hdr|pdf|eps|wav|ogg|mp[34]|flac|aac|m4a|opus|midi?|xm|webm|mov|avi|ttf|otf|woff2?|eot|fbx|glb|gltf|blend|obj|exe|dll|so|dylib|[ao]|lib|pdb|class|jar|py[cod]|mo|wasm|node|apk)$/i;
/** What engines, editors, build tools and desktops keep beside the files that they work on. */
const SIDECAR =
  /\.(?:[cm]?[jt]s|css)\.map$|\.(?:lock|tsbuildinfo|meta|import|uid|remap|anim|controller|resx|pbxproj|vcxproj|filters|iml|tlog|fnt|atlas|dtd|xsd|tiled-(?:project|session))$|[-.]lock\.(?:json|yaml)$|\/(?:go\.sum|thumbs\.db|desktop\.ini)$/i;
const MARKUP = /\.(?:md|mdx|markdown|rst|adoc|org|tex|docbook)$/i;
/** With markup any ending will do, as in `README_zh.md`. In plain text only a language, since `readme-first.txt` may be a level. */
const README = /^read_?me(?:(?:[-_.][a-z]{2}(?:[-_][a-z]{2})?)?(?:\.txt)?|.*\.(?:md|rst|html?))$/i;
const LICENCE = /^(?:licen[cs]e|copying|copyright|changelog|authors|credits|notice)(?:\.txt)?$/i;
const BUILD_FILE =
  /^(?:(?:package|composer|[tj]sconfig[\w.]*)\.json|(?:cmakelists|requirements)\.txt|(?:make|docker)file|(?:cargo|pyproject)\.toml|go\.mod|pom\.xml|project\.godot|.*\.(?:csproj|sln|asmdef))$/i;
const NUMBERED_LEVEL = /^(?:level|stage|puzzle)[ _-]?\d+(?:\.txt)?$/i;

/** Why the file need not even be opened, if its name says so. */
export function skipReasonOfName(file: string): SkipReason | undefined {
  const name = posix.basename(file);
  if (name === CONFIG_FILE) return 'own-file';
  if (MEDIA.test(name)) return 'media';
  if (SIDECAR.test(`/${name}`)) return 'generated';
  return README.test(name) ? 'document' : undefined;
}

/** The file holds levels or is broken, wherever it lies. */
export function mustHoldLevels(file: string): boolean {
  return hasLevelExtension(file) || NUMBERED_LEVEL.test(posix.basename(file));
}

export function isDocument(file: string): boolean {
  return MARKUP.test(file) || LICENCE.test(posix.basename(file));
}

/** A program's source, or a file that builds it. */
export function isCode(file: string): boolean {
  return formatOfName(file)?.isCode === true || BUILD_FILE.test(posix.basename(file));
}
