// Bundles the command into dist/bin, because finding, reading and compiling hundreds of modules would take several
// times longer than solving a small level. The library in dist is the type checker's plain output.
import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { build, type OutputAsset, type OutputChunk, type Plugin } from 'rolldown';
import { globSync } from 'tinyglobby';
import * as editorAssets from './src/editor/assets.ts';
import * as reportAssets from './src/report/html/assets.ts';

/** The tests name a folder of their own. */
const DIST = process.argv[2] ?? 'dist';
const BIN = `${DIST}/bin`;
/** Workers land beside the chunks that start them, as they lie beside those modules in `src`. */
const ENTRIES = ['src/cli/main.ts', ...globSync('src/**/*-worker.ts')];
/**
 * What every run needs lies in few chunks, since each file costs start-up time. A chunk also takes what its modules
 * import. Within `solver`, the inner loops reach functions and constants directly; a worker needs only the first two.
 */
const CHUNKS = [
  { name: 'solver', test: /src[\\/]((game|board|solver)[\\/]|safe-exit)/ },
  // Only `verify` needs that file, which brings the checker of certificates.
  { name: 'check', test: /src[\\/](lint|check)[\\/](?!verify-level)/ },
  { name: 'run', test: /(report-run|cli[\\/]config|level-source|inputs|interrupt)\.ts/ },
];
/** Runs that between them call the code which a quick job needs. */
const REHEARSALS = [
  ['levels/tutorial-o.txt'],
  ['levels/tutorial-xyz.txt', '--format', 'jsonl'],
  ['lint', 'levels/graded.xsb', '--level', '1-5'],
];

/** From source, these modules bundle a page when they are imported. The package holds the results instead. */
const BUILT_ASSETS = new Map([
  ['report/html/assets', moduleOf(reportAssets)],
  ['editor/assets', moduleOf(editorAssets)],
]);

function moduleOf(assets: Record<string, string>): string {
  return Object.entries(assets)
    .map(([name, text]: [string, string]): string => `export const ${name} = ${JSON.stringify(text)};\n`)
    .join('');
}

const withBuiltAssets: Plugin = {
  name: 'page-assets',
  load: (id: string): string | undefined =>
    BUILT_ASSETS.get(/.*\/src\/(.*)\.ts$/.exec(id.replaceAll('\\', '/'))?.[1] ?? ''),
};

/** The encoding tables are half of all the bytes, and are required only for a file that needs them. */
const withJsonApart: Plugin = {
  name: 'json-apart',
  resolveId(path: string, importer = ''): { id: string; external: true } | undefined {
    if (!path.endsWith('.json')) return undefined;
    const source = JSON.stringify(JSON.parse(readFileSync(resolve(dirname(importer), path), 'utf8')));
    this.emitFile({ type: 'asset', fileName: basename(path), source });
    return { id: `./${basename(path)}`, external: true };
  },
};

/** Node loads a dozen modules for each of these. Commander wants the first only for subcommands that are programs. */
const LIGHTER_MODULES: Record<string, string> = {
  'light:child_process': "module.exports = { spawn: (...args) => require('node:child_process').spawn(...args) };",
  'light:performance':
    'export default { now() { const time = process.hrtime(); return time[0] * 1e3 + time[1] / 1e6; } };',
};

const withLighterModules: Plugin = {
  name: 'lighter-modules',
  resolveId(path: string, importer = ''): string | undefined {
    if (path === 'node:child_process' && /[\\/]commander[\\/]/.test(importer)) return 'light:child_process';
    return path in LIGHTER_MODULES ? path : undefined;
  },
  load: (id: string): string | undefined => LIGHTER_MODULES[id],
};

async function bundle(): Promise<void> {
  const { output } = await build({
    input: ENTRIES,
    platform: 'node',
    tsconfig: 'tsconfig.json',
    // Piscina finds its own worker script by path.
    external: ['piscina'],
    // The UMD build of jsonc-parser hides its own requires from a bundler.
    resolve: { alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' } },
    plugins: [withBuiltAssets, withJsonApart, withLighterModules],
    transform: { inject: { performance: 'light:performance' } },
    makeAbsoluteExternalsRelative: false,
    output: {
      dir: BIN,
      cleanDir: true,
      // CommonJS starts several milliseconds sooner than Node's loader of ES modules.
      format: 'cjs',
      strict: true,
      dynamicImportInCjs: false,
      entryFileNames: '[name]-[hash].js',
      codeSplitting: { groups: CHUNKS },
      comments: false,
      // Less text is read sooner, and ASCII needs no decoding. Names stay, for profiles.
      minify: { compress: false, mangle: false, codegen: { asciiOnly: true } },
    },
  });
  const chunks = output.filter((file: OutputChunk | OutputAsset): file is OutputChunk => file.type === 'chunk');
  for (const { isEntry, name, fileName } of chunks) if (isEntry) writeEntry(name, fileName);
  writeLicences(chunks.flatMap(({ moduleIds }: OutputChunk): string[] => moduleIds));
  copyFileSync('src/cli/chunk-loader.cjs', `${BIN}/chunk-loader.cjs`);
  writeFileSync(`${BIN}/package.json`, '{ "type": "commonjs" }\n');
}

function writeEntry(name: string, chunkFile: string): void {
  const code = `#!/usr/bin/env node\nmodule.exports = require('./chunk-loader.cjs').load('./${chunkFile}');\n`;
  writeFileSync(`${BIN}/${name}.js`, code, { mode: 0o755 });
}

function writeLicences(modules: readonly string[]): void {
  const folders = modules.flatMap(
    (id: string): string[] => /^.*node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+/.exec(id) ?? [],
  );
  const texts = [...new Set(folders)].flatMap((cwd: string): string[] =>
    globSync('LICENSE*', { cwd, absolute: true }).map(
      (file: string): string => `== ${basename(cwd)}\n\n${readFileSync(file, 'utf8')}`,
    ),
  );
  writeFileSync(`${BIN}/THIRD-PARTY-LICENSES.txt`, texts.join('\n'));
}

function keepBytecode(): void {
  const main = resolve(BIN, 'main.js');
  const loader = JSON.stringify(resolve(BIN, 'chunk-loader.cjs'));
  const script = `process.on('exit', require(${loader}).saveBytecode); require(process.argv[1]);`;
  for (const args of REHEARSALS) execFileSync(process.execPath, ['--eval', script, '--', main, ...args, '--no-config']);
}

for (const [path, code] of BUILT_ASSETS) {
  mkdirSync(dirname(`${DIST}/${path}`), { recursive: true });
  writeFileSync(`${DIST}/${path}.js`, code);
}
await bundle();
keepBytecode();
