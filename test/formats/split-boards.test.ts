import { expect, test } from 'vitest';
import { levelsOf, lines, placesOf, SIMPLE } from './support.ts';

const faultsOf = (...rows) => levelsOf(lines(...rows)).map((level) => placesOf(level.faults));
const ROWS = ['######', '#    #', '#@$  #', '#  # #', '#   .#', '######'];

test.each(['', ' ', '; a remark'])('%j anywhere in a board is named, and shifts no level', (intruder) => {
  for (let at = 1; at < ROWS.length; at++) {
    expect(faultsOf(...ROWS.toSpliced(at, 0, intruder), '', ...SIMPLE)).toEqual([[`syntax ${at + 1}:1`], []]);
  }
});

test('a board with several breaks is still one level', () => {
  expect(faultsOf(...ROWS.toSpliced(4, 0, '', '').toSpliced(2, 0, ''), '', ...SIMPLE)).toEqual([['syntax 3:1'], []]);
});

test("a tutorial's stage is not played without its lower half", () => {
  expect(faultsOf('########', '# .. p #', '# oo   #', '', '#      #', '########')).toEqual([['syntax 4:1']]);
});

test.each([
  [
    'notches that face each other',
    ['#######', '#@$. ##', '# ### #', '### ###', '', '### ###', '# ### #', '# $.  #', '#######'],
  ],
  ['a gap above a level with no player', ['######', '#@$ .#', '### ##', '', '######', '# $ .#', '######']],
  ['open stages with a rule between them', ['#####', '#po.#', '#   #', '', '#####', '', '#   #', '#.op#', '#####']],
])('%s leave two levels', (_, rows) => {
  expect(faultsOf(...rows)).toEqual([[], []]);
});
