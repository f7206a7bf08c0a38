// Retrograde analysis: Dijkstra's search by pulls, outward from the won positions. It has no target, so one search
// serves every position of a level, and it can be continued at any time. It prunes nothing that can be won.

import { lowestBit } from '../board/bits.ts';
import { LocalSearchSpace } from '../solver/astar/search-space.ts';
import { SuccessorGenerator } from '../solver/astar/successors.ts';
import { PlayerPathFinder } from '../solver/player-paths.ts';
import type { Key } from '../solver/state/state-codec.ts';
import { ABSENT } from '../solver/state/state-store.ts';
import { IDENTITY } from '../solver/state/symmetry-reduction.ts';
import type { Task } from '../solver/work.ts';
import { COST } from '../solver/work-costs.ts';
import type { KeptResources } from './kept-resources.ts';

/**
 * Its states are those that a push leads to. Where moves count, the player is therefore on the cell that a box has
 * just left, about to pull it back.
 */
export class RetrogradeSearch {
  /** Every state that is nearer to a win has been found, with its exact distance. */
  radius = 0;
  readonly task: Task = this.run();
  private readonly space: LocalSearchSpace;
  private readonly successors: SuccessorGenerator;
  private readonly walks: PlayerPathFinder;
  private readonly child: Key;

  constructor(private readonly resources: KeptResources) {
    this.space = new LocalSearchSpace(resources);
    this.successors = new SuccessorGenerator(resources, resources.analysis.backward);
    this.walks = new PlayerPathFinder(resources.analysis.grid);
    this.child = resources.codec.emptyKey();
  }

  /** The cost of the best way to a win that has been found, or `Infinity`. */
  distanceOf(key: Key): number {
    const id = this.space.find(key);
    return id === ABSENT ? Infinity : this.space.costOf(id);
  }

  private *run(): Task {
    const { space } = this;
    const { counter, bounds } = this.resources;
    for (const root of this.successors.roots()) {
      this.insert(root, 0, ABSENT);
      if (space.needsRehash) yield* space.rehash();
    }
    while (space.open.size > 0) {
      // Every step costs at least 1, so the states of this layer can lead to no other in it.
      this.radius = space.open.lowest + 1;
      space.openBatch(space.open.size);
      for (let id = space.nextInBatch(); id !== ABSENT; id = space.nextInBatch()) {
        yield* bounds.costs.walk > 0 ? this.expandByMoves(id) : this.expandByPushes(id);
        if (counter.isSliceOver) yield;
      }
    }
    this.radius = Infinity;
  }

  private *expandByPushes(id: number): Task {
    const { space, successors, child } = this;
    const count = successors.load(space, id);
    for (let index = 0; index < count; index++) {
      if (successors.successor(successors.steps[index], child)) this.insert(child, space.costOf(id) + 1, id);
      if (space.needsRehash) yield* space.rehash();
    }
  }

  /** A pull from the player's own cell, and then a walk to each cell from which he can pull again. */
  private *expandByMoves(id: number): Task {
    const { space, walks, child } = this;
    const { codec, counter } = this.resources;
    const { state, position, problem } = this.successors;
    const { offsets } = position.grid;
    space.readKey(id, child);
    state.unpackBoxes(child);
    const player = codec.playerOf(child);
    for (let direction = 0; direction < 4; direction++) {
      const box = player - offsets[direction];
      const retreat = player + offsets[direction];
      const isLive = (problem.liveDirections[box] & (1 << direction)) !== 0;
      if (!isLive || !position.hasBox(box) || !position.isOpen(retreat)) continue;
      position.moveBox(box, player);
      state.packMoved(child, box, player);
      walks.measureFrom(position.open, retreat);
      for (let slot = 0; slot < position.boxCount; slot++) {
        for (let rest = problem.liveDirections[position.boxes[slot]]; rest !== 0; rest &= rest - 1) {
          const offset = offsets[lowestBit(rest)];
          const stand = position.boxes[slot] + offset;
          if (walks.distanceTo(stand) < 0 || !position.isOpen(stand + offset)) continue;
          codec.setPlayer(child, stand);
          this.insert(child, space.costOf(id) + 1 + walks.distanceTo(stand), id);
          counter.work += COST.successor(0);
          if (space.needsRehash) yield* space.rehash();
        }
      }
      position.moveBox(player, box);
    }
    counter.work += walks.operations.take();
  }

  private insert(key: Key, distance: number, parent: number): void {
    const id = this.space.insertOrImprove(key, IDENTITY, distance, parent);
    if (id !== ABSENT) this.space.enqueue(distance, id);
  }
}
