import { expect, test, vi } from 'vitest';
import { lint } from '../../src/index.ts';
import { DETOUR } from '../support/texts.ts';

vi.mock('../../src/solver/solve.ts', async (original) => ({
  ...(await original()),
  solving() {
    throw new Error('a bound above a solution');
  },
}));

test('lint rejects with an internal error', async () => {
  await expect(lint(DETOUR)).rejects.toThrow('a bound above a solution');
});
