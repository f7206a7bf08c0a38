// The rules whose faults are found while a text is read: by the readers, the walk of a folder, or `check/lint-note.ts`.

import type { Rule } from '../rule.ts';

export const syntax = {
  name: 'syntax',
  description: 'The file is not well formed, or holds no level.',
  severity: 'error',
  dataFault: 'fatal',
  stage: 'read',
} as const satisfies Rule;

export const unreadFile = {
  name: 'unread-file',
  description: 'A file must hold levels, or shows a board, and they cannot be read.',
  severity: 'error',
  dataFault: 'fatal',
  stage: 'read',
} as const satisfies Rule;

export const missingLevels = {
  name: 'missing-levels',
  description: 'Files hold fewer levels than the config declares.',
  severity: 'error',
  dataFault: 'fatal',
  stage: 'read',
} as const satisfies Rule;

export const otherRules = {
  name: 'other-rules',
  description: 'The level belongs to another game than classic Sokoban.',
  severity: 'error',
  dataFault: 'fatal',
  stage: 'read',
} as const satisfies Rule;

export const tooLarge = {
  name: 'too-large',
  description: 'A board or a file is past a size limit.',
  severity: 'error',
  dataFault: 'fatal',
  stage: 'read',
} as const satisfies Rule;

export const unknownSymbol = {
  name: 'unknown-symbol',
  description: 'A board holds a tab, or a character that its dialect does not have.',
  severity: 'error',
  dataFault: 'fatal',
  stage: 'read',
} as const satisfies Rule;

export const ambiguousDialect = {
  name: 'ambiguous-dialect',
  description: 'The symbols of a board have no single reading.',
  severity: 'error',
  dataFault: 'fatal',
  stage: 'read',
} as const satisfies Rule;

export const badLintNote = {
  name: 'bad-lint-note',
  description: 'A Lint: note has a flag, a rule or a value that is not valid.',
  severity: 'error',
  stage: 'read',
} as const satisfies Rule;

export const sizeAttribute = {
  name: 'size-attribute',
  description: "A level's stated size, or its first row, disagrees with its rows.",
  severity: 'warning',
  stage: 'read',
} as const satisfies Rule;

export const encoding = {
  name: 'encoding',
  description: 'Some bytes of the file do not decode.',
  severity: 'warning',
  stage: 'read',
} as const satisfies Rule;
