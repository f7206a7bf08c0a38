import type { BlockedLevel } from '../blocked-level.ts';
import { type Finding, findingsAt, type RuleOn } from '../rule.ts';

export const deadBox = {
  name: 'dead-box',
  description: 'A box could reach no goal even if it were alone.',
  severity: 'error',
  isReason: true,
  check({ deadBoxes }: BlockedLevel): readonly Finding[] {
    return findingsAt(
      deadBoxes,
      'This box can never be pushed to a goal, even with no other box in the way. Move it, or make room to push it.',
    );
  },
} as const satisfies RuleOn<BlockedLevel>;
