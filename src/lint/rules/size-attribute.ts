import type { Rule } from '../rule.ts';

/** The SLC reader finds it, and takes the sizes from the rows. */
export const sizeAttribute = {
  name: 'size-attribute',
  description: 'The sizes that an SLC file states disagree with its rows.',
  severity: 'warning',
} as const satisfies Rule;
