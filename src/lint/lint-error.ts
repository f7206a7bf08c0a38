/** A fault in what the user asked for: a setting, a config file or a solutions file. The message says it all. */
export class LintError extends Error {
  override readonly name = 'LintError';
}

/** A failed file operation, without the code and the system call that Node puts around its cause. */
export function fileFailure(verb: 'read' | 'write', path: string, error: unknown): LintError {
  const cause = (error as Error).message.replace(/^E[A-Z]+: ([^,]+).*/s, '$1');
  return new LintError(`cannot ${verb} ${path}: ${cause}`);
}
