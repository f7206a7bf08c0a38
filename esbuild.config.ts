import { build, type OnLoadResult, type Plugin, type PluginBuild } from 'esbuild';
import * as pageAssets from './src/report/html/assets.ts';

// From source, that module bundles the report's page when it is imported. The package holds the result instead.
const builtAssets = Object.entries(pageAssets)
  .map(([name, text]: [string, string]): string => `export const ${name} = ${JSON.stringify(text)};\n`)
  .join('');
const withBuiltAssets: Plugin = {
  name: 'page-assets',
  setup(bundler: PluginBuild): void {
    bundler.onLoad({ filter: /report[\\/]html[\\/]assets\.ts$/ }, (): OnLoadResult => ({ contents: builtAssets }));
  },
};
await build({ entryPoints: ['src/report/html/assets.ts'], outdir: 'dist/report/html', plugins: [withBuiltAssets] });

// The command is a bundle, because finding and loading many small modules would take longer than solving a small level.
await build({
  // Workers land beside the chunks that start them, as they lie beside those modules in `src`.
  entryPoints: ['src/cli/main.ts', 'src/**/*-worker.ts'],
  entryNames: '[name]',
  outdir: 'dist/bin',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  // Piscina finds its own worker script by path.
  external: ['piscina'],
  // The UMD build of jsonc-parser hides its own requires from a bundler.
  alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' },
  banner: {
    js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
  },
  plugins: [withBuiltAssets],
  logOverride: { 'empty-glob': 'silent' },
});
