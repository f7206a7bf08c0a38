/** How much a grid is like a board. Each place where a grid may stand asks for one of these. */
export const Likeness = {
  none: 0,
  /** Enough where little but a board can stand: in a file of levels, or under a key such as `rows`. */
  possible: 1,
  /** Enough under a name such as `level1`. */
  likely: 2,
  /** Enough anywhere. */
  plain: 3,
} as const;

export type Likeness = (typeof Likeness)[keyof typeof Likeness];

/** A player, a box and a goal in a walled corridor. */
export const MIN_SIDE = 3;
