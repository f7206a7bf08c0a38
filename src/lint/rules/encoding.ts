import type { Rule } from '../rule.ts';

/** The readers find it, since only they see the bytes. */
export const encoding = {
  name: 'encoding',
  description: 'Some bytes of the file do not decode.',
  severity: 'warning',
} as const satisfies Rule;
