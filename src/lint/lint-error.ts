/** A fault in what the user asked for: a setting, a config file or a solutions file. The message says it all. */
export class LintError extends Error {
  override readonly name = 'LintError';
}
