// The checker of certificates: all that has to be trusted for a lower bound. It shares no code with the solver.
// docs/internals/certificates.md defines the format, and argues why each rule is sound.

import { DIRECTIONS, type Level } from '../game/level.ts';
import { BoxGraph, reachable, stancesOn } from './box-graph.ts';
import { Floor, NONE, opposite } from './floor.ts';
import type { Certificate } from './format.ts';
import { RelaxationCheck } from './relaxation.ts';
import { CertificateFault, demand, numberOf, readCertificate, validateForFloor } from './validate.ts';

export type CertificateVerdict =
  /** No solution has fewer pushes. `Infinity` where there is none. */
  | { readonly ok: true; readonly lowerBound: number }
  /** `fault` is a clause, such as "it is not JSON". It quotes no text of the certificate. */
  | { readonly ok: false; readonly fault: string };

/** Whether a certificate, as JSON text or parsed, proves for this level the bound that it claims. */
export function checkCertificate(level: Level, given: unknown): CertificateVerdict {
  try {
    const certificate = readCertificate(given);
    const claimed = numberOf(certificate.lowerBound);
    const proved = provedBound(new Floor(level), certificate);
    demand(proved >= claimed, `it proves a bound of only ${proved}, which is less than it claims`);
    return { ok: true, lowerBound: claimed };
  } catch (error) {
    if (error instanceof CertificateFault) return { ok: false, fault: error.message };
    throw error;
  }
}

function provedBound(floor: Floor, certificate: Certificate): number {
  if (floor.hasStrandedBox || lacksFirstPush(floor)) return Infinity;
  validateForFloor(certificate, floor.size);
  const { shortOfGoals, relaxations } = certificate;
  const graph = new BoxGraph(floor);
  if (shortOfGoals) {
    demand(areShortOfGoals(graph, shortOfGoals), '"shortOfGoals" does not name boxes that are short of goals');
    return Infinity;
  }
  let bound = 0;
  let costs: Float64Array = new Float64Array(floor.size * 4).fill(1);
  for (const [index, relaxation] of relaxations.entries()) {
    const check = new RelaxationCheck(graph, relaxation, costs, `relaxation ${index}`);
    bound += check.bound();
    costs = check.leftOver;
  }
  const hasParity = floor.goals.length === floor.boxes.length && bound < Infinity;
  return hasParity && (bound + floor.parity) % 2 !== 0 ? bound + 1 : bound;
}

function lacksFirstPush(floor: Floor): boolean {
  const [boxes, goals] = [new Set(floor.boxes), new Set(floor.goals)];
  const region = floor.region(floor.player, floor.boxes);
  const canPush = (box: number): boolean =>
    DIRECTIONS.some((direction: number): boolean => {
      const [behind, ahead] = [floor.next(box, opposite(direction)), floor.next(box, direction)];
      return behind !== NONE && region[behind] === 1 && ahead !== NONE && !boxes.has(ahead);
    });
  return floor.boxes.some((box: number): boolean => !goals.has(box)) && !floor.boxes.some(canPush);
}

function areShortOfGoals(graph: BoxGraph, boxes: readonly number[]): boolean {
  const { floor } = graph;
  if (!boxes.every((box: number): boolean => floor.boxes.includes(box))) return false;
  const reached = reachable(graph.stances(boxes, floor.player), graph.pushes);
  const isReached = (goal: number): boolean => stancesOn(goal).some((stance: number): boolean => reached.has(stance));
  return floor.goals.filter(isReached).length < boxes.length;
}
