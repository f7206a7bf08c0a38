import type { Rule } from '../rule.ts';

/** The readers find it, since only they see the text. */
export const unknownSymbol = {
  name: 'unknown-symbol',
  description: 'A board holds a tab, or a character that its dialect does not have.',
  severity: 'error',
  dataFault: 'fatal',
} as const satisfies Rule;
