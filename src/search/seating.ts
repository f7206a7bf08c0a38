import type { Lane } from './lanes.ts';

/** By lane: the threads of a team that run it. Each in turn goes to the thread with the least to do in its phase. */
export function seatsFor(lanes: readonly Lane[], teamSize: number): number[][] {
  const loads = { finding: new Array<number>(teamSize).fill(0), improving: new Array<number>(teamSize).fill(0) };
  return lanes.map(({ phase, share, onEverySeat }: Lane): number[] => {
    if (onEverySeat) return [...loads.finding.keys()];
    const load = loads[phase ?? 'finding'];
    const seat = load.indexOf(Math.min(...load));
    if (phase !== 'improving') loads.finding[seat] += share;
    if (phase !== 'finding') loads.improving[seat] += share;
    return [seat];
  });
}
