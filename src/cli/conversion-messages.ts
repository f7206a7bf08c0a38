// What `convert` and `solve --format sok` show to a person.
import type { Change, Conversion } from '../formats/convert.ts';
import type { ConvertTarget } from '../run/convert-target.ts';
import { safeLines, safePath, withoutControls } from '../safe-text.ts';
import { count } from '../wording.ts';

const LEVELS_NAMED = 5;

/** Says why the pack was refused, or what did not carry over as it was. */
export function explainConversion(file: string, { refusals, changes }: Conversion): void {
  for (const { line, column, message } of refusals) say(`${file}:${line}:${column}: error: ${message}`);
  for (const change of changes) say(`${file}: ${describeChange(change)}`);
}

/** A pack's text for a terminal, or for a pipe or device that may lead to one. Only a plain file gets it as it is. */
export function textFor(target: ConvertTarget, file: string, text: string): string {
  if (target.isPlainFile) return text;
  if (target.isTerminal) return safeLines(text);
  const safe = withoutControls(text);
  if (safe !== text)
    say(`${file}: warning: Control characters are written out, as \\x1b. Write to a file to keep them.`);
  return safe;
}

export function say(line: string): void {
  process.stderr.write(`${safePath(line)}\n`);
}

function describeChange({ message, levels, isLoss }: Change): string {
  const listed = levels.slice(0, LEVELS_NAMED).join(', ');
  const which =
    levels.length > LEVELS_NAMED
      ? `${count(levels.length, 'level')}: ${listed}, …`
      : `level${levels.length > 1 ? 's' : ''} ${listed}`;
  return `${isLoss ? 'warning' : 'note'}: ${message}${levels.length > 0 ? ` (${which})` : ''}.`;
}
