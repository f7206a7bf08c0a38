// Control characters, line separators, the marks that reorder the text around them, what XML cannot hold, and the `##[`
// with which a line of a CI log may hold a command.
const UNSAFE = /[^\x20-\x7e\xa0-\u2027\u202f-\u2065\u206a-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]|(?<=##)\[/gu;
/** A much quicker test that plain ASCII passes. */
const SUSPECT = /[^\x20-\x7e]|##\[/;
const SHORT_ESCAPES: Record<string, string> = { '\n': '\\n', '\r': '\\r', '\t': '\\t' };

function hexOf(character: string, digits: number): string {
  return character.charCodeAt(0).toString(16).padStart(digits, '0');
}

function escapeOf(character: string): string {
  return SHORT_ESCAPES[character] ?? (character <= '\xff' ? `\\x${hexOf(character, 2)}` : unicodeEscapeOf(character));
}

function unicodeEscapeOf(character: string): string {
  return `\\u${hexOf(character, 4)}`;
}

/** A user's text as one line that cannot steer a terminal: control characters are written out, as `\n` or `\x1b`. */
export function safeText(text: string): string {
  return SUSPECT.test(text) ? text.replace(UNSAFE, escapeOf) : text;
}

/** The same for text that keeps its line breaks. */
export function safeLines(text: string): string {
  return text.split('\n').map(safeText).join('\n');
}

/** A file's text with only its control characters written out, so that it stays a valid file of its format. */
export function withoutControls(text: string): string {
  return text.replace(/(?![\t\n\r])\p{Cc}/gu, (control: string): string =>
    control < ' ' ? escapeOf(control) : unicodeEscapeOf(control),
  );
}

/** A path that may start a line, where GitHub would take a leading `::` for a command. */
export function safePath(path: string): string {
  return safeText(/^\s*::/.test(path) ? `./${path}` : path);
}

/** JSON on one line that is safe to show on a terminal, and parses to the same value. */
export function safeJson(value: unknown): string {
  const json = JSON.stringify(value);
  return SUSPECT.test(json) ? json.replace(UNSAFE, unicodeEscapeOf) : json;
}
