import { readFileSync } from 'node:fs';
import { globSync } from 'tinyglobby';

export const PAGES = globSync(['*.md', 'docs/**/*.md']).sort();

export const read = (page) => readFileSync(page, 'utf8');

/** The code blocks of a text that are in one of these languages. */
export function blocksIn(text, ...languages) {
  return Array.from(text.matchAll(/^```(\w+)[^\n]*\n(.*?)^```/gms), ([, language, code]) => ({
    language,
    code,
  })).filter(({ language }) => languages.includes(language));
}

export const withoutTimes = (text) => text.replace(/ *\d+\.\d+ s/g, 'T');
