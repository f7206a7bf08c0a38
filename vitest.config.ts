import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { globSync } from 'tinyglobby';
import { configDefaults, defineConfig } from 'vitest/config';

const ALL = 'test/**/*.test.ts';
/** To replace a module, Vitest must load `src` itself, in a new process for each file. */
const MOCKING = globSync(ALL).filter((file: string): boolean =>
  /\bvi\.(?:mock|doMock|resetModules)\(/.test(readFileSync(file, 'utf8')),
);

export default defineConfig({
  test: {
    maxWorkers: availableParallelism(),
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // Vitest cannot see which tests use a file that Node has loaded.
    forceRerunTriggers: [...configDefaults.forceRerunTriggers, '**/!(*.test).ts'],
    projects: [
      {
        extends: true,
        test: {
          name: 'plain',
          include: [ALL],
          exclude: MOCKING,
          setupFiles: ['test/support/setup.ts'],
          // These files share a few processes, so `src` is loaded and compiled only once in each.
          isolate: false,
          // Node loads all but the test files, since Vitest's loader makes every use of an import a call to a getter.
          server: { deps: { external: [/(?<!\.test|setup)\.ts$/] } },
          execArgv: ['--import', 'tsx'],
        },
      },
      { extends: true, test: { name: 'mocking', include: MOCKING, setupFiles: ['test/support/setup-mocking.ts'] } },
    ],
  },
});
