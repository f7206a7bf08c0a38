import { build } from 'esbuild';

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
  logOverride: { 'empty-glob': 'silent' },
});
