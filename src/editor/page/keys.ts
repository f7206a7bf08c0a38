import type { Direction } from '../../game/level.ts';

export const ARROWS: Readonly<Partial<Record<string, Direction>>> = {
  ArrowLeft: 0,
  ArrowUp: 1,
  ArrowRight: 2,
  ArrowDown: 3,
};
