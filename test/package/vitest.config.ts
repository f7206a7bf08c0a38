import { defineConfig } from 'vitest/config';

// Apart from the other tests, because installing needs a registry and builds the package twice.
export default defineConfig({
  test: { include: ['test/package/installed.ts'], testTimeout: 120_000, hookTimeout: 300_000 },
});
