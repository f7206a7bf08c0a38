import type { Rule } from '../rule.ts';

/** The readers find it, since only they see the text. */
export const ambiguousDialect = {
  name: 'ambiguous-dialect',
  description: 'The symbols of a board have no single reading.',
  severity: 'error',
  dataFault: 'fatal',
} as const satisfies Rule;
