import type { Direction } from './level.ts';

/** The direction that a LURD letter of either case names. */
export function directionOf(letter: string): Direction | undefined {
  const lowerCase = letter.length === 1 ? letter.charCodeAt(0) | 0x20 : 0;
  for (let direction = 0; direction < 4; direction++) {
    if ('lurd'.charCodeAt(direction) === lowerCase) return direction as Direction;
  }
  return undefined;
}

export function letterOf(direction: number, pushes: boolean): string {
  return (pushes ? 'LURD' : 'lurd')[direction];
}

/** The keys for left, up, right and down: the community's letters, and those of the two tutorial games. */
export const KEY_LAYOUTS = { lurd: 'lurd', wasd: 'awds', wasz: 'awsz' } as const;
export type KeyLayout = keyof typeof KEY_LAYOUTS;

/** A LURD solution as key presses. */
export function toKeys(solution: string, layout: KeyLayout): string {
  return solution.replace(
    /[lurd]/gi,
    (letter: string): string => KEY_LAYOUTS[layout]['lurd'.indexOf(letter.toLowerCase())],
  );
}
