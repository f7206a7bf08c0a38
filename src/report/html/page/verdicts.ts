import { element } from './dom.ts';

export const VERDICTS = {
  invalid: { name: 'Invalid', sign: '!' },
  unsolvable: { name: 'Unsolvable', sign: '✕' },
  unknown: { name: 'Unknown', sign: '?' },
  solvable: { name: 'Solvable', sign: '✓' },
} as const;

/** A verdict's sign, which carries its meaning where colour cannot. */
export function sign(kind: string, text: string): HTMLElement {
  const made = element('span', `sign ${kind}`, text);
  made.ariaHidden = 'true';
  return made;
}
