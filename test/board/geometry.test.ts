import { expect, test } from 'vitest';
import { exclude, has, members } from '../../src/board/bits.ts';
import { Grid } from '../../src/board/grid.ts';
import { Stances } from '../../src/board/stances.ts';
import { ConnectivityDelta } from '../../src/solver/connectivity-delta.ts';
import { seededRandom } from '../support/random-levels.ts';

// Rows shorter and longer than a word, and those on the boundary.
const WIDTHS = [1, 2, 7, 30, 31, 32, 33, 63, 64, 70];

function plainFlood(grid, open, start) {
  const region = new Set([start]);
  for (const cell of region) for (const step of grid.offsets) if (has(open, cell + step)) region.add(cell + step);
  return [...region].sort((a, b) => a - b);
}

/** A random connected floor. */
function floorOf(width, random) {
  const height = 2 + Math.floor(random() * 7);
  const grid = new Grid(width, height);
  const all = Array.from(
    { length: width * height },
    (_, i) => grid.origin + Math.floor(i / width) * grid.stride + (i % width),
  );
  const start = all[Math.floor(random() * all.length)];
  const open = grid.cellSet(all.filter((cell) => cell === start || random() < 0.72));
  return { grid, open, start, cells: plainFlood(grid, open, start) };
}

test.each(WIDTHS)('flood fill and neighbours agree with plain loops at width %i', (width) => {
  const random = seededRandom(width);
  for (let round = 0; round < 100; round++) {
    const { grid, open, start, cells } = floorOf(width, random);
    const region = grid.cellSet();
    grid.flood(region, open, start);
    expect(members(region)).toEqual(cells);
    const touching = open.map((word, at) => (word === 0 ? 0 : word & grid.neighbours(region, at)));
    expect(members(touching)).toEqual(cells.length > 1 ? cells : []);
  }
});

test.each(WIDTHS)("a box's sides connect as plain flood fills say at width %i", (width) => {
  const random = seededRandom(width);
  for (let round = 0; round < 8; round++) {
    const { grid, start, cells } = floorOf(width, random);
    const floor = grid.cellSet(cells);
    const stances = new Stances(grid, floor, start);
    const split = new ConnectivityDelta(grid);
    for (const box of cells.length > 1 ? cells.filter(() => random() < 40 / cells.length) : []) {
      const open = floor.slice();
      exclude(open, box);
      const sides = [...grid.offsets].map((step) => box + step).filter((cell) => has(open, cell));
      const parts = new Map(sides.map((side) => plainFlood(grid, open, side)).map((part) => [part[0], part]));
      const stancesByPart = [...parts.values()].map((part) => [...new Set(part.map((cell) => stances.at(box, cell)))]);
      expect(stancesByPart.map((found) => found.length)).toEqual(stancesByPart.map(() => 1));
      expect(stancesByPart.flat().sort((a, b) => a - b)).toEqual(stances.on(box));
      expect(split.partsAround(box, sides[0], floor, open)).toBe(parts.size);
      expect(members(split.region)).toEqual(plainFlood(grid, open, sides[0]));
    }
  }
});
