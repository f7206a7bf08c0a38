import { fileFailure } from '../lint/lint-error.ts';

export const EXIT = {
  ok: 0,
  /** A problem other than `undecided` is an error. */
  errors: 1,
  /** Wrong usage, a path or level that does not exist or cannot be read, or an internal failure. */
  usage: 2,
  /** The only errors are `undecided`. */
  undecided: 3,
  interrupted: 130,
} as const;

/** A fault in what the user asked for. Its message is printed as it is, and the exit code is `EXIT.usage`. */
export class UsageError extends Error {}

/** A failed file operation as a message, such as `cannot read a.xsb: permission denied`. */
export function fileError(verb: 'read' | 'write', path: string, error: unknown): UsageError {
  return new UsageError(fileFailure(verb, path, error).message);
}
