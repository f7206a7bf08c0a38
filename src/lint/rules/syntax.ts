import type { Rule } from '../rule.ts';

/** The readers find it, since only they see the text. */
export const syntax = {
  name: 'syntax',
  description: 'The file is not well formed, or holds no level.',
  severity: 'error',
  dataFault: 'fatal',
} as const satisfies Rule;
