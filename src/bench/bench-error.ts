/** A benchmark cannot be run as it was asked for. */
export class BenchError extends Error {
  override readonly name = 'BenchError';
}
