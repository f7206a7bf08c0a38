import type { TeamMemory } from './types.ts';

export function createTeamMemory(): TeamMemory {
  return { buffer: new SharedArrayBuffer(4) };
}
