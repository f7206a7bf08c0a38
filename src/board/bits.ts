/** A set of small integers, 32 to a word. The loops here beat the built-in methods on sets of a few words. */
export type Bits = Int32Array;

export function has(bits: Bits, member: number): boolean {
  return (bits[member >> 5] & (1 << member)) !== 0;
}

export function include(bits: Bits, member: number): void {
  bits[member >> 5] |= 1 << member;
}

export function exclude(bits: Bits, member: number): void {
  bits[member >> 5] &= ~(1 << member);
}

export function toggle(bits: Bits, member: number): void {
  bits[member >> 5] ^= 1 << member;
}

export function clear(bits: Bits): void {
  for (let word = 0; word < bits.length; word++) bits[word] = 0;
}

export function copy(target: Bits, source: Bits): void {
  for (let word = 0; word < target.length; word++) target[word] = source[word];
}

/** Sets `target` to the members of `from` that `taken` lacks. */
export function subtract(target: Bits, from: Bits, taken: Bits): void {
  for (let word = 0; word < target.length; word++) target[word] = from[word] & ~taken[word];
}

/** Adds the members of `added` to `target`. */
export function unite(target: Bits, added: Bits): void {
  for (let word = 0; word < target.length; word++) target[word] |= added[word];
}

/** The `count` bits from the member `start` on, which must be fewer than 32. */
export function bitsFrom(bits: Bits, start: number, count: number): number {
  const word = start >> 5;
  const shift = start & 31;
  const low = bits[word] >>> shift;
  return (shift + count <= 32 ? low : low | (bits[word + 1] << (32 - shift))) & ((1 << count) - 1);
}

export function lowestBit(word: number): number {
  return 31 - Math.clz32(word & -word);
}

/** The lowest member, or -1 of an empty set. */
export function first(bits: Bits): number {
  for (let word = 0; word < bits.length; word++) if (bits[word] !== 0) return (word << 5) + lowestBit(bits[word]);
  return -1;
}

export function bitCount(word: number): number {
  const pairs = (word - ((word >>> 1) & 0x55555555)) | 0;
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

export function members(bits: Bits): number[] {
  const found: number[] = [];
  for (let word = 0; word < bits.length; word++) {
    for (let rest = bits[word]; rest !== 0; rest &= rest - 1) found.push((word << 5) + lowestBit(rest));
  }
  return found;
}
