import type { Rule } from '../rule.ts';

/** The readers find it, before they expand or store anything. */
export const tooLarge = {
  name: 'too-large',
  description: 'A board or a file is past a size limit.',
  severity: 'error',
  dataFault: 'fatal',
} as const satisfies Rule;
