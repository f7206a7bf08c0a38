import type { findObstacles } from '../analysis/analyse.ts';
import type { Level } from '../game/level.ts';

/** A level with what plainly stands in the way of solving it: the subject of the rules that give reasons. */
export type Obstacles = ReturnType<typeof findObstacles> & { readonly level: Level };
