// Whenever a test runs the solver on its own thread, each penalty bound must have a certificate that passes.
import { afterAll, vi } from 'vitest';
import { STRATEGIES } from '../../src/solver/portfolio/strategies.ts';
import { checkProofsOf } from './checking-proofs.ts';

checkProofsOf(STRATEGIES);
// The next file runs in the same process.
afterAll(() => void vi.restoreAllMocks());
