import { BOX, DIRECTIONS, GOAL, type Level, neighbour, squaresWith, WALL } from '../../src/game/level.ts';

/** The exact minimum, or null for no solution. It prunes nothing and shares no code with the searches. */
export function plainBfs(level: Level, unit: 'pushes' | 'moves'): number | null {
  const isFloor = (square) => square >= 0 && !(level.squares[square] & WALL);
  const seen = new Set();
  let layer = [{ player: level.player, boxes: squaresWith(level, BOX) }];
  for (let cost = 0; layer.length > 0; cost++) {
    const next = [];
    for (const { player, boxes } of layer) {
      const key = String.fromCharCode(player, ...boxes);
      if (seen.has(key)) continue;
      seen.add(key);
      if (boxes.every((box) => level.squares[box] & GOAL)) return cost;
      for (const direction of DIRECTIONS) {
        const to = neighbour(level, player, direction);
        if (!isFloor(to)) continue;
        if (!boxes.includes(to)) {
          (unit === 'moves' ? next : layer).push({ player: to, boxes });
          continue;
        }
        const beyond = neighbour(level, to, direction);
        if (!isFloor(beyond) || boxes.includes(beyond)) continue;
        next.push({ player: to, boxes: boxes.map((box) => (box === to ? beyond : box)).sort((a, b) => a - b) });
      }
    }
    layer = next;
  }
  return null;
}
