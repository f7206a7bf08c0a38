// Only the modules named `assets.ts` import this, and the build replaces those.
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';

/** A script or a style sheet, with all that it imports, as one text. */
export function bundleForPage(path: string, base: string): string {
  const entryPoints = [fileURLToPath(new URL(path, base))];
  return buildSync({ entryPoints, bundle: true, minify: true, target: 'es2022', write: false }).outputFiles[0].text;
}
