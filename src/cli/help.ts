/** The end of a command's help, from argument lines and what each does. Pass it to `addHelpText('after', …)`. */
export function examples(purposes: Record<string, string>): string {
  const lines = Object.entries(purposes).map(
    ([args, purpose]: [string, string]): string => `  # ${purpose}\n  sokoban-solve ${args}`,
  );
  return `\nExamples:\n${lines.join('\n\n')}`;
}
