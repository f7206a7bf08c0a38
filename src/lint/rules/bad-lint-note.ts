import type { Rule } from '../rule.ts';

/** Found while a level's notes are applied: see lint-note.ts. */
export const badLintNote = {
  name: 'bad-lint-note',
  description: 'A Lint: note has a flag, a rule or a value that is not valid.',
  severity: 'error',
} as const satisfies Rule;
