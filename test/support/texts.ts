const board = (...rows) => `${rows.join('\n')}\n`;

/** A level that takes exactly this many pushes. */
export const corridor = (pushes) =>
  board('#'.repeat(pushes + 4), `#@$${' '.repeat(pushes - 1)}.#`, '#'.repeat(pushes + 4));
export const DETOUR = board('#######', '#     #', '# #$  #', '#.    #', '#   @ #', '#######');
export const DEAD_BOX = board('######', '#  $ #', '#@  .#', '######');
export const STRAY = board('#######', '#@$ %.#', '#######');
/** Breadth-first search never finishes it. */
export const ENDLESS = board(
  '################',
  '#@             #',
  '#  $ $ $ $ $ $ #',
  '#              #',
  '#  $ $ $ $ $ $ #',
  '#              #',
  '#              #',
  '#              #',
  '#              #',
  '# ............ #',
  '################',
);

export const pack = (...levels) => levels.join('\n');
