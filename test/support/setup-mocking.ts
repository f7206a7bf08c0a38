// Does what setup.ts does, but loads nothing before a test file's own mocks are in place.
import { vi } from 'vitest';

vi.mock('../../src/solver/portfolio/strategies.ts', async (importOriginal) => {
  const original = await importOriginal();
  (await import('./checking-proofs.ts')).checkProofsOf(original.STRATEGIES);
  return original;
});
