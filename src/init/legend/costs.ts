// Readings of the symbols are compared by cost: what must be put down to accident if the reading is right.

/** One mistake in one level, such as a box too many or a box that is stuck. */
export const FAULT = 4;
/** A reading is sure if every other costs at least this much more. One broken level is never enough. */
export const MARGIN = 6;
/**
 * Going against a convention, such as `#` for a wall. Doing so for both box and goal still costs less than `MARGIN`.
 */
export const AGAINST_CONVENTION = 2;
/** Going against a name that the game itself gives to the symbol. */
export const AGAINST_NAME = 6;
/** Something that few games have, such as walls that are drawn otherwise inside a room. */
export const UNCOMMON = 2;
/** Something that hardly any game has, such as a second symbol for floor. */
export const RARE = 6;
