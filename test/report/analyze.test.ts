import { parseXml } from '@rgrove/parse-xml';
import { expect, test } from 'vitest';
import { project } from '../support/cli.ts';

const LEVEL = '#######\n#*    #\n# @$ .#\n#     #\n#######\n';
const PACK = `${LEVEL}Title: <b>&\x1b"\n\n######\n#  $ #\n#@  .#\n######\n\n#####\n#@$ #\n#####\n`;
const analyze = (text, format) => project({ 'level.xsb': text }).run(`analyze level.xsb --format ${format}`);

test('text marks dead squares and what the solution never uses', () => {
  const { status, stdout } = analyze(LEVEL, 'text');
  expect(status).toBe(0);
  expect(stdout.replace(/\d+ units/, 'N units')).toBe(`level.xsb, level 1

  Dead squares: x    Never used: ~ floor, = box
  #######            #######
  #*xxxx#            #=~~~~#
  #x@$ .#            #~@$ .#
  #xxxxx#            #~~~~~#
  #######            #######

  Size            7×5, 15 floor squares, 10 dead
  Boxes           2
  Starting bound  2 pushes
  Verdict         solvable: 2 pushes (minimum), 2 moves
  This solution   1 box line, 1 box change, 0 pushes away
  Never used      10 floor squares, 1 box
  Solver's work   N units

`);
});

test('JSON has the facts of each valid level', () => {
  const { status, stdout } = analyze(PACK, 'json');
  const [solvable, unsolvable, invalid] = JSON.parse(stdout).records.map(({ analysis }) => analysis);
  expect(solvable).toEqual({
    width: 7,
    height: 5,
    rows: LEVEL.trim().split('\n'),
    floor: 15,
    boxes: 2,
    goals: 2,
    deadSquares: [9, 10, 11, 12, 15, 22, 23, 24, 25, 26],
    startingLowerBound: 2,
    unusedFloor: [9, 10, 11, 12, 15, 22, 23, 24, 25, 26],
    unusedBoxes: [8],
    boxLines: 1,
    boxChanges: 1,
    pushesAway: 0,
  });
  expect([unsolvable.startingLowerBound, unsolvable.unusedFloor, invalid, status]).toEqual([
    null,
    undefined,
    undefined,
    1,
  ]);
});

test('SVG is well formed, with a panel for each level and titles as text', () => {
  const { stdout } = analyze(PACK, 'svg');
  const { text } = parseXml(stdout).root;
  expect(text).toContain('level 1 "<b>&\\x1b""');
  expect(text).toMatch(/dead-box[\s\S]*box-goal-count/);
  expect(stdout.match(/href="#player"/g)).toHaveLength(3);
});

test('text and SVG show a spike across the pack', () => {
  const corridor = (pushes) => `${'#'.repeat(pushes + 4)}\n#@$${' '.repeat(pushes - 1)}.#\n${'#'.repeat(pushes + 4)}\n`;
  const pack = [1, 2, 14, 3, 4].map(corridor).join('\n');
  expect(analyze(pack, 'text').stdout).toContain(`Across the pack

  Pushes          ▂▂█▃▃  max 14, level 3
                    ^
`);
  const { stdout } = analyze(pack, 'svg');
  expect(parseXml(stdout).root.text).toContain('max 14, level 3');
  const [row] = stdout.match(/data-measure="pushes".*?<\/g>/);
  expect(row.match(/(?<=spike-bar.*?<title>)[^<]+/g)).toEqual(['Pushes: 14, level 3']);
  expect(row.match(/plain-bar/g)).toHaveLength(4);
});
