const SLAB_BYTES = 64 * 1024;

let slab = new ArrayBuffer(0);
let used = 0;

/**
 * Zeroed bytes for short-lived work. A buffer of its own costs more than the check of a small board, so small arrays
 * are cut from a shared one. No byte is handed out twice.
 */
export function scratchBytes(length: number): Uint8Array {
  if (length > SLAB_BYTES / 8) return new Uint8Array(length);
  if (used + length > slab.byteLength) {
    slab = new ArrayBuffer(SLAB_BYTES);
    used = 0;
  }
  used += length;
  return new Uint8Array(slab, used - length, length);
}
