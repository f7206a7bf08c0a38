export * from './browser.ts';
export { lint } from './library/node-lint.ts';
export { type SolvePackOptions, solvePack } from './library/solve-pack.ts';
