// The whole process on a tutorial stage, against a Node that does nothing.
import { builtCommand, fromRoot, hold, median, timeNode } from './support.ts';

const ROUNDS = 31;

// Loading extra certificates would add the same time to both sides, and flatter the ratio.
delete process.env.NODE_EXTRA_CA_CERTS;
const [bare, ours]: number[][] = [[], []];
for (let round = 0; round < ROUNDS; round++) {
  bare.push((await timeNode('-e', '0')).seconds);
  ours.push((await timeNode(builtCommand(), fromRoot('levels/tutorial-o.txt'))).seconds);
}
console.log(`node -e 0: ${(1000 * median(bare)).toFixed(1)} ms; a stage: ${(1000 * median(ours)).toFixed(1)} ms`);
hold('a stage over a bare Node', median(ours) / median(bare), 'at most', 3);
