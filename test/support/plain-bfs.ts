import { BOX, DIRECTIONS, GOAL, type Level, neighbour, squaresWith, WALL } from '../../src/game/level.ts';

/** The exact minimum, or null for no solution. It prunes nothing and shares no code with the searches. */
export function plainBfs(level: Level, unit: 'pushes' | 'moves'): number | null {
  const space = new Space(level);
  let layer = [space.start];
  for (let cost = 0; layer.length > 0; cost++) {
    const next = [];
    for (const position of layer) {
      if (!space.visit(position)) continue;
      if (position.placement.isWon) return cost;
      for (const step of space.stepsFrom(position))
        (unit === 'pushes' && step.placement === position.placement ? layer : next).push(step);
    }
    layer = next;
  }
  return null;
}

/** The pushes and moves of the best solution in an order of the two counts, or null. It too prunes nothing. */
export function plainDijkstra(level: Level, minimize: 'pushes,moves' | 'moves,pushes') {
  const [first, second] = minimize.split(',');
  const space = new Space(level);
  // By the first count, and then by the second.
  const open = [[[{ position: space.start, pushes: 0, moves: 0 }]]];
  for (const layer of open) {
    for (const states of layer ?? []) {
      for (const { position, pushes, moves } of states ?? []) {
        if (!space.visit(position)) continue;
        if (position.placement.isWon) return { pushes, moves };
        for (const step of space.stepsFrom(position)) {
          const next = {
            position: step,
            pushes: pushes + Number(step.placement !== position.placement),
            moves: moves + 1,
          };
          open[next[first]] ??= [];
          open[next[first]][next[second]] ??= [];
          open[next[first]][next[second]].push(next);
        }
      }
    }
  }
  return null;
}

/** A level's positions, each a `player` and a `placement` of the boxes. Equal placements are one object. */
class Space {
  placements = new Map();

  constructor(readonly level: Level) {}

  get start() {
    return { player: this.level.player, placement: this.placementOf(squaresWith(this.level, BOX)) };
  }

  /** Marks a position as visited, and gives false if it was already. */
  visit({ player, placement: { visited } }) {
    if (visited[player]) return false;
    visited[player] = 1;
    return true;
  }

  /** The positions after one move that have not been visited. */
  stepsFrom({ player, placement }) {
    const { boxes } = placement;
    const steps = [];
    for (const direction of DIRECTIONS) {
      const to = neighbour(this.level, player, direction);
      if (!this.isFloor(to)) continue;
      let after = placement;
      if (boxes.includes(to)) {
        const beyond = neighbour(this.level, to, direction);
        if (!this.isFloor(beyond) || boxes.includes(beyond)) continue;
        after = this.placementOf(boxes.with(boxes.indexOf(to), beyond).sort((a, b) => a - b));
      }
      if (!after.visited[to]) steps.push({ player: to, placement: after });
    }
    return steps;
  }

  isFloor(square) {
    return square >= 0 && !(this.level.squares[square] & WALL);
  }

  placementOf(boxes) {
    const key = String.fromCharCode(...boxes);
    if (!this.placements.has(key)) {
      const { squares } = this.level;
      const isWon = boxes.every((box) => squares[box] & GOAL);
      this.placements.set(key, { boxes, isWon, visited: new Uint8Array(squares.length) });
    }
    return this.placements.get(key);
  }
}
