import { checkCertificate } from '../../src/certificate/check.ts';
import { rowsOf } from './boards.ts';

/** Writes the certificate of each bound at once, and throws unless the checker accepts it. */
export function checkingProofs(level) {
  const certificates = [];
  const offer = (bound, write) => {
    const task = write();
    let slice = task.next();
    while (!slice.done) slice = task.next();
    const lowerBound = bound === Infinity ? 'infinite' : bound;
    const certificate = { format: 'sokoban-solve certificate', version: 1, lowerBound, relaxations: slice.value };
    const { ok, fault } = checkCertificate(level, certificate);
    if (!ok) throw new Error(`the bound of ${bound} has no certificate: ${fault}\n${rowsOf(level).join('\n')}`);
    certificates.push(certificate);
  };
  return { offer, certificates };
}

/** Makes these strategies check each proof that they offer. A second call changes nothing. */
export function checkProofsOf(strategies) {
  for (const strategy of strategies.filter(({ offersProofs, start }) => offersProofs && !start.checksProofs)) {
    const { start } = strategy;
    strategy.start = (context) => {
      const sinks = [checkingProofs(context.bounds.level), context.proofs];
      const offer = (bound, write) => {
        for (const sink of sinks) sink?.offer(bound, write);
      };
      return start({ ...context, proofs: { offer } });
    };
    strategy.start.checksProofs = true;
  }
}
