import { safeText } from '../safe-text.ts';

/** A user's text, fit to stand in HTML or XML, between tags or in a quoted attribute. */
export function escapeMarkup(text: string): string {
  return safeText(text).replace(/[&<>"']/g, (character: string): string => `&#${character.charCodeAt(0)};`);
}
