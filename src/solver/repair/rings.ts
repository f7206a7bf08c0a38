// A cell's ring is the three by three cells around it, as nine bits in rows of three.

import { type Bits, bitsFrom } from '../../board/bits.ts';

/** By direction: the bit of a ring for the neighbour on that side. */
export const SIDE_BITS = Int32Array.of(1 << 3, 1 << 1, 1 << 5, 1 << 7);

/**
 * By the ring of open cells: how a box there changes the floor's Euler characteristic, which is its regions less its
 * holes. A box that stands free makes a hole. One that joins walls or boxes takes away a way around them.
 */
export const EULER_CHANGE = Int8Array.from({ length: 512 }, (_: unknown, ring: number): number => {
  const countOpen = (...shapes: number[]): number =>
    shapes.filter((shape: number): boolean => (ring & shape) === shape).length;
  const sides = countOpen(...SIDE_BITS);
  const corners = countOpen(0b000_001_011, 0b000_100_110, 0b011_001_000, 0b110_100_000);
  return sides - corners - 1;
});

export function ringAround(cells: Bits, cell: number, stride: number): number {
  const above = bitsFrom(cells, cell - stride - 1, 3);
  const below = bitsFrom(cells, cell + stride - 1, 3);
  return above | (bitsFrom(cells, cell - 1, 3) << 3) | (below << 6);
}
