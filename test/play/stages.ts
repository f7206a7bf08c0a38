export const STAGE_O = '########\n# .. p #\n# oo   #\n#      #\n########\n';
export const STAGE_XYZ = '########\n# XX p #\n#  YY  #\n#      #\n########\n';

/** Sixty-four boxes far from their goals: plain BFS never ends on it, nor does a proof of its minimum moves. */
export function crowdedLevel() {
  const row = (middle) => `#${middle.padEnd(28)}#`;
  const boxes = Array.from({ length: 8 }, () => [row('  $ $ $ $ $ $ $ $   ........'), row('')]).flat();
  return `${['#'.repeat(30), row('@'), row(''), ...boxes, '#'.repeat(30)].join('\n')}\n`;
}
