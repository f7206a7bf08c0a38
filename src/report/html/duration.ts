export function duration(seconds: number): string {
  if (seconds >= 1) return `${seconds.toFixed(1)}\u00a0s`;
  return `${(seconds * 1000).toFixed(seconds < 0.01 ? 1 : 0)}\u00a0ms`;
}
