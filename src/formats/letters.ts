/** The letters of the world's scripts, near enough, for a regular expression. `\p{L}` costs milliseconds to compile. */
export const LETTER = 'A-Za-z\u00c0-\u1fff\u3040-\ud7ff';
