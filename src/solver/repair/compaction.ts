// Searches leave a path with many needless moves, and each is one more that a ruin can break. Compaction merges two
// moves of one box into one, made at the time of either, and drops two that cancel out. The path's end stays the same.

import { stepCell, stepDirection } from '../../board/grid.ts';
import type { Task, WorkCounter } from '../work.ts';
import { COST } from '../work-costs.ts';
import { type PathReplay, playerAfterStep, type StepPath } from './step-path.ts';

type Move = readonly number[];

export function* compacted(path: StepPath, replay: PathReplay, counter: WorkCounter): Task<StepPath> {
  if (path.steps.length === 0) return path;
  const starts = replay.moveStarts(path.steps);
  const moves = starts.slice(1).map((end: number, move: number): Move => [...path.steps.subarray(starts[move], end)]);
  replay.rewind(path, 0);
  for (let first = 0; first < moves.length; ) {
    const stop = endOf(moves[first], replay);
    let second = first + 1;
    while (second < moves.length && stepCell(moves[second][0]) !== stop) second++;
    counter.work += (second - first) * COST.compactMove;
    const span = second < moves.length ? moves.slice(first, second + 1) : undefined;
    const merged = span && (merge(span, 'last', replay) ?? merge(span, 'first', replay));
    if (merged) moves.splice(first, second - first + 1, ...merged);
    else if (!replay.tryMove(moves[first++])) throw new Error('a search recorded a move that cannot be made');
    if (counter.isSliceOver) yield;
  }
  return { ...path, steps: Int32Array.from(moves.flat()) };
}

/** The same moves with the first and the last made as one, if that can be played. It leaves the position as it was. */
function merge(span: readonly Move[], time: 'first' | 'last', replay: PathReplay): Move[] | undefined {
  const from = stepCell(span[0][0]);
  const lastStep = span[span.length - 1].at(-1) as number;
  const to = replay.position.grid.destination(lastStep);
  const between = span.slice(1, -1);
  if ((from === to && time === 'first') || needsCell(between, time === 'last' ? from : to, replay)) return undefined;
  const { player } = replay.position;
  const made: Move[] = [];
  const makeJoined = (): boolean => {
    if (from === to) return true;
    const move = replay.tryReroute(from, lastStep);
    if (move) made.push(move);
    return move !== undefined;
  };
  const makeBetween = (): boolean =>
    between.every((move: Move): boolean => replay.tryMove(move) && made.push(move) > 0);
  const isMade = time === 'first' ? makeJoined() && makeBetween() : makeBetween() && makeJoined();
  const endsAlike = isMade && replay.canWalkTo(playerAfterStep(replay.problem, lastStep));
  for (const move of made.toReversed()) replay.takeBack(stepCell(move[0]), endOf(move, replay), player);
  return endsAlike ? made : undefined;
}

/** Whether a box on `cell` would be in the way of any of the steps. It spares most replays. */
function needsCell(moves: readonly Move[], cell: number, { position, problem }: PathReplay): boolean {
  for (const move of moves) {
    for (const step of move) {
      const offset = position.grid.offsets[stepDirection(step)];
      const apart = cell - stepCell(step);
      if (apart === 0 || apart === problem.stand * offset || apart === problem.ahead * offset) return true;
    }
  }
  return false;
}

function endOf(move: Move, { position }: PathReplay): number {
  return position.grid.destination(move[move.length - 1]);
}
