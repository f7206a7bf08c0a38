/** Such as `Level 3: The Cellar`. An untitled level has its number for a title, which need not be said twice. */
export function levelName(number: number, title: string): string {
  return title === '' || title === String(number) ? `Level ${number}` : `Level ${number}: ${title}`;
}
