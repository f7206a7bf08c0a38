// The build replaces this module with the strings that it exports, so the package needs no bundler.
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';

function bundle(file: string): string {
  const entry = fileURLToPath(new URL(`./page/${file}`, import.meta.url));
  return buildSync({ entryPoints: [entry], bundle: true, minify: true, target: 'es2022', write: false }).outputFiles[0]
    .text;
}

export const script: string = bundle('main.ts');
export const style: string = bundle('style.css');
