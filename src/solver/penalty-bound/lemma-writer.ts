// Writes a relaxation's proof as docs/internals/certificates.md defines it. The penalties that the proof needs become
// its lemmas.

import { int32s } from '../../board/arrays.ts';
import { members } from '../../board/bits.ts';
import { stepCell, stepDirection } from '../../board/grid.ts';
import { INFINITE } from '../../board/stances.ts';
import type { Lemma, LemmaSum, Relaxation, StepLetter } from '../../certificate/format.ts';
import type { Task } from '../work.ts';
import { ProofTrace, type TracedPenalty, type TracedSum } from './proof-trace.ts';
import type { RelaxedProof } from './relaxed-bound.ts';

const LETTERS: readonly StepLetter[] = ['l', 'u', 'r', 'd'];

/** The bounds of `proofs` must add up: each has the costs that the one before it left. */
export function* writeRelaxations(proofs: readonly RelaxedProof[]): Task<Relaxation[]> {
  const relaxations: Relaxation[] = [];
  for (const proof of proofs) relaxations.push(yield* writeRelaxation(proof, proof === proofs.at(-1)));
  return relaxations;
}

function* writeRelaxation(proof: RelaxedProof, isLast: boolean): Task<Relaxation> {
  const { problem, ofTarget } = proof.prices;
  const { board, grid } = problem.analysis;
  const trace = new ProofTrace(proof, !isLast);
  const needed: TracedPenalty[] = [];
  yield* trace.run((traced: TracedPenalty): number => needed.push(traced));
  needed.reverse();

  // By cell and by penalty: the certificate's number for it.
  const squareOf = int32s(grid.cells);
  for (const [square, cell] of members(board.floor).entries()) squareOf[cell] = square;
  const placeOf = int32s((needed.at(-1)?.penalty ?? 0) + 1);
  for (const [place, { penalty }] of needed.entries()) placeOf[penalty] = place;

  const sumOf = (sum: TracedSum): LemmaSum => sum.map((penalty: number): number => placeOf[penalty]);
  const lemmaOf = ({ boxes, player, cost, cases }: TracedPenalty): Lemma => ({
    boxes: boxes.map((cell: number): number => squareOf[cell]),
    player: squareOf[player],
    waste: cost === INFINITE ? 'infinite' : cost,
    cases: cases.map(([box, action, sum]: TracedPenalty['cases'][number]): Lemma['cases'][number] => [
      squareOf[box],
      action === 'exit' ? action : LETTERS[action],
      sumOf(sum),
    ]),
  });
  const charges = [...trace.usedSteps.keys()]
    .filter((step: number): boolean => !isLast && trace.usedSteps[step] !== 0)
    .map((step: number): [number, StepLetter] => [squareOf[stepCell(step)], LETTERS[stepDirection(step)]]);
  return {
    direction: problem.pulls ? 'pull' : 'push',
    prices: ofTarget,
    charges: isLast ? undefined : charges,
    lemmas: needed.map(lemmaOf),
    starts: trace.starts.map(([player, sum]: [number, TracedSum]): [number, LemmaSum] => [
      squareOf[player],
      sumOf(sum),
    ]),
  };
}
