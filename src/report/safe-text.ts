// Control characters, line separators, and the marks that reorder the text around them.
const UNSAFE = /[^\x20-\x7e\xa0-\u2027\u202f-\u2065\u206a-\uffff]/g;
const SHORT_ESCAPES: Record<string, string> = { '\n': '\\n', '\r': '\\r', '\t': '\\t' };

function escapeOf(character: string): string {
  const code = character.charCodeAt(0).toString(16);
  return SHORT_ESCAPES[character] ?? (code.length <= 2 ? `\\x${code.padStart(2, '0')}` : `\\u${code}`);
}

/** A user's text as one line that cannot steer a terminal: control characters are written out, as `\n` or `\x1b`. */
export function safeText(text: string): string {
  return text.replace(UNSAFE, escapeOf);
}

/** The same for text that keeps its line breaks. */
export function safeLines(text: string): string {
  return text.split('\n').map(safeText).join('\n');
}
